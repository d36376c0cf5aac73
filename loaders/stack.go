package loaders

import (
	"fmt"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

// stack joins files of one kind, row under row, with a field that names each row's file.
func stack(parts []*Dataset, sources []Source) (*Dataset, error) {
	first := parts[0]
	all := &Dataset{Kind: first.Kind, Scale: first.Scale}
	files := &Field{Name: string(FileName)}
	for i, part := range parts {
		if part.Kind != all.Kind {
			return nil, fmt.Errorf("%s is a study of %s and %s one of %s, so they cannot be stacked", sources[0].Path, all.Kind, sources[i].Path, part.Kind)
		}
		if part.Scale != all.Scale {
			if part.Scale == Level || all.Scale == Level {
				return nil, fmt.Errorf("%s and %s give the stimulus on different scales", sources[0].Path, sources[i].Path)
			}
			floats.Scale(-1, part.Field(Stimulus).Numbers) // LogVA = -logMAR
		}
		file := part.Files[0]
		file.FirstRow = all.Rows()
		if slices.ContainsFunc(parts, func(other *Dataset) bool { return other != part && other.Files[0].Name == file.Name }) {
			file.Name += " (" + strconv.Itoa(i+1) + ")"
		}
		for _, p := range part.Problems {
			if p.File = i; p.Row >= 0 {
				p.Row += file.FirstRow
			}
			all.Problems = append(all.Problems, p)
		}
		files.Labels, files.Codes = append(files.Labels, file.Name), append(files.Codes, slices.Repeat([]int32{int32(i)}, part.Rows())...)
		all.Files, all.Lines, all.Notes = append(all.Files, file), append(all.Lines, part.Lines...), append(all.Notes, part.Notes...)
	}
	all.Fields = append(joinFields(parts, func(d *Dataset) []*Field { return d.Fields }), files)
	formulas := joinFields(parts, func(d *Dataset) []*Field { return d.Formulas })
	for _, f := range formulas {
		if i := slices.IndexFunc(parts, func(d *Dataset) bool { return named(d.Formulas, f.Name) == nil }); i >= 0 {
			all.Notes = append(all.Notes, fmt.Sprintf("%s is left out, because file %d does not have it.", f.Name, i+1))
		} else {
			all.Formulas = append(all.Formulas, f)
		}
	}
	if len(formulas) > 0 && len(all.Formulas) == 0 && all.Field(AL) == nil {
		return nil, fmt.Errorf("%s and the other files have no formula in common", sources[0].Path)
	}
	all.separatePatients()
	return all, nil
}

// joinFields concatenates fields by name. A file that lacks one has it missing.
func joinFields(parts []*Dataset, fieldsOf func(*Dataset) []*Field) (joined []*Field) {
	for _, part := range parts {
		for _, model := range fieldsOf(part) {
			if named(joined, model.Name) != nil {
				continue
			}
			l := newLabeller(model.Name, model.Header)
			for _, other := range parts {
				l.extend(named(fieldsOf(other), model.Name), model.IsLabel(), other.Rows())
			}
			joined = append(joined, l.field)
		}
	}
	return joined
}

func (l labeller) extend(f *Field, labels bool, rows int) {
	absent := f == nil || f.IsLabel() != labels
	switch {
	case absent && labels:
		l.field.Codes = append(l.field.Codes, slices.Repeat([]int32{-1}, rows)...)
	case absent:
		l.field.Numbers = append(l.field.Numbers, missingNumbers(rows)...)
	case labels:
		l.field.Undecodable = l.field.Undecodable || f.Undecodable
		for row := range int32(rows) {
			l.field.Codes = append(l.field.Codes, l.code(f.Label(row)))
		}
	default:
		l.field.Numbers = append(l.field.Numbers, f.Numbers...)
	}
}

// separatePatients keeps apart files that each number their own patients. An eye
// has its cataract out once, so many eyes found in two files are namesakes.
func (d *Dataset) separatePatients() {
	patients, sides, files := d.Field(Patient), d.Field(Eye), d.Field(FileName)
	if d.Kind != Refraction || patients == nil {
		return
	}
	firstFile, recurring, rows := map[[2]int32]int32{}, make([]int, len(d.Files)), make([]int, len(d.Files))
	for row := range int32(d.Rows()) {
		key, file := [2]int32{patients.Codes[row], sides.Code(row)}, files.Codes[row]
		rows[file]++
		if first, seen := firstFile[key]; !seen {
			firstFile[key] = file
		} else if first != file && key[0] >= 0 {
			recurring[file]++
			recurring[first]++
		}
	}
	share := 0.5 // without an eye column, second eyes recur too
	if sides != nil {
		share = 0.1
	}
	namesakes := false
	for file := range rows {
		namesakes = namesakes || float64(recurring[file]) > share*float64(rows[file])
	}
	if !namesakes {
		return
	}
	l := newLabeller(patients.Name, patients.Header)
	for row := range int32(d.Rows()) {
		label := patients.Label(row)
		if label != "" {
			label += " (file " + strconv.Itoa(int(files.Codes[row])+1) + ")"
		}
		l.field.Codes = append(l.field.Codes, l.code(label))
	}
	*patients = *l.field
	d.Notes = append(d.Notes, "The files use the same patient labels for the same eyes, so each file's patients are taken to be different people.")
}
