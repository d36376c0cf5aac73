package loaders

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// header is what a column's name says about it.
type header struct {
	role    Role // "" if it says nothing
	rank    int  // among several columns for one role, the lowest wins
	formula string
	known   bool // the name of a published formula
	ignored bool // the name of something that is certainly not a formula's error
}

var (
	unitWords      = strings.Fields("d dpt mm um diopter diopters dioptre dioptres day days week weeks month months year years")
	afterWords     = strings.Fields("postop post postoperative achieved actual final manifest subjective")
	beforeWords    = strings.Fields("preop pre preoperative baseline")
	errorWords     = strings.Fields("pe error errors err rpe")
	predictedWords = strings.Fields("predicted pred prediction predictions expected")
	fillerWords    = strings.Fields("refraction refractive ref se seq op operative of")
	otherWords     = strings.Fields("ae abs absolute mae medae squared power constant const aconstant aconst elp " +
		"age alter sex gender geschlecht nr no index row unnamed date dob cct wtw pupil iop axis target aim sia " +
		"astigmatism astig logmar ucva udva va cyl cylinder sph sphere kappa within")

	canonicalFormulas = []string{"Barrett", "Olsen", "Haigis", "Holladay 1", "Holladay 2", "Hoffer Q", "Hoffer QST", "SRK/T", "SRK II",
		"Haigis WK", "Holladay 1 WK", "Holladay 2 WK", "Hoffer Q WK", "SRK/T WK", "T2", "Kane", "EVO", "Hill-RBF", "PEARL-DGS"}
	formulaFamilies = strings.Fields("barrett barret buii bu olsen haigis holladay hoffer hofferq srk srkt t2 kane evo hill rbf pearl ladas " +
		"cooke castrop vrf naeser shammas okulix panacea karmona nallasamy binkhorst")
)

// words splits a name at anything but letters and digits, and where a capital
// follows a small letter. They come in lower case, with no accents.
func words(name string) []string {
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
	return strings.Fields(spaced.String())
}

// Key is a name without case, spacing or punctuation: srk-t and SRK/T have one key.
func Key(name string) string { return strings.Join(words(name), "") }

var aliases = sync.OnceValue(func() map[string]header {
	all := map[string]header{}
	for _, spec := range roleSpecs {
		for rank, alias := range strings.Fields(spec.aliases) {
			if !spec.role.isLabel() && spec.kind != Acuity {
				rank = 0 // two measurements of one thing are a question for the user
			}
			all[alias] = header{role: spec.role, rank: rank}
		}
	}
	return all
})

func anyOf(parts, set []string) bool {
	return slices.ContainsFunc(parts, func(word string) bool { return slices.Contains(set, word) })
}

func except(parts []string, sets ...[]string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(word string) bool {
		return slices.ContainsFunc(sets, func(set []string) bool { return slices.Contains(set, word) })
	})
}

func parseHeader(name string) header {
	parts := words(name)
	if h, found := parseRole(name, parts); found {
		return h
	}
	h := header{formula: formulaName(name)}
	h.known = anyOf(words(h.formula), formulaFamilies) || slices.Contains(formulaFamilies, strings.TrimRight(Key(h.formula), "0123456789"))
	switch {
	case len(parts) == 0 && (name == "" || name == "#"), anyOf(parts, otherWords), anyOf(parts, beforeWords):
		return header{ignored: true, formula: h.formula}
	case anyOf(parts, errorWords):
		h.role = Error
	case anyOf(parts, predictedWords):
		h.role = Predicted
	case h.known:
		h.role = Formula
	}
	return h
}

func parseRole(name string, parts []string) (header, bool) {
	if h, found := aliases()[strings.Join(parts, "")]; found {
		return h, true
	}
	if anyOf(parts, errorWords) || anyOf(parts, predictedWords) {
		return header{}, false
	}
	core := strings.Join(except(parts, unitWords, afterWords, beforeWords, []string{"op", "operative"}), "")
	// Headers in one case run together, as in POSTOPSE.
	before, after := anyOf(parts, beforeWords) || strings.HasPrefix(core, "preop"), anyOf(parts, afterWords) || strings.HasPrefix(core, "postop")
	core = strings.TrimPrefix(strings.TrimPrefix(core, "preop"), "postop")
	h, found := aliases()[core]
	outcome := h.role == SEQ || h.role == Sphere || h.role == Cylinder || h.role == BCVA
	switch {
	case core == "" && slices.Equal(except(parts, unitWords), []string{"actual"}), core == "" && slices.Contains(parts, "achieved"):
		return header{role: SEQ}, true
	case found && before && h.role == SEQ:
		return header{role: PreopSEQ}, true
	case found && (before && outcome || after && !outcome && h.role.spec().kind == Refraction && h.role != Followup):
		return header{ignored: true}, true
	case found && after:
		h.rank--
	case !found && strings.Contains(name, "."): // PsychoPy's component.property
		if last := parts[max(len(parts)-1, 0):]; anyOf(last, []string{"corr", "intensity", "response"}) {
			return aliases()[last[0]], true
		}
	}
	return h, found
}

// formulaName is a header without its units and its words for error or prediction.
func formulaName(name string) string {
	isMarker := func(piece string) bool {
		return len(words(piece)) > 0 && len(except(words(piece), errorWords, predictedWords, fillerWords)) == 0
	}
	const joiners = " _.-:"
	for _, unit := range []string{"(D)", "[D]", "(d)", "(dpt)", "[dpt]", ", D"} {
		name = strings.TrimSpace(strings.TrimSuffix(name, unit))
	}
	for trimmed := true; trimmed; {
		first, last := strings.IndexAny(name, joiners), strings.LastIndexAny(name, joiners)
		switch {
		case isMarker(name):
			return ""
		case first > 0 && isMarker(name[:first]):
			name = strings.TrimLeft(name[first:], joiners)
		case last > 0 && isMarker(name[last:]):
			name = strings.TrimRight(name[:last], joiners)
		default:
			trimmed = false
		}
	}
	key := strings.Join(except(words(name), errorWords, predictedWords), "")
	if i := slices.Index(canonicalKeys(), key); i >= 0 {
		return canonicalFormulas[i]
	}
	return name
}

var canonicalKeys = sync.OnceValue(func() []string {
	keys := make([]string, len(canonicalFormulas))
	for i, name := range canonicalFormulas {
		keys[i] = Key(name)
	}
	return keys
})

// qualifies reports whether a heading over several columns changes their meaning.
func qualifies(heading string) bool {
	parts := words(heading)
	return len(parts) <= 4 && (anyOf(parts, slices.Concat(errorWords, predictedWords)) ||
		len(parts) > 0 && len(except(parts, beforeWords, afterWords, fillerWords, unitWords)) == 0)
}
