package table

import (
	"fmt"
	"slices"
	"strings"
)

// summaryRow is a row that begins with a word such as Mean or SD.
type summaryRow struct {
	row  int
	word string
}

var (
	summaryWords = strings.Fields("mean means median average avg total totals subtotal stdev stddev " +
		"standard variance mittelwert summe gesamt moyenne stabw standardabweichung ecart écart " +
		"media promedio média desviación desviacion example beispiel exemple within")
	// These are also initials and names, so they count only beside another summary row or set apart at the foot.
	shortSummaryWords = strings.Fields("sd s.d. std se sem n count sum min max minimum maximum range iqr " +
		"mae medae mad rmse me mw")
	// These are also values of a category, such as a class of axial length.
	categoryWords = strings.Fields("average total standard")
	units         = strings.Fields("d dpt mm days day years year y unit units diopters dioptres % logmar -")
)

// screen says whether a record is data, and if not, why. A blank one needs no reason.
func (t *Table) screen(record []string) (reason string, isData bool) {
	if width := len(t.Columns); len(record) > width && filled(record[width:]) > 0 {
		return fmt.Sprintf("%d cells under %d headers (is there a separator inside a value?)", len(record), width), false
	}
	for i, cell := range record[:min(len(record), len(t.Columns))] {
		if t.isPlainlyData(i, cell) {
			return "", true
		}
		if cell = strings.TrimSpace(cell); cell != "" && (t.Columns[i].Header != "" || cell[0] > '9') {
			return t.screenFrom(i, cell, record)
		}
	}
	return "", filled(record) > 0
}

// isPlainlyData is the common case, in which a row's first filled cell is a number or an identifier.
func (t *Table) isPlainlyData(column int, first string) bool {
	if len(first) < 2 || t.Columns[column].Header == "" {
		return false
	}
	return first[0] >= '-' && first[0] <= '9' || first[0] > '9' && t.isIdentifier(column, first)
}

func (t *Table) isIdentifier(column int, cell string) bool {
	last := cell[len(cell)-1]
	return last >= '0' && last <= '9' && !strings.EqualFold(cell, t.Columns[column].Header) && !strings.Contains(cell, " ")
}

// screenFrom judges a record whose first filled cell is the i-th.
func (t *Table) screenFrom(i int, first string, record []string) (reason string, isData bool) {
	every := func(test func(column int, cell string) bool) bool {
		for j := i; j < min(len(record), len(t.Columns)); j++ {
			if cell := strings.TrimSpace(record[j]); cell != "" && !test(j, cell) {
				return false
			}
		}
		return true
	}
	isInItsHeader := func(column int, cell string) bool {
		return strings.Contains(strings.ToLower(t.Columns[column].Header), strings.ToLower(cell))
	}
	switch {
	case t.isIdentifier(i, first):
		return "", true
	case every(isInItsHeader) && filled(record) > len(t.Columns)/2 && first[0] > '9':
		return "the header again", false
	case t.isAnotherHeader(record):
		return anotherHeader, false
	case first != "-" && every(func(_ int, cell string) bool { return isUnit(cell) }):
		return "a row of units", false
	}
	if word, isSummary := summaryWord(first); isSummary {
		t.summaries = append(t.summaries, summaryRow{t.Rows(), word})
	}
	return "", true
}

func isUnit(cell string) bool {
	return slices.Contains(units, strings.ToLower(strings.Trim(cell, "()[] ")))
}

// summaryWord finds the word that makes a label that of a summary, as in "Mean (D)" or "Dr Smith average".
func summaryWord(label string) (word string, found bool) {
	lower := strings.ToLower(label)
	if strings.HasPrefix(label, "'") {
		return "", false // it is marked as a label
	}
	whole, _, _ := strings.Cut(strings.TrimRight(strings.TrimSuffix(lower, "(d)"), ": "), "\u00b1")
	if slices.Contains(shortSummaryWords, whole) {
		return whole, true
	}
	for word := range strings.FieldsFuncSeq(whole, endsAWord) {
		if slices.Contains(summaryWords, word) && (word != "standard" || strings.HasPrefix(whole, word)) {
			return word, true
		}
	}
	return "", false
}

func endsAWord(r rune) bool {
	return r == ' ' || r == '-' || r == ':' || r == '(' || r == ')' || r == '%'
}

// IsSummaryLabel reports whether a row that begins with a label could be taken for a summary.
func IsSummaryLabel(label string) bool {
	_, is := summaryWord(label)
	return is
}

const anotherHeader = "another header"

// isAnotherHeader reports whether a record has no numbers, and several of the header's names.
func (t *Table) isAnotherHeader(record []string) bool {
	if hasNumbers(record) {
		return false
	}
	names := 0
	for _, cell := range record {
		isItsHeader := func(c Column) bool { return strings.EqualFold(c.Header, cell) }
		switch {
		case cell == "" || cell[0] <= '9':
		case slices.ContainsFunc(t.Columns, isItsHeader):
			names++
		case names == 0:
			return false
		}
	}
	return names >= 2
}

// finish sets the summary rows aside, now that their neighbours are known.
func (t *Table) finish() {
	uses := map[string]int{}
	for _, s := range t.summaries {
		uses[s.word]++
	}
	rows := slices.DeleteFunc(t.summaries, func(s summaryRow) bool {
		common := uses[s.word] >= 3 && uses[s.word]*10 > t.Rows()
		return common && (slices.Contains(categoryWords, s.word) || slices.Contains(shortSummaryWords, s.word))
	})
	var aside []int
	for from := 0; from < len(rows); {
		to := from + 1
		for to < len(rows) && rows[to].row == rows[to-1].row+1 {
			to++
		}
		run, first := rows[from:to], rows[from].row
		atFoot := run[len(run)-1].row == t.Rows()-1
		setApart := first > 0 && t.Lines[first] > t.Lines[first-1]+1
		isPlain := func(s summaryRow) bool { return slices.Contains(summaryWords, s.word) }
		if atFoot && (setApart || len(run) > 1) || slices.ContainsFunc(run, isPlain) {
			for _, s := range run {
				aside = append(aside, s.row)
			}
		}
		from = to
	}
	t.SetAside(aside, "a summary row")
	t.summaries = nil
}
