package refraction

import (
	"slices"

	"iolbench/internal/rx"
	"iolbench/loaders"
)

// What is physically possible for a cornea.
const (
	leastK, greatestK = 28, 65 // D
	leastR, greatestR = 5, 12  // mm
)

// The A-constants that a real lens can have.
const leastA, greatestA = 108, 128

// The outcome of surgery.
var (
	SEQ = &loaders.Role{
		Name: "seq", About: "achieved spherical equivalent",
		Aliases: "seq se sphericalequivalent sphericalequiv sphereequivalent spheq sphequiv mrse mrseq " +
			"refraction ref rx outcome refractiveoutcome equivalenteesferico equivalentspherique spharischesaquivalent",
		Low: -rx.MostSphere, High: rx.MostSphere, Time: loaders.AfterSurgery, Outcome: true,
		Earlier: preopSEQ, Word: sphericalEquivalent,
	}
	Sphere = &loaders.Role{
		Name: "sphere", About: "achieved sphere",
		Aliases: "sphere sph sphare esfera sfera",
		Low:     -rx.MostSphere, High: rx.MostSphere, Time: loaders.AfterSurgery, Outcome: true, Word: rx.SphereAlone,
	}
	Cylinder = &loaders.Role{
		Name: "cylinder", About: "achieved cylinder",
		Aliases: "cylinder cyl zylinder zyl cilindro cylindre",
		Low:     -rx.MostCylinder, High: rx.MostCylinder, Time: loaders.AfterSurgery, Outcome: true, Word: rx.NoCylinder,
	}
	bcva = &loaders.Role{
		Name: "bcva", About: "corrected acuity",
		Aliases: "bcva cdva bcdva bscva va visualacuity correctedacuity bcvalogmar cdvalogmar " +
			"logmarbcva bcvadecimal cdvadecimal bcvasnellen",
		Low: -0.5, High: 3.1, Time: loaders.AfterSurgery, Optional: true, Read: readBCVA,
	}
	vertex = &loaders.Role{
		Name: "vertex", About: "vertex distance of the refraction",
		Aliases: "vertex vertexdistance backvertexdistance bvd vd hsa",
		Low:     0, High: 30, Optional: true,
	}
)

// What is known before surgery.
var (
	AL = biometry("al", "axial length", 14, 40, "al axl axiallength axial achslange")

	K = keratometry("k", "mean keratometry",
		"k km kmean meank avgk kavg averagek kave keratometry meankeratometry")
	K1 = keratometry("k1", "flat keratometry", "k1 flatk kflat kf keratometry1")
	K2 = keratometry("k2", "steep keratometry", "k2 steepk ksteep ks keratometry2")

	r1 = radius("r1", "first corneal radius", "r1 radius1 flatr rflat r rm rmean radius cornealradius")
	r2 = radius("r2", "second corneal radius", "r2 radius2 steepr rsteep")

	ACD = biometry("acd", "anterior chamber depth", 1, 6.5, "acd anteriorchamberdepth acdepth vkt")

	lensThickness = &loaders.Role{
		Name: "lt", About: "lens thickness", Aliases: "lt lensthickness clt",
		Low: 2, High: 7.5, Time: loaders.BeforeSurgery, Optional: true,
	}

	IOLPower = biometry("iol_power", "implanted power", -20, 60,
		"iolpower implantedpower implantediolpower poweriol lenspower implantpower "+
			"powerimplanted piol power iolp implantediol")

	aConstant = &loaders.Role{
		Name: "a_constant", About: "A-constant, used with --zero=false",
		Aliases: "aconstant aconst aconstante akonstante",
		Ranked:  true, Low: leastA, High: greatestA,
	}

	preopSEQ = &loaders.Role{
		Name: "preop_seq", About: "refraction before surgery",
		Low: -40, High: 30, Time: loaders.BeforeSurgery, Optional: true, Word: sphericalEquivalent,
	}

	// targetSEQ has no time, since "postop target" names it as well as "preop target" does.
	targetSEQ = &loaders.Role{
		Name: "target", About: "target refraction, for an audit",
		Aliases: "target targetse targetseq targetref targetsphericalequivalent setarget seqtarget aim zielrefraktion",
		Low:     -15, High: 10, Optional: true, Everyday: true, Word: rx.Plano,
	}
)

// The columns that a file has for each of its formulas.
var (
	// formulaRole is that of a formula's errors or predictions, while it is not
	// known which, and in the long layout that of the formulas' names.
	formulaRole = &loaders.Role{
		Name: "formula", About: "a formula",
		Aliases: "formula formulaname method calculator formel",
		Repeats: true, Outcome: true, Word: rx.Plano,
	}
	errorRole = &loaders.Role{
		Name: "error", About: "a formula's prediction error",
		Repeats: true, Outcome: true,
	}
	reversedRole = &loaders.Role{
		Name: "reversed_error", About: "a formula's error as predicted minus achieved",
		Repeats: true, Outcome: true,
	}
	predictedRole = &loaders.Role{
		Name: "predicted", About: "a formula's predicted refraction",
		Repeats: true, Word: rx.Plano,
	}
)

var roles = slices.Concat([]*loaders.Role{
	loaders.Patient, loaders.Eye, loaders.Lens, lensModel, loaders.Surgeon, loaders.Visit, loaders.Group,
	SEQ, Sphere, Cylinder, AL, K, K1, K2, r1, r2, ACD, lensThickness, IOLPower,
	kIndexRole, aConstant, preopSEQ, targetSEQ, bcva, vertex,
	formulaRole, errorRole, reversedRole, predictedRole,
}, loaders.CalendarRoles)

func biometry(name, about string, low, high float64, aliases string) *loaders.Role {
	return &loaders.Role{
		Name: name, About: about, Aliases: aliases,
		Low: low, High: high, Time: loaders.BeforeSurgery,
	}
}

func keratometry(name, about, aliases string) *loaders.Role {
	role := biometry(name, about, leastK, greatestK, aliases)
	role.Mistake = swapped("a radius in mm", leastR, greatestR)
	role.Word = markedPower
	return role
}

func radius(name, about, aliases string) *loaders.Role {
	role := biometry(name, about, leastR, greatestR, aliases)
	role.Mistake = swapped("a power in D", leastK, greatestK)
	return role
}

// swapped recognises a cornea's power in the place of its radius, or the other way round.
func swapped(what string, low, high float64) func(float64) string {
	return func(x float64) string {
		if x < low || x > high {
			return ""
		}
		return "that is " + what + " (are K and r swapped?)"
	}
}

// sphericalEquivalent reads a whole refraction from one cell. With no sign on its cylinder, 6/9 would be one.
func sphericalEquivalent(text string) (float64, bool) {
	r, ok := rx.Parse(text)
	return r.Sphere + r.Cylinder/2, ok && !r.IsUnsigned && !(r.Axis > 180)
}

func holdsFormula(c *loaders.Column) bool {
	return c.Role == formulaRole || holdsErrors(c) || c.Role == predictedRole
}

func holdsErrors(c *loaders.Column) bool { return c.Role == errorRole || c.Role == reversedRole }
