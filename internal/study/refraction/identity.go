package refraction

import (
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// checkSides asks for the operated eye where the biometry is of both eyes, and the outcome of one.
func checkSides(sheet *loaders.Sheet, formulas []*loaders.Column) {
	sides := sheet.With(loaders.Eye)
	if sides == nil || len(sides.Cells.Origins) > 0 {
		return
	}
	isSides := func(c *loaders.Column) bool {
		return c.Role == nil && !c.Assigned() && !c.IsSided() && loaders.AreSides(c.Labels())
	}
	otherSides := loaders.WordList("dominant dominance dom hand first")
	if c := sheet.First(isSides); c != nil && !loaders.Split(c.Header).HasAny(otherSides) {
		sheet.AskRole(c, "may say which of the two eyes on a row was operated on", loaders.Eye, loaders.Ignore)
		return
	}
	ofOneEye := sheet.First(func(c *loaders.Column) bool {
		return (isRefraction(c) || c.Role == IOLPower || slices.Contains(formulas, c)) && !c.IsSided() && !c.IsJoined()
	})
	if ofOneEye != nil {
		sheet.AskWhich(loaders.Eye, "some columns are for OD and OS, but none says which eye "+ofOneEye.Describe()+" is of")
	}
}

// checkOccasions asks whether a patient's rows are visits or eyes, where they differ
// only in a date or a follow-up, and nothing from before surgery could tell.
func checkOccasions(sheet *loaders.Sheet, formulas []*loaders.Column) {
	if !sheet.Has(loaders.Patient) || sheet.Has(loaders.Eye) || sheet.Has(AL) || hasOutcome(sheet) || formulas == nil {
		return
	}
	sheet.AskVisitsOrEyes()
}

// eyesOf tells the shared choice of rows what it needs to know about a formula study's.
func eyesOf(data *loaders.Dataset) study.EyeRules {
	outcome := data.Field(SEQ)
	outcomes := append([]*loaders.Field{outcome}, data.Items...)
	measured := []*loaders.Field{data.Field(AL), data.Field(K), data.Field(r1), data.Field(ACD)}
	power := data.Field(IOLPower)
	likeness := func(a, b int32) study.Likeness {
		if math.Abs(power.Number(a)-power.Number(b)) > 0 {
			return study.OtherEye
		}
		verdict := study.Unknown
		weigh := func(gap, limit float64) {
			if math.Abs(gap) > limit {
				verdict = study.OtherEye
			} else if !math.IsNaN(gap) && verdict == study.Unknown {
				verdict = study.SameEye
			}
		}
		for _, f := range measured {
			weigh(f.Number(a)-f.Number(b), 0.001)
		}
		for _, errors := range data.Items { // the outcome minus an error is the prediction
			weigh(outcome.Number(a)-errors.Number(a)-outcome.Number(b)+errors.Number(b), rounding)
		}
		return verdict
	}
	variesAsBefore := func(rows []int32) bool {
		const fewest = 8
		if outcome == nil {
			return false
		}
		values := sample(order.Gather(outcome.Numbers, rows))
		return len(values.present()) >= fewest && values.spread() > widestOutcome
	}
	return study.EyeRules{
		HasOutcome:     func(row int32) bool { return hasValue(outcomes, row) },
		Likeness:       likeness,
		VariesAsBefore: variesAsBefore,
	}
}
