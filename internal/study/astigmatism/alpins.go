package astigmatism

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/iol"
	"iolbench/stats/means"
	"iolbench/stats/order"
	"iolbench/stats/vector"
)

const alpinsName = "alpins"

var alpinsView = study.View{
	Name: alpinsName, Title: "Alpins", Tab: study.DescribeTab,
	About: "TIA, SIA, the difference vector, the correction index, the angle of error, " +
		"and each surgeon's induced astigmatism",
	Build:    study.From((*analysis).alpinsPage),
	Settings: append([]*study.Setting{study.By.Setting}, describingSettings...),
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report: study.Placement{
		Order: study.AfterFamily + 3, Leads: true,
		Heading: "Alpins analysis",
		Lesser:  []string{"vectors", "surgeons", "induced"},
		Captions: map[string]string{
			"alpins":     "Alpins analysis at the corneal plane, in D and degrees",
			"correction": "Surgically induced (SIA) against target induced astigmatism (TIA)",
		},
	},
}

// atCornea gives each row's astigmatism at the corneal plane. A refraction with no sphere is taken for one about plano.
func (a *analysis) atCornea(q quantity) func(row int32) vector.Vector {
	at, equivalents := a.key.reader(a.Data, q), q.in(a.Data).se
	if q == corneaBefore || q == corneaAfter {
		return at
	}
	return func(row int32) vector.Vector {
		se := equivalents.Number(row)
		if math.IsNaN(se) {
			se = 0
		}
		return vector.AtCornea(se, at(row), iol.Vertex/1000.0)
	}
}

// changeReader gives each row's change. An eye with no target has one of zero.
func (a *analysis) changeReader() func(row int32) vector.Alpins {
	before, aim, after := a.atCornea(a.key.before), a.atCornea(target), a.atCornea(outcomeOf(a.Data))
	return func(row int32) vector.Alpins {
		intended := aim(row)
		if intended.IsMissing() {
			intended = vector.Vector{}
		}
		return vector.NewAlpins(before(row), intended, after(row))
	}
}

// audit is the Alpins analysis of one group of eyes.
type audit struct {
	group           string
	tia, sia, dv    *cloud     // the intended change, the one that came about, and what remains
	logIndex        means.Mean // of the correction index
	angle, absAngle means.Mean
}

func (u audit) vectors() []*cloud { return []*cloud{u.tia, u.sia, u.dv} }

func newAudit(group string, eyes eyesInOrder, change func(row int32) vector.Alpins) audit {
	logIndex := func(row int32) float64 {
		if index := change(row).CorrectionIndex(); index > 0 {
			return math.Log(index)
		}
		return math.NaN()
	}
	return audit{
		group:    group,
		tia:      eyes.cloud("TIA", func(row int32) vector.Vector { return change(row).TIA }),
		sia:      eyes.cloud("SIA", func(row int32) vector.Vector { return change(row).SIA }),
		dv:       eyes.cloud("Difference vector", func(row int32) vector.Vector { return change(row).DV }),
		logIndex: eyes.mean(logIndex),
		angle:    eyes.mean(func(row int32) float64 { return change(row).AngleOfError() }),
		absAngle: eyes.mean(func(row int32) float64 { return math.Abs(change(row).AngleOfError()) }),
	}
}

func (a *analysis) alpinsPage(ctx context.Context) (*page.Page, error) {
	if a.key.before == "" || !outcomeOf(a.Data).isIn(a.Data) {
		return nil, errors.New("it needs the astigmatism after surgery and before, each with its axis; " +
			"--col names them, as cylinder=HEADER and preop_cylinder=HEADER, or k1 and k2")
	}
	eyes, err := a.inOrder(ctx)
	if err != nil {
		return nil, err
	}
	change := a.changeReader()
	audits := []audit{newAudit("all", eyes, change)}
	if by := study.By.In(a.Settings); by != "" {
		grouping, err := a.Grouping(by)
		if err != nil {
			return nil, err
		}
		for label, own := range a.eachGroup(eyes, grouping) {
			audits = append(audits, newAudit(label, own, change))
		}
	}
	whole := audits[0]
	before, after := a.key.before.inWords(), outcomeOf(a.Data).inWords()
	table := auditTable(audits, a.Alpha())
	p := &page.Page{
		Finding: whole.finding(a.Alpha()),
		Basis:   []string{before + " to " + after},
		Notes:   a.alpinsNotes(eyes, whole),
		Parts: slices.Concat(
			[]page.Part{{Name: alpinsName, Title: "At the corneal plane, in D and degrees", Table: table}},
			a.plotParts("vectors", "TIA, SIA and the difference vector", whole.vectors()),
			[]page.Part{{Name: "correction", Title: "SIA against TIA", Figure: page.Single(a.correctionPlot(whole))}},
		),
	}
	p.Methods.Say("The change from the %s to the %s surgery was analysed at the corneal plane (%s), "+
		"with a vertex distance of %d mm. The correction index is a geometric mean.",
		before, after, p.Methods.Cite(alpins2001), iol.Vertex)
	return p, a.addSurgeons(p, eyes)
}

// eachGroup goes through the groups that have eyes.
func (a *analysis) eachGroup(eyes eyesInOrder, grouping *study.Grouping) iter.Seq2[string, eyesInOrder] {
	return func(yield func(string, eyesInOrder) bool) {
		groupOf := func(place int32) int32 { return grouping.Of(eyes.rows[place]) }
		for i, places := range study.Partition(order.Identity(len(eyes.rows)), len(grouping.Groups), groupOf) {
			own := eyesInOrder{rows: order.Gather(eyes.rows, places), patients: order.Gather(eyes.patients, places)}
			if len(places) > 0 && !yield(a.GroupLabel(grouping, i), own) {
				return
			}
		}
	}
}

func (u audit) finding(alpha float64) string {
	text := fmt.Sprintf("Surgery changed the astigmatism by a mean of %s D, of %s D intended, and left %s D.",
		page.Fixed(u.sia.mean, 2), page.Fixed(u.tia.mean, 2), page.Fixed(u.dv.mean, 2))
	if u.logIndex.N == 0 {
		return text
	}
	low, high := u.logIndex.Test().Interval(alpha)
	index := page.Fixed(math.Exp(u.logIndex.Mean), 2)
	if !math.IsNaN(low) {
		index += fmt.Sprintf(" (%s %s)", page.Confidence(alpha), page.Range(math.Exp(low), math.Exp(high), 2))
	}
	switch {
	case low > 0:
		index += ", an overcorrection"
	case high < 0:
		index += ", an undercorrection"
	}
	return fmt.Sprintf("%s The correction index is %s.", text, index)
}

func (a *analysis) alpinsNotes(eyes eyesInOrder, whole audit) []string {
	notes := []string{"TIA is the intended change, SIA the one that came about, and the difference vector what remains. " +
		"A positive angle of error is anticlockwise."}
	aims := target.in(a.Data)
	hasNoAim := func(row int32) bool { return aims.at(row).IsMissing() }
	if aimless := len(eyes.where(hasNoAim).rows); aimless == len(eyes.rows) {
		notes = append(notes, "No column gives a target, so it is zero.")
	} else if aimless > 0 {
		notes = append(notes, "The target is taken for zero in "+say.Plural(aimless, "eye")+" with none.")
	}
	if without := len(eyes.rows) - whole.logIndex.N; without > 0 {
		notes = append(notes, "The index and the angle leave out "+say.Plural(without, "eye")+" whose TIA or SIA is zero.")
	}
	if a.key.before == refractionBefore && refractionBefore.in(a.Data).se == nil {
		notes = append(notes, "The refraction before surgery has no sphere, so its spherical equivalent is taken for zero.")
	}
	if a.key.before == corneaBefore && refractionBefore.isIn(a.Data) {
		notes = append(notes, fmt.Sprintf("--%s %s starts from the refraction.", Before.Flag, ofRefraction))
	}
	return notes
}

// auditLine is one measure of one group.
type auditLine struct {
	group, measure string
	means.Mean
	centroid vector.Vector
	isLog    bool
}

// back undoes the logarithm, if the measure has one.
func (l auditLine) back(x float64) float64 {
	if l.isLog {
		return math.Exp(x)
	}
	return x
}

func auditTable(audits []audit, alpha float64) *page.Table {
	var rows []auditLine
	for _, u := range audits {
		for _, c := range u.vectors() {
			length := means.Of(means.Sample{Values: c.lengths, Patients: c.Patients})
			rows = append(rows, auditLine{group: u.group, measure: c.name, Mean: length, centroid: c.centroid.Vector})
		}
		index := u.logIndex
		index.SD = math.NaN() // of logarithms, it would mislead
		rows = append(rows,
			auditLine{group: u.group, measure: "Correction index", Mean: index, centroid: noVector, isLog: true},
			auditLine{group: u.group, measure: "Angle of error", Mean: u.angle, centroid: noVector},
			auditLine{group: u.group, measure: "Absolute angle", Mean: u.absAngle, centroid: noVector})
	}
	group := page.Texts("group", "", func(i int) string { return rows[i].group })
	if len(audits) > 1 {
		group.Title = "Group"
	}
	interval := func(i int) (low, high float64) {
		low, high = rows[i].Test().Interval(alpha)
		return rows[i].back(low), rows[i].back(high)
	}
	return &page.Table{
		Rows:     len(rows),
		Foremost: []string{"Group", "Measure", "Mean", "Centroid"},
		Columns: slices.Concat([]page.Column{
			group,
			page.Texts("measure", "Measure", func(i int) string { return rows[i].measure }),
			page.Counts("n", "n", func(i int) int { return rows[i].N }),
			page.Numbers("mean", "Mean", 2, func(i int) float64 { return rows[i].back(rows[i].Mean.Mean) }),
			page.Numbers("sd", "SD", 2, func(i int) float64 { return rows[i].SD }),
		}, page.Intervals(alpha, 2, interval), []page.Column{
			page.Texts("", "Centroid", func(i int) string { return contest.Cylinder(rows[i].centroid) }),
			page.Numbers("centroid", "", 3, func(i int) float64 { return rows[i].centroid.Length() }),
			page.Numbers("axis", "", 1, func(i int) float64 { return rows[i].centroid.Axis() }),
		}),
	}
}

func (a *analysis) correctionPlot(u audit) *page.Plot {
	intended, induced := u.tia, u.sia
	eyes := page.Series{Mark: '.', Colour: 1}
	var rows []int32
	for _, eye := range plotted(order.Ascending(intended.lengths)) {
		eyes.Add(intended.lengths[eye], induced.lengths[eye])
		rows = append(rows, intended.rows[eye])
	}
	reach := 1.04 * max(1, slices.Max(eyes.X), slices.Max(eyes.Y))
	exact := page.Series{Name: "as intended; above is overcorrected", Style: page.Dashed, Mark: '-'}
	exact.Segment(0, 0, reach, reach)
	return &page.Plot{
		X: page.Axis{Label: "TIA (D)", Max: reach}, Y: page.Axis{Label: "SIA (D)", Max: reach},
		Series: []page.Series{exact, eyes},
		Cursor: &page.Cursor{
			Last:   len(rows) - 1,
			At:     func(i int) (x, y float64) { return eyes.X[i], eyes.Y[i] },
			Detail: func(i int) page.Detail { return a.eyeDetail(rows[i]) },
		},
	}
}
