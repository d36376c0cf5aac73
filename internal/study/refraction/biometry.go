package refraction

import (
	"math"

	"iolbench/loaders"
	"iolbench/stats/iol"
)

// biometryReader gives each row's eye. What the data lacks is NaN.
type biometryReader struct {
	length, power, first, second, depth *loaders.Field
	thickness                           *loaders.Field
	ownIndex                            *loaders.Field
	kIndex                              float64 // 0 if the cornea is given as radii
}

func newBiometryReader(data *loaders.Dataset, kIndex float64) *biometryReader {
	first, second := corneaRoles(data)
	if first == r1 {
		kIndex = 0
	}
	return &biometryReader{
		length:    data.Field(AL),
		power:     data.Field(IOLPower),
		first:     data.Field(first),
		second:    data.Field(second),
		depth:     data.Field(ACD),
		thickness: data.Field(lensThickness),
		ownIndex:  data.Field(kIndexRole),
		kIndex:    kIndex,
	}
}

func (b *biometryReader) eye(row int32) iol.Eye {
	eye := iol.Eye{
		Length: b.length.Number(row),
		Power:  b.power.Number(row),
		R1:     b.first.Number(row),
		R2:     b.second.Number(row),
		ACD:    b.depth.Number(row),
		LT:     b.thickness.Number(row),
	}
	if b.kIndex != 0 {
		index := b.ownIndex.Number(row)
		if math.IsNaN(index) {
			index = b.kIndex
		}
		eye.R1 = iol.Radius(eye.R1, index)
		eye.R2 = iol.Radius(eye.R2, index)
	}
	return eye
}
