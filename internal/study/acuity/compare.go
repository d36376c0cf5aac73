package acuity

import (
	"context"
	"fmt"
	"strconv"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	stat "iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// maxPatients is the limit on patients in one matrix.
const maxPatients = 5000

const deltaTest = "delta test"

type testsKey struct {
	fits   fitsKey
	picked study.Set
}

var testsStage = study.Stage[testsKey, *study.Tests]{
	Keep: study.Latest(1), // each may hold twelve million pairs
	Compute: func(ctx context.Context, s *study.Study, key testsKey) (*study.Tests, error) {
		fits, err := fitsStage.Get(ctx, s, key.fits)
		if err != nil {
			return nil, err
		}
		return testPairs(ctx, estimatesOf(order.Gather(fits.inOrder, key.picked.Members())))
	},
}

func estimatesOf(fits []*fit) []stat.Threshold {
	estimates := make([]stat.Threshold, len(fits))
	for i, f := range fits {
		estimates[i] = estimateOf(&f.Fit)
	}
	return estimates
}

// testPairs keeps only each pair's p-value. The rest of its test is computed when it is shown.
func testPairs(ctx context.Context, thresholds []stat.Threshold) (*study.Tests, error) {
	tests := &study.Tests{
		Name:    deltaTest,
		P:       make([]infer.P, study.PairCount(len(thresholds))),
		Compare: func(a, b int) infer.Comparison { return stat.Difference(thresholds[a], thresholds[b]) },
	}
	return tests, parallel.For(ctx, len(thresholds), func(b int) {
		row := tests.P[study.PairIndex(0, b):]
		for a, first := range thresholds[:b] {
			row[a] = infer.Normal(stat.Deviate(first, thresholds[b]))
		}
	})
}

// pairsOf tests every pair of some of the fits, which are in their order.
func (a *analysis) pairsOf(ctx context.Context, fits []*fit) (*study.Tests, error) {
	if len(fits) > maxPatients {
		return nil, fmt.Errorf("a matrix holds at most %d patients, and there are %d; "+
			"narrow them with --where or --only", maxPatients, len(fits))
	}
	return testsStage.Get(ctx, a.Study, testsKey{fits: a.key, picked: study.NewSet(indicesOf(fits))})
}

var errOnePatient = &study.OnlyOne{
	Message: "a comparison needs two patients, and there is only one; the thresholds view shows that one",
	View:    thresholdsName,
}

func (a *analysis) procedure() multitest.Procedure {
	return study.Adjust.Or(a.Settings, defaultProcedure)
}

const defaultProcedure = multitest.BH

func sharedDefaults(*study.Request) map[*study.Setting]string {
	return map[*study.Setting]string{
		study.Adjust.Setting:    string(defaultProcedure),
		study.Resamples.Setting: strconv.Itoa(defaultPermutations),
	}
}

// Compare implements [study.Analysis].
func (a *analysis) Compare(ctx context.Context) (*study.Comparison, error) {
	if err := a.Ready(); err != nil {
		return nil, err
	}
	if len(a.picked) < 2 {
		return nil, errOnePatient
	}
	tests, err := a.pairsOf(ctx, a.picked)
	if err != nil {
		return nil, err
	}
	c := &study.Comparison{
		Tests:        tests,
		Procedure:    a.procedure(),
		Measure:      a.scale.Title,
		Digits:       a.scale.differenceDigits(a.picked),
		Wording:      a.wording(),
		Best:         study.LastIsBest,
		Groups:       a.groupLabels,
		PairEvidence: func(i, j int) page.Evidence { return a.pairEvidence(a.picked[i], a.picked[j]) },
		ItemEvidence: func(i int) page.Evidence { return a.patientEvidence(a.picked[i]) },
	}
	if a.picked[0].Rises {
		c.Best = study.FirstIsBest
	}
	for _, f := range a.picked {
		c.Items = append(c.Items, study.Item{Name: a.nameOf(f), Mark: markOf(&f.Fit), Estimate: f.Threshold})
	}
	return c, nil
}

// wording is what the matrix, the step-up plot and the pair list say of patients.
func (a *analysis) wording() study.Wording {
	outcome := func(i int) string { return a.scale.outcome(&a.picked[i].Fit) }
	w := study.Wording{
		Finding:     a.pairsFinding,
		Remark:      a.allAlike,
		Verdict:     a.whoSeesBetter,
		About:       func(i int) []string { return []string{outcome(i)} },
		Method:      func(*page.Prose) string { return "Thresholds were compared by the " + deltaTest },
		Notes:       markNotes(a.picked),
		ReportCells: []study.CellKind{study.SymbolCells, study.SignificantCells},
	}
	w.WhyUntested = func(i int) string {
		if a.picked[i].HasThreshold() {
			return ""
		}
		return outcome(i)
	}
	return w
}

func (a *analysis) pairsFinding(f *study.Family) string {
	if f.Tested() == 0 {
		return "No pair can be tested, because fewer than two patients have a threshold."
	}
	return say.Sentences(f.CountDiffering("acuity"), inNoPair(a.picked))
}

// inNoPair says who is missing from the pairs. They are the best and the worst eyes, so never a random few.
func inNoPair(fits []*fit) string {
	missing := len(fits) - count(fits, (*fit).HasThreshold)
	if missing == 0 {
		return ""
	}
	return fmt.Sprintf("Left out with no threshold: %s of %s (%s).",
		say.Count(missing), say.Plural(len(fits), nounFor(fits)), whyNoThreshold(fits))
}

// allAlike is the delta test that the picked patients have one threshold.
func (a *analysis) allAlike() string {
	var thresholds []stat.Threshold
	for _, f := range a.picked {
		if f.HasThreshold() {
			thresholds = append(thresholds, estimateOf(&f.Fit))
		}
	}
	test := stat.AllEqual(thresholds)
	if !test.P.Tested() {
		return ""
	}
	verdict := "Thresholds show no clear difference overall"
	if a.isSignificant(test.P) {
		verdict = "Thresholds differ overall"
	}
	return fmt.Sprintf(" %s (delta %s on %d df, p = %s).",
		verdict, page.Fixed(test.Statistic, 1), test.DF, page.P(test.P))
}

func (a *analysis) isSignificant(p infer.P) bool { return p.AtMost(infer.FromValue(a.Alpha())) }

func (a *analysis) whoSeesBetter(pair study.Pair) string {
	better := a.picked[pair.B]
	if better.Rises { // a lower threshold is the better
		better = a.picked[pair.A]
	}
	return say.Clean(a.nameOf(better)) + " sees better"
}
