package tui

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/sahilm/fuzzy"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// picker is the list of formulas or patients.
type picker struct {
	picks       []study.Pick
	listed      []int // into picks: in order, and narrowed by the search
	cursor, top int
	order       int
	input       input
	finding     bool
}

var pickOrders = []struct {
	name    string
	compare func(a, b study.Pick) int
}{
	{"", func(study.Pick, study.Pick) int { return 0 }},
	{"by name", func(a, b study.Pick) int { return loaders.CompareLabels(a.Shown, b.Shown) }},
	{"rising", func(a, b study.Pick) int { return cmp.Compare(-b.Estimate, -a.Estimate) }}, // NaN last
	{"falling", func(a, b study.Pick) int { return cmp.Compare(b.Estimate, a.Estimate) }},
}

func (p *picker) load(picks []study.Pick) {
	p.picks = slices.Clone(picks)
	p.list()
}

func (p *picker) list() {
	names := make([]string, len(p.picks))
	for i, pick := range p.picks {
		names[i] = pick.Shown
	}
	p.listed = matching(p.input.Value(), names)
	if p.order > 0 {
		slices.SortStableFunc(p.listed, func(i, j int) int { return pickOrders[p.order].compare(p.picks[i], p.picks[j]) })
	}
	p.move(0)
}

// matching returns the names that a search finds, the best first; all of them for none.
func matching(search string, names []string) (found []int) {
	if search == "" {
		for i := range names {
			found = append(found, i)
		}
	}
	for _, match := range fuzzy.Find(search, names) {
		found = append(found, match.Index)
	}
	return found
}

// move returns the pick that the cursor comes to, or nil.
func (p *picker) move(down int) *study.Pick {
	if p.cursor = clamp(p.cursor+down, 0, len(p.listed)-1); len(p.listed) == 0 {
		return nil
	}
	return &p.picks[p.listed[p.cursor]]
}

func (p *picker) nextOrder() {
	p.order = (p.order + 1) % len(pickOrders)
	p.list()
}

func (p *picker) startFinding() { p.finding = true }

func (p *picker) stopFinding() {
	p.finding = false
	p.input.set("", false)
	p.list()
}

// press takes a key while the search is being typed, and reports whether it used it.
func (p *picker) press(k tea.KeyPressMsg) bool {
	switch k.String() {
	case "esc":
		p.stopFinding()
	case "enter":
		p.finding = false
	case "up", "down", "tab":
		p.finding = false
		return false
	default:
		p.input.press(k)
		p.cursor = 0
		p.list()
	}
	return true
}

// togglePick acts on the list's cursor, or from another pane brings the keys to the list.
func (m *Model) togglePick() tea.Cmd {
	set := m.set()
	if m.focus != pickPane {
		m.focus, m.wide = pickPane, false
		return nil
	}
	pick := set.picker.move(0)
	if pick == nil {
		return nil
	}
	pick.Picked = !pick.Picked
	return m.applyPicks()
}

func (m *Model) applyPicks() tea.Cmd {
	set := m.set()
	settings, err := set.settings.WithPicks(set.picker.picks)
	if err != nil {
		return m.warn(err.Error())
	}
	return m.change(state{settings: settings, view: set.view})
}

func (m *Model) pickListed(picked func(was bool) bool) tea.Cmd {
	set := m.set()
	for _, i := range set.picker.listed {
		set.picker.picks[i].Picked = picked(set.picker.picks[i].Picked)
	}
	return m.applyPicks()
}

func (p *picker) searchLines() int {
	if p.finding || p.input.Value() != "" {
		return 1
	}
	return 0
}

// draw returns the list, and a footnote that counts the picks.
func (p *picker) draw(width, height int, focused bool) (lines []draw.Line, footnote string) {
	if p.searchLines() > 0 {
		lines = append(lines, append(draw.Text(draw.Accent, "/"), p.input.line(width-1, p.finding)...))
	}
	rows := max(1, height-len(lines))
	p.top = scroll(p.top, p.cursor, rows, len(p.listed))
	for at := p.top; at < min(p.top+rows, len(p.listed)); at++ {
		pick := p.picks[p.listed[at]]
		mark, box, tone, estimate := " ", "[ ]", draw.Muted, " "+pick.Figure
		if pick.Picked {
			box, tone = "[x]", draw.Plain
		}
		if at == p.cursor && focused {
			mark, tone = ">", draw.Cursor
		}
		name := say.Clean(pick.Shown)
		if !pick.KeepsFigure && width < 24 {
			estimate = ""
		}
		room := width - 5 - len(estimate)
		lines = append(lines, draw.Text(draw.Accent, mark).Add(tone, box+" "+draw.Left(draw.Shorten(name, room), room)).Add(draw.Muted, estimate))
	}
	picked := 0
	for _, pick := range p.picks {
		if pick.Picked {
			picked++
		}
	}
	footnote = fmt.Sprintf("%d/%d", picked, len(p.picks))
	if p.order > 0 {
		footnote += " " + pickOrders[p.order].name
	}
	return lines, footnote
}
