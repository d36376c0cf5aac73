package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/store"
	"iolbench/internal/study"
)

// checkFlags are those that both checks have.
type checkFlags struct {
	patient, eye     string
	cohort, appendTo string           // files
	ofCohort         []*study.Setting // the settings that need a cohort
}

// typedCheck is what differs between the checks.
type typedCheck struct {
	kind string // of the study that can be its cohort
	// page builds the result. The cohort is nil if there is none.
	page   func(ctx context.Context, cohort *study.Study) (*page.Page, error)
	toSave func(study.Settings) (store.Entry, error)
}

func (a *app) check() *cobra.Command {
	command := &cobra.Command{
		Use:   "check acuity|eye",
		Short: "check one patient, typed in",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return study.Usagef("say what to check: acuity or eye")
		},
	}
	command.AddCommand(a.checkAcuity(), a.checkEye())
	return command
}

// addCheckFlags takes the check's own settings, and any that only its cohort needs.
func (a *app) addCheckFlags(command *cobra.Command, own []*study.Setting, ofCohort ...*study.Setting) *checkFlags {
	f := &checkFlags{}
	f.ofCohort = append(ofCohort,
		study.Where.Setting, study.Exclude.Setting, study.Visits.Setting, study.Repeats.Setting,
		study.Columns.Setting, study.Join.Setting, study.Rename.Setting, study.Sheet.Setting, study.Encoding.Setting)
	command.Flags().StringVar(&f.patient, "patient", "", "the patient's `LABEL`")
	command.Flags().StringVar(&f.eye, "eye", "", "`SIDE`: OD or OS")
	command.Flags().StringVar(&f.cohort, "cohort", "", "`FILE` to compare with")
	command.Flags().StringVar(&f.appendTo, "append", "", "CSV `FILE` to add the entry to")
	a.addOutput(command, true)
	wanted := slices.Concat(own, f.ofCohort, []*study.Setting{study.Part.Setting, study.ASCII.Setting})
	a.addSettings(command, slices.DeleteFunc(a.kinds.Settings(), func(setting *study.Setting) bool {
		return !slices.Contains(wanted, setting)
	}))
	return f
}

// runCheck builds a check's page against the cohort, if there is one, and appends the entry if asked.
func (a *app) runCheck(ctx context.Context, f *checkFlags, check typedCheck) error {
	if err := a.refuseMisusedFlags(f); err != nil {
		return err
	}
	var files []string
	if f.cohort != "" {
		files = []string{f.cohort}
	}
	return a.emitPage(ctx, files, "", func(ctx context.Context, cohort *study.Study) (*page.Page, error) {
		if files == nil {
			cohort = nil
		} else if cohort.Data.Kind != check.kind {
			return nil, study.Usagef("--cohort: %s is not a study of %s", f.cohort, check.kind)
		}
		p, err := check.page(ctx, cohort)
		if err != nil || f.appendTo == "" {
			return p, err
		}
		entry, err := check.toSave(a.settings)
		if err != nil {
			return nil, study.Usagef("--append: %v; give --patient", err)
		}
		notice, err := store.Append(ctx, f.appendTo, entry, study.ReadingOf(a.settings))
		for _, text := range say.NonEmpty("added to "+f.appendTo, notice) {
			p.Notices = append(p.Notices, page.Notice{Topic: page.Saved, Text: text})
		}
		return p, err
	})
}

// refuseMisusedFlags refuses an -o that is the file of --append, and the settings of a cohort where there is none.
func (a *app) refuseMisusedFlags(f *checkFlags) error {
	if f.appendTo != "" && a.output != "" {
		if err := store.Check(a.output, nil, true); err != nil {
			return err
		}
		if a.output == f.appendTo || store.Check(a.output, []string{f.appendTo}, true) != nil {
			return study.Usagef("-o cannot be the file of --append")
		}
	}
	if f.cohort != "" {
		return nil
	}
	var unused []study.Unused
	idle := a.settings.Only(f.ofCohort)
	if f.appendTo != "" {
		idle = idle.Without(study.Columns.Setting, study.Encoding.Setting)
	}
	for _, setting := range idle.Given() {
		unused = append(unused, study.Unused{Setting: setting, Why: "it is for the file of --cohort"})
	}
	return study.Refusal(unused)
}
