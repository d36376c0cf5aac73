package study

import (
	"fmt"
	"slices"
	"strings"
)

// Unused is a setting that was given, and that a study or a view cannot honour.
type Unused struct {
	Setting *Setting
	Why     string
	IsSaved bool // a study file gave it, for whichever views have a use for it
}

// Unused says why one of the given settings has no effect.
func (s Settings) Unused(setting *Setting, why string) Unused {
	return Unused{Setting: setting, Why: why, IsSaved: s.IsSaved(setting)}
}

func (u Unused) String() string { return fmt.Sprintf("--%s does not apply: %s", u.Setting.Flag, u.Why) }

// Refusal is the error for those of some unused settings that were typed, or nil if there are none.
func Refusal(unused []Unused) error {
	var reasons []string
	for _, u := range unused {
		if !u.IsSaved {
			reasons = append(reasons, u.String())
		}
	}
	if reasons == nil {
		return nil
	}
	return Usagef("%s", strings.Join(reasons, ". "))
}

// Universal lists the settings that every view of every file takes.
func Universal() []*Setting {
	return slices.Concat(ofEveryFile, ofOnePage, []*Setting{ASCII.Setting, Which.Setting})
}

// settingsOf lists the settings that at least one of a kind's views uses on a file.
func settingsOf(kind Kind, views []View) []*Setting {
	all := union(Universal(), kind.Profile().Settings)
	for _, view := range views {
		all = union(all, view.Settings)
	}
	return all
}

// SettingsOf lists the settings that at least one of some views uses.
func (s *Study) SettingsOf(views ...View) []*Setting {
	all := settingsOf(s.Kind, views)
	if s.Data == nil {
		return without(all, union(nil, ofEveryFile, s.Kind.Profile().Settings))
	}
	return all
}

// SettingsOfSection lists the settings that a view uses in a report.
func (s *Study) SettingsOfSection(view View) []*Setting {
	return without(s.SettingsOf(view), union(nil, ofOnePage, view.Report.Ignores))
}

func without(all, some []*Setting) []*Setting {
	return slices.DeleteFunc(all, func(setting *Setting) bool { return slices.Contains(some, setting) })
}

// Foreign lists the given settings that none of the study's views uses.
func (s *Study) Foreign(settings Settings) []Unused {
	var foreign []Unused
	for _, setting := range without(settings.Given(), s.SettingsOf(s.Views()...)) {
		why := s.description() + " has no such setting"
		for _, kind := range s.OtherKinds() {
			if slices.Contains(settingsOf(kind, kind.Views()), setting) {
				why += fmt.Sprintf("; add --%s %s", Which.Flag, kind.Profile().Name)
			}
		}
		foreign = append(foreign, settings.Unused(setting, why))
	}
	return foreign
}

// unusedBy lists the given settings that a view does not declare, each with the views that do.
func (s *Study) unusedBy(view View, settings Settings) []Unused {
	undeclared := settings.Without(s.SettingsOf(view)...)
	if len(undeclared.Given()) == 0 {
		return nil
	}
	unused := s.Foreign(undeclared)
	for _, setting := range undeclared.Given() {
		users := slices.DeleteFunc(s.Views(), func(other View) bool {
			return !slices.Contains(other.Settings, setting)
		})
		if len(users) > 0 {
			why := fmt.Sprintf("the %s view does not use it; it is for %s",
				view.Name, strings.Join(ViewNames(users), ", "))
			unused = append(unused, settings.Unused(setting, why))
		}
	}
	return unused
}
