package astigmatism

import (
	"math"
	"slices"
	"strings"

	"iolbench/internal/rx"
	"iolbench/loaders"
	"iolbench/loaders/table"
)

// The columns that give the size of an astigmatism. Their cells may have the axis too.
var (
	Cylinder       = cylinderRole("cylinder", "achieved cylinder")
	preopCylinder  = cylinderRole("preop_cylinder", "cylinder before surgery")
	targetCylinder = cylinderRole("target_cylinder", "intended cylinder")
	Predicted      = cylinderRole("predicted_cylinder", "a formula's predicted cylinder")
	errorRole      = cylinderRole("error_cylinder", "a formula's error, as a cylinder")

	k1        = meridianRole("k1", "flat keratometry")
	k2        = meridianRole("k2", "steep keratometry")
	kCylinder = cylinderRole("k_cylinder", "corneal astigmatism")

	postopK1        = meridianRole("postop_k1", "flat keratometry after surgery")
	postopK2        = meridianRole("postop_k2", "steep keratometry after surgery")
	postopKCylinder = cylinderRole("postop_k_cylinder", "corneal astigmatism after surgery")
)

// The columns that belong to one of those: to the one that their header names, or else to their neighbour.
var (
	Axis      = axisRole("axis", "axis of a cylinder")
	steepAxis = axisRole("steep_axis", "axis of the cornea's steep meridian")
	flatAxis  = axisRole("flat_axis", "axis of the cornea's flat meridian")
	sphere    = &loaders.Role{
		Name: "sphere", About: "achieved sphere", Repeats: true, Outcome: true,
		Low: -rx.MostSphere, High: rx.MostSphere, Word: rx.SphereAlone,
	}
)

// A formula's error as its two components.
var (
	errorX = componentRole("error_x", "x of a formula's vector error")
	errorY = componentRole("error_y", "y of a formula's vector error")
)

var orientation = &loaders.Role{Name: "orientation", About: "of the cornea's steep meridian", Label: true, Derived: true}

var roles = slices.Concat([]*loaders.Role{
	loaders.Patient, loaders.Eye, loaders.Lens, loaders.Surgeon, loaders.Visit, loaders.Group, orientation,
	Cylinder, Axis, sphere, preopCylinder, targetCylinder, Predicted, errorRole, errorX, errorY,
	k1, k2, kCylinder, postopK1, postopK2, postopKCylinder, steepAxis, flatAxis,
}, loaders.CalendarRoles)

func init() {
	Predicted.Repeats, errorRole.Repeats = true, true
	for _, role := range []*loaders.Role{Cylinder, errorRole, postopK1, postopK2, postopKCylinder} {
		role.Outcome = true
	}
}

func cylinderRole(name, about string) *loaders.Role {
	return &loaders.Role{Name: name, About: about, Low: -rx.MostCylinder, High: rx.MostCylinder, Word: cylinderIn}
}

// A meridian is a radius in mm, or a power in D.
const leastRadius, greatestRadius, leastPower, greatestPower = 5, 12, 28, 65

func meridianRole(name, about string) *loaders.Role {
	return &loaders.Role{Name: name, About: about, Low: leastRadius, High: greatestPower, Word: cylinderIn}
}

func axisRole(name, about string) *loaders.Role {
	return &loaders.Role{Name: name, About: about, Repeats: true, Outcome: true, Low: 0, High: 180, Word: axisIn}
}

func componentRole(name, about string) *loaders.Role {
	return &loaders.Role{
		Name: name, About: about, Repeats: true, Outcome: true,
		Low: -rx.MostCylinder, High: rx.MostCylinder,
	}
}

// parseCell reads a whole refraction, a cylinder with its axis, or a cornea's two meridians.
func parseCell(text string) (rx.Refraction, bool) {
	if r, ok := rx.ParseMeridians(text); ok {
		return r, true
	}
	if r, ok := rx.ParseCylinder(text); ok {
		return r, true
	}
	return rx.Parse(text)
}

func cylinderIn(text string) (float64, bool) {
	if _, isNone := rx.NoCylinder(text); isNone {
		return 0, true
	}
	if number, has := strings.CutSuffix(text, "dc"); has {
		if x, ok := table.ParseNumber(number); ok {
			return x, true
		}
	}
	r, ok := parseCell(text)
	return r.Cylinder, ok
}

// axisIn reads such as x90 and "175 deg". A word for no cylinder is no axis, and no fault.
func axisIn(text string) (float64, bool) {
	if _, isNone := rx.NoCylinder(text); isNone {
		return math.NaN(), true
	}
	return table.ParseNumber(strings.Trim(strings.TrimSuffix(text, "deg"), " x\u00d7@\u00b0\u00ba"))
}

func isAxis(c *loaders.Column) bool {
	return c.Role == Axis || c.Role == steepAxis || c.Role == flatAxis
}

func isKeratometry(c *loaders.Column) bool {
	return slices.Contains([]*loaders.Role{k1, k2, kCylinder, postopK1, postopK2, postopKCylinder}, c.Role)
}

func isMeridian(c *loaders.Column) bool {
	return isKeratometry(c) && c.Role != kCylinder && c.Role != postopKCylinder
}

func isRefraction(c *loaders.Column) bool {
	return c.Role == Cylinder || c.Role == preopCylinder || c.Role == targetCylinder
}

func isOfAFormula(c *loaders.Column) bool { return c.Role == Predicted || c.Role == errorRole }

// isSize reports whether a column is one to which an axis can belong.
func isSize(c *loaders.Column) bool { return isRefraction(c) || isOfAFormula(c) || isKeratometry(c) }
