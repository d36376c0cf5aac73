// Command capture runs a program on an emulated terminal, types keys, and prints its screen as SVG.
package main

import (
	"errors"
	"flag"
	"fmt"
	"html"
	"image/color"
	"log"
	"os"
	"os/exec"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"iolbench/internal/testkit/terminal"
)

const cellWidth, cellHeight = 9, 18

var (
	width   = flag.Int("width", 120, "columns")
	height  = flag.Int("height", 40, "rows")
	isLight = flag.Bool("light", false, "give the terminal a light background")
	keys    = flag.String("keys", "", "keys to type, with a pause at each space")
	term    = flag.String("term", "xterm-256color", "the value of TERM")
	pause   = flag.Duration("pause", 150*time.Millisecond, "how long the screen must be quiet")
)

func main() {
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("name the command to run")
	}
	if err := capture(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func capture(command []string) error {
	process := exec.Command(command[0], command[1:]...)
	process.Env = append(os.Environ(), "TERM="+*term, "LC_ALL=C.UTF-8")
	screen, stop, err := terminal.Start(process, *width, *height)
	if err != nil {
		return err
	}
	screen.Settle(*pause)
	ground, ink := "#16181d", "#d7dae0"
	if *isLight {
		ground, ink = "#ffffff", "#1c1c1c"
		screen.Type("\x1b]11;rgb:ffff/ffff/ffff\x07") // the answer to a query about the background
	}
	for typed := range strings.SplitSeq(*keys, " ") {
		screen.Type(typed)
		screen.Settle(*pause)
	}
	_, err = os.Stdout.WriteString(picture(screen, ground, ink))
	return errors.Join(err, stop())
}

// picture draws each run of cells in one style as a rectangle with its text.
func picture(screen *terminal.Terminal, ground, ink string) string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" `+
		`font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" xml:space="preserve" shape-rendering="crispEdges">`+"\n",
		*width*cellWidth, *height*cellHeight)
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" fill="%s"/>`+"\n", ground)
	for y := range *height {
		for x := 0; x < *width; {
			first, text, from := screen.Cell(x, y), "", x
			for ; x < *width && screen.Cell(x, y).Style == first.Style; x++ {
				text += screen.Cell(x, y).Content
			}
			drawRun(&svg, from, x, y, text, first.Style, hex(first.Style.Bg, ground), hex(first.Style.Fg, ink))
		}
	}
	return svg.String() + "</svg>\n"
}

func drawRun(svg *strings.Builder, from, to, y int, text string, style uv.Style, ground, ink string) {
	fill := func(height int, colour string) {
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
			from*cellWidth, y*cellHeight, (to-from)*cellWidth, height, colour)
	}
	isReversed := style.Attrs&uv.AttrReverse != 0
	if isReversed {
		ground, ink = ink, ground
	}
	if style.Bg != nil || isReversed {
		fill(cellHeight, ground)
	}
	look := ""
	if style.Attrs&uv.AttrBold != 0 {
		look += ` font-weight="bold"`
	}
	if style.Attrs&uv.AttrFaint != 0 {
		look += ` opacity="0.55"`
	}
	switch {
	case strings.TrimSpace(text) == "":
	case strings.Trim(text, "▀") == "":
		fill(cellHeight/2, ink)
	default:
		fmt.Fprintf(svg, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
			from*cellWidth, y*cellHeight+14, (to-from)*cellWidth, ink, look, html.EscapeString(text))
	}
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
