package refraction

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
	"iolbench/stats/multitest"
)

const (
	fewestEyes       = 3 // that a comparison needs
	defaultResamples = 1999
	maxResampled     = 50_000_000 // statistics held at once: pairs times resamples
)

// design is how formulas are to be compared.
type design struct {
	metric accuracy.Metric
	test   sdTest
	adjust multitest.Procedure // "" for the metric's default
}

func (a *analysis) design() design {
	return design{metric: a.metric(), test: Test.In(a.Settings), adjust: study.Adjust.In(a.Settings)}
}

func sharedDefaults(r *study.Request) map[*study.Setting]string {
	d := (&analysis{Request: r}).design()
	return map[*study.Setting]string{
		study.Adjust.Setting:     string(d.procedure()),
		study.Resamples.Setting:  strconv.Itoa(defaultResamples),
		study.Difference.Setting: fmt.Sprint(usualDifference),
	}
}

// procedure is the adjustment in force for a family of pairs.
func (d design) procedure() multitest.Procedure {
	switch {
	case d.test == nemenyi:
		return multitest.None
	case d.adjust != "":
		return d.adjust
	case d.metric.Resampled():
		return multitest.RomanoWolf
	}
	return multitest.Holm
}

// plainProcedure is the adjustment where there are no joint resamples for Romano-Wolf.
func (d design) plainProcedure() multitest.Procedure {
	if d.adjust == "" || d.adjust == multitest.RomanoWolf {
		return multitest.Holm
	}
	return d.adjust
}

// check refuses a design that cannot be carried out on some eyes.
func (d design) check(e *eyes) error {
	switch {
	case d.procedure() == multitest.RomanoWolf && !d.metric.Resampled():
		return study.Usagef("Romano-Wolf needs resamples: use it with --metric mean, mae, rmse or medae")
	case len(e.formulas) < 2:
		return &study.OnlyOne{View: summaryName, Message: "a comparison needs two formulas, and there is only " +
			e.formulas[0].name + "; the summary view describes it"}
	case len(e.rows) < fewestEyes:
		return fmt.Errorf("a comparison needs at least %d eyes, and there are only %d",
			fewestEyes, len(e.rows))
	case d.test != hc && d.metric != bySD:
		return study.Usagef("--test %s compares SDs, so it does not go with --metric %s",
			d.test, metricFlag(d.metric))
	case d.test != hc && e.key.clustered:
		return study.Usagef("--test %s cannot allow for two eyes of one patient; "+
			"use --test hc or --eyes one", d.test)
	}
	return nil
}

// declineIdle declines the settings on which a design leaves nothing to act.
func (a *analysis) declineIdle(d design) {
	if d.test == nemenyi {
		a.Decline(study.Adjust.Setting, "Nemenyi's p is familywise already")
	}
	if !d.metric.Resampled() {
		a.Decline(study.Resamples.Setting, "the test of "+metricTitle(d.metric)+" needs no resamples")
	}
}

// resampling raises the number of resamples until a lone p-value can survive the adjustment.
func (a *analysis) resampling(procedure multitest.Procedure, hypotheses int) (accuracy.Options, error) {
	asked := cmp.Or(study.Resamples.In(a.Settings), defaultResamples)
	resamples := max(asked, multitest.ResamplesNeeded(procedure, hypotheses, a.Alpha()))
	if resamples > maxResampled/max(hypotheses, 10) {
		return accuracy.Options{}, study.Usagef("%d tests would need %d resamples each, which is past "+
			"the limit; pick fewer, raise --alpha, or use --adjust romano-wolf", hypotheses, resamples)
	}
	return accuracy.Options{Resamples: resamples, Seed: a.key.seed}, nil
}

// comparison is a test of each pair of formulas on some eyes.
type comparison struct {
	design
	key    testsKey
	cohort *cohort
	ranked []estimate
	tests  *pairTests
}

// Compare implements [study.Analysis].
func (a *analysis) Compare(ctx context.Context) (*study.Comparison, error) {
	if err := a.Ready(); err != nil {
		return nil, err
	}
	d := a.design()
	a.declineIdle(d)
	c, err := a.compare(ctx, a.cohort, d)
	if err != nil {
		return nil, err
	}
	shared := c.shared()
	shared.PairEvidence = func(i, j int) page.Evidence {
		return a.pairEvidence(c.ranked[i].formula, c.ranked[j].formula)
	}
	return shared, nil
}

func (a *analysis) compare(ctx context.Context, of *cohort, d design) (*comparison, error) {
	e := &of.eyes
	if err := d.check(e); err != nil {
		return nil, err
	}
	c := &comparison{design: d, cohort: of}
	c.key = testsKey{eyes: e.key, formulas: study.NewSet(idsOf(e.formulas)), metric: d.metric, test: d.test}
	c.key.equalMeans = d.metric.Kind == accuracy.Mean && of.madeMeansZero(of.byLens)
	var err error
	if c.key.equalMeans {
		c.adjust = d.plainProcedure()
	} else if d.metric.Resampled() {
		if c.key.options, err = a.resampling(d.procedure(), study.PairCount(len(e.formulas))); err != nil {
			return nil, err
		}
	}
	if c.ranked, err = e.ranked(ctx, a.Study, d.metric); err != nil {
		return nil, err
	}
	if c.tests, err = testsStage.Get(ctx, a.Study, c.key); err != nil {
		return nil, err
	}
	return c, nil
}

// family is a comparison with its adjustment.
func (a *analysis) family(ctx context.Context, of *cohort, d design) (*comparison, *study.Family, error) {
	c, err := a.compare(ctx, of, d)
	if err != nil {
		return nil, nil, err
	}
	family, err := a.Adjust(ctx, c.shared())
	return c, family, err
}

// shared is the comparison as every kind of study has one.
func (c *comparison) shared() *study.Comparison {
	shared := &study.Comparison{
		Tests:     c.tests.Tests,
		Procedure: c.procedure(),
		Measure:   metricTitle(c.metric),
		Digits:    metricDigits(c.metric),
		Wording:   c.wording(),
	}
	if c.namesTheBetter() {
		shared.Best = study.FirstIsBest
	}
	for _, estimate := range c.ranked {
		shared.Items = append(shared.Items, study.Item{Name: estimate.name, Estimate: estimate.value})
	}
	return shared
}

// namesTheBetter is false for means, whose sign matters, and for Nemenyi's test, which is not of the estimates.
func (d design) namesTheBetter() bool { return d.metric.Kind != accuracy.Mean && d.test != nemenyi }
