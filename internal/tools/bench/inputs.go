package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/xuri/excelize/v2"

	"iolbench/internal/say"
	"iolbench/samples/synth"
)

// shape is a kind of synthetic file.
type shape struct {
	name, noun string // the noun follows its size
	extension  string
	make       func(size int) []byte
}

var (
	errorColumns = &shape{name: "errors", noun: "eyes x 11", extension: ".csv", make: func(eyes int) []byte {
		return synth.Errors(synth.Aspheric, eyes, *seed)
	}}
	wide = &shape{name: "wide", noun: "formulas x 300 eyes", extension: ".csv", make: func(formulas int) []byte {
		return synth.Errors(synth.ManyColumns(formulas), 300, *seed)
	}}
	biometry = &shape{name: "biometry", noun: "eyes from biometry", extension: ".csv", make: func(eyes int) []byte {
		return synth.Biometry(eyes, *seed)
	}}
	workbook = &shape{name: "workbook", noun: "eyes from a workbook", extension: ".xlsx", make: func(eyes int) []byte {
		return asWorkbook(synth.Biometry(eyes, *seed))
	}}
	trials = &shape{name: "acuity", noun: "patients", extension: ".csv", make: func(patients int) []byte {
		return synth.Acuity(patients-patients/3, patients/3, *seed)
	}}
	charts = &shape{name: "chart", noun: "eyes on charts", extension: ".csv", make: func(eyes int) []byte {
		return synth.Chart(eyes*100/184, *seed) // a patient brings 1.84 eyes to the last visit
	}}
	toric = &shape{name: "toric", noun: "toric eyes", extension: ".csv", make: func(eyes int) []byte {
		return synth.Toric(eyes, *seed)
	}}
)

// input is a file of some shape and size.
type input struct {
	*shape
	size int
}

func (s *shape) of(size int) input { return input{shape: s, size: size} }

func (in input) String() string { return say.Count(in.size) + " " + in.noun }

// path is that of an input, which is made on first use.
func (b bench) path(in input) string {
	path := filepath.Join(b.folder, fmt.Sprintf("%s-%d%s", in.name, in.size, in.extension))
	if _, err := os.Stat(path); err != nil {
		must(os.WriteFile(path, in.make(in.size), 0o600))
	}
	return path
}

// asWorkbook stores numbers as numbers and texts as shared strings, as Excel does.
func asWorkbook(text []byte) []byte {
	const sheet = "Sheet1"
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	must(err)
	book := excelize.NewFile()
	for row, record := range records {
		for column, cell := range record {
			at, err := excelize.CoordinatesToCellName(column+1, row+1)
			must(err)
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				must(book.SetCellFloat(sheet, at, number, -1, 64))
			} else {
				must(book.SetCellStr(sheet, at, cell))
			}
		}
	}
	file, err := book.WriteToBuffer()
	must(err)
	return file.Bytes()
}
