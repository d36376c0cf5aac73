package acuity

import (
	"cmp"
	"slices"
	"strings"

	"iolbench/loaders"
)

// checkTrials doubts a number of trials that the right answers never come near.
func checkTrials(sheet *loaders.Sheet, correct *loaders.Column) {
	const manyRows = 12
	trials, values := sheet.With(Trials), correct.Present()
	if trials == nil || !trials.Numeric() || trials.Assigned() || !areCounts(values) {
		return
	}
	most, fewest := slices.Max(values), slices.Min(trials.Present())
	switch {
	case most <= 1 && countsRows(trials):
		trials.Ignore("it numbers the trials")
	case most == 1 && fewest >= 4 && len(values) > manyRows:
		trials.Ignore("each row is one trial")
	case !correct.Assigned() && most >= 90 && most <= 100 && fewest > 120:
		sheet.AskRole(correct, "never passes 100, though there are more trials", shareRole, Correct)
	}
}

// checkBlanks asks, and returns false, where a blank seems to stand for a value.
// Leaving those rows out would bend every fit.
func checkBlanks(sheet *loaders.Sheet) bool {
	correct, wrong, trials := sheet.With(Correct), sheet.With(incorrect), sheet.With(Trials)
	stimulus, _ := namedStimulus(sheet)
	hasManyBlanks := func(c, beside *loaders.Column) bool {
		if c == nil || beside == nil {
			return false
		}
		blanks := 0
		for _, row := range beside.Rows {
			if c.Cells.Text(row) == "" && !beside.Cells.IsBlank(row) {
				blanks++
			}
		}
		return blanks >= 3 && 10*blanks > beside.Filled
	}
	lacksZeros := func(c *loaders.Column) bool { return !slices.Contains(c.Present(), 0) }
	var c *loaders.Column
	var advice string
	switch {
	case hasManyBlanks(trials, correct) && !holdsFractions(correct) && 2*trials.Filled < correct.Filled:
		c, advice = trials, "give the number of trials on every row"
	case hasManyBlanks(wrong, cmp.Or(correct, trials)) && (trials == nil || correct == nil) && lacksZeros(wrong):
		c, advice = wrong, "write 0 where no answer was wrong"
	case hasManyBlanks(correct, stimulus) && trials == nil && wrong == nil && correct.Numeric() && lacksZeros(correct):
		c, advice = correct, "write 0 for a wrong answer"
	default:
		return true
	}
	sheet.Ask(loaders.Question{Text: c.Describe() + " has many blanks, which may stand for a value", Advice: advice})
	return false
}

// askAboutOtherAnswers asks before it leaves out a column that holds more answers, as of another eye or condition.
func askAboutOtherAnswers(sheet *loaders.Sheet) {
	isWide := !hasAnswers(sheet)
	others := sheet.All(func(c *loaders.Column) bool {
		if c.Used() || c.Assigned() || c.Filled == 0 {
			return false
		}
		words := loaders.Split(c.Header)
		if isWide {
			return holdsFractions(c) && strings.ContainsAny(c.Header, "0123456789") && !loaders.IsDate(c.Preview[0])
		}
		isCounts := c.Numeric() && areCounts(c.Sample) || holdsFractions(c)
		return isCounts && c.Role == nil && slices.Contains(words, "correct") && !words.HasAny(notAnswerWords)
	})
	if others != nil {
		const doubt = " seems to hold more answers, and its header does not say whose or at what level"
		sheet.Ask(loaders.Question{
			Text:    others[0].Describe() + doubt,
			Answers: []loaders.Answer{sheet.Assign(loaders.Ignore, "leave it out, and any like it", others...)},
			Advice:  "or give them rows of their own, with a column for the eye, the visit or the condition",
		})
	}
}

// notAnswerWords make a header with "correct" name something else, such as the key to press.
var notAnswerWords = loaders.WordList("key answer ans response resp direction orientation " +
	"total cumulative sum percent practice")
