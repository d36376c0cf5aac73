package study_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

func TestCancellingAnywhereGivesACleanError(t *testing.T) {
	biometry := []string{strings.Replace(studytest.WithFewSurgeons(synth.Biometry(80, 1)), "preop_seq", "target", 1)}
	errors := []string{string(synth.Errors(synth.Spheric[:3], 20, 1)), string(synth.Errors(synth.Spheric[:3], 30, 2))}
	answers := []string{string(synth.Acuity(2, 2, 1)), string(synth.Acuity(2, 2, 2))}
	for _, c := range []struct {
		files  []string
		flags  string
		except string // the views that do not apply
	}{
		{files: biometry, flags: "only=SRK/T,T2,Haigis"},
		{files: biometry, flags: "only=SRK/T,T2,Haigis eyes=both metric=mae where=al>21", except: "methods"},
		{files: errors, flags: "metric=medae", except: "surgeons trend audit"},
		{files: errors, flags: "test=sc zero", except: "surgeons trend audit"},
		{files: answers, flags: "except=P01"},
	} {
		settings := kit.Settings(t, strings.Fields(c.flags+" resamples=19 alpha=0.5")...)
		opened := kit.Open(t, c.files...)
		for _, view := range opened.Views() {
			if slices.Contains(strings.Fields(c.except), view.Name) {
				continue
			}
			t.Run(view.Name+" "+c.flags, func(t *testing.T) { cancelEverywhere(t, opened, view, settings) })
		}
	}
}

// cancelEverywhere also makes sure that a cancelled run leaves nothing half done in the cache.
func cancelEverywhere(t *testing.T, opened *study.Study, view study.View, settings study.Settings) {
	cold := func() *study.Study { return &study.Study{Kind: opened.Kind, Data: opened.Data} }
	want := outcome(cold(), view, settings)
	runs := testkit.CancelAtEveryCheck(t, func(ctx context.Context) error {
		s := cold()
		_, err := s.Build(ctx, view, settings)
		if got := outcome(s, view, settings); got != want {
			t.Fatalf("after a cancelled run: %.400s\nwant: %.400s", got, want)
		}
		return err
	})
	if runs == 0 {
		t.Error("the view never looks at its context")
	}
}

func TestCancellingWhileReadingGivesACleanError(t *testing.T) {
	input := studytest.Input(string(synth.Biometry(20_000, 1)))
	runs := testkit.CancelAtEveryCheck(t, func(ctx context.Context) error {
		_, err := kit.Kinds.Open(ctx, input, study.Settings{})
		return err
	})
	if runs == 0 {
		t.Error("reading never looks at its context")
	}
}
