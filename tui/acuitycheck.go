package tui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page/draw"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/stats/psychometric"
)

// acuityCheck is the form for one acuity test.
type acuityCheck struct {
	form
	level, right, total, scaleName, guess, patient, eye, visit, lens *field

	settings  study.Settings
	reference *acuity.Reference // nil with no cohort
	scale     acuity.Scale
	entries   []psychometric.Level // in logMAR, as entered
	check     *acuity.Result       // nil until there is one
}

func newAcuityCheck(settings study.Settings) *acuityCheck {
	c := &acuityCheck{settings: settings, scale: acuity.LogMAR}
	c.level, c.right, c.total = c.add("Level", "logMAR", "", false), c.add("Right", "", "", false), c.add("Total", "", "", false)
	c.scaleName, c.guess = c.add("Scale", "<- ->", "logMAR", false), c.add("Guessing", "", cmp.Or(settings.Text(acuity.Guess.Setting), "1/4"), false)
	c.patient, c.eye, c.visit = c.add(patientLabel, "", "", true), c.add("Eye", "OD, OS", "", true), c.add("Visit", "or now", "", true)
	c.lens = c.add("Lens", "if any", "", true)
	return c
}

func (c *acuityCheck) kind() string  { return acuity.Name }
func (c *acuityCheck) title() string { return "acuity" }
func (c *acuityCheck) forgetCohort() { c.reference = nil }

func (c *acuityCheck) prepare(ctx context.Context, s *study.Study, settings study.Settings) (func(), error) {
	reference, err := acuity.NewReference(ctx, s, settings)
	return func() { c.reference = reference }, err
}

func (c *acuityCheck) cohort() string {
	if c.reference == nil {
		return ""
	}
	return c.reference.Name
}

func (c *acuityCheck) fields() *form { return &c.form }
func (c *acuityCheck) filled() bool  { return len(c.entries) > 0 }

func (c *acuityCheck) clear() {
	for _, f := range []*field{c.level, c.right, c.patient, c.eye, c.visit, c.lens} {
		f.set("", false)
		f.problem = ""
	}
	c.entries, c.focus = nil, 0
}

func (c *acuityCheck) command(key string) bool {
	at := c.focused()
	switch {
	case key == "y" || key == "n":
		c.record(float64(strings.Count(key, "y")), 1)
	case key == "u":
		c.entries = c.entries[:max(0, len(c.entries)-1)]
	case at == c.scaleName:
		c.turnScale(key)
	case key != "enter" && key != "space" && (key != "/" || at != c.right) && (key != ":" || at != c.level):
		return false
	case at == c.total:
		c.addLevel()
	case at == c.level:
		if _, ok := c.readLevel(); ok {
			c.step(1)
		}
	default:
		c.step(1)
	}
	return true
}

func (c *acuityCheck) turnScale(key string) {
	by := map[string]int{"left": -1, "h": -1, "right": 1, "l": 1, "space": 1}[key]
	c.scale = acuity.Scales[(slices.Index(acuity.Scales, c.scale)+by+len(acuity.Scales))%len(acuity.Scales)]
	c.scaleName.set(c.scale.Title, true)
	if c.level.unit = c.scale.Title; by != 0 {
		c.level.set("", false)
	} else if key == "enter" {
		c.goTo(c.level)
	}
}

func (c *acuityCheck) readLevel() (float64, bool) {
	level, err := c.scale.Parse(c.level.Value())
	if c.level.Value() == "" {
		err = errors.New("type the level first")
	}
	if err != nil {
		c.refuse(c.level, err)
	}
	return level, err == nil
}

// record adds answers at the level in its field, which stays there for the next tally.
func (c *acuityCheck) record(right, total float64) bool {
	level, ok := c.readLevel()
	if ok {
		c.entries = append(c.entries, psychometric.Level{X: level, Correct: int(right), Trials: int(total)})
		c.goTo(c.level)
	}
	return ok
}

func (c *acuityCheck) addLevel() {
	right, errRight := acuity.Correct.Parse(c.right.Value())
	total, errTotal := acuity.Trials.Parse(c.total.Value())
	c.right.problem, c.total.problem = "", ""
	switch {
	case errRight != nil:
		c.refuse(c.right, errRight)
	case errTotal != nil || total == 0:
		c.refuse(c.total, cmp.Or(errTotal, errors.New("there must be a trial")))
	case right > total:
		c.refuse(c.right, fmt.Errorf("%g right is more than the %g trials", right, total))
	case c.record(right, total):
		c.right.set("", false)
		c.level.set(c.suggestion(), true)
	}
}

// suggestion carries on in the user's own stride, or else goes where the fit needs a level.
func (c *acuityCheck) suggestion() string {
	if n := len(c.entries); n > 1 && c.entries[n-1].X != c.entries[n-2].X {
		return c.scale.Text(2*c.entries[n-1].X - c.entries[n-2].X)
	}
	c.update()
	if c.check == nil {
		return ""
	}
	return c.scale.Text(c.check.Next)
}

func (c *acuityCheck) entry() acuity.Entry {
	return acuity.Entry{
		Patient: c.patient.Value(),
		Eye:     c.eye.Value(),
		Visit:   c.visit.Value(),
		Lens:    c.lens.Value(),
		Levels:  c.entries,
		Scale:   c.scale,
	}
}

func (c *acuityCheck) update() {
	c.check = nil
	c.guess.problem = ""
	settings, err := c.settings.With(acuity.Guess.Setting, c.guess.Value())
	if err != nil {
		c.guess.problem = "give a rate such as 1/4"
		return
	}
	c.settings = settings
	if c.filled() {
		c.check = acuity.Check(settings, c.entry(), c.reference)
	}
}

func (c *acuityCheck) toSave() (store.Entry, error) {
	if c.check == nil {
		return store.Entry{}, errors.New("there is no result yet")
	}
	entry, err := c.entry().ToSave(c.settings)
	if err != nil {
		c.refuse(c.patient, errors.New("name the patient, then ctrl+s"))
	}
	return entry, err
}

func (c *acuityCheck) draft() store.Form {
	draft := c.form.draft()
	draft.Answers = c.entries
	return draft
}

func (c *acuityCheck) restore(draft store.Form) {
	c.form.restore(draft)
	c.entries = draft.Answers
	isShown := func(scale acuity.Scale) bool { return scale.Title == c.scaleName.Value() }
	c.scale = acuity.Scales[max(0, slices.IndexFunc(acuity.Scales, isShown))]
	c.level.unit = c.scale.Title
}

func (c *acuityCheck) entered(height int) []draw.Line {
	if !c.filled() {
		return nil
	}
	lines := []draw.Line{nil, draw.Text(draw.Heading, " "+draw.Right(c.scale.Title, 8)+"   Right")}
	levels, last := psychometric.Pool(c.entries), c.entries[len(c.entries)-1].X
	at := slices.IndexFunc(levels, func(l psychometric.Level) bool { return l.X >= last-1e-9 })
	for _, level := range levels[scroll(0, at, height-2, len(levels)):] {
		line := draw.Text(draw.Plain, fmt.Sprintf(" %8s %7s", c.scale.Text(level.X), fmt.Sprintf("%d/%d", level.Correct, level.Trials)))
		if level == levels[at] {
			line = line.Add(draw.Muted, "  last")
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *acuityCheck) result(width, height int) (lines []draw.Line) {
	if c.check == nil {
		for _, text := range []string{"Type a level, then how many answers were right of how many, with Enter after each. For example:", "0.3 Enter 17 Enter 20 Enter, or 0.3 17/20 Enter",
			"Or type a level and tally each answer: y for right, n for wrong.", "Guessing is 1/4 for a four-way Landolt C, and 1/26 for letters."} {
			lines = append(append(lines, draw.Wrap(draw.Plain, text, width)...), nil)
		}
		return lines
	}
	plot := c.check.Plot
	lines = draw.Wrap(draw.Significant, c.check.Page.Finding, width)
	if c.check.Fit.HasThreshold() {
		lines = append(draw.Flow(draw.Significant, []string{"Acuity: " + plot.Inset[0], plot.Inset[1]}, ", ", width),
			draw.Flow(draw.Heading, append(plot.Inset[2:], "status "+string(c.check.Fit.Status)), ", ", width)...)
	}
	for _, note := range c.check.Page.Notes {
		lines = append(lines, draw.Wrap(draw.Plain, note, width)...)
	}
	return append(append(lines, nil), draw.Plot(plot, draw.PlotOptions{Width: width, Height: height - len(lines) - 1, Cursor: -1})...)
}
