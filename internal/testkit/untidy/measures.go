package untidy

import (
	"fmt"
	"slices"
)

// measure is a column's header and its cell for an eye at a visit.
type measure struct {
	column
	value     func(e eye, visit int) cell
	isOutcome bool
}

func (w *formulaWriter) name(formula int) string {
	if formula == 2 && w.third > 0 {
		return spellings[2][w.third+1]
	}
	return w.pick(spellings[formula][:min(len(spellings[formula]), 4-formula)]...)
}

func (w *formulaWriter) outcomeColumns() []measure {
	when := ""
	if w.visits == "" {
		when = w.pick("Postop ", "Post-op ", "6w ", "POM1 ", "Final ", "")
	}
	of := func(header string, value func(refraction) cell) measure {
		return measure{column{header: when + header}, func(e eye, visit int) cell { return value(e.seen[visit]) }, true}
	}
	switch w.pick("an equivalent", "an equivalent", "sphere and cylinder", "one cell") {
	case "sphere and cylinder":
		toric := func(value func(refraction) float64) func(refraction) cell {
			return func(r refraction) cell {
				if r.cylinder == 0 {
					return cell{}
				}
				return number(value(r))
			}
		}
		return []measure{
			of("Sph", func(r refraction) cell { return number(r.sphere) }),
			of("Cyl", toric(func(r refraction) float64 { return r.cylinder })),
			of("Axis", toric(func(refraction) float64 { return float64(5 + 5*w.IntN(36)) })),
		}
	case "one cell":
		layout := w.pick("%+.2f/%+.2fx%d", "%+.2f %+.2f x %d", "%+.2f DS / %+.2f DC @ %d")
		return []measure{of("Refraction", func(r refraction) cell {
			if r.cylinder == 0 {
				return text(fmt.Sprintf("%+.2f DS", r.sphere))
			}
			return text(fmt.Sprintf(layout, r.sphere, r.cylinder, 5+5*w.IntN(36)))
		})}
	}
	header := w.pick("SE", "MRSE", "SEQ (D)", "MRx SE", "Spherical equivalent")
	if w.visits != "visits in headers" && w.sometimes(8, "an unknown outcome") {
		when, header = "", "Result"
		w.answer("col=seq=Result")
	}
	return []measure{of(header, func(r refraction) cell { return number(r.equivalent()) })}
}

func predictionColumn(c column, formula int) measure {
	return measure{column: c, value: func(e eye, _ int) cell { return number(e.predicted[formula]) }}
}

func errorColumn(c column, formula int, sign float64) measure {
	return measure{c, func(e eye, visit int) cell {
		return number(sign * (e.seen[visit].equivalent() - e.predicted[formula]))
	}, true}
}

// formulaColumns gives the formulas in one of their forms, with the outcome where that needs it.
func (w *formulaWriter) formulaColumns(formulas int) []measure {
	form := w.pick("bare errors", "errors", "predictions", "predictions", "both", "both, reversed",
		"reversed errors", "bare predictions")
	if form == "bare predictions" && len(w.files.Own) > 0 ||
		form == "bare errors" && slices.Contains(w.files.Answers, "values=predicted") {
		form = "predictions" // one --values must do for both centres
	}
	var columns []measure
	if form != "bare errors" && (form != "errors" || w.IntN(2) == 0) {
		columns = w.outcomeColumns()
	}
	predicted, erred := w.pick("predicted", "Pred", "pred SE"), w.pick("PE", "error")
	for f := range formulas {
		name := w.name(f)
		switch isOwn := f == len(spellings)-1; form {
		case "bare errors":
			columns = append(columns, errorColumn(column{header: name}, f, 1))
		case "errors":
			columns = append(columns, errorColumn(column{erred, name}, f, 1))
		case "reversed errors":
			columns = append(columns, errorColumn(column{erred, name}, f, -1))
		case "bare predictions":
			w.answer("values=predicted")
			columns = append(columns, predictionColumn(column{header: name}, f))
		case "predictions":
			header := column{predicted, name}
			if isOwn && w.sometimes(2, "a bare name beside predictions") {
				header.heading = ""
			}
			columns = append(columns, predictionColumn(header, f))
		default:
			sign := map[string]float64{"both": 1, "both, reversed": -1}[form]
			columns = append(columns, predictionColumn(column{name, predicted}, f))
			columns = append(columns, errorColumn(column{name, erred}, f, sign))
		}
	}
	if form == "bare errors" && w.visits != "visits in headers" && w.sometimes(2, "a mean of each row") {
		columns = append(columns, measure{column{header: w.pick("Mean", "Overall")}, func(e eye, visit int) cell {
			sum := 0.0
			for _, predicted := range e.predicted {
				sum += e.seen[visit].equivalent() - predicted
			}
			return number(toStep(sum/float64(formulas), 0.01))
		}, true})
	}
	return columns
}

func (w *formulaWriter) otherColumns() []measure {
	var columns []measure
	add := func(header string, value func(e eye) cell) {
		if w.sometimes(3, header) {
			atAnyVisit := func(e eye, _ int) cell { return value(e) }
			columns = append(columns, measure{column: column{header: header}, value: atAnyVisit})
		}
	}
	add("Pre-op SE", func(e eye) cell { return number(e.preop) })
	add("Target", func(e eye) cell { return number(e.target) })
	add("UDVA", func(e eye) cell { return number(e.acuity) })
	add("Comments", func(e eye) cell { return text([]string{"", "", "dense, brown", `5" rhexis`}[e.patient%4]) })
	return columns
}
