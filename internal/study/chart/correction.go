package chart

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// correctedOf gives each uncorrected measure its corrected ones, the usual first.
var correctedOf = map[string][]string{"UDVA": {"CDVA"}, "UIVA": {"DCIVA", "CIVA"}, "UNVA": {"DCNVA", "CNVA"}}

// corrections compare each uncorrected measure with the corrected one, at the visit that is analysed.
func (a *analysis) corrections() []*shift {
	var all []*shift
	for _, uncorrected := range a.shown {
		for _, corrected := range a.shown {
			if !slices.Contains(correctedOf[uncorrected.base], corrected.base) || corrected.curve() != uncorrected.curve() {
				continue
			}
			for _, g := range a.groups {
				if s := a.correction(uncorrected, corrected, g); len(s.eyes) > 0 {
					all = append(all, s)
				}
			}
		}
	}
	return all
}

func (a *analysis) correction(uncorrected, corrected *measure, g *group) *shift {
	s := &shift{name: uncorrected.name + " vs " + corrected.name, group: g, from: a.visit, to: a.visit}
	for _, row := range a.counted(uncorrected, g.rows[a.visit]) {
		eye := eyePair{row: row, before: corrected.values[row], after: uncorrected.values[row]}
		if !math.IsNaN(eye.before) {
			s.eyes = append(s.eyes, eye)
			s.offChart += min(1, uncorrected.offChart([]int32{row})+corrected.offChart([]int32{row}))
		}
	}
	a.summarise(s)
	return s
}

// asGood counts the eyes whose second acuity is at most so many hundredths worse than their first.
func (s *shift) asGood(within float64) (count int) {
	for _, eye := range s.eyes {
		if hundredths(eye.after)-hundredths(eye.before) <= within {
			count++
		}
	}
	return count
}

func (a *analysis) correctionParts(rows []*shift) []page.Part {
	const title = "Uncorrected against corrected acuity"
	shares := make([][2]float64, len(rows))
	for i, s := range rows {
		shares[i] = [2]float64{s.share(s.asGood(0)), s.share(s.asGood(oneLine))}
	}
	keys := [3]string{"corrected", "uncorrected", "difference"}
	titles := [3]string{"Corrected", "Uncorrected", "Gap"}
	table := &page.Table{Rows: len(rows), Foremost: []string{"Measure", "Group", "Gap", "% same", "% in 1 line"}}
	table.Columns = slices.Concat(
		a.shiftLabels(rows),
		a.shiftColumns(rows, keys, titles),
		[]page.Column{
			page.Numbers("same_or_better", "% same", 1, func(i int) float64 { return shares[i][0] }),
			page.Numbers("within_one_line", "% in 1 line", 1, func(i int) float64 { return shares[i][1] }),
		},
	)
	return []page.Part{
		{Name: "correction", Title: title, Table: table},
		{Name: "correction", Title: title, Figure: a.linesFigure(rows, "lines by which uncorrected is better")},
	}
}

func (a *analysis) correctionFinding(rows []*shift) string {
	eyes, within := 0, 0
	for _, s := range rows {
		if s.name == rows[0].name {
			eyes, within = eyes+len(s.eyes), within+s.asGood(oneLine)
		}
	}
	return fmt.Sprintf("%s: %s of %s see within one line of their corrected acuity without glasses. No eye has two visits.",
		rows[0].name, say.Count(within), say.Count(eyes))
}
