package acuity

import (
	"context"
	"math"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
	"iolbench/stats/psychometric"
)

// Why a row is out. It has the first reason that applies.
const (
	incomplete study.Exclusion = iota + study.OwnExclusions
	filtered
	noTrials
	unpicked
)

var reasons = []study.Reason{
	incomplete: study.Incomplete,
	filtered:   study.Filtered,
	noTrials:   {Text: "no trials"},
	unpicked:   {Text: "the patient is not picked"},
}

// sitting is the answers that make one fit: one eye of one person, at one visit, in one group.
type sitting struct {
	id        identity
	rows      []int32
	answers   []psychometric.Level
	label     label
	isAddedUp bool // it has several counts at some level, which no block explains

	guess       float64 // from the file's number of alternatives, or NaN
	guessChange int32   // the line at which that number changes, or 0
}

// sittings is the rows of a data set, dealt out.
type sittings struct {
	all    []*sitting // in the order in which they first appear
	choice *study.RowChoice
	fates  []study.Exclusion
	names  *names
}

type sittingsKey struct {
	rows      study.RowKey
	where, by string
}

var sittingsStage = study.Stage[sittingsKey, *sittings]{Keep: study.Latest(3), Compute: gatherSittings}

func gatherSittings(ctx context.Context, s *study.Study, key sittingsKey) (*sittings, error) {
	data := s.Data
	names, err := newNames(s, key.by)
	if err != nil {
		return nil, err
	}
	choice, err := s.ChooseRows(key.rows, names.labelsOf(byPart)...)
	if err != nil {
		return nil, err
	}
	result := &sittings{choice: choice, fates: choice.Fates, names: names}
	filter := study.Screening{Setting: study.Where.Setting, Filter: key.where, Fate: filtered}
	if err := s.Screen(ctx, result.fates, filter); err != nil {
		return nil, err
	}
	people, choices := data.Field(loaders.Patient), data.Field(alternatives)
	x, k, n := data.Field(stimulusRole).Numbers, data.Field(Correct).Numbers, data.Field(Trials).Numbers
	byIdentity := map[identity]*sitting{}
	for row := range int32(data.Rows()) {
		switch {
		case result.fates[row] != study.Included:
		case n[row] == 0:
			result.fates[row] = noTrials
		case people.IsMissing(row) || math.IsNaN(x[row]+k[row]+n[row]):
			result.fates[row] = incomplete
		default:
			id := result.names.identityOf(row)
			own := byIdentity[id]
			if own == nil {
				own = &sitting{id: id, guess: math.NaN()}
				byIdentity[id] = own
				result.all = append(result.all, own)
			}
			own.rows = append(own.rows, row)
			own.answers = append(own.answers, psychometric.Level{X: x[row], Correct: int(k[row]), Trials: int(n[row])})
			own.noteGuess(guessOf(choices.Number(row)), data.Lines[row])
		}
	}
	if err := result.settleRepeats(data, key.rows.Repeats); err != nil {
		return nil, err
	}
	result.names.label(result.all)
	return result, nil
}

// guessOf is the guessing rate for so many alternatives, which are not whole if it was typed as a decimal.
func guessOf(choices float64) float64 {
	if choices == math.Trunc(choices) && choices < endless {
		return 1 / choices
	}
	return order.Decimal(1 / choices)
}

func (s *sitting) noteGuess(guess float64, line int32) {
	switch {
	case math.IsNaN(guess) || guess == s.guess:
	case math.IsNaN(s.guess):
		s.guess = guess
	case s.guessChange == 0:
		s.guessChange = line
	}
}

// missingAnswers names the fields without which a row cannot be used, and that it lacks.
func missingAnswers(data *loaders.Dataset, row int32) []string {
	var names []string
	for _, role := range []*loaders.Role{loaders.Patient, stimulusRole, Correct, Trials} {
		if data.Field(role).IsMissing(row) {
			names = append(names, role.Name)
		}
	}
	return names
}
