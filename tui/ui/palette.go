package ui

import (
	"image/color"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
)

// Look is what the terminal can show.
type Look struct {
	ASCII   bool
	IsLight bool // its background
	Colours Colours
}

// Told returns the look with what a message says of the terminal's colours or its background.
func (l Look) Told(msg tea.Msg) Look {
	switch msg := msg.(type) {
	case tea.BackgroundColorMsg:
		l.IsLight = !msg.IsDark()
	case tea.ColorProfileMsg:
		l.Colours = NoColours
		if msg.Profile >= colorprofile.ANSI256 {
			l.Colours = ManyColours
		} else if msg.Profile == colorprofile.ANSI {
			l.Colours = FewColours
		}
	}
	return l
}

// Colours is how many colours a terminal has.
type Colours uint8

// The depths of colour.
const (
	NoColours Colours = iota
	FewColours
	ManyColours // 256 or more
)

// palette is the colours for one background, by their numbers among the 256.
// Blue against orange stays apart in the common kinds of colour blindness, and each ramp runs in lightness too.
type palette struct {
	muted, frame, accent, good, warning lipgloss.ANSIColor
	blank, band                         lipgloss.ANSIColor // a cell that is not significant, and one in the crosshair
	leads, trails                       [page.Strongest]tint
	series                              [draw.SeriesColours]lipgloss.ANSIColor
}

// tint is a background with a colour of text that can be read on it.
type tint struct{ ground, text lipgloss.ANSIColor }

const white, black = 231, 16

var (
	dark = palette{
		muted: 245, frame: 240, accent: 80, good: 114, warning: 203, blank: 236, band: 239,
		leads:  [...]tint{{24, white}, {31, white}, {74, black}, {117, black}},
		trails: [...]tint{{94, white}, {130, white}, {172, black}, {215, black}},
		series: [...]lipgloss.ANSIColor{75, 215, 80, 176, 186},
	}
	light = palette{
		muted: 242, frame: 249, accent: 30, good: 28, warning: 160, blank: 254, band: 251,
		leads:  [...]tint{{153, black}, {111, black}, {68, white}, {25, white}},
		trails: [...]tint{{223, black}, {215, black}, {172, black}, {130, white}},
		series: [...]lipgloss.ANSIColor{26, 166, 30, 127, 100},
	}
	// basic suits either background, since the terminal chose these colours for its own.
	basic = palette{
		accent: 6, good: 2, warning: 1,
		leads:  [...]tint{{ground: 6}, {ground: 6}, {ground: 6}, {ground: 6}},
		trails: [...]tint{{ground: 3}, {ground: 3}, {ground: 3}, {ground: 3}},
		series: [...]lipgloss.ANSIColor{6, 3, 2, 5, 4},
	}
)

func (l Look) palette() *palette {
	switch {
	case l.Colours < ManyColours:
		return &basic
	case l.IsLight:
		return &light
	}
	return &dark
}

// The workbench's own tones follow those of draw.
const (
	// Frame is the tone of a border that does not have the keys.
	Frame = draw.Series + draw.SeriesColours + iota
	// Brand is that of the program's name, and of the names of the cursor's row and column in a matrix.
	Brand
	firstShade

	shades     = 2*draw.Tone(page.Strongest) + 1
	firstBlock = firstShade + 2*shades
	tones      = firstBlock + shades*shades
)

// ShadeTone is that of a matrix's cell, in the crosshair or out of it.
func ShadeTone(shade page.Shade, isCrossed bool) draw.Tone {
	tone := firstShade + draw.Tone(shade+page.Strongest)
	if isCrossed {
		tone += shades
	}
	return tone
}

// BlockTone paints an upper half block in one shade, over another.
func BlockTone(upper, lower page.Shade) draw.Tone {
	return firstBlock + shades*draw.Tone(upper+page.Strongest) + draw.Tone(lower+page.Strongest)
}

func (l Look) styles() (styles [tones]lipgloss.Style) {
	p, plain := l.palette(), lipgloss.NewStyle()
	bold := plain.Bold(true)
	styles[draw.Muted] = plain.Faint(true)
	styles[Frame] = plain.Faint(true)
	if l.Colours == ManyColours {
		styles[draw.Muted] = plain.Foreground(p.muted)
		styles[Frame] = plain.Foreground(p.frame)
	}
	styles[draw.Heading] = bold
	styles[draw.Accent] = bold.Foreground(p.accent)
	styles[draw.Significant] = bold.Foreground(p.good)
	styles[draw.Cursor] = bold.Reverse(true)
	styles[draw.Warning] = plain.Foreground(p.warning)
	styles[Brand] = styles[draw.Accent].Reverse(true)
	for i, colour := range p.series {
		styles[draw.Series+draw.Tone(i)] = plain.Foreground(colour)
	}
	for shade := -page.Strongest; shade <= page.Strongest; shade++ {
		styles[ShadeTone(shade, false)] = l.cellStyle(shade, false)
		styles[ShadeTone(shade, true)] = l.cellStyle(shade, true)
		for lower := -page.Strongest; lower <= page.Strongest; lower++ {
			styles[BlockTone(shade, lower)] = plain.Foreground(p.tintOf(shade).ground).Background(p.tintOf(lower).ground)
		}
	}
	return styles
}

func (p *palette) tintOf(shade page.Shade) tint {
	switch {
	case shade > 0:
		return p.leads[shade-1]
	case shade < 0:
		return p.trails[-shade-1]
	}
	return tint{ground: p.blank, text: p.muted}
}

func (l Look) cellStyle(shade page.Shade, isCrossed bool) lipgloss.Style {
	p, style := l.palette(), lipgloss.NewStyle()
	own := p.tintOf(shade)
	isStrong := max(shade, -shade) > page.Strongest/2
	switch {
	case l.Colours == ManyColours && shade == 0 && isCrossed:
		return style.Background(p.band)
	case l.Colours == ManyColours:
		return style.Background(own.ground).Foreground(own.text)
	case shade == 0:
		return style.Faint(!isCrossed)
	case l.Colours == FewColours:
		return style.Foreground(own.ground).Reverse(isStrong).Bold(isCrossed)
	}
	return style.Bold(true)
}

// frameColour is that of a border. With few colours only the focused one has any.
func (l Look) frameColour(isFocused bool) color.Color {
	switch {
	case isFocused:
		return l.palette().accent
	case l.Colours == ManyColours:
		return l.palette().frame
	}
	return lipgloss.NoColor{}
}
