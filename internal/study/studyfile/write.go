package studyfile

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// neverSaved are the settings that [settings] does not hold. Naming patients must be asked
// for each time, ASCII belongs to a terminal, and exclusions have tables of their own.
var neverSaved = []*study.Setting{study.Identify.Setting, study.ASCII.Setting, study.Exclude.Setting}

// readAs stands between a header and its role, in a source's list of columns.
const readAs = " -> "

// Saving is a study to be written. Its files must have been read with their digests.
type Saving struct {
	Study    *study.Study
	Sources  []loaders.Source
	Settings study.Settings
	View     string
}

// Check says whether the study may be written at a path.
func (s Saving) Check(path string, force bool) error {
	if !Is(path) {
		return study.Usagef("a study file's name ends in %s", Extension)
	}
	for _, source := range s.Sources {
		if source.Data != nil {
			return fmt.Errorf("%s cannot be read again, so a study cannot name it; keep the data in a file", source.Name())
		}
	}
	return store.Check(path, s.inputs(), force)
}

func (s Saving) inputs() []string { return study.InputPaths(loaders.Paths(s.Sources), s.Settings) }

// Write writes the study file. Whoever can read all of the data can read it.
func (s Saving) Write(ctx context.Context, path string, force bool) error {
	if err := s.Check(path, force); err != nil {
		return err
	}
	d, err := s.document(ctx, folderOf(path))
	if err != nil {
		return err
	}
	if err := store.Export(ctx, path, s.inputs(), force, d.write); err != nil {
		return err
	}
	return store.ShareLike(path, s.inputs())
}

func (s Saving) document(ctx context.Context, folder string) (*document, error) {
	d := &document{Format: Format, Study: s.Study.Kind.Profile().Name, View: s.View, Defaults: map[string]any{}}
	request := &study.Request{Study: s.Study, Settings: s.Settings, View: study.View{Name: s.View}}
	defaults, err := request.Defaults(ctx)
	if err != nil {
		return nil, err
	}
	for setting, text := range defaults {
		d.Defaults[setting.Flag] = text
	}
	for _, file := range s.Study.Data.Sources() {
		path, err := relative(folder, file.Path)
		if err != nil {
			return nil, err
		}
		d.Sources = append(d.Sources, source{
			Path: path, Joined: file.IsJoined, Sheet: file.Sheet, SHA256: file.SHA256, Columns: columnsOf(file),
		})
	}
	if d.Settings, err = s.chosen(folder); err != nil {
		return nil, err
	}
	d.Exclusions, err = exclusionsOf(s.Study.Data, s.Settings)
	return d, err
}

func columnsOf(file loaders.File) []string {
	var columns []string
	for _, column := range file.Columns {
		columns = append(columns, strings.ToValidUTF8(column.Header, "?")+readAs+column.Role.Name)
	}
	return columns
}

// chosen are the settings that were given, with no path from the working folder left in them.
func (s Saving) chosen(folder string) (map[string]any, error) {
	values := map[string]any{}
	for _, setting := range s.Settings.Without(neverSaved...).Given() {
		texts := s.Settings.Texts(setting)
		for i, text := range texts {
			var err error
			switch {
			case setting == study.Join.Setting && !loaders.NamesASheet(s.Sources[0], text):
				texts[i], err = relative(folder, text)
			case setting == study.Columns.Setting:
				texts[i] = s.byFileName(text)
			}
			if err != nil {
				return nil, err
			}
		}
		values[setting.Flag] = texts[0]
		if setting.Repeats {
			values[setting.Flag] = texts
		}
	}
	return values, nil
}

func (s Saving) byFileName(assignment string) string {
	for _, file := range s.Study.Data.Sources() {
		assignment = strings.Replace(assignment, "="+file.Path+"#", "="+file.Name+"#", 1)
	}
	return assignment
}

// folderOf goes through links, so that ".." means the same to the reader as to the writer.
func folderOf(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return filepath.Dir(real)
	}
	return filepath.Dir(path)
}

// relative gives a path from a folder, with forward slashes. What follows the path's last folder stays as it is.
func relative(folder, path string) (string, error) {
	if isSample(path) {
		return path, nil
	}
	from, errFrom := realFolder(folder)
	to, errTo := realFolder(filepath.Dir(path))
	if err := errors.Join(errFrom, errTo); err != nil {
		return "", err
	}
	if way, err := filepath.Rel(from, to); err == nil { // there is none between two drives
		to = way
	}
	return filepath.ToSlash(filepath.Join(to, filepath.Base(path))), nil
}

// realFolder is a folder's absolute path, through any links. One that is not on disk,
// such as the pattern exports/*, is only made absolute.
func realFolder(folder string) (string, error) {
	absolute, err := filepath.Abs(folder)
	if real, errLinks := filepath.EvalSymlinks(absolute); errLinks == nil {
		return real, err
	}
	return absolute, err
}
