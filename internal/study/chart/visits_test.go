package chart_test

import (
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// By hand: in each layout, two eyes have a baseline, and they gain 0.6 and 0.4.
func TestChangeIsFromBeforeSurgery(t *testing.T) {
	const eyes = "id,eye,"
	for name, files := range map[string][]string{
		"a column beside rows": {eyes + "Preop CDVA,visit,CDVA|1,OD,0.6,1 month,0.1|1,OD,,3 months,0|2,OS,0.5,1 month,0.2|2,OS,0.5,3 months,0.1"},
		"days":                 {eyes + "Follow-up days,CDVA|1,OD,-7,0.6|1,OD,30,0.1|1,OD,90,0|2,OS,-5,0.5|2,OS,92,0.1"},
		"dates, and an eye with no baseline": {eyes + "Surgery date,Visit date,CDVA|1,OD,2024-01-15,2024-01-10,0.6|1,OD,2024-01-15,2024-04-15,0|" +
			"2,OS,2024-01-20,2024-01-13,0.5|2,OS,2024-01-20,2024-04-22,0.1|3,OD,2024-01-22,2024-02-24,0|3,OD,2024-01-22,2024-04-26,0"},
		"a file for each visit": {eyes + "CDVA 3m|1,OD,0|2,OS,0.1", eyes + "Preop CDVA logMAR|1,OD,0.6|2,OS,0.5"},
	} {
		for i := range files {
			files[i] = lines(files[i])
		}
		row := studytest.Rows(t, kit.Show(t, kit.Open(t, files...), "change"), "")[0]
		testkit.Near(t, name+": eyes", row.Number("n"), 2, 0)
		testkit.Near(t, name, row.Number("after")-row.Number("before"), -0.5, 1e-12)
	}
}

func TestFilesWithTheSameEyesAndLensesAreVisits(t *testing.T) {
	file := func(acuity string) string {
		text := "id,lens,UDVA logMAR"
		for _, eye := range []string{"1,A", "2,A", "3,A", "4,A", "5,B", "6,B", "7,B", "8,B"} {
			text += "|" + eye + "," + acuity
		}
		return lines(text)
	}
	s := kit.Open(t, file("0.6"), file("0.1"))
	testkit.Near(t, "mean", studytest.Rows(t, kit.Show(t, s, "summary", "visits=file1.csv,file2.csv"), "")[0].Number("mean"), 0.1, 1e-12)
}

func TestFilesThatNumberTheirOwnPatientsKeepTheirVisits(t *testing.T) {
	const header = "id,eye,visit,UDVA logMAR|"
	s, err := kit.TryOpen(study.Settings{}, lines(header+"1,OD,pre,0.6|1,OD,1 month,0"), lines(header+"1,OD,pre,0.4|1,OD,1 month,0.1"))
	testkit.Must(t, err)
	testkit.Contains(t, kit.Show(t, s, "summary").Finding, "0.00 logMAR", "0.10 logMAR")
}

func TestAFilterOnTheFollowUpTakesAnEarlierVisit(t *testing.T) {
	s := open(t, "id,eye,Follow-up days,CDVA|1,OD,-7,0.6|1,OD,30,0.2|1,OD,90,0")
	for filter, want := range map[string]float64{"followup_days>60": 0, "followup_days<60": 0.2} {
		testkit.Near(t, filter, studytest.Rows(t, kit.Show(t, s, "summary", "where="+filter), "")[0].Number("mean"), want, 0)
	}
}

func TestAFellowEyeWithNoLensIsInNoGroup(t *testing.T) {
	s := open(t, "id,Lens OD,Lens OS,UDVA OD,UDVA OS|1,A,,0,1|2,A,A,0,0|3,B,,0.1,1|4,B,B,0.1,0.1")
	testkit.Contains(t, kit.Show(t, s, "summary").Finding, "0.00 logMAR", "0.10 logMAR", "2 rows have no lens")
}
