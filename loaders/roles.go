package loaders

import (
	"fmt"
	"slices"
	"strings"
)

// Role is what a column means.
type Role string

// The roles. Their names are the canonical headers.
const (
	Patient Role = "patient"
	Eye     Role = "eye"
	Lens    Role = "lens"
	Surgeon Role = "surgeon"
	Visit   Role = "visit"
	Group   Role = "group"

	SEQ      Role = "seq"
	Sphere   Role = "sphere"
	Cylinder Role = "cylinder"
	AL       Role = "al"
	K        Role = "k"
	K1       Role = "k1"
	K2       Role = "k2"
	R1       Role = "r1"
	R2       Role = "r2"
	ACD      Role = "acd"
	LT       Role = "lt"
	IOLPower Role = "iol_power"
	PreopSEQ Role = "preop_seq"
	BCVA     Role = "bcva"
	Followup Role = "followup_days"

	Formula   Role = "formula" // a formula's values, or in the long layout the formulas' names
	Error     Role = "error"
	Predicted Role = "predicted"

	LogMAR       Role = "logmar"
	LogVA        Role = "logva"
	Decimal      Role = "decimal"
	Snellen      Role = "snellen"
	Level        Role = "level"
	Correct      Role = "correct"
	Trials       Role = "trials"
	Incorrect    Role = "incorrect"
	Alternatives Role = "alternatives"

	Ignore Role = "ignore"

	// Stimulus and FileName are fields that the loader makes.
	Stimulus Role = "stimulus"
	FileName Role = "file"
)

// roleSpec describes a role. Aliases are keys, the most telling first.
type roleSpec struct {
	role      Role
	about     string
	kind      Kind    // "" for both
	low, high float64 // what is physically possible; both 0 for a label
	aliases   string
}

var roleSpecs = []roleSpec{
	{Patient, "patient", "", 0, 0, "patient patientid patid ptid pid participant participantid subject subjectid subj mrn hospitalnumber hospitalno patientno patientnumber patientnr studyid observer id pt case caseid patientname name"},
	{Eye, "eye (OD or OS)", "", 0, 0, "eye laterality side odos operatedeye auge oeil ojo"},
	{Lens, "lens model", "", 0, 0, "lens lensmodel iolmodel ioltype lenstype iolname iol model implant linse"},
	{Surgeon, "surgeon", "", 0, 0, "surgeon surgeonid surgeonname consultant operator doctor operateur chirurg"},
	{Visit, "visit or condition", Acuity, 0, 0, "visit visitid visitno visitnumber timepoint session occasion visitdate time date"},
	{Group, "group", "", 0, 0, "group arm cohort treatment gruppe condition"},
	{SEQ, "achieved spherical equivalent", Refraction, -25, 25, "seq se sphericalequivalent spheq sphequiv mrse refraction ref refractionse refractionseq serefraction seqrefraction rx outcome"},
	{Sphere, "achieved sphere", Refraction, -25, 25, "sphere sph sphare refractionsphere"},
	{Cylinder, "achieved cylinder", Refraction, -15, 15, "cylinder cyl zylinder zyl refractioncylinder"},
	{AL, "axial length", Refraction, 14, 40, "al axl axiallength axial achslange"},
	{K, "mean keratometry", Refraction, 28, 65, "k km kmean meank avgk kavg averagek kave keratometry meankeratometry"},
	{K1, "flat keratometry", Refraction, 28, 65, "k1 flatk kflat kf keratometry1"},
	{K2, "steep keratometry", Refraction, 28, 65, "k2 steepk ksteep ks keratometry2"},
	{R1, "first corneal radius", Refraction, 5, 12, "r1 radius1 flatr rflat r rm rmean radius cornealradius"},
	{R2, "second corneal radius", Refraction, 5, 12, "r2 radius2 steepr rsteep"},
	{ACD, "anterior chamber depth", Refraction, 1, 6.5, "acd anteriorchamberdepth acdepth vkt"},
	{LT, "lens thickness", Refraction, 2, 7.5, "lt lensthickness clt"},
	{IOLPower, "implanted power", Refraction, -20, 60, "iolpower implantedpower implantediolpower poweriol lenspower implantpower powerimplanted piol power iolp"},
	{PreopSEQ, "refraction before surgery", Refraction, -40, 30, ""},
	{BCVA, "corrected acuity", Refraction, -0.5, 3.1, "bcva cdva bcdva bscva va visualacuity correctedacuity bcvalogmar cdvalogmar logmarbcva bcvadecimal cdvadecimal bcvasnellen"},
	{Followup, "follow-up", Refraction, 0, 36500, "followup followuptime fu dayspostop"},
	{Formula, "a formula", Refraction, 0, 0, "formula formulaname method calculator formel"},
	{Error, "a formula's prediction error", Refraction, 0, 0, ""},
	{Predicted, "a formula's predicted refraction", Refraction, 0, 0, ""},
	{LogMAR, "stimulus in logMAR", Acuity, -1.5, 3.5, "logmar logmarlevel sizelogmar stimuluslogmar levellogmar"},
	{LogVA, "stimulus in LogVA", Acuity, -3.5, 1.5, "logva"},
	{Decimal, "stimulus as decimal acuity", Acuity, 0.0003, 32, "decimal decimalacuity decimalva visus"},
	{Snellen, "stimulus as a Snellen fraction", Acuity, 0.0003, 32, "snellen snellenacuity"},
	{Level, "stimulus level", Acuity, -1e9, 1e9, "level stimulus stimuluslevel stimlevel intensity size stimsize stimulussize lettersize x"},
	{Correct, "right answers", Acuity, 0, 1e9, "correct ncorrect numcorrect totalcorrect numbercorrect corr iscorrect right nright hits hit success successes acc accuracy response"},
	{Trials, "trials", Acuity, 0, 1e9, "trials ntrials numtrials totaltrials totalattempt totalattempts attempts presentations ntotal total n"},
	{Incorrect, "wrong answers", Acuity, 0, 1e9, "incorrect nincorrect numincorrect totalincorrect wrong nwrong misses"},
	{Alternatives, "answers to choose from", Acuity, 2, 1000, "alternatives nalternatives nafc afc choices nchoices"},
	{Ignore, "not used", "", 0, 0, ""},
}

// stimuli are the stimulus roles, in order of preference.
var stimuli = []Role{LogMAR, LogVA, Decimal, Snellen, Level}

// Roles lists the roles that a user may assign.
func Roles() []Role {
	roles := make([]Role, len(roleSpecs))
	for i, spec := range roleSpecs {
		roles[i] = spec.role
	}
	return roles
}

func (r Role) spec() roleSpec {
	for _, spec := range roleSpecs {
		if spec.role == r {
			return spec
		}
	}
	return roleSpec{}
}

// About says in words what the role is.
func (r Role) About() string { return r.spec().about }

func (r Role) isLabel() bool {
	return r == Patient || r == Eye || r == Lens || r == Surgeon || r == Visit || r == Group
}

func (r Role) isFormula() bool { return r == Formula || r == Error || r == Predicted }

// Check says why a value is impossible for the role, or returns nil.
func (r Role) Check(x float64) error { return r.spec().check(x) }

func (s roleSpec) check(x float64) error {
	if s.low == s.high || x != x {
		return nil
	}
	counts := s.role == Correct || s.role == Trials || s.role == Incorrect || s.role == Alternatives
	switch {
	case counts && x != float64(int64(x)):
		return fmt.Errorf("%s must be a whole number", s.about)
	case x >= s.low && x <= s.high:
		return nil
	case strings.HasSuffix(s.about, "keratometry") && R1.Check(x) == nil:
		return fmt.Errorf("impossible %s: that is a radius in mm (are K and r swapped?)", s.about)
	case strings.HasSuffix(s.about, "radius") && x >= 28 && x <= 65:
		return fmt.Errorf("impossible %s: that is a power in D (are K and r swapped?)", s.about)
	case counts && x < s.low:
		return fmt.Errorf("%s must be at least %g", s.about, s.low)
	}
	return fmt.Errorf("impossible %s: it must be from %g to %g", s.about, s.low, s.high)
}

// Assignment gives a column a role. The column is its header, or #3 for the third.
type Assignment struct {
	Role   Role
	Column string
}

// ParseAssignment reads ROLE=HEADER.
func ParseAssignment(text string) (Assignment, error) {
	name, column, found := strings.Cut(text, "=")
	var names []string
	for _, role := range Roles() {
		if names = append(names, string(role)); found && Key(name) == Key(string(role)) {
			return Assignment{role, strings.TrimSpace(column)}, nil
		}
	}
	return Assignment{}, fmt.Errorf("write ROLE=HEADER, where ROLE is one of %s", strings.Join(names, ", "))
}

func (a Assignment) String() string { return string(a.Role) + "=" + a.Column }

// Names reports whether the assignment is for the column with this header and position, from 0.
func (a Assignment) Names(header string, position int) bool {
	return a.Column == fmt.Sprintf("#%d", position+1) || a.Column == header || Key(header) != "" && Key(a.Column) == Key(header)
}

// Reassign gives one column a role, in place of what was said before about that
// column or, if only one column can have it, about that role.
func Reassign(before []Assignment, columns []Mapping, position int, role Role) []Assignment {
	added := Assignment{role, columns[position].Header}
	for i, other := range columns {
		if i != position && added.Names(other.Header, i) || Key(added.Column) == "" {
			added.Column = fmt.Sprintf("#%d", position+1)
		}
	}
	return append(slices.DeleteFunc(slices.Clone(before), func(a Assignment) bool {
		return a.Names(columns[position].Header, position) || a.Role == role && role != Ignore && !role.isFormula()
	}), added)
}
