package study

import (
	"fmt"
	"math"
	"slices"

	"iolbench/loaders"
)

// SeparateFiles tells apart the patients of stacked files that each number their own.
func SeparateFiles(all *loaders.Dataset, likeness func(a, b int32) Likeness) {
	files := all.Field(loaders.FileName)
	if numberTheirOwnPatients(all, files, all.Field(loaders.Eye), likeness) {
		separatePatients(all, func(row int32) string { return fmt.Sprintf("file %d", files.Code(row)+1) })
		all.Note("The files use the same patient labels for the same eyes, " +
			"so each file's patients are taken to be different people.")
	}
}

// SeparateSites does the same for the centres within a file. Few patients have their two eyes done in two.
func SeparateSites(data *loaders.Dataset, likeness func(a, b int32) Likeness) {
	for _, f := range data.Fields {
		if !namesSites(f) {
			continue
		}
		if sites := f.AsLabels(); numberTheirOwnPatients(data, sites, nil, likeness) {
			separatePatients(data, sites.Label)
			data.Note("The same patient labels come under several values of %q, "+
				"so those are taken to be different people.", f.Header)
		}
	}
}

func namesSites(f *loaders.Field) bool {
	words := loaders.Split(f.Header)
	return !f.HasRole && words.HasAny(siteWords) && words.AreAll(siteWords, loaders.WordList("id no name code study"))
}

var siteWords = loaders.WordList("site centre center hospital clinic institution zentrum klinik centro")

// numberTheirOwnPatients reports whether files or centres use the same labels for different people. An eye has
// its cataract out once, so many eyes found in two of them are namesakes, unless they are copies or other visits.
func numberTheirOwnPatients(data *loaders.Dataset, files, sides *loaders.Field, likeness func(a, b int32) Likeness) bool {
	patients := data.Field(loaders.Patient)
	if slices.Contains(files.Codes, loaders.NoLabel) {
		return false
	}
	rows := make([]int, len(files.Labels))
	for _, file := range files.Codes {
		rows[file]++
	}
	mayBeOneEye := oneEyeTest(data, likeness)
	recurring := make([]int, len(rows))
	for _, own := range patients.Repeated() {
		for _, eye := range sides.Divide(own) {
			byFile := files.Divide(eye)
			for _, later := range byFile[1:] {
				if !mayBeOneEye(byFile[0], later[0]) {
					recurring[files.Code(later[0])] += len(later)
					recurring[files.Code(eye[0])] += len(later)
				}
			}
		}
	}
	share := 0.1
	if sides == nil && files.Name == loaders.FileName.Name {
		share = 0.5 // second eyes recur too
	}
	for file := range rows {
		if float64(recurring[file]) > share*float64(rows[file]) {
			return true
		}
	}
	return false
}

// oneEyeTest returns a test of whether a row is a copy of one of some others, or another visit of their eye.
func oneEyeTest(data *loaders.Dataset, likeness func(a, b int32) Likeness) func(others []int32, row int32) bool {
	visits := data.Field(loaders.Visit)
	return func(others []int32, row int32) bool {
		isAtItsVisit := func(other int32) bool { return visits.Code(other) == visits.Code(row) }
		hasRival := slices.ContainsFunc(others, isAtItsVisit)
		return slices.ContainsFunc(others, func(other int32) bool {
			if verdict := likeness(other, row); verdict != Unknown {
				return verdict == SameEye
			}
			differs := func(f *loaders.Field) bool { return math.Abs(f.Number(row)-f.Number(other)) > 0 }
			isOtherVisit := !hasRival && loaders.NamesATime(visits.Label(row))
			return isOtherVisit || len(data.Items) > 0 && !slices.ContainsFunc(data.Items, differs)
		})
	}
}

func separatePatients(data *loaders.Dataset, place func(row int32) string) {
	patients := data.Field(loaders.Patient)
	separate := loaders.NewLabeller(patients.Name, patients.Header)
	for row := range int32(data.Rows()) {
		label := patients.Label(row)
		if label != "" {
			label = fmt.Sprintf("%s (%s)", label, place(row))
		}
		separate.Field.Codes = append(separate.Field.Codes, separate.Code(label))
	}
	patients.Labels, patients.Codes = separate.Field.Labels, separate.Field.Codes
}
