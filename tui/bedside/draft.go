package bedside

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/store"
	"iolbench/tui/dialog"
	"iolbench/tui/ui"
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
		item.Set(draft.Fields[item.label])
	}
}

// KeepDraft keeps what is typed and not saved.
func (s *Screen) KeepDraft() error {
	if s.options.Drafts == "" || s.Unsaved() == "" {
		return nil
	}
	draft := store.Draft{Time: time.Now(), Forms: map[string]store.Form{}}
	for _, c := range s.checks {
		if c.filled() {
			draft.Forms[c.kind()] = c.draft()
		}
	}
	return s.options.Drafts.Keep(draft)
}

// LookForDraft offers the answers that an earlier run kept, if there are any.
func (s *Screen) LookForDraft() tea.Cmd {
	if s.options.Drafts == "" {
		return nil
	}
	return s.desk.Jobs.Run("", func(context.Context) ui.Outcome {
		draft, err := s.options.Drafts.Take()
		return func() tea.Cmd {
			if err != nil {
				return s.desk.Warn("Unsaved answers could not be brought back: " + err.Error())
			}
			return s.offerDraft(draft)
		}
	})
}

// offerDraft fills the forms at once, so that nothing is lost if the connection drops again before the answer.
func (s *Screen) offerDraft(draft *store.Draft) tea.Cmd {
	if draft == nil {
		return nil
	}
	s.makeChecks()
	for i, c := range s.checks {
		if form, isKept := draft.Forms[c.kind()]; isKept {
			c.restore(form)
			s.current = i
		}
	}
	intro := "The connection dropped on " + draft.Time.Local().Format("2 January at 15:04") +
		", during a bedside check. Its answers were kept without the patient's label. Bring them back?"
	question := dialog.NewQuestion(s.desk, "Unsaved answers", intro)
	question.Add("yes", "go on with that check", s.Open)
	question.Add("no", "forget them", func() tea.Cmd {
		s.desk.Close(s)
		s.checks = nil
		return s.sets.AskAbout()
	})
	return question.Open()
}
