package acuity

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// dropCopies counts once the counts that a file has twice. A level that was tested again can give the
// same count by chance, so a sitting's repeats must all be copies, and be several unless the file has no others.
func dropCopies(data *loaders.Dataset) {
	const several = 3
	rows, trials := data.Rows(), data.Field(Trials)
	if isByTrial(data) {
		dropCopiedTrials(data)
		return
	}
	fields := append(identityFields(data), data.Field(stimulusRole))
	levels := loaders.FirstAlike(fields, rows)
	if slices.Equal(levels, order.Identity(rows)) {
		return
	}
	sittings := loaders.FirstAlike(identityFields(data), rows)
	firsts := loaders.FirstAlike(append(fields, data.Field(Correct), trials), rows)
	copied, retested := map[int32]int{}, map[int32]bool{} // by sitting
	for i, sitting := range sittings {
		switch row := int32(i); {
		case levels[row] == row:
		case firsts[row] == row || trials.Numbers[row] < 2:
			retested[sitting] = true
		case data.Field(Correct).Numbers[row] < trials.Numbers[row]:
			copied[sitting]++
		}
	}
	var copies []int32
	for i, sitting := range sittings {
		if row := int32(i); firsts[row] != row && !retested[sitting] && (len(retested) == 0 || copied[sitting] >= several) {
			copies = append(copies, row)
		}
	}
	data.DropCopies(copies, firsts)
}

// dropCopiedTrials counts once the trials that were pasted twice. Single trials are often alike, so it takes
// a run of them with the same reaction times or the like, or a whole long test that comes exactly twice.
func dropCopiedTrials(data *loaders.Dataset) {
	const fewestTimed, fewestUntimed = 5, 20
	rows := data.Rows()
	firsts, sittings := loaders.FirstAlike(data.Fields, rows), loaders.FirstAlike(identityFields(data), rows)
	sizes := make([]int, rows)
	for _, sitting := range sittings {
		sizes[sitting]++
	}
	var copies []int32
	for row := int32(0); int(row) < rows; row++ {
		if firsts[row] == row {
			continue
		}
		run := loaders.CopiedRun(firsts, row)
		originals := loaders.Originals(firsts, run)
		own := len(slices.DeleteFunc(slices.Clone(run), func(other int32) bool { return sittings[other] != sittings[row] }))
		isWholeTest := len(originals) == len(run) && own >= fewestUntimed && 2*own == sizes[sittings[row]]
		if isWholeTest || len(originals) >= fewestTimed && hasOwnNumbers(data, originals) {
			copies = append(copies, run...)
		}
		row = run[len(run)-1]
	}
	data.DropCopies(copies, firsts)
}

// hasOwnNumbers reports whether some column with no role has a measurement of its own in each of some rows.
func hasOwnNumbers(data *loaders.Dataset, rows []int32) bool {
	return slices.ContainsFunc(data.Fields, func(f *loaders.Field) bool {
		if f.HasRole || f.IsLabel() || !loaders.Split(f.Header).HasAny(loaders.WordList("rt time reaction started onset latency")) {
			return false
		}
		return 2*len(slices.Compact(order.Sorted(order.Gather(f.Numbers, rows)))) > len(rows)
	})
}

// settleRepeats adds up a few levels that were tested again. Where most of a sitting's
// were, it may be two eyes or visits, so it asks unless a rule is given.
func (s *sittings) settleRepeats(data *loaders.Dataset, rule study.RepeatRule) error {
	var doubled []*sitting
	for _, own := range s.all {
		repeated, levels := own.repeatedLevels(data.Field(allBlocks))
		own.isAddedUp = repeated > 0 && rule != study.AddRepeats
		if repeated >= 3 && 2*repeated > levels {
			doubled = append(doubled, own)
		}
	}
	switch {
	case doubled == nil || rule == study.AddRepeats:
		return nil
	case rule == study.OmitRepeats:
		for _, own := range doubled {
			s.choice.Omit(own.rows)
		}
		s.all = slices.DeleteFunc(s.all, func(own *sitting) bool { return s.fates[own.rows[0]] == study.Conflicting })
		return nil
	}
	text := "the test that begins on " + data.Where(doubled[0].rows[0]) + " has two different counts at most of its levels"
	if more := len(doubled) - 1; more > 0 {
		text += fmt.Sprintf(", and so %s %s", say.Agreeing(more, "has", "have"), say.Plural(more, "more test"))
	}
	return data.Ask(loaders.Question{
		Text: text,
		Answers: []loaders.Answer{
			loaders.Give(study.Repeats.Flag, string(study.AddRepeats), "they are repeats of one test: add them up"),
			loaders.Give(study.Repeats.Flag, string(study.OmitRepeats), "leave these tests out"),
		},
		Advice: "if they are other people, eyes or visits, name that column, as in --col visit=HEADER",
	})
}

// repeatedLevels counts the levels with several counts in one block, and all the levels. Single trials are not counts.
func (s *sitting) repeatedLevels(blocks *loaders.Field) (repeated, levels int) {
	type place struct {
		block int32
		level float64
	}
	places := make([]place, len(s.answers))
	for i, level := range s.answers {
		if level.Trials == 1 {
			return 0, 0
		}
		places[i] = place{block: blocks.Code(s.rows[i]), level: order.Decimal(level.X)}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.level, b.level)) })
	for i := range places {
		switch {
		case i == 0 || places[i] != places[i-1]:
			levels++
		case i == 1 || places[i] != places[i-2]:
			repeated++
		}
	}
	return repeated, levels
}
