package refraction

import "iolbench/internal/page"

// holladay2021 is the source of the statistical methods. Comments call it "the paper".
var holladay2021 = page.Source{
	Citation: "Holladay et al. 2021",
	Reference: "Holladay JT, Wilcox RR, Koch DD, Wang L. Review and recommendations for " +
		"univariate statistical analysis of spherical equivalent prediction error for IOL " +
		"power calculations. J Cataract Refract Surg 2021;47:65-77.",
}

// formulaSources are those of the computed formulas, by name.
var formulaSources = map[string]page.Source{
	"SRK/T": {
		Citation: "Retzlaff et al. 1990",
		Reference: "Retzlaff JA, Sanders DR, Kraff MC. Development of the SRK/T intraocular lens " +
			"implant power calculation formula. J Cataract Refract Surg 1990;16:333-340.",
	},
	"Holladay 1": {
		Citation: "Holladay et al. 1988",
		Reference: "Holladay JT, Prager TC, Chandler TY, Musgrove KH, Lewis JW, Ruiz RS. A three-part " +
			"system for refining intraocular lens power calculations. J Cataract Refract Surg 1988;14:17-24.",
	},
	"Hoffer Q": {
		Citation: "Hoffer 1993",
		Reference: "Hoffer KJ. The Hoffer Q formula: a comparison of theoretic and regression " +
			"formulas. J Cataract Refract Surg 1993;19:700-712.",
	},
	"Haigis": {
		Citation: "Haigis et al. 2000",
		Reference: "Haigis W, Lege B, Miller N, Schneider B. Comparison of immersion ultrasound " +
			"biometry and partial coherence interferometry for intraocular lens calculation " +
			"according to Haigis. Graefes Arch Clin Exp Ophthalmol 2000;238:765-773.",
	},
	"T2": {
		Citation: "Sheard et al. 2010",
		Reference: "Sheard RM, Smith GT, Cooke DL. Improving the prediction accuracy of the SRK/T " +
			"formula: the T2 formula. J Cataract Refract Surg 2010;36:1829-1834.",
	},
	"Castrop": {
		Citation: "Langenbucher et al. 2021",
		Reference: "Langenbucher A, Szentm\u00e1ry N, Cayless A, et al. Considerations on the Castrop formula " +
			"for calculation of intraocular lens power. PLoS One 2021;16:e0252102.",
	},
}

var wang2011 = page.Source{
	Citation: "Wang et al. 2011",
	Reference: "Wang L, Shirayama M, Ma XJ, Kohnen T, Koch DD. Optimizing intraocular lens power " +
		"calculations in eyes with axial lengths above 25.0 mm. J Cataract Refract Surg 2011;37:2018-2027.",
}
