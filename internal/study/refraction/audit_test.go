package refraction_test

import (
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// The values are from R's prop.test and qbinom.
func TestAuditOfTargets(t *testing.T) {
	s, want := openClinic(t)
	p := kit.Show(t, s, "audit", "where=eye=OD")
	for _, row := range studytest.Rows(t, p, "audit") {
		want.Check("audit/"+row["limit"].Exact(), 1e-9, studytest.Numbers(row, "n", "share", "ci_low", "ci_high")...)
	}
	surgeons := studytest.RowsBy(t, p, "funnel", "surgeon")
	for name, row := range surgeons {
		want.Check("funnel/"+name, 1e-9, studytest.Numbers(row, "n", "within_050", "within_050_low", "within_050_high")...)
	}
	studytest.WantText(t, surgeons["S6"], "within_050_outside", "below")
	studytest.WantText(t, studytest.Rows(t, p, "lacking")[0], "line", "8")
	testkit.Contains(t, p.Finding, "299 eyes", "above the NHS standard of 55%", "1 of 6 surgeons is below", "1 row")
	testkit.Contains(t, p.Heading(), "not zeroed")
	_, err := kit.TryShow(t, s, "audit", "zero")
	testkit.Refuses(t, err, "--zero does not apply")
}

func TestAnAnonymousAuditNamesNoSurgeon(t *testing.T) {
	s, _ := openClinic(t)
	all := studytest.Dump(kit.Show(t, s, "audit", "anonymise"))
	if strings.Contains(all, "S6") || !strings.Contains(all, "Surgeon 6") {
		t.Error("the surgeons are not anonymised")
	}
}

// By hand: the eyes miss their targets by 0.25, 0.5, 0.75 and 5 D.
func TestAnAuditKeepsWhatTheFormulasLeaveOut(t *testing.T) {
	for _, file := range []string{
		"Target refraction,Postop SE\nplano,0.25\n-0.5,0\n-0.25,-1\n0,5\n",
		"Target (D),Postop SE,Kane pred,Barrett pred\n0,0.25,0.1,0.2\n-0.5,0,-0.4,-0.3\n-0.25,-1,-0.3,\n0,5,0.1,0\n",
	} {
		p := kit.Show(t, kit.Open(t, file), "audit")
		testkit.Contains(t, p.Finding, "Of 4 eyes, 50.0% are within 0.50 D", "75.0% are within 1.00 D")
	}
}

func TestOnlyARefractionIsATarget(t *testing.T) {
	for _, cells := range [][2]string{{"near", "distance"}, {"21.5", "18"}} {
		s := kit.Open(t, "Target,Postop SE,Kane pred\n"+cells[0]+",0.25,0.1\n"+cells[1]+",0,-0.2\n")
		_, err := kit.TryShow(t, s, "audit")
		testkit.Refuses(t, err, "--col target=")
	}
}

func TestATargetInEachFormulasRowIsNotTheSurgeons(t *testing.T) {
	s := kit.Open(t, "patient,formula,Target,Postop SE,error\n"+
		"A,Kane,-0.2,0,0.2\nA,Barrett,-0.3,0,0.3\nB,Kane,-0.1,-0.5,-0.4\nB,Barrett,-0.4,-0.5,-0.1\n")
	_, err := kit.TryShow(t, s, "audit")
	testkit.Refuses(t, err, "--col target=")
}
