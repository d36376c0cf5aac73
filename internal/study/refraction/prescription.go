package refraction

import (
	"regexp"
	"strings"
	"sync"

	"iolbench/loaders/table"
)

// prescription is a refraction as it is written in one cell.
type prescription struct{ sphere, cylinder, axis float64 }

var prescriptionPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		sign     = `[-+\x{2212}\x{2013}]`
		digits   = `(?:\d\d?(?:[.,]\d\d?\d?)?|[.,]\d\d?)`
		sphere   = `(` + sign + `? ?` + digits + `|plano|plan|pl)(?: ?(?:dsph|sph|ds|d|s)\.?)?`
		cylinder = `(?: ?[/(=] ?(` + sign + `? ?` + digits + `)| ?(?:cyl|c)? ?(` + sign + ` ?` + digits + `))` +
			`(?: ?(?:dcyl|cyl|dc|d|c)\.?)?`
		axis = `(?:\)? ?(?:[x\x{d7}*@/]|axis|ax|a|at|\x{e0})? ?(\d{1,3}) ?(?:\x{b0}|\x{ba}|deg)?)?\)?`
	)
	return regexp.MustCompile(`^(?:sph|s)? ?` + sphere + `(?:` + cylinder + axis + `| ?/ ?(?:ds|sph|plano|pl))?$`)
})

// parsePrescription reads lower-case text such as -0.50/-0.75x90, "+0.25 -0.50 x 180", plano/-0.50x10 or "-1.00 ds".
func parsePrescription(text string) (prescription, bool) {
	parts := prescriptionPattern().FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if parts == nil {
		return prescription{}, false
	}
	number := func(digits string) float64 {
		if x, ok := table.ParseNumber(strings.ReplaceAll(digits, " ", "")); ok {
			return x
		}
		return 0 // plano, or a part that is left out
	}
	cylinder := parts[2] + parts[3]
	p := prescription{sphere: number(parts[1]), cylinder: number(cylinder), axis: number(parts[4])}
	// A cylinder with no sign could be plus or minus, and 6/9 is no refraction at all.
	if p.cylinder > 0 && !strings.HasPrefix(cylinder, "+") {
		return p, false
	}
	return p, Sphere.Check(p.sphere) == nil && Cylinder.Check(p.cylinder) == nil && p.axis <= 180
}

// sphericalEquivalent reads a whole refraction from one cell.
func sphericalEquivalent(text string) (float64, bool) {
	p, ok := parsePrescription(text)
	return p.sphere + p.cylinder/2, ok
}
