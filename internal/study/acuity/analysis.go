package acuity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/psychometric"
)

// analysis is an acuity study under one value of the settings.
type analysis struct {
	*study.Request
	key    fitsKey
	scale  Scale
	fits   *fits
	picked []*fit   // in order of threshold
	shown  partText // gives the labels as they may be printed
}

func analyse(ctx context.Context, r *study.Request) (*analysis, error) {
	a := &analysis{Request: r, scale: scaleOf(r.Data)}
	a.key.sittingsKey = sittingsKey{
		rows:  study.RowKeyOf(r, ""),
		where: study.Where.In(r.Settings),
		by:    study.By.In(r.Settings),
	}
	a.key.modelKey = modelKeyIn(r.Settings)
	var err error
	if a.fits, err = fitsStage.Get(ctx, r.Study, a.key); err != nil {
		return nil, err
	}
	a.shown = a.fits.names.shown(r)
	if a.picked, err = a.applyPicks(ctx); err != nil {
		return nil, err
	}
	dividesAFit := slices.ContainsFunc(a.fits.all, func(s *sitting) bool { return s.label.parts[byPart] })
	ordersAMatrix := study.Order.In(r.Settings) == study.ByGroup
	if !dividesAFit && !ordersAMatrix && !slices.Contains(r.View.Settings, study.By.Setting) {
		r.Decline(study.By.Setting, "this view shows no groups; to see one alone, use --where")
	}
	return a, nil
}

// Ready says why there is nobody to analyse, if there is not.
func (a *analysis) Ready() error {
	switch {
	case len(a.picked) > 0:
		return nil
	case len(a.fits.all) > 0 && a.key.where != "":
		return errors.New("none of the picked patients passes the filter")
	case len(a.fits.all) > 0:
		return errors.New("no patient is picked")
	case slices.Contains(a.fits.fates, filtered):
		return errors.New("the filter leaves no patients")
	}
	return errors.New("no row has a stimulus and an answer; the data view says why")
}

// nameOf is a fit's name as it may be printed.
func (a *analysis) nameOf(f *fit) string { return a.fits.names.write(f.sitting, a.shown) }

// eyeOf is how --exclude names a fit's eye.
func (a *analysis) eyeOf(f *fit) string {
	name := a.fits.names.inFile(f.id, personPart)
	if f.id[eyePart] >= 0 {
		name += " " + a.fits.names.inFile(f.id, eyePart)
	}
	return name
}

// partLabel is one part of an identity as it may be printed.
func (a *analysis) partLabel(id identity, part int) string {
	if id[part] < 0 {
		return "(none)"
	}
	return a.shown(id, part)
}

// markedName is a fit's name with its marks.
func (a *analysis) markedName(f *fit) string { return a.nameOf(f) + markOf(&f.Fit) }

// nounFor is "patient" only if each has one fit.
func nounFor(fits []*fit) string {
	if slices.ContainsFunc(fits, func(f *fit) bool { return slices.Contains(f.label.parts[:], true) }) {
		return "fit"
	}
	return "patient"
}

// fates are those of the rows, with the picks allowed for.
func (a *analysis) fates() []study.Exclusion {
	if len(a.picked) == len(a.fits.inOrder) {
		return a.fits.fates
	}
	fates := slices.Clone(a.fits.fates)
	mark := func(fits []*fit, fate study.Exclusion) {
		for _, f := range fits {
			for _, row := range f.rows {
				fates[row] = fate
			}
		}
	}
	mark(a.fits.inOrder, unpicked)
	mark(a.picked, study.Included)
	return fates
}

// Overview implements [study.Analysis].
func (a *analysis) Overview() study.Overview {
	account := study.NewAccount(a.Data, a.fates(), a.fits.choice.Reasons(reasons))
	account.Explain = func(row int32) string {
		if a.fits.fates[row] != incomplete {
			return a.fits.choice.Explain(row)
		}
		return "no value for " + strings.Join(missingAnswers(a.Data, row), ", ")
	}
	if len(a.picked) == 0 {
		return study.Overview{Account: account, Basis: []string{account.Headline("0 patients")}}
	}
	count := say.Plural(len(a.fits.inOrder), nounFor(a.fits.inOrder))
	if len(a.picked) < len(a.fits.inOrder) {
		count = say.Count(len(a.picked)) + " of " + count
	}
	return study.Overview{
		Account:  account,
		Basis:    say.NonEmpty(account.Headline(count), a.VisitBasis(a.fits.choice, a.picked[0].rows), a.modelName()),
		Provisos: say.NonEmpty(a.fits.choice.Proviso()),
		Caveats:  a.fits.caveats,
	}
}

// modelName is that of the picked fits, of which there must be one.
func (a *analysis) modelName() string {
	name := "guess " + cmp.Or(sharedGuess(a.picked), "from file") + a.key.extras()
	if slips := count(a.picked, (*fit).hasSlips); slips > 0 {
		name += ", slips (" + slipsMark + ") in " + say.Count(slips)
	}
	return name
}

// sharedGuess writes the guessing rate of some fits, or is "" if they have several.
func sharedGuess(fits []*fit) string {
	if slices.ContainsFunc(fits, func(f *fit) bool { return f.Guess != fits[0].Guess }) {
		return ""
	}
	return guessText(fits[0].Guess)
}

func guessText(guess float64) string {
	if n := 1 / guess; guess > 0 && math.Abs(n-math.Round(n)) < 5e-7 {
		return "1/" + page.Fixed(n, 0)
	}
	return fmt.Sprintf("%.4g", guess)
}

// extras names what every fit has that the paper's model does not.
func (key modelKey) extras() string {
	extras := ""
	if key.lapse.rate > 0 {
		extras += fmt.Sprintf(", lapse %g", key.lapse.rate)
	}
	if key.link != psychometric.Logit {
		extras += ", " + string(key.link)
	}
	return extras
}
