package astigmatism_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

// lines makes a file of rows that are apart by a bar.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") + "\n" }

func open(t *testing.T, file string, flags ...string) *study.Study {
	t.Helper()
	s, err := kit.TryOpen(kit.Settings(t, flags...), lines(file))
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	return s
}

// lastEye writes out each vector that the eyes view has for its last row.
func lastEye(t *testing.T, s *study.Study) string {
	t.Helper()
	table := kit.Show(t, s, "eyes", "eyes=both").Parts[0].Table
	var all []string
	for _, column := range table.Columns {
		if column.Key == "" {
			all = append(all, column.Title+" "+column.Cell(table.Rows-1).Exact())
		}
	}
	return strings.Join(all, "; ")
}

// By hand: -0.75 x 90 is +0.75 x 180, and a prediction of -0.25 x 180 is 1 D from it.
func TestLayouts(t *testing.T) {
	const after, kane, cornea = "Refraction after 0.75 D @ 180", "Kane 1.00 D @ 180; ", "Cornea before 2.00 D @ 80; "
	for file, want := range map[string]string{
		"cylinder,axis,Kane predicted cyl,Kane predicted axis|-0.75,90,-0.25,180":                                                           kane + after,
		"cylinder,axis,Kane predicted cyl,Kane predicted axis|0.75,0,0.25,90":                                                               kane + after,
		"Cyl,Axis,PredCylKane,PredAxisKane|-0.75,x90,-0.25,0":                                                                               kane + after,
		"Cyl,Axis,Kane residual cyl,Axis|-0.75 DC,90\u00b0,-0.25,180":                                                                       kane + after,
		"Postop refraction,Kane predicted|+0.25/-0.75x90,-0.25 @ 180":                                                                       kane + after,
		"Refraction,Kane predicted|+0.25/-0.75x90,-0.25x180|-0.50,-0.25x180":                                                                "Kane 0.25 D @ 180; Refraction after 0.00 D",
		"Sph,Cyl,Axis,Kane pred cyl,Kane pred axis|0,-0.75,90,0,|-0.5,,,-0.25,180":                                                          "Kane 0.25 D @ 180; Refraction after 0.00 D",
		"id,Postop,,Kane predicted,|,Cyl,Axis,Cyl,Axis|1,-0.75,90,-0.25,180":                                                                kane + after,
		"id,Cyl OD,Axis OD,Cyl OS,Axis OS,Kane pred cyl OD,Kane pred axis OD,Kane pred cyl OS,Kane pred axis OS|1,0,,-0.75,90,0,,-0.25,180": kane + after,
		"id,Cyl 1w,Axis 1w,Cyl 3m,Axis 3m,Kane pred cyl,Kane pred axis|1,-1.5,10,-0.75,90,-0.25,180":                                        kane + after,
		"Refraction|+0.25/-0.75x90|plano|+0.5 DS|-0.25 DS":                                                                                  "Refraction after 0.00 D",
		"Axis,Preop cyl,Axis,Postop cyl|170,-2,90,-0.75":                                                                                    "Refraction before 2.00 D @ 80; " + after,
		"R1,R1 axis,R2,R2 axis,Cyl,Axis|7.849,170,7.5,80,-0.75,90":                                                                          cornea + after,
		"K1,K2,A1,A2,Cyl,Axis|43,45,170,80,-0.75,90":                                                                                        cornea + after,
		"Preop Ks,Cyl,Axis|43.00@170 / 45.00@80,-0.75,90":                                                                                   cornea + after,
		"Cyl,Axis,Kane PRA,Kane PRA axis|-0.75,90,-0.25,180":                                                                                kane + after,
		"Cyl,Axis,Kane TK residual,Kane TK residual axis|-0.75,90,-0.25,180":                                                                "Kane TK 1.00 D @ 180; " + after,
		"Cyl,Axis,H2 total SIA predicted cyl,H2 total SIA axis|-0.75,90,-0.25,180":                                                          "H2 total SIA 1.00 D @ 180; " + after,
		"Cyl,Axis,EVO2.0PredCyl,EVO2.0PredAxis|-0.75,90,-0.25,180":                                                                          "EVO2.0 1.00 D @ 180; " + after,
		"Z CALC.x,Z CALC.y,Barrett Toric.x,Barrett Toric.y|1,0,0,0.5":                                                                       "Z CALC 1.00 D @ 180; Barrett Toric 0.50 D @ 45",
		"Kane.x,Kane.y|1,0":                    "Kane 1.00 D @ 180",
		"Kane error cyl,Kane error axis|1,180": "Kane 1.00 D @ 180",
		"K1,Axis,K2,Axis,IOL cyl,Axis,Postop cyl,Axis|43,170,45,80,2.25,82,-0.75,90": cornea + after,
		"K1,K1 axis,K2,Cyl,Axis|45,80,43,-0.75,90":                                   cornea + after,
		"Flat K,Steep K,Flat axis,Cyl,Axis|43,45,170,-0.75,90":                       cornea + after,
		"K1,K2,Cyl,Axis|43@170,45.00 @ 80,-0.75,90":                                  cornea + after,
		"Corneal astigmatism,Axis,Postop cyl,Postop axis|-2,170,-0.75,90":            cornea + after,
		"id,visit,Cyl,Axis|1,preop,-2,170|1,1 month,-0.75,90":                        "Refraction before 2.00 D @ 80; " + after,
	} {
		if got := lastEye(t, open(t, file)); got != want {
			t.Errorf("%s\n gives %s\n  want %s", file, got, want)
		}
	}
}

func TestWhatCouldBeTwoThingsIsAskedAbout(t *testing.T) {
	for file, words := range map[string][]string{
		"Cyl,Axis,Kane pred cyl,Kane pred axis|0.75,90,-0.25,180":                                              {"--sign Cyl=plus", "--sign Cyl=minus"},
		"Sph,Cyl,Axis,SE,Kane pred cyl,Kane pred axis|0,1,90,-0.5,0.2,9|1,1,90,0.5,0.2,9|0,0.5,90,-0.25,0.2,9": {"--sign Cyl=minus"},
		"K1,K2,Axis,Postop cyl,Postop axis|43,45,80,-0.75,90":                                                  {"either meridian", "--col steep_axis="},
		"Cyl,Axis,Kane cyl,Kane axis|-0.75,90,-0.27,180":                                                       {"predicted_cylinder=Kane cyl", "error_cylinder=Kane cyl"},
		"Cyl,Axis,Kane pred cyl,Kane pred axis,EVO pred cyl|-0.75,90,-0.25,180,-0.3":                           {"no column is the axis of \"EVO pred cyl\""},
		"id,Cyl 1m,Axis 1m,Cyl 3m,Axis 3m|A,-0.5,90,0.5,90":                                                    {"--sign 'Cyl 3m=minus'"},
		"IOL cyl,Planned axis,Achieved axis,Residual cyl|2.25,10,12,-0.5":                                      {"or of the lens"},
		"Preop cyl,Axis,Planned cyl,Axis,Postop cyl,Axis|-2,5,2.25,95,-0.5,90":                                 {"may be the lens's cylinder"},
		"Corneal astig,Axis,Post corneal astig,Axis|2,90,0.3,90":                                               {"of the posterior cornea"},
		"Cyl,Axis,Barrett TK cyl,Axis|-0.75,90,-0.27,180":                                                      {"predicted_cylinder=Barrett TK cyl"},
		"Kane.x,Kane.y,EVO predicted.x,EVO predicted.y|1,0,0.2,0.1":                                            {"an error or a prediction"},
		"Kane pred cyl,Kane pred axis|-0.25,180":                                                               {"no column is the cylinder that was achieved"},
		"Formula,Cyl,Axis,Predicted cyl,Predicted axis|A,-0.75,90,-0.25,180|B,-0.75,90,-0.5,90":                {"a row for each formula"},
	} {
		_, err := kit.TryOpen(study.Settings{}, lines(file))
		testkit.Refuses(t, err, words...)
	}
}

func TestTheAnswersWork(t *testing.T) {
	for flag, file := range map[string]string{
		"sign=minus":                      "Cyl,Axis,Kane pred cyl,Kane pred axis|0.75,90,-0.25,180",
		"sign=Cyl 3m=minus":               "id,Cyl 1m,Axis 1m,Cyl 3m,Axis 3m,Kane pred cyl,Kane pred axis|A,-0.5,90,0.75,90,-0.25,180",
		"sign=Cyl=plus":                   "Cyl,Axis,Kane pred cyl,Kane pred axis|0.75,180,-0.25,180",
		"col=predicted_cylinder=Kane cyl": "Cyl,Axis,Kane cyl,Kane axis|-0.75,90,-0.25,180",
		"col=axis=Grad":                   "Cyl,Grad,Kane pred cyl,Kane pred axis|-0.75,90,-0.25,180",
	} {
		testkit.Contains(t, lastEye(t, open(t, file, flag)), "Kane 1.00 D @ 180")
	}
	testkit.Contains(t, lastEye(t, open(t, "K1,K2,Axis,Postop cyl,Postop axis|43,45,170,-0.75,90", "col=flat_axis=#3")), "2.00 D @ 80")
}

// The sample is in minus form. Its outcome in plus form is read alike, and with the signs merely dropped it is asked about.
func TestOtherColumnsBearOutASign(t *testing.T) {
	const cylinder, axis = 11, 12
	rewritten := func(turn float64) string {
		rows := strings.Split(strings.TrimSpace(string(synth.Toric(300, 1))), "\n")
		for i := 1; i < len(rows); i++ {
			cells := strings.Split(rows[i], ",")
			if cells[cylinder] = strings.TrimPrefix(cells[cylinder], "-"); cells[axis] != "" {
				cells[axis] = fmt.Sprint(math.Mod(testkit.Number(t, cells[axis])+turn, 180))
			}
			rows[i] = strings.Join(cells, ",")
		}
		return strings.Join(rows, "\n")
	}
	finding := func(file string) string { return kit.Show(t, kit.Open(t, file), "summary").Finding }
	testkit.Contains(t, finding(rewritten(90)), finding(string(synth.Toric(300, 1))))
	_, err := kit.TryOpen(study.Settings{}, rewritten(0))
	testkit.Refuses(t, err, "form\n    --sign cylinder=minus")
}

func TestABadAxisIsListedWithItsLine(t *testing.T) {
	s := open(t, "Cyl,Axis,Kane pred cyl,Kane pred axis|-0.75,90,-0.25,180|-0.5,190,0,|-0.5,,0,|0,,-0.25x200,")
	var listed []string
	for _, row := range studytest.Rows(t, kit.Show(t, s, "data"), "rows") {
		listed = append(listed, row.Text("line")+" "+row.Text("column")+" "+row.Text("note"))
	}
	testkit.Contains(t, strings.Join(listed, "\n"), "3 2 impossible axis", "4 2 a cylinder of -0.5 D has no axis", "5 3 impossible axis")
	testkit.Contains(t, kit.Show(t, s, "summary").Finding, "3 of 4 eyes are left out")
}

func TestCellsThatContradictEachOtherAreListed(t *testing.T) {
	s := open(t, "K1,K1 axis,K2,K2 axis,Sph,Cyl,Axis,SE|43,10,45,10,0,-0.5,90,-0.25|43,10,45,100,0,,,-0.5")
	testkit.Contains(t, studytest.Dump(kit.Show(t, s, "data")), "not square to the other meridian", "the spherical equivalent is not the sphere")
}

func TestVectorsAreNoFormulasOfTheSphericalEquivalent(t *testing.T) {
	s := open(t, "Barrett PE,Kane.x,Kane.y,Cyl,Axis,EVO predicted cyl,EVO predicted axis|0.3,0.1,-0.2,-0.5,90,-0.2,4|-0.2,-0.3,0.4,0,,-0.1,8")
	if len(s.Data.Items) != 1 || s.Data.Kind != refraction.Name || len(s.OtherKinds()) != 1 {
		t.Errorf("it is a study of %s, with %d formulas and %d other studies", s.Data.Kind, len(s.Data.Items), len(s.OtherKinds()))
	}
	if s := open(t, "Formula X,Formula Y|0.31,0.2|-0.2,-0.43"); s.Data.Kind != refraction.Name {
		t.Errorf("Formula X and Formula Y are a study of %s", s.Data.Kind)
	}
}

// By hand: the x of the two eyes are 1 and 0.5.
func TestStackedFilesKeepARenamedFormulasVectors(t *testing.T) {
	s, err := kit.TryOpen(kit.Settings(t, "rename=Kn=Kane"), lines("Kane.x,Kane.y|1,0"), lines("Kn.x,Kn.y|0.5,0"))
	testkit.Must(t, err)
	testkit.Near(t, "x", studytest.Rows(t, kit.Show(t, s, "summary"), "summary")[0].Number("x"), 0.75, 1e-12)
}

func FuzzColumns(f *testing.F) {
	f.Add("K1", "Axis", "43.5@90")
	f.Add("Preop Rx", "A.x", "-1/-0.5x3")
	f.Fuzz(func(t *testing.T, first, second, cell string) {
		file := fmt.Sprintf("Cyl,Axis,%q,%q,A pred cyl,A pred axis\n-1,5,%[3]q,90,-0.2,4\n0,,0.5,%[3]q,0,\n", first, second, cell)
		s, err := kit.TryOpen(study.Settings{}, file)
		if err != nil {
			return
		}
		for _, view := range s.Views() {
			if p, err := s.Show(t.Context(), view, study.Settings{}); err == nil {
				testkit.Lacks(t, studytest.Dump(p), "%!")
			}
		}
	})
}
