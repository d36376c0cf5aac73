package refraction

import (
	"cmp"
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// siblings are the rows of each patient who has several, in their seeded order of preference.
type siblings [][]int32

var siblingsStage = study.Stage[uint64, siblings]{Keep: study.Latest(1), Compute: findSiblings}

func findSiblings(_ context.Context, s *study.Study, seed uint64) (siblings, error) {
	patients, sides := s.Data.Field(loaders.Patient), s.Data.Field(loaders.Eye)
	byPatient := patients.Repeated()
	fingerprint := fingerprinter(s.Data)
	for _, rows := range byPatient {
		hash := study.MixText(study.Mix(0, seed), patients.Label(rows[0]))
		slices.SortFunc(rows, func(x, y int32) int {
			if sides.Code(x) != sides.Code(y) {
				return cmp.Compare(study.MixText(hash, sides.Label(x)), study.MixText(hash, sides.Label(y)))
			}
			return cmp.Compare(study.Mix(hash, fingerprint(x)), study.Mix(hash, fingerprint(y)))
		})
	}
	return byPatient, nil
}

// choose marks all but one eye of each patient, unless both count, and returns the rows that are in.
func (s siblings) choose(fates []study.Exclusion, bothCount bool) []int32 {
	if !bothCount {
		s.markSecondEyes(fates)
	}
	rows := make([]int32, 0, len(fates))
	for row, fate := range fates {
		if fate == study.Included {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (s siblings) markSecondEyes(fates []study.Exclusion) {
	for _, rows := range s {
		hasOne := false
		for _, row := range rows {
			switch {
			case fates[row] != study.Included:
			case hasOne:
				fates[row] = secondEye
			default:
				hasOne = true
			}
		}
	}
}

// anyBothIn reports whether some patient has more than one row in.
func (s siblings) anyBothIn(fates []study.Exclusion) bool {
	return slices.ContainsFunc(s, func(rows []int32) bool {
		in := 0
		for _, row := range rows {
			if fates[row] == study.Included {
				in++
			}
		}
		return in > 1
	})
}
