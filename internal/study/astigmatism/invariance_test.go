package astigmatism_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// refractions are an outcome and two predictions for each eye, as cylinders with their axes.
type refractions [][3][2]float64

func drawRefractions(t *rapid.T) refractions {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	eyes := make(refractions, rapid.IntRange(6, 30).Draw(t, "eyes"))
	for i := range eyes {
		for j := range eyes[i] {
			eyes[i][j] = [2]float64{-float64(1+random.IntN(150)) / 100, float64(random.IntN(181))}
		}
	}
	return eyes
}

func (eyes refractions) changed(change func(row int, cylinder, axis float64) (float64, float64)) refractions {
	eyes = slices.Clone(eyes)
	for row := range eyes {
		for j, r := range eyes[row] {
			cylinder, axis := change(row, r[0], r[1])
			eyes[row][j] = [2]float64{cylinder, math.Mod(axis, 180)}
		}
	}
	return eyes
}

func (eyes refractions) open(t *rapid.T) *study.Study {
	file := "postop cyl,axis,A predicted cyl,A predicted axis,B predicted cyl,B predicted axis\n"
	for _, eye := range eyes {
		file += fmt.Sprintf("%g,%g,%g,%g,%g,%g\n", eye[0][0], eye[0][1], eye[1][0], eye[1][1], eye[2][0], eye[2][1])
	}
	return kit.Open(t, file)
}

func wantAlike(t *rapid.T, a, b *study.Study, keys ...string) {
	for i, row := range studytest.Rows(t, kit.Show(t, a, "summary"), "summary") {
		other := studytest.Rows(t, kit.Show(t, b, "summary"), "summary")[i]
		for _, key := range append(keys, "n", "centroid", "sd", "mae", "medae", "within_050", "p_centroid") {
			testkit.Near(t, key, other.Number(key), row.Number(key), 1e-9)
		}
	}
	metric := "metric=" + rapid.SampledFrom([]string{"mae", "medae", "rmse", "mean", "sd", "within:0.5"}).Draw(t, "metric")
	p := func(s *study.Study) float64 {
		return studytest.Rows(t, kit.Show(t, s, "pairs", metric), "")[0].Number("p")
	}
	testkit.Near(t, "p", p(b), p(a), 1e-9)
}

// The first eye keeps its minus signs, without which a column's form would be in doubt.
func TestTransposingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		eyes := drawRefractions(t)
		transposed := eyes.changed(func(row int, cylinder, axis float64) (float64, float64) {
			if row > 0 && rapid.Bool().Draw(t, "transposed") {
				return -cylinder, axis + 90
			}
			return cylinder, axis
		})
		wantAlike(t, eyes.open(t), transposed.open(t), "x", "y")
	})
}

func TestTurningEveryAxisTurnsOnlyTheCentroid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		eyes, turn := drawRefractions(t), float64(rapid.IntRange(1, 179).Draw(t, "turn"))
		before := eyes.open(t)
		after := eyes.changed(func(_ int, cylinder, axis float64) (float64, float64) { return cylinder, axis + turn }).open(t)
		wantAlike(t, before, after)
		axis := func(s *study.Study) float64 {
			return studytest.Rows(t, kit.Show(t, s, "summary"), "summary")[0].Number("axis")
		}
		testkit.Near(t, "the axis", math.Remainder(axis(after)-axis(before)-turn, 180), 0, 1e-6)
	})
}
