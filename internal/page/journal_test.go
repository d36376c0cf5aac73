package page_test

import (
	"cmp"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
	"iolbench/stats/infer"
)

// Worked by hand from the rule in docs/output.md.
func TestJournalStyle(t *testing.T) {
	for p, want := range map[float64]string{
		1e-43: "<.001", 0.00099: "<.001", 0.001: ".001", 0.0321: ".032", 0.0996: ".10", 0.456: ".46",
		0.99: ".99", 0.991: ">.99", 1: ">.99",
		0.05: ".050", 0.0496: ".0496", 0.0504: ".0504", 0.049996: ".049996", 0.0104: ".0104", 0.0096: ".0096",
	} {
		if got := page.Prob(infer.FromValue(p)).Journal(0); got != want {
			t.Errorf("%g is %s, want %s", p, got, want)
		}
	}
	if got := page.Prob(-2000).Journal(0); got != "<.001" {
		t.Errorf("exp(-2000) is %s", got)
	}
}

func TestJournalStyleKeepsEachSideOfALevel(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		level := rapid.SampledFrom([]float64{0.05, 0.01}).Draw(t, "level")
		p := level + float64(rapid.IntRange(-1e6, 1e6).Draw(t, "offset"))*1e-9
		read, err := strconv.ParseFloat(page.Prob(infer.FromValue(p)).Journal(0), 64)
		testkit.Must(t, err)
		if cmp.Compare(read, level) != cmp.Compare(p, level) {
			t.Fatalf("%v reads as %v", p, read)
		}
	})
}

// Worked by hand from the same rule.
func TestJournalProse(t *testing.T) {
	for text, want := range map[string]string{
		"(p = 1.2e-43).":               "(p < .001).",
		"p = 2.6e-869":                 "p < .001",
		"p = 1.0e-3":                   "p < .001",
		"p = 0.580, rank p = 1.000.":   "p = .58, rank p > .99.",
		"p = 0.0321 and p = 0.0500":    "p = .032 and p = .0500",
		"p = 0.465":                    "p = .465",
		"step = 0.250, at p = 0.05":    "step = 0.250, at p = 0.05",
		"Lens p = 0.123 has p = 0.321": "Lens p = 0.123 has p = .32",
	} {
		if got := page.JournalProse(text, []string{"Lens p = 0.123"}); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
