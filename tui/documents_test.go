package tui_test

import (
	"testing"

	"iolbench/internal/testkit"
)

func TestTheDialogsWriteWordAndAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, 80, 24, options("sample:chart"))
	u.types("", "pairs differ")
	u.types("e", "Export this view", ".docx")
	u.types("view.docx"+enter, "Wrote view.docx")
	u.types("R", "Write a report", ".docx")
	u.types("paper.docx"+enter, "Wrote paper.docx")
	u.types("Rout/"+enter, "Wrote out/")
	for _, path := range []string{"view.docx", "paper.docx", "out/table-1.docx"} {
		testkit.Contains(t, testkit.Read(t, path), "word/document.xml")
	}
	testkit.Contains(t, testkit.Read(t, "out/study.toml"), "sample:chart")
}
