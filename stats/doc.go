// Package stats is the mathematics of iolbench, a subpackage per subject.
//
// Every function works on plain slices and leaves them as they were, unless
// its comment says otherwise. None reads a file, formats a number or panics on
// data: what cannot be computed is NaN, or [iolbench/stats/infer.Untested].
// Whatever is random takes a seed and gives one result on any number of cores.
package stats
