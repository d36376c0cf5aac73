package pane

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// Picker is the list of formulas or patients.
type Picker struct {
	desk   *ui.Desk
	apply  func([]study.Pick) tea.Cmd
	follow func(study.Pick) // is told where the cursor comes to

	picks                  []study.Pick
	picked                 int
	nameWidth, figureWidth int
	listed                 []int // into picks: in order, and narrowed by the search
	cursor, top            int
	order                  int
	search                 *ui.Input
	isFinding              bool
	box                    ui.Box
}

var pickOrders = []struct {
	name    string
	compare func(a, b study.Pick) int
}{
	{"", nil},
	{"by name", func(a, b study.Pick) int { return loaders.CompareLabels(a.Shown, b.Shown) }},
	{"rising", func(a, b study.Pick) int { return cmp.Compare(-b.Estimate, -a.Estimate) }}, // NaN last
	{"falling", func(a, b study.Pick) int { return cmp.Compare(b.Estimate, a.Estimate) }},
}

// NewPicker returns an empty list.
func NewPicker(desk *ui.Desk, apply func([]study.Pick) tea.Cmd, follow func(study.Pick)) *Picker {
	return &Picker{desk: desk, apply: apply, follow: follow, search: ui.NewInput()}
}

// Load replaces the items.
func (p *Picker) Load(picks []study.Pick) {
	p.picks = slices.Clone(picks)
	p.nameWidth, p.figureWidth = 0, 0
	for _, pick := range picks {
		p.nameWidth = max(p.nameWidth, draw.Width(say.Clean(pick.Shown)))
		p.figureWidth = max(p.figureWidth, len(pick.Figure))
	}
	p.count()
	p.list()
}

func (p *Picker) count() {
	p.picked = 0
	for _, pick := range p.picks {
		if pick.Picked {
			p.picked++
		}
	}
}

func (p *Picker) list() {
	names := make([]string, len(p.picks))
	for i, pick := range p.picks {
		names[i] = pick.Shown
	}
	p.listed = ui.Matching(p.search.Value(), names)
	if compare := pickOrders[p.order].compare; compare != nil {
		slices.SortStableFunc(p.listed, func(i, j int) int { return compare(p.picks[i], p.picks[j]) })
	}
	p.cursor = ui.Clamp(p.cursor, 0, len(p.listed)-1)
}

func (p *Picker) move(_, down int) tea.Cmd {
	p.cursor = ui.Clamp(p.cursor+down, 0, len(p.listed)-1)
	if len(p.listed) > 0 {
		p.follow(p.picks[p.listed[p.cursor]])
	}
	return nil
}

// change gives some of the listed items a new state.
func (p *Picker) change(items []int, picked func(was bool) bool) tea.Cmd {
	for _, i := range items {
		p.picks[i].Picked = picked(p.picks[i].Picked)
	}
	p.count()
	return p.apply(p.picks)
}

func flipped(was bool) bool { return !was }

func (p *Picker) toggle() tea.Cmd {
	if len(p.listed) == 0 {
		return nil
	}
	return p.change(p.listed[p.cursor:p.cursor+1], flipped)
}

// Find begins a search.
func (p *Picker) Find() { p.isFinding = true }

// IsFinding reports whether keys go to the search.
func (p *Picker) IsFinding() bool { return p.isFinding }

// ClearSearch reports whether there was one.
func (p *Picker) ClearSearch() bool {
	had := p.search.Value() != ""
	p.isFinding = false
	p.search.Set("")
	p.list()
	return had
}

// SearchActions are those that end a search.
func (p *Picker) SearchActions() keys.Actions {
	return keys.Actions{
		keys.Enter.Calls(func() { p.isFinding = false }).Hinted("keep the search"),
		keys.Back.Calls(func() { p.ClearSearch() }).Hinted("clear it"),
	}
}

// Type takes a key while the search is being typed, and reports whether it used it.
func (p *Picker) Type(k tea.KeyPressMsg) bool {
	if _, ends := p.SearchActions().Press(k); ends {
		return true
	}
	if keys.NextChoice.Is(k) || keys.PreviousChoice.Is(k) {
		p.isFinding = false
		return false
	}
	p.search.Press(k)
	p.cursor = 0
	p.list()
	return true
}

// NextOrder sorts the list in the next way.
func (p *Picker) NextOrder() {
	p.order = (p.order + 1) % len(pickOrders)
	p.list()
}

// ListActions are those that work from any pane.
func (p *Picker) ListActions() keys.Actions {
	all := func(k keys.Key, picked func(bool) bool) keys.Action {
		return k.Does(func() tea.Cmd { return p.change(p.listed, picked) })
	}
	return keys.Actions{
		all(keys.PickAll, func(bool) bool { return true }),
		all(keys.PickNone, func(bool) bool { return false }),
		all(keys.Invert, flipped),
	}
}

// Actions are those of the list while it has the keys.
func (p *Picker) Actions() keys.Actions {
	ofAll := p.ListActions()
	return append(keys.Actions{
		keys.Pick.Does(p.toggle).Hinted("pick"),
		keys.Enter.Does(p.toggle),
		ofAll[0].Hinted("all"), ofAll[1].Hinted("none"), ofAll[2].Hinted("invert"),
		keys.Find.Calls(p.Find).Hinted("find"),
		keys.Sort.Calls(p.NextOrder).Hinted("sort"),
	}, keys.Moves(p.desk.PageRows(), p.move)...)
}

const pickMarks = len(">[x] ")

// Click moves the cursor, and on the box also picks.
func (p *Picker) Click(x, y int) tea.Cmd {
	in := p.box.Inside()
	row := p.top + y - in.Y - p.searchLines()
	if !in.Holds(x, y) || row < 0 || row >= len(p.listed) {
		return nil
	}
	p.move(0, row-p.cursor)
	if x-in.X < pickMarks {
		return p.toggle()
	}
	return nil
}

func (p *Picker) searchLines() int {
	if p.isFinding || p.search.Value() != "" {
		return 1
	}
	return 0
}

// Widths are those of the pane at which the names are whole, and at which their figures fit too.
func (p *Picker) Widths() (names, all int) {
	names = 2 + pickMarks + p.nameWidth
	return names, names + 1 + p.figureWidth
}

// Layout fits the list to a box.
func (p *Picker) Layout(box ui.Box) {
	p.box = box
	p.box.Footnote = fmt.Sprintf("%d/%d", p.picked, len(p.picks))
	if p.order > 0 {
		p.box.Footnote += " " + pickOrders[p.order].name
	}
	p.top = ui.Scroll(p.top, p.cursor, p.rows(), len(p.listed))
}

func (p *Picker) rows() int { return max(1, p.box.Inside().Height-p.searchLines()) }

// View draws the list. A whole name, with its eye and visit, comes before a figure.
func (p *Picker) View() string {
	const longName = 20
	width := p.box.Inside().Width
	var lines []draw.Line
	if p.searchLines() > 0 {
		lines = append(lines, append(draw.Text(draw.Accent, keys.Find.Name()), p.search.Line(width-1, p.isFinding)...))
	}
	nameWidth, figureWidth := width-pickMarks, 0
	if nameWidth-1-p.figureWidth >= min(p.nameWidth, longName) {
		figureWidth = 1 + p.figureWidth
		nameWidth -= figureWidth
	}
	for at := p.top; at < min(p.top+p.rows(), len(p.listed)); at++ {
		pick := p.picks[p.listed[at]]
		mark, box, tone := " ", "[ ] ", draw.Muted
		if pick.Picked {
			box, tone = "[x] ", draw.Plain
		}
		if at == p.cursor && p.box.IsFocused {
			mark, tone = ">", draw.Cursor
		}
		name := draw.Left(draw.Shorten(say.Clean(pick.Shown), nameWidth), nameWidth)
		line := draw.Text(draw.Accent, mark).Add(tone, box+name)
		if figureWidth > 0 {
			line = line.Add(draw.Muted, draw.Right(pick.Figure, figureWidth))
		}
		lines = append(lines, line)
	}
	return p.desk.Theme.Box(p.box, lines)
}
