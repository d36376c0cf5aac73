// Package regress fits lines and natural cubic splines by least squares. Its standard
// errors are HC3, summed over patients, so the spread may vary and a patient may have two eyes.
package regress

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"iolbench/stats/order"
)

// design is what the fits of many responses on the same terms share.
type design struct {
	terms    int
	rows     []float64 // the terms of each observation in turn
	inverse  mat.SymDense
	pull     []float64 // like rows: how a unit of residual moves the coefficients, were its patient left out
	patients []int32
	df       float64
}

// newDesign returns nil if the terms cannot be estimated without some one patient.
func newDesign(rows []float64, terms int, patients []int32) *design {
	d := &design{terms: terms, rows: rows, patients: patients, pull: make([]float64, len(rows))}
	if len(patients) <= terms {
		return nil
	}
	var gram mat.SymDense
	gram.SymOuterK(1, mat.NewDense(len(patients), terms, rows).T())
	if !invert(&d.inverse, &gram) {
		return nil
	}
	d.df = -float64(terms)
	for from, to := range d.eachPatient {
		if !d.findPull(from, to) {
			return nil
		}
		d.df++
	}
	if d.df < 1 {
		return nil
	}
	return d
}

func invert(inverse, a *mat.SymDense) bool {
	const worstCondition = 1e12
	var factors mat.Cholesky
	return factors.Factorize(a) && factors.Cond() < worstCondition && factors.InverseTo(inverse) == nil
}

// eachPatient yields the range of each patient's observations.
func (d *design) eachPatient(yield func(from, to int) bool) {
	for from, to := 0, 0; from < len(d.patients); from = to {
		for to < len(d.patients) && d.patients[to] == d.patients[from] {
			to++
		}
		if !yield(from, to) {
			return
		}
	}
}

// of is one observation's part of rows or of pull.
func (d *design) of(all []float64, i int) []float64 { return all[i*d.terms : (i+1)*d.terms] }

// findPull takes a patient's observations out of the inverse one by one, by Sherman and Morrison's formula.
func (d *design) findPull(from, to int) bool {
	var room [mostTerms * mostTerms]float64
	var step [mostTerms]float64
	without := room[:d.terms*d.terms]
	for j := range d.terms {
		for k := range d.terms {
			without[j*d.terms+k] = d.inverse.At(j, k)
		}
	}
	for i := from; i < to; i++ {
		row := d.of(d.rows, i)
		multiply(step[:d.terms], without, row)
		rest := 1 - floats.Dot(row, step[:d.terms])
		if rest < 1e-8 {
			return false
		}
		addOuter(without, 1/rest, step[:d.terms])
	}
	for i := from; i < to; i++ {
		multiply(d.of(d.pull, i), without, d.of(d.rows, i))
	}
	return true
}

// multiply and addOuter work on bare square matrices, since gonum's checks cost more than so few terms do.
func multiply(product, square, vector []float64) {
	for j := range product {
		product[j] = 0
		for k, v := range vector {
			product[j] += square[j*len(vector)+k] * v
		}
	}
}

func addOuter(square []float64, scale float64, vector []float64) {
	for j, a := range vector {
		for k, b := range vector {
			square[j*len(vector)+k] += scale * a * b
		}
	}
}

// estimate is the coefficients of one response.
type estimate struct {
	coefficients []float64
	covariance   *mat.SymDense
	df           float64
}

func (d *design) fit(y []float64) estimate {
	var moments, solved mat.VecDense
	moments.MulVec(mat.NewDense(len(y), d.terms, d.rows).T(), mat.NewVecDense(len(y), y))
	solved.MulVec(&d.inverse, &moments)
	coefficients := solved.RawVector().Data

	covariance, moved := make([]float64, d.terms*d.terms), make([]float64, d.terms)
	isExact := true
	for from, to := range d.eachPatient {
		clear(moved)
		for i := from; i < to; i++ {
			residual := y[i] - floats.Dot(coefficients, d.of(d.rows, i))
			isExact = isExact && math.Abs(residual) < order.Tolerance
			floats.AddScaled(moved, residual, d.of(d.pull, i))
		}
		addOuter(covariance, 1, moved)
	}
	if isExact { // rounding is no evidence
		clear(covariance)
	}
	return estimate{coefficients: coefficients, covariance: mat.NewSymDense(d.terms, covariance), df: d.df}
}
