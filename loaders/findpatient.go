package loaders

import "strconv"

// FindPatient looks for the column that pairs right eyes with left ones, if the patient's own does not.
// A file may number its eyes under "ID", and name its patients elsewhere.
func (s *Sheet) FindPatient() {
	const fewestPairs = 6 // by chance, all would be of opposite eyes in one column of 64
	sides, patients := s.With(Eye), s.With(Patient)
	if patients != nil && (patients.Assigned() || patients.repeatsALabel()) {
		return
	}
	for _, c := range s.Columns {
		isNamed := c.WasRival(Patient)
		isLabels := c.Role == nil && !(c.Numeric() && c.HasDecimals())
		if !isNamed && !isLabels || c.Assigned() {
			continue
		}
		switch pairs := s.countPairings(c, sides); {
		case isNamed && pairs >= 2:
			patients.Ignore(strconv.Quote(c.Header) + " is the patient, since it pairs the eyes")
			c.Become(Patient)
			return
		case pairs >= fewestPairs && (patients == nil || !c.Numeric()):
			s.AskRole(c, "pairs right eyes with left ones, as if it named the patient", Patient, Ignore)
			return
		}
	}
}

func (c *Column) repeatsALabel() bool {
	labels, filled := c.LeadingLabels()
	return len(labels) < filled
}

// countPairings counts the cells of a column that come twice, for opposite eyes.
// It is 0 if one comes twice for the same side.
func (s *Sheet) countPairings(c, sides *Column) int {
	if sides == nil {
		return 0
	}
	seen := map[[2]string]bool{}
	pairs := 0
	for row := range min(s.Table.Rows(), SampleRows) {
		label, side := c.Cells.Text(row), EyeLabel(sides.Cells.Text(row))
		if c.Cells.IsBlank(row) {
			continue
		}
		if seen[[2]string{label, side}] {
			return 0
		}
		if seen[[2]string{label, "OD"}] || seen[[2]string{label, "OS"}] {
			pairs++
		}
		seen[[2]string{label, side}] = true
	}
	return pairs
}
