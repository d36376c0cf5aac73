package say_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"iolbench/internal/say"
	"iolbench/internal/testkit"
)

// The characters' roles are those of the Unicode standard and ECMA-48.
func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"Müller 眼":     "Müller 眼",
		"a\tb\r\nc":    "a b  c",
		"a\u2028b":     "a b",        // line separator
		"\x1b[2J":      `\x1b[2J`,    // erase the screen
		"\u009b2J\x7f": `\x9b2J\x7f`, // the same in one character, and delete
		"\u202eOD":     `\u202eOD`,   // right-to-left override
		"\uffff":       `\uffff`,     // not a character
		"caf\xe9":      "caf\ufffd",  // Latin-1, not UTF-8
	} {
		if got := say.Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

// Packages unicode and utf8 are the judges.
func TestAnyBytesComeOutPrintable(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		clean := say.Clean(text)
		if !utf8.ValidString(clean) || strings.ContainsFunc(clean, unicode.IsControl) {
			t.Fatalf("%q is not safe to print", clean)
		}
		if again := say.Clean(clean); again != clean {
			t.Fatalf("cleaning %q again gives %q", clean, again)
		}
	})
}
