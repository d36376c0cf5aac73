package astigmatism

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/vector"
)

// quantity is an astigmatism that the data may have for each eye. Its parts are fields, whose names begin with it.
type quantity string

const (
	achieved         quantity = "achieved"
	refractionBefore quantity = "preop"
	target           quantity = "target"
	corneaBefore     quantity = "corneal"
	corneaAfter      quantity = "postop_corneal"
)

// The parts of a quantity.
const (
	xPart, yPart = "_x", "_y"
	sizePart     = "_astigmatism"
	sePart       = "_se" // the spherical equivalent, if it is a refraction with a sphere
)

var quantityTitles = map[quantity]string{
	achieved: "Refraction after", refractionBefore: "Refraction before", target: "Target",
	corneaBefore: "Cornea before", corneaAfter: "Cornea after",
}

// inWords names the quantity within a sentence.
func (q quantity) inWords() string { return strings.ToLower(quantityTitles[q]) }

var quantities = []quantity{corneaBefore, refractionBefore, target, achieved, corneaAfter}

// outcomeOf is the refraction after surgery, or where the data have none the cornea.
func outcomeOf(data *loaders.Dataset) quantity {
	if !achieved.isIn(data) && corneaAfter.isIn(data) {
		return corneaAfter
	}
	return achieved
}

// errorOf is a formula's error. It goes by the item's header, which stays when the item is renamed.
func errorOf(item *loaders.Field) quantity { return quantity(item.Header + " error") }

// quantityOf is what a column of sizes is about. For a formula that is only a key.
func quantityOf(c *loaders.Column) quantity { return quantityOfRole(c.Role, c.Item) }

func quantityOfRole(role *loaders.Role, formula string) quantity {
	switch role {
	case Cylinder:
		return achieved
	case preopCylinder:
		return refractionBefore
	case targetCylinder:
		return target
	case k1, k2, kCylinder:
		return corneaBefore
	case postopK1, postopK2, postopKCylinder:
		return corneaAfter
	}
	return quantity(role.Name + " " + formula)
}

// field is nil if the data lack it.
func (q quantity) field(data *loaders.Dataset, part string) *loaders.Field {
	at := slices.IndexFunc(data.Fields, func(f *loaders.Field) bool { return f.Name == string(q)+part && f.Header == "" })
	if at < 0 {
		return nil
	}
	return data.Fields[at]
}

func (q quantity) isIn(data *loaders.Dataset) bool { return q.field(data, xPart) != nil }

func (q quantity) add(data *loaders.Dataset, part string, values []float64) {
	data.Fields = append(data.Fields, &loaders.Field{Name: string(q) + part, Numbers: values, HasRole: true})
}

// vectors has one for every row, or none at all.
type vectors struct{ x, y, se *loaders.Field }

func (q quantity) in(data *loaders.Dataset) vectors {
	return vectors{x: q.field(data, xPart), y: q.field(data, yPart), se: q.field(data, sePart)}
}

func newVectors(rows int) vectors {
	blank := func() *loaders.Field { return &loaders.Field{Numbers: loaders.MissingNumbers(rows)} }
	return vectors{x: blank(), y: blank(), se: blank()}
}

func (v vectors) at(row int32) vector.Vector {
	return vector.Vector{X: v.x.Number(row), Y: v.y.Number(row)}
}

func (v vectors) set(row int32, to vector.Vector) { v.x.Numbers[row], v.y.Numbers[row] = to.X, to.Y }

func (v vectors) sample() vector.Sample { return vector.Sample{X: v.x.Numbers, Y: v.y.Numbers} }

var noVector = vector.Vector{X: math.NaN(), Y: math.NaN()}
