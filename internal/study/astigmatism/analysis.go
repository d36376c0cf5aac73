package astigmatism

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
)

// analysis is an astigmatism study under one value of the settings.
type analysis struct {
	*study.Request
	key     cohortKey
	cohort  *cohort
	account *study.Account
}

func analyse(ctx context.Context, r *study.Request) (a *analysis, err error) {
	s := r.Settings
	a = &analysis{Request: r, key: cohortKey{
		plane:    plane{isMirrored: Mirror.In(s)},
		rows:     study.RowKeyOf(r, ""),
		where:    study.Where.In(s),
		picks:    study.SelectionIn(s),
		bothEyes: contest.BothEyes.In(s),
		draw:     contest.DrawIn(s),
		isAudit:  r.View.Name == alpinsName || len(r.Data.Items) == 0,
	}}
	if a.key.isMirrored && !r.Data.Has(loaders.Eye) {
		return nil, study.Usagef("--%s: no column says which eyes are left ones; give --col eye=HEADER", Mirror.Flag)
	}
	if a.key.before, err = beforeOf(r.Data, Before.In(s)); err != nil {
		return nil, err
	}
	if a.cohort, err = cohortStage.Get(ctx, r.Study, a.key); err != nil {
		return nil, err
	}
	a.account = a.newAccount()
	return a, nil
}

// beforeOf prefers the cornea, since a refraction before surgery includes the astigmatism of the lens that was taken out.
func beforeOf(data *loaders.Dataset, asked string) (quantity, error) {
	switch {
	case asked != ofRefraction && corneaBefore.isIn(data):
		return corneaBefore, nil
	case asked != ofCornea && refractionBefore.isIn(data):
		return refractionBefore, nil
	case asked != "":
		return "", study.Usagef("--%s %s: the file has none from before surgery, with an axis", Before.Flag, asked)
	}
	return "", nil
}

func (a *analysis) newAccount() *study.Account {
	c := a.cohort
	account := study.NewAccount(a.Data, c.fates, c.choice.Reasons([]study.Reason{
		filtered:   study.Filtered,
		incomplete: {Text: "no usable value for " + say.ShortList(c.lacking(c.rowsWith(incomplete))), BadCell: true},
		noSide:     {Text: "it names no side, so it cannot be mirrored"},
		secondEye:  {Text: "the patient's other eye is used"},
	}))
	account.Explain = func(row int32) string {
		if c.fates[row] == incomplete {
			return "no value for " + say.ShortList(c.lacking([]int32{row}))
		}
		return c.choice.Explain(row)
	}
	return account
}

// Ready implements [study.Checked].
func (a *analysis) Ready() error {
	switch {
	case len(a.cohort.Formulas) == 0 && !a.key.isAudit:
		return errors.New("no formula is picked")
	case len(a.cohort.Rows) == 0:
		return errors.New("every row is left out: " + a.account.LeftOut())
	}
	return nil
}

// Overview implements [study.Analysis].
func (a *analysis) Overview() study.Overview {
	c := a.cohort
	o := study.Overview{
		Account:  a.account,
		Basis:    say.NonEmpty(a.account.Headline(say.Plural(a.account.In, "eye")), a.VisitBasis(c.choice, c.Rows)),
		Provisos: say.NonEmpty(a.VisitProviso(c.choice, c.Rows), c.choice.Proviso(), a.lossProviso(), a.largeProviso()),
	}
	if a.key.isMirrored {
		o.Basis = append(o.Basis, "left eyes mirrored")
	}
	for id, item := range a.Data.Items {
		if slices.ContainsFunc(c.Formulas, func(f *contest.Formula) bool { return f.ID == int32(id) }) {
			continue
		}
		absence := study.Absence{Item: item.Name, Why: "not picked"}
		if at := c.placeAmongGappy(id); at >= 0 {
			absence.Why += ": no value in " + say.Plural(len(c.gappy[at].Gaps), "eye")
			if a.key.picks == (study.Selection{}) && !a.key.isAudit {
				o.Provisos = append(o.Provisos, item.Name+" is "+absence.Why+".")
			}
		}
		o.Absent = append(o.Absent, absence)
	}
	return o
}

func (c *cohort) placeAmongGappy(id int) int {
	return slices.IndexFunc(c.gappy, func(f contest.Gappy) bool { return f.ID == int32(id) })
}

// lossProviso counts the eyes that gaps have cost, if they are over a twentieth.
func (a *analysis) lossProviso() string {
	lost := a.cohort.rowsWith(incomplete)
	all := len(lost) + len(a.cohort.Rows) + study.CountOf(a.cohort.fates, secondEye)
	if 20*len(lost) <= all {
		return ""
	}
	return fmt.Sprintf("%s of %s %s left out for gaps in %s.", say.Count(len(lost)), say.Plural(all, "eye"),
		say.Agreeing(len(lost), "is", "are"), say.And(a.cohort.lacking(lost)))
}

// largeProviso counts the eyes whose error is so large that it is likely a slip in the data.
// They are kept, since a lens that has turned can cause such an error too.
func (a *analysis) largeProviso() string {
	const limit = 4
	rows := slices.DeleteFunc(slices.Clone(a.cohort.Rows), func(row int32) bool { return a.largestError(row) <= limit })
	if len(rows) == 0 || a.key.isAudit {
		return ""
	}
	return fmt.Sprintf("%s with an error over %d D %s kept (first at %s).",
		say.Plural(len(rows), "eye"), limit, say.Agreeing(len(rows), "is", "are"), a.Data.Where(rows[0]))
}

func (a *analysis) largestError(row int32) (largest float64) {
	for _, f := range a.cohort.Formulas {
		largest = max(largest, f.Errors[row])
	}
	return largest
}

// Picks implements [study.Analysis].
func (a *analysis) Picks(ctx context.Context) ([]study.Pick, error) {
	picks := make([]study.Pick, len(a.Data.Items))
	for id, item := range a.Data.Items {
		picks[id] = study.Pick{
			Name:     item.Name,
			Shown:    item.Name,
			Estimate: math.NaN(),
			Spare:    a.cohort.placeAmongGappy(id) >= 0,
		}
	}
	return picks, a.Contest().AddEstimates(ctx, picks)
}

// Contest implements [contest.Analysis].
func (a *analysis) Contest() contest.Contest {
	return contest.Contest{
		Request:     a.Request,
		Cohort:      &a.cohort.Cohort,
		Within:      a.within,
		Divide:      a.grouping,
		Subgrouping: orientation.Name,
	}
}

func (a *analysis) within(ctx context.Context, where string) (*contest.Cohort, error) {
	key := a.key
	key.where = where
	c, err := cohortStage.Get(ctx, a.Study, key)
	if err != nil {
		return nil, err
	}
	return &c.Cohort, nil
}

func (a *analysis) grouping(preferred ...string) (*study.Grouping, error) {
	usual := []string{loaders.FileName.Name, loaders.Lens.Name, loaders.Group.Name}
	return a.Grouping(study.By.In(a.Settings), append(preferred, usual...)...)
}

// Compare implements [study.Analysis].
func (a *analysis) Compare(ctx context.Context) (*study.Comparison, error) {
	if err := a.Ready(); err != nil {
		return nil, err
	}
	return a.Contest().Compare(ctx, contest.Details{Eye: a.eyeDetail, Pair: a.pairTable})
}

// Methods implements [study.Analysis].
func (a *analysis) Methods() page.Prose {
	var text page.Prose
	text.Say("Each cylinder was a vector at twice its axis (%s).", text.Cite(holladay2022))
	if !a.key.isAudit {
		text.Say("Prediction error was the achieved minus the predicted vector, in the plane in which they were given, " +
			"and all formulas were compared on the same eyes. Absolute error was its length.")
	}
	if a.key.isMirrored {
		text.Say("The axes of left eyes were mirrored.")
	}
	if visit := a.VisitBasis(a.cohort.choice, a.cohort.Rows); visit != "" {
		text.Say("The outcome was that of %s.", visit)
	}
	a.cohort.SayWhichEyes(&text, slices.Contains(a.cohort.fates, secondEye))
	return text
}

var (
	holladay2022 = page.Source{
		Citation: "Holladay et al. 2022",
		Reference: "Holladay JT, Wilcox RR, Koch DD, Wang L. Astigmatism analysis and reporting of surgically " +
			"induced astigmatism and prediction error. J Cataract Refract Surg 2022;48:799-812.",
	}
	alpins2001 = page.Source{
		Citation:  "Alpins 2001",
		Reference: "Alpins N. Astigmatism analysis by the Alpins method. J Cataract Refract Surg 2001;27:31-49.",
	}
)
