// Package study is what all kinds of study share: the [Kind] interface, the
// settings, the cache, the account of rows, and the family of pairwise tests with
// its three views. It never asks which kind it is serving.
//
// A [Study] is a data set with its cache. Under some [Settings] its kind gives an
// [Analysis], from which each [View] builds a page.
package study

import (
	"context"

	"iolbench/internal/page"
	"iolbench/loaders"
)

// Kind is a kind of study. Each lives in a package of its own.
type Kind interface {
	// Profile names the kind and its settings.
	Profile() Profile
	// Layout says how to recognise and read its files.
	Layout(Settings) loaders.Layout
	// Views lists its views, in the order of the workbench's tabs.
	Views() []View
	// Analyse settles which rows and items count. It succeeds even if none
	// does, so that the user can still be shown why.
	Analyse(context.Context, *Request) (Analysis, error)
}

// Profile is what there is to say about a kind before any file is read.
type Profile struct {
	Name  string // the same as its layout's
	Title string // of a report
	Item  string // what it compares, in the singular

	// Picks is the title of the list to pick from.
	Picks string
	// HasSpares says that some items may not be picked by default, so that a study file records which were.
	HasSpares bool
	// HidesItems says whether the items' names must be withheld when anonymising. It is nil if they never are.
	HidesItems func(*Request) bool
	// Settings are those that bear on every view, beside the ones that all kinds have.
	Settings []*Setting
	// Defaults gives, as they would be typed, the kind's own defaults of settings that all kinds share. It may be nil.
	Defaults func(*Request) map[*Setting]string
	// Cuts are values of --by with cut points, which are offered if the file has their column.
	Cuts []Choice
	// Quantity says what a journal calls a column of numbers, or gives "". It may be nil.
	Quantity func(*loaders.Field) (noun, unit string)
}

// Analysis is one kind's study under one value of the settings.
type Analysis interface {
	// Overview is what every view says about the data.
	Overview() Overview
	// Picks lists the items that can be picked.
	Picks(context.Context) ([]Pick, error)
	// Compare tests every pair of the picked items.
	Compare(context.Context) (*Comparison, error)
	// Methods says how the rows became the items' estimates. Each view adds its own sentences.
	Methods() page.Prose
}

// Overview is what the numbers rest on.
type Overview struct {
	Account *Account
	Basis   []string // in a few words each, beginning with how many rows are in and out
	// Provisos are short sentences that could change a reader's mind. They follow every finding.
	Provisos []string
	Caveats  []string  // longer sentences that a reader should weigh
	Absent   []Absence // items that the file gives, or nearly gives, and that are not compared
}

// Absence is an item that is not compared, with the reason.
type Absence struct{ Item, Why string }
