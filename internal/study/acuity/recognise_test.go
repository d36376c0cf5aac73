package acuity_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// trialsOf writes a row for each trial of a patient of answers.csv. Its layout takes the trial's number, level and answer.
func trialsOf(t *testing.T, patient string, row func(trial int, level float64, isRight bool) string) string {
	t.Helper()
	var rows strings.Builder
	trial := 0
	for _, level := range levelsOf(t, patient) {
		for i := range level.Trials {
			trial++
			rows.WriteString(row(trial, level.X, i < level.Correct) + "\n")
		}
	}
	return rows.String()
}

func countsOf(t *testing.T, patient, before string) string {
	t.Helper()
	var rows strings.Builder
	for _, level := range levelsOf(t, patient) {
		fmt.Fprintf(&rows, "%s,%g,%d,%d\n", before, level.X, level.Correct, level.Trials)
	}
	return rows.String()
}

func fractRun(t *testing.T, id, answersOf string) string {
	t.Helper()
	keys := "vsExportFormat\t6\tID\t" + id + "\teyeCondition\tOD\tdate\t2025-05-13\ttime\t10:00:00\t" +
		"test\tAcuity_LandoltC\tvalue\t0,1\tunit1\tLogMAR\n"
	return keys + "trial\tvalue\tchoicePresented\tchoiceResponded\tcorrect\treactionTimeInMs\n" +
		trialsOf(t, answersOf, func(trial int, level float64, isRight bool) string {
			value := strings.Replace(fmt.Sprintf("%.3f", level), ".", ",", 1)
			return fmt.Sprintf("%d\t%s\t%d\t0\t%v\t%d", trial, value, trial%4*2, isRight, 500+trial*37%400)
		})
}

// Each fit must be R's for a four-way test, with no flag.
func TestFrACTsHistory(t *testing.T) {
	first, second := fractRun(t, "Ann", "A"), fractRun(t, "Bo", "D")
	for _, s := range []*study.Study{kit.Open(t, first, second), kit.Open(t, first+second), kit.Open(t, first+second+second)} {
		p := show(t, s, "thresholds")
		wantFits(t, p, "A", "D")
		studytest.WantText(t, studytest.Rows(t, p, "thresholds")[1], "patient", "Bo")
	}
	_, withoutKeys, _ := strings.Cut(second, "\n")
	_, err := kit.TryOpen(study.Settings{}, first+withoutKeys)
	testkit.Refuses(t, err, "another run")
}

func TestConditionsAreNeverPooled(t *testing.T) {
	counts := func(header, first, second string) string {
		return "id," + header + ",logmar,correct,trials\n" + countsOf(t, "A", "P,"+first) + countsOf(t, "D", "P,"+second)
	}
	trials := func(header, first, second string) string {
		write := func(label string) func(int, float64, bool) string {
			return func(_ int, level float64, isRight bool) string {
				return fmt.Sprintf("P,%s,%g,%v", label, level, isRight)
			}
		}
		return "id," + header + ",logmar,correct\n" + trialsOf(t, "A", write(first)) + trialsOf(t, "D", write(second))
	}
	for _, layout := range []func(header, first, second string) string{counts, trials} {
		for _, named := range [][3]string{{"Distance (m)", "4", "0.4"}, {"Glare", "", "x"}, {"Lens", "mono", "multi"}} {
			wantFits(t, show(t, kit.Open(t, layout(named[0], named[1], named[2])), "thresholds", "guess=1/4"), "A", "D")
		}
		for _, header := range []string{"Setup", "Notes", "Block"} {
			file := layout(header, "far", "near")
			_, err := kit.TryOpen(study.Settings{}, file)
			testkit.Refuses(t, err, "--col condition="+header, "--guess 1/4")
			s, err := kit.TryOpen(kit.Settings(t, "col=condition="+header), file)
			testkit.Must(t, err)
			wantFits(t, show(t, s, "thresholds", "guess=1/4"), "A", "D")
		}
		if fits := studytest.Rows(t, show(t, kit.Open(t, layout("Block", "1", "2")), "thresholds", "guess=1/4"), ""); len(fits) != 1 {
			t.Errorf("two blocks are %d fits", len(fits))
		}
	}
}

func TestARepeatedTestIsACopyOrAQuestion(t *testing.T) {
	const header = "id,logmar,correct,trials\n"
	once := countsOf(t, "C", "P")
	wantFits(t, show(t, kit.Open(t, header+once+once), "thresholds", "guess=1/4"), "C")

	s := kit.Open(t, header+once+countsOf(t, "F", "P")+countsOf(t, "A", "Q"))
	_, err := kit.TryShow(t, s, "thresholds", "guess=1/4")
	testkit.Refuses(t, err, "line 2", "--repeats add")
	wantFits(t, show(t, s, "thresholds", "guess=1/4", "repeats=omit"), "A")
	testkit.Contains(t, show(t, s, "thresholds", "guess=1/4", "repeats=add").Finding, "2 of 2 patients")
}

func TestVisitAndExcludeChooseAmongFits(t *testing.T) {
	s := openVisits(t, visit{"Ann", "POM1", "A"}, visit{"Ann", "POD1", "F"}, visit{"Bo", "1 month", "C"})
	wantFits(t, show(t, s, "thresholds", "visit=1m"), "A", "C")
	p := show(t, s, "thresholds", "exclude=ann=amblyopia")
	wantFits(t, p, "C")
	testkit.Contains(t, p.Finding, "amblyopia")
}

func TestAnswersThatCannotBeReadStopTheFile(t *testing.T) {
	for file, words := range map[string]string{
		"id,logMAR 0.1,logMAR 0\nA,17/20,20-Aug\n":                       "is the date 20-Aug",
		"id,6/60,6/36,06-Sep\nA,5/5,4/5,3/5\n":                           "header of column 4",
		"id,snellen,correct,trials\nA,50,5,5\nA,40,4,5\nA,20,1,5\n":      "20/50",
		"id,logmar,correct\nA,0.3,1\nA,0.2,\nA,0.1,\nA,0,\n":             "write 0 for a wrong answer",
		"id,logmar,correct,correct glare,n\nA,0.1,4,3,5\nA,0,3,1,5\n":    "more answers",
		"id,logMAR 0.2,logMAR 0.1,logMAR 0\nA,5,4,2\n":                   "of how many trials",
		"id,logmar,Errors,n\nA,0.3,0,9\nA,0.2,2,9\nA,0.1,5,9\nA,0,9,9\n": "--col incorrect=Errors",
	} {
		_, err := kit.TryOpen(study.Settings{}, file)
		testkit.Refuses(t, err, words)
	}
}

// Patient A's answers come first. The second visit has twice the counts, and so the same threshold.
func TestEachVisitsColumnsStayTogether(t *testing.T) {
	for _, visits := range [][2]string{{"Baseline", "Month 3"}, {"Pre", "Post"}, {"Pre-op", "6w"}, {"1w", "1m"}} {
		file := fmt.Sprintf("id,logmar,%[1]s correct,%[1]s trials,%[2]s correct,%[2]s trials\n", visits[0], visits[1])
		for _, l := range levelsOf(t, "A") {
			file += fmt.Sprintf("P,%g,%d,%d,%d,%d\n", l.X, l.Correct, l.Trials, 2*l.Correct, 2*l.Trials)
		}
		fits := studytest.Rows(t, show(t, kit.Open(t, file), "thresholds", "guess=1/4", "lapse=0"), "thresholds")
		if len(fits) != 2 || math.Abs(fits[0]["threshold"].Number-fits[1]["threshold"].Number) > 1e-6 {
			t.Errorf("%v: got %v", visits, fits)
		}
	}
}
