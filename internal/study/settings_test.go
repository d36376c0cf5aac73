package study_test

import (
	"fmt"
	"slices"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/testkit"
)

func TestSettingsNeverChange(t *testing.T) {
	first := kit.Settings(t, "alpha=1%", "where=al>26")
	second, err := first.With(study.Alpha.Setting, "1/10")
	testkit.Must(t, err)
	third, err := second.With(study.Alpha.Setting, "2")
	if !study.IsUsageError(err) {
		t.Errorf("a level of 2 gave %v", err)
	}
	for i, settings := range []study.Settings{{}, first, second, third, third.Without(study.Alpha.Setting)} {
		testkit.Near(t, fmt.Sprint("level ", i), study.Alpha.In(settings), []float64{0.05, 0.01, 0.1, 0.1, 0.05}[i], 0)
	}
	testkit.Contains(t, study.Where.In(third), "al>26")
}

func TestArgsGiveTheSameSettingsAgain(t *testing.T) {
	settings := kit.Settings(t, "zoom", "sort=-p", "constant=A=119", "constant=SF=1.8", "seed=1", "overlay=false", "only=")
	want := []string{"--zoom", "--sort=-p", "--constant", "A=119", "--constant", "SF=1.8", "--only", ""}
	if got := settings.Args(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASecondFilterNarrowsTheFirst(t *testing.T) {
	settings := kit.Settings(t, "where=al>26", "where=lens=A or lens=B")
	if got := study.Where.In(settings); got != "al>26 and (lens=A or lens=B)" {
		t.Errorf("got %s", got)
	}
}

func TestAnUnknownFlagIsAnError(t *testing.T) {
	if _, err := kit.Kinds.Setting("colour"); !study.IsUsageError(err) {
		t.Errorf("got %v", err)
	}
}

func TestOnlySomeSettingsMeanReadingAgain(t *testing.T) {
	for flag, again := range map[string]bool{
		"col=patient=ID": true, "values=errors": true, "sheet=2": true, "encoding=latin1": true, "where=al>1": false,
	} {
		changed := kit.Settings(t, flag)
		if changed.ReadsLike(study.Settings{}) == again || (study.Settings{}).ReadsLike(changed) == again {
			t.Errorf("%s: reading again is not %v", flag, again)
		}
	}
}

func TestFlagsAndKeysAreNotShared(t *testing.T) {
	taken := map[string]bool{}
	for _, setting := range kit.Kinds.Settings() {
		if taken["--"+setting.Flag] || setting.Key != "" && taken[setting.Key] {
			t.Errorf("the flag or the key of --%s is taken", setting.Flag)
		}
		taken["--"+setting.Flag], taken[setting.Key] = true, true
	}
}

func TestPicksAreWrittenAsTheyAreRead(t *testing.T) {
	names := []string{`a,b`, `say "x"`, " spaced", "plain", "A-1", "A1"}
	for picked := range 1 << len(names) {
		picks := make([]study.Pick, len(names))
		want := make([]bool, len(names))
		for i, name := range names {
			want[i] = picked>>i&1 == 1
			picks[i] = study.Pick{Name: name, Picked: want[i]}
		}
		settings, err := kit.Settings(t, "only=plain").WithPicks(picks)
		testkit.Must(t, err)
		got, err := study.SelectionIn(settings).Apply(len(names), func(i int) []string { return names[i : i+1] })
		testkit.Must(t, err)
		if !slices.Equal(got, want) {
			t.Fatalf("%q picks %v, want %v", settings.Args(), got, want)
		}
	}
}

func TestALooseNameMustBeClear(t *testing.T) {
	names := []string{"SRK/T", "P-1", "P1"}
	for name, want := range map[string]int{"srkt": 0, "P-1": 1, "P1": 2, "Kane": -1} {
		if got, err := study.IndexOf(name, names); got != want || err != nil {
			t.Errorf("%s: %d, %v", name, got, err)
		}
	}
	_, err := study.IndexOf("p 1", names)
	testkit.Contains(t, fmt.Sprint(err), "could be P-1 or P1")
}

func TestColumnsGivesPicturesTheirWidth(t *testing.T) {
	whole := &page.Page{Parts: []page.Part{{Name: "plot"}}}
	for columns, want := range map[string]bool{"1": true, "2": false} {
		settings, err := study.Settings{}.Add(study.Narrow.Setting, columns)
		testkit.Must(t, err)
		selected, err := study.Select(whole, settings)
		testkit.Must(t, err)
		if selected.Parts[0].IsNarrow != want || whole.Parts[0].IsNarrow {
			t.Errorf("--columns %s: narrow is %v, and %v in the whole page", columns, !want, whole.Parts[0].IsNarrow)
		}
	}
	_, err := study.Settings{}.Add(study.Narrow.Setting, "3")
	testkit.Refuses(t, err, "columns")
}
