package acuity

import (
	"slices"
	"strings"

	"iolbench/loaders"
)

// The scales on which a file can give the stimulus.
var (
	logMARRole = &loaders.Role{
		Name: "logmar", About: "stimulus in logMAR",
		Aliases: "logmar logmarlevel sizelogmar stimuluslogmar levellogmar", Ranked: true,
		Low: -1.5, High: 3.5,
	}
	logVARole = &loaders.Role{
		Name: "logva", About: "stimulus in LogVA",
		Aliases: "logva", Ranked: true,
		Low: -3.5, High: 1.5,
	}
	decimalRole = &loaders.Role{
		Name: "decimal", About: "stimulus as decimal acuity",
		Aliases: "decimal decimalacuity decimalva visus", Ranked: true,
		Low: 0.0003, High: 32, Word: loaders.ParseFraction, Fractions: true,
	}
	snellenRole = &loaders.Role{
		Name: "snellen", About: "stimulus as a Snellen fraction",
		Aliases: "snellen snellenacuity", Ranked: true,
		Low: 0.0003, High: 32, Word: loaders.ParseFraction, Fractions: true,
	}
	levelRole = &loaders.Role{
		Name: "level", About: "stimulus level",
		Aliases: "level stimulus stimuluslevel stimlevel intensity size stimsize stimulussize lettersize x",
		Ranked:  true, Everyday: true, Fractions: true,
		Low: -1e9, High: 1e9,
	}

	// stimulusRole is that of the levels on the scale on which they are fitted.
	stimulusRole = &loaders.Role{Name: "stimulus", About: "stimulus", Derived: true}
)

// Where guessing is impossible, a file has this word for the alternatives, and the data this number.
const (
	noGuessing = "unlimited"
	endless    = 1e12
)

// The answers.
var (
	Correct = &loaders.Role{
		Name: "correct", About: "right answers",
		Aliases: "correct ncorrect numcorrect totalcorrect numbercorrect corr iscorrect right nright " +
			"hits hit success successes acc accuracy response",
		Ranked: true, High: 1e9, Whole: true, Word: rightOrWrong, Fractions: true, Outcome: true,
	}
	shareRole = &loaders.Role{
		Name: "share", About: "share or percentage of right answers",
		Aliases: "proportioncorrect propcorrect pcorrect percentcorrect percentagecorrect perccorrect pctcorrect " +
			"fractioncorrect sharecorrect pc errorrate percentincorrect percentwrong proportionincorrect",
		Ranked: true, High: 100, Word: percentage, Outcome: true,
	}
	Trials = &loaders.Role{
		Name: "trials", About: "trials",
		Aliases: "trials ntrials numtrials totaltrials totalattempt totalattempts attempts " +
			"presentations ntotal outof total n",
		Ranked: true, High: 1e9, Whole: true,
	}
	incorrect = &loaders.Role{
		Name: "incorrect", About: "wrong answers",
		Aliases: "incorrect nincorrect numincorrect totalincorrect wrong nwrong misses missed notcorrect notseen",
		Ranked:  true, High: 1e9, Whole: true,
	}
	alternatives = &loaders.Role{
		Name: "alternatives", About: "answers to choose from",
		Aliases: "alternatives nalternatives nafc afc choices nchoices",
		// A guessing rate of 0.3 is saved as 3.333333333 alternatives.
		Ranked: true, Low: 1.33, High: endless,
		Word: func(word string) (float64, bool) { return endless, word == noGuessing },
	}
)

// The columns that divide one eye's answers at one visit.
var (
	conditionRole = &loaders.Role{Name: "condition", About: "a condition, with a fit for each", Label: true, Repeats: true}
	blockRole     = &loaders.Role{Name: "block", About: "a repeat of one test, to be added up", Label: true, Repeats: true}

	// These are the fields that hold all such columns' labels together.
	allConditions = &loaders.Role{Name: "conditions", About: "conditions", Label: true, Derived: true}
	allBlocks     = &loaders.Role{Name: "blocks", About: "blocks", Label: true, Derived: true}
)

var roles = slices.Concat([]*loaders.Role{
	loaders.Patient, loaders.Eye, loaders.Lens, loaders.Surgeon, loaders.Visit, loaders.Group,
	conditionRole, blockRole, allConditions, allBlocks,
	logMARRole, logVARole, decimalRole, snellenRole, levelRole, stimulusRole,
	Correct, shareRole, Trials, incorrect, alternatives,
}, loaders.CalendarRoles)

// fillers add nothing to the name of a role, as in "Number of correct answers".
var fillers = loaders.WordList("number num no count answers responses letters " +
	"stimulus stim optotype letter size level line acuity va value presented shown")

func rightOrWrong(word string) (float64, bool) {
	switch word {
	case "true", "t", "yes", "y", "correct", "right", "hit", "wahr", "ja", "\u2713", "\u2714":
		return 1, true
	case "false", "f", "no", "n", "incorrect", "wrong", "miss", "falsch", "nein", "\u2717", "\u2718":
		return 0, true
	}
	return 0, false
}

// psychoPyProperties are the ends of PsychoPy's headers, which it writes as component.property.
var psychoPyProperties = []string{"corr", "response", "intensity"}

func interpretHeader(header loaders.Header) loaders.Heading {
	words := loaders.Split(header.Text)
	if !strings.Contains(header.Text, ".") || len(words) == 0 {
		return loaders.Heading{}
	}
	if property := words[len(words)-1]; slices.Contains(psychoPyProperties, property) {
		return loaders.AliasHeading(roles, property)
	}
	return loaders.Heading{}
}
