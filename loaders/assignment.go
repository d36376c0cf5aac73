package loaders

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// AssignmentFlag is the flag that gives an [Assignment].
const AssignmentFlag = "col"

// Assignment is the user's word on what a column is.
type Assignment struct {
	Role string // its name, in any case or spacing
	// Column is a header, in whichever file has it, or #3 for the third of the study's own
	// files. FILE#3 and FILE#HEADER are for that file alone.
	Column string
}

// ParseAssignment reads ROLE=HEADER.
func ParseAssignment(text string) (Assignment, error) {
	role, column, found := strings.Cut(text, "=")
	if !found {
		return Assignment{}, errors.New("write ROLE=HEADER, such as patient=ID")
	}
	return Assignment{Role: strings.TrimSpace(role), Column: strings.TrimSpace(column)}, nil
}

func (a Assignment) String() string { return a.Role + "=" + a.Column }

// Gives reports whether the assignment gives a column this role.
func (a Assignment) Gives(role *Role) bool {
	return !role.Derived && Key(a.Role) == Key(role.Name)
}

// address is what an assignment can know a column by.
type address struct {
	file     *File // nil for a column that no file has as it is
	position int
	header   string
}

// names reports whether the assignment is for a column.
func (a Assignment) names(column address) bool {
	if sameHeader(a.Column, column.header) {
		return true
	}
	if column.file == nil {
		return false
	}
	for _, prefix := range []string{column.file.Name, column.file.Path} {
		if within, has := strings.CutPrefix(a.Column, prefix+"#"); has {
			return "#"+within == numberOf(column.position) || sameHeader(within, column.header)
		}
	}
	return !column.file.IsJoined && a.Column == numberOf(column.position)
}

// sameHeader matches a header in any case or spacing. A column's number, such as #3, matches only as it is.
func sameHeader(typed, header string) bool {
	if typed == header {
		return true
	}
	isNumber := len(typed) > 1 && typed[0] == '#' && isDigit(typed[1:])
	return !isNumber && Key(header) != "" && Key(typed) == Key(header) && hasMinus(typed) == hasMinus(header)
}

// hasMinus tells logMAR -0.1 from logMAR 0.1, which have one key.
func hasMinus(header string) bool {
	_, after, found := strings.Cut(" "+header, " -")
	return found && isDigit(after)
}

// numberOf is how --col names the column at a position, from 0.
func numberOf(position int) string { return "#" + strconv.Itoa(position+1) }

// referenceTo names one of some columns for --col: by its header if that is its alone, else by its number.
func referenceTo(columns []Mapping, i int) string {
	own := columns[i]
	isTwin := func(other Mapping) bool { return other.at != own.at && sameHeader(own.Header, other.Header) }
	if Key(own.Header) == "" || !decodable(own.at.header) || slices.ContainsFunc(columns, isTwin) {
		return own.Reference
	}
	return own.Header
}

// Reassign gives one column a role, in place of what was said before about that
// column or, if only one column of its file can have it, about that role.
func Reassign(before []Assignment, columns []Mapping, i int, role *Role) []Assignment {
	replaced := func(a Assignment) bool {
		isRival := func(m Mapping) bool { return a.names(m.at) && m.at.file == columns[i].at.file }
		return a.names(columns[i].at) || a.Gives(role) && !role.Repeats && slices.ContainsFunc(columns, isRival)
	}
	added := Assignment{Role: role.Name, Column: referenceTo(columns, i)}
	return append(slices.DeleteFunc(slices.Clone(before), replaced), added)
}
