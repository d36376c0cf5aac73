package loaders

import (
	"math"
	"math/bits"
	"slices"

	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// FirstAlike gives each row the first row that has the same cells in some fields: itself, if no earlier one has.
func FirstAlike(fields []*Field, rows int) []int32 {
	const blockRows = 1 << 12 // their hashes stay in the cache
	hashes := make([]uint64, rows)
	parallel.Each((rows+blockRows-1)/blockRows, func(block int) {
		from := block * blockRows
		hashRows(hashes[from:min(from+blockRows, rows)], fields, from)
	})
	// Rows that are alike share a bin, and a bin is small enough for the cache.
	binBits := bits.Len(uint(rows / (4 * blockRows)))
	bins := make([][]hashedRow, 1<<binBits)
	for bin := range bins {
		bins[bin] = make([]hashedRow, 0, rows>>binBits+rows>>binBits/16)
	}
	for row, hash := range hashes {
		bin := hash >> (64 - binBits)
		bins[bin] = append(bins[bin], hashedRow{hash: uint32(hash >> 16), row: int32(row)})
	}
	firsts := order.Identity(rows)
	parallel.Each(len(bins), func(bin int) { findFirsts(firsts, fields, bins[bin]) })
	return firsts
}

type hashedRow struct {
	hash uint32
	row  int32
}

// findFirsts fills in the firsts of one bin's rows.
// It keeps a hash table of its own, since a map would double the time to read a million rows.
func findFirsts(firsts []int32, fields []*Field, rows []hashedRow) {
	width := bits.Len(uint(2 * len(rows)))
	slots := make([]int32, 1<<width) // a place among the rows, from 1
	clear(slots)                     // as in hashRows
	for place, own := range rows {
		slot := int(own.hash >> (32 - width))
		for ; slots[slot] != 0; slot = (slot + 1) & (len(slots) - 1) {
			if other := rows[slots[slot]-1]; other.hash == own.hash && areAlike(fields, other.row, own.row) {
				firsts[own.row] = other.row
				break
			}
		}
		if slots[slot] == 0 {
			slots[slot] = int32(place) + 1
		}
	}
}

// hashRows fills in the hashes of the rows from one on.
func hashRows(hashes []uint64, fields []*Field, from int) {
	clear(hashes) // fresh memory that is read before it is written faults twice, and stalls the other cores
	for _, f := range fields {
		if f.IsLabel() {
			for i, code := range f.Codes[from:][:len(hashes)] {
				hashes[i] = stir(hashes[i], uint64(code))
			}
			continue
		}
		for i, x := range f.Numbers[from:][:len(hashes)] {
			hashes[i] = stir(hashes[i], roughly(x))
		}
	}
}

func stir(hash, value uint64) uint64 { return bits.RotateLeft64(hash^value, 29) * 0x9E3779B97F4A7C15 }

// roughly is the same for numbers that are equal as decimals, and for all missing ones.
func roughly(x float64) uint64 {
	if x != x {
		return math.MaxInt64
	}
	return math.Float64bits(math.RoundToEven(x*1e9) + 0)
}

func areAlike(fields []*Field, a, b int32) bool {
	for _, f := range fields {
		if f.IsLabel() && f.Codes[a] != f.Codes[b] || !f.IsLabel() && roughly(f.Numbers[a]) != roughly(f.Numbers[b]) {
			return false
		}
	}
	return true
}

// DropCopies counts once the rows, given in ascending order, that repeat their first.
func (d *Dataset) DropCopies(copies, firsts []int32) {
	d.Drop(copies, Copy, func(i int) string { return "the same as " + d.Where(firsts[copies[i]]) })
}

// CopiedRun is the rows from one on that repeat an earlier stretch, in its order.
func CopiedRun(firsts []int32, from int32) []int32 {
	run := []int32{from}
	back := from - firsts[from]
	for row := from + 1; int(row) < len(firsts) && firsts[row] == firsts[row-back]; row++ {
		run = append(run, row)
	}
	return run
}

// Originals lists the different rows that some rows repeat.
func Originals(firsts, rows []int32) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(order.Gather(firsts, rows))))
}
