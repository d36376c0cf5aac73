package contest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// Siblings are the rows of each patient who has several, in their seeded order of preference.
type Siblings [][]int32

// Draw says which of a patient's eyes is preferred.
type Draw struct {
	Seed    uint64
	isOther bool
}

// DrawIn reads it from the settings.
func DrawIn(s study.Settings) Draw {
	return Draw{Seed: study.Seed.In(s), isOther: strings.EqualFold(s.Text(BothEyes.Setting), otherEye)}
}

// SiblingsOf finds them for a draw.
func SiblingsOf(ctx context.Context, s *study.Study, draw Draw) (Siblings, error) {
	return siblingsStage.Get(ctx, s, draw)
}

var siblingsStage = study.Stage[Draw, Siblings]{Keep: study.Latest(2), Compute: findSiblings}

func findSiblings(_ context.Context, s *study.Study, draw Draw) (Siblings, error) {
	patients, sides := s.Data.Field(loaders.Patient), s.Data.Field(loaders.Eye)
	byPatient := patients.Repeated()
	fingerprint := fingerprinter(s)
	for _, rows := range byPatient {
		hash := study.MixText(study.Mix(0, draw.Seed), patients.Label(rows[0]))
		slices.SortFunc(rows, func(x, y int32) int {
			if sides.Code(x) != sides.Code(y) {
				return cmp.Compare(study.MixText(hash, sides.Label(x)), study.MixText(hash, sides.Label(y)))
			}
			return cmp.Compare(study.Mix(hash, fingerprint(x)), study.Mix(hash, fingerprint(y)))
		})
		if draw.isOther {
			slices.Reverse(rows)
		}
	}
	return byPatient, nil
}

// Choose gives a fate to all but one eye of each patient, unless both count, and returns the rows that are in.
func (s Siblings) Choose(fates []study.Exclusion, secondEye study.Exclusion, bothCount bool) []int32 {
	if !bothCount {
		s.markSecondEyes(fates, secondEye)
	}
	rows := make([]int32, 0, len(fates))
	for row, fate := range fates {
		if fate == study.Included {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (s Siblings) markSecondEyes(fates []study.Exclusion, secondEye study.Exclusion) {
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

// AnyBothIn reports whether some patient has more than one row in.
func (s Siblings) AnyBothIn(fates []study.Exclusion) bool {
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
