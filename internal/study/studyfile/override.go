package studyfile

import (
	"iolbench/internal/study"
	"iolbench/loaders"
)

// ofTheView are the settings that mean nothing in any other view than the saved one.
var ofTheView = []*study.Setting{study.Part.Setting, study.Panel.Setting, study.Sort.Setting}

// Override returns the saved settings for some view, with a command line's flags
// over them. A flag replaces the saved value, but --except and those that repeat add to it.
func (f *File) Override(kinds study.Catalogue, view string, flags []loaders.Flag) (study.Settings, error) {
	settings := f.Settings
	if view != f.View {
		settings = settings.Without(ofTheView...)
	}
	typed := make([]*study.Setting, len(flags))
	for i, flag := range flags {
		var err error
		if typed[i], err = kinds.Setting(flag.Name); err != nil {
			return settings, err
		}
		settings = settings.Without(replacedBy(typed[i])...)
	}
	for i, flag := range flags {
		var err error
		if settings, err = settings.Add(typed[i], flag.Value); err != nil {
			return settings, err
		}
	}
	return settings, nil
}

func replacedBy(setting *study.Setting) []*study.Setting {
	switch {
	case setting.Repeats, setting == study.Except.Setting:
		return nil
	case setting == study.Only.Setting:
		return []*study.Setting{setting, study.Except.Setting}
	case setting == study.Identify.Setting:
		return []*study.Setting{study.Anonymise.Setting}
	}
	return []*study.Setting{setting}
}
