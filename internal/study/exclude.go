package study

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"iolbench/loaders"
)

// excludedEye is an eye that the user leaves out.
type excludedEye struct{ who, reason string }

// ExcludedEyes is a list that never changes, so its address can stand for it in a stage's key.
type ExcludedEyes struct{ list []excludedEye }

func parseExcludedEye(text string) (excludedEye, error) {
	who, reason, found := strings.Cut(text, "=")
	if at := strings.LastIndex(text, ":"); !found && at >= 0 {
		who, reason = text[:at], text[at+1:]
	}
	e := excludedEye{who: strings.TrimSpace(who), reason: strings.TrimSpace(reason)}
	if e.who == "" || e.reason == "" || slices.Contains([]string{"OD", "OS"}, e.reason) {
		return e, errors.New("write the eye and the reason, as in 'P012 OD=capsule rupture' or 'line 14=wrong lens'")
	}
	return e, nil
}

// ExcludeHint is the hint for the key that leaves out the eye under the cursor.
var ExcludeHint = Hint{Key: "!", Word: "exclude"}

// byLine matches "line 14", then "of file 2" among several files, then a side where a line has both eyes.
var byLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^line (\d{1,9})(?: of file (\d{1,9}))?(?: (OD|OS))?$`)
})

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

// rows finds those that the user means: a patient's, one eye's of a patient, or one line's.
func (e excludedEye) rows(data *loaders.Dataset) ([]int32, error) {
	rows := rowsOfPatient(data, e.who, "")
	if at := strings.LastIndexAny(e.who, " /,:"); rows == nil && at > 0 {
		rows = rowsOfPatient(data, strings.TrimRight(e.who[:at], " /,:"), e.who[at+1:])
	}
	parts := byLine().FindStringSubmatch(e.who)
	switch {
	case rows != nil:
		return rows, nil
	case parts != nil && parts[2] == "" && len(data.Files) > 1:
		return nil, Usagef("--exclude %s: say which file, as in '%s of file 2'", e.who, e.who)
	case parts != nil:
		rows = rowsOfLine(data, parts[1], parts[2], strings.ToUpper(parts[3]))
	}
	if rows == nil {
		return nil, Usagef("--exclude %s: the data have no such patient, eye or line", e.who)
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
	var rows []int32
	for row, own := range patients.Codes {
		if code >= 0 && own == int32(code) && (side == "" || loaders.SameLabel(loaders.Eye, sides.Label(int32(row)), side)) {
			rows = append(rows, int32(row))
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
	case !r.anonymous() || byLine().MatchString(e.who):
		return text
	case err != nil:
		return Withheld
	}
	if rows, err := e.rows(r.Data); err == nil && len(rows) == 1 {
		return lineOfEye(r.Data, rows[0]) + "=" + e.reason
	}
	return Withheld + "=" + e.reason
}
