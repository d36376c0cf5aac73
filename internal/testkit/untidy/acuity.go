package untidy

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const trials = 20

var levels = []float64{-0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6}

// sitting is one eye's answers at one visit and distance.
type sitting struct {
	patient, side, visit, distance int
	right                          []int // by level, of so many trials
}

var distances = []string{"far", "near"}

// makeSittings has every eye see three lines better at its second visit, and one worse at near.
func (w *writer) makeSittings(patients, distances int) []sitting {
	var all []sitting
	for i := range patients * 2 * 2 * distances {
		s := sitting{patient: i / (4 * distances), side: i % 2, visit: 1 - i/2%2, distance: i / 4 % distances}
		threshold := 0.3 - 0.3*float64(s.visit) + 0.1*float64(s.distance) + 0.02*w.NormFloat64()
		for _, level := range levels {
			seen := 0.25 + 0.75/(1+math.Exp(-(level-threshold)/0.05))
			right := 0
			for range trials {
				if w.Float64() < seen {
					right++
				}
			}
			s.right = append(s.right, right)
		}
		all = append(all, s)
	}
	return all
}

// Acuity writes a study of four-way answers. It also returns the same answers as a plain CSV file,
// which has a group for each distance.
func Acuity(seed uint64) (files Files, plain string, err error) {
	w := &acuityWriter{writer: newWriter(seed), distances: 1}
	if w.sometimes(3, "two distances") {
		w.distances = 2
	}
	sittings := w.makeSittings(2+w.IntN(2), w.distances)
	var text strings.Builder
	text.WriteString("patient,eye,visit,group,logmar,correct,trials\n")
	for _, s := range sittings {
		for i, level := range levels {
			fmt.Fprintf(&text, "P%d,%s,%d,%s,%g,%d,%d\n",
				s.patient, []string{"OD", "OS"}[s.side], s.visit+1, distances[s.distance], level, s.right[i], trials)
		}
	}
	file, err := w.save(w.layOut(sittings), "acuity")
	w.files.Own = []File{file}
	return w.files, text.String(), err
}

type acuityWriter struct {
	*writer
	distances int
}

// answers is what one row says.
type answers struct {
	sitting
	level, trial int
}

func (w *acuityWriter) layOut(sittings []sitting) *sheet {
	form := w.pick("counts", "wrong answers", "proportions", "percentages", "fractions", "trials", "a column per level")
	rowsPerSitting, rowsPerLevel := len(levels), 1
	switch form {
	case "a column per level":
		rowsPerSitting = 1
	case "trials":
		rowsPerLevel = trials
	}
	var rows []answers
	for _, s := range sittings {
		for level := range rowsPerSitting {
			for trial := range rowsPerLevel {
				rows = append(rows, answers{sitting: s, level: level, trial: trial})
			}
		}
	}
	s := &sheet{rows: make([][]cell, len(rows))}
	add := func(header string, value func(answers) cell) {
		s.add(column{header: header}, func(row int) cell { return value(rows[row]) })
	}
	w.addIdentity(add)
	if form == "a column per level" {
		for i, level := range levels {
			add("logMAR "+strconv.FormatFloat(level, 'f', 1, 64), func(a answers) cell { return fraction(a.right[i]) })
		}
	} else {
		w.addLevel(add)
		w.addAnswers(add, form)
	}
	if form != "trials" && w.sometimes(3, "rows pasted twice") {
		w.pasteTwice(s, min(len(rows)/2, 1+w.IntN(12)))
	} else {
		s.merged = w.sometimes(3, "merged patients")
	}
	if !s.merged && w.sometimes(2, "any order") {
		w.shuffle(s)
	}
	return s
}

func fraction(right int) cell { return text(fmt.Sprintf("%d/%d", right, trials)) }

type adder func(header string, value func(answers) cell)

func (w *acuityWriter) addIdentity(add adder) {
	patient, sides := w.patientHeader(), w.sideLabels()
	if w.sometimes(10, "an unknown patient") {
		patient = "Who"
		w.answer("col=patient=Who")
	}
	add(patient, func(a answers) cell { return text("P" + strconv.Itoa(a.patient)) })
	add(w.pick("Eye", "Side"), func(a answers) cell { return text(sides[a.side]) })
	header, label := w.visitColumn()
	add(header, func(a answers) cell { return label(a.patient, a.visit) })
	if w.distances == 1 {
		return
	}
	if header = w.pick("Distance", "Test distance", "Setup"); header == "Setup" {
		w.answer("col=condition=Setup")
	}
	add(header, func(a answers) cell { return text(distances[a.distance]) })
}

func (w *acuityWriter) addLevel(add adder) {
	header := w.pick("logMAR", "Letter size (logMAR)", "Stimulus logMAR", "logMAR", "Step")
	if header == "Step" {
		w.answer("col=logmar=Step")
	}
	add(header, func(a answers) cell { return number(levels[a.level]) })
	if w.sometimes(3, "a size in pixels") {
		add("Pixels", func(a answers) cell { return number(math.Round(20 * math.Pow(10, levels[a.level]))) })
	}
}

func (w *acuityWriter) addAnswers(add adder, form string) {
	right := func(scale float64) func(answers) cell {
		return func(a answers) cell { return number(scale * float64(a.right[a.level])) }
	}
	switch form {
	case "trials":
		words := strings.Fields(w.pick("0 1", "FALSE TRUE", "no yes"))
		add("Orientation", func(answers) cell { return text([]string{"up", "down", "left", "right"}[w.IntN(4)]) })
		add("RT", func(answers) cell { return number(toStep(0.4+w.Float64(), 0.001)) })
		add(w.pick("Correct", "key_resp.corr"), func(a answers) cell {
			if a.trial < a.right[a.level] {
				return text(words[1])
			}
			return text(words[0])
		})
		return
	case "fractions":
		add("Correct", func(a answers) cell { return fraction(a.right[a.level]) })
		return
	case "wrong answers":
		add("Right", right(1))
		add("Wrong", func(a answers) cell { return number(float64(trials - a.right[a.level])) })
		return
	case "proportions":
		add(w.pick("Correct", "Proportion correct"), right(1.0/trials))
	case "percentages":
		add(w.pick("Correct", "% correct", "percCorrect"), right(100.0/trials))
	default:
		add(w.pick("Correct", "N correct", "Number of correct answers"), right(1))
	}
	add(w.pick("Trials", "N", "Total trials"), func(answers) cell { return number(trials) })
}
