package loaders

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/order"
)

// The roles of dates, and of what follows from them.
var (
	BirthDate   = dateRole("birth_date", "date of birth", "dob birthdate dateofbirth birthday born geburtsdatum")
	SurgeryDate = dateRole("surgery_date", "date of surgery",
		"surgerydate dateofsurgery datesurgery dos opdate dateop dateofoperation operationdate "+
			"proceduredate sxdate opdatum")
	// VisitDate is the date of a visit that has a label too. A date by itself is the [Visit].
	VisitDate = dateRole("visit_date", "date of the visit", "")

	Age = &Role{
		Name: "age", About: "age in years",
		Aliases: "ageatsurgery agesurgery age alter", Ranked: true, Optional: true,
		Low: 0, High: 120,
	}
	FollowUp = &Role{
		Name: "followup_days", About: "follow-up",
		Aliases: "followup followuptime fu dayspostop", Optional: true,
		Low: -90, High: 36500, Word: DaysSinceSurgery,
	}
)

// CalendarRoles are those that [Sheet.ReadDates] reads and derives.
var CalendarRoles = []*Role{BirthDate, SurgeryDate, VisitDate, Age, FollowUp}

func dateRole(name, about, aliases string) *Role {
	role := LabelRole(name, about, aliases)
	role.Optional, role.Private = true, true
	return role
}

// excelEpoch is Excel's number for 1 January 1970.
const excelEpoch = 25569

// calendar is the day of each label of some fields, or NaN.
type calendar map[*Field][]float64

func (c calendar) day(f *Field, row int32) float64 {
	if f == nil || c[f] == nil || f.IsMissing(row) {
		return math.NaN()
	}
	return math.Floor(c[f][f.Codes[row]])
}

// ReadDates derives the age and the follow-up where the file has only their dates.
// It writes the dates as in 2024-03-25, so that a filter compares them rightly.
func (s *Sheet) ReadDates() {
	s.settleDates()
	s.settleFollowUp()
}

// settleFollowUp puts the follow-up in days, or takes it from visits such as "1 month".
func (s *Sheet) settleFollowUp() {
	if c := s.With(FollowUp); c != nil {
		for _, word := range Split(c.Header) {
			if days := DaysPerUnit(word); days > 1 && !slices.ContainsFunc(c.Preview, NamesATime) {
				floats.Scale(days, s.Data.Field(FollowUp).Numbers)
				c.As = "follow-up in " + word + ", converted to days"
				return
			}
		}
	}
	visits := s.Data.Field(Visit)
	if s.Data.Has(FollowUp) || visits == nil || len(visits.Labels) > mostVisits {
		return
	}
	days := MissingNumbers(len(visits.Labels) + 1) // by code, from NoLabel
	for code, label := range visits.Labels {
		if x, ok := DaysSinceSurgery(label); ok {
			days[code+1] = x
		}
	}
	if slices.ContainsFunc(days, func(x float64) bool { return x > 0 }) {
		s.deriveEach(FollowUp, func(row int32) float64 { return days[visits.Code(row)+1] })
	}
}

// settleDates derives what it can from the dates and rewrites them, unless their order of day and month is unclear.
func (s *Sheet) settleDates() {
	data := s.Data
	birth, surgery, seen := data.Field(BirthDate), data.Field(SurgeryDate), data.Field(VisitDate)
	if visit := data.Field(Visit); seen == nil && visit != nil && len(visit.Labels) > 0 && IsDate(visit.Labels[0]) {
		seen = visit
	}
	if birth == nil && surgery == nil && !data.Has(VisitDate) {
		return
	}
	days, isClear := readCalendar(birth, surgery, seen)
	if !isClear {
		data.Note("The dates could have the day or the month first, so nothing is worked out from them. " +
			"Write them as in 2024-03-25.")
		return
	}
	s.deriveAge(days, birth, surgery, seen)
	s.deriveFollowUp(days, surgery, seen)
	for _, role := range []*Role{BirthDate, SurgeryDate, VisitDate} {
		s.rewriteDates(role, days)
	}
}

// readCalendar reads some fields with the day first or the month first, whichever fits more of their labels.
func readCalendar(fields ...*Field) (days calendar, isClear bool) {
	read := func(layouts []string) (days calendar, dates int) {
		days = calendar{}
		for _, f := range fields {
			if f == nil {
				continue
			}
			days[f] = MissingNumbers(len(f.Labels))
			for code, label := range f.Labels {
				if day, ok := parseDateOrSerial(label, layouts); ok {
					days[f][code] = day
					dates++
				}
			}
		}
		return days, dates
	}
	first, dates := read(dayFirst)
	second, otherDates := read(monthFirst)
	if otherDates > dates {
		return second, true
	}
	for f := range first {
		for code, day := range first[f] {
			if dates == otherDates && day != second[f][code] && !math.IsNaN(day) {
				return nil, false
			}
		}
	}
	return first, true
}

// parseDateOrSerial also reads 20240325, and the number that Excel keeps for a date.
func parseDateOrSerial(text string, layouts []string) (float64, bool) {
	number, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return parseDate(text, layouts)
	case number > 3000 && number < 80000: // too large to be a year; as a date, from 1908 to 2119
		return float64(number - excelEpoch), true
	}
	return parseDate(text, []string{"20060102"})
}

func (s *Sheet) deriveAge(days calendar, birth, surgery, seen *Field) {
	at, occasion := surgery, "surgery"
	if at == nil {
		at, occasion = seen, "the visit"
	}
	if birth == nil || at == nil || s.Data.Has(Age) {
		return
	}
	s.deriveEach(Age, func(row int32) float64 {
		years := (days.day(at, row) - days.day(birth, row)) / DaysInYear
		if years < 0 {
			years += 100 // a year of two digits, such as 45
		}
		return math.Floor(order.Decimal(years + 0.5/DaysInYear))
	})
	s.With(BirthDate).As = "date of birth, which gives the age at " + occasion
}

func (s *Sheet) deriveFollowUp(days calendar, surgery, seen *Field) {
	if surgery == nil || seen == nil || s.Data.Has(FollowUp) {
		return
	}
	elapsed := MissingNumbers(s.Data.Rows()) // negative before surgery
	after := 0
	for row := range elapsed {
		elapsed[row] = days.day(seen, int32(row)) - days.day(surgery, int32(row))
		if elapsed[row] > 0 {
			after++
		}
	}
	if 4*after < len(elapsed) {
		return // the other date is not that of the outcome
	}
	s.Data.Derive(FollowUp, elapsed)
	s.With(SurgeryDate).As = "date of surgery, which gives the follow-up in days"
}

// deriveEach adds a field. A value that is impossible for the role is missing.
func (s *Sheet) deriveEach(role *Role, value func(row int32) float64) {
	values := s.Data.Derive(role, MissingNumbers(s.Data.Rows())).Numbers
	for row := range values {
		if x := value(int32(row)); role.Check(x) == nil {
			values[row] = x
		}
	}
}

func (s *Sheet) rewriteDates(role *Role, days calendar) {
	field := s.Data.Field(role)
	if field == nil {
		return
	}
	written := map[string]string{}
	for code, label := range field.Labels {
		if day := days[field][code]; !math.IsNaN(day) {
			written[label] = dayText(day)
		}
	}
	for row, code := range field.Codes {
		if code != NoLabel && math.IsNaN(days[field][code]) {
			s.Reject(row, s.With(role), field.Labels[code], errors.New("not a date"))
		}
	}
	*field = *field.Relabel(func(label string) string { return written[label] })
}

// Days gives the day of each of a field's labels, or NaN, if they are dates; otherwise it is nil.
// It is an error if they could have the day or the month first.
func (f *Field) Days() ([]float64, error) {
	if !slices.ContainsFunc(f.Labels[:min(len(f.Labels), previewCells)], IsDate) {
		return nil, nil
	}
	days, isClear := readCalendar(f)
	if !isClear {
		return nil, errors.New("its dates could have the day or the month first; write them as in 2024-03-25")
	}
	return days[f], nil
}

// mayBeOneDay reports whether two labels could be one date, as a spreadsheet may have rewritten it.
func mayBeOneDay(a, b string) bool {
	const minute = 60.0 / secondsInDay
	for _, layouts := range [][]string{dayFirst, monthFirst} {
		first, isDate := parseDateOrSerial(a, layouts)
		second, isOtherDate := parseDateOrSerial(b, layouts)
		lostSeconds := strings.Count(a, ":") != strings.Count(b, ":") && math.Abs(first-second) < minute
		if isDate && isOtherDate && (first == second || lostSeconds) {
			return true
		}
	}
	return false
}
