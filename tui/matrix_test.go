package tui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"iolbench/internal/testkit"
	"iolbench/samples/synth"
)

const escape, save = "\x1b", "\x13"

func TestThePairStaysSelected(t *testing.T) {
	atBothSizes(t, options("sample:spheric"), func(u *user) {
		u.types("", "Olsen vs Barrett", "row is better", "0 not significant")
		u.types("jjl2", "k=43: Olsen vs Holladay 1")
		u.types("(", "Holm 0.04 rejects 43")
		u.types("((", "Holm 0.02 rejects 42", "K=42", "k=43: Olsen vs Holladay 1")
		u.types("3", "row 43 of 55")
		u.types("j1", "Haigis vs Holladay 2", "row 3, column 6")
		u.types("s", "by name; row 2, column 8", "Haigis vs Holladay 2")
	})
}

// Worked out by hand: Kane is nearer in eyes A, B and C.
func TestEnterShowsTheEvidence(t *testing.T) {
	const file = "Patient,Eye,Visit,SE,Kane PE,T2 PE\nA,OD,1 month,0.25,0.11,0.52\nA,OD,1 day,-1,-1.14,-0.73\n" +
		"B,OS,1 month,-0.5,-0.21,-0.63\nC,OD,1 month,0,0.04,-0.37\nD,OD,1 month,0.5,0.33,0.12\n"
	u := sit(t, 80, 24, options(testkit.Write(t, "visits.csv", file)))
	u.types("", "T2 vs Kane")
	u.types(enter, "Of 4 eyes, T2 is nearer in 1 and Kane in 3")
	u.types("l", "patient A")
	u.types(enter, "from +0.11 D (Kane) to +0.52 D (T2)", "OD 1 day (line 3)", "Postoperative SEQ (D)")
	u.types("v", "analysed", "no: ")
	u.types(escape, "Of 4 eyes")
	u.types(escape, "cannot be told apart")
}

func TestALargeMatrixOpensWhole(t *testing.T) {
	u := sit(t, 80, 24, options(testkit.Write(t, "many.csv", string(synth.Acuity(200, 100, 1)))))
	u.types("", "a block is the mean of its pairs", "enter zoom in")
	u.types("G", "row 300, column 1 of 300")
	u.types(enter, "0 not significant", "z whole")
	u.types("k", "row 299, column 1 of 300")
	u.types(enter, "The two psychometric functions")
	u.types(escape, "z whole")
	u.types("zs", "by name")
	u.types("s", "by group", "monofocal", "multifocal")
}

// None of these moves turns the matrix's page, which sends all its cells again.
func TestLittleIsSent(t *testing.T) {
	many := testkit.Write(t, "many.csv", string(synth.Acuity(200, 100, 1)))
	for _, story := range [][3]string{{"sample:spheric", "", "Wilcoxon"}, {many, "", "zoom in"}, {many, "z", "z whole"}} {
		u := sit(t, 200, 55, options(story[0]))
		u.types("", "row 2, column 1 of")
		u.types(story[1], story[2])
		most := 0
		for _, key := range strings.Repeat("jl", 9) + "kh" {
			u.Settle(30 * time.Millisecond)
			before := u.Bytes()
			u.Type(string(key))
			testkit.Must(t, u.Until("a frame", func() bool { return u.Bytes() > before }))
			u.Settle(30 * time.Millisecond)
			most = max(most, u.Bytes()-before)
		}
		if t.Logf("%v: a move sent up to %d bytes", story, most); most >= 2000 {
			t.Fail()
		}
		u.Settle(500 * time.Millisecond)
		before := u.Bytes()
		if time.Sleep(300 * time.Millisecond); u.Bytes() != before {
			t.Errorf("an idle screen sent %q", u.Sent()[before:])
		}
	}
}

func TestASavedStudyOpensOnTheSameScreen(t *testing.T) {
	folder := t.TempDir()
	for name, from := range map[string]string{"outcomes.csv": "biometer-export-outcomes.csv", "export.csv": "biometer-export.csv"} {
		text := strings.Replace(testkit.Read(t, inputs+"cases/"+from), "Postop SE", "Result", 1)
		testkit.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	t.Chdir(folder)
	u := sit(t, 120, 40, options("outcomes.csv"))
	u.types("", "about outcomes.csv")
	u.types(escape)
	testkit.Must(t, u.Until("no dialog", func() bool { return !strings.Contains(u.Screen(), "about outcomes.csv") }))
	u.types("J", "export.csv")
	u.types("export.csv"+enter, "--col seq=Result")
	u.types(enter, "30 eyes")
	u.types("fal > 22"+enter+":eyes"+enter, "29 eyes", "largest surprise")
	u.types("!torn"+enter, "28 eyes", "unsaved")
	u.types("q", "are not saved")
	u.types("n:summary"+enter, "SDs run from")
	u.types("v"+save, "Type: outcomes.toml")
	u.types(enter, "Saved the study")
	u.types("k", "? help")
	saved := u.Screen()
	testkit.Lacks(t, saved, "unsaved")

	elsewhere := t.TempDir()
	testkit.Must(t, os.Rename(folder, filepath.Join(elsewhere, "copy")))
	t.Chdir(elsewhere)
	colleague := sit(t, 120, 40, options(filepath.Join("copy", "outcomes.toml")))
	testkit.Must(t, colleague.Until(fmt.Sprintf("the screen\n%s\n", saved), func() bool { return colleague.Screen() == saved }))

	t.Chdir("copy")
	testkit.Must(t, os.WriteFile("outcomes.csv", []byte(testkit.Read(t, "outcomes.csv")+"\n"), 0o600))
	later := sit(t, 120, 40, options())
	later.types("", "Saved studies", "outcomes.toml")
	later.clicks("outcomes.toml", "28 eyes", "have changed")
	later.types(save+enter, "Saved the study")
	testkit.Must(t, later.Until("no notice", func() bool { return !strings.Contains(later.Screen(), "have changed") }))
}

func TestWhatANewcomerLooksForIsInSight(t *testing.T) {
	u := sit(t, 80, 24, options("sample:biometry"))
	u.types("", "lowest SD")
	u.types("4", "<=0.50", "MAE")
	u.types("$", "column 15 of 15") // and not 16: MAD equals MAE
	u.types(":constants"+enter, "Aspheric", "Spheric", "row 1 of 10")
	u.types("1:rmsae"+enter, "lowest RMSE")

	const header = "patient,eye,visit,logmar,correct,trials,alternatives\n"
	rows := func(visit string) string {
		return strings.ReplaceAll("P06,OD,V,0.2,19,20,4\nP06,OD,V,0.1,14,20,4\nP06,OD,V,0,6,20,4\n", "V", visit)
	}
	sit(t, 80, 24, options(testkit.Write(t, "one.csv", header+rows("1 day")))).types("", "[Thresholds]", "P06: logMAR")
	u = sit(t, 80, 24, options(testkit.Write(t, "two.csv", header+rows("1 day")+rows("1 month"))))
	u.types("", "[x] P06 1 month")
	u.types(":change"+enter, "From", "To")
}

func TestASecondVisitIsComparedWithTheOneJustSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, 80, 24, options())
	u.types("", "b bedside")
	u.types("b0.6 19/20\r0.5 14/20\r0.4 6/20\rs", "name the patient")
	u.types("Montgomery-Fitzgerald\tOD"+save, "for Montgomery-Fitzgerald OD")
	u.types(enter, "Saved Montgomery", " Montgomery-Fitzgerald  ")
	u.types("0.1 19/20\r0 14/20\r-0.1 6/20\r", "Better than at the last visit")
	u.types("\t\t\t\t\tBo", "Eye        [         ]")
	testkit.Lacks(t, u.Screen(), "last visit")
}
