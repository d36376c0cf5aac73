package contest

import (
	"cmp"
	"context"
	"fmt"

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

var errNoFormula = &study.OnlyOne{
	View: SummaryName, Message: "the file has no formula to compare; the summary view describes it",
}

// design is how formulas are to be compared.
type design struct {
	metric       Measure
	test         sdTest
	adjust       multitest.Procedure // "" for the metric's default
	fewIntervals bool                // the intervals of only a few pairs will be asked for
}

func (a Contest) design() design {
	return design{metric: a.Measure(), test: Test.In(a.Settings), adjust: study.Adjust.In(a.Settings)}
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
func (d design) check(e *Eyes) error {
	switch {
	case d.procedure() == multitest.RomanoWolf && !d.metric.Resampled():
		return study.Usagef("Romano-Wolf needs resamples, which the test of %s has not; "+
			"use it with --metric mae, rmse or medae", d.metric.Title())
	case len(e.Formulas) == 0:
		return errNoFormula
	case len(e.Formulas) < 2:
		return &study.OnlyOne{View: SummaryName, Message: "a comparison needs two formulas, and there is only " +
			e.Formulas[0].Name + "; the summary view describes it"}
	case len(e.Rows) < fewestEyes:
		return fmt.Errorf("a comparison needs at least %d eyes, and there are only %d",
			fewestEyes, len(e.Rows))
	case d.test != hc && !d.metric.isPlainSD():
		return study.Usagef("--test %s compares SDs, so it does not go with --metric %s",
			d.test, d.metric.flag())
	case d.test != hc && e.Key.Clustered:
		return study.Usagef("--test %s cannot allow for two eyes of one patient; "+
			"use --test hc or --eyes one", d.test)
	}
	return nil
}

// declineIdle declines the settings on which a design leaves nothing to act.
func (a Contest) declineIdle(d design) {
	if d.test == nemenyi {
		a.Decline(study.Adjust.Setting, "Nemenyi's p is familywise already")
	}
	if !d.metric.Resampled() {
		a.Decline(study.Resamples.Setting, "the test of "+d.metric.Title()+" needs no resamples")
	}
}

// resampling raises the number of resamples until a lone p-value can survive the adjustment.
// If that would be too many, the error offers the remedy among the ways out.
func (a Contest) resampling(procedure multitest.Procedure, hypotheses int, remedy string) (accuracy.Options, error) {
	resamples := max(a.askedResamples(), multitest.ResamplesNeeded(procedure, hypotheses, a.Alpha()))
	if resamples > maxResampled/max(hypotheses, 10) {
		return accuracy.Options{}, study.Usagef("%d tests would need %d resamples each, which is past "+
			"the limit; pick fewer, raise --alpha, or use %s", hypotheses, resamples, remedy)
	}
	return accuracy.Options{Resamples: resamples, Seed: study.Seed.In(a.Settings)}, nil
}

func (a Contest) askedResamples() int {
	return cmp.Or(study.Resamples.In(a.Settings), defaultResamples)
}

// comparison is a test of each pair of formulas on some eyes.
type comparison struct {
	design
	key    testsKey
	cohort *Cohort
	ranked []Estimate
	tests  *pairTests
}

// Compare tests every pair of the formulas.
func (a Contest) Compare(ctx context.Context, details Details) (*study.Comparison, error) {
	d := a.design()
	a.declineIdle(d)
	c, err := a.compare(ctx, a.Cohort, d)
	if err != nil {
		return nil, err
	}
	shared := c.shared()
	shared.PairEvidence = func(i, j int) page.Evidence {
		return a.pairEvidence(c.ranked[i].Formula, c.ranked[j].Formula, details)
	}
	return shared, a.addMargin(c, shared)
}

func (a Contest) compare(ctx context.Context, of *Cohort, d design) (*comparison, error) {
	e := &of.Eyes
	if err := d.check(e); err != nil {
		return nil, err
	}
	c := &comparison{design: d, cohort: of}
	c.key = testsKey{eyes: e.Key, formulas: study.NewSet(idsOf(e.Formulas)), metric: d.metric, test: d.test}
	c.key.equalMeans = d.metric.Kind == accuracy.Mean && of.hasZeroMeans(of.Rows)
	var err error
	if c.key.equalMeans {
		c.adjust = d.plainProcedure()
	} else if d.metric.Resampled() {
		c.key.options, err = a.resampling(d.procedure(), study.PairCount(len(e.Formulas)), "--adjust romano-wolf")
		if err != nil {
			return nil, err
		}
		c.key.options.FewIntervals = d.fewIntervals
	}
	if c.ranked, err = e.Ranked(ctx, a.Study, d.metric); err != nil {
		return nil, err
	}
	if c.tests, err = testsStage.Get(ctx, a.Study, c.key); err != nil {
		return nil, err
	}
	return c, nil
}

// family is a comparison with its adjustment.
func (a Contest) family(ctx context.Context, of *Cohort, d design) (*comparison, *study.Family, error) {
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
		Measure:   c.metric.Title(),
		Digits:    c.metric.Digits(),
		Wording:   c.wording(),
	}
	if c.namesTheBetter() {
		shared.Best = study.FirstIsBest
	}
	for _, estimate := range c.ranked {
		shared.Items = append(shared.Items, study.Item{Name: estimate.Name, Estimate: estimate.Value})
	}
	return shared
}

// namesTheBetter is false for means, whose sign matters, and for Nemenyi's test, which is not of the estimates.
func (d design) namesTheBetter() bool { return d.metric.Kind != accuracy.Mean && d.test != nemenyi }
