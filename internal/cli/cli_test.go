package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"iolbench/internal/cli"
	"iolbench/internal/report"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/samples/synth"
)

// required are the columns that CSV and JSON promise.
var required = map[string]string{
	"summary":    "formula,n,mean,sd,mad,mae,medae,rmse,within_025,within_050,within_075,within_100,geary,skew,kurtosis",
	"thresholds": "patient,status,alpha,beta,threshold,variance",
	"pairs":      "a,b,difference,statistic,p,log10_p,p_adj,significant",
	"power":      "procedure,hypotheses,rejected,power", "constants": "formula,constant,value", "eyes": "line,SRK/T",
	"groups refraction": "formula,a,b,sd_a,sd_b,p,p_adj", "groups acuity": "statistic,df,p_cmh,p",
}

func TestEveryViewInEveryTextFormat(t *testing.T) {
	eyes := strings.Replace(string(synth.Biometry(150, 1)), "preop_seq", "target", 1)
	inputs := map[study.Kind][]string{
		refraction.Kind{}: {testkit.Write(t, "eyes.csv", eyes)},
		acuity.Kind{}:     {testkit.Write(t, "first.csv", string(synth.Acuity(4, 3, 1))), testkit.Write(t, "second.csv", string(synth.Acuity(4, 3, 2)))},
	}
	for kind, files := range inputs {
		for _, view := range kind.Views() {
			outputs := map[string]string{}
			for _, format := range []string{"text", "csv", "json", "md", "latex"} {
				outputs[format] = succeed(t, append([]string{"show", view.Name, "--format", format}, files...)...)
				testkit.Contains(t, outputs[format], "synthetic")
				testkit.Lacks(t, outputs[format], "NaN", "Inf", "%!")
			}
			var objects []map[string]json.RawMessage
			testkit.Must(t, json.Unmarshal([]byte(outputs["json"]), &objects))
			rows := parse(t, outputs["csv"])
			if len(rows) == 0 || len(objects) != len(rows) || len(objects[0]) != len(rows[0]) ||
				!strings.HasPrefix(outputs["csv"], required[view.Name]+required[view.Name+" "+kind.Profile().Name]) {
				t.Errorf("%s: CSV and JSON disagree, or lack a column:\n%.300s", view.Name, outputs["csv"])
			}
		}
	}
}

func TestFigureFiles(t *testing.T) {
	for format, magic := range map[string]string{"svg": "<?xml", "png": "\x89PNG", "pdf": "%PDF"} {
		for _, view := range []string{"stepup", "matrix"} {
			if picture := succeed(t, "show", view, "testdata/errors-clean.csv", "--format", format); !strings.HasPrefix(picture, magic) {
				t.Errorf("%s as %s begins %.10q", view, format, picture)
			}
		}
	}
	testkit.Contains(t, succeed(t, "show", "stepup", "sample:acuity", "--overlay", "--format", "svg"), "Synthetic data", "Bonferroni (K=")
}

func TestExitStatuses(t *testing.T) {
	refuse(t, 2, "choose one of holm", "show", "pairs", "sample:spheric", "--adjust", "sidak")
	refuse(t, 2, "there is no view", "show", "nonsense", "sample:spheric")
	refuse(t, 2, "has no power view", "show", "power", "sample:spheric")
	refuse(t, 2, "at character 4: expected a value", "show", "pairs", "sample:biometry", "--where", "al>")
	refuse(t, 2, `no column "age"`, "show", "pairs", "sample:biometry", "--where", "age>70")
	refuse(t, 2, `no "Kane" to pick`, "show", "pairs", "sample:spheric", "--only", "Barrett,Kane")
	refuse(t, 2, "unknown flag", "--colour")
	refuse(t, 1, "absent.csv: no such file", "show", "pairs", "absent.csv")
	refuse(t, 1, "--guess", "show", "pairs", "testdata/simulated.csv")
	testkit.Contains(t, succeed(t, "--version"), report.Version)
	testkit.Contains(t, succeed(t, "--help"), "Examples:", "--adjust")
	testkit.Contains(t, succeed(t, "sample:spheric"), "Barrett has the lowest SD") // with no terminal, the main view as text
	testkit.Contains(t, runWith(testkit.Read(t, "testdata/errors-clean.csv"), "show", "summary", "-").out, "0.404")
}

func TestDegenerateDataGetsASentence(t *testing.T) {
	const answers = "patient,logmar,correct,trials,alternatives\n"
	for name, c := range map[string]struct{ content, view, words string }{
		"empty":        {"", "pairs", "it is empty"},
		"header":       {"Barrett,Haigis\n", "pairs", "no data rows"},
		"one formula":  {"Barrett\n0.1\n-0.2\n0.4\n", "pairs", "needs two formulas"},
		"one eye":      {"Barrett,Haigis\n0.1,0.2\n", "summary", "only one eye"},
		"two eyes":     {"Barrett,Haigis\n0.1,0.2\n-0.3,0.1\n", "pairs", "at least 3 eyes"},
		"constant":     {"Barrett,Haigis\n0.1,0.2\n0.1,-0.4\n0.1,0.5\n0.1,0\n", "pairs", "No pair can be tested"},
		"identical":    {"Barrett,Haigis,Kane\n0.1,0.1,0.1\n-0.4,-0.4,-0.4\n0.5,0.5,0.5\n0,0,0\n", "pairs", "cannot be told apart"},
		"all too big":  {"Barrett,Haigis\n6,5\n0.2,0.1\n-0.1,0.3\n5,-5\n", "pairs", "at least 3 eyes"},
		"one biometry": {"al,k,acd,iol_power,seq,surgeon,lens\n23.5,44,3,21,-0.5,A,B\n", "constants", "optimised on 1 eye"},
		"one patient":  {answers + "A,0,3,10,4\nA,0.1,6,10,4\nA,0.2,9,10,4\n", "pairs", "needs two patients"},
		"single level": {answers + "A,0,6,10,4\nB,0,7,10,4\n", "thresholds", "one level alone"},
		"no trials":    {answers + "A,0,0,0,4\n", "thresholds", "no row has"},
	} {
		file := testkit.Write(t, "data.csv", c.content)
		o := runWith("", "show", c.view, file)
		csv := runWith("", "show", c.view, file, "--format", "csv")
		testkit.Contains(t, strings.Join(strings.Fields(o.out+o.err+csv.out), " "), c.words)
		for _, view := range study.ViewNames(cli.Kinds.Views()) {
			for _, flags := range []string{"", "--format svg", "--metric medae --resamples 99", "--metric within:0.5 --format svg"} {
				o := runWith("", append([]string{"show", view, file}, strings.Fields(flags)...)...)
				if text := o.out + o.err; text == "" || regexp.MustCompile(`NaN|\bInf\b|%!`).MatchString(text) {
					t.Errorf("%s, %s %s:\n%.600s", name, view, flags, text)
				}
			}
		}
		runWith("", "report", file, "-o", filepath.Join(t.TempDir(), "report.html"))
	}
	refuse(t, 1, "the filter leaves no eyes", "show", "pairs", "sample:biometry", "--where", "al>99")
	refuse(t, 1, "the filter leaves no patients", "show", "pairs", "sample:acuity", "--where", "group=none")
}

func TestExportsAreSafe(t *testing.T) {
	clean := testkit.Read(t, "testdata/errors-clean.csv")
	input := testkit.Write(t, "input.csv", clean)
	folder := filepath.Dir(input)
	link, output := filepath.Join(folder, "link.csv"), filepath.Join(folder, "out.csv")
	testkit.Must(t, os.Symlink(input, link))
	refuse(t, 1, "never overwritten", "show", "pairs", input, "-o", link, "--force")
	succeed(t, "show", "pairs", input, "-o", output)
	refuse(t, 1, "--force", "show", "summary", input, "-o", output)
	refuse(t, 1, "no plot", "show", "pairs", input, "-o", output, "--format", "png", "--force")
	testkit.Contains(t, testkit.Read(t, output), "p_adj")
	succeed(t, "show", "summary", input, "-o", output, "--force")
	info, _ := os.Stat(output)
	if entries, _ := os.ReadDir(folder); len(entries) != 3 || info.Mode().Perm() != 0o600 || testkit.Read(t, input) != clean {
		t.Errorf("%d files, mode %v", len(entries), info.Mode())
	}
}
