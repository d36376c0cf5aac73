package refraction

import (
	"cmp"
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
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

var surgeonsView = study.View{
	Name: "surgeons", Title: "Surgeons", Tab: study.DataTab,
	About: "each surgeon's constant, SD and cases",
	Build: study.From((*analysis).surgeonsPage),
}

// enoughCases is the caseload above which the paper's Figure 5 shows a surgeon.
const enoughCases = 30

// practice is one surgeon's eyes with one lens, under one formula.
type practice struct {
	surgeon, lens string
	eyes          int
	constant      float64 // the surgeon's own
	mean          float64 // error under the global constant
	sd            float64 // under the surgeon's own
}

// personalised is one formula optimised for each surgeon.
type personalised struct {
	*formula
	practices       []practice
	caseload        caseloadCorrelation
	globalSD, ownSD float64
	fairSD          float64 // ownSD, with a degree of freedom taken for each constant
}

// practiceRows divides the cohort by surgeon and lens, the largest part first.
func (a *analysis) practiceRows() ([][]int32, error) {
	surgeons, lenses := a.Data.Field(loaders.Surgeon), a.lenses
	if surgeons == nil {
		return nil, errors.New("the file has no surgeon column; name one with --col surgeon=HEADER")
	}
	var practices [][]int32
	for _, rows := range study.Partition(a.cohort.Rows, len(surgeons.Labels), surgeons.Code) {
		practices = append(practices, lenses.deal(rows)...)
	}
	practices = slices.DeleteFunc(practices, func(rows []int32) bool { return len(rows) == 0 })
	if len(practices) == 0 {
		return nil, errors.New("none of the eyes names its surgeon")
	}
	slices.SortFunc(practices, func(x, y []int32) int {
		return cmp.Or(
			len(y)-len(x),
			loaders.CompareLabels(surgeons.Label(x[0]), surgeons.Label(y[0])),
			lenses.compare(x[0], y[0]))
	})
	return practices, nil
}

func (a *analysis) personalise(tuner *tuner, practices [][]int32) personalised {
	surgeons, f := a.Data.Field(loaders.Surgeon), tuner.source
	result := personalised{formula: f}
	for _, rows := range practices {
		lens := int(a.lenses.of(rows[0]))
		own := calibration{how: moved}
		if f.computed() {
			own = calibration{how: optimised, model: f.lenses[lens].model}
		}
		own = tuner.zero(own, rows, rows)
		result.practices = append(result.practices, practice{
			surgeon:  a.ShownLabel(surgeons, surgeons.Code(rows[0])),
			lens:     a.lensName(lens),
			eyes:     len(rows),
			constant: f.value(own),
			mean:     describe.Mean(order.Gather(f.Errors, rows)),
			sd:       contest.BySD.Of(order.Gather(tuner.errors, rows)),
		})
	}
	result.caseload = correlateCaseload(result.practices)
	all := slices.Concat(practices...)
	result.globalSD = contest.BySD.Of(order.Gather(f.Errors, all))
	result.ownSD = contest.BySD.Of(order.Gather(tuner.errors, all))
	result.fairSD = result.ownSD * math.Sqrt(float64(len(all)-1)/float64(len(all)-len(practices)))
	return result
}

func (a *analysis) surgeonsPage(ctx context.Context) (*page.Page, error) {
	practices, err := a.practiceRows()
	if err != nil {
		return nil, err
	}
	ranked, err := a.bySD(ctx)
	if err != nil {
		return nil, err
	}
	tuners := make([]*tuner, len(ranked))
	for i, f := range ranked {
		if tuners[i], err = newTuner(ctx, a.Study, f, a.key.kIndex); err != nil {
			return nil, err
		}
	}
	formulas, err := parallel.Map(ctx, len(ranked), func(i int) personalised {
		return a.personalise(tuners[i], practices)
	})
	if err != nil {
		return nil, err
	}
	name := func(f personalised) string { return f.Name }
	return &page.Page{
		Finding: formulas[0].finding(),
		Notes: []string{"A surgeon has a constant for each lens; Mean is their error under the global one. " +
			"Fitting more constants lowers the SD even by chance; the fair SD takes a degree of freedom for each."},
		Parts: []page.Part{{
			Name: "surgeons", Title: "Each surgeon's own constant",
			Table: practiceTable(formulas),
		}, {
			Name: "optimisation", Title: "SD with global and with per-surgeon constants",
			Table: gainTable(formulas),
		}, {
			Name: "offsets", Title: "How far surgeons' constants lie from the global one",
			Figure: page.Gallery(formulas, name, personalised.offsetPlot),
		}, {
			Name: "caseload", Title: "Surgeons' SDs against their number of cases",
			Figure: page.Gallery(formulas, name, personalised.caseloadPlot),
		}, caseloadPart(formulas)},
	}, nil
}

func (f personalised) finding() string {
	near := 0
	for _, p := range f.practices {
		if describe.IsWithin(p.mean, 0.1) {
			near++
		}
	}
	if math.IsNaN(f.fairSD) || math.IsInf(f.fairSD, 0) {
		return "No surgeon has two eyes with one lens, so constants of their own would only hide the errors."
	}
	return fmt.Sprintf("Surgeons' own constants take the SD of %s from %s to %s D, or to %s D allowing "+
		"for the number fitted; %d of %d are within 0.10 D of the global one.", f.Name,
		page.Fixed(f.globalSD, 4), page.Fixed(f.ownSD, 4), page.Fixed(f.fairSD, 4), near, len(f.practices))
}

func practiceTable(formulas []personalised) *page.Table {
	n := len(formulas[0].practices)
	at := func(row int) practice { return formulas[row/n].practices[row%n] }
	return &page.Table{Rows: n * len(formulas), Columns: []page.Column{
		page.Texts("surgeon", "Surgeon", func(row int) string { return at(row).surgeon }),
		page.Texts("lens", "Lens", func(row int) string { return at(row).lens }),
		page.Texts("formula", "Formula", func(row int) string { return formulas[row/n].Name }),
		page.Counts("n", "Eyes", func(row int) int { return at(row).eyes }),
		page.Numbers("sd", "SD", 3, func(row int) float64 { return at(row).sd }),
		page.Numbers("mean", "Mean", 3, func(row int) float64 { return at(row).mean }),
		page.Texts("constant", "Constant", func(row int) string { return formulas[row/n].constantName() }),
		page.Numbers("value", "Value", 6, func(row int) float64 { return at(row).constant }),
	}}
}

func gainTable(formulas []personalised) *page.Table {
	gain := func(i int) float64 { return formulas[i].globalSD - formulas[i].ownSD }
	return &page.Table{Rows: len(formulas), Columns: []page.Column{
		page.Texts("formula", "Formula", func(i int) string { return formulas[i].Name }),
		page.Numbers("sd_global", "Global", 4, func(i int) float64 { return formulas[i].globalSD }),
		page.Numbers("sd_per_surgeon", "Per surgeon", 4, func(i int) float64 { return formulas[i].ownSD }),
		page.Numbers("difference", "Gain", 4, gain),
		page.Numbers("sd_fair", "Fair SD", 4, func(i int) float64 { return formulas[i].fairSD }),
	}}
}

// offsetPlot is a histogram of the refraction that each surgeon's constant is worth.
func (f personalised) offsetPlot() *page.Plot {
	const width = 0.05
	counts := map[int]float64{}
	low, high := 0, 0
	for _, p := range f.practices {
		bin := int(math.Round(p.mean / width))
		counts[bin]++
		low, high = min(low, bin), max(high, bin)
	}
	outline := page.Series{Style: page.Solid, Mark: '#', Colour: 1}
	for bin := low - 1; bin <= high+1; bin++ {
		outline.Add((float64(bin)-0.5)*width, counts[bin])
		outline.Add((float64(bin)+0.5)*width, counts[bin])
	}
	return &page.Plot{
		Title:  f.Name,
		X:      page.Axis{Label: "Offset in refraction (D)"},
		Y:      page.Axis{Label: "Number of surgeons", Whole: true},
		Series: []page.Series{outline},
	}
}

func (f personalised) caseloadPlot() *page.Plot {
	at := func(i int) (x, y float64) { return float64(f.practices[i].eyes), f.practices[i].sd }
	many := page.Series{Name: fmt.Sprintf("over %d cases", enoughCases), Mark: '*', Colour: 1}
	few := page.Series{Name: "fewer", Mark: 'o'}
	for i, p := range f.practices {
		if p.eyes > enoughCases {
			many.Add(at(i))
		} else {
			few.Add(at(i))
		}
	}
	detail := func(i int) page.Detail {
		p := f.practices[i]
		return page.Detail{Title: p.surgeon + " " + p.lens, Lines: []string{
			say.Plural(p.eyes, "eye"),
			"SD " + page.Fixed(p.sd, 3),
			f.constantName() + " " + page.Fixed(p.constant, 3),
		}}
	}
	return &page.Plot{
		Title:  f.Name,
		Inset:  f.caseload.inset(),
		X:      page.Axis{Label: "Number of cases"},
		Y:      page.Axis{Label: sdLabel},
		Series: []page.Series{few, many},
		Cursor: &page.Cursor{Last: len(f.practices) - 1, At: at, Detail: detail},
	}
}
