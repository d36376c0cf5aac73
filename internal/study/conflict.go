package study

import (
	"fmt"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders"
)

// settleConflicts finds the rows that cannot each be another eye, and asks about them unless --repeats says what to do.
func (c *RowChoice) settleConflicts(patients [][]int32, rules EyeRules) error {
	sides := c.data.Field(loaders.Eye)
	var conflicts, twins [][]int32
	pairs := 0 // of rows that name no side
	for _, all := range patients {
		rows := all
		if len(all) > 2 || sides.Code(all[0]) == sides.Code(all[1]) {
			rows = slices.DeleteFunc(c.stillIn(all), func(row int32) bool { return !rules.HasOutcome(row) })
		}
		switch {
		case len(rows) > 2 && rules.HasBothEyes && areEachEyeAndBoth(sides, rows): // no conflict
		case len(rows) > 2:
			conflicts = append(conflicts, sameSideOrAll(sides, rows))
		case len(rows) < 2 || sides.Code(rows[0]) != sides.Code(rows[1]): // no conflict
		case sides.Code(rows[0]) != loaders.NoLabel:
			conflicts = append(conflicts, rows)
		default:
			pairs++
			if rules.Likeness(rows[0], rows[1]) == SameEye {
				twins = append(twins, rows)
			}
		}
	}
	// Two eyes can have the same biometry by chance, but not those of most patients.
	if len(twins) >= 3 && 2*len(twins) > pairs {
		conflicts = append(conflicts, twins...)
	}
	if conflicts != nil && c.key.Repeats != OmitRepeats {
		return c.askAboutConflicts(conflicts)
	}
	for _, rows := range conflicts {
		c.Omit(rows)
	}
	return nil
}

// areEachEyeAndBoth reports whether some rows are one for each eye, and one for the two together.
func areEachEyeAndBoth(sides *loaders.Field, rows []int32) bool {
	isUnnamed := func(row int32) bool { return sides.Code(row) == loaders.NoLabel }
	isOfBoth := func(row int32) bool { return sides.Label(row) == loaders.BothEyes }
	return len(rows) == 3 && len(sides.Divide(rows)) == 3 && !slices.ContainsFunc(rows, isUnnamed) &&
		slices.ContainsFunc(rows, isOfBoth)
}

// sameSideOrAll is the rows that share a named side with another, or all of them
// if none does, or if the rest would still be more than two.
func sameSideOrAll(sides *loaders.Field, rows []int32) []int32 {
	var shared []int32
	for _, eye := range sides.Divide(rows) {
		if len(eye) > 1 && sides.Code(eye[0]) != loaders.NoLabel {
			shared = append(shared, eye...)
		}
	}
	if shared == nil || len(rows)-len(shared) > 2 {
		return rows
	}
	return shared
}

func (c *RowChoice) askAboutConflicts(conflicts [][]int32) error {
	const mostLines = 4
	first := conflicts[0]
	var lines []string
	for _, row := range first[:min(len(first), mostLines)] {
		lines = append(lines, c.data.Where(row))
	}
	what := "are different rows for one eye at one visit"
	sides := c.data.Field(loaders.Eye)
	hasThirdSide := len(sides.Divide(first)) > 2
	if sides.Code(first[0]) == loaders.NoLabel && len(first) > 2 || hasThirdSide {
		what = "are for one patient, who has more rows than eyes"
	}
	q := loaders.Question{Text: say.And(lines) + " " + what}
	if hasThirdSide && !slices.Contains(sides.Labels, loaders.BothEyes) {
		q.NoGuess, q.Advice = true, "or say which label means both eyes, as in --rename eye:3="+loaders.BothEyes
	}
	if more := len(conflicts) - 1; more > 0 {
		q.Text += fmt.Sprintf(", and so it is for %s", say.Plural(more, "more patient"))
	}
	assign := func(role *loaders.Role, f *loaders.Field, meaning string) {
		flag := loaders.RoleFlag(role, c.data.Reference(f))
		q.Answers = append(q.Answers, loaders.Answer{Meaning: meaning, Flags: []loaders.Flag{flag}})
	}
	if f := c.tellingField(conflicts); f != nil {
		role := loaders.Visit
		if !c.data.Has(loaders.Eye) && loaders.AreSides(f.Labels) {
			role = loaders.Eye
		}
		assign(role, f, fmt.Sprintf("%q says which %s a row is", f.Header, role.Name))
	}
	q.Answers = append(q.Answers, loaders.Give(Repeats.Flag, string(OmitRepeats), "leave these eyes out"))
	if len(conflicts) == 1 && len(first) == 2 {
		for _, row := range first {
			who := lineOfEye(c.data, row)
			q.Answers = append(q.Answers, loaders.Give(Exclude.Flag, who+"=entered twice", "keep the other row"))
		}
	} else if patients := c.data.Field(loaders.Patient); patients.Header != "" {
		assign(loaders.Ignore, patients, fmt.Sprintf("%q does not tell patients apart", patients.Header))
	}
	return c.data.Ask(q)
}

// tellingField finds a column with no role and few values that tells the rows of every conflict apart, or nil.
func (c *RowChoice) tellingField(conflicts [][]int32) *loaders.Field {
	sides := c.data.Field(loaders.Eye)
	for _, f := range c.data.Fields {
		if f.HasRole || f.Header == "" {
			continue
		}
		labels := f.AsLabels()
		fails := func(rows []int32) bool {
			return slices.ContainsFunc(sides.Divide(rows), func(eye []int32) bool { return len(labels.Divide(eye)) < 2 })
		}
		isFew := len(labels.Labels) <= 12 && 2*len(labels.Labels) <= c.data.Rows() || loaders.AreDates(labels.Labels)
		if isFew && len(conflicts) > 2 && !slices.ContainsFunc(conflicts, fails) {
			return labels
		}
	}
	return nil
}
