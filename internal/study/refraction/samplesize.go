package refraction

import (
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/spread"
)

var sampleSizeView = study.View{
	Name: "samplesize", Title: "Sample size", Tab: study.CompareTab,
	About:       "p against number of eyes, and the planner (needs no file)",
	Build:       study.From((*analysis).sampleSizePage),
	Settings:    planSettings,
	Hints:       []study.Hint{study.Alpha.Hint("level")},
	WithoutFile: &study.Fileless{Settings: typedPlanSettings, Build: typedPlanPage},
}

func typedPlanPage(s study.Settings) (*page.Page, error) {
	p, err := newPlan(s, typicalPair)
	if err != nil {
		return nil, err
	}
	return p.page("typed or typical values"), nil
}

func (a *analysis) sampleSizePage(ctx context.Context) (*page.Page, error) {
	plan, pair, err := a.planFromData(ctx)
	if err != nil {
		return nil, err
	}
	x, y := pair[0].values(), pair[1].values()
	sequence, err := testSequence(ctx, x, y)
	if err != nil {
		return nil, err
	}
	source := pair[0].name + " and " + pair[1].name
	apart := math.Abs(spread.HC(x, y).Difference)
	title := fmt.Sprintf("%s, %s D apart, on the first n eyes", source, page.Fixed(apart, 3))
	p := plan.page(source)
	p.Parts = append(p.Parts,
		page.Part{Name: "sequence", Title: title, Figure: page.Single(sequence.plot(plan.alpha))},
		page.Part{Name: "sequence", Title: title, Table: sequence.table(), Behind: true})
	return p, nil
}

func (p *plan) page(source string) *page.Page {
	return &page.Page{
		Finding: fmt.Sprintf("%s eyes find an SD difference of %g D with %.4g%% power at level %g, going by %s.",
			say.Count(int(p.eyes)), p.difference, 100*p.power, p.alpha, source),
		Basis: []string{
			"SD " + page.Fixed(p.SD, 3),
			"correlation " + page.Fixed(p.Correlation, 3),
			"joint kurtosis " + page.Fixed(p.Kurtosis, 2),
		},
		Advice: []string{"The 300 to 700 eyes of Holladay et al. is where p typically reaches 0.01, which is 50% power. " +
			"For one of m pairs under Holm, divide --alpha by m."},
		Parts: []page.Part{{Name: "samplesize", Title: "Eyes needed", Table: p.table()}},
	}
}

// table has the planned difference first, then the usual ones.
func (p *plan) table() *page.Table {
	usual := []float64{0.005, 0.01, 0.02, 0.03, 0.05, 0.1}
	usual = slices.DeleteFunc(usual, func(d float64) bool { return d == p.difference })
	differences := append([]float64{p.difference}, usual...)
	needed := func(key, title string, power float64) page.Column {
		eyes := func(i int) float64 { return p.EyesNeeded(differences[i], p.alpha, power) }
		return page.Numbers(key, title, 0, eyes)
	}
	return &page.Table{
		Rows:   len(differences),
		Strong: func(i int) bool { return i == 0 },
		Columns: []page.Column{
			page.Numbers("difference", "SD difference", 3, func(i int) float64 { return differences[i] }),
			needed("n", fmt.Sprintf("%.4g%% power", 100*p.power), p.power),
			needed("n_power_50", "50% power", 0.5),
			needed("n_power_95", "95% power", 0.95),
			page.Constant("power", p.power),
			page.Constant("alpha", p.alpha),
			page.Constant("sd", p.SD),
			page.Constant("correlation", p.Correlation),
			page.Constant("kurtosis", p.Kurtosis),
		},
	}
}

// sequence is the paper's Figure 11: the HC test of a pair on its first eyes.
type sequence struct {
	sizes []int
	p     []infer.P
}

func testSequence(ctx context.Context, x, y []float64) (sequence, error) {
	var sizes []int
	for n := 10; n < len(x); n = max(n+1, n*9/8) {
		sizes = append(sizes, n)
	}
	sizes = append(sizes, len(x))
	p, err := parallel.Map(ctx, len(sizes), func(i int) infer.P {
		return spread.HC(x[:sizes[i]], y[:sizes[i]]).P
	})
	return sequence{sizes: sizes, p: p}, err
}

func (s sequence) table() *page.Table {
	return &page.Table{Rows: len(s.sizes), Columns: []page.Column{
		page.Counts("n", "Eyes", func(i int) int { return s.sizes[i] }),
		page.PValues("p", "p", func(i int) infer.P { return s.p[i] }),
	}}
}

func (s sequence) plot(alpha float64) *page.Plot {
	path := page.Series{Name: "HC test", Style: page.Solid, Mark: '*', Colour: 1}
	for i, n := range s.sizes {
		path.Add(math.Log10(float64(n)), max(s.p[i].Log10(), page.LeastPlotted))
	}
	last := len(s.sizes) - 1
	level := page.LevelLine(alpha, path.X[0], path.X[last])
	level.Colour = 2
	return &page.Plot{
		X:      page.Axis{Label: "Number of eyes", Log: true},
		Y:      page.FlooredP,
		Series: []page.Series{level, path},
		Cursor: &page.Cursor{
			Last:  last,
			Start: last,
			At:    func(i int) (x, y float64) { return path.X[i], path.Y[i] },
			Detail: func(i int) page.Detail {
				title := "The first " + say.Plural(s.sizes[i], "eye")
				return page.Detail{Title: title, Lines: []string{"p " + page.P(s.p[i])}}
			},
		},
	}
}
