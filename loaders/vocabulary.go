package loaders

import (
	"slices"
	"strings"
)

// Heading is what a header says about its column.
type Heading struct {
	Role *Role // nil if it names none
	When When
	// Item tells apart the columns of a role that repeats, such as one formula's from another's.
	Item string
	// RuledOut says that it names something else, so the column's values must not win it a role.
	RuledOut bool

	rank     float64 // among several columns for one role, the lowest wins
	assigned bool
}

// What moves a column's rank. A role's aliases are one apart.
const (
	assignedRank = -1000 // the user's word comes before any header
	timedRank    = -1    // "Postop SE" before "SE"
	methodRank   = -0.5  // "Manifest SE" before "SE"
	joinedRank   = 100   // the study's own file before one that is joined to it
)

// vocabulary reads headers for one layout.
type vocabulary struct {
	Layout
	aliases     map[string]Heading
	headings    map[string]Heading // of the headers read so far
	others      []*vocabulary      // of every layout, this one too
	assignments []Assignment
}

func newVocabularies(layouts []Layout, assignments []Assignment) []*vocabulary {
	all := make([]*vocabulary, len(layouts))
	for i, layout := range layouts {
		v := &vocabulary{Layout: layout, others: all, assignments: assignments, headings: map[string]Heading{}}
		v.aliases = aliasesOf(layout.Roles)
		all[i] = v
	}
	return all
}

func aliasesOf(roles []*Role) map[string]Heading {
	aliases := map[string]Heading{}
	for _, role := range roles {
		for rank, alias := range strings.Fields(role.Aliases) {
			if !role.Ranked {
				rank = 0
			}
			aliases[alias] = Heading{Role: role, rank: float64(rank)}
		}
	}
	return aliases
}

// AliasHeading is what a header says that stands for one of some roles' aliases.
func AliasHeading(roles []*Role, alias string) Heading { return aliasesOf(roles)[alias] }

// read says what a column is: what the user says of any of its addresses, or else what its header does.
func (v *vocabulary) read(header string, addresses ...address) Heading {
	heading, seen := v.headings[header]
	if !seen {
		heading = v.interpret(header)
		v.headings[header] = heading
	}
	addresses = append(addresses, address{header: header})
	for _, assignment := range slices.Backward(v.assignments) {
		if slices.ContainsFunc(addresses, assignment.names) {
			heading.Role = v.roleOf(assignment)
			heading.RuledOut = heading.Role == nil
			heading.rank = assignedRank
			heading.assigned = true
			break
		}
	}
	return heading
}

func (v *vocabulary) interpret(text string) Heading {
	// A number may be part of the name, as in "K 1 D", so the header is first tried with no counted time.
	readings := []Header{withoutQualifiers(text, Split(text), When{}), ParseHeader(text)}
	if heading, found := v.lookUp(readings); found {
		return heading
	}
	for _, other := range v.others {
		if foreign, found := other.lookUp(readings); found {
			return Heading{RuledOut: foreign.Role == nil || !foreign.Role.Everyday}
		}
	}
	if v.Interpret == nil {
		return Heading{When: readings[1].When}
	}
	return v.Interpret(readings[1])
}

// lookUp finds the role that one of the readings of a header names.
func (v *vocabulary) lookUp(readings []Header) (Heading, bool) {
	words := Split(readings[0].Text)
	if heading, found := v.aliases[words.Key()]; found {
		return heading, true
	}
	for _, header := range readings {
		for _, quantity := range []Words{header.Quantity, header.Quantity.Without(v.Fillers)} {
			if heading, found := v.aliases[quantity.Key()]; found {
				if words.HasAny(MethodWords) {
					heading.rank += methodRank
				}
				return heading.at(header.When), true
			}
		}
	}
	return Heading{}, false
}

// at allows for the time that a header names.
func (h Heading) at(when When) Heading {
	h.When = when
	if h.Role.Outcome && h.Role.Time == AnyTime { // answers are given before surgery too
		h.When = when.labelled()
	}
	switch {
	case when.Phase == BeforeSurgery && h.Role.Earlier != nil:
		h.Role = h.Role.Earlier
	case when.Phase != AnyTime && h.Role.Time != AnyTime && when.Phase != h.Role.Time:
		return Heading{RuledOut: true, When: when}
	case when.Phase == AfterSurgery:
		h.rank = float64(int(h.rank)) + timedRank
	}
	return h
}

// roleOf returns the role that an assignment gives, or nil if the layout has none such.
func (v *vocabulary) roleOf(assignment Assignment) *Role {
	if assignment.Gives(Ignore) {
		return Ignore
	}
	if i := slices.IndexFunc(v.Roles, assignment.Gives); i >= 0 {
		return v.Roles[i]
	}
	return nil
}

// foreignAssignment returns the first assignment of a role that the layout lacks.
func (v *vocabulary) foreignAssignment() (Assignment, bool) {
	for _, assignment := range v.assignments {
		if v.roleOf(assignment) == nil {
			return assignment, true
		}
	}
	return Assignment{}, false
}

// reserves reports whether a name is that of some role's field, in any layout.
func (v *vocabulary) reserves(name string) bool {
	for _, other := range v.others {
		if slices.ContainsFunc(other.Roles, func(role *Role) bool { return role.Name == name }) {
			return true
		}
	}
	return name == "" || name == FileName.Name || name == Ignore.Name
}
