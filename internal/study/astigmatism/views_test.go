package astigmatism_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
	"iolbench/stats/infer"
)

var kit = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, astigmatism.Kind{}}}

func openFile(t *testing.T, name string) *study.Study {
	return kit.Open(t, testkit.Read(t, "testdata/"+name))
}

// fromR reads one of the tables that R wrote, as a map for each row.
func fromR(t *testing.T, name string) (rows []map[string]string) {
	records, err := csv.NewReader(strings.NewReader(testkit.Read(t, "testdata/"+name))).ReadAll()
	testkit.Must(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, key := range records[0] {
			row[key] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTheSummaryIsRs(t *testing.T) {
	p := kit.Show(t, openFile(t, "toric.csv"), "summary")
	rows := studytest.RowsBy(t, p, "summary", "formula")
	for _, want := range fromR(t, "summary.csv") {
		for key, text := range want {
			if key != "formula" {
				x := testkit.Number(t, text)
				testkit.Near(t, want["formula"]+" "+key, rows[want["formula"]].Number(key), x, 1e-8*math.Abs(x))
			}
		}
	}
	testkit.Contains(t, p.Finding, "0.359 D (Kane)", "differs from zero for Holladay 1 (0.33 D @ 2).")
}

func TestThePairsAreRs(t *testing.T) {
	s := openFile(t, "toric.csv")
	for metric, key := range map[string]string{"mean": "p_mean", "sd": "p_sd", "within:0.5": "p_within", "mae": "p_mae"} {
		rows := studytest.RowsBy(t, kit.Show(t, s, "pairs", "metric="+metric), "", "a", "b")
		for _, want := range fromR(t, "pairs.csv") {
			row := rows[want["a"]+"/"+want["b"]]
			if row == nil {
				row = rows[want["b"]+"/"+want["a"]]
			}
			got, p := row.Number("p"), testkit.Number(t, want[key])
			if metric == "mae" { // R has the paired t, whose statistic is the one that is resampled
				testkit.Near(t, "resampled p", got, p, 0.01)
				got = infer.StudentT(row.Number("statistic"), 39).Value()
			}
			testkit.Near(t, key, got, p, 1e-8*p)
		}
	}
}

func TestBothEyesAreClusteredAsInR(t *testing.T) {
	s, want := openFile(t, "clinic.csv"), testkit.ReadGolden(t, "testdata/reference.txt")
	show := func(view string, flags ...string) *page.Page {
		return kit.Show(t, s, view, append(flags, "eyes=both")...)
	}
	want.Check("centroid/A", 1e-8, studytest.RowsBy(t, show("summary"), "summary", "formula")["A"].Number("p_centroid"))
	for _, metric := range []string{"mean", "sd"} {
		want.Check("pair/"+metric, 1e-8, studytest.Rows(t, show("pairs", "metric="+metric), "")[0].Number("p"))
	}
	want.Check("groups/mean", 1e-8, studytest.RowsBy(t, show("groups", "metric=mean", "by=surgeon"), "", "formula")["A"].Number("p"))
	classes := studytest.RowsBy(t, show("subgroups"), "subgroups", "group")
	want.Check("orientation", 0, classes["with-the-rule"].Number("n"), classes["oblique"].Number("n"), classes["against-the-rule"].Number("n"))
	testkit.Near(t, "one eye each", studytest.Rows(t, kit.Show(t, s, "summary"), "summary")[0].Number("n"), 30, 0)
}

// R gives the far end of the interval of the difference of SDs.
func TestAMarginIsJudgedByRsInterval(t *testing.T) {
	s, bound := openFile(t, "clinic.csv"), testkit.ReadGolden(t, "testdata/reference.txt").Get("margin/sd")[0]
	for margin, want := range map[float64]string{
		bound + 1e-7: "is equivalent", bound - 1e-7: "is not shown to be non-inferior", 0.001: "is inferior",
	} {
		testkit.Contains(t, kit.Show(t, s, "pairs", "eyes=both", "metric=sd", fmt.Sprint("margin=", margin)).Finding, want)
	}
	_, err := kit.TryShow(t, s, "pairs", "metric=mean", "margin=0.1")
	testkit.Refuses(t, err, "needs an interval")
}

func TestAlpinsIsAsInR(t *testing.T) {
	s, want := openFile(t, "clinic.csv"), testkit.ReadGolden(t, "testdata/reference.txt")
	for start, flags := range map[string][]string{"cornea": {"eyes=both"}, "refraction": {"eyes=both", "before=refraction"}} {
		var means []float64
		for _, row := range studytest.Rows(t, kit.Show(t, s, "alpins", flags...), "alpins") {
			means = append(means, row.Number("mean"))
		}
		want.Check("alpins/"+start, 1e-8, means...)
	}
	for name, flags := range map[string][]string{"induced": {"eyes=both"}, "mirrored": {"eyes=both", "mirror=true"}} {
		row := studytest.RowsBy(t, kit.Show(t, s, "alpins", flags...), "surgeons", "surgeon")["S1"]
		want.Check(name+"/S1", 1e-8, studytest.Numbers(row, "x", "y")...)
	}
}

// By hand: 2 D at 90 becomes 0.5 D at 90, so three quarters of it is corrected, on its axis.
func TestAPlainAuditNeedsNoFormula(t *testing.T) {
	s := open(t, "Preop K1,Preop K2,Steep axis,Postop K1,Postop K2,Postop steep axis|43,45,90,43.75,44.25,90")
	rows := studytest.RowsBy(t, kit.Show(t, s, "alpins"), "alpins", "measure")
	testkit.Near(t, "index", rows["Correction index"].Number("mean"), 0.75, 1e-12)
	testkit.Near(t, "angle", rows["Angle of error"].Number("mean"), 0, 1e-12)
	testkit.Contains(t, kit.Show(t, s, "summary").Finding, "from 2.00 D (cornea before) to 0.50 D (cornea after)")
	for _, view := range []string{"matrix", "ranking", "groups"} {
		_, err := kit.TryShow(t, s, view)
		testkit.Refuses(t, err, "no formula")
	}
}

// The centroid and the shares are those of summary.csv.
func TestTheFiguresShowTheNumbers(t *testing.T) {
	s := openFile(t, "toric.csv")
	p := kit.Show(t, s, "vectors")
	first, last := studytest.Plot(t, p, "errors", 0), studytest.Plot(t, p, "errors", 2)
	if !slices.Equal(first.Rings, last.Rings) || len(first.Rings) == 0 {
		t.Errorf("the panels have the rings %v and %v", first.Rings, last.Rings)
	}
	testkit.Near(t, "centroid", studytest.Series(t, last, "centroid 0.33 D @ 2").X[0], 0.326108264, 1e-8)
	testkit.Near(t, "eyes", float64(len(studytest.Series(t, last, "40 eyes").X)), 40, 0)
	testkit.Contains(t, last.Cursor.Detail(0).Title, "line ")
	bars := studytest.Plot(t, kit.Show(t, s, "cumulative"), "errors", 0)
	testkit.Near(t, "within 0.50 D", studytest.Series(t, bars, "Kane").Y[1], 77.5, 0)
}

func BenchmarkPairs(b *testing.B) {
	file := string(synth.Toric(13301, 1))
	for b.Loop() {
		kit.Show(b, kit.Open(b, file), "pairs")
	}
}
