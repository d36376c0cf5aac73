package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

const (
	mostNames     = 60 // how many rows of a forest plot can be labelled
	mostNameLines = 3  // since every row is as tall as the tallest name
	tickLength    = 2.5
	tickRoom      = tickLength + 2 // from the frame to a tick's label
)

var axisLine = draw.LineStyle{Color: color.Black, Width: 0.5}

// panel is one plot, measured for drawing. Its frame is the area that holds the data.
type panel struct {
	plot           *page.Plot
	letter         string // "" if it is alone
	series         []*series
	entries        []keyEntry
	x, y           page.Axis
	showsX, showsY bool // the axis has its labels and title

	height                vg.Length // of the frame
	title, xTitle, yTitle block
	xTicks, yTicks        []page.Tick
	xLabels               labelRow
	yLabels               []block
	key                   key
}

func newPanel(plot *page.Plot, looks *looks) *panel {
	p := &panel{plot: plot}
	p.x, p.y = plot.Axes()
	for _, s := range plot.Series {
		dressed := looks.dress(s)
		if p.isRound() && len(s.X) == 1 && s.Mark == '+' { // a centroid, which must show in the thick of the points
			dressed.colour = withLightness(dressed.colour, 0.3)
		}
		p.series = append(p.series, dressed)
	}
	p.entries = keyEntries(p.series, plot.Inset)
	if p.isRound() {
		p.entries = append(p.entries, keyEntry{text: ringScale(plot)})
	}
	return p
}

func (p *panel) isRound() bool { return p.plot.Rings != nil }

// measureSide sets the vertical axis, for a panel that has some width in all. A forest plot grows with its names.
func (p *panel) measureSide(tile, height vg.Length) {
	const tickSpacing = 18
	p.height = height
	if p.isRound() {
		return
	}
	p.yTicks = ticksOf(p.y, min(8, int(height/tickSpacing)+1))
	if p.y.Names != nil {
		p.yTicks = nameTicks(p.y.Names)
	}
	if !p.showsY {
		return
	}
	var tallest vg.Length
	for _, tick := range p.yTicks {
		label := fit(tickText(tick, p.y), smallSize, tile*0.45).atMost(mostNameLines)
		p.yLabels = append(p.yLabels, label)
		tallest = max(tallest, label.height())
	}
	if p.y.Names != nil {
		const lowest, roomy = 40, 17
		rows := vg.Length(len(p.yTicks))
		p.height = max(lowest, (tallest+2)*rows, min(roomy*rows, height*0.7))
	}
	p.yTitle = wrap(p.y.Label, titleSize, p.height+2*gap)
}

// gutter is the room that is needed left of the frame.
func (p *panel) gutter() vg.Length {
	if p.isRound() {
		return 0
	}
	var widest vg.Length
	for _, label := range p.yLabels {
		widest = max(widest, label.width()+gap)
	}
	const least = 9 // keeps the last number of the panel on the left from the first of this one
	return max(least, p.yTitle.height()+widest+tickRoom)
}

// measureEnds sets what is over and under a frame of some width.
func (p *panel) measureEnds(width, gutter vg.Length) {
	p.title = fit(p.plot.Title, titleSize, width-p.letterRoom())
	if p.letter != "" && len(p.title.lines) == 0 {
		p.title.lines = []string{""}
	}
	p.key = newKey(p.entries, width)
	if p.isRound() {
		const taller = 1.15 // than a plot with axes, whose numbers it has within its frame
		p.height = min(width, p.height*taller)
		return
	}
	p.xTicks = spacedTicks(p.x, width)
	if !p.showsX {
		return
	}
	var texts []string
	for _, tick := range p.xTicks {
		texts = append(texts, tickText(tick, p.x))
	}
	slot := width // numbers are spaced already
	if len(p.x.Classes) > 0 {
		slot /= vg.Length(len(p.x.Classes))
	}
	p.xLabels = newLabelRow(texts, slot, gutter)
	p.xTitle = fit(p.x.Label, titleSize, width)
}

func (p *panel) letterRoom() vg.Length {
	if p.letter == "" {
		return 0
	}
	return 11
}

// axisFoot is the room that the horizontal axis needs under the frame.
func (p *panel) axisFoot() vg.Length {
	if p.isRound() {
		return gap
	}
	return tickRoom + p.xLabels.height + p.xTitle.height() + 1
}

func (p *panel) draw(frame draw.Canvas) {
	p.drawTitle(frame)
	if p.isRound() {
		p.drawRound(frame)
	} else {
		at := placer(frame, p.x, p.y)
		for _, s := range p.series {
			s.draw(frame, at)
		}
		p.drawX(frame, at)
		p.drawY(frame, at)
	}
	p.key.draw(frame, vg.Point{X: frame.Center().X, Y: frame.Min.Y - p.axisFoot()})
}

func (p *panel) drawTitle(frame draw.Canvas) {
	top := frame.Max.Y + gap + p.title.height()
	if p.letter == "" {
		p.title.draw(frame, vg.Point{X: frame.Center().X, Y: top}, text.XCenter)
		return
	}
	letter := block{lines: []string{p.letter}, size: titleSize + 2}
	letter.draw(frame, vg.Point{X: frame.Min.X, Y: top + 2}, text.XLeft)
	p.title.draw(frame, vg.Point{X: frame.Min.X + p.letterRoom(), Y: top}, text.XLeft)
}

func (p *panel) drawX(frame draw.Canvas, at place) {
	foot := frame.Min.Y
	frame.StrokeLine2(axisLine, frame.Min.X, foot, frame.Max.X, foot)
	for _, tick := range p.xTicks {
		x := at(tick.Value, 0).X
		frame.StrokeLine2(axisLine, x, foot, x, foot-tickLength)
	}
	p.xLabels.draw(frame, func(i int) vg.Point {
		return vg.Point{X: at(p.xTicks[i].Value, 0).X, Y: foot - tickLength - 1}
	})
	p.xTitle.draw(frame, vg.Point{X: frame.Center().X, Y: foot - tickRoom - p.xLabels.height}, text.XCenter)
}

func (p *panel) drawY(frame draw.Canvas, at place) {
	left := frame.Min.X
	frame.StrokeLine2(axisLine, left, frame.Min.Y, left, frame.Max.Y)
	for _, tick := range p.yTicks {
		y := at(0, tick.Value).Y
		frame.StrokeLine2(axisLine, left, y, left-tickLength, y)
	}
	for i, label := range p.yLabels {
		top := at(0, p.yTicks[i].Value).Y + label.height()/2
		label.draw(frame, vg.Point{X: left - tickRoom, Y: top}, text.XRight)
	}
	p.yTitle.drawTurned(frame, vg.Point{X: left - p.gutter(), Y: frame.Center().Y}, text.XCenter, math.Pi/2)
}
