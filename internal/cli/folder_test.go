package cli_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/samples/synth"
)

// wordText is the body of a Word file, as XML.
func wordText(t *testing.T, path string) string {
	archive, err := zip.OpenReader(path)
	testkit.Must(t, err)
	body, err := fs.ReadFile(archive, "word/document.xml")
	testkit.Must(t, err)
	testkit.Must(t, archive.Close())
	return string(body)
}

// textsIn gives what each of a folder's files says, but for its pictures.
func textsIn(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	testkit.Must(t, err)
	texts := map[string]string{}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); filepath.Ext(path) {
		case ".docx":
			texts[entry.Name()] = wordText(t, path)
		case ".csv", ".toml":
			texts[entry.Name()] = testkit.Read(t, path)
		}
	}
	return texts
}

func TestAFolderNamesNobodyAndItsStudyFileRepeatsIt(t *testing.T) {
	content := strings.Replace(string(synth.Biometry(60, 1)), "source", "Home address", 1)
	file := testkit.Write(t, "Okafor audit.csv", strings.ReplaceAll(content, "synthetic", "1 Secret Lane"))
	root := t.TempDir()
	first, second := filepath.Join(root, "first")+"/", filepath.Join(root, "second")+"/"
	succeed(t, "report", file, "-o", first, "--study", "refraction", "--only", "SRK/T,T2", "--resamples", "99",
		"--exclude", "P0002=tilted lens")
	texts := textsIn(t, first)
	for name, text := range texts {
		t.Run(name, func(t *testing.T) { testkit.Lacks(t, text, "P000", "S01", "Okafor", "Secret", "Home address") })
	}
	testkit.Contains(t, texts["study.toml"], "tilted lens", "../data.csv")
	testkit.Contains(t, testkit.Read(t, first+"figure-1.pdf")[:4]+testkit.Read(t, first+"figure-S1.png")[1:4], "%PDFPNG")

	testkit.Must(t, os.Rename(file, filepath.Join(root, "data.csv")))
	refuse(t, 1, "--force replaces it", "report", filepath.Join(root, "data.csv"), "-o", first)
	refuse(t, 1, "is an input", "report", first+"study.toml", "-o", first, "--force")
	succeed(t, "report", first+"study.toml", "-o", second)
	again := textsIn(t, second)
	testkit.Lacks(t, again["report.docx"], "the study was saved", "The study keeps")
	for name, text := range texts {
		if strings.HasPrefix(name, "table-") && again[name] != text {
			t.Errorf("%s is not repeated", name)
		}
	}
}

func TestAStudyFileThatWouldNameSomeoneMustBeAskedFor(t *testing.T) {
	file := testkit.Write(t, "Okafor audit.csv", string(synth.Acuity(2, 2, 1)))
	folder := filepath.Join(t.TempDir(), "out") + "/"
	args := []string{"report", file, "-o", folder, "--where", "patient != P01", "--resamples", "99"}
	testkit.Contains(t, runWith("", args...).err, "no study file", "--where", "wrote")
	if text, found := textsIn(t, folder)["study.toml"]; found {
		t.Errorf("the study file is\n%s", text)
	}
	succeed(t, append(args, "--identify", "--force")...)
	texts := textsIn(t, folder)
	testkit.Contains(t, texts["study.toml"], "P01", "Okafor audit.csv")
	testkit.Contains(t, texts["table-1.docx"], "Synthetic data")
	testkit.Contains(t, texts["table-1.csv"], ",synthetic")
}

func TestOnlyDocumentsHaveJournalStyle(t *testing.T) {
	testkit.Contains(t, succeed(t, "show", "matrix", "sample:acuity"), "e-")
	testkit.Contains(t, succeed(t, "show", "matrix", "sample:acuity", "--format", "md"), "p &lt; .001")
	path := filepath.Join(t.TempDir(), "matrix.docx")
	succeed(t, "show", "matrix", "sample:acuity", "-o", path)
	testkit.Contains(t, wordText(t, path), "p &lt; .001", "<w:tbl>")
}
