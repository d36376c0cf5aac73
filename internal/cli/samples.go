package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/study"
	"iolbench/samples"
)

func (a *app) samples() *cobra.Command {
	command := &cobra.Command{
		Use:     "samples [NAME]",
		Short:   "list the synthetic samples, or print one as CSV",
		Example: "  iolbench samples\n  iolbench samples biometry",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.run(func(_ context.Context, args []string) error {
			if len(args) == 0 {
				for _, sample := range samples.All {
					name := samples.Prefix + sample.Name
					if _, err := fmt.Fprintf(a.Out, "%-16s synthetic %s\n", name, sample.About); err != nil {
						return err
					}
				}
				return nil
			}
			sample, found := samples.Find(strings.TrimPrefix(args[0], samples.Prefix))
			if !found {
				return study.Usagef("there is no sample %q; iolbench samples lists them", args[0])
			}
			a.notice("these data are synthetic")
			_, err := io.WriteString(a.Out, sample.CSV)
			return err
		}),
	}
	for _, sample := range samples.All {
		command.ValidArgs = append(command.ValidArgs, sample.Name)
	}
	return command
}
