package psychometric_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/testkit"
	"iolbench/stats/psychometric"
)

func ExampleModel_Fit() {
	var levels []psychometric.Level
	for i, correct := range []int{20, 19, 17, 11, 6, 5} {
		levels = append(levels, psychometric.Level{X: float64(i-1) / 10, Correct: correct, Trials: 20})
	}
	fit := psychometric.Model{Guess: 0.25}.Fit(levels)
	fmt.Printf("%s %.6f %.8f", fit.Status, fit.Threshold, fit.Variance)
	// Output: ok 0.173236 0.00059899
}

func TestLinksMatchPsyphy(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	var levels []psychometric.Level
	for i, x := range r.Get("levels") {
		levels = append(levels, psychometric.Level{X: x, Correct: int(r.Get("correct")[i]), Trials: 40})
	}
	for name, model := range map[string]psychometric.Model{
		"logit": {}, "probit": {Link: psychometric.Probit}, "weibull": {Link: psychometric.Weibull}, "lapse": {Lapse: 0.02},
	} {
		model.Guess, model.Rises = 0.25, true
		fit := model.Fit(levels)
		r.Check(name, 1e-6, fit.Alpha, fit.Beta, fit.Threshold, fit.Variance, fit.GoodnessOfFit(1).Deviance)
		testkit.Near(t, name+" at its threshold", fit.At(fit.Threshold), model.Midway(), 1e-12)
	}
	fit := psychometric.Model{Guess: 0.25, Rises: true}.Fit(levels)
	low, high := fit.Interval(0.05)
	r.Check("profile", 1e-6, low, high)
	mean := 0.0
	for seed := range uint64(50) {
		mean += fit.GoodnessOfFit(seed).P.Value() / 50
	}
	testkit.Near(t, "goodness of fit", mean, r.Get("goodness.p")[0], 0.06)
}

func TestGoodnessOfFitKeepsItsLevelOnSparseCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var tested, rejected float64
	for run := range uint64(400) {
		levels := make([]psychometric.Level, 30)
		for i := range levels {
			levels[i] = psychometric.Level{X: float64(i%10) / 10, Trials: 1}
			if random.Float64() < 0.25+0.75/(1+math.Exp(-8*(levels[i].X-0.45))) {
				levels[i].Correct = 1
			}
		}
		fit := psychometric.Model{Guess: 0.25, Rises: true}.Fit(levels)
		if p := fit.GoodnessOfFit(run).P; p.Tested() {
			tested++
			if p.Value() <= 0.05 {
				rejected++
			}
		}
	}
	t.Logf("%g of %g rejected", rejected, tested)
	testkit.Near(t, "false alarms", rejected/tested, 0.05, 0.035)
}

func TestMirroringTheScaleMirrorsTheFit(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		model := psychometric.Model{
			Guess: rapid.SampledFrom([]float64{0, 1.0 / 26, 0.25, 0.5}).Draw(t, "guess"),
			Lapse: rapid.SampledFrom([]float64{0, 0.02}).Draw(t, "lapse"),
			Link:  rapid.SampledFrom([]psychometric.Link{psychometric.Logit, psychometric.Probit, psychometric.Weibull}).Draw(t, "link"),
		}
		var levels, mirrored []psychometric.Level
		for i, correct := range rapid.SliceOfN(rapid.IntRange(0, 10), 0, 8).Draw(t, "correct") {
			levels = append(levels, psychometric.Level{X: float64(i), Correct: correct, Trials: 10})
			mirrored = append(mirrored, psychometric.Level{X: -float64(i), Correct: correct, Trials: 10})
		}
		fit := model.Fit(levels)
		model.Rises = true
		mirror := model.Fit(mirrored)
		testkit.Near(t, "threshold", mirror.Threshold, -fit.Threshold, 1e-6)
		testkit.Near(t, "bound", mirror.Bound, -fit.Bound, 0)
		if low, high := fit.Interval(0.05); fit.HasThreshold() && !(low < fit.Threshold && fit.Threshold < high && fit.Variance > 0) {
			t.Fatalf("threshold %g, variance %g, interval %g to %g", fit.Threshold, fit.Variance, low, high)
		}
	})
}
