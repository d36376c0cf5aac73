package chart

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// maxMeasures is the limit on those of a file, steps of defocus included.
const maxMeasures = 200

// reading is the settings under which files are read.
type reading struct {
	scales []givenScale
	grades grades
}

func (r reading) read(sheet *loaders.Sheet) error {
	if sheet.Has(loaders.Patient) && !sheet.Has(loaders.Eye) && !sheet.Has(measureRole) && !sheet.Has(defocusRole) {
		sheet.AskVisitsOrEyes()
	}
	askAboutLookalikes(sheet)
	askWhatDividesRows(sheet)
	chosen := oneColumnEach(sheet)
	sheet.ReadFields()
	sheet.ReadIdentities()
	sheet.FillDown(loaders.Visit, loaders.Group, loaders.Lens)
	sheet.ReadDates()
	sheet.Data.DropLensPowers(nil)

	labels := readRowLabels(sheet)
	var columns []*cells
	for _, column := range chosen {
		c := &cells{Column: column, table: sheet.Table, measures: labels.measuresOf(column)}
		c.notations = notationsOf(sheet, column)
		columns = append(columns, c)
	}
	if len(columns)+labels.count() > maxMeasures {
		return fmt.Errorf("it has more than %d measures, which is the limit", maxMeasures)
	}
	parallel.Each(len(columns), func(i int) { columns[i].gather(r.grades) })
	var sources []*source
	for _, c := range columns {
		sources = append(sources, c.sources...)
	}
	if err := r.checkScales(sheet, sources); err != nil {
		return err
	}
	r.settleScales(sheet, sources)
	if sheet.HasQuestions() {
		return nil
	}
	parallel.Each(len(columns), func(i int) { columns[i].convert() })
	for _, c := range columns {
		c.report(sheet)
	}
	if labels != nil {
		gatherEyes(sheet, columns)
	} else {
		for _, c := range columns {
			addItem(sheet.Data, &item{name: c.Item, values: c.values, marks: c.marks})
		}
	}
	foldBaselines(sheet.Data)
	return nil
}

// checkScales refuses a --scale for a column that the file does not have, unless it is one of several files.
func (r reading) checkScales(sheet *loaders.Sheet, sources []*source) error {
	for _, given := range r.scales {
		one := reading{scales: []givenScale{given}}
		isUsed := slices.ContainsFunc(sources, func(s *source) bool { return one.givenFor(s) != "" })
		if given.column != "" && !isUsed && !sheet.IsStacked() {
			return study.Usagef("--%s: no column %q has plain numbers", Scale.Flag, given.column)
		}
	}
	return nil
}

// oneColumnEach lists the columns of acuities. Of a measure in two notations it takes the logMAR,
// and the other where that is blank. About two in one notation it asks.
func oneColumnEach(sheet *loaders.Sheet) []*loaders.Column {
	for _, c := range sheet.All(isAcuity) {
		twins := sheet.All(func(other *loaders.Column) bool { return isAcuity(other) && other.Item == c.Item })
		if len(twins) < 2 {
			continue
		}
		slices.SortStableFunc(twins, func(a, b *loaders.Column) int { return merit(b) - merit(a) })
		if merit(twins[0]) == merit(twins[1]) {
			text := fmt.Sprintf("%s and %s could both be %s", twins[0].Describe(), twins[1].Describe(), c.Item)
			q := loaders.Question{Text: text}
			for i, kept := range twins {
				others := slices.Delete(slices.Clone(twins), i, i+1)
				q.Answers = append(q.Answers, sheet.Assign(loaders.Ignore, "take "+kept.Describe(), others...))
			}
			sheet.Ask(q)
		}
		var picks []table.Pick
		for i, twin := range twins {
			everyRow := order.Identity(sheet.Table.Rows())
			picks = append(picks, table.Pick{Table: sheet.Table, Column: twin.Cells, Rows: everyRow})
			if i > 0 {
				twin.Ignore(fmt.Sprintf("%q is %s, unless it is blank", twins[0].Header, c.Item))
			}
		}
		merged := table.Gather(twins[0].Header, picks...)
		twins[0].Cells = &merged
	}
	return sheet.All(isAcuity)
}

// merit ranks the notations of one measure: the user's choice, then the finest.
func merit(c *loaders.Column) int {
	if c.Assigned() {
		return 10
	}
	return slices.Index([]scale{nearCard, decimal, snellen, "", letters, logMAR}, parseHeader(c.Header).scale)
}

// finish does what needs all the files' rows.
func finish(data *loaders.Dataset) {
	study.SeparateSites(data, likeness(data))
	dropCopies(data)
	separateBinocular(data)
	shareWithinEyes(data)
	slices.SortStableFunc(data.Items, func(a, b *loaders.Field) int { return nameOf(a).compare(nameOf(b)) })
}

// shareWithinEyes gives each visit of an eye the side and the lens that stand on only some of its rows.
func shareWithinEyes(data *loaders.Dataset) {
	histories := sync.OnceValue(data.Histories) // it fills in the sides
	for _, role := range []*loaders.Role{loaders.Eye, loaders.Lens, loaders.Group, loaders.Surgeon, loaders.Age} {
		if f := data.Field(role); f != nil && (!f.IsLabel() || slices.Contains(f.Codes, loaders.NoLabel)) {
			histories().Share(f, nil)
		}
	}
}

// dropCopies counts once a row that is there twice. Two eyes often see alike, so it must name its patient and its side.
func dropCopies(data *loaders.Dataset) {
	patients, sides := data.Field(loaders.Patient), data.Field(loaders.Eye)
	if patients == nil || sides == nil {
		return
	}
	fields := slices.DeleteFunc(slices.Clone(data.Fields), func(f *loaders.Field) bool { return !f.HasRole })
	firsts := loaders.FirstAlike(fields, data.Rows())
	if !slices.Equal(firsts, order.Identity(data.Rows())) { // which spares most files a pass over their acuities
		firsts = loaders.FirstAlike(append(fields, data.Items...), data.Rows())
	}
	var copies []int32
	for i, first := range firsts {
		if row := int32(i); first != row && !patients.IsMissing(row) && !sides.IsMissing(row) {
			copies = append(copies, row)
		}
	}
	data.DropCopies(copies, firsts)
}

func hasAcuity(items []*loaders.Field, row int32) bool {
	return slices.ContainsFunc(items, func(item *loaders.Field) bool { return !math.IsNaN(item.Numbers[row]) })
}
