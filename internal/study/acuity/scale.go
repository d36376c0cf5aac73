package acuity

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// Scale is one on which a stimulus is given.
type Scale struct {
	Title string
	role  *loaders.Role
}

// The scales. Decimal and Snellen levels are fitted as logMAR, and the others as they are.
var (
	LogMAR     = Scale{Title: "logMAR", role: logMARRole}
	logVA      = Scale{Title: "LogVA", role: logVARole}
	decimal    = Scale{Title: "decimal", role: decimalRole}
	snellen    = Scale{Title: "Snellen", role: snellenRole}
	plainLevel = Scale{Title: "level", role: levelRole}
)

// Scales are those on which a level can be typed.
var Scales = []Scale{LogMAR, logVA, decimal, snellen}

// fileScales are those that a file can have, in order of preference.
var fileScales = []Scale{LogMAR, logVA, decimal, snellen, plainLevel}

// Name is the scale as a flag or a header names it.
func (s Scale) Name() string { return s.role.Name }

// scaleOf is the scale on which a data set's levels are fitted.
func scaleOf(data *loaders.Dataset) Scale {
	for _, scale := range fileScales {
		if scale.Name() == data.Field(stimulusRole).Unit {
			return scale
		}
	}
	return plainLevel
}

// toLogMAR converts a level. A plain one has no logMAR, and stays as it is.
func (s Scale) toLogMAR(x float64) float64 {
	switch s {
	case logVA:
		return -x
	case decimal, snellen:
		return -math.Log10(x)
	}
	return x
}

// Parse reads a level, and returns it in logMAR. A fraction is Snellen on any scale.
func (s Scale) Parse(text string) (float64, error) {
	if strings.Contains(text, "/") {
		s = snellen
	} else if s == snellen {
		return math.NaN(), errors.New("write a fraction, such as 20/40 or 6/12")
	}
	x, err := s.role.Parse(text)
	return order.Decimal(s.toLogMAR(x)), err
}

// Text writes a logMAR level on the scale, as it would be typed.
func (s Scale) Text(logMAR float64) string {
	switch s {
	case snellen:
		return va.Snellen(logMAR, va.Feet)
	case decimal:
		return strconv.FormatFloat(decimalAcuity(logMAR), 'g', 3, 64)
	case logVA:
		logMAR = -logMAR
	}
	return strings.TrimSuffix(page.Fixed(logMAR, 2), "0")
}

func decimalAcuity(logMAR float64) float64 { return math.Pow(10, -logMAR) }

// otherScales writes a threshold on each scale but this one.
func (s Scale) otherScales(logMAR float64) []string {
	if s == plainLevel {
		return nil
	}
	other := "LogVA " + page.Fixed(-logMAR, 3)
	if s == logVA {
		other = "logMAR " + page.Fixed(logMAR, 3)
	}
	return []string{
		other,
		"decimal " + page.Fixed(decimalAcuity(logMAR), 2),
		"Snellen " + va.Snellen(logMAR, va.Feet) + " or " + va.Snellen(logMAR, va.Metres),
	}
}

// columns give a threshold on every scale. The one on this scale is for data formats only.
func (s Scale) columns(logMAR func(row int) float64) []page.Column {
	if s == plainLevel {
		return nil
	}
	columns := []page.Column{
		page.Numbers("logva", "LogVA", 3, func(i int) float64 { return -logMAR(i) }),
		page.Numbers("logmar", "logMAR", 3, logMAR),
		page.Numbers("decimal", "Decimal", 2, func(i int) float64 { return decimalAcuity(logMAR(i)) }),
		page.Texts("snellen_feet", "Feet", func(i int) string { return va.Snellen(logMAR(i), va.Feet) }),
		page.Texts("snellen_metres", "Metres", func(i int) string { return va.Snellen(logMAR(i), va.Metres) }),
	}
	for i := range columns {
		if columns[i].Key == s.Name() {
			columns[i].Title = ""
		}
	}
	return columns
}
