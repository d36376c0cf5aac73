package cli_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"iolbench/internal/report"
	"iolbench/internal/testkit"
	"iolbench/samples/synth"
)

// written returns a report's text, with a workbook's cells and a page's figures opened out.
func written(t *testing.T, extension string, args ...string) string {
	path := filepath.Join(t.TempDir(), "report"+extension)
	succeed(t, append([]string{"report", "-o", path}, args...)...)
	if extension == ".docx" {
		return wordText(t, path)
	}
	if extension != ".xlsx" {
		return regexp.MustCompile(`base64,[^"]+`).ReplaceAllStringFunc(testkit.Read(t, path), func(image string) string {
			svg, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(image[len("base64,"):], "&#43;", "+"))
			testkit.Must(t, err)
			return string(svg)
		})
	}
	book, err := excelize.OpenFile(path)
	testkit.Must(t, err)
	defer book.Close()
	var text strings.Builder
	for _, sheet := range book.GetSheetList() {
		rows, _ := book.GetRows(sheet)
		for i, row := range rows {
			text.WriteString(strings.Join(row, "\t") + "\n")
			for j := range row {
				cell, _ := excelize.CoordinatesToCellName(j+1, i+1)
				if formula, _ := book.GetCellFormula(sheet, cell); formula != "" {
					t.Errorf("%s!%s is the formula %s", sheet, cell, formula)
				}
			}
		}
	}
	return text.String()
}

func TestReportSaysWhatWasDone(t *testing.T) {
	content := strings.ReplaceAll(strings.Replace(string(synth.Biometry(120, 1)), "source", "Home address", 1), "synthetic", "1 Secret Lane")
	file := testkit.Write(t, "Smith audit.csv", content)
	for _, extension := range []string{".html", ".md", ".docx", ".xlsx"} {
		plain := written(t, extension, file, "--identify", "--adjust", "hommel", "--alpha", "0.01", "--resamples", "99", "--only", "SRK/T,Haigis,T2")
		testkit.Contains(t, plain, "Findings", "Hommel G.", "level 0.01", "other eye is used", report.Version, fmt.Sprintf("%x", sha256.Sum256([]byte(content))), "P0001", "S01")
		testkit.Lacks(t, plain, "Secret", "Home address", "Holm S.", filepath.Dir(file))
		anonymous := written(t, extension, file, "--by", "surgeon", "--where", "patient!=P0002 and surgeon in (S01,S02)", "--only", "SRK/T,Haigis")
		testkit.Contains(t, anonymous, "Surgeon 1", "Patient ")
		testkit.Lacks(t, anonymous, "P000", "S01", "S02", "Smith")
	}
	testkit.Lacks(t, written(t, ".md", "sample:acuity", "--except", "P01"), "P0", "P1", "P2")
	refuse(t, 2, "contradict", "report", file, "--identify", "--anonymise", "-o", filepath.Join(t.TempDir(), "r.md"))
}

var hostile = []string{"=1+1", "<b>", "50%_a", "red\x1b[31m", "it's $(x)|`y`"}

func TestNamesStayText(t *testing.T) {
	var columns []synth.Column
	for i, name := range hostile {
		columns = append(columns, synth.Column{Name: name, SD: 0.4 + 0.05*float64(i), Family: i})
	}
	file := testkit.Write(t, "names.csv", string(synth.Errors(columns, 40, 1)))
	for format, want := range map[string][]string{
		"text":  {"=1+1", "<b>", "50%_a", `red\x1b[31m`},
		"csv":   {"'=1+1"},
		"json":  {`"=1+1"`, `red\\x1b`},
		"md":    {"&lt;b&gt;", `50%\_a`, `\|`},
		"latex": {`50\%\_a`, `\textless{}b\textgreater{}`, `\$(x)`, `\textbackslash{}x1b{[}31m`},
		"html":  {"&lt;b&gt;"},
		"svg":   {"&lt;b&gt;"},
	} {
		output := succeed(t, "show", "matrix", file, "--format", format)
		testkit.Contains(t, output, want...)
		testkit.Lacks(t, output, "\x1b")
		if format == "csv" {
			testkit.Lacks(t, output, ",=", "\n=")
		}
	}
	testkit.Lacks(t, written(t, ".html", file), "<b>", "\x1b")
	testkit.Contains(t, written(t, ".xlsx", file), "\t=1+1\t", "\n=1+1\t")
	testkit.Lacks(t, runWith("", "show", "pairs", file, "--only", "\x1b]0;x\a").err, "\x1b")
}
