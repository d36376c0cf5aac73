package cli_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/internal/testkit/untidy"
	"iolbench/loaders"
)

var (
	untidyRuns = flag.Uint64("untidy", 300, "how many combinations of forms to write of each study")
	untidyFrom = flag.Uint64("untidy-from", 0, "the first seed of those")
	untidyKeep = flag.String("untidy-keep", "", "a folder in which to keep the files that are not read rightly")
)

// checker says how a study differs from its truth, or returns nil.
type checker func(t *testing.T, s *study.Study, flags []string) error

// The truth is the generator's own errors, summed up by gonum.
func TestUntidyFormulaStudies(t *testing.T) {
	judgeUntidy(t, func(seed uint64) (untidy.Files, checker) {
		files, truth, err := untidy.Formulas(seed)
		testkit.Must(t, err)
		return files, func(t *testing.T, s *study.Study, flags []string) error {
			p, err := kit.TryShow(t, s, "summary", append(flags, "eyes=both")...)
			if err != nil {
				return err
			}
			var got, want [][]float64
			for _, row := range studytest.Rows(t, p, "") {
				got = append(got, studytest.Numbers(row, "sd", "mean", "n"))
			}
			for _, errors := range truth.Errors {
				mean, sd := stat.MeanStdDev(errors, nil)
				want = append(want, []float64{sd, mean, float64(len(errors))})
			}
			patients := studytest.Rows(t, kit.Show(t, s, "summary", flags...), "")[0].Number("n")
			return differ(append(got, []float64{patients}), append(want, []float64{float64(truth.Patients)}))
		}
	})
}

// The truth is that of the same answers in a plain file, whose fits other tests hold to R.
func TestUntidyAcuityStudies(t *testing.T) {
	changes := func(t *testing.T, s *study.Study, flags []string) ([][]float64, error) {
		p, err := kit.TryShow(t, s, "change", append(flags, "guess=1/4", "lapse=0")...)
		if err != nil {
			return nil, err
		}
		var rows [][]float64
		for _, row := range studytest.Rows(t, p, "change") {
			rows = append(rows, studytest.Numbers(row, "statistic", "before", "after"))
		}
		return rows, nil
	}
	judgeUntidy(t, func(seed uint64) (untidy.Files, checker) {
		files, plain, err := untidy.Acuity(seed)
		testkit.Must(t, err)
		want, err := changes(t, kit.Open(t, plain), nil)
		testkit.Must(t, err)
		return files, func(t *testing.T, s *study.Study, flags []string) error {
			got, err := changes(t, s, flags)
			return cmp.Or(err, differ(got, want))
		}
	})
}

func differ(got, want [][]float64) error {
	slices.SortFunc(got, slices.Compare)
	slices.SortFunc(want, slices.Compare)
	isNear := func(x, y float64) bool { return math.Abs(x-y) < 1e-6 || math.IsNaN(x) && math.IsNaN(y) }
	if !slices.EqualFunc(got, want, func(a, b []float64) bool { return slices.EqualFunc(a, b, isNear) }) {
		return fmt.Errorf("got %.4f, want %.4f", got, want)
	}
	return nil
}

// judgeUntidy holds every combination of forms to its truth or a question. An ambiguous one
// must then give the truth with the right answers, and few others may be asked about.
func judgeUntidy(t *testing.T, write func(seed uint64) (untidy.Files, checker)) {
	var right, asked, wrong, plain, askedOfPlain int
	folder := t.TempDir()
	for seed := *untidyFrom; seed < *untidyFrom+*untidyRuns; seed++ {
		files, check := write(seed)
		err := openUntidy(t, folder, files, check, nil)
		wasAsked := isQuestion(err)
		if wasAsked && files.Answers != nil {
			err = openUntidy(t, folder, files, check, files.Answers)
		}
		switch {
		case err != nil && !isQuestion(err):
			wrong++
			t.Errorf("seed %d (%s): %v", seed, strings.Join(files.Forms, "; "), err)
		case wasAsked:
			asked++
		default:
			right++
		}
		if files.Answers == nil {
			plain++
			if wasAsked {
				askedOfPlain++
			}
		}
		if err != nil && *untidyKeep != "" {
			t.Logf("seed %d: %v", seed, err)
			keep(t, filepath.Join(*untidyKeep, fmt.Sprint(seed)), slices.Concat(files.Own, files.Joined))
		}
	}
	t.Logf("right %d, asked %d, wrong %d; asked in %d of the %d with no ambiguous form", right, asked, wrong, askedOfPlain, plain)
	if 10*askedOfPlain >= plain {
		t.Errorf("%d of %d plain files were asked about", askedOfPlain, plain)
	}
}

func isQuestion(err error) bool {
	_, is := errors.AsType[*loaders.UnclearError](err)
	return is
}

func openUntidy(t *testing.T, folder string, files untidy.Files, check checker, flags []string) error {
	var input study.Input
	for _, file := range files.Own {
		input.Sources = append(input.Sources, loaders.Source{Path: file.Name, Data: file.Content})
	}
	flags = slices.Clone(flags)
	for _, path := range keep(t, folder, files.Joined) {
		flags = append(flags, "join="+path)
	}
	s, err := kit.Kinds.Open(t.Context(), input, kit.Settings(t, flags...))
	if err != nil {
		return err
	}
	return check(t, s, slices.Clip(flags))
}

func keep(t *testing.T, folder string, files []untidy.File) (paths []string) {
	testkit.Must(t, os.MkdirAll(folder, 0o700))
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		testkit.Must(t, os.WriteFile(path, file.Content, 0o600))
		paths = append(paths, path)
	}
	return paths
}
