package study_test

import (
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/loaders"
)

// Which way is better comes from each measure's meaning, and every pair must be found at its own rank.
func TestShadesAndRanksFollowThePairs(t *testing.T) {
	kit := studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}}}
	for _, c := range []struct {
		sample, setting string
		higherLeads     bool
	}{
		{"spheric", "order=name", false}, {"spheric", "metric=within:0.5", true}, {"spheric", "metric=mae", false},
		{"acuity", "order=group", true}, // in LogVA
	} {
		settings := kit.Settings(t, c.setting)
		s, err := kit.Kinds.Open(t.Context(), study.Input{Sources: []loaders.Source{{Path: "sample:" + c.sample}}}, settings)
		testkit.Must(t, err)
		part := func(name string) page.Part {
			view, err := s.View(name)
			testkit.Must(t, err)
			built, err := s.Build(t.Context(), view, settings)
			testkit.Must(t, err)
			return built.Page.Parts[0]
		}
		m, pairs := part("matrix").Matrix, part("pairs").Table
		pairs = pairs.Sorted(pairs.Columns[0], true)
		for _, pair := range study.Pairs(len(m.Names)) {
			row, column := pair[0], pair[1]
			shade, isHigher := m.Shade(row, column), m.Estimate.Cell(row).Number > m.Estimate.Cell(column).Number
			if shade != -m.Shade(column, row) || (shade != 0) != (m.Verdict(row, column) == page.Differs) ||
				shade != 0 && (shade > 0) != (isHigher == c.higherLeads) {
				t.Errorf("%v: %s against %s has shade %d", c, m.Names[row], m.Names[column], shade)
			}
			want := m.Detail(row, column).Pair
			at, found := pairs.RowOf(want)
			if got := pairs.Detail(at).Pair; !found || got != want && got != (page.Pair{A: want.B, B: want.A}) {
				t.Errorf("%v: the row of %v has %v", c, want, got)
			}
		}
	}
}
