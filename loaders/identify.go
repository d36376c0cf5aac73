package loaders

import (
	"path/filepath"
	"slices"
	"strings"

	"iolbench/loaders/table"
)

// rowKey says whose a row is, by the [Identity] of its labels.
type rowKey struct{ patient, side, visit string }

// whose refers to the row's eye without naming the patient.
func (k rowKey) whose() string {
	if slices.Contains(sides, k.side) {
		return "this patient's " + k.side
	}
	return "this patient"
}

// identify reads a table for the columns that say whose a row is.
func (l *loading) identify(t *table.Table) *Sheet {
	identity := Layout{Roles: []*Role{Patient, Eye, Visit}}
	sheet := newSheet(t, l.files, newVocabularies([]Layout{identity}, l.Columns)[0])
	sheet.findVisit()
	return sheet
}

// readIdentity reads those columns alone.
func (s *Sheet) readIdentity() {
	s.Data.Lines = s.Table.Lines
	for _, role := range []*Role{Patient, Eye, Visit} {
		if c := s.best(role); c != nil {
			s.Data.Fields = append(s.Data.Fields, s.ReadLabels(c, role.Name))
		}
	}
}

// keysOf reads whose each row is. A file with no patient column is one patient's, named after the file.
func (l *loading) keysOf(s *Sheet) []rowKey {
	s.readIdentity()
	s.Data.NameLonePatient()
	for _, field := range s.Data.Fields {
		for _, r := range l.Renames {
			if r.names(field) {
				*field = *r.relabel(field)
			}
		}
	}
	s.FillDown(Eye)
	keys := make([]rowKey, s.Table.Rows())
	for row := range keys {
		label := func(role *Role) string { return Identity(s.Data.Field(role).Label(int32(row))) }
		keys[row] = rowKey{patient: label(Patient), side: label(Eye), visit: label(Visit)}
	}
	return keys
}

// NameLonePatient names the patient of a file that has no column for one after the file.
func (d *Dataset) NameLonePatient() {
	if !d.Has(Patient) {
		name := strings.TrimSuffix(d.Files[0].Name, filepath.Ext(d.Files[0].Name))
		patient := &Field{Name: Patient.Name, HasRole: true, Labels: []string{name}, Codes: make([]int32, d.Rows())}
		d.Fields = append(d.Fields, patient)
	}
}
