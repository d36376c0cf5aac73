package chart

import (
	"slices"

	"iolbench/internal/va"
	"iolbench/loaders"
)

var (
	acuityRole = &loaders.Role{
		Name: "acuity", About: "an acuity from a chart",
		Repeats: true, Outcome: true, Fractions: true,
		// Only whether a cell is an acuity matters here. Its value is read with its column's scale.
		Word: func(text string) (float64, bool) {
			_, err := va.Parse(text)
			return 0, err == nil || err == va.ErrNearCard
		},
	}

	// In a file with a row for each measure, these say which a row has.
	measureRole = &loaders.Role{Name: "measure", About: "the measure of each row", Label: true, Repeats: true}
	defocusRole = &loaders.Role{
		Name: "defocus", About: "defocus of each row, in D",
		Aliases: "defocus defocuslens defocuslevel defocusstep defocuspower vergence", Ranked: true, Everyday: true,
		Low: -widestStep, High: widestStep,
		Word: func(word string) (float64, bool) { return 0, word == "plano" || word == "pl" },
	}
)

var roles = slices.Concat([]*loaders.Role{
	loaders.Patient, loaders.Eye, loaders.Lens, loaders.Surgeon, loaders.Visit, loaders.Group,
	acuityRole, measureRole, defocusRole,
}, loaders.CalendarRoles)
