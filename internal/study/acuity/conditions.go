package acuity

import (
	"slices"
	"strings"

	"iolbench/loaders"
)

// mostConditions is the most values that a column can have and still be taken for a condition.
const mostConditions = 24

var (
	// conditionWords name something that changes what a patient can see.
	conditionWords = loaders.WordList("condition cond distance dist defocus correction corrected glasses spectacles " +
		"aided luminance illumination lighting light contrast glare pupil pinhole filter crowding eccentricity " +
		"polarity chart test task size duration lens iol")
	// blockWords name the repeats of one test.
	blockWords = loaders.WordList("block run rep repeat repetition staircase attempt thisrepn")
	// trialWords name what changes from one trial to the next in any test.
	trialWords = loaders.WordList("trial trials index thisn response resp responded answer ans key keys choice rt " +
		"reaction time started stopped orientation ori direction dir angle rotation gap letter optotype symbol " +
		"target presented shown stimulus stim corr correct right wrong score source")
	// stimulusWords are the trialWords that a condition's header can have too, as in "stimulus contrast".
	stimulusWords = loaders.WordList("stimulus stim letter optotype target")
)

// conditions finds the columns that divide one eye's answers at one visit.
type conditions struct {
	given map[*loaders.Column]*loaders.Role // by the user

	data     *loaders.Dataset
	sittings []int32 // each row's first row of the same eye and visit
	levels   []int32 // and of the same level too
	byTrial  bool
}

// takeConditions takes the roles that the user gave off their columns, so that each is read as a field of its own.
func takeConditions(sheet *loaders.Sheet) *conditions {
	k := &conditions{given: map[*loaders.Column]*loaders.Role{}, data: sheet.Data}
	for _, c := range sheet.Columns {
		if c.Assigned() && (c.Role == conditionRole || c.Role == blockRole || c.Role == loaders.Ignore) {
			k.given[c] = c.Role
			c.Role = loaders.Ignore
		}
	}
	return k
}

// find gives the data set its conditions and blocks, and asks about any column that may be either.
func (k *conditions) find(sheet *loaders.Sheet) {
	k.byTrial = isByTrial(k.data)
	parts := map[*loaders.Role][]*loaders.Field{}
	// The named columns go first, since the others are judged within them.
	for _, judge := range []func(*loaders.Sheet, *loaders.Column, *loaders.Field) *loaders.Role{k.byName, k.byValues} {
		for _, c := range sheet.Columns {
			field := k.fieldOf(c)
			if field == nil {
				continue
			}
			role := judge(sheet, c, field)
			if role == nil {
				continue
			}
			k.sittings = nil
			if role != conditionRole && role != blockRole {
				field.Name, field.HasRole = role.Name, true
				k.data.Fields = append(k.data.Fields, field)
				continue
			}
			if c.Role != loaders.Lens {
				c.Role, c.As = role, ""
			}
			field.IsPrivate = c.Role != loaders.Lens && !loaders.Split(c.Header).HasAny(conditionWords)
			parts[role] = append(parts[role], named(field, c))
			k.combine(allConditions, parts[conditionRole])
			k.combine(allBlocks, parts[blockRole])
		}
	}
}

// fieldOf gives a column's values as labels, if it could divide an eye's answers. Otherwise it is nil.
func (k *conditions) fieldOf(c *loaders.Column) *loaders.Field {
	if c.Used() && c.Role != loaders.Lens || c.Filled == 0 || c.Header == "" {
		return nil
	}
	at := slices.IndexFunc(k.data.Fields, func(f *loaders.Field) bool { return f.Header == c.Header })
	most := mostConditions
	if !k.data.Has(loaders.Patient) {
		most = loaders.SampleRows / 3
	}
	if labels, _ := c.LeadingLabels(); at < 0 || k.given[c] == nil && len(labels) > most {
		return nil
	}
	copied := *k.data.Fields[at].AsLabels()
	return &copied
}

// named puts the header before a column's numbers, as in "distance 4".
func named(f *loaders.Field, c *loaders.Column) *loaders.Field {
	if !c.Numeric() {
		return f
	}
	return f.Relabel(func(label string) string { return c.Header + " " + label })
}

// combine sets a field to several fields' labels together.
func (k *conditions) combine(role *loaders.Role, parts []*loaders.Field) {
	if parts == nil {
		return
	}
	l := loaders.NewLabeller(role.Name, "")
	l.Field.HasRole = true
	l.Field.IsPrivate = slices.ContainsFunc(parts, func(f *loaders.Field) bool { return f.IsPrivate })
	l.Field.Codes = make([]int32, k.data.Rows())
	for row, first := range loaders.FirstAlike(parts, k.data.Rows()) {
		if int(first) < row {
			l.Field.Codes[row] = l.Field.Codes[first]
			continue
		}
		var labels []string
		for _, part := range parts {
			labels = append(labels, part.Label(first))
		}
		l.Field.Codes[row] = l.Code(strings.TrimSpace(strings.Join(labels, " ")))
	}
	isOld := func(f *loaders.Field) bool { return f.Name == role.Name }
	k.data.Fields = append(slices.DeleteFunc(k.data.Fields, isOld), l.Field)
}

// identityFields are those that keep answers apart, with the blocks.
func identityFields(data *loaders.Dataset) []*loaders.Field {
	var fields []*loaders.Field
	for _, role := range append(partRoles[:], allBlocks) {
		if field := data.Field(role); field != nil {
			fields = append(fields, field)
		}
	}
	return fields
}

// byName gives the role of a column whose header or the user says what it is, or nil.
func (k *conditions) byName(_ *loaders.Sheet, c *loaders.Column, f *loaders.Field) *loaders.Role {
	words := loaders.Split(c.Header)
	var role *loaders.Role
	switch given := k.given[c]; {
	case given == loaders.Ignore && len(f.Labels) > mostConditions:
	case given == loaders.Ignore, given == nil && words.HasAny(blockWords) && c.AllLabels(isNumbered):
		role = blockRole
	case given != nil:
		return given
	case c.Role == loaders.Lens || c.WasRival(loaders.Group),
		words.HasAny(conditionWords) && !words.HasAny(trialWords.Without(stimulusWords)):
		role = conditionRole
	}
	if role == nil || len(f.Labels) > mostConditions {
		return nil
	}
	if p := k.patternOf(f); !p.varies || p.isOfLevel && c.Role != loaders.Lens {
		return nil
	}
	return role
}

// isNumbered reports whether a block's label is a number or a letter, and so names no condition.
func isNumbered(label string) bool {
	return len(label) == 1 || strings.ContainsAny(label, "0123456789")
}

// byValues asks about a column with an unknown header, if the answers would otherwise be pooled across it.
// It gives the best guess, or nil.
func (k *conditions) byValues(sheet *loaders.Sheet, c *loaders.Column, f *loaders.Field) *loaders.Role {
	if c.Used() || c.Assigned() || loaders.Split(c.Header).HasAny(trialWords) {
		return nil
	}
	p := k.patternOf(f)
	dividesCounts := !k.byTrial && p.crossed && k.explainsRepeats(f)
	dividesTrials := k.byTrial && (p.inRuns || p.crossed && k.bearsOnAnswers(f))
	divides := p.varies && !p.isOfLevel && (dividesCounts || dividesTrials)
	isNames := !c.Numeric() && (p.crossed || c.Position == 0 && !p.varies)
	groupsRows := p.inRuns || c.Position == 0 && !sheet.Distinct(c)
	isLikePatients := isNames || p.varies && !p.isOfLevel && groupsRows
	mayBePatient := !k.data.Has(loaders.Patient) && len(f.Labels) > 1 && isLikePatients
	if !divides && !mayBePatient {
		return nil
	}
	roles := []*loaders.Role{conditionRole, loaders.Visit, blockRole}
	switch {
	case loaders.AreSides(f.Labels) && !k.data.Has(loaders.Eye):
		roles = []*loaders.Role{loaders.Eye, conditionRole, blockRole}
	case !k.data.Has(loaders.Patient):
		roles = slices.Insert(roles, 0, loaders.Patient)
	}
	if k.data.Has(loaders.Visit) {
		roles = slices.DeleteFunc(roles, func(role *loaders.Role) bool { return role == loaders.Visit })
	}
	text := "changes within what would be one fit"
	if !p.varies {
		text, roles = "may name the patient, which no header does", []*loaders.Role{loaders.Patient, loaders.Ignore}
	}
	sheet.AskRole(c, text, roles...)
	return roles[0]
}
