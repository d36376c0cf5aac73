package study

import (
	"slices"
	"strings"

	"iolbench/loaders"
)

// Catalogue is the kinds of study that a program knows, in order of preference.
type Catalogue []Kind

// named is the kind with a name, or nil.
func (c Catalogue) named(name string) Kind {
	if i := slices.IndexFunc(c, func(kind Kind) bool { return kind.Profile().Name == name }); i >= 0 {
		return c[i]
	}
	return nil
}

// checkKind refuses a value of --study that no kind has.
func (c Catalogue) checkKind(name string) error {
	if name == "" || c.named(name) != nil {
		return nil
	}
	var names []string
	for _, kind := range c {
		names = append(names, kind.Profile().Name)
	}
	return Usagef("--%s %s: choose one of %s", Which.Flag, name, strings.Join(names, ", "))
}

// Settings lists every setting once, by section.
func (c Catalogue) Settings() []*Setting {
	all := slices.Clone(shared)
	for _, kind := range c {
		all = union(all, settingsOf(kind, kind.Views()))
	}
	slices.SortStableFunc(all, func(a, b *Setting) int { return a.Section.Place - b.Section.Place })
	return all
}

// Setting finds a setting by its flag.
func (c Catalogue) Setting(flag string) (*Setting, error) {
	for _, setting := range c.Settings() {
		if setting.Flag == flag {
			return setting, nil
		}
	}
	return nil, Usagef("there is no setting --%s", flag)
}

// Add gives some settings one more value of the setting that has a flag.
func (c Catalogue) Add(settings Settings, flag, value string) (Settings, error) {
	setting, err := c.Setting(flag)
	if err != nil {
		return settings, err
	}
	return settings.Add(setting, value)
}

// Roles lists the roles that a user may give a column.
func (c Catalogue) Roles() []*loaders.Role {
	return loaders.Assignable(c.layouts(Settings{}))
}

func (c Catalogue) layouts(settings Settings) []loaders.Layout {
	layouts := make([]loaders.Layout, len(c))
	for i, kind := range c {
		layouts[i] = kind.Layout(settings)
	}
	return layouts
}

// Views lists the views of all the kinds. A name comes once for each kind that has it.
func (c Catalogue) Views() []View {
	var views []View
	for _, kind := range c {
		views = append(views, kind.Views()...)
	}
	return views
}

// Shelf is the views of one kind, or those that every kind has.
type Shelf struct {
	Kind  string // "" for every kind
	Views []View
}

// Shelves sorts the views for help and the manual, those of every kind first.
func (c Catalogue) Shelves() []Shelf {
	views := make([][]View, len(c))
	for i, kind := range c {
		views[i] = kind.Views()
	}
	var common []View
	isCommon := func(view View) bool { return hasSame(common, view) }
	for _, view := range views[0] {
		if !slices.ContainsFunc(views, func(own []View) bool { return !hasSame(own, view) }) {
			common = append(common, view)
		}
	}
	shelves := []Shelf{{Views: common}}
	for i, kind := range c {
		shelves = append(shelves, Shelf{Kind: kind.Profile().Name, Views: slices.DeleteFunc(views[i], isCommon)})
	}
	return shelves
}

func hasSame(views []View, view View) bool {
	return slices.ContainsFunc(views, func(other View) bool { return other.Name == view.Name && other.About == view.About })
}

// View returns the first view with a name, and refuses a name that none has.
func (c Catalogue) View(name string) (View, error) {
	views := c.Views()
	view, found := findView(views, name)
	if !found {
		names := strings.Join(ViewNames(views), ", ")
		return View{}, Usagef("there is no view %q; the views are %s", name, names)
	}
	return view, nil
}

// checkRoles refuses a --col whose role no kind has.
func (c Catalogue) checkRoles(assignments []loaders.Assignment) error {
	if len(assignments) == 0 {
		return nil
	}
	roles := c.Roles()
	var names []string
	for _, role := range roles {
		names = append(names, role.Name)
	}
	for _, assignment := range assignments {
		if !slices.ContainsFunc(roles, assignment.Gives) {
			return Usagef("--col %s: write ROLE=HEADER, where ROLE is one of %s",
				assignment, strings.Join(names, ", "))
		}
	}
	return nil
}
