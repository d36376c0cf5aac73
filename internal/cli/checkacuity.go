package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/stats/psychometric"
)

// protectLevels keeps a level such as -0.1:9/20 from being taken for a flag.
func protectLevels(args []string) []string {
	protected := append([]string{}, args...) // cobra reads the process's own arguments for nil
	for i, arg := range args {
		isNegative := len(arg) > 1 && arg[0] == '-' && strings.Contains("0123456789.", arg[1:2])
		if args[0] == "check" && isNegative && strings.ContainsAny(arg, ":=") {
			protected[i] = " " + arg
		}
	}
	return protected
}

func (a *app) checkAcuity() *cobra.Command {
	command := &cobra.Command{
		Use:   "acuity LEVEL:RIGHT/TOTAL...",
		Short: "one patient's acuity from their answers",
		Example: `  iolbench check acuity 0.3:20/20 0.2:18/20 0.1:13/20 0:7/20 -0.1:5/20 --guess 1/4
  iolbench check acuity 6/12:10/10 6/9:8/10 6/6:3/10 --guess 1/26 --patient P1 --append clinic.csv`,
		Args: cobra.MinimumNArgs(1),
	}
	scale := command.Flags().String("scale", "logmar",
		"`SCALE` of the levels: logmar, logva, decimal or snellen; a fraction is always Snellen")
	visit := command.Flags().String("visit", "", "the visit's `LABEL` (default: the time)")
	lens := command.Flags().String("lens", "", "the lens `MODEL` to save (default: that of the eye's earlier rows)")
	flags := a.addCheckFlags(command, acuity.CheckSettings)
	command.RunE = a.run(func(ctx context.Context, args []string) error {
		entry, err := parseAnswers(*scale, args)
		if err != nil {
			return err
		}
		if !a.settings.Has(acuity.Guess.Setting) {
			return study.Usagef("give the guessing rate, such as --guess 1/4 for a four-way Landolt C " +
				"or --guess 1/26 for letters")
		}
		entry.Patient, entry.Eye, entry.Visit = flags.patient, flags.eye, *visit
		entry.Lens = *lens
		build := func(ctx context.Context, cohort *study.Study) (*page.Page, error) {
			reference, err := acuity.NewReference(ctx, cohort, a.settings)
			if err != nil {
				return nil, err
			}
			return acuity.Check(a.settings, entry, reference).Page, nil
		}
		return a.runCheck(ctx, flags, typedCheck{kind: acuity.Name, page: build, toSave: entry.ToSave})
	})
	return command
}

func parseAnswers(scaleName string, args []string) (acuity.Entry, error) {
	i := slices.IndexFunc(acuity.Scales, func(s acuity.Scale) bool { return strings.EqualFold(s.Name(), scaleName) })
	if i < 0 {
		return acuity.Entry{}, study.Usagef("--scale %s: choose one of logmar, logva, decimal, snellen", scaleName)
	}
	entry := acuity.Entry{Scale: acuity.Scales[i]}
	for _, arg := range args {
		level, err := parseLevel(entry.Scale, arg)
		if err != nil {
			return entry, study.Usagef("%s: %v; a level is written LEVEL:RIGHT/TOTAL", strings.TrimSpace(arg), err)
		}
		entry.Levels = append(entry.Levels, level)
	}
	if len(psychometric.Pool(entry.Levels)) == 0 {
		return entry, study.Usagef("no level has a trial")
	}
	return entry, nil
}

func parseLevel(scale acuity.Scale, arg string) (psychometric.Level, error) {
	level, counts, _ := strings.Cut(strings.Replace(arg, "=", ":", 1), ":")
	correct, trials, err := acuity.ParseCounts(counts)
	if err != nil {
		return psychometric.Level{}, err
	}
	x, err := scale.Parse(level)
	return psychometric.Level{X: x, Correct: int(correct), Trials: int(trials)}, err
}
