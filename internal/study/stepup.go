package study

import (
	"errors"
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

// StepUpName is that of the second view of every kind.
const StepUpName = "stepup"

var stepUpView = View{
	Name: StepUpName, Title: "Step-up", Tab: "Step-up",
	About:    "ordered p-values against the critical line",
	Build:    ofFamily(stepUpPage),
	Settings: []*Setting{Zoom.Setting, LogAxis.Setting, Overlay.Setting},
	Hints: []Hint{
		Zoom.Hint("zoom"), LogAxis.Hint("axis"), Overlay.Hint("overlay"), Adjust.Hint("adjust"),
	},
	Report: Placement{
		Order: familyOrder + 2, Lesser: []string{StepUpName},
		Captions: map[string]string{StepUpName: "Ordered p-values against the critical line"},
	},
}

func stepUpPage(r *Request, f *Family) (*page.Page, error) {
	if f.Tested() == 0 {
		return nil, errors.New("no pair can be tested, so there is nothing to plot")
	}
	plot := stepUpPlot{
		Family:  f,
		zoom:    Zoom.In(r.Settings),
		log:     LogAxis.In(r.Settings),
		overlay: Overlay.In(r.Settings),
		plotted: "p",
	}
	var notes []string
	if f.Procedure == multitest.RomanoWolf {
		r.Decline(Overlay.Setting, "Romano-Wolf's plot has adjusted p-values, and the lines are for raw ones")
		plot.overlay = false
		plot.plotted = "adjusted p"
		notes = append(notes, "Romano-Wolf has no fixed line for raw p-values, "+
			"so its adjusted ones are drawn against the level.")
	}
	table := f.RankedTable(f.Tested(),
		page.Counts("rank", "k", func(k int) int { return k + 1 }),
		page.PValues("p", "p", f.rawAtRank),
		page.PValues("critical", "Critical", f.Critical),
		page.PValues("p_adj", "Adj. p", f.adjustedAtRank),
		page.Verdicts(f.Alpha, f.adjustedAtRank))
	f.addStratumKey(table)
	const title = "Ordered p-values"
	p := f.page(
		page.Part{Name: "stepup", Title: title, Figure: page.Single(plot.draw())},
		page.Part{Name: "stepup", Title: title, Table: table, Behind: true})
	p.Notes = append(p.Notes, notes...)
	p.Finding = fmt.Sprintf("%s rejects %s of %s",
		f.level(), say.Count(f.Rejected), say.Plural(f.Tested(), "pair"))
	if f.Rejected > 0 {
		p.Finding += fmt.Sprintf(", up to %s = %s", plot.plotted, page.P(f.Ranked.Sorted[f.Rejected-1]))
	}
	p.Finding += "."
	return p, nil
}

// stepUpPlot draws a few hundred of the ranks. The p-values ascend, so those between add nothing.
type stepUpPlot struct {
	*Family
	zoom, log, overlay bool
	plotted            string // what the heights are

	plot        *page.Plot
	first, last int // the ranks in sight, from 0
	ranks       []int
}

func (s *stepUpPlot) draw() *page.Plot {
	s.first, s.last = 0, s.Tested()-1
	if s.zoom {
		reach := min(max(5, s.Tested()/20), 25)
		s.first = max(s.first, s.Rejected-reach)
		s.last = min(s.last, s.Rejected+reach-1)
	}
	s.ranks = thinRanks(s.first, s.last, s.Rejected)
	s.plot = &page.Plot{
		X: page.Axis{Label: "rank k", Min: float64(s.first), Max: float64(s.last + 2), Whole: true},
		Y: s.heightAxis(),
	}
	if s.overlay {
		s.addOtherLines()
	}
	s.addLine(page.Series{Name: s.Procedure.Title(), Mark: '-', Colour: 2}, s.Critical)
	s.addPoints()
	s.plot.Cursor = &page.Cursor{
		First:   s.first,
		Last:    s.last,
		Start:   max(s.Rejected-1, s.first),
		At:      s.place,
		Detail:  s.rankDetail,
		PointOf: s.rankOf,
	}
	return s.plot
}

func (s *stepUpPlot) height(p infer.P) float64 {
	if s.log {
		return p.Log10()
	}
	return p.Value()
}

// place is where a rank is drawn.
func (s *stepUpPlot) place(k int) (x, y float64) {
	return float64(k + 1), max(s.height(s.Ranked.Sorted[k]), s.plot.Y.Min)
}

func (s *stepUpPlot) heightAxis() page.Axis {
	top := max(s.Ranked.Sorted[s.last], s.Critical(s.last))
	bottom := min(s.Ranked.Sorted[s.first], s.Critical(s.first))
	axis := page.Axis{Label: s.plotted, Log: s.log}
	switch span := top - bottom; {
	case s.zoom && (!s.log || span.Log10() < 1):
		axis.Min = s.height(bottom - 0.02*span)
		axis.Max = s.height(top + 0.02*span)
	case s.log:
		// Far smaller p-values would flatten the crossing, so they wait at the foot of the axis.
		axis.Min = math.Floor(max(bottom.Log10(), s.Critical(s.first).Log10()-3))
		axis.Max = math.Ceil(top.Log10())
	default:
		axis.Max = min(1, top.Value()*1.05)
	}
	return axis
}

func (s *stepUpPlot) addLine(line page.Series, critical func(k int) infer.P) {
	line.Style = page.Dashed
	for _, k := range s.ranks {
		line.Add(float64(k+1), s.height(critical(k)))
	}
	s.plot.Series = append(s.plot.Series, line)
}

func (s *stepUpPlot) addOtherLines() {
	const marks = "=~."
	for i, procedure := range []multitest.Procedure{multitest.BH, multitest.Holm, multitest.Bonferroni} {
		if procedure == s.Procedure {
			continue
		}
		other := s.Ranked.Adjust(procedure, s.Alpha)
		name := fmt.Sprintf("%s (K=%d)", procedure.Title(), other.Rejected)
		s.addLine(page.Series{Name: name, Mark: marks[i], Colour: 3 + i}, other.Critical)
		if s.log && !s.zoom {
			s.plot.Y.Min = min(s.plot.Y.Min, math.Floor(s.height(other.Critical(0))))
		}
	}
}

func (s *stepUpPlot) addPoints() {
	cut := page.Series{Name: fmt.Sprintf("K=%d", s.Rejected), Style: page.Dashed, Mark: '|'}
	between := float64(s.Rejected) + 0.5
	cut.Segment(between, s.plot.Y.Min, between, s.plot.Y.Max)

	kept := page.Series{Name: "kept", Mark: 'o'}
	rejected := page.Series{Name: "rejected", Mark: '*', Colour: 1}
	below := page.Series{Name: "off scale", Mark: 'v', Colour: 1}
	for _, k := range s.ranks {
		switch {
		case k >= s.Rejected:
			kept.Add(s.place(k))
		case s.height(s.Ranked.Sorted[k]) < s.plot.Y.Min:
			below.Add(s.place(k))
		default:
			rejected.Add(s.place(k))
		}
	}
	s.plot.Series = append(s.plot.Series, cut, kept, rejected, below)
}

func (s *stepUpPlot) rankDetail(k int) page.Detail {
	d := s.Detail(s.ItemsAtRank(k))
	d.Title = fmt.Sprintf("k=%d: %s", k+1, d.Title)
	d.Lines = append(d.Lines, "critical level "+page.P(s.Critical(k)))
	return d
}

// thinRanks returns about 600 ranks from first to last, with both sides of the cut among them.
func thinRanks(first, last, cut int) []int {
	stride := 1 + (last-first)/600
	var ranks []int
	for k := first; k < last; {
		ranks = append(ranks, k)
		switch {
		case k < cut-1:
			k = min(k+stride, cut-1)
		case k == cut-1:
			k = cut
		default:
			k += stride
		}
	}
	return append(ranks, last)
}
