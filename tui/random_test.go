package tui

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"charm.land/bubbles/v2/spinner"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/loaders"
	"iolbench/samples/synth"
)

var kit = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}}}

// TestRandomUse plays seeded keys, clicks and sizes, and delivers results late and out of order.
func TestRandomUse(t *testing.T) {
	folder := t.TempDir() + "/a/b/c/d"
	testkit.Must(t, os.MkdirAll(folder, 0o700))
	t.Chdir(folder)
	wide := []synth.Column{{Name: "水晶体の度数計算式その一", SD: 0.4}, {Name: "é\x1b[2J", SD: 0.5}}
	files := [][]byte{synth.Biometry(40, 1), synth.Acuity(20, 13, 1), synth.Errors(wide, 12, 1), []byte("SE,Kane\n0,1\n"), {}}
	codes := []rune{tea.KeyUp, tea.KeyDown, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyEnter, tea.KeyEnter, tea.KeyEnter, tea.KeyEscape, tea.KeyEscape, tea.KeyEscape,
		tea.KeyTab, tea.KeyPgDown, tea.KeyEnd, tea.KeyBackspace}
	letters := []rune("111ssz()234564565vvv<>>> +-*/sncmtaLfdZExzV.,uUMSXeybp:?wgG$0jkhl語")
	for seed := range uint64(12) {
		random, o := rand.New(rand.NewPCG(seed, 0)), Options{Kinds: kit.Kinds, ASCII: seed%4 == 0}
		o.Settings = kit.Settings(t, "resamples=19")
		for i := range files {
			o.Sets = append(o.Sets, []loaders.Source{{Path: string(rune('a' + i)), Data: files[(i+int(seed%3))%len(files)]}})
		}
		m := New(o)
		pending := []tea.Cmd{m.Init()}
		send := func(msg tea.Msg) {
			_, cmd := m.Update(msg)
			pending = append(pending, cmd)
		}
		for step := range 600 {
			switch choice := random.IntN(20); {
			case choice == 0:
				send(tea.WindowSizeMsg{Width: 30 + random.IntN(180), Height: 10 + random.IntN(50)})
			case choice == 1 && step%7 == 0:
				send(tea.WindowSizeMsg{Width: 1 + random.IntN(50), Height: 1 + random.IntN(18)})
			case choice <= 2:
				send(tea.MouseClickMsg{X: random.IntN(m.desk.Width), Y: random.IntN(m.desk.Height), Button: tea.MouseLeft})
			case choice < 10:
				send(tea.KeyPressMsg{Code: codes[random.IntN(len(codes))]})
			default:
				letter := letters[random.IntN(len(letters))]
				send(tea.KeyPressMsg{Code: letter, Text: string(letter)})
			}
			for len(pending) > 0 && random.IntN(5) > 0 {
				i := random.IntN(len(pending))
				cmd := pending[i]
				if pending = append(pending[:i], pending[i+1:]...); cmd == nil {
					continue
				}
				msg := cmd()
				if _, isTick := msg.(spinner.TickMsg); msg != nil && !isTick { // the next tick would sleep
					batch, _ := msg.(tea.BatchMsg)
					pending = append(pending, batch...)
					send(msg)
				}
			}
			screen := m.View().Content
			lines := strings.Split(screen, "\n")
			for _, line := range lines {
				if len(lines) != m.desk.Height || ansi.StringWidth(line) > m.desk.Width || strings.Contains(line, "\x1b[2J") {
					t.Fatalf("seed %d, step %d: not %dx%d:\n%s", seed, step, m.desk.Width, m.desk.Height, screen)
				}
			}
			if set := m.bench.Current(); set != nil && !set.IsBusy() && set.Shown != nil {
				if shown, asked := set.Shown.Settings.Args(), set.Settings.Args(); !slices.Equal(shown, asked) {
					t.Fatalf("seed %d, step %d: %q is on screen, and %q was asked for", seed, step, shown, asked)
				}
			}
		}
		testkit.Must(t, m.Close())
	}
}
