package bedside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/loaders"
	"iolbench/stats/psychometric"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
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

	earlier []savedTest // since the program began
	carried string      // the patient whose eye and lens were left in the form by a save
}

// savedTest is one that later tests of its eye are compared with.
type savedTest struct {
	acuity.Entry
	settings study.Settings
}

func newAcuityCheck(settings study.Settings) *acuityCheck {
	c := &acuityCheck{settings: settings, scale: acuity.LogMAR}
	c.level = c.add("Level", "logMAR", "", false)
	c.right = c.add("Right", "", "", false)
	c.total = c.add("Total", "", "", false)
	c.scaleName = c.add("Scale", "<- ->", "logMAR", false)
	c.guess = c.add("Guessing", "", cmp.Or(settings.Text(acuity.Guess.Setting), "1/4"), false)
	c.patient = c.add(patientLabel, "", "", true)
	c.eye = c.add("Eye", "OD, OS", "", true)
	c.visit = c.add("Visit", "or now", "", true)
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
		f.Set("")
		f.problem = ""
	}
	c.entries, c.focus, c.carried = nil, 0, ""
}

// saved keeps the patient, the eye and the lens, for another visit.
func (c *acuityCheck) saved(stored store.Entry) string {
	e := c.entry()
	e.Visit = cmp.Or(e.Visit, stored.Stamp)
	c.earlier = append(c.earlier, savedTest{Entry: e, settings: c.settings})
	c.clear()
	c.patient.Set(e.Patient)
	c.eye.Set(e.Eye)
	c.lens.Set(e.Lens)
	c.carried = e.Patient
	return "Type their next test, or " + keys.Clear.Name() + " for another patient."
}

// comparedWith is the cohort, with what has been saved of this patient since.
func (c *acuityCheck) comparedWith() *acuity.Reference {
	reference := c.reference
	for _, test := range c.earlier {
		if loaders.Identity(test.Patient) == loaders.Identity(c.patient.Value()) {
			reference = reference.With(test.Entry, test.settings)
		}
	}
	return reference
}

func (c *acuityCheck) actions() keys.Actions {
	return keys.Actions{
		keys.NextField.Calls(c.next).Hinted("next"),
		keys.TallyRight.Calls(func() { c.record(1, 1) }).Hinted("right"),
		keys.TallyWrong.Calls(func() { c.record(0, 1) }).Hinted("wrong"),
		keys.TakeBack.Calls(func() { c.entries = c.entries[:max(0, len(c.entries)-1)] }).Hinted("undo"),
	}
}

func (c *acuityCheck) leave() (keys.Key, string) { return keys.EyeCheck, "eye check" }

// command turns the scale. It lets a space stand for Enter, and so too the colon and the slash of "0.3:17/20".
func (c *acuityCheck) command(k tea.KeyPressMsg) bool {
	switch at := c.focused(); {
	case at == c.scaleName && keys.Left.Is(k):
		c.turnScale(-1)
	case at == c.scaleName && (keys.Right.Is(k) || k.Text == " "):
		c.turnScale(1)
	case at == c.scaleName: // nothing can be typed there
	case k.Text == " " && !at.words, k.Text == "/" && at == c.right, k.Text == ":" && at == c.level:
		c.next()
	default:
		return false
	}
	return true
}

func (c *acuityCheck) next() {
	switch c.focused() {
	case c.scaleName:
		c.goTo(c.level)
	case c.total:
		c.addLevel()
	case c.level:
		if _, ok := c.readLevel(); ok {
			c.step(1)
		}
	default:
		c.step(1)
	}
}

func (c *acuityCheck) turnScale(by int) {
	at := slices.Index(acuity.Scales, c.scale)
	c.scale = acuity.Scales[ui.Cycle(at, by, len(acuity.Scales))]
	c.scaleName.Suggest(c.scale.Title)
	c.level.unit = c.scale.Title
	c.level.Set("")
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
		c.right.Set("")
		c.level.Suggest(c.suggestion())
	}
}

// suggestion is the next level: it repeats the user's last step, or else goes where the fit needs one.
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
	if c.carried != "" && c.patient.Value() != c.carried { // they were the last patient's
		c.eye.Set("")
		c.lens.Set("")
		c.carried = ""
	}
	c.check = nil
	c.guess.problem = ""
	settings, err := c.settings.With(acuity.Guess.Setting, c.guess.Value())
	if err != nil {
		c.guess.problem = "give a rate such as 1/4"
		return
	}
	c.settings = settings
	if c.filled() {
		c.check = acuity.Check(settings, c.entry(), c.comparedWith())
	}
}

func (c *acuityCheck) toSave() (store.Entry, error) {
	if c.check == nil {
		return store.Entry{}, errors.New("there is no result yet")
	}
	entry, err := c.entry().ToSave(c.settings)
	if err != nil {
		c.refuse(c.patient, errNoPatient)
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
