package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/loaders"
)

const detailWidth = 34

// drawView draws the view pane and, on a roomy screen, the detail pane: beside it
// if there is width to spare, else below.
func (m *Model) drawView(set *dataset, at area) []draw.Line {
	b, _ := set.body()
	if b == nil || set.view != set.shown.view && m.jobs.lasting() != nil {
		return m.theme.box(m.viewTitle(set, at), "", indented(m.placeholder(set, at.width-4)), at.width, at.height, m.focus == viewPane)
	}
	if m.height < roomyHeight {
		return m.drawPage(set, at)
	}
	detail := m.detail(set)
	title := draw.Text(draw.Heading, detail.Title)
	switch wanted, _ := b.size(); {
	case detail.Title == "":
		return m.drawPage(set, at)
	case at.width-detailWidth >= max(wanted+2, 56):
		var lines []draw.Line
		for _, line := range detail.Lines {
			lines = append(lines, draw.Wrap(draw.Plain, line, detailWidth-4)...)
		}
		at.width -= detailWidth
		return beside(m.drawPage(set, at), m.theme.box(title, "", indented(lines), detailWidth, at.height, false))
	}
	lines := padToTallest(set, indented(detailLines(detail.Lines, at.width-4)), at.width-2)
	at.height -= len(lines) + 2
	return append(m.drawPage(set, at), m.theme.box(title, "", lines, at.width, len(lines)+2, false)...)
}

// viewTitle names the views of the tab, each of which can be clicked.
func (m *Model) viewTitle(set *dataset, at area) (title draw.Line) {
	tabs := set.tabs()
	i := slices.IndexFunc(tabs, func(tab []study.View) bool { return slices.Contains(study.ViewNames(tab), set.view) })
	if i < 0 {
		return m.paneTitle(set.name(), viewPane)
	}
	if len(tabs[i]) == 1 {
		return m.paneTitle(tabs[i][0].Title, viewPane)
	}
	for _, view := range tabs[i] {
		label, tone := view.Title, draw.Muted
		if view.Name == set.view {
			label, tone = "["+label+"]", draw.Accent
		}
		if title != nil {
			title = title.Add(draw.Plain, " ")
		}
		m.hotspots = append(m.hotspots, hotspot{area{at.x + 2 + title.Width(), at.y, len(label), 1}, viewPane, func(int, int) tea.Cmd { return m.openView(view.Name) }})
		title = title.Add(tone, label)
	}
	return title
}

func (m *Model) placeholder(set *dataset, width int) []draw.Line {
	switch {
	case set.job != nil || set.shown == nil:
		return []draw.Line{nil, draw.Text(draw.Muted, "Working...")}
	case errors.Is(set.shown.err, context.Canceled):
		return []draw.Line{nil, draw.Text(draw.Plain, "Cancelled. Enter starts again.")}
	}
	advice := "Every flag is a setting here: press , to change one, or u to undo."
	if set.shown.study == nil {
		advice = "Enter reads the file again, M maps its columns, and , has the encoding and the sheet."
	}
	problem := sentence(set.shown.err.Error())
	if unclear, ok := errors.AsType[*loaders.UnclearError](set.shown.err); ok {
		problem = sentence(unclear.Questions[0].Text)
		advice = "M shows the answers to choose from, and u undoes the last change."
	}
	return slices.Concat([]draw.Line{nil}, draw.Wrap(draw.Warning, problem, width), []draw.Line{nil}, draw.Wrap(draw.Muted, advice, width))
}

func (m *Model) drawPage(set *dataset, at area) []draw.Line {
	b, c := set.body()
	in, shown := at.inside(), set.shown
	lines := drawFinding(shown.Page, b, in)
	if notices := shown.Page.Notices; len(notices) > 0 && in.height > 12 && notices[len(notices)-1].Topic != page.LeftOut {
		lines = append(lines, append(draw.Text(draw.Warning, "n: "), draw.Text(draw.Muted, notices[len(notices)-1].Text)...))
	}
	titled := m.height >= roomyHeight || b.part().Table != nil
	if titled {
		lines = append(lines, partTitle(b.part(), set.partIndex(), len(shown.bodies), in.width-2))
	}
	lines = indented(lines)
	above, braille := len(lines), study.Braille.In(shown.settings) && !m.theme.ascii
	drawn, place := b.draw(c, in.width, in.height-above, braille)
	m.hotspots = append(m.hotspots, hotspot{area{in.x, in.y + above, in.width, len(drawn)}, viewPane, func(x, y int) tea.Cmd {
		if b.click(c, x, y) {
			return m.sort()
		}
		return nil
	}})
	if !titled && len(shown.bodies) > 1 { // a plot needs every line, so its title goes in the frame
		place = partTitle(b.part(), set.partIndex(), len(shown.bodies), min(in.width-2, draw.Width(b.part().Title)+7)).String()
	}
	lines = append(lines, drawn...)
	return m.theme.box(m.viewTitle(set, at), place, append(lines, rest(set, in.width, in.height-len(lines), braille)...), at.width, at.height, m.focus == viewPane)
}

// drawFinding gives the finding a quarter of the pane, or up to half if it has provisos
// or the body leaves room. If that is too little, it says where the rest is.
func drawFinding(p *page.Page, b body, in area) []draw.Line {
	const titleAndNotice = 2
	_, wanted := b.size()
	room := clamp(in.height-wanted-titleAndNotice, in.height/4, in.height/2)
	if len(p.Provisos) > 0 {
		room = in.height / 2
	}
	lines := draw.Wrap(draw.Heading, p.Finding, in.width-2)
	if last := max(room, 1) - 1; len(lines) > last+1 {
		const more = " n: more"
		rest := append(lines[last].Add(draw.Heading, " "), lines[last+1]...)
		lines = append(lines[:last], rest.Fit(in.width-2-len(more)).Add(draw.Accent, more))
	}
	return lines
}

func partTitle(part page.Part, index, count, width int) draw.Line {
	title := draw.Text(draw.Plain, part.Title)
	if count == 1 {
		return title
	}
	place := fmt.Sprintf("  v %d/%d", index+1, count)
	return title.Fit(width-len(place)).Add(draw.Accent, place)
}

// rest fills spare room with the parts that follow, then the notes.
func rest(set *dataset, width, room int, braille bool) (lines []draw.Line) {
	for _, b := range set.shown.bodies[set.partIndex()+1:] {
		_, height := b.size()
		if len(lines)+2+height > room {
			break
		}
		if b.part().Figure != nil {
			height = min(room-len(lines)-2, 20)
		}
		drawn, _ := b.draw(&cursor{}, width, height, braille)
		lines = append(append(lines, nil, draw.Text(draw.Plain, " "+b.part().Title)), drawn...)
	}
	for _, note := range set.shown.Page.Notes {
		if wrapped := draw.Wrap(draw.Muted, note, width-2); len(lines)+1+len(wrapped) <= room {
			lines = append(append(lines, nil), indented(wrapped)...)
		}
	}
	return lines
}
