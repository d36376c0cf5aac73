package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"iolbench/internal/testkit"
)

// A study file must give what its flags give. This one is of format 1, and is never written again.
func TestAStudyOfFormat1Opens(t *testing.T) {
	flags := append(inCases("show pairs biometer-export-outcomes.csv --join biometer-export.csv "+
		"--rename P024=Ann --except T2 --metric mae --adjust romano-wolf --resamples 1999 --seed 1 --alpha 0.05"),
		"--exclude", "line 4=torn capsule", "--exclude", "P005 OD=lost", "--where", "al > 22", "--format", "csv")
	if got, want := succeed(t, "show", "pairs", "testdata/saved/study.toml", "--format", "csv"), succeed(t, flags...); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	testkit.Lacks(t, succeed(t, "show", "summary", "testdata/saved/study.toml"), "was saved")
}

const audit = "Patient,Eye,Kane\nA,OD,0.5\nB,OD,-0.25\nC,OS,0.75\nD,OD,0.125\n"

func rewrite(t *testing.T, path, old, text string) {
	t.Helper()
	content := testkit.Read(t, path)
	testkit.Contains(t, content, old)
	testkit.Must(t, os.WriteFile(path, []byte(strings.Replace(content, old, text, 1)), 0o600))
}

func saveAudit(t *testing.T, flags ...string) {
	t.Helper()
	inFolder(t, "a.csv", audit)
	succeed(t, append([]string{"save", "a.csv", "--view", "eyes", "-o", "s.toml"}, flags...)...)
}

func TestFlagsGoOverAStudyFile(t *testing.T) {
	saveAudit(t, "--where", "Kane > 0", "--exclude", "D=lost", "--cells", "p", "--alpha", "0.01")
	wantErrors(t, "A OD 0.5, C OS 0.75", "s.toml")
	wantErrors(t, "A OD 0.5, B OD -0.25", "s.toml", "--where", "Kane < 0.6")
	wantErrors(t, "C OS 0.75", "s.toml", "--exclude", "A=moved away")
	refuse(t, 2, "--cells does not apply", "show", "eyes", "s.toml", "--cells", "adjusted")
	refuse(t, 1, "never overwritten", "show", "eyes", "s.toml", "--format", "csv", "-o", "s.toml", "--force")
	testkit.Lacks(t, testkit.Read(t, "s.toml"), "0.75", "-0.25", "0.125")

	succeed(t, "save", "s.toml", "--alpha", "0.05", "-o", "s.toml", "--force")
	testkit.Lacks(t, testkit.Read(t, "s.toml"), "0.01")
	succeed(t, "report", "s.toml", "-o", "r.md")
	testkit.Contains(t, testkit.Read(t, "r.md"), "lost")
}

func TestAnExclusionNeverSlides(t *testing.T) {
	saveAudit(t, "--exclude", "line 3=torn", "--exclude", "D OD=lost")
	rewrite(t, "a.csv", "A,OD", "Z,OS,1\nA,OD")
	wantErrors(t, "Z OS 1, A OD 0.5, C OS 0.75", "s.toml")
	testkit.Contains(t, succeed(t, "show", "eyes", "s.toml"), "The data have changed")

	rewrite(t, "a.csv", "D,OD,0.125", "D,OD,-1\nE,OD,0.125") // the patients are numbered anew
	refuse(t, 1, "the last row that D OD had is not there as it was", "show", "eyes", "s.toml")
	rewrite(t, "a.csv", "B,OD,-0.25\n", "")
	refuse(t, 1, "line 3 was (that line is now patient A's)", "show", "eyes", "s.toml")
}

func TestAnEyeStaysExcludedWhenItHasALaterVisit(t *testing.T) {
	inFolder(t, "a.csv", "Patient,Eye,Visit,Kane\nA,OD,1m,0.5\nA,OS,1m,-0.25\nB,OD,1m,0.75\n")
	succeed(t, "save", "a.csv", "--exclude", "line 2=torn", "--view", "eyes", "-o", "s.toml")
	rewrite(t, "a.csv", "B,OD", "A,OD,3m,1\nB,OD")
	wantErrors(t, "A OS -0.25, B OD 0.75", "s.toml")
}

func TestAnExclusionStopsWhereItsMeaningWouldChange(t *testing.T) {
	const file = "Patient,Eye,Visit,Kane\nA,OD,1w,1\nA,OD,1m,0.5\nA,OS,1m,-0.25\nB,OD,1m,0.75\n"
	for _, story := range []struct{ who, old, text, want string }{
		{"line 3", "B,OD", "A,OD,1m,2\nB,OD", "that row alone or the whole eye"},
		{"A OD", "A,OD,1m,0.5\nA,OS", "A,OS,1m,0.5\nA,OD", "the last row that A OD had"},
	} {
		inFolder(t, "a.csv", file)
		succeed(t, "save", "a.csv", "--exclude", story.who+"=torn", "--view", "eyes", "-o", "s.toml")
		rewrite(t, "a.csv", story.old, story.text)
		refuse(t, 1, story.want, "show", "eyes", "s.toml")
	}
}

func TestWhatGoesByPlaceStopsWhenTheDataChange(t *testing.T) {
	saveAudit(t, "--where", "line != 3")
	rewrite(t, "a.csv", "A,OD", "Z,OS,1\nA,OD")
	refuse(t, 1, "may be other eyes now", "show", "eyes", "s.toml")
	wantErrors(t, "Z OS 1, A OD 0.5, C OS 0.75, D OD 0.125", "s.toml", "--where", "line != 4")

	saveAudit(t, "--col", "error=#3")
	testkit.Must(t, os.WriteFile("a.csv", []byte("Patient,Eye,T2,Kane\nA,OD,1,0.5\nB,OD,0,-0.25\n"), 0o600))
	refuse(t, 1, `#3 is now "T2"`, "show", "eyes", "s.toml")
}

// A file whose defaults are not today's stands for one from another release.
func TestSavedDefaultsHold(t *testing.T) {
	inFolder(t)
	succeed(t, "save", "sample:spheric", "-o", "s.toml")
	rewrite(t, "s.toml", "adjust = 'holm'", "adjust = 'hochberg'")
	rewrite(t, "s.toml", "alpha = '0.05'", "alpha = 0.01")
	rewrite(t, "s.toml", "Barrett,", "")
	testkit.Contains(t, succeed(t, "show", "pairs", "s.toml"), "Hochberg 0.01", "Olsen has the lowest", "as it was saved")
}

func TestAFaultInAStudyFileHasItsLine(t *testing.T) {
	for old, fault := range map[string][2]string{
		"format = 1":         {"format = 2", "newer iolbench"},
		"view = 'eyes'":      {"view = 'ears'", "no view"},
		"path = 'a.csv'":     {"path = 'b.csv'", "no file b.csv"},
		"alpha = '0.05'":     {"alpha = 7", "--alpha 7"},
		"seed = '1'":         {"sead = '1'", "no setting --sead"},
		"where = 'Kane < 9'": {"where = 'age < 9'", `no column "age"`},
		"reason = 'lost'":    {"reasons = 'lost'", "no key exclude.reasons"},
		"eye = 'D'":          {"eye = 'Q'", "not the eye that was saved"},
		"cells = 'symbols'":  {"cells = symbols", "column 9"},
	} {
		t.Run(old, func(t *testing.T) {
			saveAudit(t, "--where", "Kane < 9", "--exclude", "D=lost")
			before, _, _ := strings.Cut(testkit.Read(t, "s.toml"), old)
			rewrite(t, "s.toml", old, fault[0])
			refuse(t, 1, fmt.Sprint("s.toml, line ", 1+strings.Count(before, "\n")), "show", "eyes", "s.toml")
			refuse(t, 1, fault[1], "show", "eyes", "s.toml")
		})
	}
}
