package study_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

// trials are, for each setting, a value that should change a result, then any flags that it needs.
var trials = map[string]string{
	"adjust": "bonferroni", "alpha": "0.2", "metric": "within:0.25", "test": "sc", "resamples": "499 metric=mae",
	"by": "group", "cells": "p", "order": "name", "axis": "linear", "zoom": "true", "overlay": "true",
	"x": "k", "y": "lt", "difference": "0.1", "power": "0.95", "sd": "1", "correlation": "0.5",
	"kurtosis": "9", "pair": "SRK/T,Haigis", "strata": "0:0.2:0.1",
	"include": "al>23", "zero": "true", "eyes": "both", "max-error": "0.5", "constant": "A=118",
	"folds": "5", "margin": "0.05", "haigis": "three", "k-index": "1.332", "guess": "1/2", "lapse": "0.05", "link": "probit",
}

func studiesOfEachKind(t *testing.T) []*study.Study {
	// Each has a column "group" that is not the one by which it is divided by default.
	eyes := strings.Replace(string(synth.Biometry(400, 1)), "patient,eye,", "patient,group,", 1)
	answers := strings.Replace(string(synth.Acuity(12, 12, 1)), "group", "lens", 1)
	var visits []string
	for i, line := range strings.Split(strings.TrimSpace(answers), "\n")[1:] {
		visits = append(visits, fmt.Sprintf("%s,%d,1", line, i/6%3), fmt.Sprintf("%s,%d,2", line, i/6%3))
	}
	header, _, _ := strings.Cut(answers, "\n")
	return []*study.Study{
		kit.Open(t, eyes),
		kit.Open(t, header+",site,visit\n"+strings.Join(visits, "\n")),
	}
}

// A setting is either refused, or it changes what the view gives.
func TestNoSettingIsIgnored(t *testing.T) {
	for _, s := range studiesOfEachKind(t) {
		everywhere := slices.Concat(study.Universal(), s.Kind.Profile().Settings)
		for _, view := range s.Views() {
			for _, setting := range kit.Kinds.Settings() {
				if !slices.Contains(everywhere, setting) || slices.Contains(view.Settings, setting) {
					checkHonouredOrRefused(t, s, view, setting)
				}
			}
		}
	}
}

func checkHonouredOrRefused(t *testing.T, s *study.Study, view study.View, setting *study.Setting) {
	value, needs, _ := strings.Cut(trials[setting.Flag], " ")
	if value == "" {
		value = setting.Choices[0].Value
	}
	if _, err := s.Data.Find(value); setting == study.By.Setting && err != nil {
		value = "site"
	}
	others := kit.Settings(t, strings.Fields(needs+" resamples=19")...).Only(view.Settings)
	if !others.Has(contest.Metric.Setting) && setting != study.Resamples.Setting && view.Name != "ranking" {
		others = study.Settings{}
	}
	given, err := others.With(setting, value)
	testkit.Must(t, err)
	with, err := s.Show(t.Context(), view, given)
	if !slices.Contains(view.Settings, setting) {
		if !study.IsUsageError(err) || !strings.Contains(err.Error(), "--"+setting.Flag+" does not apply") {
			t.Errorf("%s does not declare --%s, and gave %v", view.Name, setting.Flag, err)
		}
		return
	}
	testkit.Must(t, err)
	without, err := s.Show(t.Context(), view, others)
	testkit.Must(t, err)
	if studytest.Dump(with) == studytest.Dump(without) {
		t.Errorf("%s declares --%s, and %s changes nothing", view.Name, setting.Flag, value)
	}
}

func TestASettingWithNothingToActOnIsRefused(t *testing.T) {
	errors := kit.Open(t, string(synth.Errors(synth.Spheric[:3], 20, 1)), string(synth.Errors(synth.Spheric[:3], 20, 2)))
	answers := kit.Open(t, string(synth.Acuity(3, 3, 1)))
	for _, c := range []struct {
		study             *study.Study
		view, flags, want string
	}{
		{answers, "pairs", "include=logva>0", "a study of acuity has no such setting"},
		{answers, "matrix", "by=group", "this view shows no groups"},
		{errors, "normality", "by=file", "the normality view does not use it; it is for summary, cohort"},
		{errors, "pairs", "test=nemenyi adjust=bh", "familywise already"},
		{errors, "pairs", "resamples=99", "needs no resamples"},
		{errors, "groups", "adjust=romano-wolf", "resamples that all the tests share"},
		{errors, "stepup", "metric=mae overlay", "--overlay does not apply"},
		{errors, "summary", "haigis=three", "Haigis cannot be computed"},
		{errors, "summary", "k-index=1.332", "no formula can be computed"},
		{errors, "summary", "constant=A=119", "SRK/T cannot be computed"},
		{errors, "summary", "sheet=Data", "no file is a workbook"},
	} {
		_, err := kit.TryShow(t, c.study, c.view, strings.Fields(c.flags)...)
		if !study.IsUsageError(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: %v", c.view, c.flags, err)
		}
	}
}

// The workbench keeps settings from view to view. Those that a view does not use must not show in it.
func TestBuildSetsAsideWhatAViewDoesNotUse(t *testing.T) {
	s := kit.Open(t, string(synth.Errors(synth.Spheric[:3], 20, 1)))
	view, err := s.View("summary")
	testkit.Must(t, err)
	built, err := s.Build(t.Context(), view, kit.Settings(t, "metric=mae", "where=line>3", "k-index=1.332"))
	testkit.Must(t, err)
	if got := built.InForce.Args(); !slices.Equal(got, []string{"--where", "line>3"}) || len(built.Unused) != 2 {
		t.Errorf("%q are in force, and %v are not", got, built.Unused)
	}
	if studytest.Dump(built.Page) != studytest.Dump(kit.Show(t, s, "summary", "where=line>3")) {
		t.Error("the page is not that of the settings in force")
	}
}
