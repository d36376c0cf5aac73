package cli_test

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/cli"
	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/terminal"
	"iolbench/loaders"
	"iolbench/stats/infer"
	"iolbench/tui"
)

// This file is a whole kind of study: which clinics have different mean waits,
// where each row gives one clinic's mean and its standard error.
type waits struct{}

var (
	clinicRole = loaders.LabelRole("clinic", "clinic", "clinic hospital")
	waitRole   = &loaders.Role{Name: "wait", About: "mean wait", Aliases: "wait", High: 1000}
	seRole     = &loaders.Role{Name: "wait_se", About: "its standard error", Aliases: "waitse", High: 1000}

	inflation = study.Declare(study.Setting{
		Flag: "inflate", Value: "FACTOR", Default: "1", About: "multiply the standard errors",
		Section: study.Section{Title: "Waits", Place: study.KindPlace},
	}, study.ParseNumber(1, 10))
)

func (waits) Profile() study.Profile {
	return study.Profile{Name: "waits", Title: "Waiting study", Item: "clinic", Picks: "Clinics"}
}

func (waits) Layout(study.Settings) loaders.Layout {
	return loaders.Layout{
		Name:  "waits",
		Roles: []*loaders.Role{clinicRole, waitRole, seRole},
		Needs: "a clinic's wait",
		Recognise: func(sheet *loaders.Sheet) loaders.Evidence {
			if sheet.Has(clinicRole, waitRole, seRole) {
				return loaders.Likely
			}
			return loaders.NoEvidence
		},
		Read: func(sheet *loaders.Sheet) error {
			sheet.ReadFields()
			return nil
		},
	}
}

func (waits) Views() []study.View {
	return append(study.FamilyViews(inflation.Setting), study.DataView)
}

// clinics is the analysis of a study of waits.
type clinics struct {
	*study.Request
	fates []study.Exclusion
	picks []study.Pick
	rows  []int32 // the picked ones
}

func (waits) Analyse(ctx context.Context, r *study.Request) (study.Analysis, error) {
	c := &clinics{Request: r, fates: make([]study.Exclusion, r.Data.Rows())}
	filter := study.Screening{Setting: study.Where.Setting, Filter: study.Where.In(r.Settings), Fate: 1}
	if err := r.Screen(ctx, c.fates, filter); err != nil {
		return nil, err
	}
	name := func(i int) []string { return []string{r.Data.Field(clinicRole).Label(int32(i))} }
	picked, err := study.SelectionIn(r.Settings).Apply(r.Data.Rows(), name)
	for row, isPicked := range picked {
		c.picks = append(c.picks, study.Pick{Name: name(row)[0], Shown: name(row)[0], Picked: isPicked})
		if isPicked && c.fates[row] == study.Included {
			c.rows = append(c.rows, int32(row))
		}
	}
	return c, err
}

func (c *clinics) Overview() study.Overview {
	account := study.NewAccount(c.Data, c.fates, []study.Reason{1: study.Filtered})
	return study.Overview{Account: account, Basis: []string{account.Headline(say.Plural(len(c.rows), "clinic"))}}
}

func (c *clinics) Picks(context.Context) ([]study.Pick, error) { return c.picks, nil }

func (c *clinics) Methods() (text page.Prose) {
	text.Say("Each clinic gave its own mean.")
	return text
}

func (c *clinics) Compare(context.Context) (*study.Comparison, error) {
	wait, se := c.Data.Field(waitRole).Numbers, c.Data.Field(seRole).Numbers
	var results []infer.Comparison
	for _, pair := range study.Pairs(len(c.rows)) {
		a, b := c.rows[pair[0]], c.rows[pair[1]]
		results = append(results, infer.TTest(wait[a]-wait[b], inflation.In(c.Settings)*math.Hypot(se[a], se[b]), 10))
	}
	comparison := &study.Comparison{
		Tests:     study.NewTests("t test", results),
		Procedure: study.Adjust.Or(c.Settings, "holm"),
		Measure:   "mean wait",
		Digits:    1,
	}
	for _, row := range c.rows {
		comparison.Items = append(comparison.Items, study.Item{Name: c.picks[row].Name, Estimate: wait[row]})
	}
	return comparison, nil
}

var withWaits = append(slices.Clone(cli.Kinds), waits{})

// Each difference has a standard error of 5, so t is 1, 3 and 4. In R,
// p <- 2 * pt(-c(1, 3, 4), 10) is 0.3408931, 0.01334366 and 0.002518333, and
// p.adjust(p, "holm") is 0.3408931, 0.02668731 and 0.007554998.
const waitsFile = "Hospital,Wait (days),Wait SE\nAsh,10,3.535533906\nBirch,15,3.535533906\nCedar,30,3.535533906\n"

func runWaits(t *testing.T, args ...string) string {
	t.Helper()
	var out, errs strings.Builder
	if status := cli.Run(withWaits, args, cli.Environment{Out: &out, Err: &errs}); status != 0 {
		t.Fatalf("%q: status %d: %s", args, status, errs.String())
	}
	return out.String()
}

func TestANewKindGetsTheThreeViews(t *testing.T) {
	file := testkit.Write(t, "waits.csv", waitsFile)
	pairs := by(parse(t, runWaits(t, "show", "pairs", file, "--format", "csv")), "a", "b")
	for pair, want := range map[string]float64{"Ash/Birch": 0.3408931, "Birch/Cedar": 0.02668731, "Ash/Cedar": 0.007554998} {
		relative(t, pair, pairs[pair].number(t, "p_adj"), want, 1e-6)
	}
	testkit.Contains(t, runWaits(t, "show", "matrix", file, "--format", "csv"), "clinic,Ash,Birch,Cedar", "Cedar,3,2,")
	testkit.Contains(t, runWaits(t, "show", "stepup", file), "Holm 0.05 rejects 2 of 3 pairs")
	testkit.Contains(t, runWaits(t, "show", "matrix", file, "--inflate", "4"), "0 of 3 pairs differ in mean wait")
	testkit.Contains(t, runWaits(t, "show", "data", file, "--where", "wait<20"), "1 row (fails the filter)")
	testkit.Contains(t, runWaits(t, "show", "--help"), "--inflate FACTOR")
	testkit.Contains(t, runWaits(t, "show", "matrix", "testdata/errors-clean.csv"), "Barrett has the lowest SD")
}

func TestANewKindGetsEveryExport(t *testing.T) {
	file := testkit.Write(t, "waits.csv", waitsFile)
	for format, want := range map[string]string{
		"text": "Cedar", "csv": "Cedar", "json": `"Cedar"`, "md": "| Cedar", "latex": `\begin{tabular}`,
		"html": "<table", "xlsx": "PK", "docx": "word/document.xml",
		"svg": "Cedar", "png": "\x89PNG", "pdf": "%PDF",
	} {
		if !strings.Contains(runWaits(t, "show", "matrix", file, "--format", format), want) {
			t.Errorf("the matrix as %s lacks %q", format, want)
		}
	}
	report := filepath.Join(t.TempDir(), "report.md")
	runWaits(t, "report", file, "-o", report)
	testkit.Contains(t, testkit.Read(t, report), "Waiting study", "2 of 3 pairs differ in mean wait",
		"Each clinic gave its own mean.\n\nPairs were compared by the t test", "Holm S.")
}

func TestANewKindGetsTheWorkbench(t *testing.T) {
	source := loaders.Source{Path: "waits.csv", Data: []byte(waitsFile)}
	model := tui.New(tui.Options{Kinds: withWaits, Sets: [][]loaders.Source{{source}}})
	defer model.Close()
	screen, quit := terminal.Run(model, 80, 24)
	defer func() { testkit.Must(t, quit()) }()
	for _, step := range []struct{ keys, want string }{
		{"", "Clinics"},
		{"", "Birch vs Ash"},
		{"2", "Holm 0.05 rejects 2 of 3 pairs"},
		{"3", "0.0267"},
		{"\t ", "1 of 1 pair differ"},
		{",inflate\r\x154\r", "0 of 1 pair differ"},
		{"4", "How each column was read"},
		{"b", "bedside check"},
	} {
		if step.keys != "" {
			screen.Type(step.keys)
		}
		testkit.Must(t, screen.Await(step.want))
	}
}
