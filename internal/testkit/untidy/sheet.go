package untidy

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// cell is a text, a number or a date. The zero value is blank.
type cell struct {
	text     string
	number   float64
	isNumber bool
	date     time.Time
}

func text(s string) cell { return cell{text: s} }

func number(x float64) cell { return cell{number: math.Round(x*1e6)/1e6 + 0, isNumber: true} }

// column is a header, which may have a heading over it.
type column struct{ heading, header string }

// sheet is a table on its way to being a file.
type sheet struct {
	columns []column
	rows    [][]cell
	// merged says that the first column's repeats are given once.
	merged bool
}

// add makes a column, with a cell for each row.
func (s *sheet) add(c column, value func(row int) cell) {
	s.columns = append(s.columns, c)
	for row := range s.rows {
		s.rows[row] = append(s.rows[row], value(row))
	}
}

// shuffle puts the rows in any order.
func (w *writer) shuffle(s *sheet) {
	w.Shuffle(len(s.rows), func(i, j int) { s.rows[i], s.rows[j] = s.rows[j], s.rows[i] })
}

// pasteTwice adds a stretch of the rows again.
func (w *writer) pasteTwice(s *sheet, rows int) {
	from := w.IntN(len(s.rows) - rows + 1)
	s.rows = append(s.rows, s.rows[from:from+rows]...)
}

// merge is a range of a workbook's cells. It holds both ends, and counts from 1.
type merge struct{ left, top, right, bottom int }

// lines lays out the header and the rows. A cell that a workbook would merge with its neighbour is blank.
func (w *writer) lines(s *sheet) (lines [][]cell, merges []merge) {
	if w.sometimes(4, "a title") {
		lines = append(lines, []cell{text("Synthetic audit, spring")}, nil)
	}
	hasHeadings := slices.ContainsFunc(s.columns, func(c column) bool { return c.heading != "" })
	headings, headers := make([]cell, len(s.columns)), make([]cell, len(s.columns))
	if hasHeadings && w.sometimes(2, "two header rows") {
		for i, c := range s.columns {
			switch line := len(lines) + 1; {
			case c.heading == "":
				headings[i] = text(c.header)
				merges = append(merges, merge{left: i + 1, top: line, right: i + 1, bottom: line + 1})
				continue
			case i > 0 && s.columns[i-1].heading == c.heading:
				merges[len(merges)-1].right++
			default:
				headings[i] = text(c.heading)
				merges = append(merges, merge{left: i + 1, top: line, right: i + 1, bottom: line})
			}
			headers[i] = text(c.header)
		}
		lines = append(lines, headings)
	} else {
		joiner := w.pick(" ", "_")
		for i, c := range s.columns {
			headers[i] = text(strings.TrimPrefix(c.heading+joiner+c.header, joiner))
		}
	}
	lines = append(lines, headers)
	for i, row := range s.rows {
		row = slices.Clone(row)
		switch line := len(lines) + 1; {
		case !s.merged:
		case i > 0 && row[0] == s.rows[i-1][0] && row[0] != (cell{}):
			row[0] = cell{}
			merges[len(merges)-1].bottom++
		default:
			merges = append(merges, merge{left: 1, top: line, right: 1, bottom: line})
		}
		lines = append(lines, row)
	}
	return lines, merges
}

// save writes the sheet as a workbook, or as text in one of its dialects.
func (w *writer) save(s *sheet, stem string) (File, error) {
	lines, merges := w.lines(s)
	format := w.pick("commas", "semicolons", "tabs", "a workbook")
	if format == "a workbook" {
		content, err := w.workbook(lines, merges)
		return File{Name: stem + ".xlsx", Content: content}, err
	}
	var content bytes.Buffer
	if w.sometimes(3, "a byte-order mark") {
		content.WriteString("\uFEFF")
	}
	out := csv.NewWriter(&content)
	out.Comma = map[string]rune{"commas": ',', "semicolons": ';', "tabs": '\t'}[format]
	out.UseCRLF = w.IntN(2) == 0
	records := make([][]string, len(lines))
	for i, line := range lines {
		for _, c := range line {
			records[i] = append(records[i], c.written(format == "semicolons"))
		}
	}
	err := out.WriteAll(records)
	return File{Name: stem + ".csv", Content: content.Bytes()}, err
}

func (c cell) written(isEuropean bool) string {
	switch {
	case !c.date.IsZero() && isEuropean:
		return c.date.Format("02.01.2006")
	case !c.date.IsZero():
		return c.date.Format(time.DateOnly)
	case !c.isNumber:
		return c.text
	case isEuropean:
		return strings.Replace(strconv.FormatFloat(c.number, 'f', -1, 64), ".", ",", 1)
	}
	return strconv.FormatFloat(c.number, 'f', -1, 64)
}

func (w *writer) workbook(lines [][]cell, merges []merge) ([]byte, error) {
	const name = "Sheet1"
	book := excelize.NewFile()
	var errs []error
	at := func(column, line int) string {
		reference, err := excelize.CoordinatesToCellName(column, line)
		errs = append(errs, err)
		return reference
	}
	for i, line := range lines {
		for j, c := range line {
			switch reference := at(j+1, i+1); {
			case !c.date.IsZero():
				errs = append(errs, book.SetCellValue(name, reference, c.date))
			case c.isNumber:
				errs = append(errs, book.SetCellValue(name, reference, c.number))
			case c.text != "":
				errs = append(errs, book.SetCellStr(name, reference, c.text))
			}
		}
	}
	for _, m := range merges {
		if from, to := at(m.left, m.top), at(m.right, m.bottom); from != to {
			errs = append(errs, book.MergeCell(name, from, to))
		}
	}
	if w.sometimes(3, "a hidden sheet") {
		old, err := book.NewSheet("old")
		errs = append(errs, err, book.CopySheet(0, old), book.SetSheetVisible("old", false))
	}
	content, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// visitLabels are ways to name an early visit and a late one.
var visitLabels = map[string][2]string{
	"counted visits":     {"1 day", "1 month"},
	"short visits":       {"1w", "3m"},
	"postoperative days": {"POD1", "POM1"},
	"REDCap's events":    {"week_1_arm_1", "month_3_arm_1"},
	"numbered visits":    {"V2", "V10"},
	"unordered visits":   {"ward", "clinic"},
}

// visitColumn chooses a header and a way to write a patient's early and late visit.
func (w *writer) visitColumn() (header string, label func(patient, visit int) cell) {
	form := w.pick("counted visits", "short visits", "postoperative days", "REDCap's events",
		"numbered visits", "unordered visits", "dated visits")
	labels := visitLabels[form]
	header = w.pick("Visit", "Timepoint")
	switch form {
	case "dated visits":
		return w.pick("Date", "Visit date"), func(patient, visit int) cell {
			return cell{date: time.Date(2024, 1, 3+5*patient+40*visit, 0, 0, 0, 0, time.UTC)}
		}
	case "REDCap's events":
		header = "redcap_event_name"
	case "unordered visits":
		w.answer("visits=ward,clinic")
	case "counted visits":
		header = w.pick(header, "Follow-up", "Stage")
	}
	return header, func(_, visit int) cell { return text(labels[visit]) }
}

// sideLabels chooses how to write the right and the left eye.
func (w *writer) sideLabels() []string {
	return strings.Fields(w.pick("OD OS", "R L", "Right Left", "RE LE"))
}

func (w *writer) patientHeader() string {
	return w.pick("Patient", "MRN", "record_id", "Subject ID", "Hospital No.")
}
