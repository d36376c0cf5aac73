package study

import (
	"math"

	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/multitest"
	"iolbench/stats/psychometric"
)

var nan = math.NaN()

// The sections in which help lists the settings.
const (
	comparing = "Comparing"
	picking   = "Picking rows and items"
	protocol  = "Refraction"
	model     = "Acuity"
	planning  = "Sample size"
	display   = "Display"
	reading   = "Reading the file"
)

// Declared lists every setting.
var Declared = []Setting{
	{Flag: "adjust", Value: "NAME", Section: comparing, Key: "a", About: "multiplicity adjustment (default: holm for formulas, romano-wolf if resampled, bh for patients)",
		Choices: []string{"holm", "hochberg", "hommel", "bonferroni", "bh", "by", "bky", "romano-wolf", "none"},
		parse:   func(s *Settings, text string) error { s.Adjust = multitest.Procedure(text); return nil }},
	{Flag: "alpha", Value: "LEVEL", Default: "0.05", Section: comparing, Key: "L", About: "significance level, or false discovery rate",
		Choices: []string{"0.1", "0.05", "0.01", "0.005", "0.001"}, Free: true, parse: number(1e-100, 0.999, func(s *Settings) *float64 { return &s.Alpha })},
	{Flag: "metric", Value: "NAME", Default: "sd", Section: comparing, Key: "m", Cycles: true, Kind: loaders.Refraction, About: "what is compared; within takes any limit in D",
		Choices: []string{"sd", "mean", "mae", "rmse", "medae", "within:0.5"}, Free: true, parse: parseMetric},
	{Flag: "test", Value: "NAME", Default: "hc", Section: comparing, Key: "t", Cycles: true, Kind: loaders.Refraction, About: "test of SDs",
		Choices: []string{"hc", "mp", "sc", "nemenyi"}, parse: func(s *Settings, text string) error { s.Test = Test(text); return nil }},
	{Flag: "seed", Value: "N", Default: "1", Section: comparing, About: "seed of everything random",
		parse: func(s *Settings, text string) (err error) { s.Seed, err = whole(text, 0, math.MaxUint64); return err }},
	{Flag: "resamples", Value: "N", Section: comparing, About: "number of resamples (default: 1999, or 9999 permutations)",
		parse: func(s *Settings, text string) error { n, err := whole(text, 19, 1e6); s.Resamples = int(n); return err }},

	{Flag: "only", Value: "A,B", Section: picking, About: "formulas or patients to keep", parse: list(func(s *Settings) *[]string { return &s.Only })},
	{Flag: "except", Value: "A,B", Section: picking, About: "formulas or patients to leave out", parse: list(func(s *Settings) *[]string { return &s.Except })},
	{Flag: "where", Value: "FILTER", Section: picking, Key: "f", About: "rows to analyse, such as 'al>26 and lens=SN60WF'", parse: expression(func(s *Settings) *string { return &s.Where })},
	{Flag: "include", Value: "FILTER", Section: picking, Kind: loaders.Refraction, About: "inclusion criteria: a filter applied before constants are optimised",
		parse: expression(func(s *Settings) *string { return &s.Include })},
	{Flag: "by", Value: "COLUMN", Section: picking, Key: "d", About: "divide into groups by a column, or by cut points: al:22,26", parse: text(func(s *Settings) *string { return &s.By })},

	{Flag: "zero", Section: protocol, Key: "Z", Kind: loaders.Refraction, About: "shift imported errors to a mean of zero, per lens", parse: on(func(s *Settings) *bool { return &s.Zero })},
	{Flag: "eyes", Value: "WHICH", Default: "one", Section: protocol, Key: "E", Cycles: true, Kind: loaders.Refraction, About: "one eye per patient, or both with clustered tests",
		Choices: []string{"one", "both"}, parse: func(s *Settings, text string) error { s.BothEyes = text == "both"; return nil }},
	{Flag: "max-error", Value: "D", Default: "4", Section: protocol, Kind: loaders.Refraction, About: "leave out an eye with an error beyond this",
		parse: number(0.01, 1e6, func(s *Settings) *float64 { return &s.MaxError })},
	{Flag: "constant", Value: "NAME=VALUE", Repeats: true, Section: protocol, Kind: loaders.Refraction, About: "fix a constant: A=119, Haigis=1.2, SRK/T@LENS=118.7, 'SRK/T WK.slope=0.85'", parse: parseConstant},
	{Flag: "haigis", Value: "FIT", Default: "one", Section: protocol, Kind: loaders.Refraction, About: "how many of Haigis's constants to fit",
		Choices: []string{"one", "three"}, parse: func(s *Settings, text string) error { s.FitHaigis = text == "three"; return nil }},
	{Flag: "k-index", Value: "INDEX", Default: "1.3375", Section: protocol, Kind: loaders.Refraction, About: "the keratometer's refractive index",
		parse: number(1.3, 1.4, func(s *Settings) *float64 { return &s.KIndex })},

	{Flag: "guess", Value: "RATE", Section: model, Kind: loaders.Acuity, About: "chance of a right answer by guessing (default: from the alternatives column)",
		Choices: []string{"1/4", "1/2", "1/8", "1/10", "1/26", "0"}, Free: true, parse: number(0, 0.75, func(s *Settings) *float64 { return &s.Guess })},
	{Flag: "lapse", Value: "RATE", Default: "0", Section: model, Kind: loaders.Acuity, About: "chance of a slip on a target that is seen", parse: number(0, 0.2, func(s *Settings) *float64 { return &s.Lapse })},
	{Flag: "link", Value: "NAME", Default: "logit", Section: model, Kind: loaders.Acuity, About: "shape of the psychometric function",
		Choices: []string{"logit", "probit", "weibull"}, parse: func(s *Settings, text string) error { s.Link = psychometric.Link(text); return nil }},
	{Flag: "strata", Value: "FROM:TO:STEP", Section: model, Kind: loaders.Acuity, About: "strata of the group test (default: nine over the tested range)", parse: parseStrata},

	{Flag: "difference", Value: "D", Default: "0.02", Section: planning, Kind: loaders.Refraction, About: "difference of SDs to detect", parse: number(1e-4, 5, func(s *Settings) *float64 { return &s.Difference })},
	{Flag: "power", Value: "SHARE", Default: "0.8", Section: planning, Kind: loaders.Refraction, About: "chance of detecting it", parse: number(0.5, 0.9999, func(s *Settings) *float64 { return &s.Power })},
	{Flag: "sd", Value: "D", Section: planning, Kind: loaders.Refraction, About: "SD of the better formula (default: the pair's, or 0.42)", parse: number(0.01, 10, func(s *Settings) *float64 { return &s.SD })},
	{Flag: "correlation", Value: "R", Section: planning, Kind: loaders.Refraction, About: "correlation of the two errors (default: the pair's, or 0.9)", parse: number(-0.9999, 0.9999, func(s *Settings) *float64 { return &s.Correlation })},
	{Flag: "kurtosis", Value: "EXCESS", Section: planning, Kind: loaders.Refraction, About: "excess kurtosis of the errors (default: the pair's, or 1)", parse: number(-1.9, 100, func(s *Settings) *float64 { return &s.Kurtosis })},
	{Flag: "pair", Value: "A,B", Section: planning, Kind: loaders.Refraction, About: "the two formulas to plan from (default: the best two)", parse: list(func(s *Settings) *[]string { return &s.Pair })},

	{Flag: "cells", Value: "KIND", Default: "symbols", Section: display, Key: "c", Cycles: true, About: "what a matrix cell shows",
		Choices: []string{"symbols", "p", "adjusted", "significant", "difference"}, parse: text(func(s *Settings) *string { return &s.Cells })},
	{Flag: "axis", Value: "SCALE", Default: "log", Section: display, Key: "x", Cycles: true, About: "the step-up plot's p axis",
		Choices: []string{"log", "linear"}, parse: func(s *Settings, text string) error { s.LogAxis = text == "log"; return nil }},
	{Flag: "zoom", Section: display, Key: "z", About: "zoom the step-up plot to the crossing", parse: on(func(s *Settings) *bool { return &s.Zoom })},
	{Flag: "overlay", Section: display, Key: "V", About: "overlay the BH, Holm and Bonferroni lines", parse: on(func(s *Settings) *bool { return &s.Overlay })},
	{Flag: "part", Value: "NAME", Section: display, About: "one table or plot of a view that has several", parse: text(func(s *Settings) *string { return &s.Part })},
	{Flag: "item", Value: "NAME", Section: display, About: "one formula or patient of a plot that has a panel for each", parse: text(func(s *Settings) *string { return &s.Item })},
	{Flag: "sort", Value: "COLUMN", Section: display, About: "sort tables by a column; -COLUMN for descending", parse: text(func(s *Settings) *string { return &s.Sort })},
	{Flag: "x", Value: "COLUMN", Section: display, Kind: loaders.Refraction, About: "the scatter plot's horizontal column", parse: text(func(s *Settings) *string { return &s.X })},
	{Flag: "y", Value: "COLUMN", Section: display, Kind: loaders.Refraction, About: "the scatter plot's vertical column", parse: text(func(s *Settings) *string { return &s.Y })},
	{Flag: "braille", Section: display, Key: ".", About: "draw plots in Braille dots, where the locale is UTF-8", parse: on(func(s *Settings) *bool { return &s.Braille })},
	{Flag: "ascii", Section: display, About: "draw with ASCII alone", parse: on(func(s *Settings) *bool { return &s.ASCII })},
	{Flag: "anonymise", Section: display, About: "replace patient, surgeon and file names", parse: on(func(s *Settings) *bool { return &s.Anonymise })},

	{Flag: "col", Value: "ROLE=HEADER", Repeats: true, Section: reading, About: "say what a column is; HEADER may be #3 for the third",
		parse: func(s *Settings, text string) error {
			assignment, err := loaders.ParseAssignment(text)
			s.Read.Columns = append(s.Read.Columns, assignment)
			return err
		}},
	{Flag: "values", Value: "KIND", Section: reading, Kind: loaders.Refraction, About: "what bare formula columns hold",
		Choices: []string{"errors", "predicted"}, parse: func(s *Settings, text string) error { s.Read.Values = loaders.Values(text); return nil }},
	{Flag: "sheet", Value: "NAME", Section: reading, About: "the workbook's sheet", parse: text(func(s *Settings) *string { return &s.Read.Sheet })},
	{Flag: "encoding", Value: "NAME", Section: reading, About: "text encoding of a file that is not UTF-8 and has no byte-order mark",
		parse: func(s *Settings, text string) error {
			s.Read.Encoding = text
			_, err := table.Encoding(text)
			return err
		}},
}
