package loaders

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders/table"
)

// rowKey says whose a row is, by the [Identity] of its labels.
type rowKey struct{ patient, side, visit string }

// hasSide reports whether the row's eye is OD or OS.
func (k rowKey) hasSide() bool { return slices.Contains(sides, k.side) }

// whose refers to the row's eye without naming the patient.
func (k rowKey) whose() string {
	if k.hasSide() {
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

// AskVisitsOrEyes asks what a patient's rows are, where they differ in a date or a follow-up, and name no side.
func (s *Sheet) AskVisitsOrEyes() {
	const text = "differs within a patient, and no column says which eye a row is"
	ask := func(c *Column, other *Role) {
		s.Ask(Question{Text: c.Describe() + " " + text, Answers: []Answer{
			s.Assign(other, "the rows are different eyes", c),
			s.Assign(Visit, "they are visits of one eye", c),
		}})
	}
	visits, followUp := s.With(Visit), s.With(FollowUp)
	switch {
	case visits != nil && !visits.Assigned() && visits.AllLabels(IsDate) && s.VariesWithinEyes(visits):
		ask(visits, VisitDate)
	case visits == nil && followUp != nil && !followUp.Assigned() && s.VariesWithinEyes(followUp):
		ask(followUp, FollowUp)
	}
}

// ReadIdentities completes the labels that say whose each row is.
// The eyes or visits that stood side by side on one line are one patient's, though it name none.
func (s *Sheet) ReadIdentities() {
	data := s.Data
	s.FillDown(Eye)
	if !s.IsFolded() {
		return
	}
	named := data.Field(Patient)
	patients := NewLabeller(Patient.Name, "")
	for row := range int32(data.Rows()) {
		label := named.Label(row)
		if label == "" {
			label = "line " + strconv.Itoa(int(data.Lines[row]))
		}
		patients.Field.Codes = append(patients.Field.Codes, patients.Code(label))
	}
	if named == nil {
		named = &Field{Name: Patient.Name, HasRole: true}
		data.Fields = append(data.Fields, named)
	}
	named.Labels, named.Codes = patients.Field.Labels, patients.Field.Codes
}
