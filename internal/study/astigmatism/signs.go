package astigmatism

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/rx"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/vector"
)

// A column with no negative cylinder may be in plus form, or in minus form with the sign left
// out. The two are 90 degrees apart. This file settles which, by evidence or by asking.

// clearT is the t statistic at which two astigmatisms are taken to vary together, or against each other.
const clearT = 2

func (c *cylinder) hasMinus() bool {
	return slices.ContainsFunc(c.sizes, func(x float64) bool { return x < 0 })
}

// settleSigns decides whether each refraction and prediction is in plus or minus form.
// The cornea before surgery is evidence for that, and may be nil.
func settleSigns(sheet *loaders.Sheet, cylinders []*cylinder, cornea *cylinder, given givenSigns) error {
	var sources []*cylinder
	for _, c := range cylinders {
		sources = append(sources, c.sources(sheet)...)
	}
	if err := checkSigns(sheet, sources, given); err != nil {
		return err
	}
	weighSigns(sheet, sources, cornea, given)
	for _, c := range cylinders {
		if !slices.Contains(sources, c) {
			c.gather(sources)
		}
	}
	return nil
}

func weighSigns(sheet *loaders.Sheet, cylinders []*cylinder, cornea *cylinder, given givenSigns) {
	var contradicted []*cylinder
	for _, c := range cylinders {
		c.settleAlone(sheet, given.of(c.name))
		if t := c.agreementWithEquivalent(sheet); !c.hasSign && t < 0 {
			contradicted = append(contradicted, c)
		} else if t > 0 {
			c.hasSign = true
		}
	}
	witnesses := slices.Clone(cylinders)
	if cornea != nil {
		witnesses = append(witnesses, cornea)
	}
	for range cylinders { // each round may settle one more witness
		for _, c := range cylinders {
			if !c.hasSign && !slices.Contains(contradicted, c) {
				c.hasSign = c.agreement(witnesses, true) >= clearT
			}
		}
	}
	anyMinus := slices.ContainsFunc(cylinders, (*cylinder).hasMinus)
	var doubtful, trusted []*cylinder
	for _, c := range cylinders {
		switch {
		case c.hasSign:
		case anyMinus || contradicted != nil || c.agreement(witnesses, false) <= -clearT:
			doubtful = append(doubtful, c)
		default:
			trusted = append(trusted, c)
		}
	}
	for _, c := range doubtful {
		askSign(sheet, c, slices.Contains(contradicted, c) || c.agreement(witnesses, true) < 0)
	}
	if trusted != nil {
		sheet.Data.Note("No cylinder of %s is negative, so all are read as plus cylinders. "+
			"If the signs were left out, give --%s %s: it turns the axes by 90 degrees.",
			sheet.Data.Files[0].Name, Sign.Flag, minus)
	}
}

// checkSigns refuses a --sign for a column that the file does not have. Of several files, another may have it.
func checkSigns(sheet *loaders.Sheet, cylinders []*cylinder, all givenSigns) error {
	for _, given := range all {
		isNamed := func(c *cylinder) bool { return given.names(c.name) }
		if given.column != "" && !slices.ContainsFunc(cylinders, isNamed) && !sheet.IsStacked() {
			return study.Usagef("--%s: no column %q has cylinders", Sign.Flag, given.column)
		}
	}
	return nil
}

// settleAlone settles the sign from the column's own cells, its header and --sign, if they are enough.
// Beside minus cylinders, one that is typed with no sign may have lost it, so it needs --sign.
func (c *cylinder) settleAlone(sheet *loaders.Sheet, given string) {
	isNone := !slices.ContainsFunc(c.sizes, func(x float64) bool { return x > 0 })
	isHeadedPlus := loaders.Split(c.name).HasAny(loaders.WordList("plus positive")) || strings.Contains(c.name, "+")
	isTypedPlus := func(text typedSign) bool { return text.isPlus && c.sizes[text.row] > 0 }
	c.hasSign = true
	switch {
	case c.hasMinus():
		for _, text := range c.texts {
			switch row := text.row; {
			case text.isPlus || math.IsNaN(c.sizes[row]):
			case given == "":
				fault := errors.New("its cylinder has no sign, beside others that are minus")
				sheet.Reject(row, c.Column, c.Cells.Text(row), fault)
				c.sizes[row] = math.NaN()
			case given == minus:
				c.sizes[row] = -c.sizes[row]
			}
		}
	case slices.ContainsFunc(c.texts, isTypedPlus) || isNone || given == plus || given == "" && isHeadedPlus:
	case given == minus || rx.IsHeadedMinus(c.name):
		floats.Scale(-1, c.sizes)
		c.As = c.Role.About + ", as minus"
	default:
		c.hasSign = false
	}
}

// agreementWithEquivalent is 1 if some column is the sphere plus half the cylinder,
// -1 if one is the sphere minus that, and else 0.
func (c *cylinder) agreementWithEquivalent(sheet *loaders.Sheet) float64 {
	const fewest, rounding = 3, 0.011
	for _, other := range sheet.Columns {
		if other.Role != nil {
			continue
		}
		for _, sign := range []float64{1, -1} {
			agreeing, all := 0, 0
			for i, row := range other.Rows {
				gap := c.spheres[row] + sign*c.sizes[row]/2 - other.Sample[i]
				if c.sizes[row] == 0 || math.IsNaN(gap) {
					continue
				}
				all++
				if math.Abs(gap) < rounding {
					agreeing++
				}
			}
			if agreeing >= fewest && 10*agreeing >= 9*all {
				return sign
			}
		}
	}
	return 0
}

// agreement is the clearest t statistic of a cylinder's covariance with others that it should follow.
// Where one refraction is from before surgery and one from after, they need not vary together;
// but if the other is known to be in plus form, this one is taken to be so too.
func (c *cylinder) agreement(others []*cylinder, onlySettled bool) (clearest float64) {
	for _, other := range others {
		switch {
		case other == c || onlySettled && !other.hasSign:
		case c.isBefore == other.isBefore:
			if t := covariation(c, other); math.Abs(t) > math.Abs(clearest) {
				clearest = t
			}
		case other.hasSign && isRefraction(c.Column) && isRefraction(other.Column) && other.Role != targetCylinder &&
			!other.hasMinus() && clearest == 0:
			clearest = clearT
		}
	}
	return clearest
}

func covariation(a, b *cylinder) float64 {
	const fewest, most = 5, 2000
	var first, second vector.Sample
	for row := 0; row < len(a.sizes) && len(first.X) < most; row++ {
		if x, y := a.at(row), b.at(row); !x.Plus(y).IsMissing() {
			first.Add(x, 0)
			second.Add(y, 0)
		}
	}
	if len(first.X) < fewest {
		return 0
	}
	return first.Covariation(second)
}

func askSign(sheet *loaders.Sheet, c *cylinder, seemsMinus bool) {
	answer := func(sign, meaning string) loaders.Answer {
		return loaders.Give(Sign.Flag, c.name+"="+sign, meaning)
	}
	q := loaders.Question{
		Text: strconv.Quote(c.name) + " has no negative value, " +
			"and the other columns do not bear out that it is in plus form",
		Answers: []loaders.Answer{
			answer(plus, "they are plus cylinders"),
			answer(minus, "they are minus cylinders, with the sign left out"),
		},
	}
	if seemsMinus {
		slices.Reverse(q.Answers)
	}
	sheet.Ask(q)
}
