package figure

import (
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

// place says where a point of the data lies on the canvas.
type place func(x, y float64) vg.Point

func placer(frame draw.Canvas, xAxis, yAxis page.Axis) place {
	return func(x, y float64) vg.Point {
		return vg.Point{X: frame.X(shareOf(xAxis, x)), Y: frame.Y(shareOf(yAxis, y))}
	}
}

// shareOf is how far along an axis a value lies. The first name is at the top.
func shareOf(a page.Axis, value float64) float64 {
	share := (value - a.Min) / (a.Max - a.Min)
	if a.Reversed || a.Names != nil {
		return 1 - share
	}
	return share
}

// ticksOf puts those of a short logarithmic axis at 1, 2 and 5, where even steps would not be round numbers.
func ticksOf(a page.Axis, most int) (ticks []page.Tick) {
	if decades := a.Max - a.Min; !a.Log || decades < 0.8 || decades > 1.5 || most < 4 {
		return a.Ticks(most)
	}
	for power := int(math.Floor(a.Min)); float64(power) <= a.Max; power++ {
		for _, multiple := range []float64{1, 2, 5} {
			value := float64(power) + math.Log10(multiple)
			if value >= a.Min && value <= a.Max {
				label := page.Fixed(multiple*math.Pow10(power), max(0, -power))
				ticks = append(ticks, page.Tick{Value: value, Label: label})
			}
		}
	}
	return ticks
}

// spacedTicks are as many ticks of a horizontal axis as have room for their numbers.
func spacedTicks(a page.Axis, width vg.Length) []page.Tick {
	const spacing, fewest, ample = 20, 2, 10
	for most := min(ample, int(width/spacing)+1); ; most-- {
		ticks := ticksOf(a, most)
		if a.Classes != nil || most <= fewest || haveRoom(ticks, a, width) {
			return ticks
		}
	}
}

func haveRoom(ticks []page.Tick, a page.Axis, width vg.Length) bool {
	for i := 1; i < len(ticks); i++ {
		apart := width * vg.Length((ticks[i].Value-ticks[i-1].Value)/(a.Max-a.Min))
		both := widthOf(ticks[i].Label, smallSize) + widthOf(ticks[i-1].Label, smallSize)
		if apart < both/2+2*gap {
			return false
		}
	}
	return true
}

// nameTicks labels every row, or every few if there are too many.
func nameTicks(names []string) (ticks []page.Tick) {
	step := (len(names) + mostNames - 1) / mostNames
	for i := 0; i < len(names); i += step {
		ticks = append(ticks, page.Tick{Value: float64(i), Label: names[i]})
	}
	return ticks
}

// tickText gives a number a true minus sign, and leaves a name as it is.
func tickText(tick page.Tick, a page.Axis) string {
	if a.Names != nil || a.Classes != nil {
		return tick.Label
	}
	return strings.ReplaceAll(tick.Label, "-", "\u2212")
}
