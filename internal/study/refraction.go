package study

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/ranktest"
	"iolbench/stats/spread"
)

// Test is a test of the SDs of two formulas.
type Test string

// The tests.
const (
	HC      Test = "hc"
	MP      Test = "mp"
	SC      Test = "sc"
	Nemenyi Test = "nemenyi"
)

const (
	defaultResamples = 1999
	maxResampled     = 50_000_000 // statistics held at once: pairs times resamples
)

var metricTitles = map[accuracy.Kind]string{
	accuracy.SD: "SD", accuracy.Mean: "mean error", accuracy.MAE: "MAE", accuracy.RMSE: "RMSE", accuracy.MedAE: "MedAE",
}

// MetricTitle is a metric's name in print.
func MetricTitle(m accuracy.Metric) string {
	if m.Kind == accuracy.Within {
		return fmt.Sprintf("%% within %g D", m.Limit)
	}
	return metricTitles[m.Kind]
}

// MetricFlag is a metric as --metric takes it.
func MetricFlag(m accuracy.Metric) string {
	if m.Kind == accuracy.Within {
		return fmt.Sprintf("within:%g", m.Limit)
	}
	return string(m.Kind)
}

// Ranked returns the picked formulas with their estimates, the lowest first, or
// for a share the highest.
func (a *Analysis) Ranked() (*Cohort, []Item, error) {
	c, err := a.Cohort()
	if err != nil {
		return nil, nil, err
	}
	metric := a.Settings.Metric
	items, err := parallel.Map(a.ctx, len(c.Formulas), func(i int) Item {
		f := c.Formulas[i]
		estimate, _ := a.estimates.get(fmt.Sprint(c.key, f.id, metric), func() (float64, error) { return metric.Of(c.Errors(f)), nil })
		return Item{Name: f.Name, Estimate: estimate, Formula: f}
	})
	slices.SortFunc(items, func(x, y Item) int {
		rising := cmp.Compare(order.Decimal(x.Estimate), order.Decimal(y.Estimate))
		if metric.Kind == accuracy.Within {
			rising = -rising
		}
		return cmp.Or(rising, cmp.Compare(x.Name, y.Name))
	})
	return c, items, err
}

func formulasOf(items []Item) []*Formula {
	formulas := make([]*Formula, len(items))
	for i, item := range items {
		formulas[i] = item.Formula
	}
	return formulas
}

// resampling raises the number of resamples until a lone p-value can survive the adjustment.
func (a *Analysis) resampling(procedure multitest.Procedure, hypotheses int) (accuracy.Options, error) {
	resamples := max(cmp.Or(a.Settings.Resamples, defaultResamples), multitest.ResamplesNeeded(procedure, hypotheses, a.Settings.Alpha))
	if resamples > maxResampled/max(hypotheses, 10) {
		return accuracy.Options{}, Usagef("%d tests would need %d resamples each, which is past the limit; pick fewer, raise --alpha, or use --adjust romano-wolf", hypotheses, resamples)
	}
	return accuracy.Options{Resamples: resamples, Seed: a.Settings.Seed}, nil
}

func (a *Analysis) testFormulas() (*pairTests, error) {
	c, items, err := a.Ranked()
	s := a.Settings
	switch {
	case err != nil:
		return nil, err
	case len(items) < 2:
		return nil, fmt.Errorf("a comparison needs two formulas, and there is only %s; the summary view describes it", items[0].Name)
	case len(c.Rows) < 3:
		return nil, fmt.Errorf("a comparison needs at least 3 eyes, and there are only %d", len(c.Rows))
	case s.Test != HC && s.Metric.Kind != accuracy.SD:
		return nil, Usagef("--test %s compares SDs, so it does not go with --metric %s", s.Test, s.Text("metric"))
	case s.Test != HC && c.Clustered:
		return nil, Usagef("--test %s cannot allow for two eyes of one patient; use --test hc or --eyes one", s.Test)
	}
	pairs := make([][2]int, len(items)*(len(items)-1)/2)
	for i := range pairs {
		pairs[i][0], pairs[i][1] = pairAt(i)
	}
	var options accuracy.Options
	if s.Metric.Resampled() {
		if options, err = a.resampling(a.Procedure(), len(pairs)); err != nil {
			return nil, err
		}
	}
	key := fmt.Sprint(c.key, c.Clustered, s.Metric, s.Test, options)
	for _, item := range items {
		key += "," + item.Formula.id
	}
	return a.tests.get(key, func() (*pairTests, error) {
		t := newPairTests(items, a.method(c))
		t.key, t.Resamples, t.familywise = key, options.Resamples, s.Test == Nemenyi
		var results []infer.Comparison
		if s.Metric.Kind == accuracy.SD {
			results, err = a.compareSDs(c, items, pairs)
		} else {
			var result accuracy.Result
			result, err = c.Sample(formulasOf(items)).Compare(a.ctx, s.Metric, pairs, options)
			t.bounds = result.Bounds
			for _, test := range result.Tests {
				results, t.resampled = append(results, test.Comparison), append(t.resampled, test.Resampled)
			}
		}
		for i, result := range results {
			t.p[i] = result.P
		}
		t.compare = func(a, b int) infer.Comparison { return results[pairIndex(a, b)] }
		return t, err
	})
}

func (a *Analysis) method(c *Cohort) string {
	metric := a.Settings.Metric
	method := "bootstrap-t of " + MetricTitle(metric)
	switch {
	case a.Settings.Test == Nemenyi:
		method = "Nemenyi test of absolute errors"
	case metric.Kind == accuracy.SD:
		method = map[Test]string{HC: "HC", MP: "MP", SC: "SC"}[a.Settings.Test] + " test of SDs"
	case metric.Kind == accuracy.MedAE:
		method = "bootstrap of MedAE"
	case metric.Kind == accuracy.Within:
		method = "McNemar test of " + MetricTitle(metric)
	}
	if c.Clustered {
		return "clustered " + method
	}
	return method
}

// compareSDs tests the pairs that are not in the cache, so unpicking a formula costs nothing.
func (a *Analysis) compareSDs(c *Cohort, items []Item, pairs [][2]int) ([]infer.Comparison, error) {
	formulas, test := formulasOf(items), a.Settings.Test
	results := make([]infer.Comparison, len(pairs))
	if test == Nemenyi {
		friedman := c.Friedman(formulas)
		for i, pair := range pairs {
			results[i] = friedman.Nemenyi(pair[0], pair[1])
			results[i].Difference = items[pair[0]].Estimate - items[pair[1]].Estimate
		}
		return results, nil
	}
	key := func(pair [2]int) string {
		return fmt.Sprint(c.key, c.Clustered, test, formulas[pair[0]].id, ",", formulas[pair[1]].id)
	}
	var missing [][2]int
	for i, pair := range pairs {
		var found bool
		if results[i], found = a.comparisons.lookup(key(pair)); !found {
			missing = append(missing, pair)
		}
	}
	if missing == nil {
		return results, nil
	}
	fresh, err := a.runSDTest(c, formulas, missing)
	if err != nil {
		return nil, err
	}
	for i, pair := range missing {
		results[pairIndex(pair[0], pair[1])] = fresh[i]
		a.comparisons.put(key(pair), fresh[i])
	}
	return results, nil
}

func (a *Analysis) runSDTest(c *Cohort, formulas []*Formula, pairs [][2]int) ([]infer.Comparison, error) {
	columns := make([][]float64, len(formulas))
	test := map[Test]func(x, y []float64) infer.Comparison{MP: spread.MP, SC: spread.SC}[a.Settings.Test]
	switch {
	case c.Clustered:
		sample := c.Sample(formulas)
		columns, test = sample.Errors, func(x, y []float64) infer.Comparison { return spread.Clustered(x, y, sample.Starts) }
	case test == nil:
		for j, f := range formulas {
			columns[j] = f.Errors
		}
		return spread.HCPairs(a.ctx, columns, c.Rows, pairs)
	default:
		for j, f := range formulas {
			columns[j] = c.Errors(f)
		}
	}
	return parallel.Map(a.ctx, len(pairs), func(i int) infer.Comparison { return test(columns[pairs[i][0]], columns[pairs[i][1]]) })
}

// Friedman is the overall test of the formulas' absolute errors.
func (c *Cohort) Friedman(formulas []*Formula) ranktest.Friedman {
	sizes := make([][]float64, len(formulas))
	for j, f := range formulas {
		sizes[j] = describe.Abs(c.Errors(f))
	}
	return ranktest.NewFriedman(sizes)
}

// Wilcoxon is the signed-rank test of two formulas' absolute errors. It has no clustered form.
func (c *Cohort) Wilcoxon(x, y *Formula) infer.P {
	if c.Clustered {
		return infer.Untested
	}
	return ranktest.Wilcoxon(describe.Abs(c.Errors(x)), describe.Abs(c.Errors(y)))
}
