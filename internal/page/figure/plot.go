package figure

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// MostPanels is how many panels of a figure are drawn.
const MostPanels = 12

const (
	pageWidth    = 174 * vg.Millimeter // two columns of a journal
	fullFontSize = 9                   // of a plot that has the page's width to itself
	mostNames    = 60                  // how many rows of a forest plot can be labelled
)

// figurePicture lays the plots out in a grid of up to three columns.
func figurePicture(f *page.Figure) picture {
	count := min(f.Panels(), MostPanels)
	if count == 1 {
		return plotPicture(f.Plot(0))
	}
	columns := min(3, int(math.Ceil(math.Sqrt(float64(count)))))
	rows := (count + columns - 1) / columns
	tiles := draw.Tiles{Cols: columns, Rows: rows, PadX: 10, PadY: 10}
	fontSize := vg.Length(fullFontSize-columns) + 0.5
	shape := vg.Length(0.95)
	if f.Plot(0).Rings != nil { // it needs its width above the key
		shape = 1.12
	}
	return picture{
		width:  pageWidth,
		height: pageWidth / vg.Length(columns) * vg.Length(rows) * shape,
		draw: func(c draw.Canvas) {
			for panel := range count {
				tile := tiles.At(c, panel%columns, panel/columns)
				drawPlot(tile, f.Plot(panel), fontSize)
			}
		},
	}
}

// plotPicture is one plot across the page. A forest plot grows with its names.
func plotPicture(p *page.Plot) picture {
	height := pageWidth * 0.6
	if p.Y.Names != nil {
		const frameHeight = 70
		const nameHeight = 12
		height = vg.Length(frameHeight + nameHeight*min(len(p.Y.Names), mostNames))
	}
	return picture{
		width:  pageWidth,
		height: height,
		draw:   func(c draw.Canvas) { drawPlot(c, p, fullFontSize) },
	}
}

func drawPlot(c draw.Canvas, p *page.Plot, fontSize vg.Length) {
	if p.Rings != nil {
		drawRound(drawKey(c, p, fontSize), p, fontSize)
		return
	}
	graph := plot.New()
	graph.Title.Text = say.Clean(p.Title)
	graph.Title.TextStyle.Font = sans(fontSize + 1)
	graph.Title.Padding = 3

	x, y := p.Axes()
	setAxis(&graph.X, x, fontSize)
	setAxis(&graph.Y, y, fontSize)
	for _, s := range p.Series {
		graph.Add(newSeries(s, fontSize))
	}

	above := drawKey(c, p, fontSize)
	graph.Draw(draw.Crop(above, 0, -fontSize, 0, 0))
}

func setAxis(axis *plot.Axis, a page.Axis, fontSize vg.Length) {
	axis.Min = a.Min
	axis.Max = a.Max
	axis.Padding = 3
	axis.Label.Text = say.Clean(a.Label)
	axis.Label.TextStyle.Font = sans(fontSize)
	axis.Tick.Length = 3
	axis.Tick.Label.Font = sans(fontSize - 1)
	if a.Reversed || a.Names != nil { // the first name is at the top
		axis.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	if a.Names != nil {
		axis.Tick.Marker = nameTicks(a.Names)
	} else {
		axis.Tick.Marker = numberTicks(a, int(fontSize)) // a smaller panel has fewer
	}
}

func numberTicks(a page.Axis, most int) (ticks plot.ConstantTicks) {
	for _, tick := range a.Ticks(most) {
		ticks = append(ticks, plot.Tick{Value: tick.Value, Label: tick.Label})
	}
	return ticks
}

// nameTicks labels every row, or every few if there are too many.
func nameTicks(names []string) (ticks plot.ConstantTicks) {
	step := (len(names) + mostNames - 1) / mostNames
	for i := 0; i < len(names); i += step {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: say.Clean(names[i])})
	}
	return ticks
}
