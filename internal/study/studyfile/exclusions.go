package studyfile

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

func (e exclusion) eye() study.ExcludedEye { return study.ExcludedEye{Who: e.Eye, Reason: e.Reason} }

// exclusionsOf gives each excluded eye a check, from its last visit, which is the one that would be analysed.
func exclusionsOf(data *loaders.Dataset, settings study.Settings) ([]exclusion, error) {
	var all []exclusion
	for _, eye := range study.Exclude.In(settings).List() {
		rows, err := eye.Rows(data)
		if err != nil {
			return nil, err
		}
		e := exclusion{Eye: eye.Who, Reason: eye.Reason}
		row := lastSeen(data, rows)
		if eye.IsByLine() {
			row = rows[0]
			e.Rivals = study.Rivals(data, row)
		}
		for _, field := range slices.Concat(data.Fields, data.Items) {
			isRead := field.HasRole && field.Name != loaders.FileName.Name || slices.Contains(data.Items, field)
			if isRead && !field.IsMissing(row) {
				e.CheckOf = append(e.CheckOf, field.Name)
			}
		}
		e.Check = e.seal() + checkOf(e.fields(data), row)
		all = append(all, e)
	}
	return all, nil
}

// lastSeen is the first of some rows that is of their last visit, or just the first if the order is unknown.
func lastSeen(data *loaders.Dataset, rows []int32) int32 {
	visits := data.Field(loaders.Visit)
	var labels []string
	var firsts []int32
	for _, visit := range visits.Divide(rows) {
		if label := visits.Label(visit[0]); label != "" {
			labels = append(labels, label)
			firsts = append(firsts, visit[0])
		}
	}
	if times := data.Timeline.Times(labels); len(times) > 0 {
		return firsts[slices.Index(times, slices.Max(times))]
	}
	return rows[0]
}

// seal begins the check, and shows whether the eye's name has been edited since.
func (e exclusion) seal() string {
	digest := sha256.Sum256([]byte(e.Eye))
	return fmt.Sprintf("%x-", digest[:2])
}

// fields are those of the check. One that the data no longer have is nil.
func (e exclusion) fields(data *loaders.Dataset) []*loaders.Field {
	all := slices.Concat(data.Fields, data.Items)
	fields := make([]*loaders.Field, len(e.CheckOf))
	for i, name := range e.CheckOf {
		if at := slices.IndexFunc(all, func(f *loaders.Field) bool { return f.Name == name }); at >= 0 {
			fields[i] = all[at]
		}
	}
	return fields
}

// checkOf is a digest of a row, just long enough to tell it from the others.
func checkOf(fields []*loaders.Field, row int32) string {
	const checkBytes = 5
	var text []byte
	for _, field := range fields {
		if field.IsLabel() {
			text = append(text, loaders.Identity(field.Label(row))...)
		} else {
			text = strconv.AppendFloat(text, order.Decimal(field.Numbers[row]), 'g', -1, 64)
		}
		text = append(text, 0)
	}
	digest := sha256.Sum256(text)
	return fmt.Sprintf("%x", digest[:checkBytes])
}

// find names the eye in data that have changed. A label must still lead to the same row, and a line moves with it.
func (e exclusion) find(data *loaders.Dataset) (study.ExcludedEye, error) {
	eye, fields := e.eye(), e.fields(data)
	if e.Check == "" {
		return eye, nil
	}
	if gone := slices.Index(fields, nil); gone >= 0 {
		return eye, fmt.Errorf("they have no column %s to know %s by%s", e.CheckOf[gone], e.Eye, e.whoIsThere(data))
	}
	seal := e.seal()
	differs := func(row int32) bool { return seal+checkOf(fields, row) != e.Check }
	if !eye.IsByLine() {
		rows, err := eye.Rows(data)
		if err != nil || len(slices.DeleteFunc(rows, differs)) == 0 {
			return eye, fmt.Errorf("the last row that %s had is not there as it was", e.Eye)
		}
		return eye, nil
	}
	rows := slices.DeleteFunc(order.Identity(data.Rows()), differs)
	switch {
	case len(rows) == 0:
		return eye, fmt.Errorf("no row is now what %s was%s", e.Eye, e.whoIsThere(data))
	case len(rows) > 1:
		return eye, fmt.Errorf("%d rows are now what %s was%s", len(rows), e.Eye, e.whoIsThere(data))
	case study.Rivals(data, rows[0]) != e.Rivals:
		return eye, fmt.Errorf("the row at %s has gained or lost a rival, so its exclusion could mean that row alone "+
			"or the whole eye; only a patient and a side mean the eye for certain", data.Where(rows[0]))
	}
	eye.Who = eye.MovedTo(data, rows[0])
	return eye, nil
}

// whoIsThere helps the user to judge an exclusion by line.
func (e exclusion) whoIsThere(data *loaders.Dataset) string {
	rows, err := e.eye().Rows(data)
	if err != nil || !e.eye().IsByLine() || !data.Has(loaders.Patient) {
		return ""
	}
	return fmt.Sprintf(" (that line is now patient %s's)", data.Field(loaders.Patient).Label(rows[0]))
}

// follow moves each of the saved exclusions that the settings still have to where its eye now is.
// With an error it gives the index of the one at fault.
func follow(saved []exclusion, data *loaders.Dataset, settings study.Settings) (_ study.Settings, at int, _ error) {
	var texts []string
	for _, eye := range study.Exclude.In(settings).List() {
		if at = slices.IndexFunc(saved, func(e exclusion) bool { return e.eye() == eye }); at >= 0 {
			var err error
			if eye, err = saved[at].find(data); err != nil {
				return settings, at, err
			}
		}
		texts = append(texts, eye.String())
	}
	followed, err := settings.WithSaved(study.Exclude.Setting, texts...)
	return followed, 0, err
}

// Follow keeps each exclusion on its eye, where files are read again and have changed meanwhile.
func Follow(before, now *loaders.Dataset, settings study.Settings) (study.Settings, error) {
	isSame := func(a, b loaders.File) bool { return a.SHA256 == b.SHA256 }
	if slices.EqualFunc(before.Files, now.Files, isSame) {
		return settings, nil
	}
	exclusions, err := exclusionsOf(before, settings)
	if err != nil {
		return settings, err
	}
	followed, _, err := follow(exclusions, now, settings)
	if err != nil {
		return settings, fmt.Errorf("the file has changed on disk, and %w; take back that exclusion", err)
	}
	return followed, nil
}
