package refraction

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/iol"
)

// CheckSettings are those that the check of one eye uses.
var CheckSettings = []*study.Setting{Constant.Setting, KIndex.Setting}

// constantSource is where a check has a formula's lens constant from.
type constantSource string

const (
	noSource   constantSource = ""
	given      constantSource = "given"
	fromA      constantSource = "from A"
	fromCohort constantSource = "cohort"
)

// prediction is one formula's account of an eye.
type prediction struct {
	calibration
	source           constantSource
	predicted, error float64
	asLarge          float64 // the percentage of the reference's errors that are at least as large
	needs            string  // what is missing, if there is no prediction
}

// Check is the page of one typed eye. The reference may be nil.
func Check(s study.Settings, entry Entry, r *Reference) (*page.Page, error) {
	predictions, err := predict(s, entry, r)
	if err != nil {
		return nil, err
	}
	p := study.CheckPage("Eye check")
	if r != nil {
		p.Basis = append(p.Basis, "compared with "+r.Name)
	}
	p.Finding = checkFinding(predictions)
	compared := slices.ContainsFunc(predictions, func(p prediction) bool { return !math.IsNaN(p.asLarge) })
	if compared {
		p.Notes = append(p.Notes, "% as large: the cohort's eyes with at least this error. Few means unusual.")
	}
	if slices.ContainsFunc(predictions, func(p prediction) bool { return p.source == fromA }) {
		p.Notes = append(p.Notes, "~ Its constant is converted from A, to agree on an average eye. "+
			"The lens's own is better.")
	}
	isAdjusted := func(p prediction) bool {
		return p.model.IsWangKoch() && entry.value(AL) > p.model.Value(iol.Limit)
	}
	if slices.ContainsFunc(predictions, isAdjusted) {
		p.Notes = append(p.Notes, uncheckedWangKoch)
	}
	p.Notes = append(p.Notes, "This audits an outcome. It is not for choosing an implant.")
	p.Parts = []page.Part{{
		Name: "check", Title: "Predicted refraction and error in D",
		Table: predictionTable(predictions, compared),
	}}
	return p, nil
}

func predict(s study.Settings, entry Entry, r *Reference) ([]prediction, error) {
	var needs []string
	for _, role := range []*loaders.Role{AL, K1, K2, IOLPower} {
		if math.IsNaN(entry.value(role)) {
			needs = append(needs, role.About)
		}
	}
	if needs != nil {
		return nil, fmt.Errorf("still needed: %s", strings.Join(needs, ", "))
	}
	eye := iol.Eye{
		Length: entry.value(AL),
		R1:     iol.Radius(entry.value(K1), KIndex.In(s)),
		R2:     iol.Radius(entry.value(K2), KIndex.In(s)),
		ACD:    entry.value(ACD),
		LT:     entry.value(lensThickness),
		Power:  entry.value(IOLPower),
	}
	var predictions []prediction
	for _, model := range iol.Formulas() {
		var p prediction
		p.calibration, p.source = constantFor(s, model, entry, r)
		lacksThickness := slices.Contains(model.Inputs, iol.Thickness) && math.IsNaN(eye.LT)
		if lacksThickness && p.how != fixed { // few checks have it, so it is no gap unless its constant was given
			continue
		}
		p.predicted = p.model.Optics(eye).Refraction(p.constant) - p.shift
		p.error = entry.value(SEQ) - p.predicted
		p.asLarge = r.shareAsLarge(model.Name, p.error)
		if math.IsNaN(p.constant) {
			p.needs = string(model.Constant)
		} else if lacksThickness {
			p.needs = lensThickness.Name
		} else if math.IsNaN(p.predicted) {
			p.needs = ACD.Name
		}
		predictions = append(predictions, p)
	}
	if !slices.ContainsFunc(predictions, func(p prediction) bool { return p.needs == "" }) {
		return nil, errors.New("still needed: the lens's A-constant")
	}
	return predictions, nil
}

// constantFor takes the formula's own constant if it is given, else converts the
// A-constant, else takes the one optimised for this lens in the reference.
func constantFor(s study.Settings, model iol.Formula, entry Entry, r *Reference) (calibration, constantSource) {
	c := Constant.In(s).apply(model, entry.Lens)
	if c.how == fixed {
		return c, given
	}
	if a := entry.aConstant(s); !math.IsNaN(a) {
		c.constant = c.model.FromA(a)
		if model.Constant == iol.A {
			return c, given
		}
		return c, fromA
	}
	if optimised, found := r.calibrationOf(model.Name, entry.Lens); found {
		return optimised, fromCohort
	}
	return c, noSource
}

// checkFinding leaves out the Wang-Koch variants, which are unchecked, if any other formula has a prediction.
func checkFinding(predictions []prediction) string {
	counted := slices.DeleteFunc(slices.Clone(predictions), func(p prediction) bool { return p.needs != "" })
	isVariant := func(p prediction) bool { return p.model.IsWangKoch() }
	if plain := slices.DeleteFunc(slices.Clone(counted), isVariant); len(plain) > 0 {
		counted = plain
	}
	var predicted, errors []float64
	for _, p := range counted {
		predicted = append(predicted, p.predicted)
		errors = append(errors, p.error)
	}
	span := func(x []float64) string {
		return page.Signed(slices.Min(x), 2) + " to " + page.Signed(slices.Max(x), 2) + " D"
	}
	finding := "The formulas predict " + span(predicted)
	if !math.IsNaN(errors[0]) {
		finding += "; their errors are " + span(errors)
	}
	return finding + "."
}

func predictionTable(rows []prediction, compared bool) *page.Table {
	asLargeTitle := ""
	if compared {
		asLargeTitle = "% as large"
	}
	marked := func(i int) string {
		if rows[i].source == fromA {
			return rows[i].model.Name + "~"
		}
		return rows[i].model.Name
	}
	note := func(i int) string {
		if rows[i].needs != "" {
			return "needs " + rows[i].needs
		}
		text := fmt.Sprintf("%s %.2f", rows[i].model.Constant, rows[i].constant)
		if rows[i].shift != 0 { // the cohort's lens is weak, and was shifted flat
			text += ", then " + page.Signed(-rows[i].shift, 2) + " D"
		}
		return text
	}
	return &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("formula", "", func(i int) string { return rows[i].model.Name }),
		page.Texts("", "Formula", marked),
		page.Numbers("predicted", "Pred.", 2, func(i int) float64 { return rows[i].predicted }),
		page.Numbers("error", "Error", 2, func(i int) float64 { return rows[i].error }),
		page.Numbers("as_large_percent", asLargeTitle, 1, func(i int) float64 { return rows[i].asLarge }),
		page.Texts("constant", "", func(i int) string { return string(rows[i].model.Constant) }),
		page.Numbers("value", "", 6, func(i int) float64 { return rows[i].constant }),
		page.Texts("constant_source", "", func(i int) string { return string(rows[i].source) }),
		page.Texts("note", "Constant", note),
	}}
}
