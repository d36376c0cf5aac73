package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
)

const auditName = "audit"

var auditView = study.View{
	Name: auditName, Title: "Audit", Tab: study.DataTab,
	About: "outcomes against the target refraction, beside benchmarks and by surgeon",
	// It needs no formula, so it does not ask whether the analysis is ready.
	Build: func(ctx context.Context, a *study.Analysed) (*page.Page, error) {
		return a.Analysis.(*analysis).auditPage(ctx)
	},
}

var (
	gale2009 = page.Source{
		Citation: "Gale et al. 2009",
		Reference: "Gale RP, et al. Benchmark standards for refractive outcomes after NHS cataract surgery. " +
			"Eye 2009;23:149-152.",
	}
	eurequo2018 = page.Source{
		Citation: "EUREQUO 2018",
		Reference: "European Registry of Quality Outcomes for Cataract and Refractive Surgery, 282,811 eyes. " +
			"J Cataract Refract Surg 2018. doi:10.1016/j.jcrs.2018.01.031.",
	}
)

// benchmark is the percentages of eyes that others have within a limit of the target.
type benchmark struct{ limit, nhs, eurequo float64 }

var benchmarks = []benchmark{{limit: 0.5, nhs: 55, eurequo: 72.7}, {limit: 1, nhs: 85, eurequo: 93}}

// targetAudit is the eyes that have an outcome and a target. The formulas have no say in which those
// are: an eye that every formula missed is no use for comparing them, but is what an audit is for.
type targetAudit struct {
	eyes    contest.Eyes
	errors  []float64 // for every row of the data
	lacking []int32   // the rows that are out for want of a value
	account *study.Account
}

// newAudit returns nil if the data lack its columns.
func (a *analysis) newAudit() *targetAudit {
	if !a.Data.Has(SEQ, targetSEQ) {
		return nil
	}
	achieved, target := a.Data.Field(SEQ).Numbers, a.Data.Field(targetSEQ).Numbers
	audit := &targetAudit{errors: make([]float64, len(achieved))}
	fates := slices.Clone(a.cohort.fates)
	for row, fate := range fates {
		audit.errors[row] = achieved[row] - target[row]
		switch {
		case isSetAside(fate) || fate == filtered:
		case math.IsNaN(audit.errors[row]):
			fates[row] = incomplete
			audit.lacking = append(audit.lacking, int32(row))
		default:
			fates[row] = study.Included
		}
	}
	rows := a.cohort.siblings.Choose(fates, secondEye, a.key.bothEyes)
	key := contest.EyesKey{Rows: study.NewSet(rows), Clustered: a.cohort.siblings.AnyBothIn(fates)}
	audit.eyes = contest.Eyes{Key: key, Rows: rows}
	reasons := a.reasons()
	reasons[incomplete].Text = "no target or no achieved refraction"
	audit.account = study.NewAccount(a.Data, fates, reasons)
	return audit
}

// auditOverview replaces that of the formulas, whose eyes and provisos are not the audit's.
func (a *analysis) auditOverview() study.Overview {
	return study.Overview{
		Account: a.audit.account,
		Basis:   a.basisOf(a.audit.account, a.audit.eyes.Rows, "not zeroed"),
	}
}

// attained is the share of eyes within a benchmark's limit.
type attained struct {
	benchmark
	page.Estimate
}

func (a *analysis) auditPage(ctx context.Context) (*page.Page, error) {
	switch {
	case !a.Data.Has(targetSEQ):
		return nil, errors.New("the file has no target refraction; name it with --col target=HEADER")
	case a.audit == nil:
		return nil, errors.New("the file has no achieved refraction; name it with --col seq=HEADER")
	case len(a.audit.eyes.Rows) == 0:
		return nil, errors.New("no eye is left with both a target and an achieved refraction")
	}
	for _, setting := range []*study.Setting{Zero.Setting, Constant.Setting, Folds.Setting, MaxError.Setting} {
		a.Decline(setting, "an audit takes every outcome as it is")
	}
	sample, err := a.auditSample(ctx)
	if err != nil {
		return nil, err
	}
	var shares []attained
	for _, b := range benchmarks {
		metric := accuracy.Metric{Kind: accuracy.Within, Limit: b.limit}
		result, err := sample.Compare(ctx, metric, nil, accuracy.Options{})
		if err != nil {
			return nil, err
		}
		share := attained{benchmark: b, Estimate: page.Estimate{Value: metric.Of(sample.Errors[0])}}
		share.Low, share.High = result.Bounds[0](auditAlpha)
		shares = append(shares, share)
	}
	summary := describe.Summarise(sample.Errors[0])
	p := &page.Page{
		Finding: auditFinding(shares, summary.N),
		Notes: []string{"The error is the achieved refraction minus the target, and is never zeroed. The NHS standard " +
			"(Gale et al. 2009) is for uncomplicated eyes that see 6/12; EUREQUO (2018) is a registry of 282,811 eyes."},
		Parts: []page.Part{
			{Name: "audit", Title: "% of eyes within limits of the target", Table: benchmarkTable(shares, summary.N)},
			{Name: "errors", Title: "Achieved minus target refraction, in D", Table: &page.Table{
				Rows: 1, Columns: errorColumns(func(int) *describe.Summary { return &summary }),
			}},
		},
	}
	p.Methods.Say("Achieved minus target refraction was not zeroed. Its shares within 0.50 and 1.00 D, with Wilson's "+
		"intervals, were set beside the NHS standard (%s) and a European registry (%s).",
		p.Methods.Cite(gale2009), p.Methods.Cite(eurequo2018))
	if surgeons := a.Data.Field(loaders.Surgeon); surgeons != nil {
		a.addFunnel(p, surgeons, shares)
	}
	p.Parts = append(p.Parts, flowPart(a.audit.account))
	if n := len(a.audit.lacking); n > 0 {
		p.Finding += fmt.Sprintf(" This leaves out %s with no target or no outcome.", say.Plural(n, "row"))
		p.Parts = append(p.Parts, a.lackingPart())
	}
	return p, nil
}

// auditAlpha is the level of an audit's intervals and of the funnel's inner limits.
const auditAlpha = 0.05

func (a *analysis) auditSample(ctx context.Context) (accuracy.Sample, error) {
	rows, patients, err := a.audit.eyes.ByPatient(ctx, a.Study)
	sample := accuracy.Sample{Errors: [][]float64{make([]float64, len(rows))}}
	for i, row := range rows {
		sample.Errors[0][i] = a.audit.errors[row]
		if i == 0 || patients[i] != patients[i-1] {
			sample.Starts = append(sample.Starts, int32(i))
		}
	}
	sample.Starts = append(sample.Starts, int32(len(rows)))
	return sample, err
}

// against says where the share's interval lies from a benchmark.
func (s attained) against(benchmark float64) string {
	switch {
	case s.Low > benchmark:
		return "above"
	case s.High < benchmark:
		return "below"
	}
	return "not told apart from"
}

func auditFinding(shares []attained, eyes int) string {
	text := func(s attained) string {
		return fmt.Sprintf("%s%% are within %.2f D of the target, %s the NHS standard of %g%%",
			page.Fixed(s.Value, 1), s.limit, s.against(s.nhs), s.nhs)
	}
	return fmt.Sprintf("Of %s, %s; %s.", say.Plural(eyes, "eye"), text(shares[0]), text(shares[1]))
}

func benchmarkTable(shares []attained, eyes int) *page.Table {
	return &page.Table{Rows: len(shares), Columns: slices.Concat(
		[]page.Column{
			page.Numbers("limit", "Within (D)", 2, func(i int) float64 { return shares[i].limit }),
			page.Counts("n", "Eyes", func(int) int { return eyes }),
			page.Numbers("share", "%", 1, func(i int) float64 { return shares[i].Value }),
		},
		page.Intervals(auditAlpha, 1, func(i int) (low, high float64) { return shares[i].Low, shares[i].High }),
		[]page.Column{
			page.Numbers("nhs", "NHS standard", 1, func(i int) float64 { return shares[i].nhs }),
			page.Numbers("eurequo", "EUREQUO", 1, func(i int) float64 { return shares[i].eurequo }),
		})}
}

// lackingPart lists the rows that the data view does not, since they may well be among the formulas' eyes.
func (a *analysis) lackingPart() page.Part {
	rows := a.audit.lacking
	return page.Part{Name: "lacking", Title: "Rows with no target or no achieved refraction", Table: &page.Table{
		Rows: len(rows), Columns: []page.Column{
			page.Texts("file", "File", func(i int) string { return a.FileName(a.Data.FileOf(rows[i])) }),
			page.Counts("line", "Line", func(i int) int { return int(a.Data.Lines[rows[i]]) }),
		},
	}}
}
