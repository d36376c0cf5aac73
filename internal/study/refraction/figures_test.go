package refraction_test

import (
	"slices"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

var (
	clinicFormulas = []string{"Barrett", "Kane", "Olsen"}
	// clinicGroups has R's name for each group.
	clinicGroups = map[string]string{"All eyes": "All", "North": "North", "South": "South"}
)

// openClinic gives the file that testdata/figures.R makes, with R's results on it.
func openClinic(t *testing.T) (*study.Study, testkit.Golden) {
	t.Helper()
	return kit.Open(t, testkit.Read(t, "testdata/clinic.csv")), testkit.ReadGolden(t, "testdata/figures.txt")
}

// The values are from R's boxplot.stats.
func TestBoxes(t *testing.T) {
	s, want := openClinic(t)
	p := kit.Show(t, s, "boxes", "by=group", "eyes=both")
	for _, part := range []string{"signed", "absolute"} {
		rows := studytest.Rows(t, p, part)
		testkit.Near(t, "rows", float64(len(rows)), 9, 0)
		for _, row := range rows {
			got := studytest.Numbers(row, "whisker_low", "hinge_low", "median", "hinge_high", "whisker_high", "outliers")
			want.Check(part+"/"+clinicGroups[row["group"].Text]+"/"+row["formula"].Text, 1e-9, got...)
		}
	}
	north := studytest.Plot(t, p, "signed", 1)
	median := studytest.Series(t, north, "median").X[0]
	testkit.Near(t, "the first median drawn", median, want.Get("signed/North/" + north.Y.Names[0])[2], 1e-9)
}

// The values are R's. A band begins where the last one's share ends.
func TestShares(t *testing.T) {
	s, want := openClinic(t)
	p := kit.Show(t, s, "shares", "by=group", "eyes=both")
	for _, row := range studytest.Rows(t, p, "shares") {
		got := studytest.Numbers(row, "within_025", "within_050", "within_075", "within_100")
		want.Check("shares/"+clinicGroups[row["group"].Text]+"/"+row["formula"].Text, 1e-9, got...)
	}
	south := studytest.Plot(t, p, "shares", 2)
	bar := studytest.Series(t, south, "within 0.75 D")
	testkit.Near(t, "the third band's start", bar.X[0]-bar.Width/2, want.Get("shares/South/" + south.Y.Names[0])[1], 1e-9)
}

// The values are R's, with each formula's mean over all the eyes taken away.
func TestSummaryByGroup(t *testing.T) {
	s, want := openClinic(t)
	p := kit.Show(t, s, "summary", "by=group", "eyes=both", "zero")
	for _, part := range []string{"subgroups", "found"} {
		for _, row := range studytest.Rows(t, p, part) {
			got := studytest.Numbers(row, "mean_as_found", "sd_as_found", "mae_as_found", "mae", "within_050")
			want.Check("found/"+clinicGroups[row["group"].Text]+"/"+row["formula"].Text, 1e-9, got...)
		}
	}
}

func TestAComputedFormulaWithNoConstantHasNothingAsFound(t *testing.T) {
	p := kit.Show(t, openBiometry(t), "summary", "by=lens")
	row := studytest.Rows(t, p, "subgroups")[0]
	studytest.WantText(t, row, "mean_as_found", "")
	studytest.WantText(t, row, "within_050_as_found", "")
	testkit.Contains(t, strings.Join(p.Notes, " "), "a_constant")
}

// The values are from R's mean, sd and quantile.
func TestCohort(t *testing.T) {
	s, want := openClinic(t)
	p := kit.Show(t, s, "cohort", "eyes=both")
	rows := studytest.Rows(t, p, "cohort")
	for group, name := range clinicGroups {
		find := func(key, level string) studytest.Row {
			return rows[slices.IndexFunc(rows, func(row studytest.Row) bool {
				return row["characteristic"].Text == key && row["level"].Text == level && row["group"].Text == group
			})]
		}
		for _, key := range []string{"age", "al"} {
			got := studytest.Numbers(find(key, ""), "n", "mean", "sd", "min", "q1", "median", "q3", "max")
			want.Check("cohort/"+name+"/"+key, 1e-9, got...)
		}
		patients, women := find("patients", ""), find("sex", "F")
		want.Check("cohort/"+name+"/counts", 1e-9, patients.Number("n"), women.Number("n"), women.Number("percent"))
	}
	all := studytest.Dump(p)
	testkit.Contains(t, all, "Axial length (mm)", "not recorded")
	if strings.Contains(all, "P001") || strings.Contains(all, "S6") {
		t.Error("the cohort names a patient or a surgeon")
	}
}

// By construction 120 of the file's 300 patients have two eyes.
func TestFlow(t *testing.T) {
	s, _ := openClinic(t)
	p := kit.Show(t, s, "cohort")
	var remaining []float64
	for _, row := range studytest.Rows(t, p, "flow") {
		remaining = append(remaining, row.Number("remaining"))
	}
	if !slices.Equal(remaining, []float64{420, 300, 300}) {
		t.Errorf("the rows that remain are %v", remaining)
	}
	testkit.Contains(t, p.Finding, "300 eyes of 300 patients", "420 rows")
}

// The values are from R's cor.test.
func TestCaseloadCorrelation(t *testing.T) {
	s, want := openClinic(t)
	row := studytest.Rows(t, kit.Show(t, s, "surgeons", "only=Kane", "eyes=both"), "correlation")[0]
	want.Check("caseload", 1e-8, studytest.Numbers(row, "n", "r", "p")...)
}
