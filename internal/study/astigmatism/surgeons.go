package astigmatism

import (
	"iolbench/internal/page"
	"iolbench/loaders"
	"iolbench/stats/vector"
)

// addSurgeons adds what the incisions did to the cornea, if the data have it before and after.
func (a *analysis) addSurgeons(p *page.Page, eyes eyesInOrder) error {
	before, after := a.key.reader(a.Data, corneaBefore), a.key.reader(a.Data, corneaAfter)
	induced := func(row int32) vector.Vector { return after(row).Minus(before(row)) }
	if eyes = eyes.where(func(row int32) bool { return !induced(row).IsMissing() }); len(eyes.rows) == 0 {
		return nil
	}
	rows := []*cloud{eyes.cloud("all", induced)}
	if a.Data.Has(loaders.Surgeon) {
		surgeons, err := a.Grouping(loaders.Surgeon.Name)
		if err != nil {
			return err
		}
		for label, own := range a.eachGroup(eyes, surgeons) {
			rows = append(rows, own.cloud(label, induced))
		}
	}
	const title = "Astigmatism induced in the cornea, in D"
	p.Parts = append(p.Parts, page.Part{Name: "surgeons", Title: title, Table: cloudTable("surgeon", rows, a.Alpha())})
	p.Parts = append(p.Parts, a.plotParts("induced", title, rows)...)
	p.Advice = append(p.Advice, "A toric calculator wants a surgeon's centroid, and not the mean length. "+
		"It holds for one place of incision: --where takes one, and --mirror brings left eyes into line with right ones.")
	p.Methods.Say("Each surgeon's induced astigmatism was the centroid of the change in keratometry.")
	return nil
}
