package astigmatism

import (
	"cmp"
	"fmt"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// addFormulas makes an item of each formula's errors. Of one that has predictions too, those are taken.
func (r *reading) addFormulas(columns []*loaders.Column) error {
	data, taken := r.sheet.Data, map[string]bool{}
	for _, c := range columns {
		isPrediction := func(other *loaders.Column) bool { return other.Role == Predicted && other.Item == c.Item }
		if !c.Used() {
			continue
		}
		if twin := r.sheet.First(isPrediction); twin != nil && c.Role != Predicted && r.sheet.Has(Cylinder) {
			c.Ignore(fmt.Sprintf("the error is worked out from %q", twin.Header))
			continue
		}
		errors, err := r.errorsOf(c)
		if err != nil {
			return err
		}
		if errors.x == nil {
			continue
		}
		name := study.Distinct(cmp.Or(parseHeader(c.Header).name, "Formula"), taken)
		item := &loaders.Field{Name: name, Header: name, Numbers: errors.sample().Lengths()}
		data.Items = append(data.Items, item)
		errorOf(item).add(data, xPart, errors.x.Numbers)
		errorOf(item).add(data, yPart, errors.y.Numbers)
		c.As = strings.Replace(cmp.Or(c.As, c.Role.About), "a formula", name, 1)
	}
	r.noteUnread()
	return nil
}

// errorsOf gives achieved minus predicted. It has no fields for a prediction with no outcome.
func (r *reading) errorsOf(c *loaders.Column) (vectors, error) {
	switch outcomes, hasOutcomes := r.quantities[achieved]; {
	case c.Role == errorRole:
		return readCylinder(r.sheet, c).vectors(r.sheet), nil
	case c.Role == errorX:
		return r.readComponents(c)
	case !hasOutcomes:
		c.Ignore("no column is the cylinder that was achieved")
		return vectors{}, nil
	default:
		isNamesake := func(other *loaders.Column) bool { return other != c && other.Role == c.Role && other.Item == c.Item }
		if r.sheet.First(isNamesake) != nil {
			return vectors{}, fmt.Errorf("%s has the same name as another formula; "+
				"give each its own, or give --col ignore=HEADER", c.Describe())
		}
		errors, predictions := newVectors(r.sheet.Data.Rows()), r.quantities[quantityOf(c)]
		for row := range int32(r.sheet.Data.Rows()) {
			errors.set(row, outcomes.at(row).Minus(predictions.at(row)))
		}
		return errors, nil
	}
}

// readComponents pairs an x with the y of its name, or else with the column after it.
func (r *reading) readComponents(x *loaders.Column) (vectors, error) {
	y := cmp.Or(
		r.sheet.First(func(c *loaders.Column) bool { return c.Role == errorY && c.Item == x.Item }),
		r.sheet.First(func(c *loaders.Column) bool { return c.Role == errorY && c.Position == x.Position+1 }))
	if y == nil {
		return vectors{}, fmt.Errorf("no column is the y of %s; give --col %s=HEADER", x.Describe(), errorY.Name)
	}
	y.As = fmt.Sprintf("y of %q", x.Header)
	return vectors{x: r.sheet.ReadNumbers(x, ""), y: r.sheet.ReadNumbers(y, "")}, nil
}

// noteUnread says of each axis that was not needed, and of keratometry with none, that it is not used.
func (r *reading) noteUnread() {
	for _, c := range r.sheet.Columns {
		if (isAxis(c) || c.Role == sphere) && c.As == "" {
			c.Ignore("nothing needs it")
		} else if isKeratometry(c) && !quantityOf(c).isIn(r.sheet.Data) {
			c.Ignore("it has no axis")
		}
	}
}
