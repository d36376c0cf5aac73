package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// DataView shows how each column was read, and what became of each row. It serves any kind.
var DataView = View{
	Name: "data", Title: "Data", Tab: DataTab,
	About:  "how each column was read; each row left out, and why",
	Build:  dataPage,
	Hints:  []Hint{Columns.Hint("columns")},
	Report: Placement{Build: dataSection},
}

// entry is one line of the data view.
type entry struct {
	kind, file   string
	line, column int // 0 for none
	header, text string
	note         string
}

func dataPage(_ context.Context, a *Analysed) (*page.Page, error) {
	return a.listData(func(loaders.Mapping) bool { return true }), nil
}

// dataSection holds no column that the analysis did not use, since a report is handed on.
func dataSection(_ context.Context, a *Analysed) (*page.Page, error) {
	p := a.listData(isUsed)
	p.Parts = p.Shown()
	return p, nil
}

func isUsed(m loaders.Mapping) bool { return m.Role != loaders.Ignore }

func (a *Analysed) listData(listed func(loaders.Mapping) bool) *page.Page {
	columns := a.columnEntries(listed)
	omissions := a.Overview.Account.omissions()
	omitted := func(i int) entry { return a.omissionEntry(omissions[i]) }
	either := func(i int) entry {
		if i < len(columns) {
			return columns[i]
		}
		return omitted(i - len(columns))
	}
	p := &page.Page{Finding: a.dataFinding()}
	p.Parts = []page.Part{{
		Name: "data", Title: "Columns, and rows left out", Behind: true,
		Table: a.entryTable(len(columns)+len(omissions), either),
	}, {
		Name: "columns", Title: "How each column was read",
		Table: a.entryTable(len(columns), either, "line", "text"),
	}}
	if len(omissions) > 0 {
		p.Parts = append(p.Parts, page.Part{
			Name: "rows", Title: "Rows left out, and bad cells",
			Table: a.entryTable(len(omissions), omitted),
		})
	}
	if sheet := a.Data.Files[0].Sheet; sheet != "" && !a.anonymous() {
		p.Basis = []string{"sheet " + sheet}
	}
	return p
}

func (a *Analysed) dataFinding() string {
	used, total := 0, 0
	for _, file := range a.Data.Sources() {
		for _, column := range file.Columns {
			total++
			if isUsed(column) {
				used++
			}
		}
	}
	account := a.Overview.Account
	finding := fmt.Sprintf("%d of %s and %s of %s are used.",
		used, say.Plural(total, "column"), say.Count(account.In), say.Plural(account.In+account.Out, "row"))
	if account.Out > 0 {
		finding += " Left out: " + account.LeftOut() + "."
	}
	return finding
}

func (a *Analysed) columnEntries(listed func(loaders.Mapping) bool) []entry {
	var entries []entry
	for i, file := range a.Data.Sources() {
		for position, m := range file.Columns {
			if listed(m) {
				entries = append(entries, entry{
					kind: "column", file: a.FileName(i), column: position + 1, header: m.Header, note: m.As,
				})
			}
		}
	}
	for _, absent := range a.Overview.Absent {
		entries = append(entries, entry{kind: a.Kind.Profile().Item, header: absent.Item, note: absent.Why})
	}
	return entries
}

func (a *Analysed) omissionEntry(o omission) entry {
	account := a.Overview.Account
	e := entry{kind: "left out", file: a.FileName(o.file), line: o.line}
	if o.problem == nil {
		e.note = account.Why(o.row)
		return e
	}
	e.column = o.problem.Column
	e.header = o.problem.Header
	e.text = o.problem.Text
	e.note = o.problem.Reason
	if o.problem.Kind == loaders.Unmatched {
		e.kind = "not joined"
	}
	if account.isKept(o.problem) {
		e.kind = "bad cell"
		e.note += "; the row is still used"
	}
	if a.anonymous() && e.text != "" {
		e.text = Withheld
	}
	return e
}

// entryTable lists entries, without the columns that have the given keys.
func (a *Analysed) entryTable(rows int, at func(int) entry, without ...string) *page.Table {
	fileTitle := ""
	if len(a.Data.Files)+len(a.Data.Joined) > 1 {
		fileTitle = "File"
	}
	columns := []page.Column{
		page.Texts("kind", "", func(i int) string { return at(i).kind }),
		page.Texts("file", fileTitle, func(i int) string { return at(i).file }),
		positions("line", "Line", func(i int) int { return at(i).line }),
		positions("column", "Column", func(i int) int { return at(i).column }),
		page.Texts("header", "Header", func(i int) string { return at(i).header }),
		page.Texts("text", "Text", func(i int) string { return at(i).text }),
		page.Texts("note", "Note", func(i int) string { return at(i).note }),
	}
	unwanted := func(c page.Column) bool { return slices.Contains(without, c.Key) }
	return &page.Table{
		Rows:    rows,
		Columns: slices.DeleteFunc(columns, unwanted),
		Detail:  func(i int) page.Detail { return at(i).detail() },
	}
}

// positions is a column of numbers that count from 1, and is empty for 0.
func positions(key, title string, value func(row int) int) page.Column {
	return page.Column{Key: key, Title: title, Cell: func(row int) page.Cell {
		if n := value(row); n > 0 {
			return page.Num(float64(n))
		}
		return page.Cell{}
	}}
}

func (e entry) detail() page.Detail {
	title := cmp.Or(e.header, "(no header)")
	if e.line > 0 {
		title = fmt.Sprintf("Line %d of %s", e.line, e.file)
	}
	return page.Detail{Title: title, Lines: []string{e.note}}
}
