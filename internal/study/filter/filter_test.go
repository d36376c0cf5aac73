package filter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"iolbench/internal/study/filter"
	"iolbench/internal/testkit"
	"iolbench/loaders"
)

var data = &loaders.Dataset{Lines: []int32{2, 3, 4, 5}, Fields: []*loaders.Field{
	{Name: "al", Header: "Axial length", Numbers: []float64{21, 26, 27.5, math.NaN()}},
	{Name: "eye", Labels: []string{"OD", "OS"}, Codes: []int32{0, 1, 0, 1}},
	{Name: "surgeon", Labels: []string{"Dr A", `O'Neil "or" Co`}, Codes: []int32{0, 1, -1, 0}},
}}

func TestFilters(t *testing.T) {
	for source, want := range map[string]string{
		"al>26": "[2]", "al >= 26": "[1 2]", "axial length < 22": "[0]", "al != 26": "[0 2]", "not al > 26": "[0 1]",
		"eye=R": "[0 2]", "surgeon == dr a": "[0 3]", "line in (2, 5)": "[0 3]", "al<22 or al>26 and eye=OS": "[0]",
		"surgeon != Dr A": "[1 2]", "surgeon not in (Dr A)": "[1 2]", "surgeon contains neil": "[1]", "surgeon not contains dr a": "[1 2]",
		"surgeon is missing or al is missing": "[2 3]", "al is not missing": "[0 1 2]", "surgeon < z": "[0 1 3]",
		"(al<22 || al>26) && eye = right": "[0 2]", "surgeon=" + filter.Quote(`O'Neil "or" Co`): "[1]",
	} {
		f, err := filter.Parse(source)
		testkit.Must(t, err)
		passes, err := f.Apply(data)
		testkit.Must(t, err)
		var rows []int
		for row, passed := range passes {
			if passed {
				rows = append(rows, row)
			}
		}
		if fmt.Sprint(rows) != want {
			t.Errorf("%s: rows %v, want %s", source, rows, want)
		}
	}
	for source, words := range map[string]string{"al": "character 3: expected one of", "(al>1": "closing bracket", "a='x": "character 3: the quote", "22<al<26": "character 6"} {
		_, err := filter.Parse(source)
		testkit.Contains(t, fmt.Sprint(err), words)
	}
}

func TestRedactingKeepsAllButThePrivateValues(t *testing.T) {
	const source = `al > 26 and not (policy in (123, "A ""B"" C" , Ann Lee) or policy<=9) or k=43`
	redacted, err := filter.Redact(source, "x", func(column, _ string) bool { return column == "policy" })
	testkit.Must(t, err)
	if want := `al > 26 and not (policy in (x, x , x) or policy<=x) or k=43`; redacted != want {
		t.Errorf("got %s, want %s", redacted, want)
	}
}

// FuzzFilter holds that no row passes both a filter and its negation, and that any text can be quoted.
func FuzzFilter(f *testing.F) {
	f.Add(`al>26 and not (eye in (R, L) or surgeon <> "Dr A")`)
	f.Fuzz(func(t *testing.T, source string) {
		isSource := func(column, _ string) bool { return column == source }
		quoted, err := filter.Redact(filter.Quote(source)+"=1", "found", isSource)
		if err != nil || !strings.HasSuffix(quoted, "=found") {
			t.Fatalf("%q does not survive quoting: %v", source, err)
		}
		plain, err := filter.Parse(source)
		negated, tooDeep := filter.Parse("not (" + source + ")")
		if err != nil || tooDeep != nil {
			return
		}
		passes, _ := plain.Apply(data)
		fails, _ := negated.Apply(data)
		for row := range passes {
			if passes[row] && fails[row] {
				t.Errorf("row %d passes %q and its negation", row, source)
			}
		}
	})
}
