package testkit

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

// Golden holds reference values by name.
type Golden struct {
	t      *testing.T
	values map[string][]float64
}

// ReadGolden reads a file whose lines are a name and its numbers.
func ReadGolden(t *testing.T, path string) Golden {
	t.Helper()
	golden := Golden{t, map[string][]float64{}}
	for line := range strings.Lines(Read(t, path)) {
		fields := strings.Fields(line)
		for _, field := range fields[1:] {
			golden.values[fields[0]] = append(golden.values[fields[0]], Number(t, field))
		}
	}
	return golden
}

// Get returns the values with the given name.
func (g Golden) Get(name string) []float64 {
	g.t.Helper()
	if len(g.values[name]) == 0 {
		g.t.Fatalf("no golden value %q", name)
	}
	return g.values[name]
}

// Columns returns the values named prefix1 to prefixN.
func (g Golden) Columns(prefix string, n int) [][]float64 {
	columns := make([][]float64, n)
	for i := range columns {
		columns[i] = g.Get(prefix + strconv.Itoa(i+1))
	}
	return columns
}

// Check compares got with the named values, to a relative tolerance.
func (g Golden) Check(name string, tolerance float64, got ...float64) {
	g.t.Helper()
	want := g.Get(name)
	if len(got) != len(want) {
		g.t.Fatalf("%s: got %d values, want %d", name, len(got), len(want))
	}
	for i := range want {
		Near(g.t, name+"["+strconv.Itoa(i)+"]", got[i], want[i], tolerance*math.Abs(want[i])+1e-14*tolerance)
	}
}

// Indices returns the named values as row numbers.
func (g Golden) Indices(name string) (indices []int32) {
	for _, x := range g.Get(name) {
		indices = append(indices, int32(x))
	}
	return indices
}
