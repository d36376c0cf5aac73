package loaders

import (
	"fmt"

	"iolbench/internal/say"
)

// report lists in the data set what did not match, or matched twice.
func (j *join) report(data *Dataset) error {
	if j.matched == 0 {
		return fmt.Errorf("%s: no row of it has the same patient and eye as one of the study", j.path)
	}
	unused := 0
	for _, r := range j.rows {
		if r.used {
			continue
		}
		j.list(j.tables[r.table], r.row, "the study has no row for "+r.whose())
		unused++
	}
	data.Problems = append(data.Problems, j.problems...)
	data.Note("%s", j.summary(unused))
	return nil
}

func (j *join) summary(unused int) string {
	all := j.matched + j.missed + j.several
	counts := []string{fmt.Sprintf("%s of %s matched", say.Count(j.matched), say.Plural(all, "row"))}
	if j.missed > 0 {
		counts = append(counts, say.Count(j.missed)+" found no partner")
	}
	if j.several > 0 {
		counts = append(counts, say.Count(j.several)+" found several and took none")
	}
	if unused > 0 {
		counts = append(counts, say.Plural(unused, "joined row")+" went unused")
	}
	note := "Joined by patient"
	if j.sides != nil {
		note += " and eye"
	}
	note += ": " + say.And(counts) + "."
	if len(counts) > 1 {
		note += " The data view lists each."
	}
	if j.lostZeros {
		note += " Some labels matched only without their leading zeros."
	}
	return note
}
