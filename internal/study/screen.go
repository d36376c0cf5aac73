package study

import (
	"context"

	"iolbench/internal/study/filter"
)

var filterStage = Stage[string, []bool]{
	Keep: Latest(3),
	Compute: func(_ context.Context, s *Study, expression string) ([]bool, error) {
		parsed, err := filter.Parse(expression)
		if err != nil {
			return nil, err
		}
		return parsed.Apply(s.Data)
	},
}

// Screening is a filter, with the fate of the rows that fail it.
type Screening struct {
	Setting *Setting // that gave the filter, for messages
	Filter  string   // "" passes every row
	Fate    Exclusion
}

// Screen marks the rows that are still in, and fail a filter.
func (s *Study) Screen(ctx context.Context, fates []Exclusion, by Screening) error {
	if by.Filter == "" {
		return nil
	}
	passes, err := filterStage.Get(ctx, s, by.Filter)
	if err != nil {
		return Usagef("--%s: %v", by.Setting.Flag, err)
	}
	for row, passed := range passes {
		if !passed && fates[row] == Included {
			fates[row] = by.Fate
		}
	}
	return nil
}
