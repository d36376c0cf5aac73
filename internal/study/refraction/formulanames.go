package refraction

import (
	"slices"
	"strings"
	"sync"

	"iolbench/loaders"
)

// knownFormulas are the formulas' usual names, each with the keys of its other spellings.
// A number after any of them is a version, and makes another formula.
var knownFormulas = map[string]string{
	"Barrett": "barret bu bu2 buii barrettii barrett2 barrettu2 barrettuii barretuii " +
		"barrettuniversal barrettuniversal2 barrettuniversalii barretuniversalii",
	"Barrett True-K": "truek btk",
	"Binkhorst":      "",
	"Castrop":        "",
	"Cooke K6":       "k6 cooke",
	"EVO":            "",
	"Haigis":         "",
	"Haigis WK":      "",
	"Haigis-L":       "",
	"Hill-RBF":       "hill rbf",
	"Hoffer Q":       "hq",
	"Hoffer Q WK":    "",
	"Hoffer QST":     "hqst qst",
	"Holladay":       "",
	"Holladay 1":     "holladayi h1",
	"Holladay 1 WK":  "holladayiwk",
	"Holladay 2":     "holladayii h2",
	"Holladay 2 WK":  "holladayiiwk",
	"Kane":           "",
	"Karmona":        "",
	"Ladas":          "lsf ladassuper",
	"Naeser":         "",
	"Nallasamy":      "",
	"Okulix":         "",
	"Olsen":          "",
	"Panacea":        "",
	"PEARL-DGS":      "pearl",
	"Shammas":        "",
	"SRK II":         "srk2",
	"SRK/T":          "",
	"SRK/T WK":       "",
	"T2":             "",
	"VRF":            "",
	"VRF-G":          "",
	"Zeiss AI":       "",
	"Zhu-Lu":         "",
}

// formulaFamilies are words that make any name a formula's, as in "Barrett TK".
var formulaFamilies = loaders.WordList("barrett barret buii bu olsen haigis holladay hoffer hofferq srk srkt " +
	"t2 k6 kane evo hill rbf pearl ladas cooke castrop vrf naeser shammas okulix panacea karmona " +
	"nallasamy binkhorst formula")

var usualNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for name, spellings := range knownFormulas {
		for _, key := range append(strings.Fields(spellings), loaders.Key(name)) {
			names[key] = name
		}
	}
	return names
})

// versionNumber matches 2, 2.0, v2 and "version 2".
var versionNumber = loaders.Pattern(`(?i)(?:[ _.-]v(?:ersion)?[ .]?)?(\d+)(?:[._]0+)?($|[^\d])`)

// identify gives the one name of a formula's many spellings, and says whether it is a known one.
func identify(name string) (usual string, isKnown bool) {
	words := loaders.Split(versionNumber().ReplaceAllString(name, "$1$2"))
	key := words.Without(errorWords, predictedWords, loaders.Words{"formula"}).Key()
	key = strings.Replace(key, "wangkoch", "wk", 1)
	if usual, isKnown = usualNames()[key]; isKnown {
		return usual, true
	}
	stem := strings.TrimRight(key, "0123456789")
	if usual, isKnown = usualNames()[stem]; isKnown {
		return usual + " " + key[len(stem):], true
	}
	return key, false
}

func namesAFormula(name string) bool {
	_, isKnown := identify(name)
	return isKnown || loaders.Split(name).HasAny(formulaFamilies)
}

// wangKochNoWeek matches the one place where "1 WK" is no time.
var wangKochNoWeek = loaders.Pattern(`(?i)(holladay.?[12].?)wk`)

// formulaHeader is the parts of a header that may name a formula.
type formulaHeader struct {
	name string // "" if the header has only words such as "error"
	when loaders.When
}

// parseFormulaHeader takes a header's side, time, unit and words for error or prediction off the name.
func parseFormulaHeader(header string) formulaHeader {
	name := wangKochNoWeek().ReplaceAllString(header, "${1}Wang-Koch")
	if side, rest := loaders.CutSide(name); side != "" && len(name)-len(rest) > len("-L") {
		name = rest
	}
	untimed, when := loaders.CutTime(name)
	// In a name that is otherwise unknown, what looks like a time may be part of it.
	if namesAFormula(untimed) || trimMarkers(untimed) != untimed {
		name = untimed
	}
	for _, unit := range []string{"(D)", "[D]", "(d)", "(dpt)", "[dpt]", ", D"} {
		name = strings.TrimSpace(strings.TrimSuffix(name, unit))
	}
	return formulaHeader{name: spell(trimMarkers(name)), when: when}
}

// formulaName is what the views call the formula of a header.
func formulaName(header string) string { return parseFormulaHeader(header).name }

// spell puts right the case and the punctuation of a known name. An abbreviation stays as the
// user knows it, unless it is that of a formula which can be computed, and must be told from it.
func spell(name string) string {
	usual, isKnown := identify(name)
	bare := loaders.Split(name).Without(errorWords, predictedWords).Key()
	_, isComputed := formulaSources[strings.TrimSuffix(usual, " WK")]
	isSpeltOut := bare == loaders.Key(usual) && usualNames()[bare] != ""
	if isKnown && (isSpeltOut || isComputed || strings.HasSuffix(usual, " WK")) {
		return usual
	}
	return name
}

// trimMarkers takes words such as "PE" and "predicted" off both ends of a name.
func trimMarkers(name string) string {
	return loaders.TrimWords(name, errorWords, predictedWords, targetWords, fillerWords,
		loaders.AfterWords, loaders.BeforeWords)
}

// nameAlike gives a formula its usual name in every file, where the files spell it differently.
func nameAlike(parts []*loaders.Dataset) {
	spellings := map[string][]*loaders.Field{}
	hasTwins := map[string]bool{} // one file has two columns for it, which must stay apart
	for _, part := range parts {
		own := map[string]bool{}
		for _, item := range part.Items {
			usual, _ := identify(item.Name)
			hasTwins[usual] = hasTwins[usual] || own[usual] || usual == ""
			own[usual] = true
			spellings[usual] = append(spellings[usual], item)
		}
	}
	for usual, items := range spellings {
		names := make([]string, len(items))
		for i, item := range items {
			names[i] = item.Name
		}
		if hasTwins[usual] || slices.Min(names) == slices.Max(names) {
			continue
		}
		if _, isKnown := identify(names[0]); !isKnown {
			usual = slices.Min(names)
		}
		for _, item := range items {
			item.Name = usual
		}
	}
}
