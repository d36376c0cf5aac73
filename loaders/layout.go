package loaders

import (
	"slices"

	"iolbench/loaders/table"
)

// Layout is how one kind of study lies in a table.
type Layout struct {
	Name  string  // of the kind of study
	Roles []*Role // those that its columns may have
	Needs string  // what a file must hold, to complete "no column is ..."
	// Example is a value of --col that a file with unusual headers would need.
	Example string

	// Recognise weighs the evidence that a sheet is of this kind. The sheet is
	// its own, so it may correct the roles that the headers gave.
	Recognise func(*Sheet) Evidence
	// Read turns a sheet into its data set, or asks what it cannot tell.
	Read func(*Sheet) error

	// The rest may be left out.

	// Saved are the columns of a new file of bedside entries, the patient first.
	Saved []*Role
	// Fillers are words that add nothing to a role's alias, as "refraction" does not to "sphere".
	Fillers Words
	// Interpret reads a header that is no role's alias.
	Interpret func(Header) Heading
	// Qualifies says whether a text only qualifies other headers, as "Predicted" does.
	Qualifies func(text string) bool
	// Prepare makes a plain table of an instrument's own format, and returns any other as it is.
	Prepare func(*table.Table) (*table.Table, error)
	// Stack joins several files' data sets, in place of [Stack].
	Stack func(parts []*Dataset) (*Dataset, error)
	// Finish does what needs all the rows, with their labels as the user has renamed them.
	Finish func(*Dataset)
}

// Evidence is how surely a sheet is of some kind. The kind with the most is
// taken, and of several with as much, the first.
type Evidence uint8

// The degrees of evidence.
const (
	NoEvidence Evidence = iota
	Faint               // one column could be of this kind
	Possible            // its values look right, but the user must confirm the columns
	Likely              // it has the columns that the kind needs
	Certain             // it has a column that no other kind would
)

// Assignable lists the roles that a user may give a column, each once.
func Assignable(layouts []Layout) []*Role {
	var labels, others []*Role
	for _, layout := range layouts {
		for _, role := range layout.Roles {
			switch {
			case role.Derived || slices.Contains(labels, role) || slices.Contains(others, role):
			case role.Label:
				labels = append(labels, role)
			default:
				others = append(others, role)
			}
		}
	}
	return slices.Concat(labels, others, []*Role{Ignore})
}
