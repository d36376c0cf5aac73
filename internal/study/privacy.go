package study

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
)

// Withheld stands for text that anonymising keeps out.
const Withheld = "withheld"

func (r *Request) anonymous() bool { return Anonymise.In(r.Settings) }

func (r *Request) checkPrivacy() error {
	if r.anonymous() && Identify.In(r.Settings) {
		return Usagef("--anonymise and --identify contradict each other; give one")
	}
	return nil
}

// ForHandingOn returns the settings with anonymising on, unless they ask to identify.
func (s Settings) ForHandingOn() (Settings, error) {
	if Identify.In(s) {
		return s, nil
	}
	return s.With(Anonymise.Setting, "true")
}

// pseudonyms are what anonymising calls the labels that name someone, by field.
var pseudonyms = map[string]string{
	loaders.Patient.Name:  "Patient",
	loaders.Surgeon.Name:  "Surgeon",
	loaders.FileName.Name: "File",
}

func pseudonym(field string, i int) string {
	return cmp.Or(pseudonyms[field], Withheld) + " " + strconv.Itoa(i+1)
}

// ShownLabel is a label as it may be printed, or "" for none.
func (r *Request) ShownLabel(field *loaders.Field, code int32) string {
	switch {
	case code == loaders.NoLabel:
		return ""
	case field.Name == loaders.FileName.Name:
		return r.FileName(int(code))
	case !r.anonymous() || r.isHarmless(field, code):
		return field.Labels[code]
	}
	return pseudonym(field.Name, int(code))
}

// ShownLabelOf is a row's label for some role, as it may be printed.
func (r *Request) ShownLabelOf(role *loaders.Role, row int32) string {
	field := r.Data.Field(role)
	return r.ShownLabel(field, field.Code(row))
}

// GroupLabel is the label of a grouping's i-th group as it may be printed.
func (r *Request) GroupLabel(g *Grouping, i int) string {
	switch {
	case g.field.IsLabel():
		return r.ShownLabel(g.field, g.Groups[i].code)
	case r.hidesNumbers(g):
		return pseudonym(g.Column, i)
	}
	return g.Groups[i].Label
}

func (r *Request) hidesNumbers(g *Grouping) bool {
	return r.anonymous() && !r.isKnown(g.field) && !areHarmlessNumbers(g)
}

// shownBy is a value of --by as it may be printed.
func shownBy(r *Request, by string) string {
	g, err := groupBy(r.Data, by)
	if err == nil && r.hidesNumbers(g) && by != g.Column {
		return g.Column + ":" + Withheld
	}
	return by
}

// shownVisits is a list of visits as it may be printed.
func shownVisits(r *Request, text string) string {
	names, err := ParseNames(text)
	isPrivate := func(label string) bool { return r.isPrivate(loaders.Visit.Name, label) }
	if r.anonymous() && (err != nil || slices.ContainsFunc(names.List(), isPrivate)) {
		return Withheld
	}
	return text
}

// shownAssignment is a value of --col as it may be printed: without the name of a file.
func shownAssignment(r *Request, text string) string {
	if !r.anonymous() {
		return text
	}
	for i, file := range r.Data.Sources() {
		for _, name := range []string{file.Path, file.Name} {
			text = strings.Replace(text, "="+name+"#", "="+r.FileName(i)+"#", 1)
		}
	}
	return text
}

// shownRename is a value of --rename as it may be printed. Only a formula's is surely harmless.
func shownRename(r *Request, text string) string {
	if rename, err := loaders.ParseRename(text); r.anonymous() && (err != nil || r.Data.Item(rename.New) == nil) {
		return Withheld
	}
	return text
}

// FileName is the i-th source's name as it may be printed.
func (r *Request) FileName(i int) string {
	if file := r.Data.Source(i); !r.anonymous() || file.Synthetic {
		return file.Name
	}
	return pseudonym(loaders.FileName.Name, i)
}

// Name is what the data set is called, with a label if it is synthetic.
func (r *Request) Name() string {
	const mostNamed = 3
	names := make([]string, len(r.Data.Files))
	for i := range names {
		names[i] = r.FileName(i)
	}
	name := strings.Join(names, " + ")
	if len(names) > mostNamed {
		name = strconv.Itoa(len(names)) + " files"
	}
	if joined := len(r.Data.Joined); joined == 1 {
		name += " joined to " + r.FileName(len(r.Data.Files))
	} else if joined > 1 {
		name += " joined to " + strconv.Itoa(joined) + " files"
	}
	if r.Data.Synthetic() {
		name += " (synthetic)"
	}
	return name
}

// ShownFilter is a filter as it may be printed.
func (r *Request) ShownFilter(expression string) string {
	if !r.anonymous() {
		return expression
	}
	redacted, err := filter.Redact(expression, Withheld, r.isPrivate)
	if err != nil {
		return Withheld
	}
	return redacted
}

// isPrivate says whether to withhold a value that a filter compares a column with.
// Only known measurements are spared, and those labels of known columns that may be printed.
func (r *Request) isPrivate(column, value string) bool {
	field, err := r.Data.Find(column)
	switch {
	case err != nil:
		return !strings.EqualFold(column, filter.Line)
	case !r.isKnown(field):
		return true
	case !field.IsLabel():
		return false
	case field.Name == loaders.Eye.Name:
		value = loaders.EyeLabel(value)
	}
	isValue := func(label string) bool { return loaders.Identity(label) == loaders.Identity(value) }
	code := slices.IndexFunc(field.Labels, isValue)
	return code < 0 || r.ShownLabel(field, int32(code)) != field.Labels[code]
}

// isKnown reports whether the study knows what a field holds.
func (r *Request) isKnown(field *loaders.Field) bool {
	hasField := func(role *loaders.Role) bool { return role.Name == field.Name }
	if field.IsPrivate {
		return false
	}
	return hasField(loaders.FileName) || slices.Contains(r.Data.Items, field) ||
		slices.ContainsFunc(r.Kind.Layout(r.Settings).Roles, hasField)
}

// ShownArgs are the flags that reproduce some settings, as they may be printed.
func (r *Request) ShownArgs(settings Settings) []string {
	return settings.args(func(setting *Setting, text string) string {
		hidesItems := r.Kind.Profile().HidesItems
		private := setting.Private || setting.NamesItems && hidesItems != nil && hidesItems(r)
		switch {
		case setting.Filter:
			return r.ShownFilter(text)
		case setting.Shown != nil:
			return setting.Shown(r, text)
		case private && r.anonymous():
			return Withheld
		}
		return text
	})
}
