package study

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// visitCount is how many rows are from one visit.
type visitCount struct {
	code int32
	rows int
}

// countVisits counts some rows by their visit, the last first if their order is known.
func (c *RowChoice) countVisits(rows []int32) []visitCount {
	visits := c.data.Field(loaders.Visit)
	counts := make([]visitCount, len(visits.Labels))
	for _, row := range rows {
		if code := visits.Code(row); code != loaders.NoLabel {
			counts[code] = visitCount{code: code, rows: counts[code].rows + 1}
		}
	}
	counts = slices.DeleteFunc(counts, func(count visitCount) bool { return count.rows == 0 })
	times := c.key.Timeline(c.data).Times(visits.Labels)
	slices.SortFunc(counts, func(a, b visitCount) int {
		if times == nil {
			return loaders.CompareLabels(visits.Labels[b.code], visits.Labels[a.code])
		}
		return cmp.Compare(times[b.code], times[a.code])
	})
	return counts
}

// namedVisits is [RowChoice.countVisits] where visits were chosen and have names, and else nil.
func (c *RowChoice) namedVisits(rows []int32) []visitCount {
	visits := c.data.Field(loaders.Visit)
	if visits == nil || c.key.visit == "" && (!c.hasHistories || loaders.IsDate(visits.Labels[0])) {
		return nil
	}
	return c.countVisits(rows)
}

// VisitBasis says which visit some rows are from, or is "" if there was no choice.
func (r *Request) VisitBasis(c *RowChoice, rows []int32) string {
	switch counts := c.namedVisits(rows); {
	case len(counts) == 1:
		return "visit " + r.ShownLabel(r.Data.Field(loaders.Visit), counts[0].code)
	case c.hasHistories:
		return "each eye's last visit"
	}
	return ""
}

// VisitProviso says so if the eyes' last visits are not the same one, or is "".
func (r *Request) VisitProviso(c *RowChoice, rows []int32) string {
	counts := c.namedVisits(rows)
	if len(counts) < 2 {
		return ""
	}
	var parts []string
	for _, count := range counts {
		label := r.ShownLabel(r.Data.Field(loaders.Visit), count.code)
		parts = append(parts, fmt.Sprintf("%s for %s", label, say.Count(count.rows)))
	}
	return "Each eye is at its last visit, which is " + say.And(parts) + "."
}

func suggestVisits(s *Study, _ []Pick) []Choice {
	visits := s.Data.Field(loaders.Visit)
	if visits == nil || len(visits.Labels) > mostOrdered {
		return nil
	}
	var choices []Choice
	for _, count := range newRowChoice(s.Data, RowKey{}).countVisits(order.Identity(s.Data.Rows())) {
		choices = append(choices, Choice{Value: visits.Labels[count.code], Note: say.Plural(count.rows, "row")})
	}
	slices.Reverse(choices)
	return choices
}
