package studyfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// File is a study file that has been read.
type File struct {
	Path     string
	Sources  []loaders.Source
	Settings study.Settings
	View     string

	text     []byte
	document document
	lines    lines
	folder   string // that its paths start from
	// varying are the defaults that depend on the data, so that they can be judged only once those are read.
	varying map[*study.Setting]string
}

const mostBytes = 16 << 20

// Read reads a study file, and checks all that can be checked without the data.
func Read(kinds study.Catalogue, path string) (*File, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, folder: folderOf(path), text: text, varying: map[*study.Setting]string{}}
	if err := f.decode(); err != nil {
		return nil, err
	}
	if _, err := kinds.View(f.document.View); err != nil {
		return nil, f.errorAt("view", err)
	}
	f.View = f.document.View
	if err := f.findSources(); err != nil {
		return nil, err
	}
	if err := f.readSettings(kinds); err != nil {
		return nil, err
	}
	return f, f.readExclusions()
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, mostBytes+1))
	if len(text) > mostBytes {
		return nil, fmt.Errorf("%s: a study file may hold %d MB at most", path, mostBytes>>20)
	}
	return text, err
}

// IsAsRead reports whether nobody has changed the file on disk since it was read.
func (f *File) IsAsRead() bool {
	text, err := readText(f.Path)
	return err == nil && bytes.Equal(text, f.text)
}

// errorAt places a fault at a key. It is one of the file, and no longer of the command line.
func (f *File) errorAt(key string, err error) error { return f.errorOn(f.lines.of(key), err.Error()) }

func (f *File) errorOn(line int, text string) error {
	return fmt.Errorf("%s, line %d: %s", f.Path, line, text)
}

// decode looks at the format first, since a later one may have other keys.
func (f *File) decode() error {
	var version struct{ Format int }
	if err := toml.Unmarshal(f.text, &version); err != nil {
		return f.decodingError(err)
	}
	f.lines = findLines(f.text)
	switch {
	case version.Format < 1:
		return f.errorAt("format", fmt.Errorf("this is no study of iolbench, which would begin with format = %d", Format))
	case version.Format > Format:
		return f.errorAt("format", fmt.Errorf("format %d is from a newer iolbench, and this one reads up to %d; "+
			"install the newer release", version.Format, Format))
	}
	f.document.View = study.MatrixName
	decoder := toml.NewDecoder(bytes.NewReader(f.text)).DisallowUnknownFields()
	return f.decodingError(decoder.Decode(&f.document))
}

// decodingError puts an error of the TOML decoder in plain words, with its place. It is nil for nil.
func (f *File) decodingError(err error) error {
	if unknown, is := errors.AsType[*toml.StrictMissingError](err); is {
		line, _ := unknown.Errors[0].Position()
		return f.errorOn(line, "a study file has no key "+strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, is := errors.AsType[*toml.DecodeError](err); is {
		line, column := malformed.Position()
		reason := strings.TrimPrefix(malformed.Error(), "toml: ")
		if strings.HasPrefix(reason, "cannot decode") {
			reason = "this key takes another kind of value"
		} else if strings.HasPrefix(reason, "unexpected character") || strings.HasPrefix(reason, "expected newline") {
			reason = "this is not TOML; a text needs quotes, as in metric = 'mae', and a number a decimal point"
		}
		return fmt.Errorf("%s, line %d, column %d: %s", f.Path, line, column, reason)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	return nil
}

func (f *File) findSources() error {
	for i, saved := range f.document.Sources {
		source := loaders.Source{Path: f.locate(saved.Path)}
		if info, err := os.Stat(source.OnDisk()); !source.IsSample() && (err != nil || !info.Mode().IsRegular()) {
			return f.errorAt(keyOf("source", i, "path"),
				fmt.Errorf("there is no file %s; put it back, or correct its path here", source.Path))
		}
		if !saved.Joined {
			f.Sources = append(f.Sources, source)
		}
	}
	if f.Sources == nil {
		return f.errorAt("format", errors.New("the study has no [[source]]"))
	}
	return nil
}

func isSample(path string) bool { return loaders.Source{Path: path}.IsSample() }

// locate turns a path from the study file's folder into one from the working folder.
func (f *File) locate(path string) string {
	if isSample(path) || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.folder, filepath.FromSlash(path))
}

func (f *File) readSettings(kinds study.Catalogue) error {
	tables := []struct {
		name   string
		values map[string]any
	}{{"defaults", f.document.Defaults}, {"settings", f.document.Settings}}
	for _, table := range tables {
		inOrder := slices.SortedFunc(maps.Keys(table.values), func(a, b string) int {
			return f.lines.of(table.name+"."+a) - f.lines.of(table.name+"."+b)
		})
		for _, flag := range inOrder {
			if err := f.readSetting(kinds, flag, table.values[flag], table.name == "defaults"); err != nil {
				return f.errorAt(table.name+"."+flag, err)
			}
		}
	}
	return nil
}

func (f *File) readSetting(kinds study.Catalogue, flag string, value any, isDefault bool) error {
	setting, err := kinds.Setting(flag)
	if err != nil {
		return err
	}
	if slices.Contains(neverSaved, setting) {
		return fmt.Errorf("a study file cannot give --%s here", flag)
	}
	texts := textsOf(value)
	if setting == study.Join.Setting {
		for i, name := range texts {
			if !loaders.NamesASheet(f.Sources[0], name) {
				texts[i] = f.locate(name)
			}
		}
	}
	settings, err := f.Settings.WithSaved(setting, texts...)
	switch {
	case err != nil:
		return err
	case isDefault && len(texts) == 1 && (setting.Default == "" || setting.DefaultFor != nil):
		f.varying[setting] = texts[0]
	default:
		f.Settings = settings // one that is still the default changes nothing
	}
	return nil
}

// textsOf takes a TOML value as it would be typed after a flag, or after several.
func textsOf(value any) []string {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var texts []string
	for _, one := range list {
		texts = append(texts, fmt.Sprint(one))
	}
	return texts
}

func (f *File) readExclusions() error {
	var texts []string
	for i, e := range f.document.Exclusions {
		texts = append(texts, e.eye().String())
		if _, err := f.Settings.With(study.Exclude.Setting, texts[i]); err != nil {
			return f.errorAt(keyOf("exclude", i, ""), errors.New("an exclusion needs an eye and a reason"))
		}
		if e.Check != "" && !strings.HasPrefix(e.Check, e.seal()) {
			return f.errorAt(keyOf("exclude", i, "eye"),
				errors.New("this is not the eye that was saved; if you mean it, delete the exclusion's check"))
		}
	}
	var err error
	f.Settings, err = f.Settings.WithSaved(study.Exclude.Setting, texts...)
	return err
}

// Holds reports whether a file is a study, and not some other program's TOML.
func Holds(path string) bool {
	if !Is(path) {
		return false
	}
	text, err := readText(path)
	return err == nil && bytes.Contains(text, []byte("[[source]]")) && bytes.Contains(text, []byte("format"))
}
