package study

import (
	"cmp"
	"slices"
	"strings"

	"iolbench/internal/study/filter"
)

// Settings is everything that a result depends on beside the data. It holds only
// what the user gave, so the zero value is the defaults. It never changes: each
// method returns a copy. An [Option] reads its value.
type Settings struct {
	given []given // in the order in which they were first given
}

// given is one setting as typed, and as parsed.
type given struct {
	setting *Setting
	texts   []string
	value   any
	isSaved bool // it came from a study file, and so a view that has no use for it does not refuse it
}

func (s Settings) find(setting *Setting) *given {
	for i := range s.given {
		if s.given[i].setting == setting {
			return &s.given[i]
		}
	}
	return nil
}

// With returns the settings with one setting's values replaced. With no values
// it is back at its default. On an error the settings are returned as they were.
func (s Settings) With(setting *Setting, texts ...string) (Settings, error) {
	if len(texts) == 0 || setting.isAlwaysDefault(texts) {
		return s.Without(setting), nil
	}
	value, err := setting.parse(texts)
	if err != nil {
		return s, err
	}
	next := given{setting: setting, texts: slices.Clone(texts), value: value}
	changed := Settings{given: slices.Clone(s.given)}
	if old := changed.find(setting); old != nil {
		*old = next
	} else {
		changed.given = append(changed.given, next)
	}
	return changed, nil
}

// Add takes one more flag from a command line. A value that repeats, or a list,
// joins the others, a second filter narrows the first, and any other replaces.
func (s Settings) Add(setting *Setting, text string) (Settings, error) {
	switch {
	case setting.Repeats:
		return s.With(setting, append(s.Texts(setting), text)...)
	case setting.Filter:
		// Alone first, so that an error points into what was typed.
		if _, err := s.With(setting, text); err != nil {
			return s, err
		}
		return s.With(setting, filter.And(s.Text(setting), text))
	case setting.List && s.Text(setting) != "":
		return s.With(setting, s.Text(setting)+","+text)
	}
	return s.With(setting, text)
}

// isAlwaysDefault reports whether giving some values is the same as giving none.
func (s *Setting) isAlwaysDefault(texts []string) bool {
	switch {
	case s.DefaultFor != nil || len(texts) != 1:
		return false
	case s.IsSwitch():
		return isOff(texts[0])
	}
	return s.Default != "" && texts[0] == s.Default
}

// isOff reports whether a switch's value turns it off.
func isOff(text string) bool {
	on, err := ParseSwitch(text)
	return err == nil && !on
}

// Without returns the settings with some back at their defaults.
func (s Settings) Without(settings ...*Setting) Settings {
	return s.keep(func(setting *Setting) bool { return !slices.Contains(settings, setting) })
}

// Only returns the settings with all but some back at their defaults.
func (s Settings) Only(settings []*Setting) Settings {
	return s.keep(func(setting *Setting) bool { return slices.Contains(settings, setting) })
}

func (s Settings) keep(wanted func(*Setting) bool) Settings {
	kept := slices.DeleteFunc(slices.Clone(s.given), func(g given) bool { return !wanted(g.setting) })
	return Settings{given: kept}
}

// WithSaved is [Settings.With] for a value that a study file gives.
func (s Settings) WithSaved(setting *Setting, texts ...string) (Settings, error) {
	changed, err := s.With(setting, texts...)
	if given := changed.find(setting); err == nil && given != nil {
		given.isSaved = true
	}
	return changed, err
}

// IsSaved reports whether a setting's value came from a study file.
func (s Settings) IsSaved(setting *Setting) bool { return s.Has(setting) && s.find(setting).isSaved }

// Given lists the settings that are not at their defaults.
func (s Settings) Given() []*Setting {
	settings := make([]*Setting, len(s.given))
	for i, g := range s.given {
		settings[i] = g.setting
	}
	return settings
}

// Has reports whether a setting was given.
func (s Settings) Has(setting *Setting) bool { return s.find(setting) != nil }

// Texts returns a setting's values as they were given, or nil.
func (s Settings) Texts(setting *Setting) []string {
	if given := s.find(setting); given != nil {
		return slices.Clone(given.texts)
	}
	return nil
}

// Text is a setting's value as it was given, or its default.
func (s Settings) Text(setting *Setting) string {
	return cmp.Or(strings.Join(s.Texts(setting), "; "), setting.Default)
}

// Args are the flags that reproduce the settings.
func (s Settings) Args() []string {
	return s.args(func(_ *Setting, text string) string { return text })
}

// args writes the flags, with each value as it is to be shown.
func (s Settings) args(shown func(*Setting, string) string) []string {
	var args []string
	for _, g := range s.given {
		for _, text := range g.texts {
			args = append(args, g.setting.Args(shown(g.setting, text))...)
		}
	}
	return args
}

// Args are the words that give the setting one value.
func (s *Setting) Args(text string) []string {
	switch flag := "--" + s.Flag; {
	case s.IsSwitch() && isOff(text):
		return []string{flag + "=false"}
	case s.IsSwitch():
		return []string{flag}
	case strings.HasPrefix(text, "-"):
		return []string{flag + "=" + text}
	default:
		return []string{flag, text}
	}
}

// ReadsLike reports whether files that were read under the other settings serve these too.
func (s Settings) ReadsLike(other Settings) bool {
	for _, setting := range union(s.Given(), other.Given()) {
		if setting.Rereads && !slices.Equal(s.Texts(setting), other.Texts(setting)) {
			return false
		}
	}
	return true
}
