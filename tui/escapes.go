package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
)

// escapes puts together again an arrow key that a slow link split into Esc and two letters.
type escapes uint8

const (
	noEscape escapes = iota
	afterEscape
	inSequence
)

// arrows are the keys by the last letter of their sequences.
var arrows = map[string]rune{
	"A": tea.KeyUp, "B": tea.KeyDown, "C": tea.KeyRight, "D": tea.KeyLeft,
	"H": tea.KeyHome, "F": tea.KeyEnd,
}

// rejoin returns the key that was meant, or false for a piece of one.
func (e *escapes) rejoin(k tea.KeyPressMsg) (tea.KeyPressMsg, bool) {
	was, name := *e, k.String()
	*e = noEscape
	opens := was == afterEscape && (name == "[" || name == "O")
	opensAsAlt := name == "alt+[" || name == "alt+O" || name == "alt+shift+o" // Esc and the opening came together
	isParameter := was == inSequence && len(name) == 1 && strings.Contains("0123456789;", name)
	switch {
	case name == "esc":
		*e = afterEscape
	case opens, opensAsAlt, isParameter:
		*e = inSequence
		return k, false
	case was == inSequence && len(name) == 1:
		return tea.KeyPressMsg{Code: arrows[name]}, arrows[name] != 0
	}
	return k, true
}
