package tui

import (
	"testing"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"iolbench/loaders"
	"iolbench/samples/synth"
)

// driven is a model whose commands are run at once, one by one.
type driven struct{ *Model }

func drive(width, height int, data []byte) driven {
	d := driven{New(Options{Kinds: kit.Kinds, Sets: [][]loaders.Source{{{Path: "data.csv", Data: data}}}})}
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.run(d.Init())
	return d
}

func (d driven) send(msg tea.Msg) {
	_, cmd := d.Update(msg)
	d.run(cmd)
}

func (d driven) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case nil, spinner.TickMsg:
	case tea.BatchMsg:
		for _, each := range msg {
			d.run(each)
		}
	default:
		d.send(msg)
	}
}

func (d driven) press(key rune) { d.send(tea.KeyPressMsg{Code: key, Text: string(key)}) }

func TestViewChangesNothing(t *testing.T) {
	data := synth.Acuity(30, 20, 1)
	watched, unwatched := drive(80, 24, data), drive(80, 24, data)
	for _, key := range "jjlzG$kkh3Gk$h4Gkv1?jj" {
		watched.press(key)
		watched.View()
		unwatched.press(key)
	}
	if got, want := unwatched.View().Content, watched.View().Content; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func BenchmarkAMoveInAnOverview(b *testing.B) {
	d := drive(200, 55, synth.Acuity(3000, 2000, 1))
	for i := 0; b.Loop(); i++ {
		d.press(rune("jlkh"[i%4]))
		d.View()
	}
}
