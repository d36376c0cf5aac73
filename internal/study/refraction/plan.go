package refraction

import (
	"context"
	"errors"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/stats/spread"
)

// The settings of a plan, beside those that other kinds have.
var (
	correlation = study.Declare(study.Setting{
		Flag: "correlation", Value: "R", Section: study.Planning,
		About: "correlation of the two errors (default: the pair's, or 0.9)",
	}, study.ParseNumber(-0.9999, 0.9999))

	kurtosis = study.Declare(study.Setting{
		Flag: "kurtosis", Value: "EXCESS", Section: study.Planning,
		About: "excess kurtosis of the errors (default: the pair's, or 1)",
	}, study.ParseNumber(-1.9, 100))

	typedPlanSettings = []*study.Setting{
		study.Difference.Setting, study.Power.Setting, study.Alpha.Setting,
		study.PlannedSD.Setting, correlation.Setting, kurtosis.Setting,
	}
	planSettings = append(slices.Clone(typedPlanSettings), study.ChosenPair.Setting)
)

// usualDifference is that of SDs which a plan is for, in dioptres.
const usualDifference = 0.02

// typicalPair is near the paper's data, for planning with no file.
var typicalPair = spread.Pair{SD: 0.42, Correlation: 0.9, Kurtosis: 1}

// The reasons why a file gives nothing to plan from.
var (
	errNoPair = errors.New("planning from a file needs two formulas; " +
		"with no file it uses --sd, --correlation and --kurtosis")
	errUselessPair = errors.New("this pair gives nothing to plan from: too few eyes, " +
		"or errors that move as one; give --sd, --correlation and --kurtosis")
)

// plan is the number of eyes that a study needs, with what that rests on.
type plan struct {
	spread.Pair
	difference, power, alpha float64
	eyes                     float64
}

// newPlan takes the pair's properties from the flags, and else from the pair that it is given.
func newPlan(s study.Settings, pair spread.Pair) (*plan, error) {
	p := &plan{Pair: pair, power: study.Power.In(s), alpha: study.Alpha.In(s)}
	p.difference = study.Difference.Or(s, usualDifference)
	p.SD = study.PlannedSD.Or(s, pair.SD)
	p.Correlation = correlation.Or(s, pair.Correlation)
	p.Kurtosis = kurtosis.Or(s, pair.Kurtosis)
	p.eyes = p.EyesNeeded(p.difference, p.alpha, p.power)
	if math.IsNaN(p.eyes) {
		return nil, errUselessPair
	}
	return p, nil
}

// planFromData plans from the two formulas of --pair, or else the best two, and returns them.
func (a *analysis) planFromData(ctx context.Context) (*plan, [2]variable, error) {
	pair, err := a.pairToPlanFrom(ctx)
	if err != nil {
		return nil, pair, err
	}
	p, err := newPlan(a.Settings, spread.Measure(pair[0].values(), pair[1].values()))
	return p, pair, err
}

func (a *analysis) pairToPlanFrom(ctx context.Context) (pair [2]variable, err error) {
	formulas, err := a.errorVariables(ctx)
	names := study.ChosenPair.In(a.Settings).List()
	switch {
	case err != nil:
		return pair, err
	case names == nil && len(formulas) < 2:
		return pair, errNoPair
	case names == nil:
		return [2]variable(formulas), nil
	case len(names) != 2:
		return pair, study.Usagef("--pair takes two formulas, as in --pair Barrett,Haigis")
	}
	for i, name := range names {
		pair[i], err = a.findVariable(name, formulas)
		if err != nil || pair[i].formula == nil {
			return pair, study.Usagef("--pair: %q is not one of the picked formulas", name)
		}
	}
	return pair, nil
}
