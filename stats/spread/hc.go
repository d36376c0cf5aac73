// Package spread compares standard deviations, as Holladay et al. (2021) recommend.
//
// Two errors x and y of the same eyes have equal variance exactly when
// u = x - y and v = x + y are uncorrelated. The Morgan-Pitman test ([MP]) asks
// that by Pearson's correlation, and [SC] by Spearman's. With heavy tails the
// scatter of v grows with u and MP rejects far too often, so the [HC] test gives
// the slope of v on u the HC4 standard error. With u and v centred, S = sum u^2:
//
//	b = sum(u v) / S    e = v - b u    h = 1/n + u^2 / S    d = min(4, n h / 2)
//	t = b S / sqrt(sum(u^2 e^2 / (1 - h)^d))    on n - 2 degrees of freedom
//
// The difference of SDs is b S / ((n - 1) (sd x + sd y)), so the slope's interval
// at that scale is an interval for the difference that agrees with the test.
package spread

import (
	"math"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/order"
)

// regression is that of v = x + y on u = x - y.
type regression struct {
	n, meanU, meanV float64
	uu, uv, vv      float64 // centred sums of products
}

func centredOn(n int, meanX, meanY float64) regression {
	return regression{n: float64(n), meanU: meanX - meanY, meanV: meanX + meanY}
}

func regress(x, y []float64) regression {
	r := centredOn(len(x), describe.Mean(x), describe.Mean(y))
	r.uu, r.uv, r.vv = r.products(x, y)
	return r
}

// products sums over some or all of the rows.
func (r *regression) products(x, y []float64) (uu, uv, vv float64) {
	meanU, meanV := r.meanU, r.meanV
	y = y[:len(x)]
	for i, xi := range x {
		u, v := xi-y[i]-meanU, xi+y[i]-meanV
		uu, uv, vv = uu+u*u, uv+u*v, vv+v*v
	}
	return uu, uv, vv
}

// test compares the SDs, given the standard error of the slope.
func (r *regression) test(slopeSE, df float64) infer.Comparison {
	sdX := math.Sqrt(max(0, r.uu+r.vv+2*r.uv) / (4 * (r.n - 1)))
	sdY := math.Sqrt(max(0, r.uu+r.vv-2*r.uv) / (4 * (r.n - 1)))
	noise := r.n * order.Tolerance * order.Tolerance
	switch {
	case r.n < 3:
		return infer.Untestable(sdX - sdY)
	case r.uu <= noise || r.vv <= noise:
		return infer.NoDifference()
	case r.residual() <= 1e-12*r.vv: // one column is constant, or a multiple of the other
		return infer.Untestable(sdX - sdY)
	}
	scale := (r.n - 1) * (sdX + sdY)
	return infer.TTest(r.uv/scale, slopeSE*r.uu/scale, df)
}

func (r *regression) residual() float64 { return r.vv - r.uv*r.uv/r.uu }

func (r *regression) hcTest(hc4 float64) infer.Comparison { return r.test(math.Sqrt(hc4)/r.uu, r.n-2) }

// HC tests whether x and y, measured on the same eyes, have the same SD.
// Columns that differ by a constant give p = 1.
func HC(x, y []float64) infer.Comparison {
	r := regress(x, y)
	return r.hcTest(r.hc4(x, y))
}

// MP is the Morgan-Pitman test, which assumes normal errors.
func MP(x, y []float64) infer.Comparison {
	r := regress(x, y)
	return r.test(math.Sqrt(r.residual()/((r.n-2)*r.uu)), r.n-2)
}

// SC is McCulloch's test: MP with Spearman's correlation. It has no interval.
func SC(x, y []float64) infer.Comparison {
	pearson := MP(x, y)
	if !pearson.P.Tested() || pearson.Statistic == 0 {
		return pearson
	}
	u, v := make([]float64, len(x)), make([]float64, len(x))
	for i := range x {
		u[i], v[i] = x[i]-y[i], x[i]+y[i]
	}
	u, _ = order.Ranks(u)
	v, _ = order.Ranks(v)
	rho, df := describe.FitLine(u, v).R, float64(len(x)-2)
	if !(1-rho*rho > 1e-14) {
		return infer.Untestable(pearson.Difference)
	}
	t := rho * math.Sqrt(df/(1-rho*rho))
	return infer.Comparison{Difference: pearson.Difference, Statistic: t, P: infer.StudentT(t, df)}
}

// Clustered is the HC test for eyes that come in patients: patient g has rows
// starts[g] to starts[g+1]. The slope's variance is the sum of its squared shifts
// as each patient is left out, which is sandwich::vcovCL with type "HC3". A few
// patients with wide errors may carry the slope, so the degrees of freedom are
// Satterthwaite's, the effective number of patients, and at most one fewer than all.
func Clustered(x, y []float64, starts []int32) infer.Comparison {
	r := regress(x, y)
	slope, variance, patients := r.uv/r.uu, 0.0, len(starts)-1
	leverages := 0.0 // the sum of their squares
	for g := range patients {
		xs, ys := x[starts[g]:starts[g+1]], y[starts[g]:starts[g+1]]
		uu, uv, _ := r.products(xs, ys)
		var u, v float64
		for i := range xs {
			u, v = u+xs[i]-ys[i]-r.meanU, v+xs[i]+ys[i]-r.meanV
		}
		rest := r.n - float64(len(xs))
		restUU := r.uu - uu - u*u/rest
		if !(restUU > 1e-10*r.uu) { // one patient alone decides the slope
			return r.test(math.NaN(), 0)
		}
		shift := (r.uv-uv-u*v/rest)/restUU - slope
		variance, leverages = variance+shift*shift, leverages+uu*uu/(r.uu*r.uu)
	}
	return r.test(math.Sqrt(variance), min(1/leverages, float64(patients-1)))
}
