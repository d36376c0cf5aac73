//go:build unix

package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"iolbench/internal/cli"
	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/tui/keys"
)

var update = flag.Bool("update", false, "write the generated pages of the manual")

const generated = "<!-- Generated from the code: go test . -run Generated -update -->\n\n"

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`).Replace(text)
}

func commandsPage() string {
	var page strings.Builder
	page.WriteString("# Commands\n\n" + generated + "Results go to standard output, and notices and progress to standard error. " +
		"The exit status is 0, or 1 for bad data, or 2 for bad usage. `iolbench completion SHELL` prints the completions for bash, zsh, fish or powershell.\n")
	settings := slices.DeleteFunc(cli.Flags(cli.Commands()), func(f cli.Flag) bool { return f.Section == "Options" })
	var describe func(*cobra.Command)
	describe = func(command *cobra.Command) {
		if command.Example != "" {
			examples := regexp.MustCompile(`(?m)^ +| {2,}.*$`).ReplaceAllString(command.Example, "")
			fmt.Fprintf(&page, "\n## %s\n\n%s.\n\n```sh\n%s\n```\n", strings.TrimSuffix(command.UseLine(), " [flags]"), strings.ToUpper(command.Short[:1])+command.Short[1:], examples)
			own, shared := "", []string{}
			for _, f := range cli.Flags(command) {
				if slices.Contains(settings, f) {
					shared = append(shared, "`"+strings.Fields(f.Syntax)[0]+"`")
				} else {
					own += fmt.Sprintf("| `%s` | %s |\n", f.Syntax, cell(f.About))
				}
			}
			if own != "" {
				page.WriteString("\n| flag | meaning |\n|---|---|\n" + own)
			}
			if len(shared) == len(settings) {
				shared = []string{"all"}
			}
			if len(shared) > 0 {
				page.WriteString("\n[Settings](#settings): " + strings.Join(shared, ", ") + ".\n")
			}
		}
		for _, sub := range command.Commands() {
			describe(sub)
		}
	}
	describe(cli.Commands())
	page.WriteString(viewsSection())
	page.WriteString("\n## Settings\n")
	for i, f := range settings {
		if i == 0 || f.Section != settings[i-1].Section {
			fmt.Fprintf(&page, "\n### %s\n\n| flag | meaning |\n|---|---|\n", f.Section)
		}
		fmt.Fprintf(&page, "| `%s` | %s |\n", f.Syntax, cell(f.About))
	}
	page.WriteString("\n## Roles for --col\n\n| role | meaning |\n|---|---|\n")
	for _, role := range cli.Kinds.Roles() {
		fmt.Fprintf(&page, "| `%s` | %s |\n", role.Name, role.About)
	}
	return page.String()
}

func flagList(settings []*study.Setting) string {
	var flags []string
	for _, setting := range settings {
		flags = append(flags, "`--"+setting.Flag+"`")
	}
	return strings.Join(flags, ", ")
}

func viewsSection() string {
	everywhere := study.Universal()
	text := "\n## Views\n\n`show` refuses a setting that its view does not use, and `report` one that none of its " +
		"sections does. The workbench keeps such a setting for the views that use it, and says that it is not in force." +
		"\n\nEvery view takes " + flagList(everywhere) + ".\n"
	for _, kind := range cli.Kinds {
		profile := kind.Profile()
		text += fmt.Sprintf("\n### Views of %s\n\nEach also takes %s.\n\n| view | shows | its own settings |\n|---|---|---|\n",
			profile.Name, flagList(profile.Settings))
		for _, view := range kind.Views() {
			text += fmt.Sprintf("| `%s` | %s | %s |\n", view.Name, cell(view.About), flagList(view.Settings))
		}
	}
	return text
}

func keysPage() string {
	page := "# Keys\n\n" + generated + "The mouse picks tabs, rows and cells, and a click on a table's heading sorts by it. " +
		"Esc never quits.\n"
	all := keys.All(cli.Kinds.Settings())
	for i, k := range all {
		if i == 0 || k.Section != all[i-1].Section {
			page += fmt.Sprintf("\n## %s\n\n| key | does |\n|---|---|\n", k.Section)
		}
		page += fmt.Sprintf("| `%s` | %s |\n", strings.Join(k.Keys(), "` `"), cell(k.Help().Desc))
	}
	return page
}

func TestGeneratedPagesAreCurrent(t *testing.T) {
	for path, want := range map[string]string{"docs/commands.md": commandsPage(), "docs/keys.md": keysPage()} {
		if *update {
			testkit.Must(t, os.WriteFile(path, []byte(want), 0o644))
		}
		if testkit.Read(t, path) != want {
			t.Errorf("%s is stale: run go test . -run Generated -update", path)
		}
	}
}

// TestTheManualsCommandsRun runs each page's iolbench commands in order, in a folder
// with the files that it shows. A comment after one is text that it must print.
func TestTheManualsCommandsRun(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	commands := regexp.MustCompile("(?m)^((?:iolbench|printf)\\b[^#\n]*)(?:# (.*))?$|^\\| .*`(iolbench [^`]+)` \\|$")
	for _, path := range append(pages, "README.md") {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			folder, text := t.TempDir(), testkit.Read(t, path)
			for _, file := range regexp.MustCompile("(?s)```csv (\\S+)\n(.*?)```").FindAllStringSubmatch(text, -1) {
				testkit.Must(t, os.WriteFile(filepath.Join(folder, file[1]), []byte(file[2]), 0o600))
			}
			for _, block := range regexp.MustCompile("(?s)```sh\n.*?```|\n\\|[^\n]*").FindAllString(text, -1) {
				for _, match := range commands.FindAllStringSubmatch(block, -1) {
					command := shell(t, match[1]+match[3])
					command.Dir = folder
					output, err := command.CombinedOutput()
					if err != nil {
						t.Errorf("%s: %v: %s", match[0], err, output)
					}
					testkit.Contains(t, strings.Join(strings.Fields(string(output)), " "), match[2])
				}
			}
			for _, link := range regexp.MustCompile(`\]\(([^)#]+)`).FindAllStringSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
					t.Errorf("broken link: %v", err)
				}
			}
		})
	}
}
