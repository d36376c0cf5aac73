package untidy

import "fmt"

// place is what a row is of.
type place struct {
	sides [2]*eye // one is nil, unless both stand side by side
	visit int
}

func (p place) eye() eye {
	if p.sides[0] != nil {
		return *p.sides[0]
	}
	return *p.sides[1]
}

func places(eyes []eye, isSideBySide, hasVisits bool) []place {
	var all []place
	for i := range eyes {
		if !isSideBySide || i == 0 || eyes[i-1].patient != eyes[i].patient {
			all = append(all, place{visit: 1})
		}
		all[len(all)-1].sides[eyes[i].side] = &eyes[i]
	}
	if !hasVisits {
		return all
	}
	var both []place
	for _, p := range all {
		both = append(both, p, place{sides: p.sides}) // the late visit is listed first
	}
	return both
}

func (w *formulaWriter) layOut(eyes []eye, measures []measure, hasVisits bool, patientHeader string) *sheet {
	isSideBySide, sides := w.sometimes(3, "side by side"), w.sideLabels()
	rows := places(eyes, isSideBySide, hasVisits)
	s := &sheet{rows: make([][]cell, len(rows))}
	add := func(c column, value func(place) cell) {
		s.add(c, func(row int) cell { return value(rows[row]) })
	}
	add(column{header: patientHeader}, func(p place) cell { return text(fmt.Sprintf("P%03d", p.eye().patient)) })
	if hasVisits {
		if w.visitLabel == nil {
			w.visitHeader, w.visitLabel = w.visitColumn()
		}
		add(column{header: w.visitHeader}, func(p place) cell { return w.visitLabel(p.eye().patient, p.visit) })
	}
	if !isSideBySide {
		add(column{header: w.pick("Eye", "Side", "Eye_Side")}, func(p place) cell { return text(sides[p.eye().side]) })
		for _, m := range measures {
			add(m.column, func(p place) cell { return m.value(p.eye(), p.visit) })
		}
	}
	for side := 0; isSideBySide && side < len(sides); side++ {
		for _, m := range measures {
			add(column{heading: sides[side], header: m.joined()}, func(p place) cell {
				if e := p.sides[side]; e != nil {
					return m.value(*e, p.visit)
				}
				return cell{}
			})
		}
	}
	s.merged = w.sometimes(4, "merged patients")
	if !s.merged {
		w.shuffle(s)
	}
	return s
}
