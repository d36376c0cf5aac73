package refraction

import (
	"iolbench/internal/study"
)

var ownSection = study.Section{Title: "Refraction", Place: study.KindPlace}

// The settings that decide which eyes count, and what their errors are.
var (
	Include = study.Declare(study.Setting{
		Flag: "include", Value: "FILTER", Section: study.Picking, Filter: true,
		About: "inclusion criteria: a filter applied before constants are optimised",
	}, study.ParseFilter)

	Zero = study.Declare(study.Setting{
		Flag: "zero", Section: ownSection, Key: "Z",
		About: "bring each lens's mean errors to zero " +
			"(default: if the file has biometry or several lenses; --zero=false never does)",
	}, study.ParseSwitch)

	MaxError = study.Declare(study.Setting{
		Flag: "max-error", Value: "D", Default: "4", Section: ownSection,
		About: "leave out an eye whose error is beyond this in every formula",
	}, study.ParseNumber(0.01, 1e6))

	Constant = study.DeclareRepeated(study.Setting{
		Flag: "constant", Value: "NAME=VALUE", Section: ownSection, Shown: shownConstant,
		About: "use a given constant, and so do not zero: A=119, Haigis=1.2, SRK/T@LENS=118.7, 'SRK/T WK.slope=0.85'",
	}, parseConstant, newFixedConstants)

	FitHaigis = study.Declare(study.Setting{
		Flag: "haigis", Value: "FIT", Default: "one", Section: ownSection,
		About:   "how many of Haigis's constants to fit",
		Choices: study.Choices("one", "three"),
	}, study.ParseIs("three"))

	KIndex = study.Declare(study.Setting{
		Flag: "k-index", Value: "INDEX", Default: "1.3375", Section: ownSection,
		About: "the keratometer's refractive index, for the eyes that the file gives none",
	}, study.ParseNumber(leastIndex, greatestIndex))

	Values = study.Declare(study.Setting{
		Flag: "values", Value: "KIND", Section: study.Reading, Rereads: true,
		About:   "what bare formula columns hold; reversed errors are predicted minus achieved",
		Choices: study.Choices(string(holdErrors), string(holdPredictions), string(holdReversed)),
	}, study.ParseText[bareValues])
)

// This reads the setting that it belongs to, so the declaration cannot name it.
func init() { Zero.DefaultFor = zeroByDefault }
