package loaders_test

import (
	"fmt"
	"testing"

	"iolbench/loaders"
)

func TestAssignmentsOverruleHeaders(t *testing.T) {
	const file = "id,IOP,Goldmann reading,AL\nA,15,20,23\n"
	for _, text := range []string{"pressure=Goldmann reading", "Pressure = goldmann_READING", "pressure=#3"} {
		wantCells(t, load(t, file, text).Field(pressure), "20")
	}
	if load(t, file, "ignore=AL").Has(length) {
		t.Error("an ignored column keeps its role")
	}
	wantCells(t, load(t, file, "pain=#3", "pressure=#3").Field(pressure), "20") // the last word counts

	_, err := tryLoad(t, file, "pressure=Tonopen")
	wantRefusal(t, err, `no column "Tonopen"`)
	_, err = loaders.ParseAssignment("pressure")
	wantRefusal(t, err, "ROLE=HEADER")
}

func TestReassign(t *testing.T) {
	columns := load(t, "A,B,Twin,twin,,drops\n1,2,3,4,5,6\n").Mappings()
	before := []loaders.Assignment{{Role: "pressure", Column: "A"}, {Role: "ignore", Column: "#2"}}
	for _, c := range []struct {
		name     string
		position int
		role     *loaders.Role
		want     string
	}{
		{"a column changes its role", 0, length, "[ignore=#2 length=A]"},
		{"a role moves", 1, pressure, "[pressure=B]"},
		{"a role repeats", 0, loaders.Ignore, "[ignore=#2 ignore=A]"},
		{"two headers are alike", 3, pain, "[pressure=A ignore=#2 pain=#4]"},
		{"there is no header", 4, pain, "[pressure=A ignore=#2 pain=#5]"},
	} {
		if got := fmt.Sprint(loaders.Reassign(before, columns, c.position, c.role)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
