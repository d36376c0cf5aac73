package refraction

import (
	"fmt"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

func stack(parts []*loaders.Dataset) (*loaders.Dataset, error) {
	nameAlike(parts)
	all := loaders.Stack(parts)
	hadFormulas := slices.ContainsFunc(parts, func(d *loaders.Dataset) bool { return len(d.Items) > 0 })
	if hadFormulas && len(all.Items) == 0 && !all.Has(AL) {
		return nil, fmt.Errorf("%s and the other files have no formula in common; "+
			"--rename OLD=NEW makes two names one", all.Files[0].Path)
	}
	study.SeparateFiles(all, eyesOf(all).Likeness)
	return all, nil
}
