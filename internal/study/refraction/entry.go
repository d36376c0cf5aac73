package refraction

import (
	"errors"
	"math"
	"slices"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/iol"
)

// EntryRoles are the measurements that are saved of an eye, in the order of their columns.
var EntryRoles = []*loaders.Role{AL, K1, K2, ACD, IOLPower, SEQ}

// savedRoles are the columns of a new file of entries.
var savedRoles = slices.Concat(
	[]*loaders.Role{loaders.Patient, loaders.Eye, loaders.Lens}, EntryRoles, []*loaders.Role{aConstant})

// Entry is one operated eye as typed in.
type Entry struct {
	Patient, Eye, Lens string
	// Values holds what is known. A sphere and cylinder stand for the spherical
	// equivalent, and a mean K for both.
	Values map[*loaders.Role]float64
}

// value is a measurement as typed or as derived, or NaN.
func (e Entry) value(role *loaders.Role) float64 {
	if x, given := e.Values[role]; given {
		return x
	}
	switch role {
	case SEQ:
		return e.value(Sphere) + e.Values[Cylinder]/2
	case K1, K2:
		return e.value(K)
	}
	return math.NaN()
}

// aConstant is the one that the settings give the entry's lens, or NaN.
func (e Entry) aConstant(s study.Settings) float64 {
	return Constant.In(s).apply(iol.SRKT(), e.Lens).constant
}

// ToSave is the entry as a file takes it.
func (e Entry) ToSave(s study.Settings) (store.Entry, error) {
	if e.Patient == "" {
		return store.Entry{}, store.ErrNoPatient
	}
	saved := store.Entry{
		Layout: Kind{}.Layout(s),
		Labels: map[*loaders.Role]string{
			loaders.Patient: e.Patient, loaders.Eye: loaders.EyeLabel(e.Eye), loaders.Lens: e.Lens,
		},
		Fit: func(file *loaders.Ledger) (store.Fitted, error) { return e.fit(file.Has, s) },
	}
	if s.Has(KIndex.Setting) {
		saved.Extra = []*loaders.Role{kIndexRole}
	}
	return saved, nil
}

func (e Entry) fit(has func(*loaders.Role) bool, s study.Settings) (store.Fitted, error) {
	if !has(AL) && !has(IOLPower) {
		return store.Fitted{}, errors.New("its columns are not those of this check: none is the length or the power")
	}
	row := e.row(KIndex.In(s))
	row[aConstant] = store.Number(e.aConstant(s))
	for _, role := range []*loaders.Role{K1, K2, K} {
		if s.Has(KIndex.Setting) && !has(kIndexRole) && row[role] != "" {
			row[role] += indexMark + row[kIndexRole]
		}
	}
	holds := map[*loaders.Role]bool{
		K1:  has(K) || has(r1),
		K2:  has(K) || has(r1),
		SEQ: has(Sphere) && has(Cylinder),
	}
	for _, role := range EntryRoles {
		if row[role] != "" && !has(role) && !holds[role] {
			return store.Fitted{}, store.NoColumn(role)
		}
	}
	if has(r1) && !has(r2) {
		row[r1] = store.Number((iol.Radius(e.value(K1), KIndex.In(s)) + iol.Radius(e.value(K2), KIndex.In(s))) / 2)
	}
	fitted := store.Fitted{Rows: []store.Row{row}}
	if row[aConstant] != "" && !has(aConstant) {
		fitted.Notice = "The file has no column for the A-constant, so that is not saved."
	}
	return fitted, nil
}

// row gives the measurements in each form that a file can have them in.
func (e Entry) row(index float64) store.Row {
	values := map[*loaders.Role]float64{
		K:          (e.value(K1) + e.value(K2)) / 2,
		r1:         iol.Radius(e.value(K1), index),
		r2:         iol.Radius(e.value(K2), index),
		kIndexRole: index,
		Sphere:     e.value(SEQ) - e.Values[Cylinder]/2,
		Cylinder:   e.Values[Cylinder],
	}
	for _, role := range EntryRoles {
		values[role] = e.value(role)
	}
	row := store.Row{}
	for role, x := range values {
		row[role] = store.Number(x)
	}
	return row
}
