package acuity

import (
	"fmt"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// namedStimulus is the column that a header or the user makes the stimulus, with its scale, or nil.
// Of several, one that has several levels within a patient goes first.
func namedStimulus(sheet *loaders.Sheet) (stimulus *loaders.Column, chosen Scale) {
	merit := func(c *loaders.Column) int {
		switch {
		case c == nil:
			return 0
		case c.Assigned():
			return 3
		case hasSeveralLevels(c) && sheet.VariesWithinEyes(c):
			return 2
		}
		return 1
	}
	for _, scale := range fileScales {
		if c := sheet.With(scale.role); c != nil && (stimulus == nil || merit(c) > merit(stimulus)) {
			stimulus, chosen = c, scale
		}
	}
	return stimulus, chosen
}

// settleStimulus leaves one column as the stimulus, and returns its scale. It reports whether there is one, or a guess.
func settleStimulus(sheet *loaders.Sheet, guess *columnGuess) (Scale, bool) {
	stimulus, scale := namedStimulus(sheet)
	switch {
	case stimulus == nil && guess == nil:
		sheet.Ask(loaders.Question{
			Text:   "no column is named as the stimulus",
			Advice: "give --col logmar=HEADER, or logva, decimal, snellen or level",
		})
		return scale, false
	case stimulus == nil:
		stimulus, scale = guess.level, likeliestScales(guess.level)[0]
		askScale(sheet, stimulus, "no column is named as the stimulus, and "+stimulus.Describe()+" may be it")
	case !stimulus.Assigned() && !hasSeveralLevels(stimulus):
		if other := otherStimulus(sheet, stimulus, guess); other != nil {
			text := stimulus.Describe() + " has too few levels for a stimulus, and " + other.Describe() + " may be it"
			keepNamed := sheet.Assign(scale.role, fmt.Sprintf("%q is the stimulus", stimulus.Header), stimulus)
			askScale(sheet, other, text, keepNamed)
			stimulus, scale = other, likeliestScales(other)[0]
		}
	}
	for _, c := range sheet.Columns {
		isScale := slices.ContainsFunc(fileScales, func(s Scale) bool { return s.role == c.Role })
		if isScale && c != stimulus {
			c.Ignore(fmt.Sprintf("%q is the stimulus", stimulus.Header))
		}
	}
	return scale, true
}

// otherStimulus finds a column that could be the stimulus in place of one with too few levels, or nil.
func otherStimulus(sheet *loaders.Sheet, named *loaders.Column, guess *columnGuess) *loaders.Column {
	if guess != nil {
		return guess.level
	}
	if !named.Role.Everyday {
		return nil
	}
	return sheet.First(func(c *loaders.Column) bool {
		return c.Role == nil && !c.Assigned() && hasSeveralLevels(c) && !sheet.Distinct(c) && sheet.VariesWithinEyes(c)
	})
}

func askScale(sheet *loaders.Sheet, c *loaders.Column, text string, others ...loaders.Answer) {
	scales := likeliestScales(c)
	q := loaders.Question{Text: text}
	for _, scale := range scales {
		q.Answers = append(q.Answers, sheet.Assign(scale.role, "it is the "+scale.role.About, c))
	}
	q.Answers = append(q.Answers, others...)
	sheet.Ask(q)
	c.Suppose(scales[0].role)
}

// likeliestScales lists those that a column's values could be on.
func likeliestScales(c *loaders.Column) []Scale {
	low, high := slices.Min(c.Present()), slices.Max(c.Present())
	switch {
	case low < logMARRole.Low || high > logMARRole.High:
		return []Scale{plainLevel}
	case low <= 0:
		return []Scale{LogMAR, logVA, plainLevel}
	}
	return []Scale{plainLevel, LogMAR, decimal}
}

// checkScale stops at Snellen levels that are written by their denominators alone, which could be in feet or metres.
func checkScale(sheet *loaders.Sheet, scale Scale) bool {
	const bestAcuity = 3 // as a decimal
	c := sheet.With(scale.role)
	if scale != snellen && scale != decimal || !c.Numeric() || order.MedianInPlace(c.Present()) <= bestAcuity {
		return true
	}
	sheet.Ask(loaders.Question{
		Text:   c.Describe() + " holds no decimal acuities, and no fractions",
		Advice: "write each level in full, as in 20/50 or 6/15",
	})
	return false
}
