package rx

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
)

// genericWords come before a letter that only tells things apart, as in "Formula X".
var genericWords = loaders.WordList("formula method model calculator lens iol group")

// CutComponent takes the x or the y off a header such as Kane.x or "Kane error y (D)". The letter is "" if it has none.
func CutComponent(header string) (stem loaders.Words, letter string) {
	words := loaders.Split(header).Without(loaders.Words{"d", "component"})
	at := slices.IndexFunc(words, func(word string) bool { return word == "x" || word == "y" })
	if last := len(words) - 1; last >= 0 && slices.Contains([]string{"x", "y", "z"}, words[last]) &&
		(at < 0 || words[last] != "z") {
		at = last
	}
	if at < 0 || at > 0 && slices.Contains(genericWords, words[at-1]) {
		return nil, ""
	}
	letter = words[at]
	return slices.Delete(words, at, at+1), letter
}

// Components finds the pairs of columns that hold the x and the y of a vector. It passes over
// a pair whose values agree, since R's merge names two copies of a column .x and .y too,
// and a pair with a z beside it, since those are three other things.
func Components(sheet *loaders.Sheet) (pairs [][2]*loaders.Column) {
	for _, x := range sheet.Columns {
		if !strings.ContainsAny(x.Header, "xX") || !x.Numeric() {
			continue
		}
		stem, letter := CutComponent(x.Header)
		if letter != "x" || len(stem) == 0 {
			continue
		}
		sibling := func(wanted string) *loaders.Column {
			return sheet.First(func(c *loaders.Column) bool {
				own, letter := CutComponent(c.Header)
				return letter == wanted && slices.Equal(own, stem)
			})
		}
		if y := sibling("y"); y != nil && y.Numeric() && sibling("z") == nil && areSmallAndApart(x, y) {
			pairs = append(pairs, [2]*loaders.Column{x, y})
		}
	}
	return pairs
}

func areSmallAndApart(x, y *loaders.Column) bool {
	const largest = 4
	apart, rows := 0, 0
	for row := range min(len(x.Sample), len(y.Sample)) {
		if a, b := x.Sample[row], y.Sample[row]; !math.IsNaN(a+b) && (a != 0 || b != 0) {
			rows++
			if a != b && max(math.Abs(a), math.Abs(b)) < largest {
				apart++
			}
		}
	}
	return 2*apart > rows
}

// The words of the two parts of a cylinder.
var (
	CylinderWords = loaders.WordList("cylinder cyl zylinder zyl cilindro cil cylindre astigmatism astig ast magnitude mag")
	AxisWords     = loaders.WordList("axis ax axe achse eje asse eixo meridian angle")
)

// NamedByAxes finds the columns of small numbers that only an axis shows to be cylinders,
// as "Barrett PRA axis" does "Barrett PRA".
func NamedByAxes(sheet *loaders.Sheet) (cylinders []*loaders.Column) {
	for _, axis := range sheet.Columns {
		words := loaders.Split(axis.Header)
		if !words.HasAny(AxisWords) || words.AreAll(AxisWords) {
			continue
		}
		stem := words.Without(AxisWords, loaders.UnitWords)
		alike := sheet.All(func(c *loaders.Column) bool {
			return slices.Equal(loaders.Split(c.Header).Without(CylinderWords, loaders.UnitWords), stem)
		})
		isLarge := func(x float64) bool { return math.Abs(x) > MostCylinder && x < 99 }
		if len(alike) == 1 && !loaders.Split(alike[0].Header).HasAny(CylinderWords) &&
			alike[0].Numeric() && !slices.ContainsFunc(alike[0].Sample, isLarge) {
			cylinders = append(cylinders, alike[0])
		}
	}
	return cylinders
}

// PartsOfAstigmatism are the columns that [NamedByAxes] or [Components] finds.
func PartsOfAstigmatism(sheet *loaders.Sheet) []*loaders.Column {
	columns := NamedByAxes(sheet)
	for _, pair := range Components(sheet) {
		columns = append(columns, pair[:]...)
	}
	return columns
}
