package loaders

import (
	"cmp"
	"slices"
	"strings"

	"iolbench/loaders/table"
)

// join is files of one sort, whose rows are matched to the study's by patient and eye.
type join struct {
	path      string // of the first file
	pattern   string // that the files were found by, if any
	tables    []*table.Table
	headers   []string          // of the columns that it adds
	columns   [][]*table.Column // by table, then by header; nil where a table lacks one
	sides     *Column           // of the first table that has them, or nil
	isPerEye  bool              // it has measurements, which cannot hold for both eyes alike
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

// newJoins indexes the joined tables. Those of one pattern, or with the same headers, count as one.
func (l *loading) newJoins(tables []*table.Table) ([]*join, error) {
	var joins []*join
	for i, t := range tables {
		sheet := l.identify(t)
		if !sheet.Has(Patient) && t.Rows() > len(sides) {
			return nil, l.ask(t.File, Question{
				Text:   "no column is named as the patient, by whom its rows are joined",
				Advice: "give --col patient=HEADER",
			})
		}
		keys := []*Column{sheet.best(Patient), sheet.best(Eye)}
		added := sheet.All(func(c *Column) bool { return !slices.Contains(keys, c) })
		pattern := l.Joined[i].pattern
		isSameSort := func(j *join) bool { return pattern != "" && j.pattern == pattern || j.hasJust(added) }
		at := slices.IndexFunc(joins, isSameSort)
		if at < 0 {
			at = len(joins)
			joins = append(joins, &join{
				path: l.files[t.File].Path, pattern: pattern,
				byPatient: map[string][]int{}, byNumber: map[string][]string{},
			})
		}
		j := joins[at]
		j.sides = cmp.Or(j.sides, sheet.best(Eye))
		j.addRows(t, l.keysOf(sheet))
		j.addColumns(added)
		j.isPerEye = j.isPerEye || slices.ContainsFunc(added, func(c *Column) bool {
			role := l.roleOfColumn(c.Cells)
			return role != nil && !role.Label && role != Ignore && role != Age
		})
		for _, c := range keys {
			l.markKey(c)
		}
	}
	return joins, nil
}

// hasJust reports whether the join adds the headers of these columns, and no others.
func (j *join) hasJust(columns []*Column) bool {
	isNew := func(c *Column) bool { return !slices.Contains(j.headers, c.Header) }
	return len(columns) == len(j.headers) && !slices.ContainsFunc(columns, isNew)
}

// addColumns places those of the last table under the join's headers, in whatever order it has them.
func (j *join) addColumns(added []*Column) {
	own := make([]*table.Column, len(j.headers))
	for _, c := range added {
		at := 0
		for at < len(j.headers) && (j.headers[at] != c.Header || own[at] != nil) {
			at++
		}
		if at == len(j.headers) {
			j.headers = append(j.headers, c.Header)
			own = append(own, nil)
		}
		own[at] = c.Cells
	}
	j.columns = append(j.columns, own)
}

// column is one table's under a header, or nil.
func (j *join) column(file, header int) *table.Column {
	if header >= len(j.columns[file]) {
		return nil
	}
	return j.columns[file][header]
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

func (j *join) addRows(t *table.Table, keys []rowKey) {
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
	if j.isPerEye && own.best(Eye) == nil && j.hasBothEyesOfSome() {
		return nil, l.ask(t.File, Question{
			Text:   "no column says which eye a row is, and " + j.path + " has both eyes of its patients",
			Advice: "give --col eye=HEADER",
		})
	}
	keys := l.keysOf(own)
	if err := j.checkSides(keys, own.best(Eye)); err != nil {
		return nil, err
	}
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
		return nil, l.ask(t.File, j.nothingMatched())
	}
	columns := slices.Clone(t.Columns)
	for at, header := range j.headers {
		var picks []table.Pick
		for i, other := range j.tables {
			if c := j.column(i, at); c != nil {
				picks = append(picks, table.Pick{Table: other, Column: c, Rows: rows[i]})
			}
		}
		columns = append(columns, table.Gather(header, picks...))
	}
	return t.Reshaped(t.Lines, columns), table.CheckSize(t.Rows(), len(columns))
}

// checkSides refuses eyes that one source numbers, and the other names.
func (j *join) checkSides(keys []rowKey, own *Column) error {
	if own == nil || j.sides == nil {
		return nil
	}
	joined := make([]rowKey, len(j.rows))
	for i, r := range j.rows {
		joined[i] = r.rowKey
	}
	if ownErr, joinedErr := checkSides(keys, own), checkSides(joined, j.sides); ownErr == nil || joinedErr == nil {
		return cmp.Or(ownErr, joinedErr)
	}
	return nil
}

// list notes why a row of the study, or of a joined table, has no partner.
func (j *join) list(t *table.Table, row int, why string) {
	j.problems = append(j.problems, lineProblem(Unmatched, t, row, why))
}

func (j *join) hasBothEyesOfSome() bool {
	return slices.ContainsFunc(j.rows, func(r joinedRow) bool { return j.rows[j.byPatient[r.patient][0]].side != r.side })
}

func (j *join) nothingMatched() Question {
	q := Question{
		Text:   "no row has a partner in " + j.path + " with the same patient and eye",
		Advice: "give --col patient=HEADER, and --col eye=HEADER, for the columns that the two have in common",
	}
	if j.several > 0 {
		q.Text = "every row that is in " + j.path + " is there several times"
		q.Advice = "a joined file needs one row for each eye; if it has the visits, open it and join the other"
	}
	return q
}
