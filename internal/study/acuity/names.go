package acuity

import (
	"strconv"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// label says how a sitting is named: by its person, then by what tells it from
// their others. A name is only for people. Everything else goes by identity.
type label struct {
	name  string              // with the file's own labels; no other sitting has it
	parts [identityParts]bool // those that follow the person
	// spelled puts the columns' names in too, since without them it would be another's name.
	spelled bool
	number  int // tells apart those whose names are still the same; 0 for none
}

// names reads the labels of identities.
type names struct {
	fields [byPart]*loaders.Field // nil where the data has none
	by     *study.Grouping        // nil without --by
}

func newNames(s *study.Study, by string) (*names, error) {
	n := &names{}
	for part, role := range partRoles {
		n.fields[part] = s.Data.Field(role)
	}
	var err error
	if by != "" {
		n.by, err = s.Grouping(by)
	}
	return n, err
}

func (n *names) identityOf(row int32) identity {
	var id identity
	for part, field := range n.fields {
		id[part] = field.Code(row)
	}
	if n.by != nil {
		id[byPart] = n.by.Of(row)
	}
	return id
}

// labelsOf lists a part's labels as the file has them.
func (n *names) labelsOf(part int) []string {
	var labels []string
	switch {
	case part == byPart && n.by != nil:
		for _, group := range n.by.Groups {
			labels = append(labels, group.Label)
		}
	case part != byPart && n.fields[part] != nil:
		labels = n.fields[part].Labels
	}
	return labels
}

// partText writes one part of an identity, which has a label there.
type partText func(id identity, part int) string

// inFile is a part's label as the file has it.
func (n *names) inFile(id identity, part int) string {
	if part == byPart {
		return n.by.Groups[id[part]].Label
	}
	return n.fields[part].Labels[id[part]]
}

// shown is a part's label as a request may print it.
func (n *names) shown(r *study.Request) partText {
	return func(id identity, part int) string {
		if part == byPart {
			return r.GroupLabel(n.by, int(id[part]))
		}
		return r.ShownLabel(n.fields[part], id[part])
	}
}

func (n *names) column(part int) string {
	if part == byPart {
		return n.by.Column
	}
	return partRoles[part].Name
}

// write gives a sitting's name.
func (n *names) write(s *sitting, text partText) string {
	var words []string
	for part, follows := range s.label.parts {
		switch {
		case !follows || s.id[part] < 0:
		case s.label.spelled:
			words = append(words, n.column(part)+" "+text(s.id, part))
		default:
			words = append(words, text(s.id, part))
		}
	}
	name := text(s.id, personPart)
	switch {
	case words == nil:
	case s.label.spelled:
		name += " (" + strings.Join(words, ", ") + ")"
	default:
		name += " " + strings.Join(words, " ")
	}
	if s.label.number > 0 {
		name += " #" + strconv.Itoa(s.label.number)
	}
	return name
}

// label gives each sitting a name of its own.
func (n *names) label(all []*sitting) {
	byPerson := map[int32][]*sitting{}
	for _, s := range all {
		byPerson[s.id[personPart]] = append(byPerson[s.id[personPart]], s)
	}
	for _, own := range byPerson {
		parts := tellingParts(own)
		for _, s := range own {
			s.label.parts = parts
			s.label.name = n.write(s, n.inFile)
		}
	}
	if len(byPerson) < len(all) {
		n.separate(all)
	}
}

// tellingParts finds the parts that tell one person's sittings apart, where the earlier ones do not.
func tellingParts(own []*sitting) (parts [identityParts]bool) {
	for part := personPart + 1; part < identityParts && len(own) > 1; part++ {
		codes := map[identity]int32{} // by the earlier parts
		for _, s := range own {
			var earlier identity
			copy(earlier[:part], s.id[:])
			if code, seen := codes[earlier]; seen && code != s.id[part] {
				parts[part] = true
			}
			codes[earlier] = s.id[part]
		}
	}
	return parts
}

// separate changes the names that another sitting or another person has too, as
// patient "Case" at visit 1 would beside patient "Case 1".
func (n *names) separate(all []*sitting) {
	holders := map[string]int{}
	for _, person := range n.fields[personPart].Labels {
		holders[person]++
	}
	var compound []*sitting
	for _, s := range all {
		if s.label.name != n.inFile(s.id, personPart) {
			compound = append(compound, s)
			holders[s.label.name]++
		}
	}
	for _, s := range compound {
		if holders[s.label.name] == 1 {
			continue
		}
		s.label.spelled = true
		for holders[n.write(s, n.inFile)] > 0 {
			s.label.number = max(s.label.number+1, 2)
		}
		s.label.name = n.write(s, n.inFile)
		holders[s.label.name]++
	}
}
