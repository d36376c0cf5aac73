package loaders

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// The lengths of a month and a year, in days.
const (
	DaysInMonth = 30.44
	DaysInYear  = 365.25
)

// DaysPerUnit reads a unit of time, or gives 0 for any other word.
func DaysPerUnit(unit string) float64 {
	if unit = strings.ToLower(unit); len(unit) > 2 { // DS is a sphere, and ms no months
		unit = strings.TrimSuffix(unit, "s")
	}
	switch unit {
	case "hr", "hour":
		return 1.0 / 24
	case "d", "day", "pod", "tag", "tage", "dia", "jour":
		return 1
	case "w", "wk", "week", "pow", "woche", "wochen", "semana", "semaine":
		return 7
	case "m", "mo", "mon", "mth", "month", "pom", "monat", "monate", "mese", "moi":
		return DaysInMonth
	case "y", "yr", "year", "poy", "jahr", "jahre":
		return DaysInYear
	}
	return 0
}

// countedTime matches a number that may count time. Of a range, the first number stands for it.
var countedTime = Pattern(`(\d+(?:[.,]\d+)?)(?:-\d+)?(?:st|nd|rd|th)?`)

// CutTime takes a time such as "6w", "month 3" or "POD1" out of a text.
func CutTime(text string) (rest string, when When) {
	if !strings.ContainsAny(text, "0123456789") {
		return text, When{}
	}
	matches := countedTime().FindAllStringSubmatchIndex(text, -1)
	// A unit after its number goes first, so that "V2 1 month" is not read from the 2.
	for _, unitOf := range []func(string, piece) (piece, float64){unitAfter, unitBefore} {
		for _, at := range matches {
			whole, days := unitOf(text, piece{from: at[0], to: at[1]})
			count, err := strconv.ParseFloat(strings.Replace(text[at[2]:at[3]], ",", ".", 1), 64)
			if days != 0 && err == nil {
				return cutOut(text, whole), When{Phase: AfterSurgery, Label: text[whole.from:whole.to], Days: count * days}
			}
		}
	}
	return text, When{}
}

// unitAfter widens a number to the unit that follows it, and gives that unit's days.
func unitAfter(text string, number piece) (piece, float64) {
	tail := text[number.to:]
	pieces := piecesOf(tail)
	if len(pieces) == 0 || pieces[0].from > 1 || pieces[0].from == 1 && !strings.Contains(" _-.", tail[:1]) {
		return number, 0
	}
	unit := tail[pieces[0].from:pieces[0].to]
	if strings.EqualFold(unit, "d") && pieces[0].from > 0 {
		return number, 0 // dioptres
	}
	if len(pieces) > 1 && pieces[1].from == pieces[0].to+1 && isSmallNumber(tail[pieces[1].from:pieces[1].to]) {
		return number, 0 // the unit is that of the next number, as in "Holladay 1 month 3"
	}
	number.to += pieces[0].to
	return number, DaysPerUnit(unit)
}

func isSmallNumber(word string) bool { return len(word) <= 2 && strings.Trim(word, "0123456789") == "" }

// unitBefore widens a number to the unit that precedes it. In "day -7" the days are negative.
func unitBefore(text string, number piece) (piece, float64) {
	pieces := piecesOf(text[:number.from])
	next, _ := utf8.DecodeRuneInString(text[number.to:])
	if len(pieces) == 0 || unicode.IsLower(next) {
		return number, 0
	}
	unit := pieces[len(pieces)-1]
	days := DaysPerUnit(text[unit.from:unit.to])
	switch text[unit.to:number.from] {
	case "", " ", "_", ".", "#", " #":
	case "-":
		if unit.to-unit.from == 1 {
			days = 0 // D-30 is before surgery to some, and after it to others
		}
	case " -":
		days = -days
	default:
		days = 0
	}
	return piece{from: unit.from, to: number.to}, days
}

// moment is a label's place in time. Only those on one scale can be compared, and any with those on none.
type moment struct {
	scale string
	value float64
}

const (
	inDays  = "days"
	vaguely = "vaguely" // some time after surgery
)

// namedMoments are the words that place a visit.
var namedMoments = map[string]moment{
	"screening": {value: -2e6}, "enrollment": {value: -2e6}, "enrolment": {value: -2e6},
	"pre": {value: -1e6}, "preop": {value: -1e6}, "preoperative": {value: -1e6},
	"biometry": {value: -1e6}, "listing": {value: -2e6}, "before": {value: -1e6}, "baseline": {value: -1e6},
	"surgery": {value: -1e-3}, "operation": {value: -1e-3}, "op": {value: -1e-3},
	"post": {vaguely, 1}, "postop": {vaguely, 1}, "postoperative": {vaguely, 1}, "after": {vaguely, 1},
	"followup": {vaguely, 2},
	"first":    {"#", 1}, "second": {"#", 2}, "third": {"#", 3},
	"final": {value: 1e9}, "last": {value: 1e9},
}

// redcapArm ends the name of a REDCap event.
var redcapArm = Pattern(`(?i)[_ ]\(?arm[_ ]\d+.*$`)

// britishUnits are the days in the units of 1/7, 6/52 and 3/12.
var britishUnits = map[string]float64{"7": 1, "52": 7, "12": DaysInMonth}

var (
	britishTime   = Pattern(`\b(\d\d?)/(7|52|12)\b`)
	numberedVisit = Pattern(`(?i)^\D*\b(?:v|visit|fu)[ _]?\d+\D*$`)
)

// cutAnyTime is [CutTime] for a text in which 6/52 is six weeks, and no fraction.
func cutAnyTime(text string) (rest string, when When) {
	if strings.Count(text, "/") != 1 {
		return CutTime(text)
	}
	at := britishTime().FindStringSubmatchIndex(text)
	if at == nil {
		return CutTime(text)
	}
	count, _ := table.ParseNumber(text[at[2]:at[3]])
	when = When{Phase: AfterSurgery, Label: text[at[0]:at[1]], Days: count * britishUnits[text[at[4]:at[5]]]}
	return cutOut(text, piece{from: at[0], to: at[1]}), when
}

func momentOf(label string) (moment, bool) {
	label = redcapArm().ReplaceAllString(label, "")
	if rest, when := cutAnyTime(label); when.Label != "" {
		if Split(rest).HasAny(BeforeWords) {
			when.Days = -when.Days
		}
		// Another number, as in "2nd eye 1 day", may count from another start.
		isPlain := !strings.ContainsAny(rest, "0123456789") || numberedVisit().MatchString(rest)
		return moment{scale: inDays, value: when.Days}, isPlain
	}
	words := Split(label)
	for _, key := range []string{words.Key(), words.Without(Words{"visit", "surgery", "exam", "assessment"}).Key()} {
		if named, isNamed := namedMoments[key]; isNamed {
			return named, true
		}
	}
	return numberedMoment(strings.ToLower(label))
}

// plainCount matches a number that counts upwards: not 11.2023 or 25122023, which are dates
// with their parts in another order, though a year, Excel's number of a day, or 20231225 is.
var plainCount = Pattern(`^(?:\d{1,3}(?:\.\d)?|(?:19|20)\d\d(?:[01]\d[0-3]\d)?|[345]\d{4})$`)

// numberedMoment reads a label such as 2, V3 or "2nd visit". Its word is its scale.
func numberedMoment(label string) (moment, bool) {
	digits := strings.Trim(label, "abcdefghijklmnopqrstuvwxyz _-#")
	count, err := strconv.ParseFloat(digits, 64)
	if strings.Contains(" "+label, " -"+digits) {
		count = -count
	}
	word := Split(strings.Replace(label, digits, " ", 1)).Without(WordList("st nd rd th v visit")).Key()
	return moment{scale: "#" + word, value: count}, err == nil && plainCount().MatchString(digits) && DaysPerUnit(word) == 0
}

// DaysSinceSurgery reads a label that counts time, such as "1 month".
func DaysSinceSurgery(label string) (days float64, ok bool) {
	m, ok := momentOf(label)
	return m.value, ok && m.scale == inDays
}

// IsBeforeSurgery reports whether a visit's label says that it was, or was on that day.
func IsBeforeSurgery(label string) bool {
	m, ok := momentOf(label)
	return ok && m.value <= 0 && (m.scale == "" || m.scale == inDays)
}

// NamesATime reports whether a label is a time, and more than a number.
func NamesATime(label string) bool {
	m, ok := momentOf(label)
	return ok && !strings.HasPrefix(m.scale, "#")
}

// plainTime reads a label that counts time and says nothing else, as "1 month near" would.
func plainTime(label string) (days float64, ok bool) {
	rest, when := CutTime(redcapArm().ReplaceAllString(label, ""))
	others := Split(rest).Without(AfterWords, LinkWords, WordList("visit follow up followup fu surgery"))
	return when.Days, when.Label != "" && len(others) == 0
}

// SameVisit reports whether two labels are one, or name one time, as "1 month" and POM1 do.
func SameVisit(a, b string) bool {
	phase := func(label string) string { return strings.TrimSuffix(strings.TrimSuffix(Key(label), "erative"), "op") }
	if Identity(a) == Identity(b) || phase(a) == phase(b) && (phase(a) == "pre" || phase(a) == "post") {
		return true
	}
	if IsDate(a) {
		readings := DateReadings([]string{a, b})
		return readings != nil && !slices.ContainsFunc(readings, func(days []float64) bool { return days[0] != days[1] })
	}
	first, isTime := plainTime(a)
	second, isOtherTime := plainTime(b)
	return isTime && isOtherTime && order.Decimal(first) == order.Decimal(second)
}
