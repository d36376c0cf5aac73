package chart

import (
	"slices"
	"strconv"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// settleScales gives each source its scales, and asks about those that could have two.
func (r reading) settleScales(sheet *loaders.Sheet, sources []*source) {
	// Beside a column that seems to be decimal, a zero is no proof of logMAR.
	seemsDecimal := func(s *source) bool { return s.seemsGood() && !s.areGrades() && r.givenFor(s) == "" }
	zerosTell := !slices.ContainsFunc(sources, seemsDecimal)
	for _, s := range sources {
		s.settleAlone(r.givenFor(s), r.givenFor(nil), zerosTell)
	}
	hasLogMAR := slices.ContainsFunc(sources, func(s *source) bool { return s.isProven })
	var smalls, larges, grades []*source
	var followers []string
	for _, s := range sources {
		switch {
		case s.lacksLarge():
			larges = append(larges, s)
		case !s.lacksSmall():
		case s.areGrades():
			grades = append(grades, s)
		case hasLogMAR && !s.couldBeDecimal():
			s.small = logMAR
			if p, _ := parseName(s.measure); !p.isStep() && !slices.Contains(followers, s.label()) {
				followers = append(followers, s.label())
			}
		default:
			smalls = append(smalls, s)
		}
	}
	if followers != nil {
		sheet.Data.Note("%s %s no value of 0 or less, and %s taken for logMAR as the others are.", say.And(followers),
			say.Agreeing(len(followers), "has", "have"), say.Agreeing(len(followers), "is", "are"))
	}
	isAll := func(some []*source) bool {
		isOtherWithScale := func(s *source) bool { return !slices.Contains(some, s) && s.small+s.large != "" }
		return !slices.ContainsFunc(sources, isOtherWithScale)
	}
	if slices.ContainsFunc(smalls, (*source).couldBeDecimal) {
		askScale(sheet, smalls, isAll(smalls), decimal, logMAR)
	} else {
		askScale(sheet, smalls, isAll(smalls), logMAR, decimal)
	}
	askScale(sheet, grades, false, nearCard, decimal, logMAR)
	askScale(sheet, larges, isAll(larges) && smalls == nil, likeliestLarge(larges)...)
}

func likeliestLarge(sources []*source) []scale {
	switch {
	case sources == nil:
		return nil
	case len(sources[0].smalls) > 0 && median(sources[0].larges) < 10:
		return []scale{nearCard, letters}
	case !areAllIn(sources[0].larges, denominators):
		return []scale{letters, feet, nearCard}
	case median(sources[0].larges) < 15:
		return []scale{metres, nearCard, letters}
	}
	return []scale{feet, letters}
}

// label is how the user names a source: by its header, or in a file with a row for each measure by that.
func (s *source) label() string {
	p := parseHeader(s.header)
	if p.String() == plainMeasure && p.when.Phase == loaders.AnyTime && s.measure != plainMeasure {
		return s.measure
	}
	return s.header
}

// givenFor is the user's word on one source, or for nil on all.
func (r reading) givenFor(s *source) scale {
	for _, given := range slices.Backward(r.scales) {
		switch {
		case s == nil && given.column == "":
		case s != nil && given.column != "" && (given.column == s.header || given.column == s.measure):
		case s != nil && given.column != "" && namesAlike(given.column, s.header):
		default:
			continue
		}
		return given.scale
	}
	return ""
}

// namesAlike reports whether a text names the measure of a header, at the same time if it names one.
func namesAlike(text, header string) bool {
	given, own := parseHeader(text), parseHeader(header)
	return given.String() == own.String() && (given.when == loaders.When{} || given.when == own.when)
}

// askScale asks one question about some sources. If they are all that have plain numbers, one flag serves them.
func askScale(sheet *loaders.Sheet, sources []*source, areAll bool, choices ...scale) {
	if sources == nil {
		return
	}
	var names, titles []string
	for _, s := range sources {
		if !slices.Contains(names, s.label()) {
			names = append(names, s.label())
		}
	}
	var q loaders.Question
	for _, choice := range choices {
		answer := loaders.Give(Scale.Flag, string(choice), scaleTitles[choice])
		if !areAll {
			answer.Flags = nil
			for _, name := range names {
				answer.Flags = append(answer.Flags, loaders.Flag{Name: Scale.Flag, Value: name + "=" + string(choice)})
			}
		}
		q.Answers = append(q.Answers, answer)
		titles = append(titles, scaleTitles[choice])
	}
	if len(sources) == 1 && !areAll {
		ignore := loaders.Answer{Flags: []loaders.Flag{loaders.RoleFlag(loaders.Ignore, sources[0].header)}}
		q.Advice = "if they are no acuities, give " + ignore.Command()
	}
	q.Text = "the numbers of " + say.And(names) + " (" + sources[0].preview() + ") could be " + say.Or(titles)
	sheet.Ask(q)
}

func (s *source) preview() string {
	values := s.smalls
	if s.isMostlyLarge() {
		values = s.larges
	}
	var texts []string
	for _, x := range values {
		if text := numberText(x); len(texts) < 3 && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return say.ShortList(texts)
}

func numberText(x float64) string { return strconv.FormatFloat(order.Decimal(x), 'g', -1, 64) }
