package pane

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// viewer is one page in its frame, with the part on show. It outlives the page, as its cursors do.
type viewer struct {
	page    *Page
	part    partKey // of the one on show
	cursors map[partKey]*cursor

	box      ui.Box
	head     []draw.Line // the finding, and what else comes before the body
	bodyArea ui.Area
	extras   []extra
	notes    []draw.Line
}

// partKey tells a page's parts apart. A table and its figure may have one name.
type partKey struct {
	name     string
	isFigure bool
}

func keyOf(b body) partKey { return partKey{name: b.part().Name, isFigure: b.part().Figure != nil} }

// extra is a later part, which fills spare room.
type extra struct {
	body   body
	cursor *cursor
	title  string
}

func newViewer() *viewer { return &viewer{cursors: map[partKey]*cursor{}} }

func (v *viewer) show(p *Page) *viewer {
	v.page = p
	v.settle()
	return v
}

// index is that of the part on show.
func (v *viewer) index() int {
	isShown := func(b body) bool { return keyOf(b) == v.part || v.part.name == "" && b.part().Opens }
	return max(0, slices.IndexFunc(v.page.bodies, isShown))
}

func (v *viewer) body() body { return v.page.bodies[v.index()] }

func (v *viewer) cursor() *cursor { return v.cursors[keyOf(v.body())] }

func (v *viewer) settle() {
	if key := keyOf(v.body()); v.cursors[key] == nil {
		v.cursors[key] = &cursor{}
	}
	v.body().settle(v.cursor())
}

func (v *viewer) turnTo(index int) {
	v.part = keyOf(v.page.bodies[index%len(v.page.bodies)])
	v.settle()
}

func (v *viewer) move(across, down int) {
	v.body().move(v.cursor(), across, down)
	v.settle()
}

func (v *viewer) jump(item int) {
	v.body().jump(v.cursor(), item)
	v.settle()
}

func (v *viewer) detail() page.Detail { return v.body().detail(v.cursor()) }

// follow puts the cursor on an item, in another plot of this page if this one does not have it.
func (v *viewer) follow(pick study.Pick) {
	name, from := say.Clean(pick.Shown), v.index()
	isPlot := v.body().part().Figure != nil
	for offset := range v.page.bodies {
		b := v.page.bodies[(from+offset)%len(v.page.bodies)]
		at := slices.IndexFunc(b.names(), func(other string) bool { return other == name || other == name+pick.Mark })
		if at >= 0 && (offset == 0 || isPlot && b.part().Figure != nil) {
			v.turnTo(from + offset)
			v.jump(at)
			return
		}
	}
}

// layout fits the page to a box. The room's size is settled here.
func (v *viewer) layout(box ui.Box, r room) {
	const roomForTitles = 26
	in, b := box.Inside(), v.body()
	v.box, v.head, v.extras, v.notes = box, nil, nil, nil
	isTitled := b.part().Table != nil || b.part().Figure != nil && in.Height >= roomForTitles
	if !r.isBrief {
		v.head = v.finding(in)
		if notice := v.latestNotice(); notice != "" && in.Height > 12 {
			v.head = append(v.head, draw.Text(draw.Warning, keys.Notes.Name()+": ").Add(draw.Muted, notice))
		}
		if isTitled {
			v.head = append(v.head, v.partTitle(in.Width-2))
		}
	}
	_, v.bodyArea = in.SplitTop(len(v.head))
	r.width, r.height = v.bodyArea.Width, v.bodyArea.Height
	b.layout(v.cursor(), r)
	v.box.Footnote = b.place(v.cursor())
	if matrix, is := b.(*matrixBody); is {
		v.box.Title = slices.Concat(box.Title, matrix.shadeKey(r.theme, in.Width-box.Title.Width()-ui.TitleIndent))
	}
	if !isTitled && len(v.page.bodies) > 1 { // a plot needs every line, so its title goes in the frame
		v.box.Footnote = v.partTitle(min(in.Width-4, draw.Width(b.part().Title)+7)).String()
	}
	if used := rowsUsed(b, v.cursor()); used > 0 && !r.isBrief {
		r.height -= used
		v.fillSpare(r)
	}
}

// rowsUsed is the height of a body that has a line for each of its rows, or 0 for one that takes all it is given.
func rowsUsed(b body, c *cursor) int {
	if table, is := b.(*tableBody); is {
		return 1 + table.rowsInSight(c)
	}
	if plot, is := b.(*plotBody); is && plot.runsDown() {
		return len(b.lines(c))
	}
	return 0
}

func (v *viewer) latestNotice() string {
	notices := v.page.Notices
	if len(notices) == 0 || notices[len(notices)-1].Topic == page.LeftOut {
		return ""
	}
	return notices[len(notices)-1].Text
}

// finding has a quarter of the pane, or up to half if it has provisos or the
// body leaves room. If that is too little, it says where the rest is.
func (v *viewer) finding(in ui.Area) []draw.Line {
	const titleAndNotice = 2
	_, wanted := v.body().size()
	rows := ui.Clamp(in.Height-wanted-titleAndNotice, in.Height/4, in.Height/2)
	if len(v.page.Provisos) > 0 {
		rows = in.Height / 2
	}
	lines := draw.Wrap(draw.Heading, v.page.Finding, in.Width-2)
	if last := max(rows, 1) - 1; len(lines) > last+1 {
		more := " " + keys.Notes.Name() + ": more"
		rest := append(lines[last].Add(draw.Heading, " "), lines[last+1]...)
		lines = append(lines[:last], rest.Fit(in.Width-2-len(more)).Add(draw.Accent, more))
	}
	return lines
}

func (v *viewer) partTitle(width int) draw.Line {
	title := draw.Text(draw.Muted, v.body().part().Title)
	if len(v.page.bodies) == 1 {
		return title
	}
	place := fmt.Sprintf("  %s %d/%d", keys.NextPart.Name(), v.index()+1, len(v.page.bodies))
	return title.Fit(width-len(place)).Add(draw.Accent, place)
}

// fillSpare gives the room under the body to the parts that follow, then to the notes.
func (v *viewer) fillSpare(r room) {
	const gapAndTitle, tallestPlot, fewestRows = 2, 24, 5
	spare := r.height
	for _, b := range v.page.bodies[v.index()+1:] {
		e := extra{body: b, cursor: &cursor{isHidden: true}, title: b.part().Title}
		b.settle(e.cursor)
		_, wanted := b.size()
		r.height = spare - gapAndTitle
		if r.height < wanted && (b.part().Table == nil || r.height < fewestRows) {
			continue
		}
		if r.height < wanted {
			e.title += " (the first rows; " + keys.NextPart.Name() + " turns to it)"
		} else if b.part().Figure != nil {
			r.height = min(r.height, max(wanted, tallestPlot))
		}
		b.layout(e.cursor, r)
		v.extras = append(v.extras, e)
		spare -= gapAndTitle + cmp.Or(rowsUsed(b, e.cursor), r.height)
	}
	for _, note := range v.page.Notes {
		if wrapped := draw.Wrap(draw.Muted, note, r.width-2); len(v.notes)+1+len(wrapped) <= spare {
			v.notes = append(append(v.notes, nil), wrapped...)
		}
	}
}

func (v *viewer) view(theme *ui.Theme) string {
	lines := append(ui.Indented(v.head), v.body().lines(v.cursor())...)
	for _, e := range v.extras {
		lines = append(lines, nil, draw.Text(draw.Muted, " "+e.title))
		lines = append(lines, e.body.lines(e.cursor)...)
	}
	return theme.Box(v.box, append(lines, ui.Indented(v.notes)...))
}
