package table

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// FuzzSplit holds the two fast paths to the standard library: encoding/csv and strconv.
func FuzzSplit(f *testing.F) {
	f.Add("a,b\r\n\n-0.25,,1e3\r\n+.5, 7,0.1234567890123456789")
	f.Fuzz(func(t *testing.T, text string) {
		text = string(unifyLineEnds([]byte(strings.ReplaceAll(text, `"`, ""))))
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord = -1
		want, _ := reader.ReadAll()
		var got []string
		chunk{[]byte(text), 1}.split(',', nil, func(_ int, cells []string) bool {
			got = append(got, fmt.Sprintf("%q", cells))
			for _, cell := range cells {
				if x, _, ok := parsePlain(cell); ok {
					if exact, err := strconv.ParseFloat(cell, 64); err != nil || x != exact {
						t.Errorf("%q is %v, want %v", cell, x, exact)
					}
				}
			}
			return true
		})
		if fmt.Sprint(got) != fmt.Sprintf("%q", want) {
			t.Errorf("got %v, want %q", got, want)
		}
	})
}

// FuzzLine holds a line that is taken whole to the same line split into cells.
func FuzzLine(f *testing.F) {
	f.Add("P1;-0.25;1.10\n12;1,5;007\n0.5;1e3; x\nMean;2;3\n7;0.1234567890123456789;\n;;\n-1;2;3;4")
	f.Fuzz(func(t *testing.T, text string) {
		c := chunk{data: unifyLineEnds([]byte(strings.ReplaceAll(text, `"`, ""))), firstLine: 1}
		for _, first := range []Column{{Header: "id", label: true}, {Header: "al"}} {
			whole := &Table{Columns: []Column{first, {Header: "Kane"}, {Header: "other", unknown: true}}}
			split := whole.blankLike()
			if err := c.addTo(whole, ';', 0); err != nil {
				t.Fatal(err)
			}
			c.split(';', nil, func(line int, cells []string) bool {
				split.add(line, cells)
				return true
			})
			if got, want := fmt.Sprintf("%+v", whole), fmt.Sprintf("%+v", split); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}

func TestTooManyRowsAreRefused(t *testing.T) {
	file := strings.NewReader("Barrett\n" + strings.Repeat("1\n", MaxRows+100))
	_, err := Read(t.Context(), file, file.Size(), Options{Classify: func(string, int) (bool, bool) { return true, false }})
	if err == nil || !strings.Contains(err.Error(), "10 million rows") {
		t.Errorf("got %v", err)
	}
}
