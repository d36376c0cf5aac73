package loaders

import (
	"fmt"
	"math"
)

// Role is what a column means. Each is declared once, and compared by address.
type Role struct {
	Name  string // the canonical header, and the name of the role's field
	About string // in words

	// Aliases are the keys of the headers that name the role, apart by spaces.
	Aliases string
	// Ranked says that of two columns the one with the earlier alias is taken.
	// Otherwise two such columns are a question for the user.
	Ranked bool
	// Everyday aliases, such as "size", say nothing in another kind of study.
	Everyday bool
	// Time says when the value is measured, so that "Postop AL" is not the axial length.
	Time Time
	// Earlier is the role of the same quantity measured before surgery, if there is one.
	Earlier *Role

	// Optional says that no main result rests on it, so of two such columns neither is asked about.
	Optional bool
	// Private says that its labels could point to a patient, as a date does.
	Private bool
	// Outcome says that it is what a visit measures. Columns of it at several times become a row for each.
	Outcome bool
	// Fractions such as 6/9 are among its cells, which a spreadsheet may have made into dates.
	Fractions bool

	Label   bool // the cells are names, not numbers
	Repeats bool // any number of columns may have it, and the layout reads them itself
	Derived bool // the layout makes the field, so no column can be given the role

	Low, High float64 // what is physically possible; both 0 for no limit
	Whole     bool    // a count

	// Word reads a cell that is no number, such as "plano". It may be nil.
	Word func(text string) (float64, bool)
	// Mistake says what an impossible value probably is, or returns "". It may be nil.
	Mistake func(x float64) string
	// Read replaces the usual reading of the column. It may be nil.
	Read func(*Sheet, *Column) *Field
}

// Time is when a value is measured.
type Time uint8

// The times.
const (
	AnyTime Time = iota
	BeforeSurgery
	AfterSurgery
)

// The roles that say whose a row is, which any kind of study may list among its own.
var (
	Patient = LabelRole("patient", "patient",
		"patient patientid patid ptid pid participant participantid subject subjectid subj subjid usubjid patientennr "+
			"mrn mrno uhid nhsnumber nhsno hospitalnumber hospitalno hospno chartnumber chartno "+
			"patientno patientnumber patientnr patientcode patno patnr ptno studyid recordid observer "+
			"paciente paziente nhc ipp id pt case caseid patientname name")
	Eye = LabelRole("eye", "eye (OD or OS)",
		"eye laterality side eyeside odos rl rele operatedeye eyeoperated studyeye eyetested testedeye "+
			"auge oeil ojo")
	Lens = LabelRole("lens", "lens model",
		"lens lensmodel iolmodel ioltype lenstype iolname iol model implant linse")
	Surgeon = LabelRole("surgeon", "surgeon",
		"surgeon surgeonid surgeonname consultant operator doctor operateur chirurg")
	Visit = &Role{
		Name: "visit", About: "visit or condition",
		Aliases: "visit visitname visitid visitno visitnumber timepoint redcapeventname eventname event " +
			"session occasion visitdate dateofvisit refractiondate dateofrefraction followupdate " +
			"examdate testdate time date",
		Ranked: true, Label: true, Time: AfterSurgery,
	}
	Group = LabelRole("group", "group",
		"group arm cohort treatment gruppe condition")
)

// The roles that every kind of study has without listing them.
var (
	// Ignore is the role of a column that the analysis does not use.
	Ignore = &Role{Name: "ignore", About: "not used", Repeats: true}
	// FileName is the field that stacked files gain.
	FileName = &Role{Name: "file", About: "file", Label: true, Derived: true}
)

// LabelRole declares a role whose cells are names. The most telling alias comes first.
func LabelRole(name, about, aliases string) *Role {
	return &Role{Name: name, About: about, Aliases: aliases, Ranked: true, Label: true}
}

func (r *Role) limited() bool { return r.Low != r.High }

// Check says why a value is impossible for the role, or returns nil. A missing value is possible.
func (r *Role) Check(x float64) error {
	switch {
	case !r.limited() || math.IsNaN(x):
		return nil
	case r.Whole && x != math.Trunc(x):
		return fmt.Errorf("%s must be a whole number", r.About)
	case x >= r.Low && x <= r.High:
		return nil
	case r.Mistake != nil && r.Mistake(x) != "":
		return fmt.Errorf("impossible %s: %s", r.About, r.Mistake(x))
	case r.Whole && x < r.Low:
		return fmt.Errorf("%s must be at least %g", r.About, r.Low)
	}
	return fmt.Errorf("impossible %s: it must be from %g to %g", r.About, r.Low, r.High)
}
