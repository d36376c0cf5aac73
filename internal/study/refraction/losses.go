package refraction

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// The usual limits of short and of long eyes, in mm.
const (
	shortBelow = 22
	longFrom   = 26
)

// cause is a column whose gaps cost eyes.
type cause struct {
	name    string
	formula string // that needs the column, if only one of the picked formulas does
	applies func(row int32) bool
}

func (c cause) String() string {
	if c.formula == "" {
		return c.name
	}
	return fmt.Sprintf("%s (%s)", c.formula, c.name)
}

// causesOfGaps lists the columns that some formulas need.
func causesOfGaps(data *loaders.Dataset, formulas []*formula) []cause {
	var causes []cause
	var inputs []*loaders.Field
	users := map[*loaders.Field][]string{}
	for _, f := range formulas {
		var needed []*loaders.Field
		switch outcome := data.Field(SEQ); {
		case f.computed():
			needed = inputFields(data, f.model)
		case isFromPredictions(data, f.field):
			// A prediction gives no error without the outcome, which is no fault of the formula's.
			needed = []*loaders.Field{outcome}
			isBlank := func(row int32) bool { return f.field.IsMissing(row) && !outcome.IsMissing(row) }
			causes = append(causes, cause{name: f.Name, applies: isBlank})
		default:
			causes = append(causes, cause{name: f.Name, applies: f.field.IsMissing})
		}
		for _, field := range needed {
			if users[field] == nil {
				inputs = append(inputs, field)
			}
			users[field] = append(users[field], f.Name)
		}
	}
	for _, field := range inputs {
		c := cause{name: columnName(field), applies: field.IsMissing}
		if len(users[field]) == 1 && len(formulas) > 1 {
			c.formula = users[field][0]
		}
		causes = append(causes, c)
	}
	return causes
}

// isFromPredictions reports whether every file gives a formula's errors by way of its predictions.
func isFromPredictions(data *loaders.Dataset, item *loaders.Field) bool {
	isItsColumn := func(m loaders.Mapping) bool {
		return m.Role == predictedRole && (item.Header == "" || formulaName(m.Header) == formulaName(item.Header))
	}
	return !slices.ContainsFunc(data.Files, func(file loaders.File) bool {
		return !slices.ContainsFunc(file.Columns, isItsColumn)
	})
}

// columnName is what the user calls a field.
func columnName(field *loaders.Field) string {
	if field.Header == "" && field.Name == SEQ.Name {
		return "the sphere or cylinder"
	}
	return cmp.Or(field.Header, field.Name)
}

// lengths sums up the axial lengths of some eyes.
type lengths struct {
	known, short, long int
	least, greatest    float64
}

func lengthsOf(data *loaders.Dataset, rows []int32) lengths {
	l := lengths{least: math.Inf(1), greatest: math.Inf(-1)}
	field := data.Field(AL)
	if field == nil {
		return l
	}
	for _, row := range rows {
		switch length := field.Numbers[row]; {
		case math.IsNaN(length):
			continue
		case length < shortBelow:
			l.short++
		case length >= longFrom:
			l.long++
		}
		l.known++
		l.least, l.greatest = min(l.least, field.Numbers[row]), max(l.greatest, field.Numbers[row])
	}
	return l
}

// String is a phrase to follow a count of eyes, or "" if no length is known.
func (l lengths) String() string {
	switch {
	case l.known == 0:
		return ""
	case l.least == l.greatest:
		return fmt.Sprintf(" of %.1f mm", l.least)
	case l.short+l.long == 0:
		return fmt.Sprintf(" of %.1f to %.1f mm", l.least, l.greatest)
	}
	return fmt.Sprintf(" of %.1f to %.1f mm (%s short, %s long)",
		l.least, l.greatest, say.Count(l.short), say.Count(l.long))
}

// areMoreExtreme reports whether the eyes are short or long more often than chance
// would have it, if they were drawn from themselves and some others.
func (l lengths) areMoreExtreme(others lengths) bool {
	extreme := float64(l.short + l.long)
	share := (extreme + float64(others.short+others.long)) / float64(l.known+others.known)
	if extreme < 2 || share == 1 {
		return false
	}
	return distuv.Binomial{N: float64(l.known), P: share}.Survival(extreme-1) < 0.05
}

// loss is the eyes that one cause costs.
type loss struct {
	cause
	eyes    int
	lengths lengths
}

// losses sums up the rows that are out of a cohort.
type losses struct {
	counts     [secondEye + 1]int // by fate
	gaps       []loss
	coded      []string // the formulas that have a missing code
	rareLenses []int
	areExtreme bool // the eyes that the data cost are more often short or long than the others
}

func findLosses(data *loaders.Dataset, c *cohort, codeLimit float64) losses {
	var l losses
	var rows [secondEye + 1][]int32
	for row, fate := range c.fates {
		l.counts[fate]++
		if isLoss(fate) || fate == missingCode {
			rows[fate] = append(rows[fate], int32(row))
		}
	}
	for _, cause := range causesOfGaps(data, c.formulas) {
		lost := slices.DeleteFunc(slices.Clone(rows[incomplete]), func(row int32) bool { return !cause.applies(row) })
		if len(lost) > 0 {
			l.gaps = append(l.gaps, loss{cause: cause, eyes: len(lost), lengths: lengthsOf(data, lost)})
		}
	}
	for _, f := range c.formulas {
		isCoded := func(row int32) bool { return !describe.IsWithin(f.errorAsFound(row), codeLimit) }
		if slices.ContainsFunc(rows[missingCode], isCoded) {
			l.coded = append(l.coded, f.Name)
		}
	}
	for lens, eyes := range c.lenses.count(rows[rareLens]) {
		if eyes > 0 {
			l.rareLenses = append(l.rareLenses, lens)
		}
	}
	if lost := slices.Concat(rows[incomplete], rows[rareLens], rows[noConstant]); len(lost) > 0 {
		l.areExtreme = lengthsOf(data, lost).areMoreExtreme(lengthsOf(data, c.Rows))
	}
	return l
}

// isLoss reports whether an eye is out for want of data, which neither the user nor its errors decided.
func isLoss(fate study.Exclusion) bool {
	return fate == incomplete || fate == rareLens || fate == noConstant
}

// lost counts the eyes of which [isLoss] holds, and all that pass the filters.
func (l *losses) lost() (lost, of int) {
	for fate, eyes := range l.counts {
		if isLoss(study.Exclusion(fate)) {
			lost += eyes
		}
		if !isSetAside(study.Exclusion(fate)) && study.Exclusion(fate) != filtered {
			of += eyes
		}
	}
	return lost, of
}

// gapNames lists the columns whose gaps cost eyes.
func (l *losses) gapNames() []string {
	var names []string
	for _, gap := range l.gaps {
		names = append(names, gap.cause.String())
	}
	return names
}
