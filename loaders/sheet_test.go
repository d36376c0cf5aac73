package loaders_test

import (
	"errors"
	"testing"

	"iolbench/loaders"
)

func TestRivalColumnsAreAQuestion(t *testing.T) {
	const file = "id,IOP,Pressure\nA,15,20\n"
	_, err := tryLoad(t, file)
	wantRefusal(t, err, "--col pressure=IOP", "--col pressure=Pressure", `"IOP" (15)`)
	unclear, ok := errors.AsType[*loaders.UnclearError](err)
	if !ok || unclear.BestGuess().Command() != "--col pressure=IOP" {
		t.Errorf("got %#v, want a question about the second column", unclear)
	}
	wantCells(t, load(t, file, "pressure=#3").Field(pressure), "20")
}

func TestAnEmptyColumnIsNoRival(t *testing.T) {
	wantCells(t, load(t, "id,IOP,Pressure\nA,,20\n").Field(pressure), "20")
}
