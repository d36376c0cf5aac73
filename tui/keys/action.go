// Package keys is the one set of key bindings. Components give them their
// actions, and the footer, help, the palette and the manual are made from them.
package keys

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

// Section is a heading of the help.
type Section string

// Key is a binding with its place in the help.
type Key struct {
	key.Binding
	Section Section
}

func (s Section) key(names, about string) Key {
	binding := key.NewBinding(key.WithKeys(strings.Fields(names)...), key.WithHelp(names, about))
	return Key{Binding: binding, Section: s}
}

// Name is what a hint or a message calls the key.
func (k Key) Name() string { return k.Keys()[0] }

// Is reports whether a press is of this key.
func (k Key) Is(press tea.KeyPressMsg) bool { return key.Matches(press, k.Binding) }

// Action is what a key does at the moment.
type Action struct {
	Key
	Hint string // a word for the footer; with none it is not shown there
	Run  func() tea.Cmd
}

// Does gives the key an action.
func (k Key) Does(run func() tea.Cmd) Action { return Action{Key: k, Run: run} }

// Calls gives the key an action that starts no work.
func (k Key) Calls(call func()) Action {
	return k.Does(func() tea.Cmd {
		call()
		return nil
	})
}

// Hinted returns the action with a word for the footer.
func (a Action) Hinted(word string) Action {
	a.Hint = word
	return a
}

// Actions is what the keys do. Of several on one key, the first counts.
type Actions []Action

// Press runs the action of a key, and reports whether it has one.
func (all Actions) Press(press tea.KeyPressMsg) (tea.Cmd, bool) {
	for _, a := range all {
		if a.Is(press) {
			return a.Run(), true
		}
	}
	return nil, false
}

// InForce leaves out the actions whose key an earlier one has.
func (all Actions) InForce() Actions {
	var kept Actions
	for _, a := range all {
		if !slices.ContainsFunc(kept, func(earlier Action) bool { return earlier.Name() == a.Name() }) {
			kept = append(kept, a)
		}
	}
	return kept
}

// Unless leaves out the actions whose key one of some others has.
func (all Actions) Unless(others Actions) Actions {
	taken := others.InForce()
	both := slices.Concat(taken, all).InForce()
	return both[len(taken):]
}

// Unhinted returns the actions with no words for the footer.
func (all Actions) Unhinted() Actions {
	plain := slices.Clone(all)
	for i := range plain {
		plain[i].Hint = ""
	}
	return plain
}

// Hints are the bindings that the footer shows.
func (all Actions) Hints() []key.Binding {
	var hints []key.Binding
	for _, a := range all.InForce() {
		if a.Hint != "" {
			hints = append(hints, key.NewBinding(key.WithKeys(a.Keys()...), key.WithHelp(a.Name(), a.Hint)))
		}
	}
	return hints
}

// Far is a step that reaches any end.
const Far = 1 << 30

// Moves gives every key of movement its step, for a page of so many rows.
func Moves(pageRows int, move func(across, down int) tea.Cmd) Actions {
	step := func(k Key, across, down int) Action {
		return k.Does(func() tea.Cmd { return move(across, down) })
	}
	return Actions{
		step(Up, 0, -1), step(Down, 0, 1), step(Left, -1, 0), step(Right, 1, 0),
		step(PageUp, 0, -pageRows), step(PageDown, 0, pageRows),
		step(Top, 0, -Far), step(Bottom, 0, Far), step(LeftEnd, -Far, 0), step(RightEnd, Far, 0),
	}
}
