package astigmatism

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/means"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/vector"
)

// cloud is a vector for each of some eyes: a formula's errors, or an astigmatism.
type cloud struct {
	name string
	vector.Sample
	rows []int32 // of the vectors

	lengths  []float64
	centroid vector.Estimate
	mean     float64 // of the lengths
}

// limits are those of the cumulative shares, in dioptres.
var limits = []float64{0.25, 0.5, 0.75, 1, 1.25, 1.5, 2}

// halfDioptre is the place of 0.50 D among them.
const halfDioptre = 1

// eyesInOrder is rows, patient by patient.
type eyesInOrder struct{ rows, patients []int32 }

func (a *analysis) inOrder(ctx context.Context) (eyes eyesInOrder, err error) {
	eyes.rows, eyes.patients, err = a.cohort.ByPatient(ctx, a.Study)
	return eyes, err
}

// where keeps the eyes that pass a test.
func (e eyesInOrder) where(passes func(row int32) bool) (kept eyesInOrder) {
	for i, row := range e.rows {
		if passes(row) {
			kept.rows, kept.patients = append(kept.rows, row), append(kept.patients, e.patients[i])
		}
	}
	return kept
}

// cloud has the vectors that are not missing.
func (e eyesInOrder) cloud(name string, at func(row int32) vector.Vector) *cloud {
	c := &cloud{name: name}
	for i, row := range e.rows {
		if v := at(row); !v.IsMissing() {
			c.Add(v, e.patients[i])
			c.rows = append(c.rows, row)
		}
	}
	c.lengths, c.centroid = c.Lengths(), c.Estimate()
	c.mean = describe.Mean(c.lengths)
	return c
}

func (e eyesInOrder) errorsOf(f *contest.Formula) *cloud { return e.cloud(f.Name, errorReader(f)) }

// mean is that of the values that are not missing.
func (e eyesInOrder) mean(at func(row int32) float64) means.Mean {
	var sample means.Sample
	for i, row := range e.rows {
		sample.Add(at(row), e.patients[i])
	}
	return means.Of(sample)
}

func (c *cloud) shares() []float64 { return contest.SharesWithin(c.lengths, limits) }

func errorReader(f *contest.Formula) func(row int32) vector.Vector {
	return func(row int32) vector.Vector { return vector.Vector{X: f.X[row], Y: f.Y[row]} }
}

// clouds are all that the describing views show.
type clouds struct {
	errors []*cloud // the shortest first
	// surgery has the astigmatism before and after, as far as the data have them, on the eyes that have both.
	surgery []*cloud
}

func (a *analysis) clouds(ctx context.Context) (all clouds, err error) {
	eyes, err := a.inOrder(ctx)
	if err != nil {
		return all, err
	}
	formulas := a.cohort.Formulas
	all.errors, err = parallel.Map(ctx, len(formulas), func(i int) *cloud { return eyes.errorsOf(formulas[i]) })
	if err != nil {
		return all, err
	}
	slices.SortFunc(all.errors, func(x, y *cloud) int {
		return cmp.Or(cmp.Compare(order.Decimal(x.mean), order.Decimal(y.mean)), cmp.Compare(x.name, y.name))
	})
	isLacking := func(q quantity) bool { return !q.isIn(a.Data) }
	shown := slices.DeleteFunc([]quantity{a.key.before, outcomeOf(a.Data)}, isLacking)
	for _, q := range shown {
		v := q.in(a.Data)
		eyes = eyes.where(func(row int32) bool { return !v.at(row).IsMissing() })
	}
	for i := 0; len(eyes.rows) > 0 && i < len(shown); i++ {
		all.surgery = append(all.surgery, eyes.cloud(quantityTitles[shown[i]], a.key.reader(a.Data, shown[i])))
	}
	return all, nil
}

// cloudTable has a row for each cloud. The key is that of the first column, which names them.
func cloudTable(key string, rows []*cloud, alpha float64) *page.Table {
	centroid := func(i int) vector.Vector { return rows[i].centroid.Vector }
	p := func(i int) infer.P { return rows[i].centroid.Test().P }
	sizes := make([]describe.Summary, len(rows))
	shares := make([][]float64, len(rows))
	for i, c := range rows {
		sizes[i], shares[i] = describe.Summarise(c.lengths), c.shares()
	}
	sd := func(values []float64) float64 { _, sd := describe.MeanSD(values); return sd }
	lengthTitles := [2]string{"Mean", "Median"}
	if key == formulaKey {
		lengthTitles = [2]string{"MAE", "MedAE"}
	}
	name := page.Texts(key, say.Capitalised(key), func(i int) string { return rows[i].name })
	table := &page.Table{Rows: len(rows), Columns: slices.Concat([]page.Column{
		name,
		page.Counts("n", "n", func(i int) int { return len(rows[i].X) }),
		page.Numbers("x", "", 3, func(i int) float64 { return centroid(i).X }),
		page.Numbers("y", "", 3, func(i int) float64 { return centroid(i).Y }),
		page.Numbers("centroid", "", 3, func(i int) float64 { return centroid(i).Length() }),
		page.Numbers("axis", "", 1, func(i int) float64 { return centroid(i).Axis() }),
		page.Texts("", "Centroid", func(i int) string { return contest.Cylinder(centroid(i)) }),
		page.PValues("", "p", p),
		page.Numbers("sd", "SD", 3, func(i int) float64 { return rows[i].SD() }),
		page.Numbers("mae", lengthTitles[0], 3, func(i int) float64 { return rows[i].mean }),
		page.Numbers("medae", lengthTitles[1], 3, func(i int) float64 { return sizes[i].MedAE }),
	}, contest.WithinColumns(limits, func(i int) []float64 { return shares[i] }), []page.Column{
		page.PValues("p_centroid", "", p),
		page.Numbers("sd_x", "SD x", 3, func(i int) float64 { return sd(rows[i].X) }),
		page.Numbers("sd_y", "SD y", 3, func(i int) float64 { return sd(rows[i].Y) }),
		page.Numbers("rmse", "", 3, func(i int) float64 { return sizes[i].RMSE }),
	})}
	table.Foremost = []string{name.Title, "Centroid", lengthTitles[0], "<=0.50", "SD", "p"}
	table.Detail = func(i int) page.Detail {
		low, high := rows[i].centroid.LengthBounds(alpha)
		return page.Detail{Title: rows[i].name, Lines: []string{
			"centroid " + contest.Cylinder(centroid(i)),
			fmt.Sprintf("x %s, y %s", page.Signed(centroid(i).X, 3), page.Signed(centroid(i).Y, 3)),
			"its length " + page.Range(low, high, 2) + " (" + page.Confidence(alpha) + ")",
			"p " + page.P(p(i)) + " against zero",
			say.Plural(len(rows[i].X), "eye"),
		}}
	}
	return table
}

const formulaKey = "formula"

func (a *analysis) pairTable(pair [2]*contest.Formula) *page.Table {
	eyes := eyesInOrder{rows: a.cohort.Rows, patients: order.Identity(len(a.cohort.Rows))}
	table := cloudTable(formulaKey, []*cloud{eyes.errorsOf(pair[0]), eyes.errorsOf(pair[1])}, a.Alpha())
	// These eyes are not in order by patient, so the table has no test.
	table.Columns = slices.DeleteFunc(table.Columns, func(c page.Column) bool {
		return !slices.Contains([]string{"Formula", "Centroid", "SD", "MAE", "MedAE", "<=0.50"}, c.Title)
	})
	table.Detail = nil
	return table
}
