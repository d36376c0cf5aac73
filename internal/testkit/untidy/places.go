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
	s.add(column{header: patientHeader}, func(row int) cell { return text(fmt.Sprintf("P%03d", rows[row].eye().patient)) })
	if hasVisits {
		if w.visitLabel == nil {
			w.visitHeader, w.visitLabel = w.visitColumn()
		}
		s.add(column{header: w.visitHeader}, func(row int) cell { return w.visitLabel(rows[row].eye().patient, rows[row].visit) })
	}
	if !isSideBySide {
		s.add(column{header: w.pick("Eye", "Side", "Eye_Side")}, func(row int) cell { return text(sides[rows[row].eye().side]) })
		for _, m := range measures {
			s.add(m.column, func(row int) cell { return m.value(rows[row].eye(), rows[row].visit) })
		}
	}
	for side := 0; isSideBySide && side < len(sides); side++ {
		for _, m := range measures {
			s.add(column{heading: sides[side], header: m.joined()}, func(row int) cell {
				if e := rows[row].sides[side]; e != nil {
					return m.value(*e, rows[row].visit)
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
