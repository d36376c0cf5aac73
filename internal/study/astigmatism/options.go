package astigmatism

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
)

var ownSection = study.Section{Title: "Astigmatism", Place: study.KindPlace}

// The settings of an astigmatism study.
var (
	Mirror = study.Declare(study.Setting{
		Flag: "mirror", Section: ownSection,
		About: "mirror the axes of left eyes, so that nasal and temporal agree with right eyes",
	}, study.ParseSwitch)

	Sign = study.DeclareRepeated(study.Setting{
		Flag: "sign", Value: "SIGN", Section: ownSection, Rereads: true, Free: true,
		About:   "the sign of a column of cylinders that has none; HEADER=SIGN is for one column",
		Choices: study.Choices(plus, minus),
	}, parseSign, func(all []givenSign) givenSigns { return all })

	Before = study.Declare(study.Setting{
		Flag: "before", Value: "WHAT", Section: ownSection,
		About:   "the astigmatism before surgery (default: the cornea's, if the file has keratometry with an axis)",
		Choices: study.Choices(ofCornea, ofRefraction),
	}, study.ParseText[string])
)

const (
	plus, minus            = "plus", "minus"
	ofCornea, ofRefraction = "cornea", "refraction"
)

// givenSign is the user's word on one column, or for "" on all.
type givenSign struct{ column, sign string }

type givenSigns []givenSign

func parseSign(text string) (givenSign, error) {
	at := strings.LastIndexByte(text, '=')
	given := givenSign{column: text[:max(at, 0)], sign: strings.ToLower(text[at+1:])}
	if given.sign != plus && given.sign != minus {
		return given, errors.New("choose plus or minus")
	}
	return given, nil
}

// of is the sign that is given for a header, or "". One for the column alone goes before one for all.
func (all givenSigns) of(header string) (sign string) {
	for _, given := range slices.Backward(all) {
		if given.column == "" {
			sign = cmp.Or(sign, given.sign)
		} else if given.names(header) {
			return given.sign
		}
	}
	return sign
}

func (given givenSign) names(header string) bool {
	return loaders.Key(given.column) == loaders.Key(header)
}
