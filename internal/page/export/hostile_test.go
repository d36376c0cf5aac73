package export_test

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
)

// markup is text that would mean something in one format or another.
var markup = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.SampledFrom([]string{
		"=1+1", "@A1", "+x", "-x", "<b>", "</td>", "&amp;", `"`, "'", ",", "|", "*", "_", "`",
		"[a](b)", "#", "~", `\`, `\bf`, "{", "}", "$", "%", "^", "&",
	})
	return strings.Join(rapid.SliceOfN(piece, 2, 6).Draw(t, "pieces"), "")
})

// labelPage has a label as its title, its finding, and the name and only cell of a column.
func labelPage(label string) *page.Page {
	p := tablePage(1, page.Texts(label, label, func(int) string { return label }))
	p.Title = label
	p.Finding = label
	return p
}

// A spreadsheet runs a field that begins with one of = + - @, unless an apostrophe is first.
func TestMarkupStaysTextInCSVAndJSON(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		label := markup.Draw(t, "label")
		field := label
		if strings.ContainsAny(label[:1], "=+-@") {
			field = "'" + label
		}
		wantEqual(t, readCSV(t, labelPage(label)), [][]string{{field}, {field}})
		wantEqual(t, readJSON[map[string]string](t, labelPage(label))[0][label], label)
	})
}

func TestMarkupStaysTextInHTML(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		label := markup.Draw(t, "label")
		html := readHTML(t, labelPage(label))
		for _, got := range []string{
			html.Title, html.Paragraphs[0], html.Headings[0], html.Cells[0].Text,
		} {
			wantEqual(t, got, label)
		}
	})
}

// By CommonMark, sections 2.4 and 2.5, a backslash or an entity makes punctuation literal.
func TestMarkupStaysTextInMarkdown(t *testing.T) {
	literal := regexp.MustCompile(`\\[[:punct:]]|&(lt|gt|amp);`)
	testkit.Property(t, func(t *rapid.T) {
		text := write(t, "md", labelPage(markup.Draw(t, "label")))
		active := literal.ReplaceAllString(text, "")
		wantEqual(t, strings.Count(active, "#"), len("##"))
		wantEqual(t, strings.Count(active, "|"), 6) // three rows of one cell
		if strings.ContainsAny(active, "\\`*_[]<>&~$") {
			t.Fatalf("markup is left in\n%s", text)
		}
	})
}

// LaTeX's special characters are # $ % & ~ _ ^ \ { }. With their literal forms taken out,
// any label must leave the same ones as a plain word does.
func TestMarkupStaysTextInLaTeX(t *testing.T) {
	literal := regexp.MustCompile(`\\[#$%&_{}]|\\text[a-z]+\{\}|\{[\[\]*]?\}`)
	ordinary := regexp.MustCompile(`[^#$%&~_^\\{}]`)
	special := func(t rapid.TB, label string) string {
		text := write(t, "latex", labelPage(label))
		return ordinary.ReplaceAllString(literal.ReplaceAllString(text, ""), "")
	}
	want := special(t, "word")
	testkit.Property(t, func(t *rapid.T) {
		wantEqual(t, special(t, "a"+markup.Draw(t, "label")), want)
	})
}

func TestAFormulaStaysTextInAWorkbook(t *testing.T) {
	const label = `=1+1&"<b>"`
	book := openWorkbook(t, write(t, "xlsx", labelPage(label)))
	for _, cell := range []string{"A3", "A4"} {
		value, err := book.GetCellValue("table", cell)
		testkit.Must(t, err)
		wantEqual(t, value, label)
		formula, err := book.GetCellFormula("table", cell)
		testkit.Must(t, err)
		wantEqual(t, formula, "")
	}
}

// ECMA-48 gives ESC [ 2 J as "erase the screen", and U+202E reverses the text after it.
func TestControlCharactersAreSpelledOutInEveryFormat(t *testing.T) {
	const label = "a\x1b[2J\u202e"
	for _, test := range []struct {
		page    *page.Page
		formats string
	}{
		{page: labelPage(label), formats: "text csv json md latex html"},
		{page: matrixPage(label, "B"), formats: "text csv json md latex html svg"},
		{page: plotPage(label), formats: "text md svg"},
	} {
		for format := range strings.FieldsSeq(test.formats) {
			t.Run(test.page.View+" as "+format, func(t *testing.T) {
				text := write(t, format, test.page)
				testkit.Contains(t, text, "x1b", "u202e")
				if strings.ContainsAny(text, "\x1b\u202e") {
					t.Error("a control character got through")
				}
			})
		}
	}
}

// In ECMA-376 a field, such as one that runs a command, is an element, and never the content of w:t.
func TestMarkupStaysTextInWord(t *testing.T) {
	const field = `</w:t><w:instrText>DDEAUTO x</w:instrText><w:t>]]>{{.}}`
	testkit.Property(t, func(t *rapid.T) {
		label := markup.Draw(t, "label") + field
		body, _ := readWord(t, labelPage(label))
		wantEqual(t, body.Texts[:2], []string{label, label})
		wantEqual(t, body.rows(0), []string{label, label})
	})
}

// XML 1.0, section 2.2, allows neither ESC nor U+FFFF, and Word opens no file that has one.
func TestControlCharactersAreSpelledOutInWord(t *testing.T) {
	body, _ := readWord(t, labelPage("a\x1b[2J\u202e\uffff"))
	testkit.Contains(t, body.Texts[0], "x1b", "u202e")
	testkit.Lacks(t, lines(body.rows(0)...), "\x1b", "\u202e", "\uffff")
}
