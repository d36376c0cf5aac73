package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/cli"
	"iolbench/internal/testkit"
)

// layers is the order in which data flows. A package may import its own layer and earlier ones.
var layers = []string{
	"stats", "samples", "internal/say", "internal/shell", "loaders", "internal/va", "internal/rx", "internal/store", "internal/page",
	"internal/study", "internal/report", "tui", "internal/cli", "internal/testkit", "internal/tools", ".",
}

// banned are imports that a layer must do without.
var banned = map[string][]string{
	"stats":           {"os", "io", "fmt"},
	"loaders":         {"iolbench/stats/infer"},
	"internal/study":  {"charm.land"},
	"internal/report": {"charm.land"},
	"tui":             {"iolbench/stats/infer", "gonum.org", "charm.land/lipgloss/v2/compat"},
}

func under(path, prefix string) bool { return path == prefix || strings.HasPrefix(path, prefix+"/") }

func TestImportsFlowOneWay(t *testing.T) {
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer string) bool { return under(path, layer) })
	}
	testkit.Must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		pkg, noGo := build.ImportDir(path, 0)
		if noGo != nil {
			return nil
		}
		own := layerOf(filepath.ToSlash(path))
		if own < 0 {
			t.Fatalf("%s is in no layer", path)
		}
		for _, imported := range pkg.Imports {
			inner, ours := strings.CutPrefix(imported, "iolbench/")
			if ours && layerOf(inner) > own || under(imported, "net") || slices.ContainsFunc(banned[layers[own]], func(ban string) bool { return under(imported, ban) }) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
		return nil
	}))
}

// knowKinds are the only files that may import a kind of study: the one list of
// them, and the bedside's forms, each of which is for one kind.
var knowKinds = []string{
	"internal/cli/kinds.go", "internal/cli/checkacuity.go", "internal/cli/checkeye.go",
	"tui/bedside/checks.go", "tui/bedside/acuitycheck.go", "tui/bedside/eyecheck.go",
}

func TestNothingElseKnowsTheKinds(t *testing.T) {
	testkit.Must(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		isProduct := strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !under(path, "internal/tools")
		if err != nil || !isProduct || slices.Contains(knowKinds, path) {
			return err
		}
		for _, kind := range cli.Kinds {
			own := "internal/study/" + kind.Profile().Name
			source := testkit.Read(t, path)
			if !under(path, own) && strings.Contains(source, `"iolbench/`+own+`"`) {
				t.Errorf("%s must not import %s", path, own)
			}
		}
		return nil
	}))
}
