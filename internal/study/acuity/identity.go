package acuity

import (
	"slices"

	"iolbench/loaders"
)

// The parts of an identity.
const (
	personPart = iota
	eyePart
	visitPart
	groupPart
	conditionPart
	filePart
	byPart // the group of --by
	identityParts
)

// partRoles are the columns behind the parts, but for the last.
var partRoles = [byPart]*loaders.Role{
	loaders.Patient, loaders.Eye, loaders.Visit, loaders.Group, allConditions, loaders.FileName,
}

// identity is the codes of the labels that keep answers apart. A negative one is no label.
type identity [identityParts]int32

// only blanks all but some parts.
func (id identity) only(parts ...int) identity {
	for part := range id {
		if !slices.Contains(parts, part) {
			id[part] = loaders.NoLabel
		}
	}
	return id
}

// without blanks some parts.
func (id identity) without(parts ...int) identity {
	for _, part := range parts {
		id[part] = loaders.NoLabel
	}
	return id
}

func identitiesOf(fits []*fit) []identity {
	ids := make([]identity, len(fits))
	for i, f := range fits {
		ids[i] = f.id
	}
	return ids
}

// varies reports whether some identities differ in a part.
func varies(ids []identity, part int) bool {
	return slices.ContainsFunc(ids, func(id identity) bool { return id[part] != ids[0][part] })
}

// firstDifference is the first part after the eye in which two identities differ.
func firstDifference(x, y identity) int {
	part := visitPart
	for part < byPart && x[part] == y[part] {
		part++
	}
	return part
}

// seriesOf gathers the fits that have the same key.
func seriesOf(fits []*fit, key func(identity) identity) [][]*fit {
	var series [][]*fit
	places := map[identity]int{}
	for _, f := range fits {
		place, seen := places[key(f.id)]
		if !seen {
			place = len(series)
			places[key(f.id)] = place
			series = append(series, nil)
		}
		series[place] = append(series[place], f)
	}
	return series
}
