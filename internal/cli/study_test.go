package cli_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/samples/synth"
	"iolbench/stats/describe"
	"iolbench/stats/spread"
)

func TestConstantsZeroEachLens(t *testing.T) {
	for _, flags := range [][]string{nil, {"--haigis", "three"}, {"--eyes", "both"}, {"--include", "bcva<=0.18"}} {
		args := append([]string{"summary", "sample:biometry", "--where", "lens=Spheric", "--only", "all"}, flags...)
		rows := show(t, args...)
		for _, r := range rows {
			testkit.Near(t, r["formula"], r.number(t, "mean"), 0, 1e-9)
		}
		if len(rows) != 10 {
			t.Errorf("%d formulas", len(rows))
		}
	}
	long := by(show(t, "summary", "sample:biometry", "--where", "al>26"), "formula")
	if mean := long["Holladay 1"].number(t, "mean"); mean < 0.2 {
		t.Errorf("long eyes were zeroed again: mean %g", mean)
	}
}

// The first eye is the SRK/T check value: -0.287964 with A = 118.
const fewEyes = `patient,AL,K1,K2,IOL power,Postop SE,SRK/T predicted
007,23.5,43.5,43.5,20.5,-0.5,-0.3
008,2.35,43,44,21,0,0.1
009,23.1,7.7,7.8,21,0,0.2
010,24.0,42,43,20,-0.25,-0.4
011,22.4,45,45.5,23,0.25,-0.1
`

func TestBiometryFile(t *testing.T) {
	file := testkit.Write(t, "eyes.csv", fewEyes)
	first := show(t, "eyes", file, "--constant", "A=118")[0]
	testkit.Near(t, "error", first.number(t, "SRK/T"), -0.5+0.287964, 1e-6)
	testkit.Near(t, "import as found", first.number(t, "SRK/T (file)"), -0.2, 1e-12)
	testkit.Contains(t, first["patient"], "007")
	testkit.Contains(t, succeed(t, "show", "data", file, "--format", "csv"),
		"3,2,AL,2.35,impossible axial length", "4,3,K1,7.7,impossible flat keratometry: that is a radius", "Haigis,,cannot be computed: needs acd")
	testkit.Contains(t, succeed(t, "show", "constants", file, "--constant", "SRK/T=118.5"), "118.500000", "fixed")
	refuse(t, 2, "SF must be from", "show", "constants", file, "--constant", "SF=118")
	check := by(parse(t, succeed(t, "check", "eye", "--al", "23.5", "--k", "43.5", "--iol-power", "20.5", "--sphere", "0", "--cylinder", "-1", "--constant", "A=118", "--format", "csv")), "formula")
	testkit.Near(t, "checked error", check["SRK/T"].number(t, "error"), -0.5+0.287964, 1e-6)
}

func shuffled(t *testing.T, csv []byte, seed uint64) string {
	lines := strings.SplitAfter(string(csv), "\n")
	rows := lines[1 : len(lines)-1]
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return testkit.Write(t, "data.csv", strings.Join(lines, ""))
}

func TestRowOrderAndCoresDoNotMatter(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	biometry, acuity := synth.Biometry(400, 5), synth.Acuity(8, 6, 5)
	for command, data := range map[string][]byte{
		"pairs": biometry, "pairs --metric medae": biometry, "ranking --eyes both": biometry, "groups": biometry,
		"groups --metric mae --eyes both --by al:23.5": biometry, "groups --seed 3": acuity, "thresholds": acuity,
	} {
		var outputs [2]string
		for i := range outputs {
			runtime.GOMAXPROCS(i + 1)
			outputs[i] = succeed(t, append(append([]string{"show"}, strings.Fields(command)...), shuffled(t, data, uint64(i)))...)
		}
		if outputs[0] != outputs[1] {
			t.Errorf("%s differs:\n%s\n%s", command, outputs[0], outputs[1])
		}
	}
}

// The paper finds SDs of 0.424 and 0.404 for Barrett, with p = 0.005.
func TestTwoLensesDiffer(t *testing.T) {
	barrett := show(t, "groups", "sample:spheric", "sample:aspheric", "--only", "barrett,olsen,haigis")[0]
	testkit.Near(t, "spheric", barrett.number(t, "sd_a"), 0.424, 1e-4)
	testkit.Near(t, "aspheric", barrett.number(t, "sd_b"), 0.404, 1e-4)
	if p := barrett.number(t, "p"); barrett["significant"] != "true" || barrett.number(t, "p_adj_all") <= p || p < 1e-5 || p <= barrett.number(t, "p_05") || p >= barrett.number(t, "p_95") {
		t.Errorf("got %v", barrett)
	}
}

// Studies are drawn from the loaded pair itself, with its own difference of SDs.
func TestPlanFromAFileReachesItsPower(t *testing.T) {
	for file, pair := range map[string][2]string{"sample:spheric": {"Barrett", "Olsen"}, "sample:biometry": {"Holladay 1 WK", "SRK/T"}} {
		var errors [2][]float64
		for _, r := range show(t, "eyes", file, "--only", "all") {
			errors[0], errors[1] = append(errors[0], r.number(t, pair[0])), append(errors[1], r.number(t, pair[1]))
		}
		_, first := describe.MeanSD(errors[0])
		_, second := describe.MeanSD(errors[1])
		n := int(show(t, "samplesize", file, "--only", "all", "--pair", pair[0]+","+pair[1], "--difference", fmt.Sprint(second-first))[0].number(t, "n"))
		const runs = 1000
		random, found, x, y := rand.New(rand.NewPCG(1, 1)), 0.0, make([]float64, n), make([]float64, n)
		for range runs {
			for i := range x {
				eye := random.IntN(len(errors[0]))
				x[i], y[i] = errors[0][eye], errors[1][eye]
			}
			if spread.HC(x, y).P.Value() <= 0.05 {
				found++
			}
		}
		t.Logf("%s: %d eyes, power %.3f", file, n, found/runs)
		testkit.Near(t, file, found/runs, 0.8, 0.05)
	}
}

func TestTinyPValuesStillPrint(t *testing.T) {
	wide := []synth.Column{{Name: "Barrett", SD: 0.2}, {Name: "Haigis", SD: 0.6}}
	file := testkit.Write(t, "wide.csv", string(synth.Errors(wide, 5000, 1)))
	pair := show(t, "pairs", file)[0]
	exponent := fmt.Sprint("e", math.Floor(pair.number(t, "log10_p")))
	if pair.number(t, "log10_p") > -400 || !strings.HasSuffix(pair["p_adj"], exponent) {
		t.Errorf("got %v", pair)
	}
	testkit.Contains(t, succeed(t, "show", "matrix", file, "--cells", "adjusted"), exponent)
}

func TestOtherAdjustmentsRaiseTheResamples(t *testing.T) {
	file := testkit.Write(t, "eleven.csv", string(synth.Errors(synth.Spheric, 60, 1)))
	testkit.Contains(t, succeed(t, "show", "matrix", file, "--metric", "mae"), "B=1999", "Romano-Wolf")
	testkit.Contains(t, succeed(t, "show", "matrix", file, "--metric", "mae", "--adjust", "holm"), "B=2200") // 55 / 2201 < 0.025
}

func levels(who string, correct ...int) (rows string) {
	for i, k := range correct {
		rows += fmt.Sprintf("%s,%.1f,%d,40,4\n", who, float64(i)/10, k)
	}
	return rows
}

func TestChangeKeepsEyesAndVisitsApart(t *testing.T) {
	good, poor := []int{12, 22, 34, 39, 40, 40}, []int{9, 11, 12, 21, 33, 39}
	file := testkit.Write(t, "visits.csv", "patient,eye,visit,logmar,correct,trials,alternatives\n"+
		levels("A,R,3 months", good...)+levels("A,R,1 week", poor...)+levels("A,L,1 week", good...)+levels("A,L,3 months", poor...)+
		levels("B,R,1 week", good...)+levels("B,R,3 months", good...))
	changes := by(show(t, "change", file), "patient", "eye")
	for eye, verdict := range map[string]string{"A/OD": "improved", "A/OS": "worse", "B/OD": "no clear change"} {
		if c := changes[eye]; c["verdict"] != verdict || c["from"] != "1 week" {
			t.Errorf("%s: %v", eye, c)
		}
	}
	if fits := by(show(t, "thresholds", file), "patient"); len(fits) != 6 || fits["A OS 1 week"] == nil {
		t.Errorf("got %v", fits)
	}
}

func TestChecksAppendAndOpenAgain(t *testing.T) {
	log := t.TempDir() + "/clinic.csv"
	check := func(visit string, answers ...string) string {
		return succeed(t, append([]string{"check", "acuity", "--guess", "1/4", "--scale", "logva", "--patient", "=P1", "--eye", "R", "--visit", visit, "--append", log}, answers...)...)
	}
	testkit.Contains(t, check("1", "-0.1:20/20", "0:19/20", "0.1:17/20", "0.2:11/20", "0.3:6/20", "0.4:5/20"), "logMAR -0.173", "20/13")
	testkit.Contains(t, check("2", "-0.3:18/20", "-0.2:15/20", "-0.1:9/20", "0:5/20", "--cohort", log), "Worse than at the last visit (1)")
	testkit.Contains(t, check("3", "0:20/20"), "do not yet bracket", "test 0.1 next")
	testkit.Near(t, "threshold from acuity.R", by(show(t, "thresholds", log), "patient")["'=P1 1"].number(t, "logva"), 0.173236, 1e-6)
	refuse(t, 2, "21/20: more right answers than trials", "check", "acuity", "0.1:21/20", "--guess", "1/4")
	refuse(t, 1, "its columns are", "check", "eye", "--al", "23", "--k", "44", "--iol-power", "21", "--constant", "A=119", "--patient", "P", "--append", log)
}
