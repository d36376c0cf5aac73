package bedside

import (
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
)

// newChecks makes the bedside's forms, each with the settings for its kind of study.
func newChecks(settingsFor func(kind string) study.Settings) []check {
	return []check{
		newAcuityCheck(settingsFor(acuity.Name)),
		newEyeCheck(settingsFor(refraction.Name)),
	}
}
