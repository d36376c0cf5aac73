package bench

import (
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// start is the screen while nothing is open.
type start struct {
	desk             *ui.Desk
	files            dialog.Picker
	bedside, planner func() tea.Cmd

	list          *dialog.List
	header, intro []draw.Line
	box           ui.Box
}

func newStart(desk *ui.Desk, files dialog.Picker, bedside, planner func() tea.Cmd) *start {
	s := &start{desk: desk, files: files, bedside: bedside, planner: planner}
	s.fill(nil)
	return s
}

func (s *start) listFolder() tea.Cmd { return dialog.WithFolder(s.desk, ".", s.fill) }

// fill lists the folder's studies after the samples, so that the first choices never move.
func (s *start) fill(folder *dialog.Folder) {
	old := s.list
	s.list = dialog.NewList(s.desk)
	s.files.AddSamples(s.list)
	s.list.AddHeading("With no file")
	s.list.Add("bedside", "type in one patient's acuity test or eye ("+keys.OpenBedside.Name()+")", s.bedside)
	s.list.Add("planner", "how many eyes a formula study needs ("+keys.Plan.Name()+")", s.planner)
	if folder != nil {
		s.files.AddStudies(s.list, folder)
		s.files.AddFiles(s.list, "Your files: CSV, TSV or XLSX", folder)
		s.list.TakePlaceOf(old)
	}
}

func (s *start) choose() tea.Cmd {
	if run := s.list.Chosen(); run != nil {
		return run()
	}
	return nil
}

func (s *start) actions() keys.Actions {
	move := func(_, down int) tea.Cmd {
		s.list.Move(down)
		return nil
	}
	return append(keys.Moves(s.desk.PageRows(), move),
		keys.Enter.Does(s.choose).Hinted("open"), keys.OpenBedside.Does(s.bedside).Hinted("bedside"))
}

func (s *start) click(x, y int) tea.Cmd {
	if s.list.Point(x, y) {
		return s.choose()
	}
	return nil
}

func (s *start) layout(area ui.Area) {
	const intro = "Which IOL formula predicts best? Whose visual acuity differs? " +
		"Open a file of prediction errors, biometry or acuity trials, or try a sample."
	s.header = s.desk.Header([]string{"statistics of cataract surgery with intraocular lenses"})
	_, area = area.SplitTop(len(s.header))
	s.intro = ui.Indented(ui.Paragraphs(draw.Plain, area.Width-4, intro))
	_, listArea := area.Inside().SplitTop(len(s.intro))
	s.list.Layout(listArea)
	s.box = ui.Box{Area: area, Title: ui.Title("Start", true), Footnote: s.list.Place(), IsFocused: true}
}

func (s *start) view() string {
	theme := s.desk.Theme
	text := ui.Stack(theme.Render(s.intro, s.box.Inside().Width, len(s.intro)), s.list.View())
	return ui.Stack(theme.Render(s.header, s.box.Width, len(s.header)), theme.Frame(s.box, text))
}
