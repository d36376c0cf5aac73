package refraction_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
)

// audited is one made-up eye. Each prediction misses the outcome by a shared error and one of its own.
type audited struct {
	outcome   float64
	predicted [3]float64
	noise     float64
}

func (e audited) error(formula int) float64 { return e.outcome - e.predicted[formula] }

var auditEyes = func() []audited {
	random := rand.New(rand.NewPCG(1, 2))
	eyes := make([]audited, 80)
	for i := range eyes {
		aim := -0.4 + 0.3*random.NormFloat64()
		eyes[i] = audited{outcome: math.Round(8*(aim+0.4*random.NormFloat64())) / 8, noise: random.NormFloat64()}
		for f := range eyes[i].predicted {
			eyes[i].predicted[f] = math.Round(100*(aim+0.12*random.NormFloat64())) / 100
		}
	}
	return eyes
}()

// auditFile has a column for each of some headers, which stand for these values.
func auditFile(headers ...string) string {
	meanError := 0.0
	for _, e := range auditEyes {
		meanError += e.error(0) / float64(len(auditEyes))
	}
	values := map[string]func(audited) float64{
		"outcome":  func(e audited) float64 { return e.outcome },
		"preop":    func(e audited) float64 { return math.Round(20*e.noise) / 8 },
		"noise":    func(e audited) float64 { return e.noise / 2 },
		"mean":     func(e audited) float64 { return (e.error(0) + e.error(1)) / 2 },
		"gap":      func(e audited) float64 { return e.error(0) - e.error(1) },
		"absolute": func(e audited) float64 { return math.Abs(e.error(0)) },
		"centred":  func(e audited) float64 { return e.error(0) - meanError },
		"zeroed":   func(e audited) float64 { return 0.2 - e.error(0) },
	}
	for f := range 3 {
		values[fmt.Sprint("p", f)] = func(e audited) float64 { return e.predicted[f] }
		values[fmt.Sprint("e", f)] = func(e audited) float64 { return e.error(f) }
		values[fmt.Sprint("r", f)] = func(e audited) float64 { return -e.error(f) }
	}
	lines := make([]string, 1+len(auditEyes))
	for _, column := range headers {
		header, value, _ := strings.Cut(column, "=")
		lines[0] += header + ","
		for i, e := range auditEyes {
			lines[i+1] += fmt.Sprintf("%.3f,", values[value](e))
		}
	}
	return strings.Join(lines, "\n")
}

// Each file must give just the named formulas, with the errors that it was made from.
func TestColumnsThatLeaveNoDoubt(t *testing.T) {
	for file, want := range map[string]string{
		"BUII=e0;EVO 2.0=e1;Mine=e2": "BUII;EVO 2.0;Mine",
		"Kane PE=centred;Kane PE=e0;T2 PE=e1;Kane PE0=centred;Adjusted=centred;T2 PE zeroed=e2": "Kane;T2",
		"SE=outcome;Exp ref Kane=p0;Exp ref T2=p1":                                              "Kane;T2",
		"Old=e0;New=e1": "Old;New",
		"Kane=e0;K6=e1;Overall=mean;Kane - K6=gap;UDVA=noise":           "Kane;K6",
		"SE 6w=outcome;Kane pred=p0;Target Holladay I=p1;Mine=p2":       "Kane;Holladay 1;Mine",
		"Clinic SE month 1=outcome;Kane SE=p0;Holladay 1 WK PE=e1":      "Kane;Holladay 1 WK",
		"Preop SE=preop;Haigis-L=e0;Haigis=e1":                          "Haigis-L;Haigis",
		"Kane PE=e0;Result=outcome":                                     "Kane",
		"SE=outcome;Kane PE=r0;T2 PE=r1":                                "Kane;T2",
		"Kane (pred - actual)=r0;T2 (actual - predicted)=e1":            "Kane;T2",
		"SE=outcome;Kane pred=p0;Kane error=absolute":                   "Kane",
		"Final SE=outcome;Refraction=preop;Kane pred=p0;Olsen error=r1": "Kane;Olsen",
	} {
		t.Run(file, func(t *testing.T) {
			var names []string
			for f, item := range kit.Open(t, auditFile(strings.Split(file, ";")...)).Data.Items {
				names = append(names, item.Name)
				for i, e := range auditEyes {
					testkit.Near(t, item.Name, item.Numbers[i], e.error(f), 1e-3)
				}
			}
			if got := strings.Join(names, ";"); got != want {
				t.Errorf("the formulas are %s, want %s", got, want)
			}
		})
	}
}

func TestZeroedErrorsAreTurnedAndNotReplaced(t *testing.T) {
	errors := kit.Open(t, auditFile("SE=outcome", "Kane pred=p0", "Kane PE=zeroed")).Data.Items[0]
	testkit.Near(t, "the first error", errors.Numbers[0], auditEyes[0].error(0)-0.2, 1e-3)
}

func TestColumnsInDoubtAreAskedAboutAtOnce(t *testing.T) {
	for file, words := range map[string][]string{
		"Result=outcome;Kane=p0;T2=p1;Q=noise":        {"add: --col seq=Result --col ignore=Q --values predicted"},
		"A=e0;B=noise":                                {"no header names a formula"},
		"SE=preop;Kane pred=p0":                       {"varies as refractions do before surgery"},
		"Kane=e0;T2=r1":                               {"--col reversed_error=T2"},
		"Kane=absolute":                               {"absolute"},
		"SE=outcome;Kane predicted error=p0":          {"--values predicted"},
		"SE=outcome;Kane pred=p0;Kane PE=noise":       {"is not the achieved refraction minus"},
		"Refraction=p1;Ergebnis=outcome;Kane pr=p0":   {"--col seq=Ergebnis"},
		"OD AL=noise;OS AL=noise;SE=outcome;T2 PE=e0": {"which eye"},
	} {
		_, err := kit.TryOpen(study.Settings{}, auditFile(strings.Split(file, ";")...))
		testkit.Refuses(t, err, words...)
	}
}

func TestFewOutcomesThatCannotShowTheSignAreAskedAbout(t *testing.T) {
	const file = "SE,Kane PE\n-1.5,0.11\n0,-0.21\n0.25,0.13\n-0.25,0.32\n-1.75,-0.18\n0.5,-0.07\n-0.5,0.04\n0,-0.26\n"
	_, err := kit.TryOpen(study.Settings{}, file)
	testkit.Refuses(t, err, "may be predicted minus achieved")
}

func TestVersionsOfAFormulaStayApart(t *testing.T) {
	first := auditFile("Barrett Universal II=e0", "EVO v2=e1", "Hill-RBF 2.0=e2")
	data := kit.Open(t, first, auditFile("BUII=e0", "evo 2.0=e1", "RBF 3=e2")).Data
	if len(data.Items) != 2 || data.Item("Barrett") == nil || data.Item("EVO 2") == nil {
		t.Errorf("got %s", formulas(data))
	}
}

func TestAFileWithNoHeader(t *testing.T) {
	const file = "A;0,25;-0,5\nB;-0,75;0\nC;1,125;0,5\n"
	_, err := kit.TryOpen(study.Settings{}, file)
	testkit.Refuses(t, err, "no header", "0.25, -0.75")
	s, err := kit.TryOpen(kit.Settings(t, "col=error=#2", "col=error=#3", "rename=#2=Barrett", "rename=#3=SRK/T"), file)
	testkit.Must(t, err)
	if got := formulas(s.Data); got != three {
		t.Errorf("got %s", got)
	}
}

// Worked out by hand, as the sphere plus half the cylinder. NaN is for a cell that is to be refused.
func TestARefractionInOneCell(t *testing.T) {
	for cell, want := range map[string]float64{
		"-0.50/-0.75x90": -0.875, "+0.25 +0.50 X 180": 0.5, "plano/-0.50x10": -0.25, "PL -1.00 @ 5": -0.5,
		"-1.00 DS": -1, "-0,25 (-1,25 à 46°)": -0.875, "S-0.25 C-1.25 A46": -0.875, "+1.00/DS": 1, "−0.50 −0.50×90": -0.75,
		"-0.50/0.75x90": math.NaN(), "6/9": math.NaN(), "-0.50/-0.75x190": math.NaN(), "-050-075x090": math.NaN(),
	} {
		got := kit.Open(t, "SE\tKane pred\n"+cell+"\t0\n").Data.Items[0].Numbers[0]
		if got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Errorf("%q is %v, want %v", cell, got, want)
		}
	}
}

func TestWhatASpreadsheetMakesOfABlank(t *testing.T) {
	for file, want := range map[string]string{
		"Sph,Cyl,SE,Kane pred\n1,-1,0.5,0.25\n,,0,-0.25\n":                   "Kane: 0.25; ",
		"SE,Kane PE\n0.5,0.25\n0,-0.5\n,0.4\n":                               "Kane: 0.25 -0.5; ",
		"Sph,Cyl (-),Axis,Kane pred\n1,1,90,0.25\n1,,,0\n1,,90,0\n1,NA,,0\n": "Kane: 0.25 1; ",
	} {
		if got := formulas(kit.Open(t, file).Data); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestASecondTableInAFileStopsIt(t *testing.T) {
	for file, words := range map[string]string{
		"id,Kane,T2\nA,0.1,0.2\nid,T2,Kane\nB,0.3,-0.1\n": "line 3 is another header",
		"id,Kane\nA,0.1\nLeft eye\nB,-0.3\n":              `line 3 is the heading "Left eye"`,
		"id,Achsl\xe4nge,Kane\nA,23.5,0.1\n":              "--encoding",
	} {
		_, err := kit.TryOpen(study.Settings{}, file)
		testkit.Refuses(t, err, words)
	}
}
