package cli

import (
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
)

// Kinds is the one list of the kinds of study. Of two that a file could equally be, it is the earlier.
var Kinds = study.Catalogue{
	refraction.Kind{},
	acuity.Kind{},
	chart.Kind{},
	astigmatism.Kind{},
}
