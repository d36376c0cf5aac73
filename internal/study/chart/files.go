package chart

import (
	"cmp"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// stack keeps the measures that only some of the files have.
func stack(parts []*loaders.Dataset) (*loaders.Dataset, error) {
	visits := visitsOfFiles(parts)
	if visits != nil {
		for _, part := range parts {
			for _, item := range part.Items {
				dropTime(part, item)
			}
		}
	}
	for _, part := range parts {
		for _, item := range part.Items {
			for _, other := range parts {
				itemNamed(other, item.Name)
			}
		}
	}
	all := loaders.Stack(parts)
	if visits == nil && areOneSetOfEyes(all) {
		visits = all.Field(loaders.FileName).Labels
	}
	if visits != nil {
		makeVisits(all, visits)
	}
	if visits != nil && len(all.Field(loaders.Visit).Labels) == len(parts) { // then the files are no groups
		all.Fields = slices.DeleteFunc(all.Fields, func(f *loaders.Field) bool { return f.Name == loaders.FileName.Name })
	} else {
		study.SeparateFiles(all, likeness(all))
	}
	return all, nil
}

// visitsOfFiles gives each file the time in its headers or its name. It is nil if the rows
// have their own times, or if nothing says that the files have different ones.
func visitsOfFiles(parts []*loaders.Dataset) []string {
	var visits, times []string
	for _, part := range parts {
		if hasTimes(part) {
			return nil
		}
		time := timeOfFile(part.Files[0])
		visits = append(visits, cmp.Or(time, part.Files[0].Name))
		if time != "" {
			times = append(times, time)
		}
	}
	differs := func(time string) bool { return !loaders.SameVisit(time, times[0]) }
	if slices.ContainsFunc(times, differs) || len(times) < len(parts) && slices.Contains(times, beforeSurgery) {
		return visits
	}
	return nil
}

func hasTimes(data *loaders.Dataset) bool {
	return data.Has(loaders.Visit) || data.Has(loaders.FollowUp)
}

// timeOfFile is the one that all its acuities' headers give, or else that in its name, or "".
func timeOfFile(file loaders.File) string {
	textOf := func(when loaders.When) string {
		if when.Phase == loaders.AnyTime {
			return ""
		}
		return timeText(when)
	}
	var times []string
	for _, column := range file.Columns {
		if column.Role == acuityRole {
			times = append(times, textOf(parseHeader(column.Header).when))
		}
	}
	if times = slices.Compact(times); len(times) != 1 {
		return ""
	}
	return cmp.Or(times[0], textOf(loaders.ParseHeader(file.Name).When))
}

// dropTime takes the time out of a measure's name, since the visit has it.
func dropTime(data *loaders.Dataset, item *loaders.Field) {
	p, isMeasure := parseName(item.Name)
	if !isMeasure || data.Item(p.String()) != nil {
		return
	}
	if marks := marksField(data, item); marks != nil {
		marks.Name = marksName(p.String())
	}
	item.Name, item.Header = p.String(), p.String()
}

// areOneSetOfEyes reports whether many eyes come in several files, each with the same lens every time.
// Different patients who only share a name would not agree so.
func areOneSetOfEyes(all *loaders.Dataset) bool {
	const fewestOfALens = 4
	files, lenses := all.Field(loaders.FileName), cmp.Or(all.Field(loaders.Lens), all.Field(loaders.Group))
	if lenses == nil || hasTimes(all) {
		return false
	}
	recurring := make([]int, len(lenses.Labels))
	for _, rows := range all.Field(loaders.Patient).Repeated() {
		for _, eye := range all.Field(loaders.Eye).Divide(rows) {
			switch {
			case len(files.Divide(eye)) < 2 || lenses.IsMissing(eye[0]):
			case len(lenses.Divide(eye)) > 1:
				return false
			default:
				recurring[lenses.Code(eye[0])]++
			}
		}
	}
	return len(slices.DeleteFunc(recurring, func(eyes int) bool { return eyes < fewestOfALens })) > 1
}

// makeVisits gives each row the visit of its file.
func makeVisits(all *loaders.Dataset, ofFiles []string) {
	visits := loaders.NewLabeller(loaders.Visit.Name, "")
	for _, file := range all.Field(loaders.FileName).Codes {
		visits.Field.Codes = append(visits.Field.Codes, visits.Code(ofFiles[file]))
	}
	visits.Field.HasRole = true
	all.Fields = append(all.Fields, visits.Field)
	all.Note("Each file is read as a visit.")
}

// likeness tells two eyes apart by their lenses.
func likeness(data *loaders.Dataset) func(a, b int32) study.Likeness {
	fields := []*loaders.Field{data.Field(loaders.Lens), data.Field(loaders.Group)}
	return func(a, b int32) study.Likeness {
		for _, f := range fields {
			if min(f.Code(a), f.Code(b)) != loaders.NoLabel && f.Code(a) != f.Code(b) {
				return study.OtherEye
			}
		}
		return study.Unknown
	}
}
