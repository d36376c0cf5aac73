package loaders

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// Ledger is a text file that entries are added to, as the reader sees it.
type Ledger struct {
	Separator    rune
	DecimalComma bool
	Roles        []*Role // by position; nil for a column that has none

	// Sheet shows how the cells of its columns are written.
	Sheet *Sheet
}

// ReadLedger finds the columns of a file, empty ones too, under one layout.
func ReadLedger(ctx context.Context, source Source, o Options) (*Ledger, error) {
	l := newLoading([]Source{source}, o)
	options := l.tableOptions(0)
	options.MayBeEmpty = true
	t, err := table.Read(ctx, bytes.NewReader(source.Data), int64(len(source.Data)), options)
	switch {
	case err != nil:
		return nil, err
	case t.Sheet != "":
		return nil, errors.New("it is a workbook, and entries are added only to text files such as CSV")
	case t.Headless:
		return nil, errors.New("it has no header")
	}
	l.listColumns(t, false)
	sheet := newSheet(l.fillPatients(l.keepSavedPatients(t)), l.files, l.vocabularies[0])
	ledger := &Ledger{
		Separator:    t.Separator,
		DecimalComma: t.HasDecimalCommas() || t.Separator == ';' && !t.HasDecimalPoints(),
		Roles:        make([]*Role, len(t.Columns)),
		Sheet:        sheet,
	}
	for _, c := range sheet.Columns {
		if !c.Used() {
			continue
		}
		outranks := func(other *Column) bool { return other.Role == c.Role && other.rank < c.rank }
		equals := func(other *Column) bool { return other != c && other.Role == c.Role && other.rank == c.rank }
		switch {
		case sheet.First(outranks) != nil:
			continue
		case sheet.First(equals) != nil && !c.Role.Repeats:
			return nil, fmt.Errorf("several of its columns could be the %s", c.Role.About)
		case c.Role.Label && !c.Role.Repeats:
			sheet.Data.Fields = append(sheet.Data.Fields, sheet.ReadLabels(c, c.Role.Name))
		}
		ledger.Roles[c.Position] = c.Role
	}
	sheet.Data.Lines = t.Lines
	sheet.FillDown(Eye, Visit)
	return ledger, nil
}

// Has reports whether the file has a column for a role.
func (l *Ledger) Has(role *Role) bool { return slices.Contains(l.Roles, role) }

// RowsOf finds the rows that the reader would take for those of some labels.
func (l *Ledger) RowsOf(labels map[*Role]string) []int32 {
	rows := order.Identity(l.Sheet.Data.Rows())
	for role, label := range labels {
		field := l.Sheet.Data.Field(role)
		if field == nil {
			continue
		}
		isIt := field.Judge(func(own string) bool {
			return SameLabel(role, WriteLabel(own), WriteLabel(label)) ||
				role == Visit && (SameVisit(own, label) || mayBeOneDay(own, label))
		})
		rows = slices.DeleteFunc(rows, func(row int32) bool {
			if field.IsMissing(row) {
				return label != ""
			}
			return !isIt[field.Codes[row]]
		})
	}
	return rows
}

// SharedLabel is the one label that some rows have for a role, or "".
func (l *Ledger) SharedLabel(role *Role, rows []int32) string {
	field := l.Sheet.Data.Field(role)
	rows = slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return field.Code(row) == NoLabel })
	if len(field.Divide(rows)) != 1 {
		return ""
	}
	return field.Label(rows[0])
}

// BeginsAs reports whether the data set's first rows have every value that another's have.
func (d *Dataset) BeginsAs(other *Dataset) bool {
	for _, old := range slices.Concat(other.Fields, other.Items) {
		own := named(slices.Concat(d.Fields, d.Items), old.Name)
		for row := range int32(other.Rows()) {
			if !old.IsMissing(row) && (own == nil || Identity(own.text(row)) != Identity(old.text(row))) {
				return false
			}
		}
	}
	return true
}

// keepSavedPatients reads a patient such as NA as a label, in a file with just the columns
// that the bedside saves. It saves no entry without a patient, and version 1 did not escape these.
func (l *loading) keepSavedPatients(t *table.Table) *table.Table {
	isHeadedAs := func(c table.Column, role *Role) bool { return c.Header == role.Name }
	isSaved := func(layout Layout) bool { return slices.EqualFunc(t.Columns, layout.Saved, isHeadedAs) }
	if !slices.ContainsFunc(l.Layouts, isSaved) {
		return t
	}
	columns := slices.Clone(t.Columns)
	columns[0] = table.Labels(Patient.Name, t.Rows(), func(row int) string {
		if t.Columns[0].IsBlank(row) {
			return WriteLabel(t.Columns[0].Text(row))
		}
		return t.Columns[0].Text(row)
	})
	columns[0].Origins = t.Columns[0].Origins
	return t.Reshaped(t.Lines, columns)
}
