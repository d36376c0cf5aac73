package tui_test

import "testing"

func TestAChartStudy(t *testing.T) {
	atBothSizes(t, options("sample:chart"), func(u *user) {
		u.types("", "chart (synthetic)", "by lens", "Welch test", "of 18 pairs", "EDOF vs Monofocal at UDVA")
		u.types("j"+right, "EDOF vs Trifocal at CDVA")
		u.types("\t ", "[ ] EDOF", "column 1 of 1")
		u.types("/UDVA"+enter+" ", "[ ] UDVA", "Trifocal at CDVA.")
		u.types("1m0.1"+enter, "non-inferior")
		u.types(":defocus"+enter, "[Defocus]", "epth of focus")
	})
}

func TestAFileWithRefractionsAndAcuitiesOffersBothStudies(t *testing.T) {
	u := sit(t, 120, 40, options("sample:biometry"))
	u.types("", "HC test of SDs", "chart: biometry")
	u.clicks("chart: biometry", "Welch test")
}
