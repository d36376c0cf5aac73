package contest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/spread"
	"iolbench/stats/vector"
)

// eyeGroup is one group's eyes under each formula.
type eyeGroup struct {
	accuracy.Group
	label     string
	sds       []float64         // by formula
	estimates []float64         // of the metric, by formula
	centroids []vector.Estimate // by formula, if they are what is compared
	isZeroed  bool              // its mean errors are zero by construction
}

func (g *eyeGroup) size() int { return len(g.Patients) }

// groupTest compares two groups of eyes under one formula.
type groupTest struct {
	formula int // an index into the comparison's formulas
	a, b    *eyeGroup
	infer.Comparison
	shuffled spread.ShuffledP // where the p-value is a median over shuffles
	adjusted infer.P          // over this formula's pairs of groups, as the paper has it
	overall  infer.P          // over every formula too, on which the verdict rests
}

// groupComparison is every pair of groups under every formula.
type groupComparison struct {
	column    string
	formulas  []*Formula // in order of their estimates on all the eyes
	groups    []*eyeGroup
	ungrouped string // a remark on the eyes with no value in the column

	metric         Measure
	clustered      bool
	options        accuracy.Options
	usualResamples int // enough for a p-value that is not small; options may have more
	procedure      multitest.Procedure
	tests          []groupTest // formula by formula
}

// isShuffled reports whether the test is the paper's, which rests on shuffles.
func (c *groupComparison) isShuffled() bool { return c.metric.isPlainSD() && !c.clustered }

func (c *groupComparison) isResampled() bool {
	return !c.isShuffled() && !c.metric.isCentroid() && c.metric.Kind != accuracy.Within
}

// compareGroups compares independent groups of eyes.
func (a Contest) compareGroups(ctx context.Context) (*groupComparison, error) {
	d := a.design()
	ranked, err := a.Cohort.Ranked(ctx, a.Study, d.metric)
	if err != nil {
		return nil, err
	}
	c := &groupComparison{
		formulas:  a.Cohort.inOrderOf(ranked).Formulas,
		metric:    d.metric,
		clustered: a.Cohort.Key.Clustered,
		procedure: d.plainProcedure(),
	}
	if err := a.divide(ctx, c); err != nil {
		return nil, err
	}
	if d.adjust == multitest.RomanoWolf {
		a.Decline(study.Adjust.Setting, "Romano-Wolf needs resamples that all the tests share")
	}
	pairs := study.Pairs(len(c.groups))
	c.usualResamples = a.askedResamples()
	c.options.Seed = study.Seed.In(a.Settings)
	if !c.isResampled() {
		a.Decline(study.Resamples.Setting, "this test of groups needs no resamples")
	} else if c.options, err = a.resampling(c.procedure, len(pairs)*len(c.formulas), "--metric sd"); err != nil {
		return nil, err
	}
	c.tests = make([]groupTest, len(pairs)*len(c.formulas))
	ofPair := ctx
	if len(pairs) > 1 {
		ofPair = parallel.WithoutProgress(ctx)
	}
	for i, pair := range pairs {
		parallel.Report(ctx, int64(i), int64(len(pairs)))
		tests, err := c.testPair(ofPair, c.groups[pair[0]], c.groups[pair[1]])
		if err != nil {
			return nil, err
		}
		for j, test := range tests {
			c.tests[j*len(pairs)+i] = test
		}
	}
	c.adjust(a.Alpha())
	return c, nil
}

// divide deals the cohort's eyes to their groups.
func (a Contest) divide(ctx context.Context, c *groupComparison) error {
	grouping, err := a.Divide()
	if err != nil {
		return err
	}
	rows := a.Cohort.Rows
	if !c.isShuffled() { // the shuffled test sorts each sample itself
		canonical, err := a.Cohort.canonicalOrder(ctx, a.Study)
		if err != nil {
			return err
		}
		rows = canonical.rows
	}
	c.column = grouping.Column
	c.ungrouped = a.ungroupedRemark(grouping)
	for i, members := range study.Partition(rows, len(grouping.Groups), grouping.Of) {
		if len(members) > 0 {
			g := c.newGroup(a.Data, a.GroupLabel(grouping, i), members)
			g.isZeroed = a.Cohort.hasZeroMeans(members)
			c.groups = append(c.groups, g)
		}
	}
	if len(c.groups) < 2 {
		return study.TooFewGroups(c.column, len(c.groups))
	}
	return nil
}

func (c *groupComparison) newGroup(data *loaders.Dataset, label string, rows []int32) *eyeGroup {
	g := &eyeGroup{label: label}
	patients := data.Field(loaders.Patient)
	// A row stands for its own patient if it names none, so the named ones count down from -1.
	g.Patients = slices.Clone(rows)
	for i, row := range rows {
		if code := patients.Code(row); code != loaders.NoLabel {
			g.Patients[i] = -1 - code
		}
	}
	for _, f := range c.formulas {
		g.Errors = append(g.Errors, c.metric.numbers(f, rows))
		g.sds = append(g.sds, Measure{Metric: BySD.Metric, OfVectors: c.metric.OfVectors}.of(f, rows))
		g.estimates = append(g.estimates, c.metric.of(f, rows))
		if c.metric.isCentroid() {
			g.centroids = append(g.centroids, centroidOf(f, rows, g.Patients))
		}
	}
	return g
}

func centroidOf(f *Formula, rows, patients []int32) vector.Estimate {
	places := order.Identity(len(rows))
	slices.SortStableFunc(places, func(i, j int32) int { return cmp.Compare(patients[i], patients[j]) })
	sample := f.VectorsOn(order.Gather(rows, places))
	sample.Patients = order.Gather(patients, places)
	return sample.Estimate()
}

// testPair compares two groups under each formula.
func (c *groupComparison) testPair(ctx context.Context, a, b *eyeGroup) ([]groupTest, error) {
	tests := make([]groupTest, len(c.formulas))
	switch {
	case c.metric.Kind == accuracy.Mean && a.isZeroed && b.isZeroed:
		for j := range tests {
			tests[j].Comparison = infer.Untestable(0)
		}
	case c.metric.isCentroid():
		for j := range tests {
			tests[j].Comparison = a.centroids[j].Apart(b.centroids[j]).Test()
		}
	case c.isShuffled():
		results, err := spread.Independent(ctx, a.Errors, b.Errors, c.options.Seed)
		if err != nil {
			return nil, err
		}
		for j, p := range results {
			tests[j].Comparison = infer.Comparison{Statistic: math.NaN(), P: p.Median}
			tests[j].shuffled = p
		}
	default:
		results, err := c.resample(ctx, a, b)
		if err != nil {
			return nil, err
		}
		for j, result := range results {
			tests[j].Comparison = result.Comparison
		}
	}
	for j := range tests {
		tests[j].formula = j
		tests[j].a, tests[j].b = a, b
		if !c.metric.isCentroid() { // there it is the distance between the two
			tests[j].Difference = a.estimates[j] - b.estimates[j]
		}
	}
	return tests, nil
}

// resample makes all the resamples that the adjustment calls for only where a p-value is small.
// Thirty surgeons would otherwise take minutes.
func (c *groupComparison) resample(ctx context.Context, a, b *eyeGroup) ([]accuracy.Test, error) {
	const enoughHits = 20
	first := c.options
	first.Resamples = min(first.Resamples, c.usualResamples)
	tests, err := accuracy.Independent(ctx, a.Group, b.Group, c.metric.ofNumbers(), first)
	isSmall := func(test accuracy.Test) bool { return test.P < infer.Resampled(enoughHits, first.Resamples) }
	if err != nil || first == c.options || !slices.ContainsFunc(tests, isSmall) {
		return tests, err
	}
	finer, err := accuracy.Independent(ctx, a.Group, b.Group, c.metric.ofNumbers(), c.options)
	if err != nil {
		return nil, err
	}
	for j, test := range tests {
		if isSmall(test) {
			tests[j] = finer[j]
		}
	}
	return tests, nil
}

func (c *groupComparison) adjust(alpha float64) {
	adjusted := func(tests []groupTest) []infer.P {
		p := make([]infer.P, len(tests))
		for i, test := range tests {
			p[i] = test.P
		}
		return multitest.Adjusted(p, c.procedure, alpha)
	}
	for i, p := range adjusted(c.tests) {
		c.tests[i].overall = p
	}
	for ofFormula := range slices.Chunk(c.tests, study.PairCount(len(c.groups))) {
		for i, p := range adjusted(ofFormula) {
			ofFormula[i].adjusted = p
		}
	}
}

// testName is the test in a few words.
func (c *groupComparison) testName() string {
	if c.isShuffled() {
		return fmt.Sprintf("HC test, %d shuffles", spread.Shuffles)
	}
	name := "chi-square test of " + c.metric.Title()
	if c.metric.isCentroid() {
		name = "Hotelling test of centroids"
	} else if c.isResampled() {
		name = fmt.Sprintf("bootstrap of %s, B=%d", c.metric.Title(), c.usualResamples)
		if c.options.Resamples > c.usualResamples {
			name += fmt.Sprintf(" to %d", c.options.Resamples)
		}
	}
	if c.clustered {
		return "clustered " + name
	}
	return name
}
