package resample

import (
	"math/bits"
	"math/rand/v2"
)

// stream is SplitMix64, started by PCG. Drawing is much of the cost of
// resampling, and unlike math/rand's generators this one is inlined.
type stream uint64

func newStream(seed uint64, index int) stream {
	return stream(rand.NewPCG(seed, uint64(index)).Uint64())
}

// below draws from 0 to n-1.
func (s *stream) below(n int) uint64 {
	*s += 0x9E3779B97F4A7C15
	drawn, _ := bits.Mul64(Scramble(uint64(*s)), uint64(n))
	return drawn
}

// Scramble is the SplitMix64 finaliser: each bit of z moves half the bits of the result.
func Scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Shuffle fills permutation with the index-th seeded shuffle of its positions.
func Shuffle(permutation []int32, seed uint64, index int) {
	random := newStream(seed, index)
	for i := range permutation {
		j := random.below(i + 1)
		permutation[i] = permutation[j]
		permutation[j] = int32(i)
	}
}
