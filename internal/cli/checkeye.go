package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/refraction"
	"iolbench/loaders"
)

// measurement is a flag that takes one value of an eye.
type measurement struct {
	role   *loaders.Role
	values map[*loaders.Role]float64
}

func (m measurement) String() string { return "" }
func (m measurement) Type() string   { return "VALUE" }

func (m measurement) Set(text string) (err error) {
	m.values[m.role], err = m.role.Parse(text)
	return err
}

func (a *app) checkEye() *cobra.Command {
	command := &cobra.Command{
		Use:     "eye",
		Short:   "one operated eye's prediction errors",
		Long:    "Audit one outcome: each formula's prediction and error. This does not choose an implant.",
		Example: `  iolbench check eye --al 23.5 --k1 43 --k2 44 --acd 3.2 --iol-power 21 --seq -0.5 --constant A=118.8`,
		Args:    cobra.NoArgs,
	}
	entry := refraction.Entry{Values: map[*loaders.Role]float64{}}
	alternatives := []*loaders.Role{refraction.K, refraction.Sphere, refraction.Cylinder}
	for _, role := range slices.Concat(refraction.EntryRoles, alternatives) {
		flag := strings.ReplaceAll(role.Name, "_", "-")
		command.Flags().Var(measurement{role: role, values: entry.Values}, flag, role.About)
	}
	command.MarkFlagsMutuallyExclusive("seq", "sphere")
	command.MarkFlagsMutuallyExclusive("seq", "cylinder")
	command.MarkFlagsMutuallyExclusive("k", "k1")
	command.MarkFlagsMutuallyExclusive("k", "k2")
	command.Flags().StringVar(&entry.Lens, "lens", "",
		"the lens `MODEL`; with --cohort, its optimised constants are used unless --constant is given")
	flags := a.addCheckFlags(command, refraction.CheckSettings, refraction.Values.Setting)
	command.RunE = a.run(func(ctx context.Context, _ []string) error {
		entry.Patient, entry.Eye = flags.patient, flags.eye
		build := func(ctx context.Context, cohort *study.Study) (*page.Page, error) {
			reference, err := refraction.NewReference(ctx, cohort, a.settings)
			if err != nil {
				return nil, err
			}
			p, err := refraction.Check(a.settings, entry, reference)
			if err != nil {
				return nil, study.Usagef("%v", err)
			}
			return p, nil
		}
		return a.runCheck(ctx, flags, typedCheck{kind: refraction.Name, page: build, toSave: entry.ToSave})
	})
	return command
}
