package contest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
)

const lettersNote = "Formulas that share a letter cannot be told apart."

// place is one formula's standing.
type place struct {
	Estimate
	item      int // its index in the comparison
	rank      int
	low, high float64 // NaN until the intervals are added
	letters   string  // formulas that share one cannot be told apart
}

// ranking is the formulas in order on one metric, best first.
type ranking struct {
	*comparison
	family *study.Family
	places []place
}

func (a Contest) rank(ctx context.Context, of *Cohort, d design) (*ranking, error) {
	d.fewIntervals = true
	c, family, err := a.family(ctx, of, d)
	if err != nil {
		return nil, err
	}
	r := &ranking{comparison: c, family: family}
	best := c.bestFirst()
	for i, item := range best {
		p := place{Estimate: c.ranked[item], item: int(item), rank: i + 1, low: math.NaN(), high: math.NaN()}
		if i > 0 && c.badness(item) == c.badness(best[i-1]) {
			p.rank = r.places[i-1].rank
		}
		r.places = append(r.places, p)
	}
	if c.key.equalMeans { // all tie, and nothing is tested
		for i := range r.places {
			r.places[i].rank = 1
		}
		return r, nil
	}
	r.addLetters()
	return r, nil
}

func (c *comparison) badness(item int32) float64 { return c.metric.Badness(c.ranked[item].Value) }

// bestFirst orders the items. For mean errors that is by size, where the comparison has them by value.
func (c *comparison) bestFirst() []int32 {
	best := order.Identity(len(c.ranked))
	slices.SortStableFunc(best, func(x, y int32) int { return cmp.Compare(c.badness(x), c.badness(y)) })
	return best
}

func (r *ranking) addLetters() {
	const alphabet = 26
	differ := func(x, y int) bool { return r.family.Significant(r.places[x].item, r.places[y].item) }
	for n, alike := range multitest.Cliques(len(r.places), differ) {
		letter := string(rune('a' + n%alphabet))
		if n >= alphabet {
			letter += strconv.Itoa(n / alphabet)
		}
		for _, i := range alike {
			r.places[i].letters += letter
		}
	}
}

// addIntervals gives each place its own interval.
func (a Contest) addIntervals(ctx context.Context, r *ranking) error {
	intervals := r.tests.bounds
	if intervals == nil {
		key := testsKey{eyes: r.key.eyes, formulas: r.key.formulas, metric: r.metric}
		var err error
		if key.options, err = a.resampling(multitest.None, 1, "fewer --resamples"); err != nil {
			return err
		}
		if intervals, err = sdBoundsStage.Get(ctx, a.Study, key); err != nil {
			return err
		}
	}
	for i := range r.places {
		p := &r.places[i]
		p.low, p.high = intervals[p.item](a.Alpha())
		if r.cohort.Zeroing != nil && r.metric.Kind != accuracy.Mean && r.metric.Kind != accuracy.Within {
			p.low /= r.cohort.Zeroing.Inflation(p.Formula) // so that it holds the value under the true constants too
		}
	}
	return nil
}

// placeOf returns the place of one of the ranking's formulas.
func (r *ranking) placeOf(f *Formula) place {
	return r.places[slices.IndexFunc(r.places, func(p place) bool { return p.ID == f.ID })]
}

// title is the name of the ranking's metric.
func (r *ranking) title() string { return r.metric.Title() }

// standing is a place's value with its letters.
func (r *ranking) standing(p place) string {
	return strings.TrimSpace(page.Fixed(p.Value, r.metric.Digits()) + " " + p.letters)
}

func (r *ranking) interval(p place) string { return page.Range(p.low, p.high, r.metric.Digits()) }
