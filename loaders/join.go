package loaders

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/loaders/table"
)

// join is files with the same columns, whose rows are matched to the study's by patient and eye.
type join struct {
	path      string // of the first file
	tables    []*table.Table
	keyed     map[int]bool // the positions of the columns that it is matched on
	hasSides  bool
	isPerEye  bool // it has measurements, which cannot hold for both eyes alike
	rows      []joinedRow
	byPatient map[string][]int    // indices into the rows, by the key's patient
	byNumber  map[string][]string // the patients, by their labels without leading zeros

	problems                 []Problem
	matched, missed, several int  // of the study's rows
	lostZeros                bool // some label matched only without its leading zeros
}

type joinedRow struct {
	rowKey
	table, row int
	used       bool
}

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
		if !s.Data.Has(Patient) {
			keys[row].patient = Identity(s.Data.Files[0].Stem())
		}
	}
	return keys
}

// Stem is the file's name without its ending.
func (f File) Stem() string { return strings.TrimSuffix(f.Name, filepath.Ext(f.Name)) }

// newJoins indexes the joined tables. Those with the same headers, such as one for each patient, count as one.
func (l *loading) newJoins(tables []*table.Table) ([]*join, error) {
	var joins []*join
	for _, t := range tables {
		sameHeader := func(a, b table.Column) bool { return a.Header == b.Header }
		at := slices.IndexFunc(joins, func(j *join) bool {
			return slices.EqualFunc(j.tables[0].Columns, t.Columns, sameHeader)
		})
		sheet := l.identify(t)
		if !sheet.Has(Patient) && t.Rows() > len(sides) {
			sheet.AskWhich(Patient, "no column is named as the patient, by whom its rows are joined")
			return nil, sheet.unclear()
		}
		if at < 0 {
			at = len(joins)
			joins = append(joins, l.newJoin(sheet))
		}
		joins[at].add(t, l.keysOf(sheet))
		for _, role := range []*Role{Patient, Eye} {
			l.markKey(sheet.best(role))
		}
	}
	return joins, nil
}

func (l *loading) newJoin(sheet *Sheet) *join {
	j := &join{
		path:      sheet.Data.Files[0].Path,
		keyed:     map[int]bool{},
		hasSides:  sheet.best(Eye) != nil,
		byPatient: map[string][]int{},
		byNumber:  map[string][]string{},
	}
	for _, c := range sheet.Columns {
		j.keyed[c.Position] = c == sheet.best(Patient) || c == sheet.best(Eye)
		role := l.roleOf(c.Header, addressesOf(c.Cells, l.files)...)
		j.isPerEye = j.isPerEye || role != nil && !role.Label && role != Ignore && role != Age
	}
	return j
}

// markKey says in its file's mapping that a column is one to match on. It may be nil.
func (l *loading) markKey(c *Column) {
	if c == nil {
		return
	}
	for _, origin := range c.Cells.Origins {
		m := &l.files[origin.File].Columns[origin.Position]
		m.Role, m.As = c.Role, c.Role.About+", to join on"
	}
}

func (j *join) add(t *table.Table, keys []rowKey) {
	for row, key := range keys {
		if j.byPatient[key.patient] == nil {
			number := strings.TrimLeft(key.patient, "0")
			j.byNumber[number] = append(j.byNumber[number], key.patient)
		}
		j.byPatient[key.patient] = append(j.byPatient[key.patient], len(j.rows))
		j.rows = append(j.rows, joinedRow{rowKey: key, table: len(j.tables), row: row})
	}
	j.tables = append(j.tables, t)
	for _, problem := range skippedLines(t) {
		if problem.Kind == NotData {
			problem.Kind = Unmatched
			j.problems = append(j.problems, problem)
		}
	}
}

// addJoined returns a table of the study's with the joined columns after its own.
func (l *loading) addJoined(t *table.Table, j *join) (*table.Table, error) {
	own := l.identify(t)
	if j.hasSides && j.isPerEye && own.best(Eye) == nil && j.hasBothEyesOfSome() {
		own.AskWhich(Eye, "no column says which eye a row is, and "+j.path+" has both eyes of its patients")
		return nil, own.unclear()
	}
	keys := l.keysOf(own)
	matcher := newMatcher(j, keys)
	rows := make([][]int32, len(j.tables))
	for i := range rows {
		rows[i] = slices.Repeat([]int32{table.NoRow}, t.Rows())
	}
	found := 0
	for row, key := range keys {
		partner, why := matcher.match(key)
		if partner == nil {
			j.list(t, row, why)
			continue
		}
		rows[partner.table][row] = int32(partner.row)
		found++
	}
	if found == 0 && !slices.ContainsFunc(l.files[1:], func(f File) bool { return !f.IsJoined }) {
		return nil, j.nothingMatched(own)
	}
	columns := slices.Clone(t.Columns)
	for position, first := range j.tables[0].Columns {
		if j.keyed[position] {
			continue
		}
		picks := make([]table.Pick, len(j.tables))
		for i, other := range j.tables {
			picks[i] = table.Pick{Table: other, Column: &other.Columns[position], Rows: rows[i]}
		}
		columns = append(columns, table.Gather(first.Header, picks...))
	}
	return t.Reshaped(t.Lines, columns), table.CheckSize(t.Rows(), len(columns))
}

func (j *join) list(t *table.Table, row int, why string) {
	problem := Problem{Kind: Unmatched, File: t.File, Line: int(t.Lines[row]), Row: NoRow, Reason: why}
	j.problems = append(j.problems, problem)
}

func (j *join) hasBothEyesOfSome() bool {
	return slices.ContainsFunc(j.rows, func(r joinedRow) bool { return j.rows[j.byPatient[r.patient][0]].side != r.side })
}

func (j *join) nothingMatched(own *Sheet) error {
	q := Question{
		Text:   "no row has a partner in " + j.path + " with the same patient and eye",
		Advice: "give --col patient=HEADER, and --col eye=HEADER, for the columns that the two have in common",
	}
	if j.several > 0 {
		q.Text = "every row that is in " + j.path + " is there several times"
		q.Advice = "open the file that has the visits, and join the other to it"
	}
	own.Ask(q)
	unclear := own.unclear()
	unclear.Columns = slices.Concat(own.files[own.Table.File].Columns, joinedColumns(own.files))
	return unclear
}

// report lists in the data set what did not match, or matched twice.
func (j *join) report(data *Dataset) error {
	if j.matched == 0 {
		return fmt.Errorf("%s: no row of it has the same patient and eye as one of the study", j.path)
	}
	unused := 0
	for _, r := range j.rows {
		if r.used {
			continue
		}
		j.list(j.tables[r.table], r.row, "the study has no row for "+r.whose())
		unused++
	}
	data.Problems = append(data.Problems, j.problems...)
	data.Note("%s", j.summary(unused))
	return nil
}

func (j *join) summary(unused int) string {
	all := j.matched + j.missed + j.several
	counts := []string{fmt.Sprintf("%s of %s matched", say.Count(j.matched), say.Plural(all, "row"))}
	if j.missed > 0 {
		counts = append(counts, say.Count(j.missed)+" found no partner")
	}
	if j.several > 0 {
		counts = append(counts, say.Count(j.several)+" found several and took none")
	}
	if unused > 0 {
		counts = append(counts, say.Plural(unused, "joined row")+" went unused")
	}
	note := "Joined by patient"
	if j.hasSides {
		note += " and eye"
	}
	note += ": " + say.And(counts) + "."
	if len(counts) > 1 {
		note += " The data view lists each."
	}
	if j.lostZeros {
		note += " Some labels matched only without their leading zeros."
	}
	return note
}
