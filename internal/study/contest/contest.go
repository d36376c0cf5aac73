// Package contest compares formulas by their errors on the same eyes: pair by pair, in a ranking,
// in subgroups and between groups. The errors may be numbers or vectors. A kind of study settles
// which eyes count and what their errors are, and this package does the rest.
package contest

import (
	"context"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// Kind is a kind of study that compares formulas.
type Kind interface {
	// HasVectors says whether its errors are vectors.
	HasVectors() bool
	// Measurements are the columns of numbers by which a row is known, wherever it stands in the file.
	Measurements(*loaders.Dataset) []*loaders.Field
}

func kindOf(s *study.Study) Kind { return s.Kind.(Kind) }

// Analysis is that of a [Kind].
type Analysis interface {
	study.Checked
	Contest() Contest
}

// Contest is some formulas on the eyes that one value of the settings gives.
type Contest struct {
	*study.Request
	Cohort *Cohort

	// Within gives the cohort under another value of --where.
	Within func(ctx context.Context, where string) (*Cohort, error)
	// Divide follows --by, or else takes the first of some values of it that applies, or else the kind's usual groups.
	Divide func(preferred ...string) (*study.Grouping, error)
	// Subgrouping is the value of --by that the subgroups prefer.
	Subgrouping string
	// Remark adds the kind's own sentence on some subgroups, after a space. It may be nil.
	Remark func([]Subgroup) string
}

// Cohort is the eyes on which the picked formulas are compared.
type Cohort struct {
	Eyes
	Zeroing Zeroing // nil if the kind leaves errors as they are
}

// Zeroing is what was done to a cohort's errors to bring their means to zero.
type Zeroing interface {
	// Origin says in a word how a formula's errors came about.
	Origin(*Formula) string
	// MadeMeansZero reports whether the mean errors of some rows are zero by construction.
	MadeMeansZero(rows []int32) bool
	// Inflation is the factor by which a formula's errors are too large on average.
	Inflation(*Formula) float64
}

func (c *Cohort) hasZeroMeans(rows []int32) bool {
	return c.Zeroing != nil && c.Zeroing.MadeMeansZero(rows)
}

// FamilyViews are the matrix, the step-up plot and the pair list.
func FamilyViews(kind Kind) []study.View {
	return study.FamilyViews(append(comparingSettings(kind), study.Margin.Setting)...)
}

// Views are the ranking, the subgroups, the groups and the sensitivity.
func Views(kind Kind) []study.View {
	ranking, subgroups := rankingView, subgroupsView
	ranking.Settings = slices.Concat(ranking.Settings, comparingSettings(kind))
	subgroups.Settings = slices.Concat(subgroups.Settings, comparingSettings(kind))
	return []study.View{ranking, subgroups, groupsView, sensitivityView(kind)}
}

// SummaryName is that of the view which describes the formulas, in each kind.
const SummaryName = "summary"

func from(build func(Contest, context.Context) (*page.Page, error)) study.Builder {
	return study.From(func(a Analysis, ctx context.Context) (*page.Page, error) {
		if len(a.Contest().Cohort.Formulas) == 0 {
			return nil, errNoFormula
		}
		return build(a.Contest(), ctx)
	})
}

// PerFormula keeps so many results for each formula that the data could have.
func PerFormula(n int) study.Capacity {
	return func(data *loaders.Dataset) int { return n * mostFormulas(data) }
}

// mostFormulas allows for some that are computed.
func mostFormulas(data *loaders.Dataset) int { return len(data.Items) + 12 }
