package astigmatism

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// readCornea gives the astigmatism before or after surgery: from the two meridians, or else from their
// difference. It is nil if the file has none with an axis, or leaves open which meridian the axis is of.
func readCornea(sheet *loaders.Sheet, first, second, difference *loaders.Role) *cylinder {
	flat, steep, size := sheet.With(first), sheet.With(second), sheet.With(difference)
	owner := cmp.Or(size, steep, flat)
	if owner == nil {
		return nil
	}
	axisOf := func(meridian string) *loaders.Column {
		isItsAxis := func(c *loaders.Column) bool { return c.Role == Axis && strings.HasSuffix(c.Item, " "+meridian) }
		return companion(sheet, owner, isItsAxis)
	}
	// told is a column of axes whose header says "steep" or "flat", or nil.
	told := companion(sheet, owner, func(c *loaders.Column) bool { return c.Role == steepAxis })
	if told == nil {
		told = companion(sheet, owner, func(c *loaders.Column) bool { return c.Role == flatAxis })
	}
	var c *cylinder
	switch hasBoth := flat != nil && steep != nil; {
	case hasBoth && (told != nil || axisOf(second.Name) != nil || holdsAxes(steep)):
		c = meridians(sheet, steep, flat, cmp.Or(told, axisOf(second.Name)))
		if told == nil {
			c.checkRightAngles(sheet, axisOf(first.Name))
		}
	case hasBoth && (axisOf(first.Name) != nil || holdsAxes(flat)):
		c = meridians(sheet, flat, steep, axisOf(first.Name))
	case size != nil && (told != nil || axisOf(difference.Name) != nil || holdsAxes(size)):
		c = newCylinder(sheet, size)
		if axes := cmp.Or(told, axisOf(difference.Name)); axes != nil {
			c.readAxes(sheet, axes)
		}
	case hasBoth && axisOf("") != nil:
		askWhichMeridian(sheet, axisOf(""))
		return nil
	default:
		return nil
	}
	for row := 0; told != nil && row < len(c.sizes); row++ { // then the header gives the sign
		c.sizes[row] = math.Abs(c.sizes[row])
		if told.Role == flatAxis {
			c.sizes[row] = -c.sizes[row]
		}
	}
	c.hasSign = true
	return c
}

// meridians gives the power of the meridian whose axis is known, minus that of the other.
// That is the cylinder at the known axis, whichever of them is the steeper.
func meridians(sheet *loaders.Sheet, known, other, axes *loaders.Column) *cylinder {
	c := newCylinder(sheet, known)
	if axes != nil {
		c.readAxes(sheet, axes)
	}
	powers := inDioptres(sheet, known, c.sizes)
	others := inDioptres(sheet, other, sheet.ReadNumbers(other, other.Role.Name).Numbers)
	for row := range powers {
		c.sizes[row] = order.Decimal(powers[row] - others[row])
	}
	return c
}

// inDioptres converts the radii among a meridian's values, at the usual keratometer index.
func inDioptres(sheet *loaders.Sheet, column *loaders.Column, values []float64) []float64 {
	const powerOfAMillimetre = 337.5
	for row, x := range values {
		if x <= greatestRadius {
			values[row] = powerOfAMillimetre / x
		} else if x < leastPower {
			sheet.Reject(row, column, fmt.Sprint(x), errors.New("impossible as a cornea's power, and as its radius"))
			values[row] = math.NaN()
		}
	}
	return values
}

// checkRightAngles lists the corneas whose other meridian, if a column gives its axis, is not about square to the known one.
func (c *cylinder) checkRightAngles(sheet *loaders.Sheet, others *loaders.Column) {
	const leeway = 15 // degrees
	if others == nil {
		return
	}
	for row, other := range sheet.ReadNumbers(others, others.Role.Name).Numbers {
		switch own := c.axes[row]; {
		case math.IsNaN(own):
			c.axes[row] = math.Mod(other+90, 180)
		case own != listedAxis && c.sizes[row] != 0 && math.Abs(math.Remainder(own-other-90, 180)) > leeway:
			sheet.Reject(row, others, fmt.Sprint(other), fmt.Errorf("it is not square to the other meridian, at %g", own))
			c.axes[row] = listedAxis
		}
	}
	others.As = "axis of the other meridian"
}

func askWhichMeridian(sheet *loaders.Sheet, axis *loaders.Column) {
	sheet.AskRole(axis, "could be the axis of either meridian", steepAxis, flatAxis, loaders.Ignore)
}

// addOrientation classes each cornea by its steep meridian. A sphere is in no class.
func addOrientation(data *loaders.Dataset, corneas vectors) {
	classes := loaders.NewLabeller(orientation.Name, "")
	classes.Field.HasRole = true
	for row := range int32(data.Rows()) {
		cornea, class := corneas.at(row), ""
		switch fromVertical := order.Decimal(math.Abs(cornea.Axis() - 90)); {
		case !(cornea.Length() > 0):
		case fromVertical <= 30:
			class = "with-the-rule"
		case fromVertical >= 60:
			class = "against-the-rule"
		default:
			class = "oblique"
		}
		classes.Field.Codes = append(classes.Field.Codes, classes.Code(class))
	}
	data.Fields = append(data.Fields, classes.Field)
}
