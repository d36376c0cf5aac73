package contest

import (
	"cmp"
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

type estimateKey struct {
	eyes   EyesKey
	metric Measure
}

var estimateStage = study.Batch[estimateKey, int32, float64]{
	Keep: PerFormula(24),
	Compute: func(ctx context.Context, s *study.Study, key estimateKey, ids []int32) ([]float64, error) {
		e, err := key.eyes.Load(ctx, s, ids)
		if err != nil {
			return nil, err
		}
		return parallel.Map(ctx, len(ids), func(i int) float64 {
			return key.metric.of(e.Formulas[i], e.Rows)
		})
	},
}

// Estimate is a formula with its value of some metric.
type Estimate struct {
	*Formula
	Value float64
}

// Estimates returns each formula's value of a metric.
func (e *Eyes) Estimates(ctx context.Context, s *study.Study, metric Measure) ([]Estimate, error) {
	values, err := estimateStage.Get(ctx, s, estimateKey{eyes: e.Key, metric: metric}, idsOf(e.Formulas))
	if err != nil {
		return nil, err
	}
	estimates := make([]Estimate, len(values))
	for i, value := range values {
		estimates[i] = Estimate{Formula: e.Formulas[i], Value: value}
	}
	return estimates, nil
}

// Ranked returns the estimates with the lowest first, or for a share the highest.
func (e *Eyes) Ranked(ctx context.Context, s *study.Study, metric Measure) ([]Estimate, error) {
	estimates, err := e.Estimates(ctx, s, metric)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(estimates, func(x, y Estimate) int {
		rising := cmp.Compare(order.Decimal(x.Value), order.Decimal(y.Value))
		if metric.higherIsBetter() {
			rising = -rising
		}
		return cmp.Or(rising, cmp.Compare(x.Name, y.Name))
	})
	return estimates, nil
}

// inOrderOf returns the same eyes with the formulas of some estimates, in their order.
func (e *Eyes) inOrderOf(estimates []Estimate) *Eyes {
	ordered := &Eyes{Key: e.Key, Rows: e.Rows}
	for _, estimate := range estimates {
		ordered.Formulas = append(ordered.Formulas, estimate.Formula)
	}
	return ordered
}
