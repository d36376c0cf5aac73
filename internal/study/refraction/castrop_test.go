package refraction_test

import (
	"fmt"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// openCastrop is synthetic. In two other implementations, this eye and power give emmetropia when H is 0.
// The outcomes lie evenly about that.
func openCastrop(t *testing.T) *study.Study {
	t.Helper()
	var file strings.Builder
	file.WriteString("patient,al,k,acd,lt,iol_power,seq\n")
	for i := range 41 {
		fmt.Fprintf(&file, "P%d,23.5,44,3.2,4.6,21.169933,%.3f\n", i, float64(i-20)/40)
	}
	return kit.Open(t, file.String())
}

func TestCastropIsZeroedByH(t *testing.T) {
	rows := studytest.RowsBy(t, kit.Show(t, openCastrop(t), "constants", "only=Castrop"), "constants", "constant")
	testkit.Near(t, "H", rows["H"].Number("value"), 0, 1e-6)
	studytest.WantText(t, rows["H"], "how", "optimised")
}

func TestCastropTakesItsConstant(t *testing.T) {
	for _, form := range []string{"H=0", "Castrop=0", "castrop.h=0"} {
		p := kit.Show(t, openCastrop(t), "summary", "only=Castrop", "constant="+form)
		row := studytest.Rows(t, p, "summary")[0]
		testkit.Near(t, form, row.Number("mean"), 0, 1e-6)
		studytest.WantText(t, row, "errors", "fixed")
	}
	_, err := kit.TryShow(t, openBiometry(t), "constants", "constant=H=0")
	testkit.Refuses(t, err, "Castrop", "lt")
}

func TestCastropStartsUnpicked(t *testing.T) {
	rows := studytest.RowsBy(t, kit.Show(t, openCastrop(t), "summary"), "summary", "formula")
	if _, isPicked := rows["Castrop"]; isPicked || len(rows) != 5 {
		t.Errorf("%d formulas start picked; Castrop: %v", len(rows), isPicked)
	}
}

func TestACheckWithoutThicknessNamesCastropOnlyIfAsked(t *testing.T) {
	p, err := refraction.Check(kit.Settings(t, "constant=A=118"), typedEye(), nil)
	testkit.Must(t, err)
	if _, isListed := studytest.RowsBy(t, p, "check", "formula")["Castrop"]; isListed {
		t.Error("Castrop is listed")
	}
	p, err = refraction.Check(kit.Settings(t, "constant=A=118", "constant=H=0"), typedEye(), nil)
	testkit.Must(t, err)
	studytest.WantText(t, studytest.RowsBy(t, p, "check", "formula")["Castrop"], "note", "needs lt")
}

// By hand: the file's errors have a mean of 0.25.
func TestAFilesOwnCastropKeepsItsName(t *testing.T) {
	s := kit.Open(t, "al,k,acd,lt,iol_power,seq,Castrop PE\n23.5,44,3.2,4.6,21,0,0.6\n24,43,3.1,4.4,20,-0.5,-0.1\n")
	testkit.Near(t, "mean", studytest.Rows(t, kit.Show(t, s, "summary", "only=Castrop", "zero=false"), "")[0].Number("mean"), 0.25, 1e-12)
}
