package va_test

import (
	"math"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/va"
)

// Each value is worked by hand: log10 of the denominator over the numerator, and 0.02 for each letter.
func TestWorkedValues(t *testing.T) {
	for text, want := range map[string]float64{
		"20/20": 0, "20/40": 0.30103, "6/12": 0.30103, "6/7,5": 0.09691, "3/60": 1.30103, "20 / 16": -0.09691,
		"20/25-2": 0.13691, "6/9+1": 0.15609, "20/25 -2/+1": 0.11691, "20/25 (-2)": 0.13691, "20/25\u207b\u00b2": 0.13691,
		"'6/6\u22121": 0.02, "80 letters": 0.1, "85L": 0, "logMAR 0.3": 0.3, "-0.1 logMAR": -0.1,
	} {
		got, err := va.Parse(text)
		testkit.Must(t, err)
		testkit.Near(t, text, got.LogMAR, want, 1e-5)
	}
	testkit.Near(t, "70 letters", va.FromLetters(70), 0.3, 1e-12)
	testkit.Near(t, "decimal 0.5", va.FromDecimal(0.5), 0.30103, 1e-5)
}

func TestGrades(t *testing.T) {
	for text, want := range map[string]string{
		"CF": "CF", "cf 1m": "CF", "CF@3ft": "CF", "Count fingers": "CF", "H.M.": "HM", "PL": "LP", "NPL": "NLP", "no PL": "NLP",
	} {
		if got, err := va.Parse(text); err != nil || !math.IsNaN(got.LogMAR) || va.OffChart[got.Grade] != want {
			t.Errorf("%q is %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestWhatIsNotConverted(t *testing.T) {
	for text, want := range map[string]string{
		"J1": "depends on the card", "N5": "depends on the card", "J1+": "depends on the card",
		"6/9-": "how many letters", "6/9 part": "how many letters",
		"20/0": "not an acuity", "0/20": "not an acuity", "6/9 ph": "not an acuity", "6/9-6/12": "not an acuity", "good": "not an acuity",
	} {
		_, err := va.Parse(text)
		testkit.Refuses(t, err, want)
	}
}
