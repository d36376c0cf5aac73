package study

import (
	"fmt"
	"slices"
	"strings"
)

// Setting declares one setting. Its flag, its control in the workbench and its
// part of the repeat command all come from this.
type Setting struct {
	Flag    string
	Value   string // names the flag's argument; a switch has none
	Default string // as it would be typed; "" if there is none, or if it depends on the study
	About   string
	Section Section

	Key     string   // in the workbench
	Choices []Choice // offered in menus and completions
	Free    bool     // other values than the choices are allowed
	Cycles  bool     // its key steps through the choices, with no menu
	Repeats bool     // it can have several values
	// Suggest offers more choices, from the data and the items. It may be nil.
	Suggest func(s *Study, picks []Pick) []Choice
	// Shown gives a value as it may be printed, where anonymising bears on only part of it. It may be nil.
	Shown func(r *Request, text string) string
	// DefaultFor is set if the default depends on the study or the view, and gives
	// it as it would be typed. Any value that is given then counts, false included.
	DefaultFor func(*Request) string

	Filter     bool // its value is a filter, which a second one narrows
	List       bool // its value is a list of names, which a second one adds to
	Rereads    bool // the files must be read again when it changes
	Private    bool // its value could identify someone
	NamesItems bool // its value names the items that are compared
	NoControl  bool // the workbench sets it by other means

	// parse gives the value of the Option that declared it, whose type only that Option knows.
	parse func(texts []string) (any, error)
}

// Choice is one value of a setting.
type Choice struct {
	Value string
	Note  string // what it means, if that needs saying
}

// Choices makes a list of values that need no notes.
func Choices(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].Value = value
	}
	return choices
}

// Section is a heading under which help lists settings.
type Section struct {
	Title string
	Place int // sections are listed in ascending order of this
}

// The sections that all kinds share. A kind's own come at [KindPlace] or just after.
var (
	Comparing = Section{Title: "Comparing", Place: 10}
	Picking   = Section{Title: "Picking rows and items", Place: 20}
	Planning  = Section{Title: "Sample size", Place: KindPlace + 1}
	Display   = Section{Title: "Display", Place: 80}
	Reading   = Section{Title: "Reading the file", Place: 90}
)

// KindPlace is the place of a kind's own section.
const KindPlace = 30

// IsSwitch reports whether the setting is only on or off.
func (s *Setting) IsSwitch() bool { return s.Value == "" }

// ChoiceValues lists the values of the choices.
func (s *Setting) ChoiceValues() []string {
	var values []string
	for _, choice := range s.Choices {
		values = append(values, choice.Value)
	}
	return values
}

// Hint gives the setting a word for the workbench's footer.
func (s *Setting) Hint(word string) Hint { return Hint{Setting: s, Word: word} }

// Option is a setting with the type of its value. It is the only way to read one.
type Option[T any] struct {
	*Setting
	unset T // the value where none is given
}

// Declare makes a setting that has one value.
func Declare[T any](s Setting, parse func(text string) (T, error)) Option[T] {
	return declare(s, func(texts []string) (T, error) {
		if len(texts) > 1 {
			var none T
			return none, Usagef("--%s takes one value", s.Flag)
		}
		return parseOne(&s, texts[0], parse)
	})
}

// DeclareRepeated makes a setting that can be given many times, and collects its values.
func DeclareRepeated[E, T any](
	s Setting, parse func(text string) (E, error), collect func([]E) T,
) Option[T] {
	s.Repeats = true
	return declare(s, func(texts []string) (T, error) {
		values := make([]E, len(texts))
		for i, text := range texts {
			var err error
			if values[i], err = parseOne(&s, text, parse); err != nil {
				var none T
				return none, err
			}
		}
		return collect(values), nil
	})
}

// declare panics on a default that cannot be parsed, as the program starts.
func declare[T any](s Setting, parse func(texts []string) (T, error)) Option[T] {
	s.parse = func(texts []string) (any, error) { return parse(texts) }
	option := Option[T]{Setting: &s}
	if s.Default != "" {
		var err error
		if option.unset, err = parse([]string{s.Default}); err != nil {
			panic(fmt.Sprintf("the default of %v", err))
		}
	}
	return option
}

func parseOne[T any](s *Setting, text string, parse func(string) (T, error)) (T, error) {
	var none T
	if len(s.Choices) > 0 && !s.Free {
		text = strings.ToLower(text)
		if values := s.ChoiceValues(); !slices.Contains(values, text) {
			return none, Usagef("--%s %s: choose one of %s", s.Flag, text, strings.Join(values, ", "))
		}
	}
	value, err := parse(text)
	if err != nil {
		return none, Usagef("--%s %s: %v", s.Flag, text, err)
	}
	return value, nil
}

// In is the option's value: the one given, or else its default, or else the zero value.
func (o Option[T]) In(s Settings) T { return o.Or(s, o.unset) }

// Or is the value that was given, or else the fallback.
func (o Option[T]) Or(s Settings, fallback T) T {
	if given := s.find(o.Setting); given != nil {
		return given.value.(T)
	}
	return fallback
}

// union adds to a list the settings that it does not have.
func union(list []*Setting, others ...[]*Setting) []*Setting {
	for _, setting := range slices.Concat(others...) {
		if !slices.Contains(list, setting) {
			list = append(list, setting)
		}
	}
	return list
}
