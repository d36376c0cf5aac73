package refraction

import (
	"cmp"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// Zeroing a lens on few eyes takes up their own errors, and so shrinks the SD.
// These limits hold among several lenses.
const (
	fewestToZero     = 5  // with fewer eyes a lens is left out
	fewestToZeroSelf = 30 // with fewer, each eye gets the constant of the others
)

// lenses are the models implanted. Each is zeroed by itself.
type lenses struct {
	names []string       // the last is "", and stands for the eyes that name none
	field *loaders.Field // nil if the data has none
}

func lensesOf(data *loaders.Dataset) lenses {
	l := lenses{field: cmp.Or(data.Field(lensModel), data.Field(loaders.Lens))}
	if l.field != nil {
		l.names = slices.Clone(l.field.Labels)
	}
	l.names = append(l.names, "")
	return l
}

// named lists the lenses that have a name.
func (l lenses) named() []string { return l.names[:len(l.names)-1] }

// of is a row's lens, as an index into the names.
func (l lenses) of(row int32) int32 {
	if code := l.field.Code(row); code != loaders.NoLabel {
		return code
	}
	return int32(len(l.names) - 1)
}

// compare orders two rows by the names of their lenses.
func (l lenses) compare(x, y int32) int { return cmp.Compare(l.names[l.of(x)], l.names[l.of(y)]) }

// find returns the index of the lens that a typed label names, or -1.
func (l lenses) find(label string) int {
	return slices.IndexFunc(l.names, func(name string) bool { return sameLens(label, name) })
}

// deal divides rows among the lenses.
func (l lenses) deal(rows []int32) [][]int32 { return study.Partition(rows, len(l.names), l.of) }

// count says how many of some rows each lens has.
func (l lenses) count(rows []int32) []int {
	if l.field == nil {
		return []int{len(rows)}
	}
	counts := make([]int, len(l.names))
	for _, row := range rows {
		counts[l.of(row)]++
	}
	return counts
}

// areSeveral reports whether more than one lens has some eyes.
func areSeveral(counts []int) bool {
	first := slices.IndexFunc(counts, func(n int) bool { return n > 0 })
	return slices.ContainsFunc(counts[first+1:], func(n int) bool { return n > 0 })
}

// sameLens reports whether two labels name one lens, though one of them may hold a power or a toric step.
func sameLens(typed, name string) bool {
	lens := loaders.Identity(name)
	return loaders.Identity(typed) == lens || loaders.Identity(modelOf(typed)) == lens ||
		loaders.Identity(typed) == loaders.Identity(modelOf(name))
}

// lensName is a lens's name as it may be printed, or "" for the eyes that name none.
func (a *analysis) lensName(lens int) string {
	if a.lenses.names[lens] == "" {
		return ""
	}
	return a.ShownLabel(a.lenses.field, int32(lens))
}

// describeLenses names some lenses in a sentence.
func (a *analysis) describeLenses(some ...int) []string {
	unnamed := "the lens"
	if a.lenses.field != nil {
		unnamed = "the eyes that name no lens"
	}
	names := make([]string, len(some))
	for i, lens := range some {
		names[i] = cmp.Or(a.lensName(lens), unnamed)
	}
	slices.SortFunc(names, loaders.CompareLabels)
	return names
}
