// Package synth makes synthetic data sets of any size from a seed, as CSV.
package synth

import "math"

// Embedded returns the samples that ship in the binary, by name.
func Embedded() map[string][]byte {
	return map[string][]byte{
		"spheric":  Errors(Spheric, 5200, 1),
		"aspheric": Errors(Aspheric, 13301, 2),
		"biometry": Biometry(3000, 3),
		"acuity":   Acuity(21, 12, 4),
		"chart":    Chart(150, 5),
		"toric":    Toric(800, 15),
	}
}

// roundTo rounds to a multiple of step. Adding 0 turns -0 into 0.
func roundTo(x, step float64) float64 { return math.Round(x/step)*step + 0 }
