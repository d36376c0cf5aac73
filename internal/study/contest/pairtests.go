package contest

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/ranktest"
	"iolbench/stats/spread"
	"iolbench/stats/vector"
)

// sdTest is a test of the SDs of two formulas.
type sdTest string

const (
	hc      sdTest = "hc"      // Morgan-Pitman with a heteroscedastic standard error
	mp      sdTest = "mp"      // plain Morgan-Pitman
	sc      sdTest = "sc"      // Morgan-Pitman with Spearman's correlation
	nemenyi sdTest = "nemenyi" // of the ranks of absolute errors
)

var sdTestTitles = map[sdTest]string{hc: "HC", mp: "MP", sc: "SC", nemenyi: "Nemenyi"}

// testsKey is everything that the tests of some formulas' pairs depend on.
type testsKey struct {
	eyes     EyesKey
	formulas study.Set
	metric   Measure
	test     sdTest
	options  accuracy.Options // the zero value unless the metric is resampled

	equalMeans bool // the metric is the mean, which zeroing has made zero
}

// bounds gives one formula's interval at a significance level.
type bounds = func(alpha float64) (low, high float64)

// pairTests is a test of each pair of formulas, which are in the order of [Eyes.Ranked].
type pairTests struct {
	*study.Tests
	bounds   []bounds          // of each formula; nil for the SD, whose tests give none
	friedman ranktest.Friedman // for Nemenyi's test
}

var testsStage = study.Stage[testsKey, *pairTests]{Keep: study.Latest(16), Compute: testPairs}

// load returns the key's eyes, with the formulas in order of their estimates.
func (key testsKey) load(ctx context.Context, s *study.Study) (*Eyes, []Estimate, error) {
	e, err := key.eyes.Load(ctx, s, key.formulas.Members())
	if err != nil {
		return nil, nil, err
	}
	ranked, err := e.Ranked(ctx, s, key.metric)
	if err != nil {
		return nil, nil, err
	}
	return e.inOrderOf(ranked), ranked, nil
}

func testPairs(ctx context.Context, s *study.Study, key testsKey) (*pairTests, error) {
	e, ranked, err := key.load(ctx, s)
	if err != nil {
		return nil, err
	}
	switch {
	case key.equalMeans:
		return testNothing(ranked), nil
	case key.test == nemenyi:
		return testRanks(e, ranked, key), nil
	case key.metric.isPlainSD():
		return testSDs(ctx, s, e, key)
	case key.metric.isVectorSD() || key.metric.isCentroid():
		return testVectors(ctx, s, e, key)
	}
	return testAccuracy(ctx, s, e, key)
}

// name is the test in a few words.
func (key testsKey) name() string {
	name := "bootstrap-t of " + key.metric.Title()
	switch {
	case key.test == nemenyi:
		name = "Nemenyi test of absolute errors"
	case key.metric.isPlainSD():
		name = sdTestTitles[key.test] + " test of SDs"
	case key.metric.isVectorSD():
		name = "paired t test of SDs"
	case key.metric.isCentroid():
		name = "Hotelling test of centroids"
	case key.metric.Kind == accuracy.MedAE:
		name = "bootstrap of MedAE"
	case key.metric.Kind == accuracy.Within:
		name = "McNemar test of " + key.metric.Title()
	}
	if key.eyes.Clustered {
		return "clustered " + name
	}
	return name
}

// testNothing leaves every pair untested, and every formula without an interval.
func testNothing(ranked []Estimate) *pairTests {
	var results []infer.Comparison
	for _, pair := range study.Pairs(len(ranked)) {
		results = append(results, infer.Untestable(ranked[pair[0]].Value-ranked[pair[1]].Value))
	}
	none := func(float64) (low, high float64) { return math.NaN(), math.NaN() }
	return &pairTests{
		Tests:  study.NewTests("no test of zeroed means", results),
		bounds: slices.Repeat([]bounds{none}, len(ranked)),
	}
}

func testRanks(e *Eyes, ranked []Estimate, key testsKey) *pairTests {
	sizes := make([][]float64, len(e.Formulas))
	for j, f := range e.Formulas {
		sizes[j] = describe.Abs(e.ErrorsOf(f))
	}
	friedman := ranktest.NewFriedman(sizes)
	var results []infer.Comparison
	for _, pair := range study.Pairs(len(ranked)) {
		result := friedman.Nemenyi(pair[0], pair[1])
		result.Difference = ranked[pair[0]].Value - ranked[pair[1]].Value
		results = append(results, result)
	}
	tests := study.NewTests(key.name(), results)
	tests.Familywise = true
	return &pairTests{Tests: tests, friedman: friedman}
}

func testAccuracy(ctx context.Context, s *study.Study, e *Eyes, key testsKey) (*pairTests, error) {
	sample, err := e.sample(ctx, s, key.metric)
	if err != nil {
		return nil, err
	}
	compared, err := sample.Compare(ctx, key.metric.ofNumbers(), study.Pairs(len(e.Formulas)), key.options)
	if err != nil {
		return nil, err
	}
	results := make([]infer.Comparison, len(compared.Tests))
	for i, test := range compared.Tests {
		results[i] = test.Comparison
	}
	tests := study.NewTests(key.name(), results)
	tests.Resamples = key.options.Resamples
	for _, test := range compared.Tests {
		tests.Resampled = append(tests.Resampled, test.Resampled)
	}
	return &pairTests{Tests: tests, bounds: compared.Bounds}, nil
}

// testVectors compares SDs or centroids.
func testVectors(ctx context.Context, s *study.Study, e *Eyes, key testsKey) (*pairTests, error) {
	samples, err := e.Vectors(ctx, s)
	if err != nil {
		return nil, err
	}
	tests, test := &pairTests{}, vector.CompareSDs
	if key.metric.isCentroid() {
		for _, sample := range samples {
			tests.bounds = append(tests.bounds, sample.Estimate().LengthBounds)
		}
		test = func(a, b vector.Sample) infer.Comparison { return a.Minus(b).Estimate().Test() }
	}
	pairs := study.Pairs(len(samples))
	results, err := parallel.Map(ctx, len(pairs), func(i int) infer.Comparison {
		return test(samples[pairs[i][0]], samples[pairs[i][1]])
	})
	tests.Tests = study.NewTests(key.name(), results)
	return tests, err
}

func testSDs(ctx context.Context, s *study.Study, e *Eyes, key testsKey) (*pairTests, error) {
	var pairs []formulaPair
	for _, pair := range study.Pairs(len(e.Formulas)) {
		pairs = append(pairs, formulaPair{e.Formulas[pair[0]].ID, e.Formulas[pair[1]].ID})
	}
	results, err := sdPairStage.Get(ctx, s, sdPairKey{eyes: key.eyes, test: key.test}, pairs)
	if err != nil {
		return nil, err
	}
	return &pairTests{Tests: study.NewTests(key.name(), results)}, nil
}

// formulaPair is the ids of two formulas.
type formulaPair [2]int32

type sdPairKey struct {
	eyes EyesKey
	test sdTest
}

// sdPairStage keeps each pair's test by itself, so that unpicking a formula costs nothing.
var sdPairStage = study.Batch[sdPairKey, formulaPair, infer.Comparison]{
	Keep:    func(data *loaders.Dataset) int { return 4 * mostFormulas(data) * mostFormulas(data) },
	Compute: testSDPairs,
}

func testSDPairs(
	ctx context.Context, s *study.Study, key sdPairKey, wanted []formulaPair,
) ([]infer.Comparison, error) {
	var ids []int32
	pairs := make([][2]int, len(wanted)) // as places among those ids
	for i, pair := range wanted {
		for side, id := range pair {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
			pairs[i][side] = slices.Index(ids, id)
		}
	}
	e, err := key.eyes.Load(ctx, s, ids)
	if err != nil {
		return nil, err
	}
	columns := make([][]float64, len(ids))
	test := spread.MP
	switch {
	case key.eyes.Clustered:
		sample, err := e.sample(ctx, s, BySD)
		if err != nil {
			return nil, err
		}
		columns = sample.Errors
		test = func(x, y []float64) infer.Comparison { return spread.Clustered(x, y, sample.Starts) }
	case key.test == hc:
		for j, f := range e.Formulas {
			columns[j] = f.Errors
		}
		return spread.HCPairs(ctx, columns, e.Rows, pairs)
	default:
		for j, f := range e.Formulas {
			columns[j] = e.ErrorsOf(f)
		}
		if key.test == sc {
			test = spread.SC
		}
	}
	return parallel.Map(ctx, len(pairs), func(i int) infer.Comparison {
		return test(columns[pairs[i][0]], columns[pairs[i][1]])
	})
}

// sdBoundsStage resamples each formula's SD, since its tests need no resamples and so give no interval.
var sdBoundsStage = study.Stage[testsKey, []bounds]{
	Keep: study.Latest(1),
	Compute: func(ctx context.Context, s *study.Study, key testsKey) ([]bounds, error) {
		e, _, err := key.load(ctx, s)
		if err != nil {
			return nil, err
		}
		sample, err := e.sample(ctx, s, key.metric)
		if err != nil {
			return nil, err
		}
		result, err := sample.Compare(ctx, key.metric.ofNumbers(), nil, key.options)
		return result.Bounds, err
	},
}

// Wilcoxon is the signed-rank test of two formulas' absolute errors. It has no clustered form.
func (e *Eyes) Wilcoxon(x, y *Formula) infer.P {
	return ranktest.Wilcoxon(describe.Abs(e.ErrorsOf(x)), describe.Abs(e.ErrorsOf(y)))
}
