package acuity

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Count is one group's answers in one stratum. Correct may be fractional.
type Count struct{ Correct, Total float64 }

// CMH is the Cochran-Mantel-Haenszel test of strata[r][g], the paper's equation
// 6, for any number of groups and with no continuity correction.
func CMH(strata [][]Count) ChiSquare {
	if len(strata) == 0 || len(strata[0]) < 2 {
		return chiSquare(0, 0)
	}
	df := len(strata[0]) - 1
	excess, covariance := mat.NewVecDense(df, nil), mat.NewSymDense(df, nil)
	for _, groups := range strata {
		var all Count
		for _, group := range groups {
			all.Correct, all.Total = all.Correct+group.Correct, all.Total+group.Total
		}
		t := all.Total
		if t <= 1 {
			continue
		}
		scale := all.Correct * (t - all.Correct) / (t * t * (t - 1))
		for g, group := range groups[:df] {
			excess.SetVec(g, excess.AtVec(g)+group.Correct-group.Total*all.Correct/t)
			covariance.SetSym(g, g, covariance.At(g, g)+scale*t*group.Total)
			for h := g; h < df; h++ {
				covariance.SetSym(g, h, covariance.At(g, h)-scale*group.Total*groups[h].Total)
			}
		}
	}
	var factor mat.Cholesky
	var solved mat.VecDense
	if !factor.Factorize(covariance) || factor.SolveVecTo(&solved, excess) != nil {
		return chiSquare(math.NaN(), df)
	}
	return chiSquare(mat.Dot(excess, &solved), df)
}
