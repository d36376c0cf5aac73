package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/astigmatism"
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

// number is a flag that takes a value of a role, and keeps it in a variable of its own.
type number struct {
	measurement
	into *float64
}

func (n number) Set(text string) (err error) {
	*n.into, err = n.role.Parse(text)
	return err
}

func addAstigmatismFlags(command *cobra.Command, entry *astigmatism.Entry) {
	add := func(flag, about string, role *loaders.Role, into *float64) {
		command.Flags().Var(number{measurement: measurement{role: role}, into: into}, flag, about)
		command.MarkFlagsMutuallyExclusive(flag, "append") // a file of entries has no column for it
	}
	add("axis", "axis of the achieved cylinder", astigmatism.Axis, &entry.Axis)
	add("predicted-cylinder", "cylinder that a toric formula predicted", astigmatism.Predicted, &entry.PredictedCylinder)
	add("predicted-axis", "axis of that", astigmatism.Axis, &entry.PredictedAxis)
}

// checkOneEye gives the errors of the spherical equivalent, of the astigmatism, or both.
func (a *app) checkOneEye(
	ctx context.Context, cohort *study.Study, entry refraction.Entry, toric astigmatism.Entry,
) (*page.Page, error) {
	p := study.CheckPage("Eye check")
	others := maps.Clone(entry.Values) // those that only the spherical equivalent needs
	delete(others, refraction.Sphere)
	delete(others, refraction.Cylinder)
	if len(others) > 0 || cohort != nil || !toric.IsAskedFor() {
		reference, err := refraction.NewReference(ctx, cohort, a.settings)
		if err != nil {
			return nil, err
		}
		if p, err = refraction.Check(a.settings, entry, reference); err != nil {
			return nil, study.Usagef("%v", err)
		}
	}
	if !toric.IsAskedFor() {
		return p, nil
	}
	if cylinder, isGiven := entry.Values[refraction.Cylinder]; isGiven {
		toric.Cylinder = cylinder
	}
	if err := toric.AddTo(p); err != nil {
		return nil, study.Usagef("%v", err)
	}
	return p, nil
}

func (a *app) checkEye() *cobra.Command {
	command := &cobra.Command{
		Use:   "eye",
		Short: "one operated eye's prediction errors",
		Long:  "Audit one outcome: each formula's prediction and error. This does not choose an implant.",
		Example: `  iolbench check eye --al 23.5 --k1 43 --k2 44 --acd 3.2 --iol-power 21 --seq -0.5 --constant A=118.8
  iolbench check eye --cylinder -0.75 --axis 95 --predicted-cylinder -0.2 --predicted-axis 170`,
		Args: cobra.NoArgs,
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
	toric := astigmatism.NewEntry()
	addAstigmatismFlags(command, &toric)
	command.RunE = a.run(func(ctx context.Context, _ []string) error {
		entry.Patient, entry.Eye = flags.patient, flags.eye
		build := func(ctx context.Context, cohort *study.Study) (*page.Page, error) {
			return a.checkOneEye(ctx, cohort, entry, toric)
		}
		return a.runCheck(ctx, flags, typedCheck{kind: refraction.Name, page: build, toSave: entry.ToSave})
	})
	return command
}
