package report

import (
	"cmp"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/shell"
	"iolbench/internal/study"
	"iolbench/samples"
)

// methods says what was done, in two paragraphs: to the rows, and then by each section that was built.
func (a *assembly) methods(lead string) []page.Prose {
	var text, tests page.Prose
	text.Say("%s%s", lead, accountOf(a.Overview.Account))
	if where := study.Where.In(a.Settings); where != "" {
		text.Say("The filter was: %s.", a.ShownFilter(where))
	}
	text.Append(a.Analysis.Methods())
	for _, section := range a.sections {
		tests.Append(section.Methods)
	}
	return []page.Prose{text, tests}
}

// setMethods ends the paragraphs with what holds for all, and lists their sources.
func (a *assembly) setMethods(paragraphs []page.Prose) {
	var last, all page.Prose
	last.Say("Tests were two-sided at level %g.", a.Alpha())
	last.Say("The analysis used iolbench %s with seed %d.", Version, study.Seed.In(a.Settings))
	var lines []string
	for _, paragraph := range append(paragraphs, last) {
		lines = append(lines, say.Clean(paragraph.Paragraph()))
		all.Append(paragraph)
	}
	a.report.Methods = strings.Join(say.NonEmpty(lines...), "\n")
	a.report.References = all.References()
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
		add("Left out", tally.String())
	}
	if study.Anonymise.In(a.Settings) {
		add("Names", "replaced or "+study.Withheld+"; --identify keeps them")
	}
	add("Software", "iolbench "+Version)
	repeated := a.Settings.Only(a.inForce).Without(study.Anonymise.Setting)
	flags := append(a.ShownArgs(repeated), "-o", a.options.fileName())
	add("To repeat", shell.Join(shell.Command([]string{"report"}, files, flags), false))
	return facts
}

func (o Options) fileName() string { return "report." + cmp.Or(o.Format, "html") }
