package studyfile

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"iolbench/internal/say"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// Enclosure is a study file that is handed on with a report.
type Enclosure struct {
	Write  store.Contents // nil if there can be none
	Notice string         // why not, or what it takes to use it; may be ""
}

// Enclose makes the study file for a report's folder. Unless the settings ask to identify, it holds
// nothing that the report withholds. If it could not then repeat the report, there is none.
func (s Saving) Enclose(ctx context.Context, folder string) (Enclosure, error) {
	for _, source := range s.Sources {
		if source.Data != nil {
			return Enclosure{Notice: "There is no study file, since data from a pipe cannot be read again."}, nil
		}
	}
	if !study.Identify.In(s.Settings) {
		return s.encloseAnonymously(ctx, folder)
	}
	d, err := s.document(ctx, folder)
	return Enclosure{Write: d.write}, err
}

func (d *document) write(_ context.Context, w io.Writer) error { return toml.NewEncoder(w).Encode(d) }

func (s Saving) encloseAnonymously(ctx context.Context, folder string) (Enclosure, error) {
	anonymous, err := s.Settings.ForHandingOn()
	if err != nil {
		return Enclosure{}, err
	}
	request := &study.Request{Study: s.Study, Settings: anonymous, View: study.View{Name: s.View}}
	if s.Settings, err = excludingByLine(request, s.Settings); err != nil {
		return Enclosure{}, err
	}
	if private := s.private(request); private != nil {
		return Enclosure{Notice: fmt.Sprintf("There is no study file, since it would give away %s. "+
			"Give --identify to include it, or keep your own with iolbench save.", say.And(private))}, nil
	}
	d, err := s.document(ctx, folder)
	if err != nil {
		return Enclosure{}, err
	}
	if err := d.dropPrivateDefaults(ctx, request); err != nil {
		return Enclosure{}, err
	}
	for i, e := range d.Exclusions { // a check is a digest of the patient's name, among the rest
		d.Exclusions[i] = exclusion{Eye: e.Eye, Reason: e.Reason}
	}
	enclosure := Enclosure{Write: d.write}
	if !s.Sources[0].IsSample() {
		name := "data" + plainExtension(s.Sources[0].Path)
		d.Sources[0] = source{Path: "../" + name, SHA256: d.Sources[0].SHA256}
		enclosure.Notice = "The study file does not name your data: to use it, copy them beside the folder as " + name + "."
	}
	return enclosure, nil
}

// excludingByLine names each excluded eye by its line, where a report does.
func excludingByLine(r *study.Request, settings study.Settings) (study.Settings, error) {
	texts := settings.Texts(study.Exclude.Setting)
	for i, text := range texts {
		if shown := study.Exclude.Setting.Shown(r, text); !strings.HasPrefix(shown, study.Withheld) {
			texts[i] = shown
		}
	}
	return settings.With(study.Exclude.Setting, texts...)
}

// private lists what the study cannot do without, and a report withholds.
func (s Saving) private(r *study.Request) (what []string) {
	// The names of several files are data: they can be groups or visits.
	isOwn := func(file loaders.File) bool { return !isSample(file.Path) }
	if files := s.Study.Data.Sources(); len(files) > 1 && slices.ContainsFunc(files, isOwn) {
		what = append(what, "the names of the files")
	}
	for _, setting := range s.Settings.Given() {
		if isWithheld(r, s.Settings.Only([]*study.Setting{setting})) {
			what = append(what, "the value of --"+setting.Flag)
		}
	}
	return what
}

func isWithheld(r *study.Request, settings study.Settings) bool {
	return !slices.Equal(r.ShownArgs(settings), settings.Args())
}

// dropPrivateDefaults loses nothing, since the same data give the same defaults.
func (d *document) dropPrivateDefaults(ctx context.Context, r *study.Request) error {
	defaults, err := r.Defaults(ctx)
	if err != nil {
		return err
	}
	for setting, text := range defaults {
		alone, err := study.Settings{}.WithSaved(setting, text)
		if err != nil || isWithheld(r, alone) { // one that cannot be read back cannot be judged
			delete(d.Defaults, setting.Flag)
		}
	}
	return nil
}

// plainExtension is a path's ending, unless that could be part of a name, as in audit.Smith.
func plainExtension(path string) string {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx"}, extension) {
		return extension
	}
	return ""
}
