package refraction

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// Folds is the setting of cross-validated errors.
var Folds = study.Declare(study.Setting{
	Flag: "folds", Value: "N", Section: ownSection,
	About: "cross-validate: deal the patients into so many parts, and zero each on the others",
}, func(text string) (int, error) {
	folds, err := strconv.Atoi(text)
	if err != nil || folds < 2 || folds > 100 {
		return 0, errors.New("give a whole number from 2 to 100")
	}
	return folds, nil
})

// crossValidation is a zeroing in which no patient bears on the constants of their own eyes.
type crossValidation struct {
	zeroing
	folds int
	seed  uint64
}

// Load implements [contest.Source].
func (v crossValidation) Load(ctx context.Context, s *study.Study, ids []int32) ([]*contest.Formula, error) {
	formulas, err := crossValidatedStage.Get(ctx, s, v, ids)
	return sharedOf(formulas), err
}

var crossValidatedStage = study.Batch[crossValidation, int32, *formula]{Keep: contest.PerFormula(1), Compute: crossValidate}

func crossValidate(ctx context.Context, s *study.Study, v crossValidation, ids []int32) ([]*formula, error) {
	whole, err := zeroedStage.Get(ctx, s, v.zeroing, ids)
	if err != nil {
		return nil, err
	}
	formulas := make([]*formula, len(whole))
	for i, f := range whole {
		own := *f
		own.Errors = slices.Clone(f.Errors)
		formulas[i] = &own
	}
	basis, lenses := v.basis.Members(), lensesOf(s.Data)
	foldOf := v.deal(s, basis)
	byFold := study.Partition(order.Identity(s.Data.Rows()), v.folds, func(row int32) int32 { return foldOf[row] })
	for fold, rows := range byFold {
		others := slices.DeleteFunc(slices.Clone(basis), func(row int32) bool { return foldOf[row] == int32(fold) })
		remaining := lenses.count(others)
		if len(others) == len(basis) {
			continue
		}
		if slices.ContainsFunc(basis, func(row int32) bool { return remaining[lenses.of(row)] == 0 }) {
			return nil, study.Usagef("--%s: a lens has too few patients to leave some out", Folds.Flag)
		}
		training := v.zeroing
		training.basis = study.NewSet(others)
		trained, err := zeroFormulas(ctx, s, training, ids)
		if err != nil {
			return nil, err
		}
		for i, f := range trained {
			for _, row := range rows {
				formulas[i].Errors[row] = f.Errors[row]
			}
		}
	}
	return formulas, nil
}

// deal gives each row its patient's fold, or none if the patient is not in the basis.
// Patients are dealt in turn, lens by lens, so that each fold has its share of every lens.
func (v crossValidation) deal(s *study.Study, basis []int32) []int32 {
	patients, lenses := s.Data.Field(loaders.Patient), lensesOf(s.Data)
	rows := contest.Shuffled(s, basis, v.seed)
	slices.SortStableFunc(rows, lenses.compare)
	foldOf, ofPatient := slices.Repeat([]int32{study.NoGroup}, s.Data.Rows()), map[int32]int32{}
	dealt := 0
	for _, row := range rows {
		if _, isDealt := ofPatient[patients.Code(row)]; isDealt {
			continue
		}
		foldOf[row] = int32(dealt % v.folds)
		dealt++
		if patients.Code(row) != loaders.NoLabel {
			ofPatient[patients.Code(row)] = foldOf[row]
		}
	}
	for row := range int32(len(foldOf)) {
		if fold, isDealt := ofPatient[patients.Code(row)]; isDealt {
			foldOf[row] = fold
		}
	}
	return foldOf
}

func (a *analysis) isCrossValidated() bool { return a.key.folds > 0 && a.key.zero != zeroNone }
