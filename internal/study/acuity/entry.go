package acuity

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/stats/psychometric"
)

// savedRoles are the columns of a new file of entries.
var savedRoles = []*loaders.Role{loaders.Patient, loaders.Eye, loaders.Visit, logMARRole, Correct, Trials, alternatives}

// Entry is one test as typed in.
type Entry struct {
	Patient, Eye, Visit, Lens string
	Levels                    []psychometric.Level // in logMAR
	Scale                     Scale                // on which they were typed
}

// ToSave is the entry as a file takes it. With no visit named, the time keeps it apart from the patient's other tests.
func (e Entry) ToSave(s study.Settings) (store.Entry, error) {
	if e.Patient == "" {
		return store.Entry{}, store.ErrNoPatient
	}
	saved := store.Entry{
		Layout: Kind{}.Layout(s),
		Labels: map[*loaders.Role]string{
			loaders.Patient: e.Patient, loaders.Eye: loaders.EyeLabel(e.Eye), loaders.Visit: e.Visit, loaders.Lens: e.Lens,
		},
		Stamp: time.Now().Format(time.DateTime),
		Fit:   func(file *loaders.Ledger) (store.Fitted, error) { return e.fit(file, Guess.In(s)) },
	}
	if e.Lens != "" {
		saved.Extra = []*loaders.Role{loaders.Lens}
	}
	return saved, nil
}

func (e Entry) fit(file *loaders.Ledger, guess float64) (store.Fitted, error) {
	has, forms := file.Has, formsOf(file.Sheet)
	var fitted store.Fitted
	hasScale := slices.ContainsFunc(Scales, func(scale Scale) bool { return has(scale.role) })
	if !hasScale || !has(Correct) && !(has(Trials) && (has(incorrect) || has(shareRole))) {
		return fitted, errors.New("its columns are not those of this check, " +
			"which needs one for the level in logMAR, LogVA, decimal or Snellen, and one for the right answers")
	}
	if !has(alternatives) {
		fitted.Notice = fmt.Sprintf("The file has no column for the guessing rate, so %s is not saved. "+
			"One --guess will hold for all its tests.", guessText(guess))
	}
	for _, level := range psychometric.Pool(e.Levels) {
		if has(Trials) || has(incorrect) || forms.hasFractions {
			fitted.Rows = append(fitted.Rows, forms.rowOf(level, guess))
			continue
		}
		for trial := range level.Trials {
			one := psychometric.Level{X: level.X, Trials: 1}
			if trial < level.Correct {
				one.Correct = 1
			}
			fitted.Rows = append(fitted.Rows, forms.rowOf(one, guess))
		}
	}
	return fitted, nil
}

// forms is how a file writes its answers.
type forms struct {
	hasFractions bool // the right ones as 17/20
	// shares gives the roles that hold shares the unit of those: 1 or 100.
	shares map[*loaders.Role]float64
	// isOfWrong says that the column of shares holds those of the wrong answers.
	isOfWrong bool
}

func formsOf(sheet *loaders.Sheet) forms {
	f := forms{shares: map[*loaders.Role]float64{}}
	for _, role := range []*loaders.Role{Correct, incorrect, shareRole} {
		switch c := sheet.With(role); {
		case c == nil:
		case role == Correct && holdsFractions(c) && !strings.HasSuffix(c.Preview[0], "%"):
			f.hasFractions = true
		case role == shareRole || holdsShares(sheet, c):
			f.shares[role] = fullShare(c)
			f.isOfWrong = f.isOfWrong || role == shareRole && countsWrong(c)
		}
	}
	return f
}

func (f forms) rowOf(level psychometric.Level, guess float64) store.Row {
	choices := noGuessing
	if guess > 0 {
		choices = store.Number(1 / guess)
	}
	row := store.Row{
		logMARRole:   store.Number(level.X),
		logVARole:    store.Number(-level.X),
		decimalRole:  store.Number(decimalAcuity(level.X)),
		snellenRole:  strconv.Itoa(va.Feet) + "/" + store.Number(va.Feet/decimalAcuity(level.X)),
		Correct:      strconv.Itoa(level.Correct),
		Trials:       strconv.Itoa(level.Trials),
		incorrect:    strconv.Itoa(level.Trials - level.Correct),
		alternatives: choices,
	}
	for role, unit := range f.shares {
		share := float64(level.Correct) / float64(level.Trials)
		if role == incorrect || role == shareRole && f.isOfWrong {
			share = 1 - share
		}
		row[role] = store.Number(unit * share)
	}
	if f.hasFractions {
		row[Correct] += "/" + row[Trials]
	}
	return row
}
