package chart_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/report"
	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

// fromR makes a file of some of R's samples, as the groups of one measure.
func fromR(t *testing.T, groups ...string) (*study.Study, testkit.Golden) {
	g := testkit.ReadGolden(t, "../../../stats/means/testdata/golden.txt")
	file := "patient,lens,UDVA logMAR"
	for _, group := range groups {
		for i, x := range g.Get(group) {
			file += fmt.Sprintf("|P%g,%s,%g", g.Get(group + ".patient")[i], group, x)
		}
	}
	return open(t, file), g
}

func TestPairsFromTheFileMatchR(t *testing.T) {
	s, g := fromR(t, "a", "b")
	row := studytest.Rows(t, kit.Show(t, s, "pairs"), "")[0]
	g.Check("welch", 1e-8, studytest.Numbers(row, "statistic", "p", "ci_low", "ci_high")...)
	g.Check("rank.ties", 1e-8, row.Number("p_rank"))
	studytest.WantText(t, row, "measure", "UDVA")

	s, g = fromR(t, "f", "h")
	g.Check("mixed", 1e-8, studytest.Numbers(studytest.Rows(t, kit.Show(t, s, "pairs"), "")[0], "difference", "statistic")...)
}

// R's interval of a - b gives the most that each can lose.
func TestTheVerdictTurnsAtRsBound(t *testing.T) {
	s, g := fromR(t, "a", "b")
	loss := -g.Get("welch")[2]
	for margin, want := range map[float64]string{loss + 1e-4: "b is non-inferior to a", loss - 1e-4: "b is not shown to be non-inferior to a"} {
		testkit.Contains(t, kit.Show(t, s, "pairs", "control=a", fmt.Sprint("margin=", margin)).Finding, want)
	}
}

func TestChangeFromTheFileMatchesRsPairedTest(t *testing.T) {
	g := testkit.ReadGolden(t, "../../../stats/means/testdata/golden.txt")
	file := "patient,CDVA 3m logMAR,CDVA preop logMAR"
	for i, x := range g.Get("a") {
		file += fmt.Sprintf("|P%d,%g,%g", i, x, g.Get("e")[i])
	}
	row := studytest.Rows(t, kit.Show(t, open(t, file), "change"), "")[0]
	testkit.Near(t, "p", row.Number("p"), g.Get("paired")[1], 1e-10)
	testkit.Near(t, "the lower end", row.Number("ci_low"), g.Get("paired")[2], 1e-10)
}

// The expected values of the tests below are worked by hand.

func TestSharesCompareAfterRounding(t *testing.T) {
	row := studytest.Rows(t, kit.Show(t, open(t, "UDVA|20/16|20/25|0.10|20/25-1|20/40|0|0.31|20/32"), "summary"), "")[0]
	got := fmt.Sprint(studytest.Numbers(row, "share_20_16", "share_20_20", "share_20_25", "share_20_32", "share_20_40"))
	testkit.Contains(t, got, "[12.5 25 50 75 87.5]")
}

func TestTheFamilyIsEveryPairAtEveryPickedMeasure(t *testing.T) {
	s := kit.Open(t, string(synth.Chart(30, 1)))
	for flags, want := range map[string]int{"": 18, "measure=ucva,UNVA": 6, "except=EDOF": 6, "measure=all": 48, "measure=-1.5": 3} {
		rows := studytest.Rows(t, kit.Show(t, s, "pairs", strings.Fields(flags)...), "")
		if len(rows) != want {
			t.Fatalf("%q gives %d pairs", flags, len(rows))
		}
		testkit.Near(t, "Holm's first", rows[0].Number("p_adj")/rows[0].Number("p"), float64(want), 1e-9)
	}
	matrix := kit.Show(t, s, "matrix", "cells=difference", "control=EDOF").Parts[0].Matrix
	means := studytest.RowsBy(t, kit.Show(t, s, "summary"), "", "measure", "group")
	testkit.Contains(t, matrix.Names[4]+" "+matrix.ColumnName(1), "UNVA Monofocal vs EDOF")
	testkit.Near(t, "its cell", matrix.Cell(4, 1).Number, means["UNVA/Monofocal"].Number("mean")-means["UNVA/EDOF"].Number("mean"), 1e-12)
	if matrix.Shade(4, 1) >= 0 {
		t.Error("the monofocal lens is not shaded as the worse at near")
	}
}

func TestVisitsAreNeverPooled(t *testing.T) {
	s := open(t, "id,eye,lens,visit,UDVA|1,OD,,3m,0|1,OD,A,preop,0.5|2,OD,A,preop,0.9|3,OS,A,3m,0.3|3,OS,A,1w,0.2|3,OS,A,preop,0.1")
	p := kit.Show(t, s, "summary")
	testkit.Near(t, "the last mean", studytest.Rows(t, p, "")[0].Number("mean"), 0.15, 1e-12)
	testkit.Contains(t, p.Finding, "1 eye seen earlier missed visit 3m")
	testkit.Near(t, "the first", studytest.Rows(t, kit.Show(t, s, "summary", "visit=preop"), "")[0].Number("mean"), 0.5, 1e-12)
	lines := studytest.Rows(t, kit.Show(t, s, "change"), "lines")[0]
	testkit.Contains(t, fmt.Sprint(studytest.Numbers(lines, "n", "lost_2", "gained_3_or_more")), "[2 1 1]")
	without := studytest.Rows(t, kit.Show(t, s, "summary", "exclude=line 7=torn"), "")[0]
	testkit.Near(t, "without an eye that an earlier line names", without.Number("mean"), 0, 1e-12)
}

func TestEachEyesOwnDatesAreItsFirstAndLast(t *testing.T) {
	s := open(t, "id,eye,date,UDVA|1,OD,2024-03-25,0|1,OD,2024-01-15,0.5|1,OD,2024-02-01,0.9|2,OS,2024-06-13,0.2|2,OS,2024-05-20,0.4")
	row := studytest.Rows(t, kit.Show(t, s, "change"), "")[0]
	testkit.Near(t, "the change", row.Number("difference"), -0.35, 1e-12)
}

func TestABinocularAcuityCountsOnce(t *testing.T) {
	s := open(t, "id,eye,lens,UDVA OU logMAR|1,OD,A,0|1,OS,A,0|2,OD,A,0.3|2,OS,A,|3,OD,A,0.9|3,OS,B,0.9|4,OD,A,0.5|4,OS,A,0.7")
	p := kit.Show(t, s, "summary")
	testkit.Contains(t, fmt.Sprint(studytest.Numbers(studytest.Rows(t, p, "")[0], "n", "mean")), "[2 0.15]")
	testkit.Contains(t, p.Finding, "1 patient with an eye in each of two groups", "1 patient whose rows disagree")
}

func TestDepthOfFocusAndItsBound(t *testing.T) {
	s := open(t, "lens,Defocus 0,Defocus -1,Defocus -2|A,0,0.1,0.4|A,0,0.1,0.6|B,0,0.1,0.1|B,0,0.2,0.2")
	p := kit.Show(t, s, "defocus")
	depths := studytest.RowsBy(t, p, "depth", "group")
	testkit.Near(t, "A", depths["A"].Number("depth"), 1.25, 1e-12)
	testkit.Near(t, "B", depths["B"].Number("depth"), math.NaN(), 0)
	testkit.Contains(t, p.Finding, "1.25 D with A and at least 2.00 D with B")
}

func TestAFindingSaysWhatWouldChangeAReadersMind(t *testing.T) {
	for _, c := range []struct{ file, view, want string }{
		{"lens,UDVA,UNVA|A,0,0|A,0.1,0.1|B,0,0.9|B,0.1,", "pairs", "no test of B at UNVA (1 patient). Values are missing for UNVA (1 of 2 B)"},
		{"id,UDVA pre,UDVA post,CDVA pre,CDVA post|1,0.5,0,0,0.3|2,0.6,0.1,0,0.34|3,0.5,0.1,0,0.3", "change",
			"What got worse: CDVA by 0.31 from pre to post. 3 of 3 lost two lines or more of CDVA"},
		{"id,visit,UDVA,DF 0,DF -1,DF -2|1,1w,0,,,|2,1w,0,,,|1,3m,0,0,0.4,0.1", "defocus",
			"0.50 D (back within the line at -2.00 D). 1 eye seen earlier missed visit 3m"},
	} {
		testkit.Contains(t, kit.Show(t, open(t, c.file), c.view).Finding, c.want)
	}
	s, _ := fromR(t, "a", "e")
	testkit.Contains(t, kit.Show(t, s, "pairs").Heading(), "paired t test")
}

func TestUncorrectedAgainstCorrected(t *testing.T) {
	row := studytest.Rows(t, kit.Show(t, open(t, "UDVA,CDVA|0,0|20/25,20/20|0.3,0|0.2,"), "change"), "correction")[0]
	testkit.Near(t, "the same", row.Number("same_or_better"), 100.0/3, 1e-9)
	testkit.Near(t, "within a line", row.Number("within_one_line"), 200.0/3, 1e-9)
}

func TestTheOrderOfRowsChangesNothing(t *testing.T) {
	testkit.PropertyRuns(t, 5, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		file := string(synth.Chart(24, seed))
		rows := strings.Split(strings.TrimSpace(file), "\n")
		rand.New(rand.NewPCG(seed, 1)).Shuffle(len(rows)-1, func(i, j int) { rows[i+1], rows[j+1] = rows[j+1], rows[i+1] })
		sorted, shuffled := kit.Open(t, file), kit.Open(t, strings.Join(rows, "\n"))
		for view, table := range map[string]string{"pairs": "", "summary": "", "defocus": "depth", "change": ""} {
			want := studytest.Rows(t, kit.Show(t, sorted, view), table)
			if got := studytest.Rows(t, kit.Show(t, shuffled, view), table); fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s: got %v, want %v", view, got, want)
			}
		}
	})
}

func TestAReportHasBothStudiesAndNoNames(t *testing.T) {
	s := kit.Open(t, string(synth.Biometry(200, 1)))
	r, err := report.Assemble(t.Context(), s, kit.Settings(t, "margin=0.1", "only=T2,Haigis", "where=al>22"), report.Options{Strict: true})
	testkit.Must(t, err)
	all := r.Title + r.Methods + fmt.Sprint(r.Findings, r.Facts)
	for _, p := range r.Pages {
		all += studytest.Dump(p)
	}
	testkit.Contains(t, all, "IOL formula study and chart acuity study", "non-inferior", "Welch", "Haigis")
	testkit.Lacks(t, all, "P0001", "S01")

	r, err = report.Assemble(t.Context(), s, kit.Settings(t, "study=refraction"), report.Options{Strict: true})
	testkit.Must(t, err)
	testkit.Lacks(t, r.Methods, "Welch")
}

func BenchmarkViews(b *testing.B) {
	for _, eyes := range []int{1000, 100_000} {
		loaded := kit.Open(b, string(synth.Chart(eyes*100/184, 1)))
		for _, view := range loaded.Views() {
			b.Run(fmt.Sprint(view.Name, "/", eyes), func(b *testing.B) {
				for b.Loop() {
					kit.Show(b, &study.Study{Kind: loaded.Kind, Data: loaded.Data}, view.Name)
				}
			})
		}
	}
}
