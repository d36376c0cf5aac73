package draw_test

import (
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/stats/infer"
)

// threeFormulas has one pair that differs: the first and the last.
func threeFormulas() *page.Matrix {
	differs := func(row, column int) bool { return row != column && row+column == 2 }
	return &page.Matrix{
		Names:    []string{"T2", "Haigis", "Kane"},
		Estimate: page.Numbers("sd", "SD", 1, func(row int) float64 { return float64(row) }),
		Widest:   len("3.2e-12"),
		Cell: func(row, column int) page.Cell {
			if differs(row, column) {
				return page.Prob(infer.FromValue(3.2e-12))
			}
			return page.Prob(infer.FromValue(0.5))
		},
		Verdict: func(row, column int) page.Verdict {
			if differs(row, column) {
				return page.Differs
			}
			return page.Same
		},
	}
}

func drawMatrix(m *page.Matrix) []draw.Line {
	matrix := draw.NewMatrix(m)
	lines := matrix.Header()
	for row := range m.Names {
		lines = append(lines, draw.Text(draw.Plain, matrix.Row(row)))
	}
	return lines
}

// Laid out by hand: labels of 2 + 6 + 4 + 1 cells, and columns of 7 + 3.
func TestMatrixAsATriangleWithEstimates(t *testing.T) {
	wantLines(t, drawMatrix(threeFormulas()),
		"             "+"       1  "+"       2  "+"       3",
		"          SD "+"       T2 "+"   Haigis "+"     Kane",
		"1 T2     0.0 "+"       .",
		"2 Haigis 1.0 "+"   0.500  "+"       .",
		"3 Kane   2.0 "+" 3.2e-12* "+"   0.500  "+"       .")
}

// Laid out by hand, in columns of 3.
func TestDoubtfulSymbolsAreInParentheses(t *testing.T) {
	m := threeFormulas()
	m.Symbols = true
	m.Cell = func(int, int) page.Cell { return page.Str("+") }
	m.Doubtful = func(row, _ int) bool { return row == 1 }
	wantLines(t, drawMatrix(m),
		"          SD  1  2  3",
		"1 T2     0.0  .",
		"2 Haigis 1.0 (+) .",
		"3 Kane   2.0  +  +  .")
}
