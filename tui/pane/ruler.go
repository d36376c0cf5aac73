package pane

import (
	"sort"

	"iolbench/internal/page"
)

// ruler measures one side of a matrix: items of one size, with a border of one cell between two groups.
type ruler struct {
	count, size int
	bands       []page.Band
}

// bandOf is the place among the bands of an item's own, or 0 if there are none.
func (r ruler) bandOf(item int) int {
	return max(0, sort.Search(len(r.bands), func(i int) bool { return r.bands[i].First > item })-1)
}

// beginsBand reports whether a border comes before an item.
func (r ruler) beginsBand(item int) bool {
	return item > 0 && r.bands != nil && r.bands[r.bandOf(item)].First == item
}

// span is the cells from the start of one item to the end of a later one.
func (r ruler) span(first, last int) int {
	return (last-first+1)*r.size + r.bandOf(last) - r.bandOf(first)
}

func (r ruler) length() int { return r.span(0, r.count-1) }

// end is one past the last item that fits in so many cells, from a first that always does.
func (r ruler) end(first, cells int) int {
	more := sort.Search(r.count-first-1, func(i int) bool { return r.span(first, first+i+1) > cells })
	return first + 1 + more
}

// at is the item so many cells on from the first.
func (r ruler) at(first, cell int) int {
	return first + sort.Search(r.count-first-1, func(i int) bool { return r.span(first, first+i) > cell })
}

// scroll returns the first item to show, so that the cursor is in sight and no room is wasted.
// It turns half a page at a time, since each turn sends all the cells again.
func (r ruler) scroll(first, cursor, cells int) int {
	earliest := func(last int) int {
		return sort.Search(last, func(i int) bool { return r.span(i, last) <= cells })
	}
	if first < earliest(cursor) || first > cursor {
		first = (earliest(cursor) + cursor + 1) / 2
	}
	return min(first, earliest(r.count-1))
}

// thumb reports whether a cell of a scroll bar stands for some of the items in sight.
func (r ruler) thumb(first, end, cell, cells int) bool {
	from := first * cells / r.count
	return cell >= from && cell <= max(from, (end*cells-1)/r.count)
}
