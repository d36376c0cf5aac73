package tui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/samples"
)

var dataExtensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".dat", ".sav", ".dta"}

// folder is what a folder holds that could be opened.
type folder struct {
	path           string
	files, folders []string
}

func readFolder(path string) (*folder, error) {
	entries, err := os.ReadDir(path)
	f := &folder{path: path, folders: []string{".."}}
	for _, entry := range entries {
		name := entry.Name()
		info, err := os.Stat(filepath.Join(path, name)) // through a link
		switch {
		case err != nil || strings.HasPrefix(name, "."):
		case info.IsDir():
			f.folders = append(f.folders, name)
		case slices.Contains(dataExtensions, strings.ToLower(filepath.Ext(name))):
			f.files = append(f.files, name)
		}
	}
	return f, err
}

func (m *Model) withFolder(path string, use func(*folder) tea.Cmd) tea.Cmd {
	_, cmd := m.jobs.start("", func(context.Context) func() tea.Cmd {
		f, err := readFolder(path)
		return func() tea.Cmd {
			if err != nil {
				return m.warn(err.Error())
			}
			return use(f)
		}
	})
	return cmd
}

func (m *Model) openPath(path string) tea.Cmd { return m.open([]loaders.Source{{Path: path}}, "") }

func (m *Model) addSamples(u *menu) {
	u.add("Samples (synthetic data)", "", nil)
	for _, sample := range samples.All {
		u.add(sample.Name, sample.About, func() tea.Cmd { return m.openPath(samples.Prefix + sample.Name) })
	}
}

func (m *Model) addFolder(u *menu, heading string, f *folder) {
	u.add(heading, "", nil)
	for _, name := range f.files {
		u.add(name, "", func() tea.Cmd { return m.openPath(filepath.Join(f.path, name)) })
	}
	for _, name := range f.folders {
		u.add(name+"/", "", func() tea.Cmd { return m.browse(filepath.Join(f.path, name)) })
	}
}

// browse opens the file picker at once, and fills it when the folder has been read.
func (m *Model) browse(path string) tea.Cmd {
	u := newMenu("Open", func(typed string) (tea.Cmd, error) {
		if typed = expandHome(typed); !filepath.IsAbs(typed) {
			typed = filepath.Join(path, typed)
		}
		info, err := os.Stat(typed)
		switch {
		case err != nil:
			return nil, errors.New("there is no such file")
		case info.IsDir():
			return m.browse(typed), nil
		case !info.Mode().IsRegular():
			return nil, errors.New("that is not a plain file")
		}
		return m.openPath(typed), nil
	})
	u.searches, u.intro = true, "Type part of a name, or a whole path."
	m.push(u)
	return m.withFolder(path, func(f *folder) tea.Cmd {
		m.addFolder(u, "In "+path+"/", f)
		m.addSamples(u)
		u.narrow()
		return nil
	})
}

// askToJoin offers the other files in the data set's folder.
func (m *Model) askToJoin() tea.Cmd {
	set := m.set()
	join := func(name string) tea.Cmd { return m.give(loaders.Give(study.Join.Flag, name, "")) }
	u := newMenu("Join to "+set.name(), func(typed string) (tea.Cmd, error) {
		if typed == "" {
			return nil, errors.New("type a path, or the name of a sheet")
		}
		return join(expandHome(typed)), nil
	})
	u.searches = true
	u.intro = "Its columns are added by patient and eye. Choose a file, or type a path or a sheet of this workbook."
	m.push(u)
	own := set.sources[0].OnDisk()
	return m.withFolder(filepath.Dir(own), func(f *folder) tea.Cmd {
		for _, name := range f.files {
			if name != filepath.Base(own) {
				u.add(name, "", func() tea.Cmd { return join(filepath.Join(f.path, name)) })
			}
		}
		if joined := set.settings.Texts(study.Join.Setting); joined != nil {
			u.add("none", "undo the join of "+strings.Join(joined, ", "), func() tea.Cmd { return m.apply(study.Join.Setting, "") })
		}
		u.narrow()
		return nil
	})
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}

func (m *Model) listStartFolder() tea.Cmd {
	return m.withFolder(".", func(f *folder) tea.Cmd {
		cursor := m.start.cursor
		m.start = m.startMenu(f)
		m.start.move(cursor - m.start.cursor)
		return nil
	})
}

func (m *Model) startMenu(f *folder) *menu {
	u := newMenu("", nil)
	m.addSamples(u)
	u.add("With no file", "", nil)
	u.add("bedside", "type in one patient's acuity test or eye (b)", m.openBedside)
	u.add("planner", "how many eyes a formula study needs (p)", m.openPlanner)
	if f != nil {
		m.addFolder(u, "Your files: CSV, TSV or XLSX", f)
	}
	u.move(0)
	return u
}

func (m *Model) drawStart(height int) []draw.Line {
	width := m.width - 4
	lines := append(draw.Wrap(draw.Plain, "Which IOL formula predicts best? Whose visual acuity differs? Open a file of prediction errors, biometry or acuity trials, or try a sample.", width), nil)
	rows := height - 2 - len(lines)
	m.start.list = area{0, 2 + len(lines), m.width, rows}
	m.hotspots = append(m.hotspots, hotspot{m.start.list, viewPane, func(x, y int) tea.Cmd { return m.start.click(m, x, y+m.start.list.y) }})
	return m.theme.box(draw.Text(draw.Heading, "Start"), "", indented(append(lines, m.start.rows(width, rows)...)), m.width, height, true)
}
