package figure

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/say"
)

// The sizes of type are the same at either width, since a figure is printed as it is.
const (
	titleSize   = 8
	smallSize   = 7
	lineSpacing = 1.2
	smallLine   = smallSize * lineSpacing
)

var signs = strings.NewReplacer("<=", "\u2264", ">=", "\u2265", "+/-", "\u00b1")

// typeset makes a text safe to print, with the signs that a terminal spells in ASCII.
func typeset(words string) string { return signs.Replace(say.Clean(words)) }

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color:   color.Black,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign:  x,
		YAlign:  y,
		Handler: plot.DefaultTextHandler,
	}
}

func widthOf(line string, size vg.Length) vg.Length {
	return textStyle(size, text.XLeft, text.YCenter).Width(line)
}

// block is a text that is typeset and broken into lines.
type block struct {
	lines []string
	size  vg.Length
}

// wrap breaks a text at its spaces. A word that is too wide has a line to itself.
func wrap(words string, size, width vg.Length) block {
	b := block{size: size}
	for _, word := range strings.Fields(typeset(words)) {
		last := len(b.lines) - 1
		if last >= 0 && widthOf(b.lines[last]+" "+word, size) <= width {
			b.lines[last] += " " + word
		} else {
			b.lines = append(b.lines, word)
		}
	}
	return b
}

// fit is [wrap], but it also breaks a word that is too wide.
func fit(words string, size, width vg.Length) block {
	b := block{size: size}
	for _, line := range wrap(words, size, width).lines {
		piece := ""
		for _, letter := range line {
			if piece != "" && widthOf(piece+string(letter), size) > width {
				b.lines = append(b.lines, piece)
				piece = ""
			}
			piece += string(letter)
		}
		b.lines = append(b.lines, piece)
	}
	return b
}

// atMost cuts a text to so many lines, with a mark where it was cut.
func (b block) atMost(lines int) block {
	if len(b.lines) > lines {
		b.lines = append(b.lines[:lines-1:lines-1], b.lines[lines-1]+"\u2026")
	}
	return b
}

func (b block) height() vg.Length { return vg.Length(len(b.lines)) * b.size * lineSpacing }

func (b block) width() (widest vg.Length) {
	for _, line := range b.lines {
		widest = max(widest, widthOf(line, b.size))
	}
	return widest
}

// draw hangs the lines from a point.
func (b block) draw(c draw.Canvas, top vg.Point, align text.XAlignment) {
	b.drawTurned(c, top, align, 0)
}

// drawTurned is [block.draw], turned anticlockwise about that point by some radians.
func (b block) drawTurned(c draw.Canvas, top vg.Point, align text.XAlignment, angle float64) {
	style := textStyle(b.size, align, text.YCenter)
	style.Rotation = angle
	for i, line := range b.lines {
		down := (vg.Length(i) + 0.5) * b.size * lineSpacing
		c.FillText(style, top.Add(turned(vg.Point{Y: -down}, angle)), line)
	}
}
