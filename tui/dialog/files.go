package dialog

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study/studyfile"
	"iolbench/samples"
	"iolbench/tui/ui"
)

var dataExtensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".dat", ".sav", ".dta"}

// Folder is the names in a folder that could be opened.
type Folder struct {
	Path                    string
	Studies, Files, Folders []string
}

func readFolder(path string) (*Folder, error) {
	entries, err := os.ReadDir(path)
	f := &Folder{Path: path, Folders: []string{".."}}
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(path, name)) // through a link
		switch {
		case err != nil || strings.HasPrefix(name, "."):
		case info.IsDir():
			f.Folders = append(f.Folders, name)
		case !info.Mode().IsRegular():
		case studyfile.Holds(filepath.Join(path, name)):
			f.Studies = append(f.Studies, name)
		case slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(name))):
			f.Files = append(f.Files, name)
		}
	}
	return f, err
}

// WithFolder reads a folder off the UI loop, and then uses it there.
func WithFolder(desk *ui.Desk, path string, use func(*Folder)) tea.Cmd {
	return desk.Jobs.Run("", func(context.Context) ui.Outcome {
		f, err := readFolder(path)
		return func() tea.Cmd {
			if err != nil {
				return desk.Warn(err.Error())
			}
			use(f)
			return nil
		}
	})
}

// Picker offers files to open. That of Bubbles has no search, and prints a name's control characters as they are.
type Picker struct {
	Desk *ui.Desk
	Open func(path string) tea.Cmd
}

// AddStudies lists a folder's saved studies, if it has any.
func (p Picker) AddStudies(to *List, f *Folder) {
	if f.Studies != nil {
		to.AddHeading("Saved studies")
		p.addPaths(to, f.Path, f.Studies)
	}
}

// AddFiles lists a folder's data and its folders.
func (p Picker) AddFiles(to *List, heading string, f *Folder) {
	to.AddHeading(heading)
	p.addPaths(to, f.Path, f.Files)
	for _, name := range f.Folders {
		to.Add(name+"/", "", func() tea.Cmd { return p.Browse(filepath.Join(f.Path, name)) })
	}
}

func (p Picker) addPaths(to *List, folder string, names []string) {
	for _, name := range names {
		to.Add(name, "", func() tea.Cmd { return p.Open(filepath.Join(folder, name)) })
	}
}

// AddSamples lists the samples.
func (p Picker) AddSamples(to *List) {
	to.AddHeading("Samples (synthetic data)")
	for _, sample := range samples.All {
		to.Add(sample.Name, sample.About, func() tea.Cmd { return p.Open(samples.Prefix + sample.Name) })
	}
}

// Browse opens the picker at once, and fills it when the folder has been read.
func (p Picker) Browse(folder string) tea.Cmd {
	menu := NewPrompt(p.Desk, "Open", "Type part of a name, or a whole path.", func(typed string) (tea.Cmd, error) {
		return p.openTyped(folder, typed)
	})
	menu.Searches = true
	menu.Open()
	return WithFolder(p.Desk, folder, func(f *Folder) {
		p.AddStudies(menu.List, f)
		p.AddFiles(menu.List, "In "+folder+"/", f)
		p.AddSamples(menu.List)
	})
}

func (p Picker) openTyped(folder, typed string) (tea.Cmd, error) {
	path := ExpandHome(typed)
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, errors.New("there is no such file")
	case info.IsDir():
		return p.Browse(path), nil
	case !info.Mode().IsRegular():
		return nil, errors.New("that is not a plain file")
	}
	return p.Open(path), nil
}

// ExpandHome reads a leading ~ as a shell would.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

// NewPathPrompt asks for a file to write, which may not be left empty.
func NewPathPrompt(desk *ui.Desk, title, intro, suggested string, accept Accept) *Menu {
	menu := NewPrompt(desk, title, intro, func(typed string) (tea.Cmd, error) {
		if typed == "" {
			return nil, errors.New("type a file name")
		}
		return accept(ExpandHome(typed))
	})
	menu.Input.Suggest(suggested)
	return menu
}
