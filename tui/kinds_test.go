package tui_test

import "testing"

func TestAChartStudy(t *testing.T) {
	atBothSizes(t, options("sample:chart"), func(u *user) {
		u.types("", "chart (synthetic)", "by lens", "Welch test", "of 18 pairs", "EDOF vs Monofocal at UDVA")
		u.types("j"+right, "EDOF vs Trifocal at CDVA")
		u.types("\t ", "[ ] EDOF", "column 1 of 1")
		u.types("/UDVA"+enter+" ", "[ ] UDVA", "Trifocal at CDVA.")
		u.types("1=0.1"+enter, "non-inferior")
		u.types(":defocus"+enter, "[Defocus]", "epth of focus")
	})
}

func TestAFileWithRefractionsAndAcuitiesOffersBothStudies(t *testing.T) {
	u := sit(t, 120, 40, options("sample:biometry"))
	u.types("", "HC test of SDs", "chart: biometry")
	u.clicks("chart: biometry", "Welch test")
}

func TestAnAstigmatismStudy(t *testing.T) {
	atBothSizes(t, options("sample:toric"), func(u *user) {
		u.types("", "toric (synthetic)", "bootstrap-t of MAE", "Measured back has the lowest MAE")
		u.types("E", "800 eyes", "clustered")
		u.types(":vectors"+enter, "[Vectors]", "centroid 0.0", "95% of eyes", "(line ")
		u.types("jjj", "Front only (4/4", "centroid 0.3")
		u.types(enter, "What the file says")
	})
}
