package loaders

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/say"
)

// matcher finds the partners of one table's rows.
type matcher struct {
	*join
	patients map[string]string // the first side of each of the table's patients, or "both"
	visits   bool              // some of the table's visits are the join's too
}

const bothSides = "both"

func newMatcher(j *join, keys []rowKey) *matcher {
	m := &matcher{join: j, patients: map[string]string{}}
	visits := map[string]bool{}
	for _, r := range j.rows {
		visits[r.visit] = r.visit != "" && !IsDate(r.visit)
	}
	for _, key := range keys {
		if side, seen := m.patients[key.patient]; seen && side != key.side {
			key.side = bothSides
		}
		m.patients[key.patient] = key.side
		m.visits = m.visits || visits[key.visit]
	}
	return m
}

// match returns a row's one partner, or else says why it has none.
func (m *matcher) match(key rowKey) (partner *joinedRow, why string) {
	var partners []*joinedRow
	for _, i := range m.rowsOf(key.patient) {
		r := &m.rows[i]
		if (r.side == key.side || r.side == "" || key.side == "") && (!m.visits || r.visit == key.visit) {
			r.used = true
			partners = append(partners, r)
		}
	}
	switch {
	case partners == nil:
		m.missed++
		return nil, "the joined file has no row for " + key.whose()
	case slices.ContainsFunc(partners[1:], func(r *joinedRow) bool { return !m.areAlike(partners[0], r) }):
		m.several++
		return nil, "the joined file has different rows for this patient and eye, on lines " + m.linesOf(partners)
	case m.isPerEye && partners[0].side == "" && m.patients[key.patient] == bothSides:
		m.several++
		return nil, "the joined file does not say which of this patient's eyes its row is, on line " + m.linesOf(partners)
	}
	m.matched++
	return partners[0], ""
}

// rowsOf finds a patient's rows. A spreadsheet drops the zeros of 007, so that is 7 if no other label could be.
func (m *matcher) rowsOf(patient string) []int {
	if patient == "" {
		return nil
	}
	if rows, found := m.byPatient[patient]; found {
		return rows
	}
	namesakes := m.byNumber[strings.TrimLeft(patient, "0")]
	if len(namesakes) != 1 || strings.Trim(patient, "0123456789") != "" {
		return nil
	}
	if _, isAnother := m.patients[namesakes[0]]; isAnother {
		return nil
	}
	m.lostZeros = true
	return m.byPatient[namesakes[0]]
}

func (m *matcher) areAlike(a, b *joinedRow) bool {
	for header := range m.headers {
		cell := func(r *joinedRow) string {
			if c := m.column(r.table, header); c != nil {
				return c.Text(r.row)
			}
			return ""
		}
		if cell(a) != cell(b) {
			return false
		}
	}
	return true
}

func (m *matcher) linesOf(rows []*joinedRow) string {
	lines := make([]string, len(rows))
	for i, r := range rows {
		lines[i] = fmt.Sprint(m.tables[r.table].Lines[r.row])
	}
	return say.And(lines)
}
