package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/shell"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

var protocolView = study.View{
	Name: "protocol", Title: "Protocol", Tab: study.DataTab,
	About:    "Holladay's study checklist against this file",
	Build:    study.From((*analysis).protocolPage),
	Settings: planSettings,
	Report:   study.Placement{Leads: true},
}

// verdict is whether a study meets a criterion.
type verdict string

const (
	met      verdict = "met"
	notMet   verdict = "not met"
	notKnown verdict = "not known"
)

func metIf(holds bool) verdict {
	if holds {
		return met
	}
	return notMet
}

// assessment is how a study stands on one criterion.
type assessment struct {
	verdict  verdict
	evidence string
	remedy   *remedy // nil if no setting would meet it
}

// remedy is a setting with the value that would meet a criterion, or with "" to drop it.
type remedy struct {
	setting *study.Setting
	value   string
}

// criterion is one line of the paper's checklist.
type criterion struct {
	name string
	assessment
}

func (a *analysis) protocolPage(ctx context.Context) (*page.Page, error) {
	size, err := a.enoughEyes(ctx)
	if err != nil {
		return nil, err
	}
	// 20/30 is logMAR 0.176, which charts print as 0.18.
	seesWell := func(logMAR float64) bool { return logMAR <= 0.18+order.Tolerance }
	isStable := func(days float64) bool { return days >= 180 }
	criteria := []criterion{
		{"One eye per patient", a.oneEyeEach()},
		{"Corrected acuity 20/30 or better", a.everyEye(bcva, "<=0.18", seesWell)},
		{"Vertex distance specified", a.vertexGiven()},
		{"Follow-up of 6 months or more", a.everyEye(loaders.FollowUp, ">=180", isStable)},
		{"Several surgeons", a.severalSurgeons()},
		{"Mean errors zeroed", a.zeroedMeans()},
		{"Enough eyes", size},
		{"No other eye disease", unknown("a file of refractions cannot show this")},
	}
	counts := map[verdict]int{}
	for _, c := range criteria {
		counts[c.verdict]++
	}
	return &page.Page{
		Finding: fmt.Sprintf("Of the %d criteria of Holladay et al. (2021): %d met, %d not met, %d not known.",
			len(criteria), counts[met], counts[notMet], counts[notKnown]),
		Parts: []page.Part{{
			Name: "protocol", Title: "The study checklist of Holladay et al. (2021)",
			Table: a.protocolTable(criteria),
		}},
	}, nil
}

func unknown(why string) assessment { return assessment{verdict: notKnown, evidence: why} }

// blanks counts the eyes that have no value in a column of the data.
func (a *analysis) blanks(role *loaders.Role) int {
	return countMissing(a.Data.Field(role), a.cohort.Rows)
}

func (a *analysis) unknownForBlanks(role *loaders.Role) assessment {
	return unknown(fmt.Sprintf("%d of %d eyes have no %s", a.blanks(role), len(a.cohort.Rows), role.Name))
}

func (a *analysis) vertexGiven() assessment {
	switch {
	case !a.Data.Has(vertex):
		return unknown("no " + vertex.Name + " column")
	case a.blanks(vertex) > 0:
		return a.unknownForBlanks(vertex)
	}
	distances := order.Gather(a.Data.Field(vertex).Numbers, a.cohort.Rows)
	evidence := fmt.Sprintf("%g mm", slices.Max(distances))
	if least := slices.Min(distances); least < slices.Max(distances) {
		evidence = fmt.Sprintf("%g to %s", least, evidence)
	}
	return assessment{verdict: met, evidence: evidence}
}

func (a *analysis) oneEyeEach() assessment {
	switch {
	case !a.Data.Has(loaders.Patient):
		return unknown("no patient column")
	case a.cohort.Key.Clustered:
		return assessment{
			verdict:  notMet,
			evidence: "both eyes are in; tests are clustered",
			remedy:   &remedy{setting: contest.BothEyes.Setting, value: "one"},
		}
	case a.blanks(loaders.Patient) > 0:
		return a.unknownForBlanks(loaders.Patient)
	case a.cohort.has(secondEye):
		return assessment{verdict: met, evidence: "second eyes are left out"}
	}
	return assessment{verdict: met, evidence: "no patient has two"}
}

// everyEye checks a measurement against a condition, which is given as a filter and as a function.
func (a *analysis) everyEye(role *loaders.Role, condition string, meets func(float64) bool) assessment {
	field, eyes := a.Data.Field(role), len(a.cohort.Rows)
	if field == nil {
		return unknown("no " + role.Name + " column")
	}
	failing, missing := 0, a.blanks(role)
	for _, row := range a.cohort.Rows {
		if !field.IsMissing(row) && !meets(field.Numbers[row]) {
			failing++
		}
	}
	include := &remedy{setting: Include.Setting, value: filter.And(a.key.include, role.Name+condition)}
	switch {
	case failing > 0:
		evidence := fmt.Sprintf("%d of %d eyes fall short", failing, eyes)
		return assessment{verdict: notMet, evidence: evidence, remedy: include}
	case missing > 0:
		evidence := fmt.Sprintf("%d of %d eyes have no value", missing, eyes)
		return assessment{verdict: notKnown, evidence: evidence, remedy: include}
	}
	return assessment{verdict: met, evidence: fmt.Sprintf("all %d eyes", eyes)}
}

func (a *analysis) severalSurgeons() assessment {
	surgeons := a.Data.Field(loaders.Surgeon)
	if surgeons == nil {
		return unknown("no surgeon column")
	}
	active := countLabels(surgeons, a.cohort.Rows)
	if active < 2 && a.blanks(loaders.Surgeon) > 0 {
		return a.unknownForBlanks(loaders.Surgeon)
	}
	return assessment{verdict: metIf(active > 1), evidence: fmt.Sprintf("%d in these eyes", active)}
}

func (a *analysis) zeroedMeans() assessment {
	formulas := len(a.cohort.formulas)
	var off []int32
	for _, mean := range a.offCentre {
		off = append(off, mean.ID)
	}
	zeroIt := &remedy{setting: Zero.Setting, value: "true"}
	switch {
	case a.treated(fixed, converted).formulas != nil:
		return assessment{verdict: notMet, evidence: "a constant is fixed", remedy: &remedy{setting: Constant.Setting}}
	case a.treated(fromFile).formulas != nil:
		return assessment{verdict: notMet, evidence: "the file's constants are used", remedy: zeroIt}
	case off != nil:
		evidence := fmt.Sprintf("%d of %d formulas are off zero", len(slices.Compact(off)), formulas)
		return assessment{verdict: notMet, evidence: evidence, remedy: zeroIt}
	case a.Data.Has(loaders.Lens) && a.blanks(loaders.Lens) > 0:
		return a.unknownForBlanks(loaders.Lens)
	}
	evidence := fmt.Sprintf("all %d formulas", formulas)
	if !a.Data.Has(loaders.Lens) {
		evidence += ", as one lens"
	}
	return assessment{verdict: met, evidence: evidence}
}

func (a *analysis) enoughEyes(ctx context.Context) (assessment, error) {
	plan, _, err := a.planFromData(ctx)
	switch {
	case errors.Is(err, errNoPair), errors.Is(err, errUselessPair):
		return unknown("no pair to plan from"), nil
	case err != nil:
		return assessment{}, err
	}
	eyes := len(a.cohort.Rows)
	evidence := fmt.Sprintf("%d, and %.0f are needed for %g D at %g%% power",
		eyes, plan.eyes, plan.difference, math.Round(100*plan.power))
	// The plan is for independent eyes, and two of one patient are worth between one and two.
	if a.cohort.Key.Clustered && float64(eyes) >= plan.eyes && float64(eyes)/2 < plan.eyes {
		return unknown(evidence + ", if independent"), nil
	}
	return assessment{verdict: metIf(float64(eyes) >= plan.eyes), evidence: evidence}, nil
}

// remedyText is a remedy as it would be typed.
func (a *analysis) remedyText(r *remedy) string {
	switch {
	case r == nil:
		return ""
	case r.value == "":
		return "drop --" + r.setting.Flag
	case r.setting.Filter:
		return shell.Join(r.setting.Args(a.ShownFilter(r.value)), false)
	}
	return shell.Join(r.setting.Args(r.value), false)
}

func (a *analysis) protocolTable(criteria []criterion) *page.Table {
	table := &page.Table{Rows: len(criteria), Columns: []page.Column{
		page.Texts("criterion", "Criterion", func(i int) string { return criteria[i].name }),
		page.Texts("status", "Status", func(i int) string { return string(criteria[i].verdict) }),
		page.Texts("evidence", "Evidence", func(i int) string { return criteria[i].evidence }),
		page.Texts("remedy", "To meet it", func(i int) string { return a.remedyText(criteria[i].remedy) }),
	}}
	table.Strong = func(i int) bool { return criteria[i].verdict == met }
	table.Detail = func(i int) page.Detail {
		c := criteria[i]
		d := page.Detail{Title: c.name, Lines: []string{string(c.verdict) + ": " + c.evidence}}
		if c.remedy != nil {
			d.Lines = append(d.Lines, "Enter applies "+a.remedyText(c.remedy))
		}
		return d
	}
	table.Action = func(i, _ int) *page.Action {
		r := criteria[i].remedy
		if r == nil {
			return nil
		}
		action := &page.Action{Hint: "apply", Flag: r.setting.Flag}
		if r.value != "" {
			action.Values = []string{r.value}
		}
		return action
	}
	return table
}
