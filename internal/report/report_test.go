package report_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/report"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

var kit = studytest.Kit{Kinds: study.Catalogue{refraction.Kind{}, acuity.Kind{}}}

var strict = report.Options{Strict: true}

func assemble(t *testing.T, s *study.Study, o report.Options, flags ...string) *page.Report {
	t.Helper()
	r, err := report.Assemble(t.Context(), s, kit.Settings(t, flags...), o)
	testkit.Must(t, err)
	return r
}

func sectionsOf(r *page.Report) string {
	var views []string
	for _, section := range r.Pages {
		views = append(views, section.View)
	}
	return strings.Join(views, " ")
}

func TestSectionsFollowTheirOwnPlaces(t *testing.T) {
	content := string(synth.Acuity(3, 3, 1))
	r := assemble(t, kit.Open(t, content), strict, "resamples=99")
	if got := sectionsOf(r); got != "thresholds matrix pairs stepup groups sensitivity curves power data" {
		t.Errorf("the sections are %s", got)
	}
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	testkit.Contains(t, fmt.Sprint(r.Facts), "No change view no eye was tested twice", digest, "--resamples 99")
	if len(r.Findings) != 5 || r.Findings[0] != "All 36 rows were analysed." || r.Findings[1] != r.Pages[0].Finding {
		t.Errorf("the findings are %q", r.Findings)
	}
}

func TestTheMethodsAreThoseOfTheSectionsBuilt(t *testing.T) {
	const groups = "Cochran-Mantel-Haenszel"
	s := kit.Open(t, string(synth.Acuity(3, 3, 1)))
	both, one := assemble(t, s, strict), assemble(t, s, strict, "where=group=monofocal")
	testkit.Contains(t, both.Methods, groups, "All 36 rows were analysed")
	testkit.Contains(t, fmt.Sprint(both.References), "Landis")
	testkit.Contains(t, one.Methods, "Of 36 rows, 18 were analysed", "The filter was: group=monofocal")
	testkit.Lacks(t, one.Methods+fmt.Sprint(one.References), groups, "Landis", "previous visit")
}

func TestASettingThatNoSectionUses(t *testing.T) {
	s := kit.Open(t, string(synth.Acuity(3, 0, 1)))
	for _, flag := range []string{"include=logva>0", "strata=0:1:0.5", "cells=p", "sort=p", "sheet=Data"} {
		name, _, _ := strings.Cut(flag, "=")
		_, err := report.Assemble(t.Context(), s, kit.Settings(t, flag), strict)
		if !study.IsUsageError(err) || !strings.Contains(err.Error(), "--"+name+" does not apply") {
			t.Errorf("%s: %v", flag, err)
		}
		lenient := assemble(t, s, report.Options{}, flag)
		testkit.Lacks(t, fmt.Sprint(lenient.Facts, lenient.Pages[0].Basis), "--"+name, "include")
	}
}

func TestALongTableSaysWhereItStops(t *testing.T) {
	s := kit.Open(t, string(synth.Errors(synth.Spheric[:2], 1200, 1)))
	for format, want := range map[string]int{"html": 1000, "docx": 100, "xlsx": 1200} {
		r := assemble(t, s, report.Options{Format: format}, "resamples=19", "alpha=0.5")
		eyes := r.Pages[slices.IndexFunc(r.Pages, func(p *page.Page) bool { return p.View == "eyes" })].Parts[0]
		if eyes.Table.Rows != want || strings.Contains(eyes.Title, "00 of 1,200 rows") == (want == 1200) {
			t.Errorf("%d rows under %q", eyes.Table.Rows, eyes.Title)
		}
	}
}

func TestCancellingAnywhereGivesACleanError(t *testing.T) {
	for flags, files := range map[string][]string{
		"only=SRK/T,T2 by=lens": {studytest.WithFewSurgeons(synth.Biometry(80, 1))},
		"":                      {string(synth.Acuity(2, 2, 1)), string(synth.Acuity(2, 2, 2))},
	} {
		opened := kit.Open(t, files...)
		settings := kit.Settings(t, strings.Fields(flags+" resamples=19 alpha=0.5")...)
		runs := testkit.CancelAtEveryCheck(t, func(ctx context.Context) error {
			_, err := report.Assemble(ctx, &study.Study{Kind: opened.Kind, Data: opened.Data}, settings, strict)
			return err
		})
		t.Logf("cancelled at each of %d checks", runs)
		if runs < len(opened.Views()) {
			t.Errorf("only %d checks of the context", runs)
		}
	}
}
