package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"iolbench/internal/testkit"
)

// Every expected error is worked out by hand, as the outcome minus the prediction.

// inFolder writes some files, given as names and contents, and goes there.
func inFolder(t *testing.T, namesAndContents ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(namesAndContents); i += 2 {
		testkit.Must(t, os.MkdirAll(filepath.Dir(namesAndContents[i]), 0o700))
		testkit.Must(t, os.WriteFile(namesAndContents[i], []byte(namesAndContents[i+1]), 0o600))
	}
}

// wantErrors holds Kane's errors, with both eyes of a patient, to a list such as "A OD 0.5, B OS -0.25".
func wantErrors(t *testing.T, want string, args ...string) {
	t.Helper()
	var eyes []string
	for _, row := range show(t, append([]string{"eyes", "--eyes", "both", "--zero=false", "--only", "Kane"}, args...)...) {
		eyes = append(eyes, strings.Join(strings.Fields(row["patient"]+" "+row["eye"]+" "+row["Kane"]), " "))
	}
	if got := strings.Join(eyes, ", "); got != want {
		t.Errorf("%q: got %s, want %s", args, got, want)
	}
}

const outcomes = "MRN,Eye,Postop SE\n007,R,-0.5\n8,L,0.25\n9,R,0\n10,R,1\n"

func TestAJoinListsWhatItCannotMatch(t *testing.T) {
	inFolder(t, "audit.csv", outcomes, "export.csv", "Pat_ID;Eye_Side;AL;SE;Kane pred\n"+
		"7;OD;23,5;-4;-0,25\n7;OS;23,6;-4;-1\n8;OS;24;3;-0,5\n8;OS;24;3;-0,5\n9;OD;22;1;0,5\n9;OD;22,1;1;0,25\n")
	wantErrors(t, "007 OD -0.25, 8 OS 0.75", "audit.csv", "--join", "export.csv")
	listed := by(show(t, "data", "audit.csv", "--join", "export.csv"), "kind", "file", "line")
	testkit.Contains(t, listed["not joined/audit.csv/4"]["note"], "different rows", "lines 6 and 7")
	testkit.Contains(t, listed["not joined/audit.csv/5"]["note"], "no row for this patient's OD")
	testkit.Contains(t, listed["not joined/export.csv/3"]["note"], "no row for this patient's OS")
}

func TestEachSourceHasItsOwnMapping(t *testing.T) {
	inFolder(t, "audit.csv", outcomes, "export.csv", "Who,Which,Kane pred\n8,OS,oops\n9,OD,0.5\n10,OD,0.25\n")
	refuse(t, 1, "--col patient=HEADER", "show", "eyes", "audit.csv", "--join", "export.csv")
	mapped := []string{"audit.csv", "--join", "export.csv", "--col", "patient=Who", "--col", "eye=export.csv#2"}
	wantErrors(t, "9 OD -0.5, 10 OD 0.75", mapped...)
	cells := by(show(t, append([]string{"data"}, mapped...)...), "file", "line", "column")
	testkit.Contains(t, cells["export.csv/2/3"]["text"], "oops")
}

func TestAFileForEachPatientIsJoinedByItsName(t *testing.T) {
	inFolder(t, "audit.csv", outcomes, "each/8.csv", "Eye,Kane pred\nOD,1\nOS,-0.5\n", "each/9.csv", "Kane pred,Eye\n0.5,OD\n")
	wantErrors(t, "8 OS 0.75, 9 OD -0.5", "audit.csv", "--join", "each/*.csv")
	refuse(t, 1, "never overwritten", "show", "eyes", "audit.csv", "--join", "each/*.csv", "-o", "each/9.csv", "--force")
}

func TestAJoinNeverGuessesTheEye(t *testing.T) {
	inFolder(t, "audit.csv", "MRN,Eye,Postop SE\nA,1,0\nB,2,0.5\n", "sideless.csv", "MRN,Postop SE\nA,0\nB,0.5\n",
		"export.csv", "MRN,OD Kane pred,OS Kane pred\nA,0.25,1\nB,1,0.25\n")
	refuse(t, 1, "which eye a row is", "show", "eyes", "sideless.csv", "--join", "export.csv")
	refuse(t, 1, "--rename eye:1=OD", "show", "eyes", "audit.csv", "--join", "export.csv")
	wantErrors(t, "A OD -0.25, B OS 0.25", "audit.csv", "--join", "export.csv", "--rename", "eye:1=OD", "--rename", "eye:2=OS")
}

func TestPredictionsForAnotherPowerAreLeftOut(t *testing.T) {
	inFolder(t, "audit.csv", "MRN,IOL power,Postop SE\nA,21,0\nB,22,0.5\n", "export.csv", "MRN,IOL power,Kane pred\nA,21,0.25\nB,22.5,0\n")
	wantErrors(t, "A -0.25", "audit.csv", "--join", "export.csv")
}

func TestRenaming(t *testing.T) {
	inFolder(t, "a.csv", "id,site,Kane\nA,1,0.5\nB,2,-0.25\n", "b.csv", "id,site,Kane 2019\nC,1,-0.75\n")
	refuse(t, 1, "--rename", "show", "eyes", "a.csv", "b.csv")
	wantErrors(t, "A 0.5, Z -0.75", "a.csv", "b.csv", "--rename", "Kane 2019=Kane", "--rename", "c=Z",
		"--rename", "site:1=North", "--where", "site=north")
	refuse(t, 2, "no formula or label", "show", "eyes", "a.csv", "--rename", "Olsen=Kane")
}

const visits = "Patient,Eye,Visit,SE,Kane pred\n" +
	"A,OD,3 months,0.5,\nA,OD,preop,-4,-0.25\nA,OD,1 month,0,\nA,OS,POM1,1,0.5\nB,OD,3 months,,\nB,OD,1 month,-1,-0.5\nC,OD,preop,3,0\n"

func TestEachEyeIsAtItsLastVisit(t *testing.T) {
	inFolder(t, "v.csv", visits)
	wantErrors(t, "A OD 0.75, A OS 0.5, B OD -0.5", "v.csv")
	testkit.Contains(t, succeed(t, "show", "eyes", "v.csv", "--eyes", "both"), "for 1 and 1 month for 2")
	for _, earlier := range [][]string{{"--visit", "1m"}, {"--where", `visit = "1 month"`}, {"--include", "followup_days < 60"}} {
		wantErrors(t, "A OD 0.25, A OS 0.5, B OD -0.5", append(earlier, "v.csv")...)
	}
	wantErrors(t, "A OS 0.5, B OD -0.5", "v.csv", "--where", "Kane < 0.6") // not A's earlier visit
	refuse(t, 2, "the visits are", "show", "eyes", "v.csv", "--visit", "6 months")
}

func TestDatesOrderTheVisitsAndGiveAgeAndFollowUp(t *testing.T) {
	inFolder(t, "v.csv", "Patient,Eye,DOB,Surgery date,Visit,Visit date,Kane\n"+
		"A,OD,20/03/45,19/03/2024,discharge,18/05/2024,0.5\nA,OD,20/03/45,19/03/2024,ward,20/03/2024,-1\n"+
		"B,OS,01/02/1950,01/02/2024,listed,13/01/2024,3\nB,OS,01/02/1950,01/02/2024,ward,02/02/2024,-0.25\n"+
		"B,OS,01/02/1950,01/02/2024,discharge,01/03/2024,0.25\n")
	wantErrors(t, "A OD 0.5, B OS 0.25", "v.csv")
	wantErrors(t, "A OD 0.5", "v.csv", "--where", "age = 78 and followup_days = 60 and surgery_date > 13/02/2024")
	wantErrors(t, "B OS 0.25", "v.csv", "--where", "age = 74 and followup_days = 29")
	refuse(t, 2, "2024-03-25", "show", "eyes", "v.csv", "--where", "surgery_date > 01/03/2024")
}

func TestRowsOfOneEyeAreNeverTheOtherEye(t *testing.T) {
	inFolder(t, "twice.csv", "Patient,Eye,Kane\nA,OD,0.5\nB,OD,-0.25\nA,R,0.75\n",
		"thrice.csv", "Patient,Kane\nA,0.5\nA,-0.25\nA,0.75\nB,0\n",
		"nameless.csv", "Visit,Kane\n1 day,0.5\n1 month,-0.25\n",
		"dated.csv", "Patient,Date,Kane\nA,2024-01-05,0.5\nA,2024-02-05,-0.25\n",
		"sites.csv", "Centre,ID,Kane\nN,1,0.5\nN,2,-0.25\nS,1,0.75\nS,2,0\n")
	refuse(t, 1, "line 2 and line 4 are different rows for one eye", "show", "eyes", "twice.csv")
	wantErrors(t, "B OD -0.25", "twice.csv", "--repeats", "omit")
	wantErrors(t, "B OD -0.25, A OD 0.75", "twice.csv", "--exclude", "line 2=entered twice")
	refuse(t, 1, "more rows than eyes", "show", "eyes", "thrice.csv")
	refuse(t, 1, "--visit '1 month'", "show", "eyes", "nameless.csv")
	refuse(t, 1, "--col visit=Date", "show", "eyes", "dated.csv")
	wantErrors(t, "A -0.25", "dated.csv", "--col", "visit=Date")
	testkit.Near(t, "patients of two centres", show(t, "summary", "sites.csv")[0].number(t, "n"), 4, 0)
}

func TestAReportPrintsWhyAnEyeIsExcludedAndNotWhose(t *testing.T) {
	flags := []string{"sample:biometry", "--only", "SRK/T,T2", "--resamples", "99", "--exclude", "P0002=capsule rupture"}
	report := written(t, ".md", flags...)
	testkit.Contains(t, report, "excluded (capsule rupture)", "excluded: capsule rupture")
	testkit.Lacks(t, report, "P0002")
	refuse(t, 2, "no such patient", "show", "summary", "sample:biometry", "--exclude", "P0002 OU=typo")
	refuse(t, 2, "the reason", "show", "summary", "sample:biometry", "--exclude", "P0002")

	excluded := show(t, "constants", "sample:biometry", "--exclude", "P0002=any")
	ineligible := show(t, "constants", "sample:biometry", "--include", "patient != P0002")
	testkit.Near(t, "the constant without that patient", excluded[0].number(t, "value"), ineligible[0].number(t, "value"), 0)
}
