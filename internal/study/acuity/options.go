package acuity

import (
	"errors"
	"fmt"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
	"iolbench/stats/psychometric"
)

var ownSection = study.Section{Title: "Acuity", Place: study.KindPlace}

// The settings of the psychometric model.
var (
	Guess = study.Declare(study.Setting{
		Flag: "guess", Value: "RATE", Section: ownSection,
		About: "chance of a right answer by guessing (default: from the alternatives column)",
		Choices: []study.Choice{
			{Value: "1/4", Note: "Landolt C or tumbling E, four ways"},
			{Value: "1/2", Note: "two alternatives"},
			{Value: "1/8", Note: "Landolt C, eight ways"},
			{Value: "1/10", Note: "ten Sloan letters"},
			{Value: "1/26", Note: "any letter of the alphabet"},
			{Value: "0", Note: "guessing is impossible"},
		},
		Free: true,
	}, study.ParseNumber(0, 0.75))

	Lapse = study.Declare(study.Setting{
		Flag: "lapse", Value: "RATE", Default: autoLapse, Section: ownSection,
		About: "chance of a slip on a target that is seen",
		Choices: []study.Choice{
			{Value: autoLapse, Note: "fitted, up to 0.06, where slips move a threshold"},
			{Value: "0", Note: "the paper's model"},
			{Value: "0.02", Note: "one answer in fifty, for everyone"},
		},
		Free: true,
	}, parseLapse)

	Link = study.Declare(study.Setting{
		Flag: "link", Value: "NAME", Default: "logit", Section: ownSection,
		About:   "shape of the psychometric function",
		Choices: study.Choices("logit", "probit", "weibull"),
	}, study.ParseText[psychometric.Link])
)

var strata = study.Declare(study.Setting{
	Flag: "strata", Value: "FROM:TO:STEP", Section: ownSection,
	About: "strata of the group test (default: nine, over which the curves rise)",
}, parseStrata)

var errNoGuess = &study.MissingSetting{
	Setting: Guess.Setting,
	Message: "the guessing rate is not known: give --guess, such as --guess 1/4 for a four-way " +
		"Landolt C or --guess 1/26 for letters, or add an alternatives column",
	Title: "Guessing rate",
	Question: "How often would a patient be right by guessing alone? That depends on the test, " +
		"and the file does not say. Choose one, or type a rate.",
}

// guessQuestion is [errNoGuess] for a file that raises other questions too.
func guessQuestion() loaders.Question {
	q := loaders.Question{Text: "it does not say how often a guess is right"}
	for _, choice := range Guess.Choices[:len(Guess.Choices)-1] {
		q.Answers = append(q.Answers, loaders.Give(Guess.Flag, choice.Value, choice.Note))
	}
	return q
}

const autoLapse = "auto"

// lapse is a fixed rate of slips, or one that is fitted to each eye.
type lapse struct {
	rate   float64
	fitted bool
}

func parseLapse(text string) (lapse, error) {
	if strings.EqualFold(text, autoLapse) {
		return lapse{fitted: true}, nil
	}
	rate, err := study.ParseNumber(0, 0.2)(text)
	if err != nil {
		return lapse{}, fmt.Errorf("%w, or %s", err, autoLapse)
	}
	return lapse{rate: rate}, nil
}

func parseStrata(text string) ([]float64, error) {
	const mostSteps = 1000
	malformed := errors.New("write FROM:TO:STEP, such as -0.2:0.2:0.05, with at most 1000 steps")
	numbers, ok := study.SplitNumbers(text, ":")
	if !ok || len(numbers) != 3 {
		return nil, malformed
	}
	from, to, step := numbers[0], numbers[1], numbers[2]
	if step <= 0 || to < from || to-from > mostSteps*step {
		return nil, malformed
	}
	levels := make([]float64, int(order.Decimal((to-from)/step))+1)
	for i := range levels {
		levels[i] = order.Decimal(from + float64(i)*step)
	}
	return levels, nil
}
