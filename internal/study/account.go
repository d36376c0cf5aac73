package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// Exclusion says why a row is out of the analysis. Each kind numbers its own from 1.
type Exclusion uint8

// Included is the Exclusion of a row that is in.
const Included Exclusion = 0

// StillIn returns those of some rows that have no reason to be out.
func StillIn(rows []int32, fates []Exclusion) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return fates[row] != Included })
}

// Mark gives a fate to those of some rows that are still in.
func Mark(fates []Exclusion, rows []int32, fate Exclusion) {
	for _, row := range rows {
		if fates[row] == Included {
			fates[row] = fate
		}
	}
}

// CountOf counts the rows that have a fate.
func CountOf(fates []Exclusion, wanted Exclusion) int {
	count := 0
	for _, fate := range fates {
		if fate == wanted {
			count++
		}
	}
	return count
}

// Reason is an Exclusion in words.
type Reason struct {
	Text string
	// BadCell says that a bad cell which is listed for the row explains it well enough.
	BadCell bool
}

// The reasons that most kinds have.
var (
	Incomplete = Reason{Text: "a value is missing or unusable", BadCell: true}
	Filtered   = Reason{Text: "fails the filter"}
)

// Tally counts the rows that are out for one reason.
type Tally struct {
	Reason string
	Rows   int
}

func (t Tally) String() string { return fmt.Sprintf("%s (%s)", say.Plural(t.Rows, "row"), t.Reason) }

// Account says what became of every line of the files.
type Account struct {
	In, Out int
	Tallies []Tally // none is empty

	// Explain gives one row's own reason, or "" to leave it at the general one. It may be nil.
	Explain func(row int32) string

	data    *loaders.Dataset
	fates   []Exclusion
	reasons []Reason
}

// NewAccount counts the fate of each row. Reasons has an entry for each Exclusion but Included.
func NewAccount(data *loaders.Dataset, fates []Exclusion, reasons []Reason) *Account {
	var counts [256]int
	for _, fate := range fates {
		counts[fate]++
	}
	a := &Account{In: counts[Included], data: data, fates: fates, reasons: reasons}
	for fate := 1; fate < len(reasons); fate++ {
		a.tally(reasons[fate].Text, counts[fate])
	}
	var lines [loaders.Unmatched + 1]int
	for _, p := range data.Problems {
		lines[p.Kind]++
	}
	a.tally("not a data row", lines[loaders.NotData])
	a.tally("the same as another row", lines[loaders.Copy])
	return a
}

// Reason says in words why a row with some fate is out.
func (a *Account) Reason(fate Exclusion) string { return a.reasons[fate].Text }

func (a *Account) tally(reason string, rows int) {
	if rows > 0 {
		a.Tallies = append(a.Tallies, Tally{Reason: reason, Rows: rows})
		a.Out += rows
	}
}

// Headline puts the number of rows that are out after a count of what is in, such as "20 eyes".
func (a *Account) Headline(in string) string {
	return in + ", " + say.Plural(a.Out, "row") + " out"
}

// LeftOut lists the tallies in words.
func (a *Account) LeftOut() string {
	parts := make([]string, len(a.Tallies))
	for i, tally := range a.Tallies {
		parts[i] = tally.String()
	}
	return strings.Join(parts, ", ")
}

// Why gives the reason why a row is out.
func (a *Account) Why(row int32) string {
	general := a.reasons[a.fates[row]].Text
	if a.Explain == nil {
		return general
	}
	return cmp.Or(a.Explain(row), general)
}

// isKept reports whether a problem is a bad cell in a row that is still used.
func (a *Account) isKept(p *loaders.Problem) bool {
	return p.Row != loaders.NoRow && a.fates[p.Row] == Included
}

// notices say what is left out, and what is used in spite of a bad cell.
func (a *Account) notices() []page.Notice {
	const seeData = ". The data view lists each."
	var notices []page.Notice
	if a.Out > 0 {
		text := "Left out: " + a.LeftOut() + seeData
		notices = append(notices, page.Notice{Topic: page.LeftOut, Text: text})
	}
	kept := 0
	for i := range a.data.Problems {
		if a.isKept(&a.data.Problems[i]) {
			kept++
		}
	}
	if kept > 0 {
		text := "Bad cells in rows that are still used: " + say.Count(kept) + seeData
		notices = append(notices, page.Notice{Topic: page.BadCells, Text: text})
	}
	return notices
}

// omission is a line that is left out, or a bad cell in a line that is not.
type omission struct {
	file, line int
	problem    *loaders.Problem // nil if no cell or line is at fault
	row        int32            // where there is no problem
}

// omissions lists every line that is left out and every bad cell, in the order of the files.
func (a *Account) omissions() []omission {
	var all []omission
	hasBadCell := map[int]bool{}
	for i := range a.data.Problems {
		p := &a.data.Problems[i]
		all = append(all, omission{file: p.File, line: p.Line, problem: p})
		hasBadCell[p.Row] = true
	}
	for i, fate := range a.fates {
		if fate == Included || a.reasons[fate].BadCell && hasBadCell[i] {
			continue
		}
		row := int32(i)
		all = append(all, omission{file: a.data.FileOf(row), line: int(a.data.Lines[row]), row: row})
	}
	slices.SortStableFunc(all, func(x, y omission) int { return cmp.Or(x.file-y.file, x.line-y.line) })
	return all
}
