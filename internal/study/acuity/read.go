package acuity

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/loaders"
)

// read fills the data set from a sheet in the wide or the long layout. hasGuess says that --guess was given.
func read(sheet *loaders.Sheet, hasGuess bool) error {
	conditions := takeConditions(sheet)
	var isRead bool
	if wide := levelColumns(sheet); len(wide) > 1 && !sheet.Has(Correct) {
		var err error
		if isRead, err = readWide(sheet, wide); err != nil {
			return err
		}
	} else {
		isRead = readLong(sheet)
	}
	if isRead {
		askAboutOtherAnswers(sheet)
		settleStamps(sheet)
		conditions.find(sheet)
		sheet.Data.NameLonePatient()
	}
	if sheet.HasQuestions() && !hasGuess && !sheet.Has(alternatives) {
		sheet.Ask(guessQuestion())
	}
	return nil
}

// readLong reads a row for each count or trial. It reports whether it had the columns, or a guess at them.
func readLong(sheet *loaders.Sheet) bool {
	if levels := levelHeaders(sheet); len(levels) > 2 && !hasAnswers(sheet) {
		sheet.Ask(loaders.Question{
			Text:   "it has a column for each level, but nothing says of how many trials the answers are",
			Advice: "write them as in 4/5, or give --col trials=HEADER for a column that says",
		})
		return false
	}
	guess := guessIfNeeded(sheet)
	scale, hasStimulus := settleStimulus(sheet, guess)
	hasCounts := settleAnswers(sheet, guess)
	if !hasCounts || !hasStimulus {
		return false
	}
	if !checkScale(sheet, scale) || !checkBlanks(sheet) {
		return false
	}
	fractions := fractionColumns(sheet)
	sheet.ReadFields(fractions...)
	readIdentities(sheet)
	for _, c := range fractions {
		readFractions(sheet, c)
	}
	setStimulus(sheet.Data, scale, slices.Clone(sheet.Data.Field(scale.role).Numbers))
	completeCounts(sheet)
	return true
}

// guessIfNeeded spares a file with plain headers the search.
func guessIfNeeded(sheet *loaders.Sheet) *columnGuess {
	if c, _ := namedStimulus(sheet); c != nil && hasSeveralLevels(c) && sheet.Has(Correct, Trials) {
		return nil
	}
	return guessColumns(sheet)
}

func readIdentities(sheet *loaders.Sheet) {
	sheet.FillDown(loaders.Eye, loaders.Visit, loaders.Group, loaders.Lens)
	sheet.ReadDates()
}

// setStimulus stores the levels on the scale on which they are fitted.
func setStimulus(data *loaders.Dataset, scale Scale, levels []float64) {
	if scale == decimal || scale == snellen {
		for i, x := range levels {
			levels[i] = scale.toLogMAR(x)
		}
		scale = LogMAR
	}
	data.Derive(stimulusRole, levels).Unit = scale.Name()
}

// stack puts every file's levels on the scale of the first.
func stack(parts []*loaders.Dataset) (*loaders.Dataset, error) {
	first := parts[0]
	for _, part := range parts {
		switch {
		case scaleOf(part) == scaleOf(first):
		case scaleOf(part) == plainLevel || scaleOf(first) == plainLevel:
			return nil, fmt.Errorf("%s and %s give the stimulus on different scales",
				first.Files[0].Path, part.Files[0].Path)
		default:
			floats.Scale(-1, part.Field(stimulusRole).Numbers) // LogVA = -logMAR
		}
	}
	return loaders.Stack(parts), nil
}
