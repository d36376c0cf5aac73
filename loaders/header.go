package loaders

import (
	"slices"
	"strings"
	"unicode"
)

// The words that qualify a header without naming its quantity.
var (
	UnitWords = WordList("d dpt mm um diopter diopters dioptre dioptres " +
		"day days week weeks wks month months mo mos year years yr yrs")
	AfterWords  = WordList("postop post postoperative postoperatively po after achieved actual final residual")
	BeforeWords = WordList("preop pre preoperative preoperatively before baseline praop praeop")
	// MethodWords say how a refraction was taken, but not when.
	MethodWords = WordList("manifest subjective subj mrx")
	// LinkWords join the others.
	LinkWords = WordList("op operative at in of")
)

// Header is a column's header, taken apart.
type Header struct {
	Text     string
	Quantity Words // the words that name no side, time or unit
	When     When
}

// When is the time that a header or a label names.
type When struct {
	Phase Time
	Label string  // the counted time as it is written, such as "6w"; "" if there is none
	Days  float64 // since surgery
}

// ParseHeader takes a header apart.
func ParseHeader(text string) Header {
	_, rest := CutSide(text)
	untimed, when := cutAnyTime(rest)
	if untimed == "" { // by itself, 6/12 is an acuity
		untimed, when = CutTime(rest)
	}
	rest = untimed
	return withoutQualifiers(text, Split(rest), when)
}

func withoutQualifiers(text string, words Words, when When) Header {
	// Headers in one case run together, as in POSTOPSE.
	for _, prefix := range []string{"preop", "postop"} {
		if len(words) > 0 && len(words[0]) > len(prefix) && !words[:1].HasAny(AfterWords, BeforeWords) {
			if rest, has := strings.CutPrefix(words[0], prefix); has {
				words = slices.Concat(Words{prefix, rest}, words[1:])
			}
		}
	}
	switch {
	case words.HasAny(BeforeWords):
		when = When{Phase: BeforeSurgery}
	case words.HasAny(AfterWords):
		when.Phase = AfterSurgery
	}
	if when.Phase != AnyTime {
		words = words.Without(Words{"surgery", "visit"})
	}
	quantity := words.Without(UnitWords, AfterWords, BeforeWords, MethodWords, LinkWords)
	return Header{Text: text, Quantity: quantity, When: when}
}

// OnlyQualifies reports whether a text names a side or a time, and no quantity.
func OnlyQualifies(text string) bool {
	side, _ := CutSide(text)
	header := ParseHeader(text)
	return (side != "" || header.When.Phase != AnyTime) && len(header.Quantity) == 0
}

// sideWords name an eye within a header.
var sideWords = map[string]string{
	"od": "OD", "re": "OD", "right": "OD", "r": "OD", "rechts": "OD",
	"os": "OS", "le": "OS", "left": "OS", "l": "OS", "links": "OS",
	"ra": "OD", "la": "OS", "og": "OS", "oi": "OS", "oe": "OS",
}

// ordinalEyes name one by its turn, before the word "eye".
var ordinalEyes = map[string]string{"1st": "1st", "first": "1st", "2nd": "2nd", "second": "2nd"}

// CutSide takes the word that names an eye out of a header. It returns OD, OS, 1st, 2nd or "".
func CutSide(header string) (side, rest string) {
	pieces := piecesOf(header)
	word := func(i int) string { return strings.ToLower(header[pieces[i].from:pieces[i].to]) }
	at := -1
	for i := range pieces {
		if ordinal := ordinalEyes[word(i)]; ordinal != "" && i+1 < len(pieces) && word(i+1) == "eye" {
			return ordinal, cutOut(header, piece{from: pieces[i].from, to: pieces[i+1].to})
		}
		// R is a radius too, so a longer word goes first.
		if sideWords[word(i)] != "" && (at < 0 || len(word(at)) == 1 && len(word(i)) > 1) {
			at = i
		}
	}
	if at < 0 {
		return "", header
	}
	cut := pieces[at]
	if at+1 < len(pieces) && word(at+1) == "eye" {
		cut.to = pieces[at+1].to
	}
	return sideWords[word(at)], cutOut(header, cut)
}

// piece is where a word stands in a text.
type piece struct{ from, to int }

// piecesOf finds the words that [Split] would give.
func piecesOf(text string) []piece {
	var pieces []piece
	var previous rune
	for at, r := range text {
		isPart := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
		switch {
		case !isPart(r):
		case !isPart(previous) || unicode.IsUpper(r) && unicode.IsLower(previous):
			pieces = append(pieces, piece{from: at, to: at + len(string(r))})
		default:
			pieces[len(pieces)-1].to = at + len(string(r))
		}
		previous = r
	}
	return pieces
}

// cutOut removes a piece of a text, with its brackets and what joined it to the rest.
func cutOut(text string, p piece) string {
	const joiners = " _.-:,@"
	before, after := text[:p.from], text[p.to:]
	if strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") ||
		strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") {
		before, after = before[:len(before)-1], after[1:]
	}
	rest := strings.TrimLeft(after, joiners)
	if gap := after[:len(after)-len(rest)]; len(gap) > 1 && gap[len(gap)-1] == '-' && isDigit(rest) {
		rest = "-" + rest // a sign, as in "OD -1.5"
	}
	return strings.TrimSpace(strings.TrimRight(before, joiners) + " " + rest)
}

// signedKey is [Key] where -1.5 and +1.5 differ.
func signedKey(header string) string {
	if negativeNumber().MatchString(header) {
		return "-" + Key(header)
	}
	return Key(header)
}

var negativeNumber = Pattern(`[-\x{2212}\x{2013}] ?\d[.,]\d|(?:^|[ _(])[-\x{2212}\x{2013}]\d`)

// withoutText is [cutOut] for the first place where a part stands.
func withoutText(text, part string) string {
	at := strings.Index(text, part)
	if at < 0 {
		return text
	}
	return cutOut(text, piece{from: at, to: at + len(part)})
}
