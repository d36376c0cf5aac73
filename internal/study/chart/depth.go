package chart

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/means"
	"iolbench/stats/order"
)

const depthDigits = 2

func (a *analysis) resamples() int { return study.Resamples.Or(a.Settings, defaultResamples) }

// depthsOf gives each group's depth of focus. Of the steps above 0 D it uses only the lowest.
func (a *analysis) depthsOf(ctx context.Context, c *curve) ([]means.Depth, error) {
	curves := means.Curves{Limit: usefulAcuity, Samples: make([][]means.Sample, len(a.groups))}
	for i, step := range c.points {
		m := step[0].measure
		if i+1 < len(c.points) && c.points[i+1][0].measure.step > 0 {
			continue
		}
		curves.Steps = append(curves.Steps, m.step)
		for g, group := range a.groups {
			curves.Samples[g] = append(curves.Samples[g], a.sample(m, group, a.visit))
		}
	}
	return curves.Depths(ctx, a.resamples(), study.Seed.In(a.Settings))
}

// depthText is a depth, or a difference of two, with what is only a bound said to be so.
func depthText(d means.Depth) string {
	switch {
	case !d.IsKnown || math.IsInf(d.Low, 0) && math.IsInf(d.High, 0):
		return "unknown"
	case d.IsExact():
		return page.Fixed(d.Low, depthDigits)
	case math.IsInf(d.High, 0):
		return "at least " + page.Fixed(d.Low, depthDigits)
	}
	return "at most " + page.Fixed(d.High, depthDigits)
}

// depthColumns give the number where the curve crosses the limit, and otherwise the bounds.
func (a *analysis) depthColumns(key, title string, depths []means.Depth) (first, last []page.Column) {
	known := func(i int, x float64) float64 {
		if !depths[i].IsKnown {
			return math.NaN()
		}
		return x
	}
	exact := func(i int) float64 {
		if !depths[i].IsExact() {
			return math.NaN()
		}
		return known(i, depths[i].Low)
	}
	intervals := make([][2]float64, len(depths))
	for i, d := range depths {
		intervals[i][0], intervals[i][1] = d.Interval(a.Alpha())
	}
	ends := func(i int) (low, high float64) { return intervals[i][0], intervals[i][1] }
	first = append([]page.Column{
		page.Numbers(key, "", depthDigits, exact),
		page.Texts("", title, func(i int) string { return depthText(depths[i]) }),
	}, page.Intervals(a.Alpha(), depthDigits, ends)...)
	return first, []page.Column{
		page.Numbers("at_least", "", depthDigits, func(i int) float64 { return known(i, depths[i].Low) }),
		page.Numbers("at_most", "", depthDigits, func(i int) float64 { return known(i, depths[i].High) }),
	}
}

func (a *analysis) depthTable(curves []*curve) *page.Table {
	var depths []means.Depth
	for _, c := range curves {
		depths = append(depths, c.depths...)
	}
	k := len(a.groups)
	first, last := a.depthColumns("depth", "Depth", depths)
	return &page.Table{Rows: len(depths), Columns: slices.Concat(
		[]page.Column{page.Texts("group", "Group", func(i int) string { return a.nameOfGroup(a.groups[i%k]) })},
		first, last,
		[]page.Column{
			page.Counts("patients", "Patients", func(i int) int { return depths[i].Patients }),
			curveColumn(len(curves) > 1, func(i int) string { return curves[i/k].name }),
			page.Texts("note", "Note", func(i int) string { return curves[i/k].remark(i % k) }),
		})}
}

func (a *analysis) depthDifferencesTable(curves []*curve) *page.Table {
	pairs := study.Pairs(len(a.groups))
	var differences []means.Depth
	for _, c := range curves {
		for _, pair := range pairs {
			differences = append(differences, c.depths[pair[0]].Minus(c.depths[pair[1]]))
		}
	}
	name := func(side int) func(int) string {
		return func(i int) string { return a.nameOfGroup(a.groups[pairs[i%len(pairs)][side]]) }
	}
	first, last := a.depthColumns("difference", "A - B", differences)
	return &page.Table{Rows: len(differences), Columns: slices.Concat(
		[]page.Column{page.Texts("a", "A", name(0)), page.Texts("b", "B", name(1))},
		first, last,
		[]page.Column{curveColumn(len(curves) > 1, func(i int) string { return curves[i/len(pairs)].name })})}
}

// remark says what a group's depth leaves out about its curve, or is "".
func (c *curve) remark(g int) string {
	const widestGap = 1 // in dioptres
	depth := c.depths[g]
	if !depth.IsKnown {
		return "it lacks 0 D, or any step towards minus"
	}
	last := 0.0
	var remarks []string
	for _, step := range c.points {
		d := step[g]
		defocus := -d.measure.step
		if d.N == 0 || defocus <= 0 {
			continue
		}
		if last <= depth.Low && defocus > depth.Low && depth.Low > 0 && defocus-last > widestGap {
			remarks = append(remarks, fmt.Sprintf("interpolated over %g D with no step", defocus-last))
		} else if defocus > depth.High && d.Mean.Mean <= usefulAcuity+order.Tolerance {
			remarks = append(remarks, "back within the line at "+stepText(d.measure.step)+" D")
			break
		}
		last = max(last, defocus)
	}
	if depth.High == 0 {
		remarks = slices.Insert(remarks, 0, "not within the line at 0 D")
	}
	return strings.Join(remarks, "; ")
}

// depthFinding is about the first curve.
func (a *analysis) depthFinding(curves []*curve) string {
	c := curves[0]
	if !slices.ContainsFunc(c.depths, func(d means.Depth) bool { return d.IsKnown }) {
		return "Depth of focus needs the curve at 0 D and at a step towards minus; write each step with its sign."
	}
	var depths []string
	for g, d := range c.depths {
		text := depthText(d)
		if d.IsKnown {
			text += " D"
		}
		text += a.withGroup(a.groups[g])
		if remark := c.remark(g); remark != "" {
			text += " (" + remark + ")"
		}
		depths = append(depths, text)
	}
	subject := "Depth of focus"
	if c.name != "" || len(curves) > 1 {
		subject += " (" + c.title() + ")"
	}
	sentences := []string{fmt.Sprintf("%s at logMAR %g is %s.", subject, usefulAcuity, say.And(depths))}
	if last := len(a.groups) - 1; last == 1 || a.control != nil && last <= 3 {
		for g := range last {
			sentences = append(sentences, a.depthDifference(c, g, last))
		}
	}
	return say.Sentences(sentences...)
}

func (a *analysis) depthDifference(c *curve, g, other int) string {
	d := c.depths[g].Minus(c.depths[other])
	low, high := d.Interval(a.Alpha())
	if math.IsNaN(low) || math.IsInf(low, 0) && math.IsInf(high, 0) {
		return ""
	}
	return fmt.Sprintf("%s minus %s is %s D (%s %s).", a.nameOfGroup(a.groups[g]), a.nameOfGroup(a.groups[other]),
		depthText(d), page.Confidence(a.Alpha()), page.Range(low, high, depthDigits))
}
