package refraction

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// alarmAlpha is the level of a funnel's outer limits, which are about three SDs out.
const alarmAlpha = 0.002

// funnel is each surgeon's share within one limit, about that of all the eyes.
type funnel struct {
	attained
	surgeons []standing // the busiest first
}

// standing is one surgeon's place in a funnel.
type standing struct {
	name             string
	eyes             int
	share, low, high float64 // with the outer limits
}

func (s standing) outside() string {
	switch {
	case s.share < s.low-order.Tolerance:
		return "below"
	case s.share > s.high+order.Tolerance:
		return "above"
	}
	return ""
}

func (a *analysis) addFunnel(p *page.Page, surgeons *loaders.Field, shares []attained) {
	caseloads := study.Partition(a.audit.eyes.Rows, len(surgeons.Labels), surgeons.Code)
	caseloads = slices.DeleteFunc(caseloads, func(rows []int32) bool { return len(rows) == 0 })
	if len(caseloads) < 2 {
		return
	}
	slices.SortFunc(caseloads, func(x, y []int32) int {
		return cmp.Or(len(y)-len(x), loaders.CompareLabels(surgeons.Label(x[0]), surgeons.Label(y[0])))
	})
	var funnels []funnel
	for _, share := range shares {
		f := funnel{attained: share}
		for _, rows := range caseloads {
			s := standing{name: a.ShownLabel(surgeons, surgeons.Code(rows[0])), eyes: len(rows)}
			s.share = describe.ShareWithin(order.Gather(a.audit.errors, rows), 0, share.limit)
			s.low, s.high = accuracy.FunnelLimits(share.Value, s.eyes, alarmAlpha)
			f.surgeons = append(f.surgeons, s)
		}
		funnels = append(funnels, f)
	}
	p.Finding += " " + funnels[0].finding()
	p.Notes = append(p.Notes, "The funnel's limits take the eyes as independent, and do not allow for case mix.")
	if n := len(a.audit.eyes.Rows) - len(slices.Concat(caseloads...)); n > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("It leaves out %s with no surgeon.", say.Plural(n, "eye")))
	}
	p.Methods.Say("Surgeons were compared in a funnel plot, with binomial 95%% and 99.8%% limits.")
	figure := page.Gallery(funnels, funnel.name, funnel.plot)
	p.Parts = append(p.Parts,
		page.Part{Name: "funnel", Title: "Funnel plot of surgeons", Figure: figure},
		page.Part{Name: "funnel", Title: "Each surgeon's % of eyes, with 99.8% limits", Table: funnelTable(funnels)})
}

func (f funnel) name() string { return fmt.Sprintf("Within %.2f D", f.limit) }

func (f funnel) finding() string {
	counts := map[string]int{}
	for _, s := range f.surgeons {
		counts[s.outside()]++
	}
	if counts[""] == len(f.surgeons) {
		return fmt.Sprintf("At %.2f D all %d surgeons are inside the funnel's 99.8%% limits.", f.limit, len(f.surgeons))
	}
	return fmt.Sprintf("At %.2f D, %d of %d surgeons %s below the funnel's 99.8%% limits, and %d above.",
		f.limit, counts["below"], len(f.surgeons), say.Agreeing(counts["below"], "is", "are"), counts["above"])
}

func funnelTable(funnels []funnel) *page.Table {
	surgeons := funnels[0].surgeons
	columns := []page.Column{
		page.Texts("surgeon", "Surgeon", func(i int) string { return surgeons[i].name }),
		page.Counts("n", "Eyes", func(i int) int { return surgeons[i].eyes }),
	}
	for _, f := range funnels {
		key, s := contest.WithinKey(f.limit), f.surgeons
		columns = append(columns,
			page.Numbers(key, fmt.Sprintf("<=%.2f", f.limit), 1, func(i int) float64 { return s[i].share }),
			page.Numbers(key+"_low", "", 1, func(i int) float64 { return s[i].low }),
			page.Numbers(key+"_high", "", 1, func(i int) float64 { return s[i].high }),
			page.Texts("", fmt.Sprintf("Limits, %.2f", f.limit), func(i int) string {
				return say.Sentences(page.Range(s[i].low, s[i].high, 1), s[i].outside())
			}),
			page.Texts(key+"_outside", "", func(i int) string { return s[i].outside() }))
	}
	isOutside := func(i int) bool {
		return slices.ContainsFunc(funnels, func(f funnel) bool { return f.surgeons[i].outside() != "" })
	}
	return &page.Table{Rows: len(surgeons), Columns: columns, Strong: isOutside}
}

// limitLines pass through every surgeon's caseload, so that the picture agrees with the table.
func (f funnel) limitLines(name string, alpha float64, mark byte, most int) page.Series {
	const steps = 40
	var sizes []int
	for i := 1; i <= steps; i++ {
		sizes = append(sizes, max(1, most*i/steps))
	}
	for _, s := range f.surgeons {
		sizes = append(sizes, s.eyes)
	}
	slices.Sort(sizes)
	lines := page.Series{Name: name, Style: page.Dashed, Mark: mark, Colour: 2}
	var upper page.Series
	for _, n := range slices.Compact(sizes) {
		low, high := accuracy.FunnelLimits(f.Value, n, alpha)
		lines.Add(float64(n), low)
		upper.Add(float64(n), high)
	}
	lines.Break()
	lines.X, lines.Y = append(lines.X, upper.X...), append(lines.Y, upper.Y...)
	return lines
}

func (f funnel) plot() *page.Plot {
	most := f.surgeons[0].eyes*21/20 + 1
	overall := page.Series{Name: "all eyes", Style: page.Solid, Mark: '='}
	overall.Segment(0, f.Value, float64(most), f.Value)
	standard := page.Series{Name: "NHS standard", Style: page.Solid, Mark: '_', Colour: 3, IsThin: true}
	standard.Segment(0, f.nhs, float64(most), f.nhs)
	at := func(i int) (x, y float64) { return float64(f.surgeons[i].eyes), f.surgeons[i].share }
	inside := page.Series{Name: "surgeon", Mark: 'o', Colour: 1}
	outside := page.Series{Name: "outside the limits", Mark: '#', Colour: 4}
	lowest := f.nhs
	for i, s := range f.surgeons {
		lowest = min(lowest, s.share, f.surgeons[len(f.surgeons)/2].low)
		if s.outside() == "" {
			inside.Add(at(i))
		} else {
			outside.Add(at(i))
		}
	}
	detail := func(i int) page.Detail {
		s := f.surgeons[i]
		return page.Detail{Title: s.name, Lines: []string{
			page.Fixed(s.share, 1) + "% of " + say.Plural(s.eyes, "eye"),
			"99.8% limits " + page.Range(s.low, s.high, 1),
		}}
	}
	return &page.Plot{
		Title: f.name(),
		X:     page.Axis{Label: "Number of eyes", Max: float64(most), Whole: true},
		Y:     page.Axis{Label: "Share of eyes (%)", Min: max(0, lowest-5), Max: 100},
		Series: []page.Series{
			f.limitLines("95% limits", auditAlpha, '.', most), f.limitLines("99.8% limits", alarmAlpha, '-', most),
			standard, overall, inside, outside,
		},
		Cursor: &page.Cursor{Last: len(f.surgeons) - 1, At: at, Detail: detail},
	}
}
