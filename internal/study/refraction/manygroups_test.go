package refraction_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// By construction only the first of eight surgeons differs, with errors four times as large. The 199 resamples
// that are asked for could give no p under 0.005, which Holm's adjustment of 28 tests would put past 0.05.
func TestASmallPAmongManyGroupsGetsMoreResamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var file strings.Builder
	file.WriteString("surgeon,Barrett\n")
	for eye := range 1600 {
		sd := 0.2
		if eye%8 == 0 {
			sd = 0.8
		}
		fmt.Fprintf(&file, "S%d,%.3f\n", eye%8, sd*random.NormFloat64())
	}
	p := kit.Show(t, kit.Open(t, file.String()), "groups", "by=surgeon", "metric=mae", "resamples=199")
	testkit.Contains(t, p.Finding, "in 7 of 28 tests")
	for _, row := range studytest.Rows(t, p, "groups") {
		if differs := row.Number("p_adj_all") <= 0.05; differs != (row.Text("a") == "S0") {
			t.Errorf("%s against %s has the adjusted p %g", row.Text("a"), row.Text("b"), row.Number("p_adj_all"))
		}
	}
}
