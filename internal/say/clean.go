package say

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsControl reports whether a character could act on a terminal or reorder text.
func IsControl(r rune) bool {
	return r < ' ' || r >= 0x7F && isHighControl(r)
}

// isHighControl is apart from IsControl so that the test for plain ASCII stays cheap.
func isHighControl(r rune) bool {
	if r == 0xFFFE || r == 0xFFFF { // XML forbids these
		return true
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clean makes text safe to print: white space becomes a space, and any other
// control character is spelled out.
func Clean(text string) string {
	if isPrintableASCII(text) || !strings.ContainsFunc(text, IsControl) && utf8.ValidString(text) {
		return text
	}
	var clean strings.Builder
	for _, r := range text {
		switch {
		case !IsControl(r):
			clean.WriteRune(r)
		case unicode.IsSpace(r):
			clean.WriteByte(' ')
		case r <= 0xFF:
			fmt.Fprintf(&clean, `\x%02x`, r)
		default:
			fmt.Fprintf(&clean, `\u%04x`, r)
		}
	}
	return clean.String()
}

func isPrintableASCII(text string) bool {
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' {
			return false
		}
	}
	return true
}
