package pane

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/tui/ui"
)

// Board is the pane of the view on show. Where there is room, the other views of
// the same pairs stand beside it. They share one cursor, whether in sight or not.
type Board struct {
	desk  *ui.Desk
	owner Owner

	viewers    map[string]*viewer // by view
	main       *viewer            // nil while there is no page
	companions []*viewer
	evidence   []*viewer // the last is on show, in place of the others
	building   *ui.Job   // the next of those
	selected   page.Pair // the zero value until the user has been on one

	inSight    []*viewer // as last laid out
	isSideways bool      // the companions stand to the right, and not below
}

// Owner is what a board asks of the data set that it shows.
type Owner interface {
	OpenView(name string) tea.Cmd
	Perform(*page.Action) tea.Cmd
	SortBy(column string) tea.Cmd
	NextOrder(hasGroups bool) tea.Cmd
	Exclude(eye string) tea.Cmd
}

// NewBoard returns a board with no page.
func NewBoard(desk *ui.Desk, owner Owner) *Board {
	return &Board{desk: desk, owner: owner, viewers: map[string]*viewer{}}
}

// Show replaces the pages. With a nil one the board is empty.
func (b *Board) Show(main *Page, companions []*Page) {
	if b.main != nil && main != nil && b.main.page.View != main.View && b.selected == (page.Pair{}) {
		b.noteSelection()
	}
	b.desk.Jobs.Drop(b.building)
	b.main, b.companions, b.evidence, b.inSight = nil, nil, nil, nil
	if main == nil || main.bodies == nil {
		return
	}
	b.main = b.viewerOf(main)
	b.main.cursor().isHidden = false
	b.main.body().choose(b.main.cursor(), b.selected)
	for _, p := range companions {
		b.companions = append(b.companions, b.viewerOf(p))
	}
}

func (b *Board) viewerOf(p *Page) *viewer {
	if b.viewers[p.View] == nil {
		b.viewers[p.View] = newViewer()
	}
	return b.viewers[p.View].show(p)
}

// noteSelection shares the pair under the cursor of the view on show.
func (b *Board) noteSelection() { b.selectIn(b.main) }

// selectIn shares the pair under a viewer's cursor, if that is on one.
func (b *Board) selectIn(v *viewer) {
	if pair := v.detail().Pair; pair != (page.Pair{}) {
		b.selected = pair
	}
}

// IsEmpty reports whether there is no page.
func (b *Board) IsEmpty() bool { return b.main == nil }

// IsTogether reports whether the companions are in sight.
func (b *Board) IsTogether() bool { return len(b.inSight) > 1 }

// front is the viewer that has the keys, or nil.
func (b *Board) front() *viewer {
	if len(b.evidence) > 0 {
		return b.evidence[len(b.evidence)-1]
	}
	return b.main
}

// Place is what a board shows.
type Place struct {
	Page       *page.Page
	Part       page.Part
	IsFirst    bool   // of the page's parts
	Panel      string // of a figure, unless it is the first
	IsEvidence bool
}

// Place is that of the cursor, on a board that is not empty.
func (b *Board) Place() Place { return b.placeIn(b.front()) }

// PlaceInView is that in the view itself, under any evidence.
func (b *Board) PlaceInView() Place { return b.placeIn(b.main) }

func (b *Board) placeIn(v *viewer) Place {
	place := Place{Page: v.page.Page, Part: v.body().part(), IsFirst: v.index() == 0, IsEvidence: v != b.main}
	if figure := place.Part.Figure; figure != nil && v.cursor().row > 0 {
		place.Panel = figure.Names[v.cursor().row]
	}
	return place
}

// TurnTo shows the part with a name, if there is one.
func (b *Board) TurnTo(part string) {
	if i := slices.IndexFunc(b.main.page.bodies, func(other body) bool { return other.part().Name == part }); i >= 0 {
		b.main.turnTo(i)
	}
}

// Follow puts the cursor on an item.
func (b *Board) Follow(pick study.Pick) {
	if b.main != nil {
		b.evidence = nil
		b.main.follow(pick)
		b.noteSelection()
	}
}

// Frame is how a board is to look.
type Frame struct {
	ui.Box
	Braille bool
	IsAlone bool // the view is to have all the room
}

// Layout fits the pages to a frame.
func (b *Board) Layout(f Frame) {
	r := room{theme: b.desk.Theme, braille: f.Braille && !b.desk.Theme.ASCII}
	front := b.front()
	b.inSight = []*viewer{front}
	if front != b.main {
		f.Title = ui.Title(front.page.Title, f.IsFocused)
	} else if !f.IsAlone && b.companions != nil {
		f.Area = b.layoutCompanions(f.Area, r)
	}
	front.layout(f.Box, r)
}

// layoutCompanions takes their room from an area if it has enough, and returns the rest.
func (b *Board) layoutCompanions(area ui.Area, r room) (rest ui.Area) {
	const wide, narrowest, lowest, lowestCompanion = 140, 88, 30, 12
	if area.Width < narrowest || area.Height < lowest {
		return area
	}
	var side, first, second ui.Area
	b.isSideways = area.Width >= wide
	if b.isSideways {
		rest, side = area.SplitLeft(area.Width - ui.Clamp(area.Width*3/8, 56, 80))
		first, second = side.SplitTop(side.Height - max(lowestCompanion, side.Height/3))
	} else {
		rest, side = area.SplitTop(area.Height - max(lowestCompanion, area.Height*2/5))
		first, second = side.SplitLeft(side.Width / len(b.companions))
	}
	r.isBrief = true
	pair := b.main.detail().Pair
	for i, v := range b.companions {
		v.cursor().isHidden = !v.body().choose(v.cursor(), pair)
		box := ui.Box{Area: []ui.Area{first, second}[i], Title: ui.Title(v.page.Title, false)}
		v.layout(box, r)
		b.inSight = append(b.inSight, v)
	}
	return rest
}

// View draws the pages.
func (b *Board) View() string {
	var views []string
	for _, v := range b.inSight {
		views = append(views, v.view(b.desk.Theme))
	}
	switch {
	case len(views) == 1:
		return views[0]
	case b.isSideways:
		return ui.Beside(views[0], ui.Stack(views[1:]...))
	}
	return ui.Stack(views[0], ui.Beside(views[1:]...))
}

// Message draws a frame with some lines in place of a page.
func Message(theme *ui.Theme, box ui.Box, lines []draw.Line) string {
	return theme.Box(box, ui.Indented(append([]draw.Line{nil}, lines...)))
}
