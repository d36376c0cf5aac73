package untidy

import (
	"math"
	"slices"
	"strconv"
)

// FormulaTruth is what a formula study's files hold.
type FormulaTruth struct {
	Patients int
	Errors   [][]float64 // by formula, then by eye, at the last visit
}

// eye is one operated eye.
type eye struct {
	patient, side int
	target, preop float64
	predicted     []float64     // by formula
	seen          [2]refraction // early, then late
	acuity        float64
}

type refraction struct{ sphere, cylinder float64 }

func (r refraction) equivalent() float64 { return r.sphere + r.cylinder/2 }

func toStep(x, step float64) float64 { return math.Round(x/step)*step + 0 }

// spellings are each formula's, of which the last is a researcher's own.
var spellings = [][]string{
	{"Barrett", "BUII", "Barrett Universal II", "Barrett UII"},
	{"EVO 2.0", "EVO2", "EVO v2"},
	{"Hill-RBF 3.0", "RBF 3", "K6", "Hoffer QST", "PEARL-DGS"},
	{"Aurora"},
}

// makeEyes gives all formulas a shared error, and each one of its own.
func (w *writer) makeEyes(patients, formulas int) []eye {
	var eyes []eye
	for patient := range patients {
		sides := w.Perm(2)
		if patient%3 > 0 {
			sides = sides[:1]
		}
		for _, side := range sides {
			e := eye{patient: patient, side: side, target: -0.25 * float64(w.IntN(3))}
			if w.IntN(8) == 0 {
				e.target = -1.5
			}
			e.preop = toStep(2.5*w.NormFloat64()-0.5, 0.125)
			e.acuity = toStep(0.1+0.12*w.NormFloat64(), 0.02)
			aim := e.target + 0.12*w.NormFloat64()
			for f := range formulas {
				e.predicted = append(e.predicted, toStep(aim+(0.1+0.04*float64(f))*w.NormFloat64(), 0.01))
			}
			late := aim + 0.1 + 0.36*w.NormFloat64()
			for visit, equivalent := range []float64{late - 0.3 + 0.4*w.NormFloat64(), late} {
				cylinder := -0.25 * float64(w.IntN(5))
				e.seen[visit] = refraction{sphere: toStep(equivalent-cylinder/2, 0.25), cylinder: cylinder}
			}
			eyes = append(eyes, e)
		}
	}
	return eyes
}

// Formulas writes a study of which formula predicts best.
func Formulas(seed uint64) (Files, FormulaTruth, error) {
	w := &formulaWriter{writer: newWriter(seed)}
	truth := FormulaTruth{Patients: 24 + w.IntN(40), Errors: make([][]float64, 3+w.IntN(2))}
	eyes := w.makeEyes(truth.Patients, len(truth.Errors))
	for _, e := range eyes {
		for f, predicted := range e.predicted {
			truth.Errors[f] = append(truth.Errors[f], e.seen[1].equivalent()-predicted)
		}
	}
	w.third = w.IntN(len(spellings[2]) - 1)
	w.visits = w.pick("", "", "visits in rows", "visits in headers")
	var err error
	switch w.pick("", "", "two centres", "a join") {
	case "two centres":
		half := slices.IndexFunc(eyes, func(e eye) bool { return e.patient >= truth.Patients/2 })
		if err = w.writeOwn(eyes[:half], false); err == nil {
			err = w.writeOwn(eyes[half:], false)
		}
	case "a join":
		if err = w.writeOwn(eyes, true); err == nil {
			err = w.writeExport(eyes)
		}
	default:
		err = w.writeOwn(eyes, false)
	}
	return w.files, truth, err
}

type formulaWriter struct {
	*writer
	third  int // which of its spellings the third formula is; the first two are one
	visits string

	visitHeader string // the same in every file
	visitLabel  func(patient, visit int) cell
}

// writeOwn writes a file of the study's own. With a join it has only the outcomes.
func (w *formulaWriter) writeOwn(eyes []eye, isJoined bool) error {
	columns := w.outcomeColumns
	if !isJoined {
		columns = func() []measure { return w.formulaColumns(len(eyes[0].predicted)) }
	}
	measures := slices.Concat(w.otherColumns(), columns())
	if w.visits == "visits in headers" {
		measures = w.atBothVisits(measures)
	}
	s := w.layOut(eyes, measures, w.visits == "visits in rows", w.patientHeader())
	if !s.merged && w.sometimes(3, "rows pasted twice") {
		w.pasteTwice(s, 1+w.IntN(6))
	}
	if !isJoined && w.sometimes(4, "a template's zeros") {
		s.addZeros(3 + w.IntN(20))
	}
	file, err := w.save(s, "centre"+strconv.Itoa(len(w.files.Own)+1))
	w.files.Own = append(w.files.Own, file)
	return err
}

// addZeros adds rows in which the formulas of a spreadsheet give 0.
func (s *sheet) addZeros(rows int) {
	unused := make([]cell, len(s.columns))
	for i, c := range s.columns {
		isName := func(names []string) bool {
			return slices.Contains(names, c.header) || slices.Contains(names, c.heading)
		}
		if slices.ContainsFunc(spellings, isName) {
			unused[i] = number(0)
		}
	}
	s.rows = append(s.rows, slices.Repeat([][]cell{unused}, rows)...)
}

func (w *formulaWriter) atBothVisits(measures []measure) []measure {
	labels := visitLabels[w.pick("counted visits", "short visits", "postoperative days")]
	var all []measure
	for _, m := range measures {
		if !m.isOutcome {
			all = append(all, m)
		}
	}
	for _, visit := range w.Perm(2) {
		for _, m := range measures {
			if value := m.value; m.isOutcome {
				m.column = column{heading: labels[visit], header: m.joined()}
				m.value = func(e eye, _ int) cell { return value(e, visit) }
				all = append(all, m)
			}
		}
	}
	return all
}

func (c column) joined() string {
	if c.heading == "" {
		return c.header
	}
	return c.heading + " " + c.header
}

// writeExport writes the predictions as a biometer would, with its own refraction from before surgery.
func (w *formulaWriter) writeExport(eyes []eye) error {
	measures := []measure{
		{column: column{header: "AL"}, value: func(e eye, _ int) cell { return number(toStep(23.5-e.preop/3, 0.01)) }},
		{column: column{header: "Sphere"}, value: func(e eye, _ int) cell { return number(e.preop) }},
	}
	for f := range eyes[0].predicted {
		measures = append(measures, predictionColumn(column{"Predicted", w.name(f)}, f))
	}
	strangers := w.makeEyes(5, len(eyes[0].predicted))
	for i := range strangers {
		strangers[i].patient += 100
	}
	file, err := w.save(w.layOut(slices.Concat(eyes, strangers), measures, false, "Pat_ID"), "export")
	w.files.Joined = append(w.files.Joined, file)
	return err
}
