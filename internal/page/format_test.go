package page_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
	"iolbench/stats/infer"
)

// Rounded by hand. The halves are exact in binary.
func TestFixed(t *testing.T) {
	for _, test := range []struct {
		x      float64
		digits int
		want   string
	}{
		{x: 0, digits: 2, want: "0.00"},
		{x: 0.125, digits: 2, want: "0.13"},
		{x: -2.5, digits: 0, want: "-3"},
		{x: 9.996, digits: 2, want: "10.00"},
		{x: -0.004, digits: 2, want: "0.00"},
		{x: 999_999_999, digits: 0, want: "999999999"},
		{x: -1_234_000_000, digits: 0, want: "-1.23e+09"},
		{x: 5000, digits: 15, want: "5.00e+03"},
		{x: -2e-40, digits: 40, want: "-2.00e-40"},
		{x: -1e-29, digits: 29, want: "-0." + strings.Repeat("0", 28) + "1"},
		{x: math.NaN(), digits: 2, want: "-"},
		{x: math.Inf(-1), digits: 2, want: "-"},
	} {
		if got := page.Fixed(test.x, test.digits); got != test.want {
			t.Errorf("Fixed(%v, %d) = %q, want %q", test.x, test.digits, got, test.want)
		}
	}
}

// strconv is the reference, but for halves, which it rounds to even, and for "-0".
func TestFixedAgreesWithStrconv(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		x := rapid.Float64Range(-1e6, 1e6).Draw(t, "x")
		digits := rapid.IntRange(0, 6).Draw(t, "digits")
		_, fraction := math.Modf(math.Abs(x) * math.Pow10(digits))
		if math.Abs(fraction-0.5) < 1e-3 {
			t.Skip("a half")
		}
		want := strconv.FormatFloat(x, 'f', digits, 64)
		if strings.Trim(want, "-0.") == "" {
			want = strings.TrimPrefix(want, "-")
		}
		if got := page.Fixed(x, digits); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// Rounded by hand. In R, with l = -2000 / log(10), floor(l) is -869 and 10^(l %% 1) is 2.5765.
func TestP(t *testing.T) {
	for want, p := range map[string]infer.P{
		"1.000":    infer.One,
		"0.100":    infer.FromValue(0.09996),
		"0.0999":   infer.FromValue(0.09994),
		"0.0012":   infer.FromValue(0.00123),
		"9.4e-4":   infer.FromValue(0.00094),
		"1.0e-4":   infer.FromValue(0.0000997),
		"2.6e-869": -2000,
		"?":        infer.Untested,
	} {
		if got := page.P(p); got != want {
			t.Errorf("P(exp(%v)) = %q, want %q", p, got, want)
		}
	}
}

// Written by hand.
func TestRange(t *testing.T) {
	for want, got := range map[string]string{
		"-0.3 to 1.0": page.Range(-0.26, 1, 1),
		"2 or less":   page.Range(math.Inf(-1), 2, 0),
		"":            page.Range(1, math.NaN(), 0),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Written by hand.
func TestConfidence(t *testing.T) {
	for alpha, want := range map[float64]string{0.05: "95% CI", 0.001: "99.9% CI"} {
		if got := page.Confidence(alpha); got != want {
			t.Errorf("at %g: got %q, want %q", alpha, got, want)
		}
	}
}

// A finding must round as its table does. -1.075 is a half, which goes away from zero.
func TestSignedRoundsAsFixedDoes(t *testing.T) {
	for x, want := range map[float64]string{-1.075: "-1.08", 0.125: "+0.13", -0.001: "+0.00"} {
		if got := page.Signed(x, 2); got != want {
			t.Errorf("%v is %s, want %s", x, got, want)
		}
	}
}
