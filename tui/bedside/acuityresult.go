package bedside

import (
	"fmt"
	"slices"

	"iolbench/internal/page/draw"
	"iolbench/stats/psychometric"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

func (c *acuityCheck) entered(height int) []draw.Line {
	if !c.filled() {
		return nil
	}
	lines := []draw.Line{nil, draw.Text(draw.Heading, " "+draw.Right(c.scale.Title, 8)+"   Right")}
	levels, last := psychometric.Pool(c.entries), c.entries[len(c.entries)-1].X
	at := slices.IndexFunc(levels, func(l psychometric.Level) bool { return l.X >= last-1e-9 })
	for _, level := range levels[ui.Scroll(0, at, height-2, len(levels)):] {
		score := fmt.Sprintf("%d/%d", level.Correct, level.Trials)
		line := draw.Text(draw.Plain, fmt.Sprintf(" %8s %7s", c.scale.Text(level.X), score))
		if level == levels[at] {
			line = line.Add(draw.Muted, "  last")
		}
		lines = append(lines, line)
	}
	return lines
}

func (c *acuityCheck) result(width, height int) (lines []draw.Line) {
	if c.check == nil {
		return ui.Paragraphs(draw.Plain, width,
			"Type a level, then how many answers were right of how many, with Enter after each. For example:",
			"0.3 Enter 17 Enter 20 Enter, or 0.3 17/20 Enter",
			"Or type a level and tally each answer: "+
				keys.TallyRight.Name()+" for right, "+keys.TallyWrong.Name()+" for wrong.",
			"Guessing is 1/4 for a four-way Landolt C, and 1/26 for letters.")
	}
	plot := c.check.Plot
	lines = draw.Wrap(draw.Significant, c.check.Page.Finding, width)
	if c.check.Fit.HasThreshold() {
		headline := []string{"Acuity: " + plot.Inset[0], plot.Inset[1]}
		details := append(plot.Inset[2:], "status "+string(c.check.Fit.Status))
		lines = draw.Flow(draw.Significant, headline, ", ", width)
		lines = append(lines, draw.Flow(draw.Heading, details, ", ", width)...)
	}
	for _, note := range c.check.Page.Notes {
		lines = append(lines, draw.Wrap(draw.Plain, note, width)...)
	}
	lines = append(lines, nil)
	return append(lines, draw.Plot(plot, draw.PlotOptions{Width: width, Height: height - len(lines), Cursor: -1})...)
}
