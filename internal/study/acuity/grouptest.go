package acuity

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/study"
	stat "iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

const (
	defaultPermutations = 9999

	// visitsProcedure allows for testing at several visits.
	visitsProcedure = multitest.Holm
)

// groupComparison is the groups' tests at each visit.
type groupComparison struct {
	*analysis
	*division
	*schedule
	tests        []*groupTest // in the order of the schedule's occasions
	permutations int
}

// groupTest is the paper's Tables 1 to 3 for one occasion.
type groupTest struct {
	occasion
	strata      []float64
	counts      [][]stat.Count // by stratum, then group
	cmh         stat.ChiSquare
	curves      visitP  // of the CMH statistic
	ranks       visitP  // of Gehan's scores
	rankLead    float64 // the sum of the first group's scores, which has the sign of its difference
	means       []stat.GroupMean
	differences []meanDifference

	far        []*fit     // the few eyes that lie far from their group
	withoutFar *groupTest // nil if there are none, or if they leave too little
}

// visitP is a p-value from permuting patients, before and after allowing for the other visits.
type visitP struct{ raw, adjusted infer.P }

// meanDifference is the difference of two groups' mean thresholds.
type meanDifference struct {
	a, b string // the groups' labels
	infer.Comparison
}

// compareGroups tests whether the groups differ, at each visit.
func (a *analysis) compareGroups(ctx context.Context) (*groupComparison, error) {
	division, err := a.divide()
	switch {
	case err != nil:
		return nil, err
	case division.column == "":
		return nil, study.ErrNoGroups
	case division.straddling != nil:
		return nil, fmt.Errorf("the answers of %s are in more than one group by %[2]s; "+
			"give --by %[2]s to fit them apart", a.nameOf(division.straddling), division.column)
	case len(division.groups) < 2:
		return nil, study.TooFewGroups(division.column, len(division.groups))
	}
	c := &groupComparison{
		analysis:     a,
		division:     division,
		permutations: study.Resamples.Or(a.Settings, defaultPermutations),
	}
	if c.schedule, err = a.scheduleOf(division); err != nil {
		return nil, err
	}
	for _, o := range c.occasions {
		t, err := c.test(ctx, o)
		if err != nil {
			return nil, err
		}
		if err := c.testWithoutFar(ctx, t); err != nil {
			return nil, err
		}
		c.tests = append(c.tests, t)
	}
	c.adjust(func(t *groupTest) *visitP { return &t.curves })
	c.adjust(func(t *groupTest) *visitP { return &t.ranks })
	return c, nil
}

func (c *groupComparison) test(ctx context.Context, o occasion) (*groupTest, error) {
	t := &groupTest{occasion: o, strata: strata.Or(c.Settings, o.defaultStrata())}
	eyes := o.eyes()
	t.compareMeans(eyes)
	sums := t.countExpectedAnswers()
	t.cmh = stat.CMH(t.counts)

	permute := func(values []float64) (infer.P, error) {
		members := make([]stat.Member, len(eyes))
		for i, eye := range eyes {
			members[i] = stat.Member{Patient: eye.Patient, Group: eye.Group, Value: values[i]}
		}
		return stat.PermutationP(ctx, members, len(o.groups), c.permutations, study.Seed.In(c.Settings))
	}
	scores := stat.GehanScores(eyes)
	t.rankLead = floats.Sum(scores[:len(o.groups[0].fits)])
	var err error
	if t.ranks.raw, err = permute(scores); err != nil {
		return nil, err
	}
	t.curves.raw = infer.Untested
	if _, isOff := o.offChart(); !isOff {
		t.curves.raw, err = permute(sums)
	}
	return t, err
}

// testWithoutFar shows what a few far eyes do to a test. The verdict never rests on it.
func (c *groupComparison) testWithoutFar(ctx context.Context, t *groupTest) error {
	fits := t.fits()
	for _, i := range stat.FarOut(t.eyes()) {
		t.far = append(t.far, fits[i])
	}
	rest := t.where(func(f *fit) bool { return !slices.Contains(t.far, f) })
	if t.far == nil || !t.curves.raw.Tested() || len(rest.groups) < len(t.groups) {
		return nil
	}
	var err error
	if _, isOff := rest.offChart(); !isOff {
		t.withoutFar, err = c.test(ctx, rest)
	}
	return err
}

func (c *groupComparison) adjust(of func(*groupTest) *visitP) {
	raw := make([]infer.P, len(c.tests))
	for i, t := range c.tests {
		raw[i] = of(t).raw
	}
	for i, adjusted := range multitest.Adjusted(raw, visitsProcedure, c.Alpha()) {
		of(c.tests[i]).adjusted = adjusted
	}
}

// eyes are in the order of the occasion's fits.
func (o occasion) eyes() []stat.Eye {
	var eyes []stat.Eye
	for g, group := range o.groups {
		for _, f := range group.fits {
			eyes = append(eyes, stat.Eye{Patient: int(f.id[personPart]), Group: g, Limits: limitsOf(&f.Fit)})
		}
	}
	return eyes
}

// countExpectedAnswers fills the strata from the fitted curves, and returns each fit's sum over them.
func (t *groupTest) countExpectedAnswers() (sums []float64) {
	t.counts = make([][]stat.Count, len(t.strata))
	for r := range t.counts {
		t.counts[r] = make([]stat.Count, len(t.groups))
	}
	for g, group := range t.groups {
		for _, f := range group.fits {
			sum := 0.0
			for r, level := range t.strata {
				share := f.At(level)
				sum += share
				t.counts[r][g].Correct += share
				t.counts[r][g].Total++
			}
			sums = append(sums, sum)
		}
	}
	return sums
}

func (t *groupTest) compareMeans(eyes []stat.Eye) {
	for _, g := range t.groups {
		t.means = append(t.means, stat.NewGroupMean(eyes[:len(g.fits)]))
		eyes = eyes[len(g.fits):]
	}
	for _, pair := range study.Pairs(len(t.groups)) {
		t.differences = append(t.differences, meanDifference{
			a:          t.groups[pair[0]].label,
			b:          t.groups[pair[1]].label,
			Comparison: t.means[pair[0]].Minus(t.means[pair[1]]),
		})
	}
}
