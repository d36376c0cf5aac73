package say_test

import (
	"slices"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// Written by hand.
func TestWords(t *testing.T) {
	letters := strings.Split("abcdefghijklm", "")
	for want, got := range map[string]string{
		"999":        say.Count(999),
		"1,000":      say.Count(1000),
		"2,003,040":  say.Count(2003040),
		"0 eyes":     say.Plural(0, "eye"),
		"1 eye":      say.Plural(1, "eye"),
		"1,001 eyes": say.Plural(1001, "eye"),

		"a, b, c, d, e, f, g, h, i, j, k, l":         say.ShortList(letters[:12]),
		"a, b, c, d, e, f, g, h, i, j, k and 2 more": say.ShortList(letters),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Written by hand.
func TestProseKeepsItsOrderAndListsEachSourceOnce(t *testing.T) {
	welch := page.Source{Citation: "Welch 1947", Reference: "Welch in full"}
	holm := page.Source{Citation: "Holm 1979", Reference: "Holm in full"}
	var first, second page.Prose
	first.Say("Tested (%s).", first.Cite(welch))
	second.Say("Adjusted (%s; %s).", second.Cite(holm), second.Cite(welch))
	first.Append(second)

	if got := first.Paragraph(); got != "Tested (Welch 1947). Adjusted (Holm 1979; Welch 1947)." {
		t.Errorf("the paragraph is %q", got)
	}
	if got := first.References(); !slices.Equal(got, []string{"Holm in full", "Welch in full"}) {
		t.Errorf("the references are %q", got)
	}
}
