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
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.level, b.level))
	})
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
