package study

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

// MaxPatients is the limit on patients in one matrix.
const MaxPatients = 5000

func (a *Analysis) testPatients() (*pairTests, error) {
	patients, err := a.Patients()
	if err != nil {
		return nil, err
	}
	key := a.fitKey() + a.Settings.key("only", "except")
	return a.tests.get(key, func() (*pairTests, error) {
		t, err := a.deltaTests(patients.Picked)
		if err == nil {
			t.key = key
		}
		return t, err
	})
}

func (a *Analysis) deltaTests(patients []*Patient) (*pairTests, error) {
	switch n := len(patients); {
	case n < 2:
		return nil, errors.New("a comparison needs two patients, and there is only one; the thresholds view shows that one")
	case n > MaxPatients:
		return nil, fmt.Errorf("a matrix holds at most %d patients, and there are %d; narrow them with --where or --only", MaxPatients, n)
	}
	items, thresholds := make([]Item, len(patients)), make([]acuity.Threshold, len(patients))
	for i, p := range patients {
		items[i], thresholds[i] = Item{Name: p.Shown, Estimate: p.Threshold, Patient: p}, p.Estimate()
	}
	t := newPairTests(items, "delta test")
	t.compare = func(a, b int) infer.Comparison { return acuity.Delta(thresholds[a], thresholds[b]) }
	return t, parallel.For(a.ctx, len(items), func(b int) {
		row := t.p[pairIndex(0, b):]
		for a, first := range thresholds[:b] {
			row[a] = infer.Normal(acuity.Deviate(first, thresholds[b]))
		}
	})
}

// AllEqual is the delta test that the picked patients have one threshold.
func (p *Patients) AllEqual() acuity.ChiSquare {
	var thresholds []acuity.Threshold
	for _, patient := range p.Picked {
		if patient.HasThreshold() {
			thresholds = append(thresholds, patient.Estimate())
		}
	}
	return acuity.AllEqual(thresholds)
}

// Assessment is what a fit's threshold is worth.
type Assessment struct {
	Low, High float64 // the profile-likelihood interval
	psychometric.Goodness
}

func (s Settings) assess(fit *psychometric.Fit) Assessment {
	seed := s.Seed
	for _, level := range fit.Levels {
		seed = mix(seed, uint64(level.Correct)<<32|uint64(level.Trials))
	}
	low, high := fit.Interval(s.Alpha)
	return Assessment{low, high, fit.GoodnessOfFit(seed)}
}

// Assess gives each patient's interval and goodness of fit.
func (a *Analysis) Assess(patients []*Patient) ([]Assessment, error) {
	key := a.fitKey() + a.Settings.key("alpha", "seed")
	return parallel.Map(a.ctx, len(patients), func(i int) Assessment {
		assessment, _ := a.assessments.get(key+patients[i].Name, func() (Assessment, error) { return a.Settings.assess(&patients[i].Fit), nil })
		return assessment
	})
}

// Power is one procedure's observed power in one group.
type Power struct {
	Group                string
	Procedure            multitest.Procedure
	Hypotheses, Rejected int
	Power                float64
}

// Power gives the paper's Table 4 for every procedure, in each group of --by.
func (a *Analysis) Power() (powers []Power, err error) {
	if a.Settings.By == "" {
		tests, err := a.testPatients()
		if err != nil {
			return nil, err
		}
		return a.powerOf(tests, "all")
	}
	groups, err := a.PatientGroups()
	if err != nil {
		return nil, err
	}
	for _, group := range groups.Groups {
		tests := newPairTests(nil, "")
		if len(group.Patients) > 1 {
			if tests, err = a.deltaTests(group.Patients); err != nil {
				return nil, err
			}
		}
		some, err := a.powerOf(tests, group.Label)
		if err != nil {
			return nil, err
		}
		powers = append(powers, some...)
	}
	return powers, nil
}

func (a *Analysis) powerOf(tests *pairTests, group string) ([]Power, error) {
	family := tests.ranked()
	thresholds := make([]acuity.Threshold, len(tests.Items))
	for i, item := range tests.Items {
		thresholds[i] = item.Patient.Estimate()
	}
	deviates := make([]float64, len(family.Sorted))
	blocks := slices.Collect(slices.Chunk(deviates, 1<<16))
	if err := parallel.For(a.ctx, len(blocks), func(block int) {
		for k := range blocks[block] {
			x, y := pairAt(int(family.Order[block<<16+k]))
			blocks[block][k] = math.Abs(acuity.Deviate(thresholds[x], thresholds[y]))
		}
	}); err != nil {
		return nil, err
	}
	return parallel.Map(a.ctx, len(multitest.Procedures), func(i int) Power {
		procedure := multitest.Procedures[i]
		outcome := family.Adjust(procedure, a.Settings.Alpha)
		return Power{group, procedure, len(deviates), outcome.Rejected, acuity.MeanPower(deviates, outcome.Critical)}
	})
}
