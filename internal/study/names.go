package study

import (
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
)

// pseudonyms are what --anonymise calls the labels that could identify someone.
var pseudonyms = map[string]string{
	string(loaders.Patient): "Patient ", string(loaders.Surgeon): "Surgeon ", string(loaders.FileName): "File ",
}

// Shown is a label as it may be printed.
func (a *Analysis) Shown(field *loaders.Field, code int32) string {
	if code < 0 {
		return ""
	}
	if prefix, private := pseudonyms[field.Name]; private && a.Settings.Anonymise {
		return prefix + strconv.Itoa(int(code)+1)
	}
	return field.Labels[code]
}

// FileName is the i-th file's name as it may be printed.
func (a *Analysis) FileName(i int) string {
	if file := a.Data.Files[i]; !a.Settings.Anonymise || file.Synthetic {
		return file.Name
	}
	return pseudonyms[string(loaders.FileName)] + strconv.Itoa(i+1)
}

// Withheld stands for text that --anonymise keeps out.
const Withheld = "withheld"

// ShownFilter is a filter as it may be printed.
func (a *Analysis) ShownFilter(expression string) string {
	if parsed, err := filter.Parse(expression); err == nil && a.Settings.Anonymise {
		for _, column := range parsed.Columns() {
			if field, err := a.Data.Find(column); err == nil && field.IsLabel() && !slices.Contains([]loaders.Role{loaders.Lens, loaders.Eye, loaders.Group}, loaders.Role(field.Name)) {
				return Withheld
			}
		}
	}
	return expression
}

// ShownArgs are the flags that reproduce the analysis, as they may be printed.
func (a *Analysis) ShownArgs() []string {
	args := a.Settings.Args()
	for i, arg := range args {
		flag, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		names := a.Kind() == loaders.Acuity && (flag == "--only" || flag == "--except" || flag == "--item")
		if a.Settings.Anonymise && (names || flag == "--sheet" || (flag == "--where" || flag == "--include") && a.ShownFilter(value) == Withheld) {
			if joined {
				args[i] = flag + "=" + Withheld
			} else {
				args[i+1] = Withheld
			}
		}
	}
	return args
}

// Name is what the data set is called, with a label if it is synthetic.
func (a *Analysis) Name() string {
	names := make([]string, len(a.Data.Files))
	for i := range names {
		names[i] = a.FileName(i)
	}
	name := strings.Join(names, " + ")
	if len(names) > 3 {
		name = strconv.Itoa(len(names)) + " files"
	}
	if a.Data.Synthetic() {
		name += " (synthetic)"
	}
	return name
}
