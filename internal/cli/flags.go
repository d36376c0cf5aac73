package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/page/export"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// settingFlag is a declared setting as a flag.
type settingFlag struct {
	setting *study.Setting
	app     *app
}

func (f settingFlag) String() string { return f.setting.Default }
func (f settingFlag) Type() string   { return f.setting.Value }

func (f settingFlag) Set(text string) (err error) {
	f.app.flags = append(f.app.flags, loaders.Flag{Name: f.setting.Flag, Value: text})
	f.app.settings, err = f.app.settings.Add(f.setting, text)
	return err
}

// sectionNote is the annotation that gives a flag its heading in the help.
const sectionNote = "section"

// addSettings gives a command some settings as flags.
func (a *app) addSettings(command *cobra.Command, settings []*study.Setting) {
	command.Flags().SortFlags = false
	for _, setting := range settings {
		value := settingFlag{setting: setting, app: a}
		flag := command.Flags().VarPF(value, setting.Flag, "", setting.About)
		flag.Annotations = map[string][]string{sectionNote: {setting.Section.Title}}
		if setting.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
		choices := setting.ChoiceValues()
		if choices != nil {
			offer(command, setting.Flag, choices)
		}
		if choices != nil && !setting.Free {
			flag.Usage += "; one of " + strings.Join(choices, ", ")
		} else if setting.Cycles {
			flag.Usage += "; such as " + strings.Join(choices, ", ")
		}
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		// A setting's own message names its flag and value, so pflag's preamble is cut.
		_, own, found := strings.Cut(err.Error(), " flag: --")
		if found && strings.HasPrefix(err.Error(), "invalid argument") {
			return study.Usagef("--%s", own)
		}
		return err
	})
}

// offer has the shell complete a flag with some choices.
func offer(command *cobra.Command, flag string, choices []string) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that is unknown, or offered twice
}

func (a *app) addOutput(command *cobra.Command, withFormat bool) {
	if withFormat {
		const about = "`NAME` of the format (default: text, or by the ending of -o); one of "
		command.Flags().StringVar(&a.format, "format", "", about+strings.Join(export.Names(), ", "))
		offer(command, "format", export.Names())
	}
	command.Flags().StringVarP(&a.output, "output", "o", "", "write to this `FILE`")
	command.Flags().BoolVar(&a.force, "force", false, "replace that file if it exists; an input is never replaced")
}
