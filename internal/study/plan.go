package study

import (
	"errors"
	"math"

	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/spread"
)

// Plan is the number of eyes that a study needs, with what that rests on.
type Plan struct {
	spread.Pair
	Eyes float64
	A, B string // the loaded pair, if there is one
	// Observed is that pair's difference of SDs, and P its HC p-value on the first Sizes eyes.
	Observed float64
	Sizes    []float64
	P        []infer.P
}

// typicalPair is near the paper's data, for planning with no file.
var typicalPair = spread.Pair{SD: 0.42, Correlation: 0.9, Kurtosis: 1}

// Plan takes the pair's properties from the flags, else from the data, else as typical.
func (a *Analysis) Plan() (*Plan, error) {
	plan, s := &Plan{Pair: typicalPair}, a.Settings
	if a.Data != nil {
		x, y, err := a.plannedPair()
		if err != nil {
			return nil, err
		}
		plan.A, plan.B = x.Name, y.Name
		if err := plan.measure(a, x.Values(), y.Values()); err != nil {
			return nil, err
		}
	}
	for field, typed := range map[*float64]float64{&plan.SD: s.SD, &plan.Correlation: s.Correlation, &plan.Kurtosis: s.Kurtosis} {
		if typed == typed {
			*field = typed
		}
	}
	if plan.Eyes = plan.EyesNeeded(s.Difference, s.Alpha, s.Power); math.IsNaN(plan.Eyes) {
		return nil, errors.New("this pair gives nothing to plan from: too few eyes, or errors that move as one; give --sd, --correlation and --kurtosis")
	}
	return plan, nil
}

func (a *Analysis) plannedPair() (x, y Variable, err error) {
	variables, err := a.ErrorVariables()
	switch pair := a.Settings.Pair; {
	case err != nil:
		return x, y, err
	case pair == nil && len(variables) < 2:
		return x, y, errors.New("planning from a file needs two formulas; with no file it uses --sd, --correlation and --kurtosis")
	case pair == nil:
		return variables[0], variables[1], nil
	case len(pair) == 2:
		if x, err = a.Variable(pair[0]); err == nil {
			y, err = a.Variable(pair[1])
		}
		if err != nil || x.Formula != nil && y.Formula != nil {
			return x, y, err
		}
	}
	return x, y, Usagef("--pair takes two formulas, as in --pair Barrett,Haigis")
}

func (p *Plan) measure(a *Analysis, x, y []float64) (err error) {
	p.Pair, p.Observed = spread.Measure(x, y), math.Abs(spread.HC(x, y).Difference)
	for n := 10; n < len(x); n = max(n+1, n*9/8) {
		p.Sizes = append(p.Sizes, float64(n))
	}
	p.Sizes = append(p.Sizes, float64(len(x)))
	p.P, err = parallel.Map(a.ctx, len(p.Sizes), func(i int) infer.P { return spread.HC(x[:int(p.Sizes[i])], y[:int(p.Sizes[i])]).P })
	return err
}
