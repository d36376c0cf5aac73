package chart

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/stats/multitest"
)

var ownSection = study.Section{Title: "Chart acuity", Place: study.KindPlace}

// The settings of a chart study.
var (
	Measures = study.Declare(study.Setting{
		Flag: "measure", Value: "A,B", Section: ownSection, List: true, Suggest: suggestMeasures,
		About: "measures to compare, such as UDVA,UNVA (default: all but the steps of a defocus curve)",
	}, study.ParseNames)

	Control = study.Declare(study.Setting{
		Flag: "control", Value: "GROUP", Section: ownSection, Key: "C", NamesItems: true, Suggest: suggestGroups,
		About: "the group that the others are judged against",
	}, study.ParseText[string])

	Scale = study.DeclareRepeated(study.Setting{
		Flag: "scale", Value: "NAME", Section: ownSection, Rereads: true,
		About: "the scale of plain numbers whose header names none; HEADER=NAME is for one column",
		Choices: []study.Choice{
			{Value: string(logMAR), Note: "0 is 20/20"},
			{Value: string(decimal), Note: "1.0 is 20/20"},
			{Value: string(letters), Note: "ETDRS letters; 85 is 20/20"},
			{Value: string(feet), Note: "Snellen denominators; 20 is 20/20"},
			{Value: string(metres), Note: "Snellen denominators; 6 is 6/6"},
			{Value: string(nearCard), Note: "Jaeger or N sizes, which are listed and not used"},
		},
		Free: true,
	}, parseScale, func(all []givenScale) []givenScale { return all })

	OffChart = study.Declare(study.Setting{
		Flag: "off-chart", Value: "CF,HM,LP,NLP", Default: "1.9,2.3,2.7,3", Section: ownSection, Rereads: true,
		About: "logMAR of counting fingers, hand movements, light perception and none",
	}, parseGrades)
)

const (
	defaultProcedure = multitest.Holm
	defaultResamples = 1999
)

func sharedDefaults(*study.Request) map[*study.Setting]string {
	return map[*study.Setting]string{
		study.Adjust.Setting:    string(defaultProcedure),
		study.Resamples.Setting: strconv.Itoa(defaultResamples),
	}
}

// givenScale is the user's word on the scale of one column, or for "" of all.
type givenScale struct {
	column string
	scale  scale
}

func parseScale(text string) (givenScale, error) {
	at := strings.LastIndexByte(text, '=')
	given := givenScale{column: text[:max(at, 0)], scale: scale(strings.ToLower(text[at+1:]))}
	if given.scale == "etdrs" {
		given.scale = letters
	}
	if !slices.Contains(scales, given.scale) {
		return given, errors.New("choose one of logmar, decimal, letters, feet, metres, jaeger")
	}
	return given, nil
}

// grades are the logMAR values of [va.OffChart].
type grades [len(va.OffChart)]float64

func parseGrades(text string) (grades, error) {
	values, ok := study.SplitNumbers(text, ",")
	if !ok || len(values) != len(grades{}) || !slices.IsSorted(values) || values[0] < 1 || values[len(values)-1] > 5 {
		return grades{}, fmt.Errorf("give four rising values from 1 to 5, for %s", strings.Join(va.OffChart[:], ", "))
	}
	return grades(values), nil
}

func suggestMeasures(_ *study.Study, picks []study.Pick) []study.Choice {
	return namesOf(picks, func(pick study.Pick) bool { return pick.Setting != nil })
}

func suggestGroups(_ *study.Study, picks []study.Pick) []study.Choice {
	return namesOf(picks, func(pick study.Pick) bool { return pick.Setting == nil })
}

func namesOf(picks []study.Pick, isWanted func(study.Pick) bool) []study.Choice {
	var choices []study.Choice
	for _, pick := range picks {
		if isWanted(pick) {
			choices = append(choices, study.Choice{Value: pick.Name})
		}
	}
	return choices
}
