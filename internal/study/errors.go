package study

import (
	"errors"
	"fmt"
)

// UsageError is a fault in the settings, not in the data.
type UsageError struct{ error }

// Usagef makes a UsageError, formatted as by [fmt.Errorf].
func Usagef(format string, a ...any) error { return UsageError{fmt.Errorf(format, a...)} }

// IsUsageError reports whether an error is a fault in the settings.
func IsUsageError(err error) bool {
	_, is := errors.AsType[UsageError](err)
	return is
}

// MissingSetting says that the analysis cannot go on until the user gives a setting.
type MissingSetting struct {
	Setting  *Setting
	Message  string // for the command line, naming the flag
	Title    string // of the workbench's question
	Question string
}

func (e *MissingSetting) Error() string { return e.Message }

// OnlyOne says that there is one item, and so nothing to compare.
type OnlyOne struct {
	Message string
	View    string // that describes the item
}

func (e *OnlyOne) Error() string { return e.Message }
