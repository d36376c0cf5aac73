package loaders

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/shell"
	"iolbench/loaders/table"
)

// The two ways in which headers tell a patient's eyes apart.
var (
	sides = []string{"OD", "OS"}
	turns = []string{"1st", "2nd"}
)

// foldSides gives each eye its own row, where a known quantity has a column for each side.
// If a column names the operated eye, only that one is taken.
func (l *loading) foldSides(t *table.Table) (*table.Table, error) {
	f := pairSides(t, sides)
	if len(f.groups) == len(t.Columns) {
		f = pairSides(t, turns)
	}
	isKnownPair := func(g folded) bool {
		if g.shared != nil || slices.Contains(g.byLabel, nil) {
			return false
		}
		isOnlyPair := len(f.groups) == len(t.Columns)-1
		return !isOnlyPair || g.header == eitherEye || l.roleOf(g.header, addressesOf(g.byLabel[0], l.files)...) != nil
	}
	if !slices.ContainsFunc(f.groups, isKnownPair) {
		return t, nil
	}
	if err := l.checkHeadings(f); err != nil {
		return nil, err
	}
	identity := l.identify(t)
	operated := identity.best(Eye)
	if operated == nil || f.labels[0] == turns[0] {
		f.chooseRows(func(int, int) bool { return true })
		return f.build(Eye), nil
	}
	keys := l.keysOf(identity)
	if err := checkSides(keys, operated); err != nil {
		return nil, err
	}
	f.chooseRows(func(row, label int) bool {
		return !keys[row].hasSide() || keys[row].side == sides[label]
	})
	f.groups = slices.DeleteFunc(f.groups, func(g folded) bool { return g.shared == operated.Cells })
	folded := f.build(Eye)
	folded.Columns[len(f.groups)].Origins = operated.Cells.Origins
	return folded, nil
}

// checkSides refuses a column of eyes that are not OD and OS, where they must be matched with those.
func checkSides(keys []rowKey, c *Column) error {
	at := slices.IndexFunc(keys, func(k rowKey) bool { return k.side != "" && k.side != BothEyes && !k.hasSide() })
	if at < 0 || slices.ContainsFunc(keys, rowKey.hasSide) {
		return nil
	}
	return fmt.Errorf("%s does not say which eye is the right one; give --rename for each, as in --rename %s",
		c.Describe(), shell.Join([]string{Eye.Name + ":" + keys[at].side + "=OD"}, false))
}

// checkHeadings refuses an outcome that stands both under a side and under none, as it does if the headings are centred.
func (l *loading) checkHeadings(f *fold) error {
	for _, g := range f.groups {
		isSidedTwin := func(other folded) bool { return other.shared == nil && other.key == Key(g.header) }
		role := l.roleOf(g.header)
		if g.shared != nil && role != nil && role.Outcome && slices.ContainsFunc(f.groups, isSidedTwin) {
			return fmt.Errorf("%q stands both under an eye's heading and under none; "+
				"begin each heading above the first of its columns", g.header)
		}
	}
	return nil
}

// eitherEye is the header of two columns that were headed by their sides alone.
const eitherEye = "either eye"

func pairSides(t *table.Table, labels []string) *fold {
	f := &fold{table: t, labels: labels}
	count := map[string]int{}
	for _, c := range t.Columns {
		if side, rest := CutSide(c.Header); side != "" {
			count[Key(rest)]++
		}
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		side, rest := CutSide(c.Header)
		// A letter, or a word by itself, is a side only beside its opposite:
		// Haigis-L is a formula, and Right may count right answers.
		isDoubtful := rest == "" || len(Key(c.Header))-len(Key(rest)) == 1
		if !slices.Contains(labels, side) || isDoubtful && count[Key(rest)] < 2 {
			f.share(c)
		} else {
			f.place(c, signedKey(rest), cmp.Or(rest, eitherEye), slices.Index(labels, side))
		}
	}
	return f
}

// IsSided reports whether the column's cells stood under a header that names an eye.
func (c *Column) IsSided() bool {
	side, _ := CutSide(c.Origin().Header)
	return side != ""
}
