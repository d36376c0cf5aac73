// Package accuracy compares prediction errors on the metrics that journals ask
// for beside the SD.
//
//	mean, MAE, RMSE   bootstrap-t of the mean of e, |e| and e^2
//	MedAE             percentile bootstrap of the difference of medians
//	share within      McNemar's test with continuity correction; Yates' for separate groups
//
// The patient is the unit throughout: patients are resampled whole, and standard
// errors sum over patients, so two eyes of one person are not counted as
// independent. With one eye each, these are the textbook methods.
//
// Where patients are many, blocks of them are resampled (see package resample). The
// observed t and its standard error are still those of the patients. The blocks give
// only the distribution of t, which does not depend on how they were dealt.
package accuracy

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/resample"
)

// Kind is a way to sum up errors.
type Kind string

// The kinds of metric.
const (
	SD     Kind = "sd"
	Mean   Kind = "mean"
	MAE    Kind = "mae"
	RMSE   Kind = "rmse"
	MedAE  Kind = "medae"
	Within Kind = "within" // the percentage of errors no larger than Limit
)

// Metric is a kind, with its limit if it has one.
type Metric struct {
	Kind  Kind
	Limit float64
}

// Resampled reports whether paired errors are tested on it by resampling.
func (m Metric) Resampled() bool { return m.Kind != SD && m.Kind != Within }

// Of is the metric's value for errors x.
func (m Metric) Of(x []float64) float64 {
	switch m.Kind {
	case SD:
		_, sd := describe.MeanSD(x)
		return sd
	case Mean:
		return describe.Mean(x)
	case MedAE:
		return order.MedianInPlace(describe.Abs(x))
	}
	return m.fromMean(describe.Mean(m.losses(x)))
}

// Badness orders values of the metric from best to worst.
func (m Metric) Badness(value float64) float64 {
	if m.Kind == Within {
		return -value
	}
	return order.Decimal(math.Abs(value))
}

// losses are the values whose mean or median gives the metric.
func (m Metric) losses(x []float64) []float64 {
	losses := make([]float64, len(x))
	switch m.Kind {
	case SD:
		mean, n := describe.Mean(x), float64(len(x))
		for i, e := range x {
			losses[i] = (e - mean) * (e - mean) * n / (n - 1)
		}
	case Mean:
		copy(losses, x)
	case MAE, MedAE:
		for i, e := range x {
			losses[i] = math.Abs(e)
		}
	case RMSE:
		floats.MulTo(losses, x, x)
	case Within:
		for i, e := range x {
			loss := 0
			if describe.IsWithin(e, m.Limit) {
				loss = 100
			}
			losses[i] = float64(loss)
		}
	}
	return losses
}

func (m Metric) squared() bool { return m.Kind == SD || m.Kind == RMSE }

func (m Metric) fromMean(meanLoss float64) float64 {
	if m.squared() {
		return math.Sqrt(max(0, meanLoss))
	}
	return meanLoss
}

// perLoss turns a difference of mean losses a and b into one of the metric.
func (m Metric) perLoss(a, b float64) float64 {
	if m.squared() && a+b > 0 {
		return 1 / (math.Sqrt(a) + math.Sqrt(b))
	}
	return 1
}

// Options say how to resample.
type Options struct {
	Resamples int
	Seed      uint64
	// FewIntervals keeps no pair's resamples, which for many formulas would fill the
	// memory. Those of a pair are then drawn again if its interval is asked for.
	FewIntervals bool
}

func (o Options) plan(strata ...int) resample.Plan {
	return resample.Plan{Strata: strata, Resamples: o.Resamples, Seed: o.Seed}
}
