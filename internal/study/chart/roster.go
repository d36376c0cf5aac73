package chart

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// roster is the rows with their visits and their patients, before any filter or pick.
type roster struct {
	choice   *study.RowChoice
	schedule *study.Schedule
	asked    int // the visit of --visit, or study.NoVisit

	// rows are patient by patient, in an order that owes nothing to the file's.
	rows     []int32
	patients []int32 // by row; they ascend in that order
	measures []*measure
}

// measure is one column of acuities.
type measure struct {
	measureName
	name   string
	values []float64
	marks  *loaders.Field // nil if every cell is from a chart
}

var rosterStage = study.Stage[study.RowKey, *roster]{
	Keep: study.Latest(2),
	Compute: func(_ context.Context, s *study.Study, key study.RowKey) (r *roster, err error) {
		r = &roster{}
		hasOutcome := func(row int32) bool { return hasAcuity(s.Data.Items, row) }
		if r.choice, r.schedule, r.asked, err = s.RowsByVisit(key, hasOutcome); err != nil {
			return nil, err
		}
		for _, item := range s.Data.Items {
			m := &measure{measureName: nameOf(item), name: item.Name, values: item.Numbers, marks: marksField(s.Data, item)}
			r.measures = append(r.measures, m)
		}
		r.putInOrder(s.Data)
		return r, nil
	},
}

// putInOrder sorts the patients by a hash of their labels. A row that names none is one by itself, known by its values.
func (r *roster) putInOrder(data *loaders.Dataset) {
	named := data.Field(loaders.Patient)
	var hashes []float64
	add := func(hash uint64) { hashes = append(hashes, float64(hash>>11)) } // as many bits as a float holds
	for _, label := range labelsOf(named) {
		add(study.MixText(0, label))
	}
	r.patients = make([]int32, data.Rows())
	for row := range int32(data.Rows()) {
		if r.patients[row] = named.Code(row); r.patients[row] != loaders.NoLabel {
			continue
		}
		r.patients[row] = int32(len(hashes))
		hash := uint64(0)
		for _, m := range r.measures {
			hash = study.Mix(hash, math.Float64bits(order.Decimal(m.values[row])+0)) // adding 0 turns -0 into 0
		}
		add(hash)
	}
	places := order.Inverse(order.Ascending(hashes))
	for row, patient := range r.patients {
		r.patients[row] = places[patient]
	}
	sides := data.Field(loaders.Eye)
	bySide := slices.Concat(study.Partition(order.Identity(data.Rows()), 2, func(row int32) int32 {
		if sides.Label(row) == "OD" {
			return 0
		}
		return 1
	})...)
	r.rows = slices.Concat(study.Partition(bySide, len(hashes), func(row int32) int32 { return r.patients[row] })...)
}

// isSpare reports whether a measure is left out unless it is asked for: a step of defocus, or one from before surgery.
func (r *roster) isSpare(m *measure) bool {
	isExtra := func(m *measure) bool { return m.isStep() || m.isBefore() }
	return isExtra(m) && slices.ContainsFunc(r.measures, func(other *measure) bool { return !isExtra(other) }) ||
		m.isBefore() && slices.ContainsFunc(r.measures, func(other *measure) bool { return !other.isBefore() })
}

func (m *measure) isBefore() bool { return slices.Contains(loaders.Split(m.detail), beforeSurgery) }

// pick says which measures a value of --measure names. Each also answers to its other spellings.
func (r *roster) pick(names *study.Names) ([]bool, error) {
	byDefault := make([]bool, len(r.measures))
	for i, m := range r.measures {
		byDefault[i] = !r.isSpare(m)
	}
	picked, err := study.SelectionOf(names).ApplyTo(byDefault, func(i int) []string {
		m := r.measures[i]
		own := []string{m.name}
		for _, typed := range names.List() {
			if p, isMeasure := parseName(typed); isMeasure && typed != m.name && p.String() == m.String() {
				own = append(own, typed)
			}
		}
		return own
	})
	if err != nil {
		return nil, study.Usagef("--%s: %v", Measures.Flag, err)
	}
	return picked, nil
}

// eachPatient goes through rows that are in the roster's order, a patient at a time.
func (r *roster) eachPatient(rows []int32) func(yield func([]int32) bool) {
	return func(yield func([]int32) bool) {
		for from, to := 0, 0; from < len(rows); from = to {
			for to < len(rows) && r.patients[rows[to]] == r.patients[rows[from]] {
				to++
			}
			if !yield(rows[from:to]) {
				return
			}
		}
	}
}
