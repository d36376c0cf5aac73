package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"iolbench/internal/page"
	"iolbench/loaders"
)

// Request is a study under the settings of one piece of work.
type Request struct {
	*Study
	Settings Settings
	View     View // the one that is being built; the zero value for none

	declined  []Unused
	spellsOut bool // it is for a document, where al<22 would not do
}

// Decline records that a setting, if it was given, has nothing to act on here.
// The reason completes "--flag does not apply: ...".
func (r *Request) Decline(setting *Setting, why string) {
	isThis := func(u Unused) bool { return u.Setting == setting }
	if r.Settings.Has(setting) && !slices.ContainsFunc(r.declined, isThis) {
		r.declined = append(r.declined, r.Settings.Unused(setting, why))
	}
}

// Text is a setting's value as it was given, or else its default for this study and view.
func (r *Request) Text(setting *Setting) string {
	if setting.DefaultFor == nil || r.Settings.Has(setting) || r.Study == nil || r.Data == nil {
		return r.Settings.Text(setting)
	}
	return setting.DefaultFor(r)
}

// Flipped returns the settings with a switch turned the other way.
func (r *Request) Flipped(setting *Setting) (Settings, error) {
	isOn := func(r *Request) bool {
		text := r.Text(setting)
		return text != "" && !isOff(text)
	}
	byDefault := &Request{Study: r.Study, Settings: r.Settings.Without(setting), View: r.View}
	if isOn(byDefault) != isOn(r) {
		return byDefault.Settings, nil
	}
	return r.Settings.With(setting, strconv.FormatBool(!isOn(r)))
}

// Alpha is the significance level.
func (r *Request) Alpha() float64 { return Alpha.In(r.Settings) }

// Analysed is a request with its kind's analysis. Every view is built from one.
type Analysed struct {
	*Request
	Analysis Analysis
	Overview Overview
}

// Analyse has the study's kind settle which rows and items count. The study must have a file.
func (s *Study) Analyse(ctx context.Context, settings Settings) (*Analysed, error) {
	return (&Request{Study: s, Settings: settings}).analyse(ctx)
}

func (r *Request) analyse(ctx context.Context) (*Analysed, error) {
	if err := r.checkPrivacy(); err != nil {
		return nil, err
	}
	r.declineIdleReading()
	analysis, err := r.Kind.Analyse(ctx, r)
	if err != nil {
		return nil, err
	}
	overview := analysis.Overview()
	if r.Changes != nil {
		overview.Provisos = slices.Concat(r.Changes(r), overview.Provisos)
	}
	return &Analysed{Request: r, Analysis: analysis, Overview: overview}, nil
}

func (r *Request) declineIdleReading() {
	isWorkbook := func(file loaders.File) bool { return file.Sheet != "" }
	if !slices.ContainsFunc(r.Data.Files, isWorkbook) {
		why := "no file is a workbook"
		if slices.ContainsFunc(r.Data.Joined, isWorkbook) {
			why = "a joined workbook's sheet is named as in --join FILE#SHEET"
		}
		r.Decline(Sheet.Setting, why)
	}
	if !slices.ContainsFunc(r.Data.Sources(), func(file loaders.File) bool { return !isWorkbook(file) }) {
		r.Decline(Encoding.Setting, "a workbook states its own encoding")
	}
}

// Basis says which data the numbers rest on, and how many rows are in and out.
func (a *Analysed) Basis() []string {
	basis := append([]string{a.Name()}, a.Overview.Basis...)
	if where := Where.In(a.Settings); where != "" {
		basis = append(basis, "where "+a.ShownFilter(where))
	}
	return basis
}

// Notices are what a reader should know about the data, whatever the view.
func (a *Analysed) Notices() []page.Notice {
	var notices []page.Notice
	for _, text := range a.Data.Notes {
		notices = append(notices, page.Notice{Topic: page.Reading, Text: text})
	}
	for _, kind := range a.UnaskedKinds(a.Settings) {
		text := fmt.Sprintf("The data hold another study too: --%s %s.", Which.Flag, kind.Profile().Name)
		notices = append(notices, page.Notice{Topic: page.OtherStudy, Text: text})
	}
	notices = append(notices, a.Overview.Account.notices()...)
	for _, text := range a.Overview.Caveats {
		notices = append(notices, page.Notice{Topic: page.Caveat, Text: text})
	}
	return notices
}
