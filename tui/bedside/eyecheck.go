package bedside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/internal/study/refraction"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/iol"
	"iolbench/tui/keys"
	"iolbench/tui/pane"
	"iolbench/tui/ui"
)

// eyeCheck is the form for one operated eye.
type eyeCheck struct {
	form
	roles              map[*field]*loaders.Role
	constants          map[*field]iol.Constant
	lens, patient, eye *field

	settings  study.Settings        // as the form began
	typed     study.Settings        // with the constants in its fields
	reference *refraction.Reference // nil with no cohort
	entry     refraction.Entry
	page      *page.Page
	err       error
}

func newEyeCheck(settings study.Settings) *eyeCheck {
	c := &eyeCheck{settings: settings, roles: map[*field]*loaders.Role{}, constants: map[*field]iol.Constant{}}
	measure := func(label, unit string, role *loaders.Role) { c.roles[c.add(label, unit, "", false)] = role }
	measure("Length", "mm", refraction.AL)
	measure("K1", "D", refraction.K1)
	measure("K2", "D", refraction.K2)
	measure("ACD", "mm", refraction.ACD)
	measure("IOL power", "D", refraction.IOLPower)
	c.constants[c.add("A-constant", "", "", false)] = iol.A
	measure("Sphere", "or SEQ", refraction.Sphere)
	measure("Cylinder", "D", refraction.Cylinder)
	c.lens = c.add("Lens", "", "", true)
	c.patient = c.add(patientLabel, "", "", true)
	c.eye = c.add("Eye", "OD, OS", "", true)
	for _, own := range []iol.Constant{iol.SF, iol.PACD, iol.A0} {
		c.constants[c.add(string(own), "if any", "", false)] = own
	}
	return c
}

func (c *eyeCheck) kind() string  { return refraction.Name }
func (c *eyeCheck) title() string { return "one eye's outcome" }
func (c *eyeCheck) forgetCohort() { c.reference = nil }

func (c *eyeCheck) prepare(ctx context.Context, s *study.Study, settings study.Settings) (func(), error) {
	reference, err := refraction.NewReference(ctx, s, settings)
	return func() { c.reference = reference }, err
}

func (c *eyeCheck) cohort() string {
	if c.reference == nil {
		return ""
	}
	return c.reference.Name
}

func (c *eyeCheck) fields() *form { return &c.form }

func (c *eyeCheck) filled() bool {
	return slices.ContainsFunc(c.form.fields, func(f *field) bool { return c.roles[f] != nil && f.Value() != "" })
}

// clear keeps the lens and its constants, which the next eye is likely to share.
func (c *eyeCheck) clear() {
	for _, f := range c.form.fields {
		if c.constants[f] == "" && f != c.lens {
			f.Set("")
		}
	}
	c.focus = 0
}

func (c *eyeCheck) saved(store.Entry) string {
	c.clear()
	return "The form is clear for the next eye."
}

func (c *eyeCheck) actions() keys.Actions {
	return keys.Actions{keys.NextField.Calls(c.next).Hinted("next")}
}

func (c *eyeCheck) leave() (keys.Key, string) { return keys.AcuityCheck, "acuity check" }

// command lets a space after a number stand for Enter.
func (c *eyeCheck) command(k tea.KeyPressMsg) bool {
	ends := k.Text == " " && !c.focused().words
	if ends {
		c.next()
	}
	return ends
}

func (c *eyeCheck) next() {
	if _, err := c.read(c.focused()); err != nil {
		c.refuse(c.focused(), err)
	} else {
		c.step(1)
	}
}

// read returns a field's number. An empty field and a field of words have no error.
func (c *eyeCheck) read(f *field) (float64, error) {
	if f.words || f.Value() == "" {
		return 0, nil
	}
	if role := c.roles[f]; role != nil {
		return role.Parse(f.Value())
	}
	x, isNumber := table.ParseNumber(f.Value())
	if !isNumber {
		return 0, errors.New("not a number")
	}
	return x, refraction.CheckConstant(c.constants[f], x)
}

func (c *eyeCheck) update() {
	c.entry = refraction.Entry{
		Patient: c.patient.Value(),
		Eye:     c.eye.Value(),
		Lens:    c.lens.Value(),
		Values:  map[*loaders.Role]float64{},
	}
	constants := c.settings.Texts(refraction.Constant.Setting)
	var invalid *field
	for _, f := range c.form.fields {
		switch x, err := c.read(f); {
		case err != nil:
			invalid = f
			if f != c.focused() { // what is still being typed is not yet wrong
				f.problem = err.Error()
			}
		case f.words || f.Value() == "":
		case c.constants[f] != "":
			constants = append(constants, fmt.Sprintf("%s=%g", c.constants[f], x))
			f.problem = ""
		default:
			c.entry.Values[c.roles[f]] = x
			f.problem = ""
		}
	}
	c.page = nil
	if c.typed, c.err = c.settings.With(refraction.Constant.Setting, constants...); c.err != nil {
		return
	}
	c.page, c.err = refraction.Check(c.typed, c.entry, c.reference)
	if invalid != nil && c.err == nil {
		c.page, c.err = nil, errors.New(invalid.label+" is not yet a possible value")
	}
}

func (c *eyeCheck) toSave() (store.Entry, error) {
	entry, err := c.entry.ToSave(c.typed)
	if c.err == nil && err != nil {
		c.refuse(c.patient, errNoPatient)
	}
	return entry, cmp.Or(c.err, err)
}

func (c *eyeCheck) entered(int) []draw.Line { return nil }

func (c *eyeCheck) result(width, _ int) []draw.Line {
	if c.page == nil {
		return append(ui.Paragraphs(draw.Plain, width,
			"Type the eye's biometry, the power implanted, the lens's A-constant and the refraction achieved, "+
				"with Enter after each. Only Haigis needs the ACD.",
			"With a cohort open, name one of its lenses and leave the constant empty to use the optimised ones."),
			draw.Wrap(draw.Muted, ui.Sentence(c.err.Error()), width)...)
	}
	return slices.Concat(
		ui.Paragraphs(draw.Significant, width, c.page.Finding),
		pane.TableLines(c.page.Parts[0], width),
		[]draw.Line{nil},
		draw.Wrap(draw.Muted, strings.Join(c.page.Notes, " "), width))
}
