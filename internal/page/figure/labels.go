package figure

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// labelRow is the labels under some slots of equal width, set so that none touches the next.
type labelRow struct {
	labels []block
	angle  float64 // 0 if they are level
	step   int     // every so many are printed
	height vg.Length
}

// newLabelRow wraps the labels if they then fit, else slants them, and else stands them upright.
// A slanted label runs leftwards, and may pass the first slot by the overhang.
func newLabelRow(texts []string, slot, overhang vg.Length) labelRow {
	if row, fits := levelRow(texts, slot); fits {
		return row
	}
	const longest = 150
	row := labelRow{angle: math.Pi / 4}
	var length, thickness vg.Length
	for i, words := range texts {
		label := fit(words, smallSize, longest)
		row.labels = append(row.labels, label)
		length = max(length, label.width())
		thickness = max(thickness, label.height())
		room := overhang + slot*(vg.Length(i)+0.5)
		if label.width()/math.Sqrt2 > room || label.height()*math.Sqrt2 > slot {
			row.angle = math.Pi / 2
		}
	}
	row.step = max(1, int(math.Ceil(float64(thickness/lineSpacing/slot))))
	row.height = turned(vg.Point{X: length, Y: thickness}, row.angle).Y
	return row
}

func levelRow(texts []string, slot vg.Length) (row labelRow, fits bool) {
	const mostLines = 3
	row.step = 1
	for _, words := range texts {
		label := wrap(words, smallSize, slot-gap)
		if label.width() > slot-gap || len(label.lines) > mostLines {
			return row, false
		}
		row.labels = append(row.labels, label)
		row.height = max(row.height, label.height())
	}
	return row, true
}

// draw hangs each label from the place of its slot.
func (r labelRow) draw(c draw.Canvas, place func(slot int) vg.Point) {
	for i := 0; i < len(r.labels); i += r.step {
		label := r.labels[i]
		if r.angle == 0 {
			label.draw(c, place(i), text.XCenter)
			continue
		}
		toTop := turned(vg.Point{X: -1, Y: label.height() / 2}, r.angle)
		toTop.Y -= max(0, toTop.Y) // its corner stays below the place
		label.drawTurned(c, place(i).Add(toTop), text.XRight, r.angle)
	}
}

// turned is a point turned anticlockwise about zero, by some radians.
func turned(p vg.Point, angle float64) vg.Point {
	sin, cos := vg.Length(math.Sin(angle)), vg.Length(math.Cos(angle))
	return vg.Point{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}
}
