package refraction_test

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

// By hand: with a fold for each eye, its error loses the mean of the others.
func TestCrossValidatedErrorsAreZeroedOnTheOthers(t *testing.T) {
	errors := []float64{0.5, -0.25, 1, 0.75, 0, 0.25, -0.5, 0.3}
	file := "Kane PE\n"
	for _, e := range errors {
		file += fmt.Sprintln(e)
	}
	p := kit.Show(t, kit.Open(t, file), "eyes", "zero=true", "folds=8")
	for i, row := range studytest.Rows(t, p, "eyes") {
		testkit.Near(t, "error", row.Number("Kane"), errors[i]-(floats.Sum(errors)-errors[i])/7, 1e-12)
	}
}

// The truth is an analysis without the patient, whose constant is then given.
func TestAPatientHasNoSayInTheirOwnConstant(t *testing.T) {
	var file strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(string(synth.Biometry(60, 1))), "\n") {
		cells := strings.Split(line, ",")
		if i > 0 {
			cells[0], cells[1], cells[2] = fmt.Sprint("P", (i+1)/2), []string{"OS", "OD"}[i%2], "one"
		}
		file.WriteString(strings.Join(cells, ",") + "\n")
	}
	s := kit.Open(t, file.String())
	show := func(view string, flags ...string) []studytest.Row {
		return studytest.Rows(t, kit.Show(t, s, view, append(flags, "eyes=both", "only=SRK/T")...), "")
	}
	constant := show("constants", "include=patient!=P1")[0].Text("value")
	for eye := range 2 {
		want := show("eyes", "constant=A="+constant)[eye].Number("SRK/T")
		testkit.Near(t, "error", show("eyes", "folds=30")[eye].Number("SRK/T"), want, 1e-8)
	}
}
