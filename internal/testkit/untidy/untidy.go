// Package untidy writes a synthetic study whose truth is known in the forms that clinics keep theirs in.
// A seed picks the values and one combination of forms.
package untidy

import (
	"math/rand/v2"
	"slices"
)

// Files is one way to keep a study.
type Files struct {
	Own    []File // to be stacked
	Joined []File
	Forms  []string // in words, for a failure's message

	// Answers are the flags, as name=value, that settle the forms which are ambiguous. It is nil if none is.
	Answers []string
}

// File is a file's name and content.
type File struct {
	Name    string
	Content []byte
}

// writer makes the choices for one study.
type writer struct {
	*rand.Rand
	files Files
}

func newWriter(seed uint64) *writer { return &writer{Rand: rand.New(rand.NewPCG(seed, 12))} }

// pick chooses one of some forms, and records it.
func (w *writer) pick(forms ...string) string {
	form := forms[w.IntN(len(forms))]
	if form != "" && !slices.Contains(w.files.Forms, form) {
		w.files.Forms = append(w.files.Forms, form)
	}
	return form
}

// sometimes chooses a form in one study of so many.
func (w *writer) sometimes(oneIn int, form string) bool {
	return w.IntN(oneIn) == 0 && w.pick(form) == form
}

func (w *writer) answer(flag string) {
	if !slices.Contains(w.files.Answers, flag) {
		w.files.Answers = append(w.files.Answers, flag)
	}
}
