// Package testkit is what the tests of several packages share.
package testkit

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Near fails unless got is within an absolute tolerance of want. NaN equals NaN.
func Near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	isNear := math.Abs(got-want) <= tolerance || got == want // equal infinities have no difference
	bothNaN := math.IsNaN(got) && math.IsNaN(want)
	if !isNear && !bothNaN {
		t.Errorf("%s = %.12g, want %.12g within %.2g", what, got, want, tolerance)
	}
}

// Number parses a number. R's NA and an empty cell are NaN.
func Number(t *testing.T, text string) float64 {
	t.Helper()
	if text == "NA" || text == "" {
		return math.NaN()
	}
	x, err := strconv.ParseFloat(text, 64)
	Must(t, err)
	return x
}

// Must stops the test on an error.
func Must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Contains fails unless text holds every part.
func Contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

// Refuses fails unless there is an error that holds each of some words.
func Refuses(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", words)
	}
	Contains(t, err.Error(), words...)
}

// Lacks fails if text holds any part.
func Lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("unwanted %q in:\n%s", part, text)
		}
	}
}

// Read returns a file's text.
func Read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// Write makes a temporary file and returns its path.
func Write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Property runs a property test from a fixed seed, unless -rapid.seed gives another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		Must(t, flag.Set("rapid.seed", "1"))
	}
	Must(t, flag.Set("rapid.nofailfile", "true"))
	rapid.Check(t, property)
}

// PropertyRuns is [Property] for a costly property, with so many runs unless -rapid.checks gives others.
func PropertyRuns(t *testing.T, runs int, property func(*rapid.T)) {
	t.Helper()
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		Must(t, checks.Value.Set(strconv.Itoa(runs)))
		defer func() { Must(t, checks.Value.Set(checks.DefValue)) }()
	}
	Property(t, property)
}

// Pairs lists the pairs of n columns in the order of R's combn.
func Pairs(n int) (pairs [][2]int) {
	for a := range n {
		for b := a + 1; b < n; b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}
