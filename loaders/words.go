package loaders

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Pattern is a regular expression that is compiled when first used, since few files need it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Words are the parts of a name, in lower case and with no accents.
type Words []string

// WordList makes a list from words that are apart by spaces.
func WordList(words string) Words { return strings.Fields(words) }

// Split divides a name at anything but letters and digits, and where a capital
// follows a small letter.
func Split(name string) Words {
	var spaced strings.Builder
	var previous rune
	for _, r := range norm.NFKD.String(name) {
		switch {
		case unicode.Is(unicode.Mn, r):
			continue
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return WordList(spaced.String())
}

// Key is a name without case, spacing or punctuation: srk-t and SRK/T have one key.
func Key(name string) string { return Split(name).Key() }

// Key runs the words together.
func (w Words) Key() string { return strings.Join(w, "") }

// HasAny reports whether one of the words is in one of the lists.
func (w Words) HasAny(lists ...Words) bool {
	return slices.ContainsFunc(w, func(word string) bool { return isListed(word, lists) })
}

// AreAll reports whether there are words, and each is in one of the lists.
func (w Words) AreAll(lists ...Words) bool { return len(w) > 0 && len(w.Without(lists...)) == 0 }

// Without returns the words that are in none of the lists.
func (w Words) Without(lists ...Words) Words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return isListed(word, lists) })
}

func isListed(word string, lists []Words) bool {
	return slices.ContainsFunc(lists, func(list Words) bool { return slices.Contains(list, word) })
}

// TrimWords takes the words of some lists off both ends of a name, and leaves the rest as it is written.
func TrimWords(name string, lists ...Words) string {
	const joiners = " _.-:"
	isListed := func(text string) bool { return Split(text).AreAll(lists...) }
	for !isListed(name) {
		first, last := strings.IndexAny(name, joiners), strings.LastIndexAny(name, joiners)
		switch {
		case first > 0 && isListed(name[:first]):
			name = strings.TrimLeft(name[first:], joiners)
		case last > 0 && isListed(name[last:]):
			name = strings.TrimRight(name[:last], joiners)
		default:
			return name
		}
	}
	return ""
}
