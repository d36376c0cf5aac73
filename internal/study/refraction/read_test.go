package refraction_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/loaders"
)

// Both kinds are there, since each reads headers in the light of the other.
var kit = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}}}

// formulas writes the complete eyes' errors, to compare with what was typed.
func formulas(data *loaders.Dataset) (text string) {
	for _, f := range data.Items {
		text += f.Name + ":"
		for row, x := range f.Numbers {
			if !slices.ContainsFunc(data.Items, func(other *loaders.Field) bool { return math.IsNaN(other.Numbers[row]) }) {
				text += fmt.Sprintf(" %.4g", x+0)
			}
		}
		text += "; "
	}
	return text
}

const (
	clean = "Barrett,SRK/T\n0.25,-0.5\n-0.75,0\n1.125,0.5\n"
	three = "Barrett: 0.25 -0.75 1.125; SRK/T: -0.5 0 0.5; "
)

func TestWaysToSaveThreeEyes(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, content := range map[string]string{
		"a wide blank row": clean + ",,  \n",
		"old Mac":          strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":           utf16,
		"sep line":         "sep=|\n" + strings.ReplaceAll(clean, ",", "|"),
		"title":            "Audit, spring\nExported,2026\n\n" + clean,
		"repeated header":  "Barrett,SRK/T\n0.25,-0.5\nBarrett,SRK/T\n-0.75,0\n,\n1.125,0.5",
		"units row":        "Barrett,SRK/T\n(D),(D)\n0.25,-0.5\n-0.75,0\n1.125,0.5\n",
		"R's write.table":  "\"Barrett\" \"SRK/T\"\n\"1\" 0.25 -0.5\n\"2\" -0.75 0\n\"3\" 1.125 0.5\n",
		"index and empty":  ",Barrett,,SRK/T,\n0,0.25,,-0.5,\n1,-0.75,,0,\n2,1.125,,0.5,\n",
		"decimal commas":   "BARRETT;srk t\n0,25;-0,5\n-0,75;0\n1,125;0,5\n",
		"quoted commas":    "Barrett,SRK/T\n\"0,25\",\"-0,5\"\n\"-0,75\",0\n\"1,125\",\"0,5\"\n",
		"typed":            "BarrettPE,PE_SRKT\n+.25 D,\u22120.50\n(0.75), 0 \n1125e-3,0.5dpt\n",
		"missing marks":    clean + "NA,1\n.,1\n.a,1\n#N/A,1\n#NULL!,1\n ,1\n",
		"other numbers":    "Age,CCT,Astigmatism,Cost,Barrett,SRK/T\n71,540,0.5,1.5,0.25,-0.5\n64,555,1.25,2.5,-0.75,0\n80,520,0.75,0.5,1.125,0.5\n",
		"a lone sphere":    "Sphere,Barrett PE,SRK/T PE\n1,0.25,-0.5\n0,-0.75,0\n-1,1.125,0.5\n",
		"absolute too":     "Barrett PE,Barrett AE,SRK/T PE\n0.25,0.25,-0.5\n-0.75,0.75,0\n1.125,1.125,0.5\n",
		"headings":         "ID,,Predicted,\n,Postop SE,Barrett,SRK/T\n1,0,-0.25,0.5\n2,plano,0.75,0\n3,1,-0.125,0.5\n",
		"preop refraction": "Preop SE,Postop SE,Barrett pred,SRK/T pred\n-3,0,-0.25,0.5\n2,0,0.75,0\n-6,1,-0.125,0.5\n",
		"summary rows":     "Surgeon,Barrett,SRK/T\nSD,0.25,-0.5\nMax,-0.75,0\nAB,1.125,0.5\nAverage,0.21,0\nSD,0.9,0.5\n",
		"a stray quote":    "Note,Barrett,SRK/T\n5\" chart,0.25,-0.5\n\"two\nlines\",-0.75,0\n,1.125,0.5\n",
		"long, merged":     "patient,formula,PE\nA,Barrett,0.25\n,SRK/T,-0.5\nB,Barrett,-0.75\n,SRK/T,0\nC,Barrett,1.125\n,SRK/T,0.5\n",
		"unused bad bytes": "Note,Barrett,SRK/T\nM\xfcller,0.25,-0.5\n,-0.75,0\n,1.125,0.5\n",
	} {
		if s, err := kit.TryOpen(study.Settings{}, content); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := formulas(s.Data); got != three {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestAnUnlabelledMeanIsNotAnEye(t *testing.T) {
	data := kit.Open(t, "Barrett,Haigis\n0.1,0.3\n0.2,-0.1\n0.6,0.4\n-0.3,0\n0.5,0.7\n0.1,0.5\n0.2,0.3\n0.3225,0.3033\n").Data
	if data.Rows() != 6 || len(data.Problems) != 2 {
		t.Errorf("%d rows, problems %v", data.Rows(), data.Problems)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	many := "Kane"
	for i := range refraction.MaxFormulas {
		many += fmt.Sprint(",Kane ", i)
	}
	for content, words := range map[string]string{
		"\xD0\xCF\x11\xE0....":                           "Save As",
		"$FL2@(#) SPSS":                                  "Export > CSV",
		"<stata_dta><header>":                            "export delimited",
		"PK\x03\x04 cut short":                           "not a whole Excel workbook",
		"B\x00a\x00r\x00,\x00x\x00":                      "--encoding utf-16le",
		"0.1,0.2\n0.3,0.4\n":                             "no header",
		"Surgeon,Barrett\nM\xfcller,0.1\n":               "line 2, column 1 (Surgeon) has bytes that are not valid text; name the file's encoding with --encoding",
		"Note,Barrett\n\"open,0.1\nb,0.2\n":              "line 2, column 1: a quote opens",
		"Sph,Barrett pred\n0.5,0.1\n":                    "sphere but no cylinder",
		"SE,SEQ,Barrett pred\n0.5,1,0.1\n":               "--col seq=SEQ",
		"Barrett,Mystery\n0.1,-0.4\n0.2,0.3\n":           "--col formula=Mystery",
		"id,formula,error\n1,Kane,0.1\n1,Kane,0.2\n":     "line 3 gives Kane a second value",
		"patient,logmar,correct\nA,0.1,17\nA,0.2,19\n":   "--col trials=HEADER",
		strings.Repeat("a,", 2500) + "\n1,2\n":           "the limit is 2000",
		many + "\n" + strings.Repeat("-0.1,", 200) + "1": "the limit is 200",
	} {
		if _, err := kit.TryOpen(study.Settings{}, content); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.40q: got %v, want %q", content, err, words)
		}
	}
	s, err := kit.TryOpen(kit.Settings(t, "encoding=windows-1252"), "Surgeon,Barrett\nM\xfcller,0.1\n")
	testkit.Must(t, err)
	testkit.Contains(t, s.Data.Field(loaders.Surgeon).Label(0), "Müller")
}

func TestBadCellsKeepTheirPlaceAcrossChunks(t *testing.T) {
	const rows = 30000
	content := "patient,Barrett,Haigis\n" + strings.Repeat("\"a,\nb\",0.25,-0.5\n", rows) + "007,oops,0.1\n008,0,25,0.1\n"
	data := kit.Open(t, content).Data
	want := []loaders.Problem{
		{Line: 2*rows + 2, Row: rows, Column: 2, Header: "Barrett", Text: "oops", Reason: "not a number"},
		{Kind: loaders.NotData, Line: 2*rows + 3, Row: loaders.NoRow, Reason: "4 cells under 3 headers (is there a separator inside a value?)"},
	}
	if !slices.Equal(data.Problems, want) || data.Field(loaders.Patient).Label(rows) != "007" {
		t.Errorf("got %+v", data.Problems)
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	put := func(sheet string, rows ...[]any) {
		book.NewSheet(sheet)
		for i, row := range rows {
			testkit.Must(t, book.SetSheetRow(sheet, fmt.Sprint("B", i+2), &row))
		}
	}
	style := func(format, from, to string) {
		id, _ := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		testkit.Must(t, book.SetCellStyle("Audit", from, to, id))
	}
	saved := func() string { buffer, _ := book.WriteToBuffer(); return buffer.String() }
	eyes := [][]any{{"Patient", "Barrett", "SRK/T"}, {7, 0.25, -0.5}, {8, -0.75, 0}, {9, 1.125, "0,5"}}
	put("Sheet1", []any{"Read me first"})
	put("Audit", eyes...)
	style("0.0", "C3", "D5")
	style("000", "B3", "B5")
	if data := kit.Open(t, saved()).Data; formulas(data) != three || data.Field(loaders.Patient).Label(0) != "007" || data.Lines[0] != 3 {
		t.Errorf("got %s for %v on lines %v", formulas(data), data.Field(loaders.Patient).Labels, data.Lines)
	}
	put("Last year", eyes[:3]...)
	if _, err := kit.TryOpen(study.Settings{}, saved()); err == nil || !strings.Contains(err.Error(), "--sheet with one of: Audit, Last year") {
		t.Errorf("got %v", err)
	}
	s, err := kit.TryOpen(kit.Settings(t, "sheet=last year"), saved())
	testkit.Must(t, err)
	if rows := s.Data.Rows(); rows != 2 {
		t.Errorf("%d rows", rows)
	}
}

func TestStacking(t *testing.T) {
	data := kit.Open(t, "id,Barrett,SRK/T\n1,0.25,-0.5\n2,-0.75,0\n", "SRKT;barrett;ID\n0,5;1,125;1\n").Data
	if formulas(data) != three || len(data.Field(loaders.Patient).Labels) != 3 || data.Field(loaders.FileName).Label(2) != "file2.csv" {
		t.Errorf("got %s for %v", formulas(data), data.Field(loaders.Patient).Labels)
	}
}
