package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// MostPanels is how many panels of a figure are drawn.
const MostPanels = 12

const panelGap = 8

// grid is a figure's panels in rows. All have frames of one width, and those of a row have one height.
type grid struct {
	rows       [][]*panel
	lefts      []vg.Length // of each column's frames
	frameWidth vg.Length
	key        key // what the panels have in common
}

func figurePicture(f *page.Figure, width vg.Length) picture {
	panels := panelsOf(f)
	shareAxes(panels)
	g := grid{
		key:  newKey(shareKey(panels), width),
		rows: slices.Collect(slices.Chunk(panels, panelsAcross(panels, width))),
	}
	g.dropRepeatedAxes()
	g.measure(width)

	drawn := picture{width: width, height: g.key.height, draw: g.draw}
	for _, row := range g.rows {
		drawn.height += roomOf(row).total()
	}
	if len(panels) < f.Panels() {
		drawn.note = fmt.Sprintf("The first %d of %s panels.", len(panels), say.Count(f.Panels()))
	}
	return drawn
}

func panelsOf(f *page.Figure) (panels []*panel) {
	var plots []*page.Plot
	for i := range min(f.Panels(), MostPanels) {
		plots = append(plots, f.Plot(i))
	}
	looks := newLooks(plots)
	for i, plot := range plots {
		p := newPanel(plot, looks)
		if len(plots) > 1 {
			p.letter = string(rune('A' + i))
		}
		panels = append(panels, p)
	}
	return panels
}

// panelsAcross is how many panels stand side by side.
func panelsAcross(panels []*panel, width vg.Length) int {
	count := len(panels)
	hasNames := slices.ContainsFunc(panels, func(p *panel) bool { return p.y.Names != nil })
	needsRoom := hasNames || slices.ContainsFunc(panels, func(p *panel) bool { return len(p.x.Classes) > 6 })
	switch {
	case width <= oneColumn && (count <= 3 || hasNames || needsRoom && count <= 6):
		return 1
	case width <= oneColumn || count == 4 || hasNames || needsRoom && count <= 8:
		return min(count, 2)
	}
	return min(count, 3)
}

// dropRepeatedAxes leaves a shared axis's numbers and title to the panel on the left, or to the one below.
func (g *grid) dropRepeatedAxes() {
	for r, row := range g.rows {
		for column, p := range row {
			p.showsY = column == 0 || !isSameScale(p.y, row[column-1].y)
			isLowest := r+1 == len(g.rows) || column >= len(g.rows[r+1])
			p.showsX = isLowest || !isSameScale(p.x, g.rows[r+1][column].x)
		}
	}
}

// measure settles the heights, then what stands left of the frames, then their width and what is over and under them.
func (g *grid) measure(width vg.Length) {
	across := len(g.rows[0])
	tile := width / vg.Length(across)
	gutters := make([]vg.Length, across)
	for _, row := range g.rows {
		for column, p := range row {
			p.measureSide(tile, frameHeight(tile, len(g.rows)))
			gutters[column] = max(gutters[column], p.gutter())
		}
	}
	g.frameWidth = tile - panelGap
	for _, gutter := range gutters {
		g.frameWidth -= gutter / vg.Length(across)
	}
	var left vg.Length
	for _, gutter := range gutters {
		g.lefts = append(g.lefts, left+gutter)
		left += gutter + g.frameWidth + panelGap
	}
	for _, row := range g.rows {
		for column, p := range row {
			p.measureEnds(g.frameWidth, gutters[column])
		}
	}
}

// frameHeight gives a pleasing shape, but a flatter one where many rows would outgrow a page.
func frameHeight(tile vg.Length, rows int) vg.Length {
	const tallest, allRows, lowest = 230, 440, 64
	return max(lowest, min(tile*0.68, tallest, allRows/vg.Length(rows)))
}

// room is the heights that a row of panels needs.
type room struct{ title, frame, foot vg.Length }

func roomOf(row []*panel) (r room) {
	for _, p := range row {
		r.title = max(r.title, p.title.height()+gap+1)
		r.frame = max(r.frame, p.height)
		r.foot = max(r.foot, p.axisFoot()+p.key.height+panelGap)
	}
	return r
}

func (r room) total() vg.Length { return r.title + r.frame + r.foot }

func (g *grid) draw(c draw.Canvas) {
	top := c.Max.Y
	for _, row := range g.rows {
		needed := roomOf(row)
		for column, p := range row {
			frame := c
			frame.Min = vg.Point{X: c.Min.X + g.lefts[column], Y: top - needed.title - needed.frame}
			frame.Max = frame.Min.Add(vg.Point{X: g.frameWidth, Y: needed.frame})
			p.draw(frame)
		}
		top -= needed.total()
	}
	g.key.draw(c, vg.Point{X: c.Center().X, Y: top})
}
