package cli_test

import (
	"math"
	"slices"
	"testing"

	"iolbench/internal/study"
)

// FuzzLoad holds that any bytes give an error, or a data set whose columns line up.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"Barrett,SRK/T\n0.25,-0.5\n-0.75,0\n", "sep=;\nTitle\nNr;PE Barrett;x\n1;-0,28 D;\"a\nb\"\nMean;1;2\n", "patient\tformula\terror\nA\tKane\t0.1\n\tT2\t-1\n",
		"id,eye,al,k1,k2,acd,iol_power,sph,cyl,bcva,Follow-up (weeks),Kane pred\n1,R,23.5,43,44,3,21,plano,DS,6/6-2,6,0.1\n",
		"patient,visit,logmar,correct,trials,alternatives\nA,1,0.1,3,4,4\n,,0.2,5,4,4\n", "id,20/20,20/40,trials\nA,1/2,2,2\n",
		"id,OD,,OS,\n,SE 1w,SE 3m,SE 1w,Kane pred\nA,-0.50/-0.75x90,0,1,0.1\n,0,0,0,0\n",
		"record_id,eye,redcap_event_name,dob,op date,date,sph,cyl,Kane pred,Kane PE\n1,R,baseline_arm_1,1/2/45,13/1/24,1/1/24,,,0.1,\n1,,POM1,,,2/2/24,1,,,0.9\n",
		"ID\tA\ttest\tAcuity_LandoltC\tunit1\tLogMAR\ntrial\tvalue\tchoicePresented\tchoiceResponded\tcorrect\n1\t0,1\t2\t2\ttrue\n",
		"who,distance,block,step,% correct,n\nA,4,1,0.1,50,20\nA,1,1,0.1,85%,20\nB,4,2,0.2,100,20\n",
		"snellen,wrong,n,block\n6/6,1,2,a\n", "level,key.corr\n1,yes\n", "PK\x03\x04", "snellen,wrong\n0,",
	} {
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, content string, twice bool) {
		contents := []string{content}
		if twice {
			contents = append(contents, content)
		}
		s, err := kit.TryOpen(study.Settings{}, contents...)
		if err != nil {
			return
		}
		data := s.Data
		if _, err := s.Analyse(t.Context(), study.Settings{}); err != nil && err.Error() == "" {
			t.Error("an error with no words")
		}
		for _, field := range slices.Concat(data.Fields, data.Items) {
			if len(field.Numbers)+len(field.Codes) != data.Rows() || slices.ContainsFunc(field.Numbers, func(x float64) bool { return math.IsInf(x, 0) }) {
				t.Errorf("%q has %v %v for %d rows", field.Name, field.Numbers, field.Codes, data.Rows())
			}
		}
		for _, problem := range data.Problems {
			if problem.Line < 1 || problem.Row >= data.Rows() || problem.Reason == "" {
				t.Errorf("problem %+v in %d rows", problem, data.Rows())
			}
		}
	})
}
