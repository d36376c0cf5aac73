package contest

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/study"
	"iolbench/stats/accuracy"
)

// The settings of a comparison of formulas.
var (
	Metric = study.Declare(study.Setting{
		Flag: "metric", Value: "NAME", Default: "sd", Section: study.Comparing, Key: "m", Cycles: true,
		About: "what is compared; astigmatism starts with mae, and other subgroups with rmse; within takes any limit in D",
		Choices: []study.Choice{
			{Value: "sd", Note: "standard deviation"},
			{Value: "mean", Note: "mean error, or the centroid of vectors"},
			{Value: "mae", Note: "mean absolute error"},
			{Value: "rmse", Note: "root mean square error, also called rmsae"},
			{Value: "medae", Note: "median absolute error"},
			{Value: "within:0.5", Note: "share of eyes within 0.50 D"},
		},
		Free: true, DefaultFor: metricByDefault,
	}, parseMetric)

	Test = study.Declare(study.Setting{
		Flag: "test", Value: "NAME", Default: "hc", Section: study.Comparing, Key: "t", Cycles: true,
		About:   "test of SDs",
		Choices: study.Choices("hc", "mp", "sc", "nemenyi"),
	}, study.ParseText[sdTest])

	BothEyes = study.Declare(study.Setting{
		Flag: "eyes", Value: "WHICH", Default: oneEye, Section: study.Picking, Key: "E", Cycles: true,
		About:   "one eye per patient, or both with clustered tests; other takes the eye that one leaves out",
		Choices: study.Choices(oneEye, bothEyes), Free: true,
	}, parseEyes)
)

// The values of --eyes.
const oneEye, otherEye, bothEyes = "one", "other", "both"

func parseEyes(text string) (areBoth bool, err error) {
	if !slices.Contains([]string{oneEye, otherEye, bothEyes}, strings.ToLower(text)) {
		return false, errors.New("choose one of one, other, both")
	}
	return strings.EqualFold(text, bothEyes), nil
}

func comparingSettings(kind Kind) []*study.Setting {
	if kind.HasVectors() { // they have one test of SDs
		return []*study.Setting{Metric.Setting, study.Resamples.Setting}
	}
	return []*study.Setting{Metric.Setting, Test.Setting, study.Resamples.Setting}
}

// metricByDefault is MAE for vectors. For numbers it is the SD, but in subgroups RMSE:
// they keep their bias, which the SD cannot see.
func metricByDefault(r *study.Request) string {
	switch kind, comparesFormulas := r.Kind.(Kind); {
	case comparesFormulas && kind.HasVectors():
		return string(accuracy.MAE)
	case r.View.Name == subgroupsName && !r.Settings.Has(Test.Setting):
		return string(accuracy.RMSE)
	}
	return string(accuracy.SD)
}

// Measure is the one in force.
func (a Contest) Measure() Measure {
	byDefault := accuracy.Metric{Kind: accuracy.Kind(metricByDefault(a.Request))}
	return a.measure(Metric.Or(a.Settings, byDefault))
}

func (a Contest) measure(metric accuracy.Metric) Measure {
	return Measure{Metric: metric, OfVectors: kindOf(a.Study).HasVectors()}
}

// Defaults gives those of the settings that all kinds share.
func Defaults(r *study.Request) map[*study.Setting]string {
	return map[*study.Setting]string{
		study.Adjust.Setting:    string(Contest{Request: r}.design().procedure()),
		study.Resamples.Setting: strconv.Itoa(defaultResamples),
	}
}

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
