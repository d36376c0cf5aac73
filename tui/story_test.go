package tui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"iolbench/internal/cli"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/internal/testkit/terminal"
	"iolbench/loaders"
	"iolbench/samples/synth"
	"iolbench/tui"
)

const (
	enter, down, right = "\r", "\x1b[B", "\x1b[C"
	inputs             = "../internal/cli/testdata/"
)

// user sits at the real program, which runs on an emulated terminal.
type user struct {
	*terminal.Terminal
	t *testing.T
}

func options(files ...string) tui.Options {
	o := tui.Options{Kinds: cli.Kinds}
	for _, file := range files {
		o.Sets = append(o.Sets, []loaders.Source{{Path: file}})
	}
	return o
}

func sit(t *testing.T, width, height int, o tui.Options) *user {
	model := tui.New(o)
	screen, quit := terminal.Run(model, width, height)
	t.Cleanup(func() {
		testkit.Must(t, quit())
		testkit.Must(t, model.Close())
	})
	return &user{Terminal: screen, t: t}
}

// types presses keys, then waits until the screen shows the texts.
func (u *user) types(keys string, texts ...string) {
	u.t.Helper()
	if keys != "" {
		u.Type(keys)
	}
	testkit.Must(u.t, u.Await(texts...))
}

func (u *user) clicks(text string, texts ...string) {
	u.t.Helper()
	for y, line := range strings.Split(u.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			x := len([]rune(before)) + 2
			u.types(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%d;%dm", x, y+1, x, y+1), texts...)
			return
		}
	}
	u.t.Fatalf("no %q to click on:\n%s", text, u.Screen())
}

func atBothSizes(t *testing.T, o tui.Options, story func(u *user)) {
	for _, size := range [][2]int{{80, 24}, {120, 40}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) { story(sit(t, size[0], size[1], o)) })
	}
}

// The numbers are those of errors.R, in ../internal/cli/testdata/golden.
func TestAFormulaStudy(t *testing.T) {
	atBothSizes(t, options(), func(u *user) {
		u.types("", "Samples (synthetic data)", "aspheric")
		u.types(enter, "spheric (synthetic)", "5,200 eyes", "HC test of SDs", "Holm 0.05", "Barrett has the lowest SD", "11 Haigis WK", "[*]", "5 <=1e-4")
		u.types("", "Olsen vs Barrett", "p 2.0e-7, adjusted 3.8e-6", "Wilcoxon")
		u.types("jj"+right+"cc", "Holladay 1 vs Olsen", "[0.0290*]")
		u.types("abonf"+enter, "Bonferroni 0.05", "No significant difference")
		u.types("u", "Holm 0.05", "[0.0290*]")
		u.types("2", "Holm 0.05 rejects 43 of 55", "K=43", "k=43: Olsen vs Holladay 1", "* rejected", "@")
		u.types("lVz", "k=44", "BH (K=", "Bonferroni (K=")
		u.types("3", "Adj. p", ">Haigis", "row 44 of 55")
		u.types("g", "1.2e-172")
		u.types("s", "A ^", ">Barrett")
		u.types("\t ", "[ ] Barrett", "Olsen has the lowest SD", "other 9")
		u.types("-", "No formula is picked")
		u.types("/srk"+enter+"+", "SRK/T has the lowest SD", "2/11")
		u.types("1m", "bootstrap-t of mean error", "Romano-Wolf")
		u.types(":summ"+enter, "[Summary]", "MedAE")
		u.clicks("6 Data", "How each column was read")
		u.types("?", "Keys", "step-up plot")
	})
}

func TestDefaultsThatDependOnTheFileCanBeChanged(t *testing.T) {
	u := sit(t, 120, 40, options("sample:biometry"))
	u.types("", "zeroed", "5/10", "[ ] SRK/T WK")
	u.types("\t/SRK/T WK"+enter+" ", "6/10", "have not been checked")
	u.types("Z", "needs a lens constant")
	u.types("Z", "zeroed", "lowest SD")
	u.types(":subgroups"+enter, "bootstrap-t of RMSE", "The largest mean")
	u.types("m", "bootstrap of MedAE")
}

func TestAnAcuityStudy(t *testing.T) {
	atBothSizes(t, options("sample:acuity", inputs+"simulated.csv", "absent.csv"), func(u *user) {
		u.types("", "acuity (synthetic)", "33 patients", "guess 1/4", "BH 0.05", "of 528 pairs differ", "on 32 df")
		u.types("fgroup=monofocal"+enter, "21 patients", "of 210 pairs")
		u.types("/P17"+enter, "P17 vs ")
		u.types("ccc", "1 significant (BH 0.05)")
		u.types("L0.01"+enter, "BH 0.01")
		u.types("f>1"+enter, "expected")
		u.types("\x15age>1"+enter, `no column "age"`, "where group=monofocal")
		u.types("4", "[Thresholds]", "21 of 21 patients have a threshold")
		u.types("\t\tj", "Guessing rate", "> 1/4")
		u.types(enter, "simulated.csv", "400 patients", "delta test")
		u.types("j", "absent.csv: no such file")
		u.types("kk", "where group=monofocal", "[Thresholds]")
	})
}

func TestAnUnclearFileAsks(t *testing.T) {
	u := sit(t, 80, 24, options(inputs+"errors-ambiguous.csv"))
	u.types("", "1 question about errors-ambiguous.csv", "> they are predicted", "best guess", "0.53, 0.65, 0.19")
	u.types(enter, "Barrett has the lowest SD (0.404)")
	u.types("MHaigis"+enter+"ignore"+enter, "SRK/T vs Barrett", "2/2")
}

func TestSeveralQuestionsAreOneDialog(t *testing.T) {
	file := "Who,Step,Got,Of\n"
	for i, right := range []int{20, 19, 17, 11, 6, 5} {
		file += fmt.Sprintf("Ann,%.1f,%d,20\nBo,%.1f,%[2]d,20\n", 0.1-0.1*float64(i), right, 0.3-0.1*float64(i))
	}
	u := sit(t, 80, 24, options(testkit.Write(t, "lab.csv", file)))
	u.types("", "5 questions about lab.csv", "> take the best guess for each")
	u.types(enter, "2 patients")
	u.types("4", "2 of 2 patients have a threshold", "-0.173")
}

func TestAStudyIsAssembledInTheWorkbench(t *testing.T) {
	u := sit(t, 80, 24, options(inputs+"cases/biometer-export-outcomes.csv"))
	u.types("", "No column is a formula", "J joins")
	u.types("\x1b", "M shows the answers")
	u.types("J", "biometer-export.csv")
	u.types("biometer-export.csv"+enter, "30 eyes", "lowest SD")
	u.types(":eyes"+enter, "largest surprise")
	u.types("!", "Exclude P005 OD")
	u.types("torn capsule"+enter, "29 eyes, 1 row out", "torn capsule")
	u.types("u", "30 eyes")
	u.types("jNP024=Ann"+enter, "patient Ann")
	u.types("!", "Exclude Ann OD")
}

func TestAFileThatChangedOnDiskIsAnnouncedWhenItIsReadAgain(t *testing.T) {
	const rows = "Barrett,Kane\n0.25,-0.5\n-0.75,0.1\n1.125,0.5\n"
	path := testkit.Write(t, "errors.csv", rows)
	u := sit(t, 80, 24, options(path))
	u.types("", "3 eyes")
	testkit.Must(t, os.WriteFile(path, []byte(rows+"0.3,0.2\n"), 0o600))
	u.types("N", "Rename")
	u.types("Kane=Ours"+enter, "4 eyes", "changed on disk")
}

func TestSaveOffersTheOpenFile(t *testing.T) {
	log := testkit.Write(t, "clinic.csv", "patient;logmar;correct;trials;alternatives\nAnn;0,1;15;20;4\n")
	t.Chdir(filepath.Dir(log))
	u := sit(t, 80, 24, options("clinic.csv"))
	u.types("", "1 patient")
	u.types("b0.2 3/4\rs", "name the patient")
	u.types("Bo\x13", "Type: clinic.csv")
	u.types(enter, "Saved Bo")
	testkit.Contains(t, testkit.Read(t, log), "\nBo;0,2;3;4;4\n")
}

// The answers are the typical patient's of acuity-hard.csv, for whom acuity.R gives LogVA 0.173236.
func TestBedsideInUnderSixtyKeys(t *testing.T) {
	log := filepath.Join(t.TempDir(), "clinic.csv")
	u := sit(t, 80, 24, options())
	u.types("", "b bedside")
	keys := "b" + "0.1\r20\r20\r" + "0\r19\r\r" + "-0.1\r17\r\r" + "-0.2\r11\r\r" + "-0.3\r6\r\r" + "-0.4\r5\r\r"
	u.types(keys, "Acuity: logMAR -0.173", "LogVA 0.173", "decimal 1.49", "20/13", "95% CI", "bracket the threshold")
	if len(keys) >= 60 {
		t.Errorf("%d keys", len(keys))
	}
	u.types("0.2 21/20\r", "21 right is more than the 20", "[0.2 ", "logMAR -0.173")
	u.types("yyn", "0.2     2/3")
	u.types("uuu", "logMAR -0.173")
	u.types("q", "not saved")
	u.types("ns", "name the patient")
	u.types("Ann\x13"+log+enter, "Saved Ann")
	testkit.Contains(t, testkit.Read(t, log), "patient,eye,visit,logmar,correct,trials,alternatives\nAnn,,20", ",-0.1,17,20,4\n")
	u.types("e23.5\r43.5\r43.5\r\r20.5\r118\r-0.5\r", "SRK/T", "-0.29", "-0.21", "needs acd")
}

func TestExportAsksBeforeReplacing(t *testing.T) {
	input := testkit.Write(t, "in.csv", testkit.Read(t, inputs+"errors-clean.csv"))
	output := filepath.Join(filepath.Dir(input), "o.md")
	testkit.Must(t, os.WriteFile(output, []byte("old"), 0o600))
	u := sit(t, 120, 40, options(input))
	u.types("", "lowest SD")
	u.types("e"+input+enter, "never overwritten")
	u.types("\x15"+output+enter, "Replace it?")
	u.types("y", "Wrote")
	testkit.Contains(t, testkit.Read(t, output), "| Haigis | 0.430 |")
}

func TestLongWorkShowsProgressAndCancels(t *testing.T) {
	o := options("sample:aspheric")
	o.Settings = studytest.Kit{Kinds: cli.Kinds}.Settings(t, "resamples=800000")
	u := sit(t, 80, 24, o)
	u.types("", "HC test of SDs")
	u.types("m", "Computing", "esc cancel")
	u.types("\x1b", "Cancelled.", "HC test of SDs")
	u.types("[B", "Haigis vs Barrett") // what a slow link leaves of the down arrow
	u.types("mu3", "Each pair's difference in SD")
}

func TestNamesCannotReachTheTerminal(t *testing.T) {
	columns := []synth.Column{{Name: "\x1b]0;owned\a", SD: 0.4}, {Name: "水晶体の度数計算式その一", SD: 0.5, Family: 1}, {Name: "=1+1", SD: 0.6, Family: 2}}
	o := options(testkit.Write(t, "names.csv", string(synth.Errors(columns, 50, 1))))
	for _, o.ASCII = range []bool{false, true} {
		u := sit(t, 80, 24, o)
		u.types("", `\x1b]0;owned\x07 has the lowest`, "=1+1")
		u.types("3", "row 2 of 3")
		testkit.Lacks(t, u.Sent(), "\x1b]0;owned")
		if found := regexp.MustCompile(`[^\x00-\x7f]`).FindString(u.Sent()); (found == "") != o.ASCII {
			t.Errorf("ASCII %v, and sent %q", o.ASCII, found)
		}
	}
}

func TestASettingThatAViewDoesNotUseIsNotInForce(t *testing.T) {
	o := options("sample:biometry")
	o.Settings = studytest.Kit{Kinds: cli.Kinds}.Settings(t, "guess=1/26")
	u := sit(t, 120, 40, o)
	u.types("", "HC test of SDs", "--guess does not apply: a study of refraction has no such setting")
	u.types("dlens"+enter, "--by is kept, but not in force: the matrix view does not use it")
	u.types("y", "iolbench show matrix sample:biometry", "iolbench sample:biometry --by lens --view matrix")
	testkit.Lacks(t, u.Screen(), "matrix sample:biometry --", "guess")
	u.types("\r:subgroups"+enter, "by lens")
	u.types("b", "bedside check of one eye")
	u.types("a", "[1/26")
}
