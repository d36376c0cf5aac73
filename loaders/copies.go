package loaders

import (
	"math"
	"math/bits"
	"slices"

	"iolbench/stats/order"
)

// FirstAlike gives each row the first row that has the same cells in some fields: itself, if no earlier one has.
func FirstAlike(fields []*Field, rows int) []int32 {
	hashes := make([]uint64, rows)
	for _, f := range fields {
		for row, code := range f.Codes {
			hashes[row] = stir(hashes[row], uint64(code))
		}
		for row, x := range f.Numbers {
			hashes[row] = stir(hashes[row], roughly(x))
		}
	}
	// A table of our own, since a map would double the time to read a million rows.
	width := bits.Len(uint(2 * rows))
	slots := make([]int32, 1<<width) // a row's number from 1
	firsts := order.Identity(rows)
	for row, hash := range hashes {
		slot := int(hash >> (64 - width))
		for ; slots[slot] != 0; slot = (slot + 1) % len(slots) {
			if other := slots[slot] - 1; hashes[other] == hash && areAlike(fields, other, int32(row)) {
				firsts[row] = other
				break
			}
		}
		if slots[slot] == 0 {
			slots[slot] = int32(row) + 1
		}
	}
	return firsts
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
