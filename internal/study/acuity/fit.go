package acuity

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	stat "iolbench/stats/acuity"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

// modelKey is what the user says of the psychometric model.
type modelKey struct {
	guess    float64
	hasGuess bool // otherwise the rate comes from the file
	lapse    lapse
	link     psychometric.Link
}

func modelKeyIn(s study.Settings) modelKey {
	return modelKey{guess: Guess.In(s), hasGuess: s.Has(Guess.Setting), lapse: Lapse.In(s), link: Link.In(s)}
}

// fit is a sitting with its psychometric function.
type fit struct {
	*sitting
	psychometric.Fit
	index int32 // among all the fits, which is how later stages name it
}

// estimateOf is the threshold with its variance.
func estimateOf(f *psychometric.Fit) stat.Threshold {
	return stat.Threshold{Value: f.Threshold, Variance: f.Variance}
}

func limitsOf(f *psychometric.Fit) stat.Limits {
	low, high := f.Limits()
	return stat.Limits{Low: low, High: high}
}

// liesBelowBound reports, of a fit that has a bound, whether the threshold is at a lower level than that.
func liesBelowBound(f *psychometric.Fit) bool { return f.Better == f.Rises }

// position is the threshold, with bounds at the far ends and fits with neither last.
func (f *fit) position() float64 {
	switch {
	case f.HasThreshold():
		return f.Threshold
	case !f.HasBound():
		return math.Inf(1)
	case liesBelowBound(&f.Fit):
		return -math.MaxFloat64
	}
	return math.MaxFloat64
}

// fits is every sitting that passes the filter, fitted.
type fits struct {
	*sittings
	inOrder []*fit // of threshold
	caveats []string
}

type fitsKey struct {
	sittingsKey
	modelKey
}

var fitsStage = study.Stage[fitsKey, *fits]{Keep: study.Latest(2), Compute: fitSittings}

func fitSittings(ctx context.Context, s *study.Study, key fitsKey) (*fits, error) {
	sittings, err := sittingsStage.Get(ctx, s, key.sittingsKey)
	if err != nil {
		return nil, err
	}
	if err := key.checkGuesses(sittings.all); err != nil {
		return nil, err
	}
	rises := risesWithLevel(scaleOf(s.Data), sittings.all)
	inOrder, err := parallel.Map(ctx, len(sittings.all), func(i int) *fit {
		own := sittings.all[i]
		return &fit{sitting: own, Fit: key.fit(own.answers, own.guess, rises)}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(inOrder, compareFits)
	for i, f := range inOrder {
		f.index = int32(i)
	}
	return &fits{sittings: sittings, inOrder: inOrder, caveats: key.caveats(sittings.all)}, nil
}

// fit fits the model to some answers. fileGuess is the guessing rate that their file gives, or NaN.
func (key modelKey) fit(answers []psychometric.Level, fileGuess float64, rises bool) psychometric.Fit {
	model := psychometric.Model{Guess: fileGuess, Lapse: key.lapse.rate, Link: key.link, Rises: rises}
	if key.hasGuess {
		model.Guess = key.guess
	}
	if key.lapse.fitted {
		return model.FitWithSlips(answers)
	}
	return model.Fit(answers)
}

// checkGuesses makes sure that each sitting has one guessing rate.
func (key modelKey) checkGuesses(all []*sitting) error {
	if key.hasGuess {
		return nil
	}
	for _, s := range all {
		if s.guessChange > 0 {
			return fmt.Errorf("line %d: the number of alternatives changes within one test; "+
				"name the column that tells the tests apart with --col visit=HEADER", s.guessChange)
		}
	}
	if slices.ContainsFunc(all, func(s *sitting) bool { return math.IsNaN(s.guess) }) {
		return errNoGuess
	}
	return nil
}

func (key modelKey) caveats(all []*sitting) []string {
	var caveats []string
	overruled := func(s *sitting) bool {
		return s.guessChange > 0 || !math.IsNaN(s.guess) && s.guess != key.guess
	}
	if key.hasGuess && slices.ContainsFunc(all, overruled) {
		caveats = append(caveats, "--guess replaces the rate that the file's alternatives column gives.")
	}
	if slices.ContainsFunc(all, func(s *sitting) bool { return s.isAddedUp }) {
		caveats = append(caveats, "Some patients have several counts at one level, which are added. "+
			"If they are different people, eyes or visits, name that column, as in --col visit=HEADER.")
	}
	return caveats
}

// risesWithLevel says which way performance runs. For a plain level all the answers decide together.
func risesWithLevel(scale Scale, all []*sitting) bool {
	if scale != plainLevel {
		return scale == LogMAR
	}
	answers := make([][]psychometric.Level, len(all))
	for i, s := range all {
		answers[i] = s.answers
	}
	return psychometric.Rises(answers)
}

// compareFits orders fits by threshold. Those that have none come last, since a matrix opens at its first items.
func compareFits(x, y *fit) int {
	switch {
	case x.HasThreshold() && !y.HasThreshold():
		return -1
	case y.HasThreshold() && !x.HasThreshold():
		return 1
	}
	if order := cmp.Or(cmp.Compare(x.position(), y.position()), cmp.Compare(x.Bound, y.Bound)); order != 0 {
		return order
	}
	return loaders.CompareLabels(x.label.name, y.label.name)
}

func indicesOf(fits []*fit) []int32 {
	indices := make([]int32, len(fits))
	for i, f := range fits {
		indices[i] = f.index
	}
	return indices
}

// testedRange is the least and the greatest level of any of the fits.
func testedRange(fits []*fit) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, f := range fits {
		low = min(low, f.Levels[0].X)
		high = max(high, f.Levels[len(f.Levels)-1].X)
	}
	return low, high
}

func count(fits []*fit, holds func(*fit) bool) int {
	n := 0
	for _, f := range fits {
		if holds(f) {
			n++
		}
	}
	return n
}

func countWith(status psychometric.Status, fits []*fit) int {
	return count(fits, func(f *fit) bool { return f.Status == status })
}

func (f *fit) hasSlips() bool    { return f.Slips }
func (f *fit) isPenalised() bool { return f.Status == psychometric.Penalised }

// These report whether the fit has only a bound, and on which side of the tested levels.
func (f *fit) isBetterThanTested() bool { return f.HasBound() && f.Better }
func (f *fit) isWorseThanTested() bool  { return f.HasBound() && !f.Better }

// isUnplaced reports whether the fit has neither a threshold nor a bound.
func (f *fit) isUnplaced() bool { return !f.HasThreshold() && !f.HasBound() }
