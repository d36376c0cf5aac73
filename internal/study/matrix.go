package study

import (
	"iolbench/internal/page"
	"iolbench/stats/infer"
)

// MatrixName is that of the first view of every kind.
const MatrixName = "matrix"

var matrixView = View{
	Name: MatrixName, Title: "Matrix", Tab: "Matrix",
	About:    "every pair's p-value or difference",
	Build:    ofFamily(matrixPage),
	Settings: []*Setting{Cells.Setting, Order.Setting},
	Hints:    []Hint{Cells.Hint("cells"), Adjust.Hint("adjust")},
	Report: Placement{
		Order:   familyOrder,
		Heading: familyHeading,
		Lesser:  []string{string(DifferenceCells), string(SignificantCells)},
		Captions: map[string]string{
			string(SymbolCells):      "Each pair's unadjusted p-value, as a symbol",
			string(AdjustedCells):    "Each pair's adjusted p-value",
			string(DifferenceCells):  "Matrix of differences",
			string(SignificantCells): "Pairs that differ significantly",
		},
		Build:   ofFamily(matrixSection),
		Ignores: []*Setting{Cells.Setting},
	},
}

// CellKind is what a matrix cell shows.
type CellKind string

// The kinds of cell.
const (
	SymbolCells      CellKind = "symbols"
	PCells           CellKind = "p"
	AdjustedCells    CellKind = "adjusted"
	SignificantCells CellKind = "significant"
	DifferenceCells  CellKind = "difference"
)

// symbols are those of Mita's Figure 3, each with the greatest p that it stands for.
var symbols = []struct {
	mark  string
	limit infer.P
	shade page.Shade // if the pair is significant
}{
	{"*", infer.FromValue(1e-5), page.Strongest},
	{"5", infer.FromValue(1e-4), 3},
	{"4", infer.FromValue(1e-3), 3},
	{"3", infer.FromValue(0.01), 2},
	{"2", infer.FromValue(0.03), 1},
	{"1", weakestSymbol, 1},
	{"0", infer.One, 1},
}

// weakestSymbol is the greatest p whose symbol looks significant.
var weakestSymbol = infer.FromValue(0.05)

func symbolKey(alpha float64) string {
	const key = "* <=1e-5  5 <=1e-4  4 <=1e-3  3 <=.01  2 <=.03  1 <=.05  "
	if infer.FromValue(alpha).AtMost(weakestSymbol) {
		return key + "0 not significant"
	}
	return key + "0 >.05, not significant at that level"
}

func symbolOf(p infer.P) (mark string, shade page.Shade) {
	for _, s := range symbols {
		if p.AtMost(s.limit) {
			return s.mark, s.shade
		}
	}
	return "?", 0
}

func matrixPage(r *Request, f *Family) (*page.Page, error) {
	return f.pageOfMatrices(r, f.matrix(Cells.In(r.Settings)))
}

func matrixSection(r *Request, f *Family) (*page.Page, error) {
	kinds := f.ReportCells
	if kinds == nil {
		kinds = []CellKind{SymbolCells}
	}
	parts := make([]page.Part, len(kinds))
	for i, kind := range kinds {
		parts[i] = f.matrix(kind)
		parts[i].Name = string(kind)
	}
	return f.pageOfMatrices(r, parts...)
}

func (f *Family) pageOfMatrices(r *Request, parts ...page.Part) (*page.Page, error) {
	for _, part := range parts {
		if err := f.reorder(r, part.Matrix); err != nil {
			return nil, err
		}
	}
	p := f.page(parts...)
	if f.Remark != nil {
		p.Finding += f.Remark()
	}
	if first := parts[0].Matrix; first.Bands != nil {
		p.Notes = append(p.Notes, bandsNote(first))
	}
	return p, nil
}

// shader gives each significant pair the strength of its symbol, and a direction.
func (f *Family) shader() func(row, column int) page.Shade {
	level := infer.FromValue(f.Alpha)
	return func(row, column int) page.Shade {
		if row == column {
			return 0
		}
		raw, adjusted := f.PValues(row, column)
		if !adjusted.AtMost(level) {
			return 0
		}
		_, shade := symbolOf(raw)
		if !f.leads(row, column) {
			return -shade
		}
		return shade
	}
}

// leads reports whether item a is better than b, or where neither can be called so, lower.
func (f *Family) leads(a, b int) bool {
	if f.Best == NoneIsBest || f.Best == LowestIsBest {
		return f.Items[a].Estimate < f.Items[b].Estimate
	}
	return (a < b) == (f.Best == FirstIsBest)
}

func (f *Family) matrix(kind CellKind) page.Part {
	estimate := func(i int) float64 { return f.Items[i].Estimate }
	m := &page.Matrix{
		Corner:   f.noun,
		Estimate: page.Numbers("estimate", f.Measure, f.Digits, estimate),
		Digits:   f.Digits,
		Verdict:  f.cellVerdict,
		Doubtful: func(int, int) bool { return false },
		Detail:   f.Detail,
		Widest:   len("0.0000"),
		Marks:    "* significant (" + f.level() + ")",
		Shade:    f.shader(),
		Leads:    "better",
		Trails:   "worse",
	}
	if f.Best == NoneIsBest {
		m.Leads, m.Trails = "lower", "higher"
	}
	for i := range f.Items {
		m.Names = append(m.Names, f.markedName(i))
	}
	part := page.Part{Name: "matrix", Matrix: m}
	switch kind {
	case PCells, AdjustedCells:
		f.fillWithP(&part, kind == AdjustedCells)
	case DifferenceCells:
		f.fillWithDifferences(&part)
	case SignificantCells:
		f.fillWithSignificance(&part)
	default:
		f.fillWithSymbols(&part)
	}
	if f.Tested() < f.Pairs() {
		m.Key += "  ? no test"
	}
	if f.Strata != nil {
		f.stratify(m)
	}
	return part
}

// stratify gives a matrix of all the items a row for each stratum, and a column for each pair.
func (f *Family) stratify(m *page.Matrix) {
	n := f.perStratum()
	for _, pair := range Pairs(n) {
		m.Pairs = append(m.Pairs, page.Pair{A: m.Names[pair[0]], B: m.Names[pair[1]]})
	}
	m.Corner, m.Estimate, m.Names = f.Strata.Noun, f.Strata.Size, nil
	for stratum := range f.Strata.Names {
		m.Names = append(m.Names, f.StratumOf(stratum*n))
	}
	m.Remap(func(row, column int) (a, b int) { return f.PairAtIndex(row*PairCount(n) + column) })
}

func (f *Family) cellVerdict(row, column int) page.Verdict {
	if row == column {
		return page.None
	}
	switch raw, _ := f.PValues(row, column); {
	case f.Significant(row, column):
		return page.Differs
	case raw.Tested():
		return page.Same
	}
	return page.None
}

func orUnknown(cell page.Cell) page.Cell {
	if cell.Kind == page.Empty {
		return page.Str("?")
	}
	return cell
}

func (f *Family) fillWithP(part *page.Part, showAdjusted bool) {
	m := part.Matrix
	part.Title, m.Key = "P-values", "unadjusted p"
	if showAdjusted {
		part.Title, m.Key = "Adjusted p-values", "adjusted p"
	}
	if f.Tested() > 0 {
		least, _ := f.PValues(f.ItemsAtRank(0))
		m.Widest = max(m.Widest, len(page.P(least)))
	}
	m.Cell = func(row, column int) page.Cell {
		p, adjusted := f.PValues(row, column)
		if showAdjusted {
			p = adjusted
		}
		return orUnknown(page.Prob(p))
	}
}

func (f *Family) fillWithDifferences(part *page.Part) {
	m := part.Matrix
	part.Title = "Differences"
	m.Key = f.Measure + " of the row minus that of the column"
	if f.Strata != nil {
		m.Key = f.Measure + " of the first minus that of the second"
	}
	for _, item := range f.Items {
		m.Widest = max(m.Widest, len(page.Fixed(f.Items[0].Estimate-item.Estimate, f.Digits)))
	}
	m.Cell = func(row, column int) page.Cell {
		return orUnknown(page.Num(f.Items[row].Estimate - f.Items[column].Estimate))
	}
}

func (f *Family) fillWithSignificance(part *page.Part) {
	m := part.Matrix
	part.Title = "Significance"
	m.Key = "1 significant (" + f.level() + ")  0 not"
	m.Marks = ""
	m.Symbols = true
	m.Digits = 0
	m.Widest = 1
	m.Cell = func(row, column int) page.Cell {
		switch f.cellVerdict(row, column) {
		case page.Differs:
			return page.Num(1)
		case page.Same:
			return page.Num(0)
		}
		return page.Str("?")
	}
}

func (f *Family) fillWithSymbols(part *page.Part) {
	m := part.Matrix
	part.Title = "Symbols of the unadjusted p"
	m.Key = symbolKey(f.Alpha)
	m.Marks = "( ) not significant after " + f.Procedure.Title()
	m.Symbols = true
	m.Widest = 1
	m.Doubtful = func(row, column int) bool {
		raw, _ := f.PValues(row, column)
		return raw.AtMost(weakestSymbol) && !f.Significant(row, column)
	}
	m.Cell = func(row, column int) page.Cell {
		raw, _ := f.PValues(row, column)
		mark, _ := symbolOf(raw)
		return page.Str(mark)
	}
}
