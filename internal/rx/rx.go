// Package rx reads a refraction, or a cylinder with its axis, as it is written in one cell.
// It also finds the columns of a sheet that are parts of an astigmatism.
package rx

import (
	"math"
	"regexp"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// What is physically possible, in dioptres.
const MostSphere, MostCylinder = 25, 15

// Refraction is a sphere and a cylinder. A part that the text does not give is NaN.
type Refraction struct {
	Sphere, Cylinder, Axis float64
	// IsUnsigned says that the cylinder has no sign, so that it could be plus or minus.
	IsUnsigned bool
}

const (
	sign     = `[-+\x{2212}\x{2013}]`
	digits   = `(?:\d\d?(?:[.,]\d\d?\d?)?|[.,]\d\d?)`
	sphere   = `(` + sign + `? ?` + digits + `|plano|plan|pl)(?: ?(?:dsph|sph|ds|d|s)\.?)?`
	unit     = `(?: ?(?:dcyl|cyl|dc|d|c)\.?)?`
	cylinder = `(?: ?[/(=] ?(` + sign + `? ?` + digits + `)| ?(?:cyl|c)? ?(` + sign + ` ?` + digits + `))` + unit
	times    = `[x\x{d7}*@]|axis|ax|a|at|\x{e0}`
	degrees  = ` ?(\d{1,3}(?:\.\d+)?) ?(?:\x{b0}|\x{ba}|deg)?`
	axis     = `(?:\)? ?(?:/|` + times + `)?` + degrees + `)?\)?`
)

var (
	whole = loaders.Pattern(`^(?:sph|s)? ?` + sphere + `(?:` + cylinder + axis + `| ?/ ?(?:ds|sph|plano|pl))?$`)
	alone = loaders.Pattern(`^(` + sign + `? ?` + digits + `)` + unit + ` ?(?:` + times + `)` + degrees + `$`)
)

func match(pattern func() *regexp.Regexp, text string) []string {
	return pattern().FindStringSubmatch(strings.Join(strings.Fields(strings.ToLower(text)), " "))
}

// number is 0 for plano, and for a part that is left out.
func number(digits string) float64 {
	if x, ok := table.ParseNumber(strings.ReplaceAll(digits, " ", "")); ok {
		return x
	}
	return 0
}

func newRefraction(sphere float64, cylinder, axis string) Refraction {
	r := Refraction{Sphere: sphere, Cylinder: number(cylinder), Axis: math.NaN()}
	r.IsUnsigned = r.Cylinder > 0 && !strings.HasPrefix(cylinder, "+")
	if axis != "" {
		r.Axis = number(axis)
	}
	return r
}

// Parse reads such as -0.50/-0.75x90, "+0.25 -0.50 x 180", plano/-0.50x10 or "-1.00 DS".
func Parse(text string) (r Refraction, ok bool) {
	parts := match(whole, text)
	if parts == nil {
		return r, false
	}
	r = newRefraction(number(parts[1]), parts[2]+parts[3], parts[4])
	return r, math.Abs(r.Sphere) <= MostSphere && math.Abs(r.Cylinder) <= MostCylinder
}

// ParseCylinder reads a cylinder with no sphere, such as -0.75x90, "1.25 D @ 178" or a meridian's 43.25@90.
func ParseCylinder(text string) (r Refraction, ok bool) {
	parts := match(alone, text)
	if parts == nil {
		return r, false
	}
	return newRefraction(math.NaN(), parts[1], parts[2]), true
}

// ParseMeridians reads such as "42.75@179 / 45.50@89" as the cylinder at the second axis.
func ParseMeridians(text string) (r Refraction, ok bool) {
	before, after, _ := strings.Cut(text, "/")
	first, isFirst := ParseCylinder(before)
	if !isFirst || first.Cylinder <= MostSphere {
		return r, false
	}
	second, isSecond := ParseCylinder(after)
	r = Refraction{Sphere: math.NaN(), Cylinder: order.Decimal(second.Cylinder - first.Cylinder), Axis: second.Axis}
	return r, isSecond
}

// Plano reads the words for no power.
func Plano(word string) (float64, bool) { return 0, word == "plano" || word == "pl" || word == "plan" }

// SphereAlone reads plano, or "-0.50 sph".
func SphereAlone(word string) (float64, bool) {
	if number, has := strings.CutSuffix(word, "sph"); has {
		return table.ParseNumber(number)
	}
	return Plano(word)
}

// NoCylinder reads the words that stand in the place of a cylinder of zero, such as DS.
func NoCylinder(word string) (float64, bool) {
	_, isPlano := Plano(word)
	return 0, isPlano || word == "ds" || word == "sph" || word == "sphere" || word == "nil" || word == "none"
}

// IsHeadedMinus reports whether a header gives its cylinders a minus sign.
func IsHeadedMinus(header string) bool {
	return strings.HasSuffix(strings.TrimRight(header, ")] "), "-") || strings.HasPrefix(header, "-") ||
		loaders.Split(header).HasAny(MinusWords)
}

// MinusWords say in a header that its cylinders are minus.
var MinusWords = loaders.WordList("minus neg negative ve")
