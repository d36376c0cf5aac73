package loaders

import (
	"fmt"
	"slices"

	"iolbench/loaders/table"
	"iolbench/stats/parallel"
)

// candidate is a sheet with the evidence that it is of its layout's kind.
type candidate struct {
	sheet    *Sheet
	evidence Evidence
}

func (c *candidate) keepIfBetter(other candidate) {
	if c.sheet == nil || other.evidence > c.evidence {
		*c = other
	}
}

// KindFlag is the name of the setting that chooses among the kinds.
const KindFlag = "study"

// recognise returns the table as seen by the layout that the user names, or else that has the most evidence,
// among those that have every role which the user gave. A layout with no evidence is never taken.
func (l *loading) recognise(t *table.Table) (*Sheet, error) {
	all := make([]candidate, len(l.vocabularies))
	parallel.Each(len(all), func(i int) {
		sheet := newSheet(t, l.files, l.vocabularies[i])
		all[i] = candidate{sheet: sheet, evidence: sheet.vocabulary.Recognise(sheet)}
	})
	sheet, err := l.choose(all)
	if err != nil {
		return nil, err
	}
	for _, other := range all {
		if other.sheet != sheet && other.evidence >= Likely {
			sheet.Data.OtherKinds = append(sheet.Data.OtherKinds, other.sheet.Data.Kind)
		}
	}
	return sheet, nil
}

// sharedKinds are the other kinds that every part holds.
func sharedKinds(parts []*Dataset) []string {
	return slices.DeleteFunc(slices.Clone(parts[0].OtherKinds), func(kind string) bool {
		return slices.ContainsFunc(parts, func(part *Dataset) bool { return !slices.Contains(part.OtherKinds, kind) })
	})
}

func (l *loading) choose(all []candidate) (*Sheet, error) {
	var best, bestAllowed, preferred candidate
	for _, next := range all {
		v := next.sheet.vocabulary
		if v.Name == l.Kind && next.evidence == NoEvidence {
			next.sheet.AskForKind()
			return nil, next.sheet.unclear()
		} else if v.Name == l.Kind {
			return next.sheet, nil
		}
		best.keepIfBetter(next)
		if _, foreign := v.foreignAssignment(); !foreign {
			bestAllowed.keepIfBetter(next)
		}
		if next.evidence >= Likely && l.Prefers != nil && l.Prefers(v.Name) {
			preferred.keepIfBetter(next)
		}
	}
	if preferred.sheet != nil && (bestAllowed.sheet == nil || !l.Prefers(bestAllowed.sheet.Data.Kind)) {
		return preferred.sheet, nil
	}
	switch {
	case bestAllowed.evidence > NoEvidence:
		return bestAllowed.sheet, nil
	case bestAllowed.sheet != nil && best.evidence < Likely:
		return nil, bestAllowed.sheet.unrecognised()
	}
	foreign, _ := best.sheet.vocabulary.foreignAssignment()
	best.sheet.Ask(Question{
		Text:   fmt.Sprintf("it is a study of %s, which has no role %s", best.sheet.Data.Kind, foreign.Role),
		Advice: "correct --col " + foreign.String(),
	})
	return nil, best.sheet.unclear()
}

// unrecognised says why a sheet is of no kind. A header that is not text may be the cause.
func (s *Sheet) unrecognised() error {
	for _, c := range s.Columns {
		if err := c.CheckHeader(); err != nil {
			return err
		}
	}
	s.AskForKind()
	unclear := s.unclear()
	unclear.Columns = slices.Concat(s.files[s.Table.File].Columns, joinedColumns(s.files)) // as any kind would read them
	return unclear
}
