package loaders

import (
	"math"
	"slices"
	"strconv"
)

// NoLabel is the code of a row that has no label.
const NoLabel = -1

// Field is a column of numbers or of labels.
type Field struct {
	Name   string
	Header string // "" if it was derived
	Unit   string // the scale of the numbers, where the role leaves that open

	HasRole bool // its name is that of a role
	// IsPrivate says that its labels could name someone, though it has a role.
	IsPrivate bool

	Numbers []float64 // NaN is missing; nil for labels
	Codes   []int32   // into Labels, or NoLabel
	Labels  []string

	Undecodable bool // some label's bytes are not text
	Respelled   int  // how many labels were typed in more than one way
}

// IsLabel reports whether the field holds labels.
func (f *Field) IsLabel() bool { return f.Numbers == nil }

// Code is the row's label code, or NoLabel if it has none or there is no such field.
func (f *Field) Code(row int32) int32 {
	if f == nil {
		return NoLabel
	}
	return f.Codes[row]
}

// Label is the row's label, or "".
func (f *Field) Label(row int32) string {
	if code := f.Code(row); code != NoLabel {
		return f.Labels[code]
	}
	return ""
}

// Number is the row's value, or NaN if it has none or there is no such field.
func (f *Field) Number(row int32) float64 {
	if f == nil {
		return math.NaN()
	}
	return f.Numbers[row]
}

// text is the row's label, or its number as a label, or "".
func (f *Field) text(row int32) string {
	switch {
	case f.IsMissing(row):
		return ""
	case f.IsLabel():
		return f.Label(row)
	}
	return strconv.FormatFloat(f.Numbers[row], 'f', -1, 64)
}

// IsMissing reports whether the row has no value or label.
func (f *Field) IsMissing(row int32) bool {
	if f.IsLabel() {
		return f.Codes[row] == NoLabel
	}
	return math.IsNaN(f.Numbers[row])
}

func (f *Field) copyCell(to, from int32) {
	if f.IsLabel() {
		f.Codes[to] = f.Codes[from]
	} else {
		f.Numbers[to] = f.Numbers[from]
	}
}

func (f *Field) clearCell(row int32) {
	if f.IsLabel() {
		f.Codes[row] = NoLabel
	} else {
		f.Numbers[row] = math.NaN()
	}
}

// MissingNumbers returns n missing values.
func MissingNumbers(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

// Judge applies a test to each label, by its code.
func (f *Field) Judge(passes func(label string) bool) []bool {
	verdicts := make([]bool, len(f.Labels))
	for code, label := range f.Labels {
		verdicts[code] = passes(label)
	}
	return verdicts
}

// RowsWith lists the rows whose label has this code.
func (f *Field) RowsWith(code int32) (rows []int32) {
	for row, own := range f.Codes {
		if own == code {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// Repeated lists the rows of each label that has several.
func (f *Field) Repeated() [][]int32 {
	if f == nil || len(f.Labels) == len(f.Codes) {
		return nil
	}
	counts := make([]int32, len(f.Labels))
	for _, code := range f.Codes {
		if code != NoLabel {
			counts[code]++
		}
	}
	var repeated [][]int32
	room := make([]int32, len(f.Codes))
	places := counts // each count gives way to its label's place in the list, or -1
	for code, count := range counts {
		places[code] = -1
		if count > 1 {
			places[code] = int32(len(repeated))
			repeated = append(repeated, room[:0:count])
			room = room[count:]
		}
	}
	for row, code := range f.Codes {
		if code != NoLabel && places[code] >= 0 {
			repeated[places[code]] = append(repeated[places[code]], int32(row))
		}
	}
	return repeated
}

// Divide groups some rows by their label. With no such field they stay together.
func (f *Field) Divide(rows []int32) [][]int32 {
	sorted := slices.Clone(rows)
	slices.SortStableFunc(sorted, func(a, b int32) int { return int(f.Code(a) - f.Code(b)) })
	var groups [][]int32
	for len(sorted) > 0 {
		end := 1
		for end < len(sorted) && f.Code(sorted[end]) == f.Code(sorted[0]) {
			end++
		}
		groups = append(groups, sorted[:end:end])
		sorted = sorted[end:]
	}
	return groups
}
