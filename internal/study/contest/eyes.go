package contest

import (
	"cmp"
	"context"
	"math"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/vector"
)

// Formula is one formula's prediction errors, for every row of the data.
type Formula struct {
	ID     int32 // its place among the data's formulas, which is how stages name it
	Name   string
	Errors []float64 // or the lengths of vectors
	X, Y   []float64 // nil unless the errors are vectors
}

// VectorsOn returns the errors of some rows, with no patients.
func (f *Formula) VectorsOn(rows []int32) vector.Sample {
	return vector.Sample{X: order.Gather(f.X, rows), Y: order.Gather(f.Y, rows)}
}

func idsOf(formulas []*Formula) []int32 {
	ids := make([]int32, len(formulas))
	for i, f := range formulas {
		ids[i] = f.ID
	}
	return ids
}

// Source is all that the formulas' errors depend on beside the data. It is a part of cache keys, so it must be comparable.
type Source interface {
	Load(ctx context.Context, s *study.Study, ids []int32) ([]*Formula, error)
}

// EyesKey identifies some eyes with their errors. The stages after the cohort are
// keyed on it, so settings that lead to the same eyes share their results.
type EyesKey struct {
	Rows      study.Set
	Clustered bool // some patient has more than one of the rows
	Source    Source
}

// Eyes is some formulas' errors on some rows.
type Eyes struct {
	Key      EyesKey
	Rows     []int32 // ascending
	Formulas []*Formula
}

// Load returns the eyes that the key stands for, with the given formulas in that order.
func (key EyesKey) Load(ctx context.Context, s *study.Study, ids []int32) (*Eyes, error) {
	rows, err := s.Rows(ctx, key.Rows)
	if err != nil {
		return nil, err
	}
	formulas, err := key.Source.Load(ctx, s, ids)
	if err != nil {
		return nil, err
	}
	return &Eyes{Key: key, Rows: rows, Formulas: formulas}, nil
}

// ErrorsOf returns a formula's errors on these eyes. They must not be changed.
func (e *Eyes) ErrorsOf(f *Formula) []float64 {
	if len(e.Rows) == len(f.Errors) {
		return f.Errors
	}
	return order.Gather(f.Errors, e.Rows)
}

// sample returns a measure's numbers ready for a seeded or a clustered method.
func (e *Eyes) sample(ctx context.Context, s *study.Study, m Measure) (accuracy.Sample, error) {
	canonical, err := e.canonicalOrder(ctx, s)
	if err != nil {
		return accuracy.Sample{}, err
	}
	errors, err := parallel.Map(ctx, len(e.Formulas), func(j int) []float64 {
		return m.numbers(e.Formulas[j], canonical.rows)
	})
	return accuracy.Sample{Errors: errors, Starts: canonical.starts}, err
}

// ByPatient returns the rows in an order that owes nothing to the file's, with the patient of each. Those ascend.
func (e *Eyes) ByPatient(ctx context.Context, s *study.Study) (rows, patients []int32, err error) {
	canonical, err := e.canonicalOrder(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	return canonical.rows, accuracy.Sample{Starts: canonical.starts}.Patients(), nil
}

// Vectors returns each formula's errors in that order.
func (e *Eyes) Vectors(ctx context.Context, s *study.Study) ([]vector.Sample, error) {
	rows, patients, err := e.ByPatient(ctx, s)
	samples := make([]vector.Sample, len(e.Formulas))
	for j, f := range e.Formulas {
		samples[j] = f.VectorsOn(rows)
		samples[j].Patients = patients
	}
	return samples, err
}

// canonicalOrder is rows in an order that owes nothing to the file's, patient by patient.
type canonicalOrder struct {
	rows   []int32
	starts []int32 // patient g has rows[starts[g]:starts[g+1]]
}

type orderKey struct {
	rows      study.Set
	clustered bool
}

var orderStage = study.Stage[orderKey, canonicalOrder]{Keep: study.Latest(3), Compute: putInOrder}

func (e *Eyes) canonicalOrder(ctx context.Context, s *study.Study) (canonicalOrder, error) {
	return orderStage.Get(ctx, s, orderKey{rows: e.Key.Rows, clustered: e.Key.Clustered})
}

func putInOrder(_ context.Context, s *study.Study, key orderKey) (canonicalOrder, error) {
	fingerprint := fingerprinter(s)
	rows := sortByHash(key.rows.Members(), fingerprint)
	if !key.clustered {
		return canonicalOrder{rows: rows, starts: order.Identity(len(rows) + 1)}, nil
	}
	patients := s.Data.Field(loaders.Patient)
	rows = sortByHash(rows, func(row int32) uint64 {
		return cmp.Or(study.MixText(0, patients.Label(row)), fingerprint(row))
	})
	var starts []int32
	for i, row := range rows {
		if i == 0 || patients.IsMissing(row) || patients.Code(row) != patients.Code(rows[i-1]) {
			starts = append(starts, int32(i))
		}
	}
	return canonicalOrder{rows: rows, starts: append(starts, int32(len(rows)))}, nil
}

// fingerprinter returns a hash of a row's measurements. It depends on neither
// the order of the rows nor that of the columns, so sorting by it gives every
// seeded method the same input however the file was sorted.
func fingerprinter(s *study.Study) func(row int32) uint64 {
	var columns [][]float64
	var salts []uint64
	for _, f := range kindOf(s).Measurements(s.Data) {
		columns = append(columns, f.Numbers)
		salts = append(salts, study.MixText(0, loaders.Key(f.Name)))
	}
	return func(row int32) uint64 {
		var sum uint64
		for j, column := range columns {
			if x := column[row]; !math.IsNaN(x) {
				sum += study.Mix(salts[j], math.Float64bits(order.Decimal(x)))
			}
		}
		return sum
	}
}

// Shuffled puts some rows in a seeded order that owes nothing to the file's.
func Shuffled(s *study.Study, rows []int32, seed uint64) []int32 {
	fingerprint := fingerprinter(s)
	return sortByHash(rows, func(row int32) uint64 { return study.Mix(seed, fingerprint(row)) })
}

// sortByHash orders rows by a hash of each, keeping the order of ties.
func sortByHash(rows []int32, hash func(row int32) uint64) []int32 {
	keys := make([]float64, len(rows))
	for i, row := range rows {
		keys[i] = float64(hash(row) >> 11) // as many bits as a float holds
	}
	return order.Gather(rows, order.Ascending(keys))
}
