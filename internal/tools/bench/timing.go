package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// timing is the median time of a whole process, on the clock and on all its cores.
type timing struct{ wall, cpu time.Duration }

// timed makes as many runs as fit a budget, and at least one.
func timed(budget time.Duration, command ...string) (timing, error) {
	const mostRuns = 41
	var wall, cpu []time.Duration
	for begun := time.Now(); len(wall) == 0 || time.Since(begun) < budget && len(wall) < mostRuns; {
		process, start := newProcess(command...), time.Now()
		if err := process.Run(); err != nil {
			return timing{}, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
		}
		wall = append(wall, time.Since(start))
		cpu = append(cpu, process.ProcessState.UserTime()+process.ProcessState.SystemTime())
	}
	return timing{wall: quantile(wall, 0.5), cpu: quantile(cpu, 0.5)}, nil
}

// newProcess clears the settings that would hold NumPy to an old BLAS kernel.
func newProcess(command ...string) *exec.Cmd {
	process := exec.Command(command[0], command[1:]...)
	holdsBLAS := func(setting string) bool { return strings.HasPrefix(setting, "OPENBLAS_") }
	process.Env = slices.DeleteFunc(os.Environ(), holdsBLAS)
	return process
}

// peakMemory is in MB. It asks GNU time, since a child's own account starts from its parent's size.
func (b bench) peakMemory(command ...string) string {
	report := filepath.Join(b.folder, "memory")
	if newProcess(append([]string{"time", "-f", "%M", "-o", report}, command...)...).Run() != nil {
		return "?"
	}
	text, err := os.ReadFile(report)
	must(err)
	kilobytes, err := strconv.Atoi(strings.TrimSpace(string(text)))
	must(err)
	return strconv.Itoa(kilobytes / 1024)
}

func quantile(times []time.Duration, q float64) time.Duration {
	return slices.Sorted(slices.Values(times))[int(q*float64(len(times)-1)+0.5)]
}

func ms(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1000)
	}
	return fmt.Sprint(d.Milliseconds())
}

func ratio(theirs, ours time.Duration) string {
	return fmt.Sprintf("%.1fx", theirs.Seconds()/ours.Seconds())
}
