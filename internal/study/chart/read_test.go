package chart_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

var kit = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}, chart.Kind{}}}

// lines makes a file of rows that are apart by a bar.
func lines(text string) string { return strings.ReplaceAll(text, "|", "\n") + "\n" }

func open(t *testing.T, file string, flags ...string) *study.Study {
	t.Helper()
	s, err := kit.TryOpen(kit.Settings(t, flags...), lines(file))
	testkit.Must(t, err)
	return s
}

// measures writes out each measure that a file gives, with its values.
func measures(s *study.Study) string {
	var all []string
	for _, item := range s.Data.Items {
		text := item.Name + ":"
		for _, x := range item.Numbers {
			text += strings.Replace(fmt.Sprintf(" %g", math.Round(100*x)/100+0), "NaN", "-", 1)
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func TestHeadersNameTheirMeasures(t *testing.T) {
	for header, want := range map[string]string{
		"UCVA": "UDVA", "Postop BCVA (logMAR)": "CDVA", "udva_3m": "UDVA", "VA sc": "UDVA", "UCVA near": "UNVA",
		"Distance-corrected near VA": "DCNVA", "Uncorrected intermediate visual acuity": "UIVA", "BinUDVA": "UDVA binocular",
		"UIVA 66 cm": "UIVA 66 cm", "Near VA": "VA near", "Visual acuity": "VA", "logMAR": "VA", "Preop CDVA": "CDVA preop",
		"Defocus -1.5": "-1.50 D", "DF +0.5D": "+0.50 D", "defocus_minus_1_5": "-1.50 D", "Defocus 0": "0.00 D",
		"Un-corrected near VA": "UNVA", "Unaided distance": "UDVA", "Bilateral UDVA": "UDVA binocular", "UDVA_0": "UDVA 0",
		"defocus_minus15": "-1.50 D", "Defocus .5": "+0.50 D", "Defocus -1.5 D (66 cm)": "-1.50 D", "UDVApost": "UDVA",
		"Binocular defocus \u22122.0 D": "-2.00 D binocular", "def_m2.5": "-2.50 D", "DCVA near": "DCNVA",
	} {
		if got := measures(open(t, "lens,"+header+"|A,0|B,-0.1")); got != want+": 0 -0.1" {
			t.Errorf("%s gives %s", header, got)
		}
	}
}

// The values are worked by hand.
func TestLayoutsAndScales(t *testing.T) {
	for file, want := range map[string]string{
		"lens,UDVA|A,20/40|A,0|B,CF|B,6/9+1|B,80 letters":                          "UDVA: 0.3 0 1.9 0.16 0.1",
		"lens,UDVA|A,85|A,72|B,0|B,HM":                                             "UDVA: 0 0.26 1.7 2.3",
		"lens;UDVA decimal;UNVA|A;0,5;J2|B;1,0;0":                                  "UDVA: 0.3 0; UNVA: - 0",
		"lens,UDVA,UNVA|A,0,0.54|B,0.1,0.18|B,99,0.2":                              "UDVA: 0 0.1 -; UNVA: 0.54 0.18 0.2",
		"lens,UDVA Snellen,UDVA logMAR,UDVA change|A,20/20,0.04,1|B,6/6,0.02,2":    "UDVA: 0.04 0.02",
		"id,UDVA pre decimal,UDVA 1m logMAR,UNVA|1,0.1,0.1,0|2,0.5,0.2,0.3":        "UDVA: 1 0.1 0.3 0.2; UNVA: - 0 - 0.3",
		"id,UDVA OD,UDVA OS,UDVA OU|1,0.1,0.2,0|2,0,,0.1":                          "UDVA: 0.1 0.2 0; UDVA binocular: 0 0 0.1",
		"id,eye,UDVA|1,OD,0.1|1,OS,0.2|1,OU,0":                                     "UDVA: 0.1 0.2 -; UDVA binocular: - - 0",
		"id,test,VA|1,UNVA,0.4|1,UDVA,0|2,UDVA,0.1|2,UNVA,0.34":                    "UDVA: 0 0.1; UNVA: 0.4 0.34",
		"id,measure,value|1,UDVA,0.1|1,SE,-0.25|2,UDVA,0":                          "UDVA: 0.1 0",
		"id,lens,UDVA,UNVA,SE|,,logMAR,decimal,D|1,A,0.1,0.5,0|2,B,0,1,0":          "UDVA: 0.1 0; UNVA: 0.3 0",
		"id,Distance,,Near,|,sc,cc,sc,cc|1,0.1,0,0.4,0|2,0,0,0,0.3":                "UDVA: 0.1 0; CDVA: 0 0; UNVA: 0.4 0; CNVA: 0 0.3",
		"id,Defocus (D),,|,0,-1,-2|1,0,0.1,0.4|2,0,0.2,0.5":                        "0.00 D: 0 0; -1.00 D: 0.1 0.2; -2.00 D: 0.4 0.5",
		"id,UDVA Snellen,UDVA logMAR|1,20/20,0.04|2,CF,|3,20/40,":                  "UDVA: 0.04 1.9 0.3",
		"id,UDVA V2,UDVA V1|1,0,0.5|2,0.1,0":                                       "UDVA: 0.5 0 0 0.1",
		"id,udva,va_chart,va_complete,UNVA (J)|1,0,1,2,1|2,0.1,2,0,3":              "UDVA: 0 0.1; UNVA: - -",
		"id,UDVA,Notation|1,0.5,logMAR|2,1.0,decimal|3,80,ETDRS letters":           "UDVA: 0.5 0 0.1",
		"id,UDVA,UNVA,UNVA unit|1,0,0.5,decimal|2,-0.1,0.5,logMAR":                 "UDVA: 0 -0.1; UNVA: 0.3 0.5",
		"id,measure,Preop,1 month|1,UDVA,0.6,0|1,CDVA,0.4,-0.1":                    "UDVA: 0.6 0; CDVA: 0.4 -0.1",
		"id,test,OD,OS,OU|1,UDVA,0.1,0.2,0|1,CDVA,0,0,-0.1":                        "UDVA: 0.1 0.2; UDVA binocular: 0 0; CDVA: 0 0; CDVA binocular: -0.1 -0.1",
		"id,distance,logMAR|1,far,0|1,near,0.4|2,near,0.5":                         "VA distance: 0 -; VA near: 0.4 0.5",
		"id,defocus,logMAR|1,0,0|1,-1,0.2|2,-1,0.3|2,0,0.1":                        "0.00 D: 0 0.1; -1.00 D: 0.2 0.3",
		"id,+0.5,0,-0.5,-1|1,0.1,0,0.14,0.2|2,0.2,0,0.1,0.3":                       "+0.50 D: 0.1 0.2; 0.00 D: 0 0; -0.50 D: 0.14 0.1; -1.00 D: 0.2 0.3",
		"id,OD +1.0,OD 0.0,OD -1.0,OS -1.0,OS 0.0,OS +1.0|1,0.3,0,0.2,0.4,0.1,0.5": "+1.00 D: 0.3 0.5; 0.00 D: 0 0.1; -1.00 D: 0.2 0.4",
	} {
		if got := measures(open(t, file)); got != want {
			t.Errorf("%s\n gives %s\n  want %s", file, got, want)
		}
	}
}

func TestWhatCouldBeTwoThingsIsAskedAbout(t *testing.T) {
	for file, words := range map[string][]string{
		"lens,UDVA|A,1.0|B,0.8|B,0.5":                                         {"could be decimal or logMAR", "--scale decimal"},
		"lens,UDVA|A,0.14|B,0.22":                                             {"could be logMAR or decimal"},
		"lens,UDVA,UNVA|A,-0.1,0.63|B,0,0.8":                                  {"--scale UNVA=decimal"},
		"id,Preop CDVA,Postop CDVA|1,0.3,1.0|2,0,0.85|3,0.4,0.95":             {"--scale decimal"},
		"id,UDVA logMAR,UNVA|1,0.1,1|2,0,2|3,0,3":                             {"--scale UNVA=jaeger"},
		"id,Month,UDVA logMAR|1,1,0.2|1,12,0.1|2,1,0|2,12,0":                  {"--col visit=Month"},
		"id,Lens used,logMAR|1,0,0|1,-1,0.1|1,-2,0.4|2,0,0|2,-1,0.2|2,-2,0.5": {"--col 'defocus=Lens used'"},
		"id,0 D,-1 D,at 1.3,-2 D|1,0,0.1,0.14,0.5|2,0,0.1,0.2,0.6":            {"may be a step"},
		"id,RVA,LVA|1,0.1,0.5|2,0.2,0.6":                                      {"--col acuity=RVA"},
		"lens,UDVA|A,20|B,25|B,40":                                            {"--scale feet"},
		"lens,UNVA|A,1|B,2|B,5|B,7":                                           {"--scale jaeger"},
		"lens,UDVA,UCVA|A,0,0.1|B,0.2,0":                                      {"could both be UDVA"},
		"id,lens,UDVA|1,A,06-Sep|2,B,6/18":                                    {"line 2, column 3", "Excel"},
		"id,date,UDVA|1,2024-01-05,0|1,2024-02-25,0.1":                        {"no column says which eye"},
		"id,0.3,0.2,0.1,0,-0.1|1,5,5,4,2,0|2,5,5,5,3,1":                       {"of how many trials"},
		"id,lens,20/40,20/32,20/25,20/20|1,A,5,5,4,2|2,B,5,5,5,3":             {"of how many trials"},
	} {
		_, err := kit.TryOpen(study.Settings{}, lines(file))
		testkit.Refuses(t, err, words...)
	}
}

func TestTheUserGivesTheScale(t *testing.T) {
	const file = "lens,UDVA,UNVA|A,1.0,0.5|B,0.5,CF"
	for flags, want := range map[string]string{
		"scale=decimal":                   "UDVA: 0 0.3; UNVA: 0.3 1.9",
		"scale=logmar off-chart=2,2,3,3":  "UDVA: 1 0.5; UNVA: 0.5 2",
		"scale=decimal scale=unva=logmar": "UDVA: 0 0.3; UNVA: 0.5 1.9",
	} {
		if got := measures(open(t, file, strings.Fields(flags)...)); got != want {
			t.Errorf("%s gives %s", flags, got)
		}
	}
}

func TestACellThatCannotBeReadIsListedAndCounted(t *testing.T) {
	s := open(t, "id,lens,UDVA,UNVA|1,A,0,J1|2,A,0.1,0.3|3,B,CF,0.4|4,B,0.2,0.1")
	testkit.Contains(t, kit.Show(t, s, "summary").Finding, "1 CF as 1.9", "left out: 1 of UNVA")
	listed := studytest.Rows(t, kit.Show(t, s, "data"), "rows")[0]
	testkit.Contains(t, listed.Text("line")+" "+listed.Text("column")+" "+listed.Text("note"), "2 4 a Jaeger")
	studytest.WantText(t, studytest.RowsBy(t, kit.Show(t, s, "summary"), "", "measure", "group")["UDVA/B"], "off_chart", "1")
}

func TestWhatLooksLikeAnAcuityIsNotPassedOverUnseen(t *testing.T) {
	testkit.Contains(t, fmt.Sprint(open(t, "id,UDVA,Sicht|1,0,0.14|2,0.1,0.3").Data.Notes), "--col acuity=Sicht")
}

func TestGroupsAsClinicsNameThem(t *testing.T) {
	for file, want := range map[string]int{
		"Study group,UDVA|A,0|B,0.1":                            2,
		"IOL,UDVA|1,0|2,0.1":                                    2,
		"Lens,UDVA|SN60WF 21.5,0|SN60WF +20.0 D,0.1|TFNT00,0.1": 2,
	} {
		if rows := studytest.Rows(t, kit.Show(t, open(t, file), "summary"), ""); len(rows) != want {
			t.Errorf("%s has %d groups", file, len(rows))
		}
	}
}

func TestAThirdSideMustMeanBothEyes(t *testing.T) {
	const file = "id,eye,UDVA|1,1,0.1|1,2,0.2|1,3,0"
	_, err := kit.TryShow(t, open(t, file), "summary")
	testkit.Refuses(t, err, "--rename eye:3=OU")
	testkit.Contains(t, measures(open(t, file, "rename=eye:3=OU")), "UDVA: 0.1 0.2 -; UDVA binocular: - - 0")
}

func FuzzName(f *testing.F) {
	f.Add("Defocus -1.5 D binocular 3m", "20/25-2")
	f.Add("UCVA near OD", "0.5")
	f.Fuzz(func(t *testing.T, header, cell string) {
		s, err := kit.TryOpen(study.Settings{}, fmt.Sprintf("id,lens,UDVA,%q\n1,A,0,%q\n2,B,0.1,0\n", header, cell))
		if err != nil || s.Data.Kind != chart.Name {
			return
		}
		for _, item := range s.Data.Items {
			for _, x := range item.Numbers {
				if x < -0.5 || x > 3.1 {
					t.Errorf("%s has %v", item.Name, x)
				}
			}
		}
		for _, view := range s.Views() {
			if p, err := s.Show(t.Context(), view, study.Settings{}); err == nil && view.Name != study.MatrixName {
				testkit.Lacks(t, p.Finding, "%!")
			}
		}
	})
}
