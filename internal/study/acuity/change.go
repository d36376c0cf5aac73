package acuity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
	stat "iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

const likelihoodRatioTest = "likelihood ratio"

// changeVerdict is what became of an eye's acuity.
type changeVerdict string

const (
	improved    changeVerdict = "improved"
	worse       changeVerdict = "worse"
	unchanged   changeVerdict = "no clear change"
	notTestable changeVerdict = "not testable"
)

// change is the test of one eye's later fit against an earlier one.
type change struct {
	infer.Comparison // after minus before, on the later one's scale
	test             string
	worsens          bool
}

// testChange compares two thresholds by the delta test. Where either is only a
// bound, it tests the answers themselves.
func testChange(before, after *psychometric.Fit) change {
	if before.HasThreshold() && after.HasThreshold() {
		earlier := estimateOf(before)
		earlier.Value *= before.Direction() * after.Direction() // LogVA = -logMAR
		delta := stat.Delta(estimateOf(after), earlier)
		return change{Comparison: delta, test: deltaTest, worsens: delta.Difference*after.Direction() > 0}
	}
	ratio := psychometric.CompareAnswers(before, after)
	if !ratio.P.Tested() {
		return change{Comparison: infer.Untestable(math.NaN())}
	}
	return change{
		Comparison: infer.Comparison{Difference: math.NaN(), Statistic: ratio.Statistic, P: ratio.P},
		test:       likelihoodRatioTest,
		worsens:    ratio.Worse,
	}
}

// verdictAt judges the change by its p-value, which may have been adjusted.
func (c change) verdictAt(p infer.P, alpha float64) changeVerdict {
	switch {
	case !p.Tested():
		return notTestable
	case !p.AtMost(infer.FromValue(alpha)):
		return unchanged
	case c.worsens:
		return worse
	}
	return improved
}

// transition is one eye from one visit to its next.
type transition struct {
	patient, eye, from, to string // as they may be printed
	before, after          *fit
	change
	adjusted infer.P
	verdict  changeVerdict
}

func (t transition) who() string { return strings.TrimSpace(t.patient + " " + t.eye) }

func (t transition) markedName() string { return t.who() + markOf(&t.before.Fit, &t.after.Fit) }

// changes is every transition, adjusted as one family.
type changes struct {
	transitions []transition
	seenOnce    int // eyes
	// unordered is the identities of the eyes whose fits are in no known order, in the part that leaves it open.
	unordered     []identity
	unorderedPart int
}

// changes compares each eye with itself at its previous visit, or, where no eye
// has two visits, in its previous condition.
func (a *analysis) changes(ctx context.Context) (*changes, error) {
	if a.procedure() == multitest.RomanoWolf {
		return nil, study.NoResamples(deltaTest)
	}
	c := a.follow(visitPart, filePart)
	if c.transitions == nil {
		c = a.follow(visitPart, groupPart, conditionPart, filePart, byPart)
	}
	if c.transitions == nil {
		return nil, errors.New("no eye was tested twice: change needs a visit column, " +
			"or two files with the same patients")
	}
	if c.unordered != nil {
		return nil, a.askOrder(c.unordered, c.unorderedPart)
	}
	p, err := parallel.Map(ctx, len(c.transitions), func(i int) infer.P {
		t := &c.transitions[i]
		t.change = testChange(&t.before.Fit, &t.after.Fit)
		return t.P
	})
	if err != nil {
		return nil, err
	}
	for i, adjusted := range multitest.Adjusted(p, a.procedure(), a.Alpha()) {
		t := &c.transitions[i]
		t.adjusted = adjusted
		t.verdict = t.verdictAt(adjusted, a.Alpha())
	}
	return c, nil
}

// follow goes through each eye's fits that differ only in the given parts of their identity.
func (a *analysis) follow(varying ...int) *changes {
	c, chronology := &changes{}, a.chronology()
	for _, visits := range seriesOf(a.picked, func(id identity) identity { return id.without(varying...) }) {
		if len(visits) == 1 {
			c.seenOnce++
		}
		ordered := chronology.sortFits(visits)
		for i, after := range visits[1:] {
			c.transitions = append(c.transitions, a.newTransition(visits[i], after))
		}
		if !ordered {
			ids := identitiesOf(visits)
			c.unordered = append(c.unordered, ids...)
			c.unorderedPart = chronology.among(ids).unsettledPart(ids)
		}
	}
	slices.SortStableFunc(c.transitions, func(x, y transition) int {
		return cmp.Or(loaders.CompareLabels(x.patient, y.patient), cmp.Compare(x.eye, y.eye))
	})
	return c
}

// askOrder asks about the labels that some identities have in a part. The order of the rows is only the guess.
func (a *analysis) askOrder(ids []identity, part int) error {
	slices.SortStableFunc(ids, func(x, y identity) int { return cmp.Compare(x[part], y[part]) })
	if ids[0][part] < 0 {
		column := a.fits.names.column(part)
		return fmt.Errorf("some tests have no %s, so their order is not known; "+
			"--where '%[1]s is not missing' leaves them out", column)
	}
	var labels []string
	for _, id := range ids {
		labels = append(labels, a.shown(id, part))
	}
	return study.AskOrder(a.Data, slices.Compact(labels))
}

func (a *analysis) newTransition(before, after *fit) transition {
	part := firstDifference(before.id, after.id)
	return transition{
		patient: a.shown(after.id, personPart),
		eye:     a.shown(after.id, eyePart),
		from:    a.partLabel(before.id, part),
		to:      a.partLabel(after.id, part),
		before:  before,
		after:   after,
	}
}
