package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"iolbench/internal/page/draw"
)

// Flag is one line of a command's help.
type Flag struct{ Section, Syntax, About string }

// Flags describes a command's flags, in order.
func Flags(command *cobra.Command) (flags []Flag) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		value, about := pflag.UnquoteUsage(flag)
		described := Flag{"Options", strings.TrimSpace("--" + flag.Name + " " + value), about}
		if flag.Shorthand != "" {
			described.Syntax = "-" + flag.Shorthand + ", " + described.Syntax
		}
		if flag.DefValue != "" && flag.DefValue != "false" && flag.DefValue != "[]" {
			described.About += " (default: " + flag.DefValue + ")"
		}
		if section := flag.Annotations[sectionNote]; section != nil {
			described.Section = section[0]
		}
		flags = append(flags, described)
	})
	slices.SortStableFunc(
		flags,
		func(a, b Flag) int { return strings.Count(b.Section, "Options") - strings.Count(a.Section, "Options") },
	)
	return flags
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
