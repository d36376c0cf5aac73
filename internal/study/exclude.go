package study

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders"
)

// ExcludedEye is an eye that the user leaves out.
type ExcludedEye struct{ Who, Reason string }

// String is the value of --exclude.
func (e ExcludedEye) String() string { return e.Who + "=" + e.Reason }

// IsByLine reports whether the eye is named by its place in the file.
func (e ExcludedEye) IsByLine() bool { return byLine().MatchString(e.Who) }

// MovedTo names an eye that is excluded by line at another row. It has a side only if it had one.
func (e ExcludedEye) MovedTo(data *loaders.Dataset, row int32) string {
	return strings.TrimSpace(data.Where(row) + " " + byLine().FindStringSubmatch(e.Who)[3])
}

// ExcludedEyes is a list that never changes, so its address can stand for it in a stage's key.
type ExcludedEyes struct{ list []ExcludedEye }

// List gives the eyes in the order in which they were excluded.
func (all *ExcludedEyes) List() []ExcludedEye {
	if all == nil {
		return nil
	}
	return slices.Clone(all.list)
}

func parseExcludedEye(text string) (ExcludedEye, error) {
	who, reason, found := strings.Cut(text, "=")
	if at := strings.LastIndex(text, ":"); !found && at >= 0 {
		who, reason = text[:at], text[at+1:]
	}
	e := ExcludedEye{Who: strings.TrimSpace(who), Reason: strings.TrimSpace(reason)}
	if e.Who == "" || e.Reason == "" || slices.Contains([]string{"OD", "OS"}, e.Reason) {
		return e, errors.New("write the eye and the reason, as in 'P012 OD=capsule rupture' or 'line 14=wrong lens'")
	}
	return e, nil
}

// byLine matches "line 14", then "of file 2" among several files, then a side where a line has both eyes.
var byLine = loaders.Pattern(`(?i)^line (\d{1,9})(?: of file (\d{1,9}))?(?: (OD|OS))?$`)

// NameOfEye is how --exclude names a row's eye.
func NameOfEye(data *loaders.Dataset, row int32) string {
	patients, side := data.Field(loaders.Patient), data.Field(loaders.Eye).Label(row)
	name := patients.Label(row) + " " + side
	if patients.Label(row) == "" || side == "" || strings.Contains(name, "=") || strings.Contains(side, " ") {
		return lineOfEye(data, row)
	}
	return name
}

// lineOfEye names a row's eye without its patient.
func lineOfEye(data *loaders.Dataset, row int32) string {
	if side := data.Field(loaders.Eye).Label(row); side == "OD" || side == "OS" {
		return data.Where(row) + " " + side
	}
	return data.Where(row)
}

// Rows finds those that the user means: a patient's, one eye's of a patient, or one line's.
func (e ExcludedEye) Rows(data *loaders.Dataset) ([]int32, error) {
	rows := rowsOfPatient(data, e.Who, "")
	if at := strings.LastIndexAny(e.Who, " /,:"); rows == nil && at > 0 {
		rows = rowsOfPatient(data, strings.TrimRight(e.Who[:at], " /,:"), e.Who[at+1:])
	}
	if rows != nil {
		return rows, nil
	}
	parts := byLine().FindStringSubmatch(e.Who)
	if parts == nil {
		return nil, Usagef("--exclude %s: the data have no such patient, eye or line", e.Who)
	}
	line, file, side := parts[1], parts[2], strings.ToUpper(parts[3])
	if file == "" && len(data.Files) > 1 {
		return nil, Usagef("--exclude %s: say which file, as in '%s of file 2'", e.Who, e.Who)
	}
	if rows = rowsOfLine(data, line, file, side); rows == nil {
		return nil, Usagef("--exclude %s: that is no line of data, or it is a copy that is left out already", e.Who)
	}
	return rows, nil
}

func rowsOfPatient(data *loaders.Dataset, patient, side string) []int32 {
	patients, sides := data.Field(loaders.Patient), data.Field(loaders.Eye)
	if patients == nil {
		return nil
	}
	identity := loaders.Identity(patient)
	code := slices.IndexFunc(patients.Labels, func(label string) bool { return loaders.Identity(label) == identity })
	if code < 0 {
		return nil
	}
	var rows []int32
	for _, row := range patients.RowsWith(int32(code)) {
		if side == "" || loaders.SameLabel(loaders.Eye, sides.Label(row), side) {
			rows = append(rows, row)
		}
	}
	return rows
}

func rowsOfLine(data *loaders.Dataset, line, file, side string) []int32 {
	var rows []int32
	for i, own := range data.Lines {
		row := int32(i)
		if strconv.Itoa(int(own)) != line || file != "" && strconv.Itoa(data.FileOf(row)+1) != file {
			continue
		}
		if side == "" || data.Field(loaders.Eye).Label(row) == side {
			rows = append(rows, row)
		}
	}
	return rows
}

// shownExclusion is a value of --exclude as it may be printed. The reason always is.
func shownExclusion(r *Request, text string) string {
	e, err := parseExcludedEye(text)
	switch {
	case !r.anonymous() || e.IsByLine():
		return text
	case err != nil:
		return Withheld
	}
	if rows, err := e.Rows(r.Data); err == nil && len(rows) == 1 {
		return lineOfEye(r.Data, rows[0]) + "=" + e.Reason
	}
	return Withheld + "=" + e.Reason
}

// Rivals counts the rows that keep a line from standing for its whole eye: those of the same eye and visit.
// If they name no side they may be the other eye's, and then so may any row of the patient.
func Rivals(data *loaders.Dataset, named int32) int {
	sides, visits := data.Field(loaders.Eye), data.Field(loaders.Visit)
	rows := rowsOfPatient(data, data.Field(loaders.Patient).Label(named), "")
	rivals := 0
	for _, row := range rows {
		if row != named && sides.Code(row) == sides.Code(named) && visits.Code(row) == visits.Code(named) {
			rivals++
		}
	}
	if rivals > 0 && sides.Code(named) == loaders.NoLabel {
		return len(rows) - 1
	}
	return rivals
}

// excludeOtherVisits leaves out an eye that was excluded by the line of one of its visits, if that line
// has some fate. A line that has a rival at its own visit is excluded only to settle that.
func (c *RowChoice) excludeOtherVisits(fate Exclusion, rules EyeRules) error {
	patients := c.data.Field(loaders.Patient)
	for _, e := range c.key.excluded.List() {
		if !e.IsByLine() {
			continue
		}
		rows, err := e.Rows(c.data)
		if err != nil {
			return err
		}
		named := rows[0]
		if c.Fates[named] != fate || patients.Code(named) == loaders.NoLabel {
			continue
		}
		if c.data.Has(loaders.Visit) && Rivals(c.data, named) > 0 {
			if fate == OtherVisit && c.data.Field(loaders.Eye).Code(named) == loaders.NoLabel {
				return Usagef("--exclude %s: that visit is not analysed, and nothing says which of the patient's "+
					"other rows is of the same eye; exclude that one's line", e.Who)
			}
			continue
		}
		for _, eye := range c.eyesAmong(rowsOfPatient(c.data, patients.Label(named), ""), c.newClock(), rules) {
			if slices.ContainsFunc(eye, func(row int32) bool { return slices.Contains(rows, row) }) {
				c.leaveOut(eye, e.Reason)
			}
		}
	}
	return nil
}
