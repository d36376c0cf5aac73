package loaders

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/say"
)

// Rename is a new name for an item or a label. If another has that name, the two become one.
type Rename struct {
	Old string // COLUMN:LABEL is for that column alone
	New string
}

// ParseRename reads OLD=NEW.
func ParseRename(text string) (Rename, error) {
	old, name, _ := strings.Cut(text, "=")
	r := Rename{Old: strings.TrimSpace(old), New: strings.TrimSpace(name)}
	if r.Old == "" || r.New == "" {
		return r, errors.New("write OLD=NEW, such as BU2=Barrett or lens:1=Monofocal")
	}
	return r, nil
}

// RenameError says that a rename fits nothing, or too much.
type RenameError struct {
	Rename Rename
	Reason string
}

func (e *RenameError) Error() string {
	return fmt.Sprintf("--rename %s=%s: %s", e.Rename.Old, e.Rename.New, e.Reason)
}

// oldLabel is the label that the rename is for, if it is for a field's.
func (r Rename) oldLabel(f *Field) (label string, isQualified bool) {
	column, label, found := strings.Cut(r.Old, ":")
	if found && Key(column) != "" && (Key(column) == Key(f.Name) || Key(column) == Key(f.Header)) {
		return strings.TrimSpace(label), true
	}
	return r.Old, false
}

// names reports whether a field has the label to rename. Numbers count only if their column is named.
func (r Rename) names(f *Field) bool {
	old, isQualified := r.oldLabel(f)
	if !f.IsLabel() && isQualified && !f.HasRole {
		f = f.AsLabels()
	}
	return slices.ContainsFunc(f.Labels, func(label string) bool { return SameLabel(labelRole(f), label, old) })
}

func labelRole(f *Field) *Role {
	if f.Name == Eye.Name {
		return Eye
	}
	return nil
}

func (r Rename) relabel(f *Field) *Field {
	old, _ := r.oldLabel(f)
	return f.AsLabels().Relabel(func(label string) string {
		if SameLabel(labelRole(f), label, old) {
			return cleanLabel(labelRole(f), WriteLabel(r.New))
		}
		return label
	})
}

// AsLabels is the field itself, or its numbers as labels.
func (f *Field) AsLabels() *Field {
	if f.IsLabel() {
		return f
	}
	l := NewLabeller(f.Name, f.Header)
	l.extend(f, true, len(f.Numbers))
	return l.Field
}

// rename applies each rename, in order, to every part. One that fits an item leaves the labels alone.
func rename(parts []*Dataset, renames []Rename) error {
	for _, r := range renames {
		found := false
		for _, part := range parts {
			isItem, err := r.renameItem(part)
			if err != nil {
				return err
			}
			found = found || isItem
		}
		if found {
			continue
		}
		if err := r.renameLabels(parts); err != nil {
			return err
		}
	}
	return nil
}

func (r Rename) renameLabels(parts []*Dataset) error {
	var columns []string
	for _, part := range parts {
		for _, f := range part.Fields {
			if r.names(f) {
				*f = *r.relabel(f)
				columns = append(columns, f.Name)
			}
		}
	}
	slices.Sort(columns)
	switch columns = slices.Compact(columns); len(columns) {
	case 0:
		return &RenameError{Rename: r, Reason: fmt.Sprintf("the files have no formula or label %q", r.Old)}
	case 1:
		return nil
	}
	return &RenameError{Rename: r, Reason: fmt.Sprintf("%s each have that label; name one, as in %s:%s=%s",
		say.And(columns), columns[0], r.Old, r.New)}
}

func (r Rename) renameItem(data *Dataset) (found bool, err error) {
	item := data.Item(r.Old)
	for _, other := range data.Items {
		if item == nil && Key(r.Old) != "" && (Key(other.Name) == Key(r.Old) || Key(other.Header) == Key(r.Old)) {
			item = other
		}
	}
	if item == nil {
		return false, nil
	}
	twin := data.Item(r.New)
	if twin == nil || twin == item {
		item.Name = r.New
		return true, nil
	}
	for row, x := range item.Numbers {
		switch y := twin.Numbers[row]; {
		case math.IsNaN(y):
			twin.Numbers[row] = x
		case !math.IsNaN(x) && x != y:
			return true, &RenameError{Rename: r, Reason: fmt.Sprintf("both have a value on line %d", data.Lines[row])}
		}
	}
	data.Items = slices.DeleteFunc(data.Items, func(f *Field) bool { return f == item })
	return true, nil
}
