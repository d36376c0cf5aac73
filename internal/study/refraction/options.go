package refraction

import (
	"errors"
	"fmt"
	"strings"

	"iolbench/internal/study"
	"iolbench/stats/accuracy"
)

var ownSection = study.Section{Title: "Refraction", Place: study.KindPlace}

// The settings of a comparison of formulas.
var (
	Metric = study.Declare(study.Setting{
		Flag: "metric", Value: "NAME", Default: "sd", Section: study.Comparing, Key: "m", Cycles: true,
		About: "what is compared, which in subgroups is rmse unless given; within takes any limit in D",
		Choices: []study.Choice{
			{Value: "sd", Note: "standard deviation"},
			{Value: "mean", Note: "mean error, or bias"},
			{Value: "mae", Note: "mean absolute error"},
			{Value: "rmse", Note: "root mean square error, also called rmsae"},
			{Value: "medae", Note: "median absolute error"},
			{Value: "within:0.5", Note: "share of eyes within 0.50 D"},
		},
		Free: true,
	}, parseMetric)

	Test = study.Declare(study.Setting{
		Flag: "test", Value: "NAME", Default: "hc", Section: study.Comparing, Key: "t", Cycles: true,
		About:   "test of SDs",
		Choices: study.Choices("hc", "mp", "sc", "nemenyi"),
	}, study.ParseText[sdTest])

	comparingSettings = []*study.Setting{Metric.Setting, Test.Setting, study.Resamples.Setting}
)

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

	BothEyes = study.Declare(study.Setting{
		Flag: "eyes", Value: "WHICH", Default: "one", Section: ownSection, Key: "E", Cycles: true,
		About:   "one eye per patient, or both with clustered tests",
		Choices: study.Choices("one", "both"),
	}, study.ParseIs("both"))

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

// These read the settings that they belong to, so the declarations cannot name them.
func init() {
	Metric.DefaultFor = metricByDefault
	Zero.DefaultFor = zeroByDefault
}

// metricByDefault is the SD, but in subgroups RMSE: they keep their bias, which the SD cannot see.
func metricByDefault(r *study.Request) string {
	if r.View.Name == subgroupsName && !r.Settings.Has(Test.Setting) {
		return string(accuracy.RMSE)
	}
	return string(accuracy.SD)
}

// metric is the one in force.
func (a *analysis) metric() accuracy.Metric {
	return Metric.Or(a.Settings, accuracy.Metric{Kind: accuracy.Kind(metricByDefault(a.Request))})
}

var metricTitles = map[accuracy.Kind]string{
	accuracy.SD:    "SD",
	accuracy.Mean:  "mean error",
	accuracy.MAE:   "MAE",
	accuracy.RMSE:  "RMSE",
	accuracy.MedAE: "MedAE",
}

var bySD = accuracy.Metric{Kind: accuracy.SD}

func parseMetric(text string) (accuracy.Metric, error) {
	name, limit, limited := strings.Cut(strings.ToLower(text), ":")
	metric := accuracy.Metric{Kind: accuracy.Kind(name)}
	if name == "rmsae" { // as Holladay's later papers call it
		metric.Kind = accuracy.RMSE
	}
	var err error
	if metric.Kind == accuracy.Within && limited {
		metric.Limit, err = study.ParseNumber(0.001, 10)(limit)
	} else if metricTitles[metric.Kind] == "" || limited {
		err = errors.New("choose one of sd, mean, mae, rmse, medae, within:LIMIT")
	}
	return metric, err
}

// metricTitle is a metric's name in print.
func metricTitle(m accuracy.Metric) string {
	if m.Kind == accuracy.Within {
		return fmt.Sprintf("%% within %g D", m.Limit)
	}
	return metricTitles[m.Kind]
}

// metricFlag is a metric as --metric takes it.
func metricFlag(m accuracy.Metric) string {
	if m.Kind == accuracy.Within {
		return fmt.Sprintf("within:%g", m.Limit)
	}
	return string(m.Kind)
}

// metricDigits is the decimals to show of a metric.
func metricDigits(m accuracy.Metric) int {
	if m.Kind == accuracy.Within {
		return 1
	}
	return 3
}
