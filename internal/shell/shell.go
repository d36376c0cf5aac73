// Package shell writes commands that a user can paste, whatever their words hold.
package shell

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"iolbench/internal/say"
)

// Command is the words of an iolbench command: its verb, the files, then the flags.
func Command(verb, files, flags []string) []string {
	files = slices.Clone(files)
	for i, file := range files {
		if file != "-" && strings.HasPrefix(file, "-") {
			files[i] = "./" + file
		}
	}
	return slices.Concat([]string{"iolbench"}, verb, files, flags)
}

// harmless are the characters that need no quotes.
const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:=,+@-"

// Join joins words so that a shell reads each back as it is. Control
// characters are spelled out, and with ascii so is all that is not ASCII.
func Join(words []string, ascii bool) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word, ascii)
	}
	return strings.Join(quoted, " ")
}

// Lines is [Join] in lines of at most so many bytes, which a backslash continues.
// The width must hold any one character, spelled out.
func Lines(words []string, ascii bool, width int) []string {
	room := width - len(` \`)
	var lines []string
	line := ""
	for _, word := range words {
		if line != "" && len(line)+1+len(quote(word, ascii)) > room {
			lines = append(lines, line+` \`)
			line = ""
		} else if line != "" {
			line += " "
		}
		// Pieces that are quoted each by itself, with nothing between, are one word.
		for len(quote(word, ascii)) > room {
			end := longestPiece(word, ascii, room)
			lines = append(lines, quote(word[:end], ascii)+`\`)
			word = word[end:]
		}
		line += quote(word, ascii)
	}
	return append(lines, line)
}

// longestPiece is the length of the most whole characters that fit the room once quoted.
func longestPiece(word string, ascii bool, room int) int {
	_, longest := utf8.DecodeRuneInString(word)
	for end := range word {
		if len(quote(word[:end], ascii)) > room {
			break
		}
		longest = max(longest, end)
	}
	return longest
}

func quote(word string, ascii bool) string {
	unprintable := func(r rune) bool {
		return say.IsControl(r) || r == utf8.RuneError || ascii && r >= utf8.RuneSelf
	}
	switch {
	// zsh takes a leading = for the path of a program.
	case word != "" && word[0] != '=' && strings.Trim(word, harmless) == "":
		return word
	case strings.ContainsFunc(word, unprintable):
		return spellOut(word)
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// spellOut quotes a word as $'...', with any byte that is not plain ASCII in hexadecimal.
func spellOut(word string) string {
	quoted := []byte("$'")
	for _, b := range []byte(word) {
		if b < ' ' || b >= 0x7F || b == '\'' || b == '\\' {
			quoted = fmt.Appendf(quoted, `\x%02x`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + "'"
}
