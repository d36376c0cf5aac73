package loaders_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"iolbench/loaders"
)

// Written by hand.
func TestTheVisitsOfEachListAreInOrder(t *testing.T) {
	for _, list := range []string{
		"screening|Pre-op|surgery|POD1|1 week|6/52|POM3|month_6_arm_1|Visit 5 (1 year)|final",
		"2 months pre-op|day -7|Day 1|W2|4-6 weeks|1.5 months|M6",
		"baseline|post|follow-up", "pre|V1|visit 2|3rd visit|10",
		"2023-12-31|1.1.2024|2-Jan-24|13/01/2024 9:05|13/01/2024 1:05 PM|Feb 2024",
		"1/2/2024|1/13/2024|2/1/2024",
	} {
		times := loaders.Timeline{}.Times(strings.Split(list, "|"))
		if times == nil || !slices.IsSorted(times) {
			t.Errorf("%s: %v", list, times)
		}
	}
}

func TestSomeLabelsGiveNoOrder(t *testing.T) {
	for _, list := range []string{
		"entry|exit", "V3|1 week", "post|1 month", "4/1/2024|1/2/2024", "11.2023|01.2024", "25122023|05012024",
		"D-30|D-1|D7", "1st eye 1 month|2nd eye 1 day", "1 month near|1 month far", "pre|2024-01-01",
	} {
		if times := (loaders.Timeline{}).Times(strings.Split(list, "|")); times != nil {
			t.Errorf("%s: %v", list, times)
		}
	}
}

func TestThePartsOfAHeader(t *testing.T) {
	for header, want := range map[string]string{
		"POM1 MRx SE (OD)": "OD [se] 30.44", "se_6w_left": "OS [se] 42", "Right eye SE at 3 months (D)": "OD [se] 91.32",
		"OS_R1": "OS [r1] 0", "Holladay 2 (D)": " [holladay 2] 0", "K6 month 1": " [k6] 30.44", "SE 6/52": " [se] 42",
	} {
		side, _ := loaders.CutSide(header)
		parts := loaders.ParseHeader(header)
		if got := fmt.Sprintf("%s %v %.4g", side, parts.Quantity, parts.When.Days); got != want {
			t.Errorf("%q is %q, want %q", header, got, want)
		}
	}
}

// FuzzLabels holds that any two texts can be read as headers, times and labels, and that their order is one.
func FuzzLabels(f *testing.F) {
	for _, seed := range [][2]string{{"POM1 SE (OD)", "day -7"}, {"25/3/24 1:05 pm", "2024-03-25"}, {"'NA", "6/52"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		if days := loaders.ParseHeader(a).When.Days; math.IsNaN(days) {
			t.Errorf("%q has no number of days", a)
		}
		forth, back := loaders.Timeline{}.Times([]string{a, b}), loaders.Timeline{}.Times([]string{b, a})
		if (forth == nil) != (back == nil) || forth != nil && (forth[0] < forth[1]) != (back[1] < back[0]) {
			t.Errorf("%q and %q are %v, and the other way round %v", a, b, forth, back)
		}
		if loaders.SameVisit(a, b) != loaders.SameVisit(b, a) || !loaders.SameVisit(a, a) {
			t.Errorf("%q and %q are one visit in only one direction", a, b)
		}
	})
}
