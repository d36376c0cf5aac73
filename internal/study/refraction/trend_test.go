package refraction_test

import (
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// The values are from R's lm and splines::ns, with sandwich's vcovHC or vcovCL.
func TestTrend(t *testing.T) {
	s, want := openClinic(t)
	for name, flags := range map[string][]string{
		"right": {"where=eye=OD"},
		"few":   {"where=line<=61"},
		"both":  {"eyes=both"},
	} {
		p := kit.Show(t, s, "trend", flags...)
		slopes, points := studytest.RowsBy(t, p, "slopes", "formula"), studytest.Rows(t, p, "trend")
		for _, formula := range clinicFormulas {
			want.Check(name+"/tests/"+formula, 1e-7, studytest.Numbers(slopes[formula],
				"slope", "ci_low", "ci_high", "p", "p_curvature", "p_adj", "p_curvature_adj")...)
			var curve []float64
			for i, point := range points {
				if point["formula"].Text == formula && i%121%10 == 0 {
					curve = append(curve, studytest.Numbers(point, "x", "error", "ci_low", "ci_high")...)
				}
			}
			want.Check(name+"/curve/"+formula, 1e-7, curve...)
		}
	}
}

// The file was made with a level formula, a rising one and a U, in which R finds no slope.
func TestTrendTellsAUFromNoTrend(t *testing.T) {
	s, _ := openClinic(t)
	p := kit.Show(t, s, "trend", "eyes=both")
	testkit.Contains(t, p.Finding, "curve in Olsen;", "rises in Kane;", "no significant slope or curvature in Barrett.")
	if slope := studytest.RowsBy(t, p, "slopes", "formula")["Olsen"]; slope.Number("p_adj") < 0.05 {
		t.Error("the U has a slope, so it tests nothing")
	}
	testkit.Contains(t, studytest.Plot(t, p, "trend", 0).X.Label, "Axial length (mm)")
}

func TestTrendSaysWhatItCannotDo(t *testing.T) {
	s, _ := openClinic(t)
	testkit.Contains(t, kit.Show(t, s, "trend", "x=age", "eyes=both").Finding, "leaves out 2 eyes with no age")
	testkit.Contains(t, kit.Show(t, s, "trend", "where=line<12").Finding, "too few to test for a curve")
	_, err := kit.TryShow(t, s, "trend", "x=age", "where=age=60")
	testkit.Refuses(t, err, "values that vary")
	_, err = kit.TryShow(t, openErrors(t), "trend")
	testkit.Refuses(t, err, "--x")
}
