package loaders

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

const secondsInDay = 86400

// The ways to write a day. With slashes or hyphens, the day and the month can come either way round.
var (
	plainDays = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2.1.2006", "2.1.06", "2-Jan-2006", "2-Jan-06", "2 Jan 2006",
		"2 January 2006", "Jan 2, 2006", "January 2, 2006", "2Jan2006", "2/Jan/2006",
		"Jan 2006", "January 2006", "2006-01",
	}
	dayFirst   = slices.Concat(plainDays, []string{"2/1/2006", "2/1/06", "2-1-2006"})
	monthFirst = slices.Concat(plainDays, []string{"1/2/2006", "1/2/06", "1-2-2006"})
)

var clock = Pattern(`(?i)[ T](\d\d?):(\d\d)(?::(\d\d))?[.\d]* ?([ap]m)?(?:z|utc|[+-][\d:]+)?$`)

// parseDate reads a date, with any time of day, as days since 1970.
func parseDate(text string, layouts []string) (days float64, ok bool) {
	if strings.Contains(text, ":") {
		parts := clock().FindStringSubmatch(text)
		if parts == nil {
			return 0, false
		}
		text, days = strings.TrimSuffix(text, parts[0]), shareOfDay(parts[1:4], strings.ToLower(parts[4]))
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return days + float64(t.Unix())/secondsInDay, true
		}
	}
	return 0, false
}

func shareOfDay(hoursMinutesSeconds []string, half string) float64 {
	var numbers [3]float64
	for i, digits := range hoursMinutesSeconds {
		if x, err := strconv.ParseFloat(digits, 64); err == nil { // the seconds may be absent
			numbers[i] = x
		}
	}
	if half != "" {
		numbers[0] = math.Mod(numbers[0], 12)
	}
	if half == "pm" {
		numbers[0] += 12
	}
	return (3600*numbers[0] + 60*numbers[1] + numbers[2]) / secondsInDay
}

// DayOf is a date without its time of day.
func DayOf(text string) string { return clock().ReplaceAllString(text, "") }

// IsDate reports whether a text is a date with its year.
func IsDate(text string) bool {
	if len(text) < len("1/2/06") || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	_, isDayFirst := parseDate(text, dayFirst)
	_, isMonthFirst := parseDate(text, monthFirst)
	return isDayFirst || isMonthFirst
}

// dayAndMonth is how Excel shows the date that it has made of a fraction: 20-Aug, Aug-20, 20. Aug.
var dayAndMonth = Pattern(`(?i)^(?:\d\d?[-. ]+` + monthName + `|` + monthName + `[- ]\d\d)$`)

const monthName = `(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?`

// WasMadeADate reports whether a cell that should hold a number or a fraction holds a date.
func WasMadeADate(text string) bool { return IsDate(text) || dayAndMonth().MatchString(text) }

// AreDates reports whether there are labels, and all are dates.
func AreDates(labels []string) bool { return len(labels) > 0 && DateReadings(labels) != nil }

// DateReadings returns the days of some labels in each way in which all are dates:
// none, one, or two if they differ with the day first and the month first.
func DateReadings(labels []string) [][]float64 {
	var readings [][]float64
	for _, layouts := range [][]string{dayFirst, monthFirst} {
		if days := readAll(labels, layouts); days != nil && (readings == nil || !slices.Equal(days, readings[0])) {
			readings = append(readings, days)
		}
	}
	return readings
}

func readAll(labels, layouts []string) []float64 {
	days := make([]float64, len(labels))
	for i, label := range labels {
		var ok bool
		if days[i], ok = parseDate(label, layouts); !ok {
			return nil
		}
	}
	return days
}

// dayText writes days since 1970 as in 2024-03-25.
func dayText(days float64) string {
	return time.Unix(int64(math.Floor(days))*secondsInDay, 0).UTC().Format(time.DateOnly)
}
