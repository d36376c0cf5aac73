package refraction

import (
	"slices"

	"iolbench/loaders"
)

// timeRefractions gives a time to the refractions whose header has none, where their place shows it.
func timeRefractions(sheet *loaders.Sheet) {
	exports := biometerExports(sheet)
	for i, c := range sheet.Columns {
		switch {
		case !isUntimed(c):
		case exports[c.Origin().File] && (isRefraction(c) || c.Role == loaders.Visit || c.Role == bcva):
			c.Retime(loaders.When{Phase: loaders.BeforeSurgery})
			if c.Role == nil {
				c.As = "not used: in a biometer's export it is from before surgery"
			}
		case exports[c.Origin().File] && c.Role == nil:
			c.RuledOut = true // one of its many measurements
		case c.Role == Cylinder && i > 0 && loaders.Split(sheet.Columns[i-1].Header).HasAny(loaders.Words{"sph", "sphere"}):
			c.Retime(sheet.Columns[i-1].When)
		}
	}
}

// biometerExports finds the files that have biometry, and nothing from after surgery.
func biometerExports(sheet *loaders.Sheet) map[int]bool {
	exports := map[int]bool{}
	for _, c := range sheet.All(func(c *loaders.Column) bool { return c.Role == AL }) {
		file := c.Origin().File
		isFromSurgery := func(other *loaders.Column) bool {
			isLater := other.Role == IOLPower || holdsFormula(other) || other.When.Phase == loaders.AfterSurgery ||
				other.Assigned() && isRefraction(other)
			return other.Origin().File == file && isLater && other.Filled > 0
		}
		isOutcome := func(other *loaders.Column) bool { return other.Origin().File != file && isRefraction(other) }
		hasOtherOutcome := hasBiometersHeaders(sheet, file) && sheet.First(isOutcome) != nil
		exports[file] = hasOtherOutcome || sheet.First(isFromSurgery) == nil
	}
	return exports
}

// hasBiometersHeaders recognises the IOLMaster's names for the patient and the eye.
func hasBiometersHeaders(sheet *loaders.Sheet, file int) bool {
	return slices.ContainsFunc(sheet.FileHeaders(file), func(header string) bool {
		return header == "Pat_ID" || header == "Eye_Side"
	})
}
