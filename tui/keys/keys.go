package keys

import (
	"slices"
	"strings"

	"iolbench/internal/study"
)

// The sections.
const (
	Moving   Section = "Move"
	Viewing  Section = "Views"
	Matrix   Section = "Matrix"
	Picking  Section = "Pick"
	Settings Section = "Settings"
	Files    Section = "Files"
	More     Section = "More"
	Dialogs  Section = "Dialogs"
	Bedside  Section = "Bedside"
)

// No key is [ or O, nor A to D: those are what a slow link leaves of an arrow key.
var (
	Up           = Moving.key("up k", "up")
	Down         = Moving.key("down j", "down")
	Left         = Moving.key("left h", "left")
	Right        = Moving.key("right l", "right")
	PageUp       = Moving.key("pgup ctrl+u", "a page up")
	PageDown     = Moving.key("pgdown ctrl+d", "a page down")
	Top          = Moving.key("home g", "to the top")
	Bottom       = Moving.key("end G", "to the bottom")
	LeftEnd      = Moving.key("0", "to the left end")
	RightEnd     = Moving.key("$", "to the right end")
	NextPane     = Moving.key("tab", "next pane")
	PreviousPane = Moving.key("shift+tab", "previous pane")
	Enter        = Moving.key("enter", "open or apply what is under the cursor; on a pair, eye or patient, its evidence")
	Back         = Moving.key("esc", "cancel the work in hand, or go back")

	Tabs = []Key{
		Viewing.key("1", "matrix"),
		Viewing.key("2", "step-up plot"),
		Viewing.key("3", "adjusted-p table"),
		Viewing.key("4", "describing views; again for the next"),
		Viewing.key("5", "comparing views; again for the next"),
		Viewing.key("6", "data views; again for the next"),
	}
	NextView     = Viewing.key(">", "next view")
	PreviousView = Viewing.key("<", "previous view")
	NextPart     = Viewing.key("v", "next table or plot of this view")
	Notes        = Viewing.key("n", "notes on this view and the data")
	Wide         = Viewing.key("w", "wide: this view alone, or with the other panes")
	Find         = Viewing.key("/", "find: jump to an item, or narrow the list to pick from")
	Sort         = Viewing.key("s", "sort the table by this column, or the list to pick from")

	Zoom       = Matrix.key("z", "zoom a large matrix in to its cells, or out to the whole")
	Order      = Matrix.key("s", "order the matrix by estimate, name or group")
	LowerLevel = Matrix.key("(", "step the significance level down")
	RaiseLevel = Matrix.key(")", "step the significance level up")

	Pick     = Picking.key("space", "pick or unpick")
	Exclude  = Picking.key("!", "exclude the eye under the cursor, with a reason")
	PickAll  = Picking.key("+", "pick all that are listed")
	PickNone = Picking.key("-", "pick none of those listed")
	Invert   = Picking.key("*", "invert the picks")

	AllSettings = Settings.key(",", "all settings")
	Undo        = Settings.key("u", "undo")
	Redo        = Settings.key("U ctrl+r", "redo")

	Open    = Files.key("o", "open a file, a study or a sample")
	Save    = Files.key("ctrl+s", "save the study: its mapping, exclusions and settings")
	Columns = Files.key("M", "map columns to roles")
	Join    = Files.key("J", "join another file or sheet, by patient and eye")
	Rename  = Files.key("N", "rename or merge a formula or a label")
	Stack   = Files.key("S", "stack the open files of this kind into one data set")
	Close   = Files.key("X", "close this data set")
	Export  = Files.key("e", "export this view")
	Report  = Files.key("R", "write a report of every view")
	Command = Files.key("y", "show and copy the command for this view")

	OpenBedside = More.key("b", "bedside check of one patient")
	Plan        = More.key("p", "plan a sample size, with no file")
	Palette     = More.key(":", "find any view, setting or action by name")
	Help        = More.key("?", "help")
	Quit        = More.key("q", "quit")
	Interrupt   = More.key("ctrl+c", "quit, from anywhere")
	Suspend     = More.key("ctrl+z", "suspend")

	NextChoice     = Dialogs.key("down tab ctrl+n", "next choice or field")
	PreviousChoice = Dialogs.key("up shift+tab ctrl+p", "previous choice or field")
	NextPage       = Dialogs.key("pgdown", "next page of choices")
	PreviousPage   = Dialogs.key("pgup", "previous page of choices")

	NextField   = Bedside.key("enter", "next field; after Total, add the level")
	TallyRight  = Bedside.key("y", "tally one right answer at this level")
	TallyWrong  = Bedside.key("n", "tally one wrong answer")
	TakeBack    = Bedside.key("u", "take back the last entry")
	Append      = Bedside.key("s", "append to a CSV file")
	AppendAny   = Bedside.key("ctrl+s", "the same, from any field")
	EyeCheck    = Bedside.key("e", "go to the eye check")
	AcuityCheck = Bedside.key("a", "go to the acuity check")
	OtherCheck  = Bedside.key("ctrl+t", "go to the other check, from any field")
	Clear       = Bedside.key("c", "clear the form for the next patient")
)

// OfSetting is the key of a setting that has one.
func OfSetting(setting *study.Setting) Key {
	about, _, _ := strings.Cut(setting.About, " (default")
	return Settings.key(setting.Key, setting.Flag+": "+about)
}

// All lists every key by section, with those of some settings.
func All(settings []*study.Setting) []Key {
	var own []Key
	for _, setting := range settings {
		if setting.Key != "" {
			own = append(own, OfSetting(setting))
		}
	}
	return slices.Concat(
		Tabs,
		[]Key{NextView, PreviousView, NextPart, Notes, Wide, Find, Sort},
		[]Key{Zoom, Order, LowerLevel, RaiseLevel},
		[]Key{Pick, Exclude, PickAll, PickNone, Invert},
		own,
		[]Key{AllSettings, Undo, Redo},
		[]Key{Open, Save, Columns, Join, Rename, Stack, Close, Export, Report, Command},
		[]Key{OpenBedside, Plan, Palette, Help, Quit, Interrupt, Suspend},
		[]Key{Up, Down, Left, Right, PageUp, PageDown, Top, Bottom, LeftEnd, RightEnd, NextPane, PreviousPane, Enter, Back},
		[]Key{NextChoice, PreviousChoice, NextPage, PreviousPage},
		[]Key{NextField, TallyRight, TallyWrong, TakeBack, Append, AppendAny, EyeCheck, AcuityCheck, OtherCheck, Clear})
}
