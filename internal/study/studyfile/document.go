// Package studyfile reads and writes study files: TOML that names a study's
// sources and holds its settings, and no measurements.
package studyfile

import (
	"path/filepath"
	"strings"
)

// Format is the version of the files that this release writes. It reads every earlier one.
const Format = 1

// Extension ends the name of a study file.
const Extension = ".toml"

// Is reports whether a path names a study file.
func Is(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// document is the file as it is written.
type document struct {
	Format int    `toml:"format" comment:"An iolbench study: where its data are, and how they are analysed. It holds no measurements."`
	Study  string `toml:"study"`
	View   string `toml:"view"`

	// Settings holds a text for each flag, or a list of them. A person may also type a number or true.
	Settings map[string]any `toml:"settings" comment:"What was chosen, under the names of the flags."`
	Defaults map[string]any `toml:"defaults" comment:"The defaults that were in force. They hold even if a later release has others."`

	Sources    []source    `toml:"source" comment:"Paths are from this file's folder."`
	Exclusions []exclusion `toml:"exclude,omitempty"`
}

// source is one file of data, as it was when the study was saved.
type source struct {
	Path    string   `toml:"path"`
	Joined  bool     `toml:"joined,omitempty"`
	Sheet   string   `toml:"sheet,omitempty"`
	SHA256  string   `toml:"sha256"`
	Columns []string `toml:"columns,multiline,omitempty" comment:"How each column was read. To change that, use col under [settings]."`
}

// exclusion is an eye that is left out, with what it takes to know it again if the data change.
type exclusion struct {
	Eye     string   `toml:"eye"`
	Reason  string   `toml:"reason"`
	Check   string   `toml:"check,omitempty"`    // a digest of one of its rows
	CheckOf []string `toml:"check_of,omitempty"` // the columns in that
	Rivals  int      `toml:"rivals,omitempty"`   // of a line, by [study.Rivals]
}
