// Package va reads and writes visual acuities in the notations of the clinic.
// The conversions are those of Ferris et al. (1982, Am J Ophthalmol 94:91): a line is 0.1 logMAR, and a letter 0.02.
package va

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// The sizes of a line and of a letter, in logMAR.
const (
	Line   = 0.1
	Letter = 0.02
)

// The distances of a Snellen chart.
const (
	Feet   = 20
	Metres = 6
)

// FromDecimal converts a decimal acuity to logMAR.
func FromDecimal(decimal float64) float64 { return 0 - math.Log10(decimal) }

// FromLetters converts an ETDRS score, in which 85 is 20/20.
func FromLetters(letters float64) float64 { return 1.7 - Letter*letters }

// Snellen writes a logMAR value as a fraction at some distance, or "" for NaN.
func Snellen(logMAR, distance float64) string {
	denominator := distance * math.Pow(10, logMAR)
	switch {
	case math.IsNaN(denominator):
		return ""
	case distance == Metres && denominator < 20:
		tenths := strconv.FormatFloat(math.Round(denominator*10)/10, 'f', -1, 64)
		return fmt.Sprintf("%g/%s", distance, tenths)
	}
	return fmt.Sprintf("%g/%.0f", distance, denominator)
}

// OffChart are the grades of sight too poor for a chart, the best first.
var OffChart = [...]string{"CF", "HM", "LP", "NLP"}

// Reading is a cell that says what notation it is in.
type Reading struct {
	LogMAR float64 // NaN if it is off the chart
	Grade  int     // then its place in [OffChart]
}

// The reasons why a cell cannot be converted.
var (
	ErrNearCard = errors.New("a Jaeger or N size depends on the card, so it is not converted")

	errPartLine = errors.New("it does not say how many letters were missed or gained; write it as in 6/9-2")
	errUnknown  = errors.New("not an acuity; write logMAR, a fraction such as 20/25-2, CF, HM, LP or NLP")
)

var (
	fraction = loaders.Pattern(`^(\d+(?:[.,]\d+)?) ?/ ?(\d+(?:[.,]\d+)?)(.*)$`)
	letters  = loaders.Pattern(`^(?:[ (/,]*[+-] ?\d\)?)*$`)
	partLine = loaders.Pattern(`^[ (]*(?:[+-]+|p|pt|part|partial)\)?$`)
	nearCard = loaders.Pattern(`^(?:j|jg|jaeger|n|p|parinaud) ?\.? ?\d[\d.,]* ?[+-]?\d?$`)
	distance = loaders.Pattern(`[ @(]*(?:at )?\d[\d.,]* ?(?:m|cm|ft|feet|foot|')?\)?$`)
	unit     = loaders.Pattern(`^(?:logmar ?(.+)|(.+?) ?(logmar|letters?|l))$`)

	dashes = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u2014", "-", "\u2044", "/", "\\", "/")
)

// gradeWords are the keys of each grade's usual spellings.
var gradeWords = [len(OffChart)]string{
	"cf fc countfingers countingfingers fingercounting fingerscounting fz cld",
	"hm hmo handmotion handmotions handmovement handmovements hb hbw",
	"lp pl pol lightperception perceptionoflight",
	"nlp npl nopl nolp nolightperception noperceptionoflight",
}

// Parse reads a cell that is more than a number: a Snellen fraction with any letters
// after it, a number with its unit, or a grade such as CF.
func Parse(text string) (Reading, error) {
	text = strings.ToLower(strings.Trim(dashes.Replace(norm.NFKC.String(text)), " '"))
	if parts := fraction().FindStringSubmatch(text); parts != nil {
		return parseSnellen(parts[1], parts[2], parts[3])
	}
	if nearCard().MatchString(text) {
		return Reading{}, ErrNearCard
	}
	if parts := unit().FindStringSubmatch(text); parts != nil {
		switch x, isNumber := table.ParseNumber(parts[1] + parts[2]); {
		case !isNumber:
		case parts[3] == "" || parts[3] == "logmar":
			return Reading{LogMAR: x}, nil
		default:
			return Reading{LogMAR: FromLetters(x)}, nil
		}
	}
	key := loaders.Words{loaders.Key(distance().ReplaceAllString(text, ""))}
	for grade, words := range gradeWords {
		if key.HasAny(loaders.WordList(words)) {
			return Reading{LogMAR: math.NaN(), Grade: grade}, nil
		}
	}
	return Reading{}, errUnknown
}

func parseSnellen(above, below, rest string) (Reading, error) {
	decimal, isFraction := loaders.ParseFraction(above + "/" + below)
	switch {
	case partLine().MatchString(rest):
		return Reading{}, errPartLine
	case !isFraction || decimal == 0 || !letters().MatchString(rest):
		return Reading{}, errUnknown
	}
	logMAR, worth := FromDecimal(decimal), 0.0
	for _, r := range rest {
		switch {
		case r == '-':
			worth = Letter
		case r == '+':
			worth = -Letter
		case r >= '0' && r <= '9':
			logMAR += worth * float64(r-'0')
		}
	}
	return Reading{LogMAR: logMAR}, nil
}
