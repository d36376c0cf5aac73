package study

import (
	"context"
	"maps"
	"slices"
)

// Defaults gives the value in force, as it would be typed, of each setting that was not given and has one.
func (r *Request) Defaults(ctx context.Context) (map[*Setting]string, error) {
	defaults := map[*Setting]string{}
	profile := r.Kind.Profile()
	if profile.Defaults != nil {
		defaults = profile.Defaults(r)
	}
	for _, setting := range r.SettingsOf(r.Views()...) {
		if text := r.Text(setting); text != "" {
			defaults[setting] = text
		}
	}
	if profile.HasSpares {
		picked, err := r.pickedByDefault(ctx)
		if err != nil {
			return nil, err
		}
		defaults[Only.Setting] = picked
	}
	maps.DeleteFunc(defaults, func(setting *Setting, _ string) bool { return r.Settings.Has(setting) })
	return defaults, nil
}

func (r *Request) pickedByDefault(ctx context.Context) (string, error) {
	analysed, err := r.analyse(ctx)
	if err != nil {
		return "", err
	}
	picks, err := analysed.Analysis.Picks(ctx)
	if err != nil {
		return "", err
	}
	var names []string
	for _, pick := range picks {
		if !pick.Spare {
			names = append(names, pick.Name)
		}
	}
	slices.Sort(names)
	return joinNames(names)
}
