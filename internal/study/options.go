package study

import (
	"errors"
	"math"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/multitest"
)

// The settings of a comparison.
var (
	Adjust = Declare(Setting{
		Flag: "adjust", Value: "NAME", Section: Comparing, Key: "a",
		About: "multiplicity adjustment " +
			"(default: holm for formulas and groups, romano-wolf if resampled, bh for patients)",
		Choices: []Choice{
			{Value: "holm", Note: "familywise, stepping down"},
			{Value: "hochberg", Note: "familywise, stepping up"},
			{Value: "hommel", Note: "familywise, a little stronger than Hochberg"},
			{Value: "bonferroni", Note: "familywise, the most cautious"},
			{Value: "bh", Note: "false discovery rate (Benjamini-Hochberg)"},
			{Value: "by", Note: "false discovery rate, under any dependence"},
			{Value: "bky", Note: "false discovery rate, in two stages"},
			{Value: "romano-wolf", Note: "familywise, for resampled metrics"},
			{Value: "none", Note: "no adjustment"},
		},
	}, ParseText[multitest.Procedure])

	Alpha = Declare(Setting{
		Flag: "alpha", Value: "LEVEL", Default: "0.05", Section: Comparing, Key: "L",
		About:   "significance level, or false discovery rate",
		Choices: Choices("0.1", "0.05", "0.01", "0.005", "0.001"), Free: true,
	}, ParseNumber(1e-100, 0.999))

	Seed = Declare(Setting{
		Flag: "seed", Value: "N", Default: "1", Section: Comparing,
		About: "seed of everything random",
	}, parseWhole[uint64](0, math.MaxUint64))

	Resamples = Declare(Setting{
		Flag: "resamples", Value: "N", Section: Comparing,
		About: "number of resamples (default: 1999, or 9999 permutations)",
	}, parseWhole[int](19, 1e6))

	Margin = Declare(Setting{
		Flag: "margin", Value: "SIZE", Section: Comparing, Key: "=",
		About:   "the most by which one may be worse and still be non-inferior, in logMAR or the metric's unit",
		Choices: []Choice{{Value: "0.1", Note: "one line of a chart"}, {Value: "0.05"}, {Value: "0.02"}}, Free: true,
	}, ParseNumber(1e-4, 25))

	ChosenPair = Declare(Setting{
		Flag: "pair", Value: "A,B", Section: Comparing,
		About: "the two to plan from, or whose verdict is tried (default: the best two)",
	}, ParseNames)
)

// The settings of a plan.
var (
	Difference = Declare(Setting{
		Flag: "difference", Value: "SIZE", Section: Planning,
		About: "difference to detect (default: 0.02 D between SDs, or 0.1 logMAR between groups)",
	}, ParseNumber(1e-4, 5))

	Power = Declare(Setting{
		Flag: "power", Value: "SHARE", Default: "0.8", Section: Planning,
		About: "chance of detecting it",
	}, ParseNumber(0.5, 0.9999))

	PlannedSD = Declare(Setting{
		Flag: "sd", Value: "SIZE", Section: Planning,
		About: "SD of the better formula, or between patients (default: the file's, or 0.42 D, or 0.15 logMAR)",
	}, ParseNumber(0.01, 10))
)

// The settings that pick rows and items.
var (
	Only = Declare(Setting{
		Flag: "only", Value: "A,B", Section: Picking, List: true, NamesItems: true,
		About: "formulas, patients or groups to keep; all keeps every one",
	}, ParseNames)

	Except = Declare(Setting{
		Flag: "except", Value: "A,B", Section: Picking, List: true, NamesItems: true,
		About: "formulas, patients or groups to leave out",
	}, ParseNames)

	Where = Declare(Setting{
		Flag: "where", Value: "FILTER", Section: Picking, Key: "f", Filter: true,
		About: "rows to analyse, such as 'al>26 and lens=SN60WF'",
	}, ParseFilter)

	Exclude = DeclareRepeated(Setting{
		Flag: "exclude", Value: "EYE=REASON", Section: Picking, Shown: shownExclusion,
		About: "leave out an eye, for a reason that a report prints: 'P012 OD=capsule rupture', 'line 14=wrong lens'",
	}, parseExcludedEye, func(all []ExcludedEye) *ExcludedEyes { return &ExcludedEyes{list: all} })

	Visit = Declare(Setting{
		Flag: "visit", Value: "LABEL", Section: Picking, Key: "T", Suggest: suggestVisits, Shown: shownVisits,
		About: "the one visit to analyse (default: each eye's last for formulas, the last for charts, all for acuity)",
	}, ParseText[string])

	Visits = Declare(Setting{
		Flag: "visits", Value: "A,B,C", Section: Picking, Shown: shownVisits,
		About: "the order of the visits or conditions, the earliest first, where their labels name no time",
	}, ParseNames)

	Repeats = Declare(Setting{
		Flag: "repeats", Value: "RULE", Section: Picking,
		About: "what to do with different rows of one eye at one visit (default: ask)",
		Choices: []Choice{
			{Value: string(OmitRepeats), Note: "leave those eyes out"},
			{Value: string(AddRepeats), Note: "add their counts of answers"},
		},
	}, ParseText[RepeatRule])

	By = Declare(Setting{
		Flag: "by", Value: "COLUMN", Section: Picking, Key: "d", Suggest: suggestGroupings, Shown: shownBy,
		About: "divide into groups by a column, or by cut points: al:22,26",
	}, ParseText[string])
)

// The settings of what is displayed.
var (
	Cells = Declare(Setting{
		Flag: "cells", Value: "KIND", Default: "symbols", Section: Display, Key: "c", Cycles: true,
		About:   "what a matrix cell shows",
		Choices: Choices("symbols", "p", "adjusted", "significant", "difference"),
	}, ParseText[CellKind])

	Order = Declare(Setting{
		Flag: "order", Value: "BY", Default: string(byEstimate), Section: Display, Cycles: true,
		About:   "the order of a matrix's rows and columns",
		Choices: Choices(string(byEstimate), string(byName), string(ByGroup)),
	}, ParseText[ItemOrder])

	LogAxis = Declare(Setting{
		Flag: "axis", Value: "SCALE", Default: "log", Section: Display, Key: "x", Cycles: true,
		About:   "the step-up plot's p axis",
		Choices: Choices("log", "linear"),
	}, ParseIs("log"))

	Zoom = Declare(Setting{
		Flag: "zoom", Section: Display, Key: "z",
		About: "zoom the step-up plot to the crossing",
	}, ParseSwitch)

	Overlay = Declare(Setting{
		Flag: "overlay", Section: Display, Key: "V",
		About: "overlay the BH, Holm and Bonferroni lines",
	}, ParseSwitch)

	Part = Declare(Setting{
		Flag: "part", Value: "NAME", Section: Display, NoControl: true,
		About: "one table or plot of a view that has several",
	}, ParseText[string])

	Panel = Declare(Setting{
		Flag: "item", Value: "NAME", Section: Display, NoControl: true, NamesItems: true,
		About: "one formula or patient of a plot that has a panel for each",
	}, ParseText[string])

	Sort = Declare(Setting{
		Flag: "sort", Value: "COLUMN", Section: Display,
		About: "sort tables by a column; -COLUMN for descending",
	}, ParseText[string])

	// Narrow is whether a picture is one column of a journal wide.
	Narrow = Declare(Setting{
		Flag: "columns", Value: "N", Default: "2", Section: Display,
		About:   "the width of a figure file, in a journal's columns",
		Choices: []Choice{{Value: "1", Note: "84 mm"}, {Value: "2", Note: "174 mm"}},
	}, ParseIs("1"))

	Braille = Declare(Setting{
		Flag: "braille", Section: Display, Key: ".",
		About: "draw plots in Braille dots, where the locale is UTF-8",
	}, ParseSwitch)

	ASCII = Declare(Setting{
		Flag: "ascii", Section: Display, NoControl: true,
		About: "draw with ASCII alone",
	}, ParseSwitch)

	Anonymise = Declare(Setting{
		Flag: "anonymise", Section: Display,
		About: "replace patient, surgeon and file names in a view, as a report does",
	}, ParseSwitch)

	Identify = Declare(Setting{
		Flag: "identify", Section: Display,
		About: "keep patient, surgeon and file names in a report",
	}, ParseSwitch)
)

// The settings of how files are read.
var (
	Which = Declare(Setting{
		Flag: loaders.KindFlag, Value: "KIND", Section: Reading, Rereads: true, Suggest: suggestKinds,
		About: "which study to make of a file that holds several: refraction, acuity, chart or astigmatism " +
			"(default: the first that applies)",
	}, func(text string) (string, error) { return strings.ToLower(text), nil })

	Columns = DeclareRepeated(Setting{
		Flag: loaders.AssignmentFlag, Value: "ROLE=HEADER", Section: Reading, Rereads: true, Shown: shownAssignment,
		About: "say what a column is; HEADER may be #3 for the third, and FILE#HEADER is for one file",
	}, loaders.ParseAssignment, inOrder)

	Join = DeclareRepeated(Setting{
		Flag: "join", Value: "FILE", Section: Reading, Rereads: true, Private: true,
		About: "add the columns of another file, FILE#SHEET, or sheet of the same workbook, by patient and eye",
	}, parseJoin, inOrder)

	Rename = DeclareRepeated(Setting{
		Flag: "rename", Value: "OLD=NEW", Section: Reading, Rereads: true, Shown: shownRename,
		About: "rename a formula or a label, or merge it with another; COLUMN:OLD is for one column",
	}, loaders.ParseRename, inOrder)

	Sheet = Declare(Setting{
		Flag: "sheet", Value: "NAME", Section: Reading, Rereads: true, Private: true,
		About: "the workbook's sheet; FILE#SHEET gives one file its own",
	}, ParseText[string])

	Encoding = Declare(Setting{
		Flag: "encoding", Value: "NAME", Section: Reading, Rereads: true,
		About: "text encoding of a file that is not UTF-8 and has no byte-order mark",
	}, parseEncoding)
)

func inOrder[T any](values []T) []T { return values }

func parseJoin(name string) (string, error) {
	if name == "" || name == "-" {
		return name, errors.New("name a file or a sheet")
	}
	return name, nil
}

func parseEncoding(name string) (string, error) {
	_, err := table.Encoding(name)
	return name, err
}

var (
	// ofOnePage are the settings that act on any page that is shown alone.
	ofOnePage = []*Setting{Part.Setting, Panel.Setting, Sort.Setting, Braille.Setting, Narrow.Setting}

	// ofEveryFile are the settings that every study of a file honours.
	ofEveryFile = []*Setting{
		Seed.Setting, Only.Setting, Except.Setting, Where.Setting, Anonymise.Setting, Identify.Setting,
		Columns.Setting, Join.Setting, Rename.Setting, Sheet.Setting, Encoding.Setting,
	}

	// shared lists this package's settings in the order of the help.
	shared = append([]*Setting{
		Adjust.Setting, Alpha.Setting, Cells.Setting, Order.Setting, LogAxis.Setting, Zoom.Setting, Overlay.Setting,
	}, Universal()...)

	// OfEyes are the settings of a kind whose rows are those of eyes at visits.
	OfEyes = []*Setting{Exclude.Setting, Visit.Setting, Visits.Setting, Repeats.Setting}
)
