package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/store"
)

// patientLabel is that of the one field which a draft never holds.
const patientLabel = "Patient"

// draft is the form's fields, but for the patient.
func (f *form) draft() store.Form {
	fields := map[string]string{}
	for _, item := range f.fields {
		if item.label != patientLabel {
			fields[item.label] = item.Value()
		}
	}
	return store.Form{Fields: fields}
}

func (f *form) restore(draft store.Form) {
	for _, item := range f.fields {
		item.set(draft.Fields[item.label], false)
	}
}

// KeepDraft keeps what is typed at the bedside and not saved, unless the user chose to quit and lose it.
func (m *Model) KeepDraft() error {
	if m.options.Drafts == "" || m.hasQuit || m.bedside == nil || !m.bedside.unsaved() {
		return nil
	}
	draft := store.Draft{Time: time.Now(), Forms: map[string]store.Form{}}
	for _, c := range m.bedside.checks {
		if c.filled() {
			draft.Forms[c.kind()] = c.draft()
		}
	}
	return m.options.Drafts.Keep(draft)
}

func (m *Model) lookForDraft() tea.Cmd {
	if m.options.Drafts == "" {
		return nil
	}
	_, cmd := m.jobs.start("", func(context.Context) func() tea.Cmd {
		draft, err := m.options.Drafts.Take()
		return func() tea.Cmd {
			if err != nil {
				return m.warn("Unsaved answers could not be brought back: " + err.Error())
			}
			return m.offerDraft(draft)
		}
	})
	return cmd
}

// offerDraft fills the forms at once, so that a second drop before the answer loses nothing.
func (m *Model) offerDraft(draft *store.Draft) tea.Cmd {
	if draft == nil {
		return nil
	}
	b := m.ensureBedside()
	for i, c := range b.checks {
		if form, isKept := draft.Forms[c.kind()]; isKept {
			c.restore(form)
			b.current = i
		}
	}
	u := &menu{title: "Unsaved answers", instant: true}
	u.intro = "The connection dropped on " + draft.Time.Local().Format("2 January at 15:04") +
		", during a bedside check. Its answers were kept without the patient's label. Bring them back?"
	u.add("yes", "go on with that check", m.openBedside)
	u.add("no", "forget them", func() tea.Cmd {
		m.bedside = nil
		return m.askAboutShown()
	})
	return m.push(u)
}
