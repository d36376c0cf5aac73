package report

import (
	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/shell"
	"iolbench/internal/study"
	"iolbench/samples"
)

// methods says what was done: to the rows, by the kind of study, and by each section that was built.
func (a *assembly) methods() page.Prose {
	var text page.Prose
	account := a.Overview.Account
	text.Say("%s", analysedOf(account))
	if account.Out > 0 {
		text.Say("Left out: %s.", account.LeftOut())
	}
	if where := study.Where.In(a.Settings); where != "" {
		text.Say("The filter was: %s.", a.ShownFilter(where))
	}
	text.Append(a.Analysis.Methods())
	for _, section := range a.sections {
		text.Append(section.Methods)
	}
	return text
}

// facts are what somebody would need to repeat the report.
func (a *assembly) facts() []page.Fact {
	var facts []page.Fact
	add := func(name, value string) { facts = append(facts, page.Fact{Name: name, Value: value}) }
	var files []string
	for i, file := range a.Data.Sources() {
		name := a.FileName(i)
		if file.IsJoined {
			add("Joined", name+", SHA-256 "+file.SHA256)
			continue
		}
		add("Input", name+", SHA-256 "+file.SHA256)
		if _, embedded := samples.Find(name); embedded && file.Synthetic {
			name = samples.Prefix + name
		}
		files = append(files, name)
	}
	account := a.Overview.Account
	add("Rows used", say.Count(account.In))
	add("Rows left out", say.Count(account.Out))
	for _, tally := range account.Tallies {
		add("Left out", say.Count(tally.Rows)+": "+tally.Reason)
	}
	if study.Anonymise.In(a.Settings) {
		add("Names", "replaced or "+study.Withheld+"; --identify keeps them")
	}
	add("Software", "iolbench "+Version)
	flags := append(a.ShownArgs(a.Settings.Only(a.inForce).Without(study.Anonymise.Setting)), "-o", "report.html")
	add("To repeat", shell.Join(shell.Command([]string{"report"}, files, flags), false))
	return facts
}
