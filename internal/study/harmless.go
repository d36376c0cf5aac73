package study

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"iolbench/loaders"
)

// A label that fewer patients share could be a note on one of them.
const fewestSharing = 3

var (
	// plainWords are those of a side, a time after surgery or a yes and no, which tell nothing of a person.
	plainWords = loaders.WordList("od os ou pre post op preop postop preoperative postoperative " +
		"baseline before after first last final visit v day days d week weeks w wk " +
		"month months m mo year years y yr pod pow pom poy " +
		"yes no n true false none male female f")

	titleWords = loaders.WordList("surgeon doctor prof professor miss mrs")
)

// isHarmless reports whether a label can be printed without giving anyone away.
func (r *Request) isHarmless(field *loaders.Field, code int32) bool {
	if _, namesPeople := pseudonyms[field.Name]; namesPeople {
		return false
	}
	verdicts, found := r.harmless.Load(field)
	if !found {
		verdicts, _ = r.harmless.LoadOrStore(field, r.judgeLabels(field))
	}
	return verdicts.([]bool)[code]
}

// judgeLabels passes the plain labels. In a column of lenses, groups or visits it also passes those
// that several patients share, and that name nobody. Any other column could be one of doctors.
func (r *Request) judgeLabels(field *loaders.Field) []bool {
	holdsCategories := r.isKnown(field) && field.Name != loaders.Eye.Name
	shared := sharedGroups(r.Data, len(field.Labels), field.Code)
	var names map[string]bool
	if holdsCategories { // only they need it, and it reads every patient's label
		names = peoplesNames(r.Data)
	}
	isName := func(word string) bool { return names[word] || word == "dr" || slices.Contains(titleWords, word) }
	harmless := make([]bool, len(field.Labels))
	for code, label := range field.Labels {
		words := loaders.Split(label)
		isLetter := utf8.RuneCountInString(label) == 1
		isCategory := holdsCategories && !slices.ContainsFunc(words, isName)
		harmless[code] = isPlain(words) || shared[code] && (isLetter || isCategory)
	}
	return harmless
}

// areHarmlessNumbers reports whether the values or cut points of a grouping are too small to be anyone's number.
func areHarmlessNumbers(g *Grouping) bool {
	const greatest = 3000 // so that a year is one
	return !slices.ContainsFunc(g.numbers, func(x float64) bool { return math.Abs(x) > greatest })
}

// isPlain reports whether a label has only plain words, and at most one small number. A date has more.
func isPlain(words loaders.Words) bool {
	rest := words.Without(plainWords)
	if len(rest) != 1 {
		return len(rest) == 0 && len(words) > 0
	}
	digits := strings.TrimFunc(rest[0], unicode.IsLetter)
	letters := strings.Replace(rest[0], digits, "", 1)
	number, err := strconv.Atoi(digits)
	return err == nil && number < 400 && (letters == "" || slices.Contains(plainWords, letters))
}

// sharedGroups says which groups have enough different patients. A row that names none counts as one.
func sharedGroups(data *loaders.Dataset, groups int, groupOf func(row int32) int32) []bool {
	patients := data.Field(loaders.Patient)
	seen := make([][]int32, groups)
	shared := make([]bool, groups)
	for row := range int32(data.Rows()) {
		group, patient := groupOf(row), patients.Code(row)
		if group < 0 || shared[group] || patient != loaders.NoLabel && slices.Contains(seen[group], patient) {
			continue
		}
		seen[group] = append(seen[group], patient)
		shared[group] = len(seen[group]) == fewestSharing
	}
	return shared
}

// peoplesNames are the words in the labels of surgeons and patients that could be a name.
func peoplesNames(data *loaders.Dataset) map[string]bool {
	names := map[string]bool{}
	for _, role := range []*loaders.Role{loaders.Surgeon, loaders.Patient} {
		field := data.Field(role)
		if field == nil {
			continue
		}
		for word, labels := range countWords(field.Labels) {
			// A word in many patients' labels is a prefix, as in "mono 12".
			isPrefix := role == loaders.Patient && labels > max(4, len(field.Labels)/5)
			names[word] = names[word] || !isPrefix
		}
	}
	return names
}

func countWords(labels []string) map[string]int {
	counts := map[string]int{}
	for _, label := range labels {
		for _, word := range loaders.Split(label) {
			if len(word) >= 3 && !strings.ContainsAny(word, "0123456789") && !slices.Contains(titleWords, word) {
				counts[word]++
			}
		}
	}
	return counts
}
