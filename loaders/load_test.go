package loaders_test

import (
	"fmt"
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/loaders"
)

// The tests read two made-up kinds of study. Every expected value is worked out by hand from the file's text.
var (
	earlierPressure = &loaders.Role{Name: "preop_pressure", About: "pressure before surgery"}
	pressure        = &loaders.Role{
		Name: "pressure", About: "eye pressure", Aliases: "pressure iop",
		Low: 2, High: 80, Time: loaders.AfterSurgery, Earlier: earlierPressure,
	}
	length = &loaders.Role{Name: "length", About: "length", Aliases: "length al", Time: loaders.BeforeSurgery}
	pain   = &loaders.Role{Name: "pain", About: "pain", Aliases: "pain", Time: loaders.AfterSurgery}
	drops  = &loaders.Role{
		Name: "drops", About: "drops", Aliases: "drops", High: 9, Whole: true,
		Word: func(text string) (float64, bool) { return 0, text == "nil" },
	}
	score = &loaders.Role{Name: "score", About: "score", Aliases: "score"}
)

// clinic is certain of a file with drops, and thinks one with a pressure possible.
var clinic = loaders.Layout{
	Name: "clinic", Needs: "a pressure", Example: "pressure=HEADER",
	Roles: []*loaders.Role{loaders.Patient, loaders.Eye, pressure, earlierPressure, length, pain, drops},
	Recognise: func(sheet *loaders.Sheet) loaders.Evidence {
		switch {
		case sheet.Has(drops):
			return loaders.Certain
		case sheet.Has(pressure):
			return loaders.Possible
		}
		return loaders.NoEvidence
	},
	Read: readFields,
}

// survey thinks a file with a score likely.
var survey = loaders.Layout{
	Name: "survey", Needs: "a score", Example: "score=HEADER",
	Roles: []*loaders.Role{loaders.Patient, score},
	Recognise: func(sheet *loaders.Sheet) loaders.Evidence {
		if sheet.Has(score) {
			return loaders.Likely
		}
		return loaders.NoEvidence
	},
	Read: readFields,
}

func readFields(sheet *loaders.Sheet) error {
	sheet.ReadFields()
	return nil
}

func source(path, content string) loaders.Source {
	return loaders.Source{Path: path, Data: []byte(content)}
}

// tryLoad reads one file, with assignments written as for --col.
func tryLoad(t *testing.T, content string, columns ...string) (*loaders.Dataset, error) {
	t.Helper()
	options := loaders.Options{Layouts: []loaders.Layout{clinic, survey}}
	for _, text := range columns {
		assignment, err := loaders.ParseAssignment(text)
		testkit.Must(t, err)
		options.Columns = append(options.Columns, assignment)
	}
	return loaders.Load(t.Context(), []loaders.Source{source("a.csv", content)}, options)
}

func load(t *testing.T, content string, columns ...string) *loaders.Dataset {
	t.Helper()
	data, err := tryLoad(t, content, columns...)
	testkit.Must(t, err)
	return data
}

func tryLoadAll(t *testing.T, sources ...loaders.Source) (*loaders.Dataset, error) {
	t.Helper()
	options := loaders.Options{Layouts: []loaders.Layout{clinic, survey}, Digest: true}
	return loaders.Load(t.Context(), sources, options)
}

// wantCells compares a field's numbers or labels, joined by commas.
func wantCells(t *testing.T, field *loaders.Field, want string) {
	t.Helper()
	if field == nil {
		t.Fatalf("no field, want one with %s", want)
	}
	var cells []string
	for row := range field.Codes {
		cells = append(cells, field.Label(int32(row)))
	}
	for _, x := range field.Numbers {
		cells = append(cells, fmt.Sprint(x))
	}
	if got := strings.Join(cells, ","); got != want {
		t.Errorf("%s holds %s, want %s", field.Name, got, want)
	}
}

func wantRefusal(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", words)
	}
	testkit.Contains(t, err.Error(), words...)
}

// The digest is from coreutils' sha256sum.
func TestAFileOnDisk(t *testing.T) {
	onDisk, err := loaders.NewSource(testkit.Write(t, "audit.csv", "id,iop\nA,15\n"), nil)
	testkit.Must(t, err)
	data, err := tryLoadAll(t, onDisk)
	testkit.Must(t, err)
	wantCells(t, data.Field(pressure), "15")
	const digest = "a380bb25c6f16d9fa1a09d5438c85c79a9506ce7b4155385ef8a07a3858d4113"
	if file := data.Files[0]; file.Name != "audit.csv" || file.SHA256 != digest {
		t.Errorf("the file is %q with the digest %s", file.Name, file.SHA256)
	}
}

func TestStandardInput(t *testing.T) {
	piped, err := loaders.NewSource("-", strings.NewReader("id,iop\nA,15\n"))
	testkit.Must(t, err)
	data, err := tryLoadAll(t, piped)
	testkit.Must(t, err)
	wantCells(t, data.Field(pressure), "15")
	testkit.Contains(t, data.Files[0].Name, "stdin")
}

func TestAMissingFileIsNamedOnce(t *testing.T) {
	_, err := tryLoadAll(t, loaders.Source{Path: t.TempDir() + "/gone.csv"})
	if strings.Count(fmt.Sprint(err), "gone.csv") != 1 {
		t.Errorf("got %v", err)
	}
}
