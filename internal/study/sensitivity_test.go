package study_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

var allKinds = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}, chart.Kind{}, astigmatism.Kind{}}}

// Each row is run again on a study that has computed nothing, by the setting that Enter would give it.
func TestEachRowOfSensitivityIsItsOwnAnalysis(t *testing.T) {
	withGaps := strings.Replace(string(synth.Toric(120, 2)), ",0,,synthetic", ",,,synthetic", 1)
	for _, file := range []string{string(synth.Biometry(200, 1)), withGaps, string(synth.Chart(30, 1)), string(synth.Acuity(8, 8, 1))} {
		p := allKinds.Show(t, allKinds.Open(t, file), "sensitivity")
		rows := studytest.Rows(t, p, "sensitivity")
		if len(rows) < 4 {
			t.Errorf("there are only %d analyses", len(rows))
		}
		for i, row := range rows {
			action := p.Parts[0].Table.Action(i, 0)
			var flags []string
			for _, value := range action.Values {
				flags = append(flags, action.Flag+"="+value)
			}
			difference, adjusted := resultOf(t, allKinds.Open(t, file), row, flags)
			testkit.Near(t, row.Text("analysis"), row.Number("difference"), difference, 1e-12)
			testkit.Near(t, row.Text("analysis")+", p", row.Number("p_adj"), adjusted, 1e-12)
		}
	}
}

// resultOf finds a row's pair in the view that tests it.
func resultOf(t *testing.T, s *study.Study, row studytest.Row, flags []string) (difference, adjusted float64) {
	if s.Data.Kind == acuity.Name {
		test := studytest.Rows(t, allKinds.Show(t, s, "groups", flags...), "groups")[0]
		return test.Number("difference"), max(test.Number("p"), test.Number("p_rank"))
	}
	for _, pair := range studytest.Rows(t, allKinds.Show(t, s, "pairs", flags...), "") {
		switch names := pair.Text("a") + pair.Text("b"); {
		case s.Data.Kind == chart.Name && pair.Text("measure") != row.Text("at"):
		case names == row.Text("a")+row.Text("b"):
			return pair.Number("difference"), pair.Number("p_adj")
		case names == row.Text("b")+row.Text("a"):
			return -pair.Number("difference"), pair.Number("p_adj")
		}
	}
	t.Fatalf("%v gives no such pair", flags)
	return 0, 0
}

// By construction: Kane's errors are half Barrett's at the large centre, and as large at the small one.
func TestAVerdictThatRestsOnOneCentre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	file := "centre,Kane PE,Barrett PE\n"
	for eye := range 330 {
		centre, scale := "North", 0.25
		if eye >= 300 {
			centre, scale = "South", 0.5
		}
		file += fmt.Sprintf("%s,%.3f,%.3f\n", centre, scale*random.NormFloat64(), 0.5*random.NormFloat64())
	}
	s := allKinds.Open(t, file)
	testkit.Contains(t, allKinds.Show(t, s, "sensitivity").Finding, "Kane stays ahead of Barrett in", "; not without centre North.")
	testkit.Contains(t, allKinds.Show(t, s, "sensitivity", "pair=Barrett,Kane").Finding, "Barrett stays behind Kane")
}

func TestTheOtherEyeIsTheOneLeftOut(t *testing.T) {
	s := allKinds.Open(t, "patient,eye,Kane PE\nA,OD,0.5\nA,OS,-0.25\nB,OD,1\n")
	sum := 0.0
	for _, eyes := range []string{"eyes=one", "eyes=other"} {
		sum += studytest.Rows(t, allKinds.Show(t, s, "summary", eyes), "")[0].Number("mean")
	}
	testkit.Near(t, "the two means", sum, (0.5+1)/2+(-0.25+1)/2, 1e-12)
}

func BenchmarkSensitivity(b *testing.B) {
	file := string(synth.Errors(synth.Aspheric, 13301, 1))
	for b.Loop() {
		allKinds.Show(b, allKinds.Open(b, file), "sensitivity")
	}
}

// By construction Barrett and Haigis have the means nearest to zero, and the other two the lowest.
func TestSensitivityOfMeansTriesTheTwoNearestToZero(t *testing.T) {
	var file strings.Builder
	file.WriteString("Barrett,Haigis,Kane,Olsen\n")
	for eye := range 40 {
		noise := func(step int) float64 { return float64(eye*step%11-5) / 20 }
		fmt.Fprintf(&file, "%.2f,%.2f,%.2f,%.2f\n", noise(1), noise(1)+noise(3)/4+0.05, noise(1)+noise(5)/4-0.5, noise(1)+noise(7)/4-0.4)
	}
	finding := allKinds.Show(t, allKinds.Open(t, file.String()), "sensitivity", "metric=mean").Finding
	claim, _, _ := strings.Cut(finding, " analyses")
	testkit.Contains(t, claim, "Barrett", "Haigis")
}
