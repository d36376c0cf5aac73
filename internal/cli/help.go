package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"iolbench/internal/page/draw"
)

// Flag is one line of a command's help.
type Flag struct{ Section, Syntax, About string }

// optionsSection is the heading of the flags that are not settings.
const optionsSection = "Options"

// Flags describes a command's flags in order, those that are not settings first.
func Flags(command *cobra.Command) []Flag {
	var options, settings []Flag
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		value, about := pflag.UnquoteUsage(flag)
		described := Flag{Section: optionsSection, Syntax: strings.TrimSpace("--" + flag.Name + " " + value), About: about}
		if flag.Shorthand != "" {
			described.Syntax = "-" + flag.Shorthand + ", " + described.Syntax
		}
		if flag.DefValue != "" && flag.DefValue != "false" && flag.DefValue != "[]" {
			described.About += " (default: " + flag.DefValue + ")"
		}
		if section := flag.Annotations[sectionNote]; section != nil {
			described.Section = section[0]
			settings = append(settings, described)
		} else {
			options = append(options, described)
		}
	})
	return append(options, settings...)
}

// usage is the help below a command's description, for 80 columns.
func usage(command *cobra.Command) error {
	var text strings.Builder
	entry := func(name, about string) {
		const indent = 26
		if len(name) > indent-len("   ") {
			fmt.Fprintf(&text, "  %s\n", name)
			name = ""
		}
		for _, line := range draw.Wrap(draw.Plain, about, 79-indent) {
			fmt.Fprintf(&text, "%-*s%s\n", indent, "  "+name, line)
			name = ""
		}
	}
	fmt.Fprintf(&text, "Usage:\n  %s\n", command.UseLine())
	if command.Example != "" {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", command.Example)
	}
	if command.HasAvailableSubCommands() {
		text.WriteString("\nCommands:\n")
	}
	for _, sub := range command.Commands() {
		if sub.IsAvailableCommand() {
			entry(sub.Name(), sub.Short)
		}
	}
	section := ""
	for _, flag := range Flags(command) {
		if flag.Section != section {
			section = flag.Section
			fmt.Fprintf(&text, "\n%s:\n", section)
		}
		entry(flag.Syntax, flag.About)
	}
	_, err := fmt.Fprint(command.OutOrStderr(), text.String())
	return err
}
