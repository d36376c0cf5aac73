package astigmatism

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/order"
	"iolbench/stats/vector"
)

// Why an eye is out. It has the first reason that applies.
const (
	filtered study.Exclusion = iota + study.OwnExclusions
	incomplete
	noSide
	secondEye
)

// plane says how the axes are laid out. It is the [contest.Source] of the formulas' errors.
type plane struct{ isMirrored bool }

// reader gives each row's vector of a quantity.
func (p plane) reader(data *loaders.Dataset, q quantity) func(row int32) vector.Vector {
	v, sides := q.in(data), data.Field(loaders.Eye)
	return func(row int32) vector.Vector {
		if p.isMirrored && sides.Label(row) == "OS" {
			return v.at(row).Mirrored()
		}
		return v.at(row)
	}
}

// Load implements [contest.Source].
func (p plane) Load(_ context.Context, s *study.Study, ids []int32) ([]*contest.Formula, error) {
	formulas := make([]*contest.Formula, len(ids))
	for i, id := range ids {
		item := s.Data.Items[id]
		errors := errorOf(item).in(s.Data).sample()
		formulas[i] = &contest.Formula{ID: id, Name: item.Name, Errors: item.Numbers, X: errors.X, Y: errors.Y}
		if p.isMirrored {
			at := p.reader(s.Data, errorOf(item))
			formulas[i].Y = make([]float64, s.Data.Rows())
			for row := range formulas[i].Y {
				formulas[i].Y[row] = at(int32(row)).Y
			}
		}
	}
	return formulas, nil
}

// cohortKey is everything that decides which eyes count.
type cohortKey struct {
	plane
	rows     study.RowKey
	where    string
	picks    study.Selection
	bothEyes bool
	draw     contest.Draw
	// isAudit says that an eye needs its astigmatism before and after surgery, and no formula.
	isAudit bool
	before  quantity // "" if the data have none
}

// cohort is the eyes that count, with the fate of every other row.
type cohort struct {
	contest.Cohort
	fates  []study.Exclusion
	choice *study.RowChoice
	gappy  []contest.Gappy // the formulas that would start picked, but for their gaps
	needs  []need
}

// need is a value without which an eye is out.
type need struct {
	name  string
	field *loaders.Field
}

var cohortStage = study.Stage[cohortKey, *cohort]{Keep: study.Latest(6), Compute: selectEyes}

var rowsStage = study.Stage[study.RowKey, *study.RowChoice]{
	Keep: study.Latest(2),
	Compute: func(ctx context.Context, s *study.Study, key study.RowKey) (*study.RowChoice, error) {
		return s.OneRowPerEye(ctx, key, study.Screening{}, eyesOf(s.Data))
	},
}

func selectEyes(ctx context.Context, s *study.Study, key cohortKey) (c *cohort, err error) {
	c = &cohort{}
	if c.choice, err = rowsStage.Get(ctx, s, key.rows); err != nil {
		return nil, err
	}
	c.fates = slices.Clone(c.choice.Fates)
	if err := c.pickFormulas(ctx, s, key); err != nil {
		return nil, err
	}
	filter := study.Screening{Setting: study.Where.Setting, Filter: key.where, Fate: filtered}
	if err := s.Screen(ctx, c.fates, filter); err != nil {
		return nil, err
	}
	c.markUnusable(s.Data, key)
	siblings, err := contest.SiblingsOf(ctx, s, key.draw)
	if err != nil {
		return nil, err
	}
	c.Rows = siblings.Choose(c.fates, secondEye, key.bothEyes)
	c.Key = contest.EyesKey{Rows: study.NewSet(c.Rows), Clustered: siblings.AnyBothIn(c.fates), Source: key.plane}
	return c, nil
}

func gapsOf(values []float64) (rows []int32) {
	for row, x := range values {
		if math.IsNaN(x) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (c *cohort) pickFormulas(ctx context.Context, s *study.Study, key cohortKey) error {
	all, err := key.Load(ctx, s, order.Identity(len(s.Data.Items)))
	if err != nil {
		return err
	}
	candidates := make([]contest.Gappy, len(all))
	for i, f := range all {
		candidates[i] = contest.Gappy{Formula: f, Gaps: gapsOf(f.Errors)}
	}
	_, c.gappy = contest.PickByDefault(candidates, c.fates)
	byDefault := slices.Repeat([]bool{true}, len(all))
	for _, f := range c.gappy {
		byDefault[f.ID] = false
	}
	isPicked, err := key.picks.ApplyTo(byDefault, func(i int) []string { return []string{all[i].Name} })
	if err != nil {
		return err
	}
	c.Formulas = slices.DeleteFunc(all, func(f *contest.Formula) bool { return !isPicked[f.ID] })
	return nil
}

func (c *cohort) markUnusable(data *loaders.Dataset, key cohortKey) {
	for _, q := range []quantity{outcomeOf(data), key.before} {
		if q.isIn(data) && (key.isAudit || q == achieved) {
			c.needs = append(c.needs, need{name: "the " + q.inWords(), field: q.field(data, sizePart)})
		}
	}
	for i := 0; !key.isAudit && i < len(c.Formulas); i++ {
		c.needs = append(c.needs, need{name: c.Formulas[i].Name, field: data.Items[c.Formulas[i].ID]})
	}
	for _, n := range c.needs {
		study.Mark(c.fates, gapsOf(n.field.Numbers), incomplete)
	}
	sides := data.Field(loaders.Eye)
	for row := 0; key.isMirrored && row < len(c.fates); row++ {
		if side := sides.Label(int32(row)); side != "OD" && side != "OS" && c.fates[row] == study.Included {
			c.fates[row] = noSide
		}
	}
}

// lacking names what some rows have no value for. A row with no outcome has no
// formula's error either, so for such a row it names only the outcome.
func (c *cohort) lacking(rows []int32) (names []string) {
	rows = slices.Clone(rows)
	for i, n := range c.needs {
		if slices.ContainsFunc(rows, n.field.IsMissing) {
			names = append(names, n.name)
		}
		if i == 0 && n.field.Header == "" {
			rows = slices.DeleteFunc(rows, n.field.IsMissing)
		}
	}
	return names
}

func (c *cohort) rowsWith(fate study.Exclusion) (rows []int32) {
	for row, own := range c.fates {
		if own == fate {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
