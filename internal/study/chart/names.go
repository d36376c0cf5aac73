package chart

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// measureName is what a header or a label says about the acuities under it.
type measureName struct {
	base        string  // UDVA, VA, "VA near"; "" for a step of defocus
	step        float64 // in dioptres; NaN unless it is one
	isBinocular bool
	detail      string // whatever else tells it from others, such as "mesopic"
}

// usualMeasures are in the order in which they are listed, each with its other spellings.
var usualMeasures = []struct{ name, spellings string }{
	{"UDVA", "udva ucdva ucva uava uva vasc avsc scva uncva"},
	{"CDVA", "cdva bcva bcdva bscva dcva dcdva vacc avcc avmc mavc ccva"},
	{"UIVA", "uiva uciva"},
	{"DCIVA", "dciva bdciva"},
	{"CIVA", "civa bciva"},
	{"UNVA", "unva ucnva"},
	{"DCNVA", "dcnva bdcnva"},
	{"CNVA", "cnva bcnva"},
}

const plainMeasure = "VA"

func (n measureName) isStep() bool { return !math.IsNaN(n.step) }

// curve names the defocus curve that a step is of, or is "" for the plain one.
func (n measureName) curve() string {
	if n.isBinocular {
		return strings.TrimSpace("binocular " + n.detail)
	}
	return n.detail
}

func (n measureName) String() string {
	if n.isStep() {
		return strings.TrimSpace(stepText(n.step) + " D " + n.curve())
	}
	return strings.TrimSpace(n.base + " " + n.curve())
}

func stepText(step float64) string {
	if step == 0 {
		return page.Fixed(0, 2)
	}
	return page.Signed(step, 2)
}

// compare puts distance before near, and then each curve's steps from plus to minus.
func (n measureName) compare(other measureName) int {
	place := func(n measureName) int {
		if n.isStep() {
			return len(usualMeasures) + 1
		}
		at := slices.IndexFunc(usualMeasures, func(m struct{ name, spellings string }) bool { return m.name == n.base })
		if at < 0 {
			return len(usualMeasures)
		}
		return at
	}
	nearness := func(n measureName) int { return slices.Index(places, strings.TrimPrefix(n.base, plainMeasure+" ")) }
	return cmp.Or(
		place(n)-place(other), nearness(n)-nearness(other),
		loaders.CompareLabels(n.curve(), other.curve()), cmp.Compare(other.step, n.step))
}

var (
	places     = []string{"distance", "intermediate", "near"}
	placeWords = map[string]string{
		"distance": "distance", "distant": "distance", "dist": "distance", "far": "distance", "dva": "distance",
		"intermediate": "intermediate", "inter": "intermediate", "int": "intermediate", "iva": "intermediate",
		"near": "near", "reading": "near", "nva": "near",
		"fernvisus": "distance", "avl": "distance", "nahvisus": "near", "avp": "near",
	}
	acuityWords      = loaders.WordList("va acuity acuities visual vision visus av dva iva nva fernvisus nahvisus avl avp")
	uncorrectedWords = loaders.WordList("uncorrected unaided sc uc")
	correctedWords   = loaders.WordList("corrected correction aided cc bc best")
	binocularWords   = loaders.WordList("binocular bino binoc bin bi bilateral ou both be ao")
	idleWords        = loaders.WordList("monocular mono monoc eye eyes with either score value aval result spectacle curve")
	scaleWords       = map[string]scale{
		"logmar": logMAR, "decimal": decimal, "dec": decimal, "snellen": snellen, "letters": letters, "letter": letters,
		"etdrs": letters, "jaeger": nearCard, "j": nearCard, "n": nearCard, "parinaud": nearCard,
	}

	// otherWords make a header that of something worked out of an acuity, or said about one.
	otherWords = loaders.WordList("change gain gained lost loss diff difference delta improvement improved " +
		"date method type comment comments note notes target ratio index line lines better worse worst " +
		"category group class mean avg average fellow other add addition speed test testing wpm " +
		"complete done status examiner")
)

var (
	logMARWord = loaders.Pattern(`(?i)log[ _.-]?mar`)
	// notCorrected matches the ways to deny a correction in several words.
	notCorrected = loaders.Pattern(`(?i)(?:\b|_)(?:un|non|not|no|without|w/o)[ _-]*(?:corr[a-z]*|aided|glasses)`)
	testDistance = loaders.Pattern(`(?:\d+ )?\d+ ?c?m\b|infinity`)
	gluedTime    = loaders.Pattern(`(?i)(va)(pre|post)`)
	// numberedVisit matches the words of V1, T0 or "visit 2".
	numberedVisit = loaders.Pattern(`(?:^| )((?:v|t|visit|fu) ?(\d))(?: |$)`)
)

// plainly writes as one word each what a header may spell in several, or run together.
func plainly(text string) string {
	text = logMARWord().ReplaceAllString(text, " logmar ")
	text = notCorrected().ReplaceAllString(text, " uncorrected ")
	return gluedTime().ReplaceAllString(text, "$1 $2")
}

// parsed is a text that names a measure, with what it says besides.
type parsed struct {
	measureName
	when  loaders.When
	scale scale // "" if it names none
	// isSure is false if it could as well name something else, as "Near", "-1.5" or "logMAR" could.
	isSure bool
}

// withTime is the name with its time, if it has one, at the end of its detail.
func (p parsed) withTime() measureName {
	if p.when.Phase != loaders.AnyTime {
		p.detail = strings.TrimSpace(p.detail + " " + timeText(p.when))
	}
	return p.measureName
}

// parseName reads a header, or the labels of a row, as a measure's name.
func parseName(text string) (p parsed, isMeasure bool) {
	text = plainly(text)
	step, rest, saysDefocus := cutStep(text)
	p, isMeasure = parseWords(step, rest, saysDefocus)
	// In UDVA_0 the number may be anything, but it is no step.
	whole, isNamed := parseWords(math.NaN(), text, false)
	if !saysDefocus && isNamed && whole.isSure && whole.detail == "0" {
		return whole, true
	}
	return p, isMeasure
}

// parseWords reads what is left of a text without its step.
func parseWords(step float64, rest string, saysDefocus bool) (p parsed, isMeasure bool) {
	header := loaders.ParseHeader(rest)
	p = parsed{measureName: measureName{step: step}, when: header.When}
	var found nameWords
	for _, word := range header.Quantity {
		found.take(word, &p)
	}
	p.base = found.base()
	p.detail = strings.Join(found.others, " ")
	if visit := numberedVisit().FindStringSubmatch(p.detail); visit != nil && p.when.Label == "" {
		const afterAnyCountedTime = 1e5 // the labels give the order, and this only tells them apart
		p.when = loaders.When{
			Phase: loaders.AfterSurgery,
			Label: strings.ToUpper(visit[1]),
			Days:  afterAnyCountedTime + float64(visit[2][0]),
		}
		p.detail = strings.TrimSpace(strings.Replace(p.detail, visit[0], " ", 1))
	}
	isNamed := found.usual != "" || found.saysAcuity || found.correction() != "" && found.place != ""
	p.isSure = isNamed && p.base != plainMeasure
	switch {
	case header.Quantity.HasAny(otherWords):
		return p, false
	case p.isStep():
		p.base, p.isSure = "", saysDefocus
		p.detail = strings.TrimSpace(testDistance().ReplaceAllString(p.detail, "")) // it says the same as the step
		return p, saysDefocus || p.detail == ""
	case saysDefocus:
		return p, false
	}
	return p, isNamed || p.detail == "" && (p.scale != "" || found.place != "" || found.correction() != "")
}

// nameWords are the words of a name, by what they say.
type nameWords struct {
	usual                    string // one of the usual measures
	spelling                 string // of that
	place                    string
	isUncorrected            bool
	isCorrected, forDistance bool
	saysAcuity               bool
	others                   loaders.Words
}

func (w *nameWords) take(word string, p *parsed) {
	is := func(list loaders.Words) bool { return slices.Contains(list, word) }
	stem := strings.TrimRight(word, "0123456789")
	for _, m := range usualMeasures {
		if slices.Contains(loaders.WordList(m.spellings), stem) {
			w.usual, w.spelling = m.name, stem
			w.others = append(w.others, say.NonEmpty(word[len(stem):])...)
			return
		}
	}
	w.saysAcuity = w.saysAcuity || is(acuityWords)
	switch place := placeWords[word]; {
	case place != "":
		// In "distance-corrected near" the first place is that of the correction.
		w.forDistance = w.forDistance || w.place != "" && w.place != place
		if w.place == "" || place != places[0] {
			w.place = place
		}
	case scaleWords[word] != "":
		if p.scale == "" || p.scale == snellen || word == "logmar" {
			p.scale = scaleWords[word]
		}
	case is(uncorrectedWords):
		w.isUncorrected = true
	case is(correctedWords):
		w.isCorrected = true
	case is(binocularWords):
		p.isBinocular = true
	case !is(acuityWords) && !is(idleWords):
		w.others = append(w.others, word)
	}
}

func (w *nameWords) correction() string {
	switch {
	case w.isUncorrected:
		return "U"
	case w.isCorrected && w.forDistance:
		return "DC"
	case w.isCorrected:
		return "C"
	}
	return ""
}

func (w *nameWords) base() string {
	switch {
	case w.usual != "" && (w.place == "" || !strings.HasSuffix(w.usual, "DVA")):
		return w.usual
	case strings.HasPrefix(w.spelling, "dc") && w.place != places[0]: // "DCVA near" has the correction for distance
		return "DC" + strings.ToUpper(w.place[:1]) + plainMeasure
	case w.usual != "": // as in "UCVA near"
		return w.usual[:1] + strings.ToUpper(w.place[:1]) + plainMeasure
	case w.correction() != "":
		return w.correction() + strings.ToUpper(cmp.Or(w.place, places[0])[:1]) + plainMeasure
	}
	return strings.TrimSpace(plainMeasure + " " + w.place)
}

// nameOf is what is known of one of a data set's measures, even if the user has renamed it.
func nameOf(item *loaders.Field) measureName {
	for _, text := range []string{item.Name, item.Header} {
		if p, isMeasure := parseName(text); isMeasure {
			return p.withTime() // a time is still in the name only if it tells the measure from others
		}
	}
	return measureName{base: item.Name, step: math.NaN()}
}

func timeText(when loaders.When) string {
	switch {
	case when.Phase == loaders.BeforeSurgery:
		return beforeSurgery
	case when.Label == "" || when.Label == "post":
		return "postop"
	}
	return when.Label
}

const beforeSurgery = "preop"
