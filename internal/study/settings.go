package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/multitest"
	"iolbench/stats/psychometric"
)

// Settings is everything that a result depends on beside the data. Make one with
// [Defaults] and change it with [Settings.With]; a copy is never affected.
type Settings struct {
	typed map[string][]string // by flag, as the user gave them; the fields follow from these

	Read loaders.Options

	Only, Except       []string // Only is nil for all
	Where, Include, By string
	Adjust             multitest.Procedure // "" for the study's default
	Alpha              float64
	Seed               uint64
	Resamples          int // 0 for the method's default

	Test      Test
	Metric    accuracy.Metric
	Zero      bool
	BothEyes  bool
	MaxError  float64
	Constants []FixedConstant
	FitHaigis bool
	KIndex    float64

	Guess, Lapse float64 // Guess is NaN if not given
	Link         psychometric.Link
	Strata       []float64

	Difference, Power, SD, Correlation, Kurtosis float64 // the last three are NaN if not given
	Pair                                         []string

	Cells, Part, Item, Sort, X, Y string
	LogAxis, Zoom, Overlay        bool
	Braille, ASCII, Anonymise     bool
}

// Setting declares one setting. Its flag, its control in the workbench and its
// part of the repeat command all come from this.
type Setting struct {
	Flag, Value string // Value names the argument; a switch has none
	Default     string
	About       string
	Section     string
	Key         string       // in the workbench
	Kind        loaders.Kind // "" if it applies to both
	Choices     []string     // offered in menus and completions
	Free        bool         // other values than the choices are allowed
	Repeats     bool
	Cycles      bool // its key steps through the choices, with no menu
	parse       func(s *Settings, text string) error
}

// UsageError is a fault in the settings, not in the data.
type UsageError struct{ error }

// Usagef makes a UsageError.
func Usagef(format string, a ...any) error { return UsageError{fmt.Errorf(format, a...)} }

// Defaults returns the settings with no flag given.
func Defaults() Settings {
	s, _ := build(map[string][]string{})
	return s
}

// Declaration returns the setting with the given flag.
func Declaration(flag string) Setting {
	return Declared[slices.IndexFunc(Declared, func(d Setting) bool { return d.Flag == flag })]
}

// With returns the settings with one flag's values replaced. With no values it is back at its default.
func (s Settings) With(flag string, values ...string) (Settings, error) {
	typed := maps.Clone(s.typed)
	typed[flag] = values
	if standard := Declaration(flag).Default; len(values) == 0 || len(values) == 1 && values[0] == standard && flag != "only" {
		delete(typed, flag)
	}
	changed, err := build(typed)
	if err != nil {
		return s, err
	}
	return changed, nil
}

func build(typed map[string][]string) (Settings, error) {
	s := Settings{typed: typed, Guess: nan, SD: nan, Correlation: nan, Kurtosis: nan}
	for _, d := range Declared {
		values, given := typed[d.Flag]
		if !given && d.Default != "" {
			values = []string{d.Default}
		}
		for _, value := range values {
			if len(d.Choices) > 0 && !d.Free {
				if value = strings.ToLower(value); !slices.Contains(d.Choices, value) {
					return s, Usagef("--%s %s: choose one of %s", d.Flag, value, strings.Join(d.Choices, ", "))
				}
			}
			if err := d.parse(&s, value); err != nil {
				return s, Usagef("--%s %s: %v", d.Flag, value, err)
			}
		}
	}
	return s, nil
}

// Values returns what was given for a flag, or nil.
func (s Settings) Values(flag string) []string { return s.typed[flag] }

// Text is a flag's value as given, or its default.
func (s Settings) Text(flag string) string {
	return cmp.Or(strings.Join(s.typed[flag], "; "), Declaration(flag).Default)
}

// Args are the flags that reproduce the settings.
func (s Settings) Args() (args []string) {
	for _, d := range Declared {
		for _, value := range s.typed[d.Flag] {
			switch {
			case d.Value == "":
				args = append(args, "--"+d.Flag)
			case strings.HasPrefix(value, "-"):
				args = append(args, "--"+d.Flag+"="+value)
			default:
				args = append(args, "--"+d.Flag, value)
			}
		}
	}
	return args
}

// key identifies the values of some flags, for a cache.
func (s Settings) key(flags ...string) string {
	var key strings.Builder
	for _, flag := range flags {
		fmt.Fprintf(&key, "%q", s.typed[flag])
	}
	return key.String()
}

// ReadKey changes exactly when the files must be read again.
func (s Settings) ReadKey() string { return s.key("col", "values", "sheet", "encoding") }
