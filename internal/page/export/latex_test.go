package export_test

import (
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
)

// Written by hand in the syntax of the tabular environment and of colortbl.
func TestLaTeXSetsNumbersAsMathematics(t *testing.T) {
	testkit.Contains(t, write(t, "latex", summaryPage()),
		`\begin{tabular}{lrrl}`,
		`Formula & Mean & P & Sig. \\`,
		`SRK/T & $-0.12$ & $.25$ & no \\`,
		`T2 &  & $<.001$ & yes \\`)
	testkit.Contains(t, write(t, "latex", matrixPage("A", "B", "C")),
		`B & $8$ & \cellcolor[gray]{0.88}{\bfseries\boldmath $21$} &  \\`,
		`C & $9$ & $31$ & $32$ \\`)
}

// By hand: a page takes 78 characters, so two titles of 30 and not three, and 45 rows.
func TestLaTeXCutsALargeTableIntoPiecesThatRepeatTheFirstColumn(t *testing.T) {
	columns := []page.Column{rowNumbers("n")}
	for _, letter := range []string{"a", "b", "c"} {
		columns = append(columns, rowNumbers(strings.Repeat(letter, 30)))
	}
	text := write(t, "latex", tablePage(46, columns...))
	for part, want := range map[string]int{
		"\nn & " + columns[1].Title + " & " + columns[2].Title + ` \\`: 2,
		"\nn & " + columns[3].Title + ` \\`:                            2,
		"\n$45$ & ":                                                    2,
		`\begin{tabular}`:                                              4,
		`\end{tabular}`:                                                4,
	} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q comes %d times, want %d", part, got, want)
		}
	}
}

func TestEachPieceOfAWideTableNamesItsPair(t *testing.T) {
	name := func(int) string { return strings.Repeat("x", 34) }
	columns := []page.Column{page.Texts("a", "A", name), page.Texts("b", "B", name)}
	for _, title := range []string{"First", "Second", "Third"} {
		columns = append(columns, page.Numbers(title, title, 3, func(int) float64 { return 0.5 }))
	}
	testkit.Contains(t, write(t, "latex", tablePage(1, columns...)), `A & B & First \\`, `A & B & Third \\`)
}
