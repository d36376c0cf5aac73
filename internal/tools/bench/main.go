// Command bench times iolbench on freshly seeded inputs, beside the baselines
// that are installed, and prints the tables of docs/performance.md. Run it from
// the top of the repository. It needs GNU time for the memory figures.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"iolbench/samples/synth"
)

var (
	seed        = flag.Uint64("seed", uint64(time.Now().Unix()), "seed of the inputs")
	only        = flag.String("only", "targets,views,keys", "tables to make")
	rankingPeer = flag.String(
		"ranking-peer",
		"",
		"a NumPy script that ranks the formulas of the file named after it, with 1,999 resamples",
	)
)

// bench is a scratch folder with the binary and the inputs.
type bench struct{ folder, binary string }

func main() {
	flag.Parse()
	folder, err := os.MkdirTemp("", "iolbench-bench")
	must(err)
	defer os.RemoveAll(folder)
	b := bench{folder, filepath.Join(folder, "iolbench")}
	build := exec.Command("go", "build", "-o", b.binary, ".")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	must(build.Run())
	fmt.Printf("Seed %d.\n", *seed)
	for _, table := range strings.Split(*only, ",") {
		run, known := map[string]func(){"targets": b.targets, "views": b.views, "keys": b.keys}[table]
		if !known {
			log.Fatalf("there is no table %q", table)
		}
		run()
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// input returns the path of a file of errors, biometry, acuity, charts or toric eyes, made on first use.
func (b bench) input(kind string, size int) string {
	path := filepath.Join(b.folder, fmt.Sprintf("%s-%d.csv", kind, size))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	must(os.WriteFile(path, map[string]func() []byte{
		"errors":   func() []byte { return synth.Errors(synth.Aspheric, size, *seed) },
		"biometry": func() []byte { return synth.Biometry(size, *seed) },
		"acuity":   func() []byte { return synth.Acuity(size-size/3, size/3, *seed) },
		"toric":    func() []byte { return synth.Toric(size, *seed) },
		"chart":    func() []byte { return synth.Chart(size*100/184, *seed) }, // a patient brings 1.84 eyes to the last visit
	}[kind](), 0o600))
	return path
}

// timed is the median wall time of a whole process, over as many runs as fit a budget.
func timed(budget time.Duration, command ...string) (time.Duration, error) {
	var runs []time.Duration
	for begun := time.Now(); len(runs) == 0 || time.Since(begun) < budget && len(runs) < 41; {
		process, start := peerCommand(command...), time.Now()
		if err := process.Run(); err != nil {
			return 0, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
		}
		runs = append(runs, time.Since(start))
	}
	return quantile(runs, 0.5), nil
}

// peerCommand clears the settings that would hold NumPy to an old BLAS kernel.
func peerCommand(command ...string) *exec.Cmd {
	process := exec.Command(command[0], command[1:]...)
	process.Env = slices.DeleteFunc(
		os.Environ(),
		func(setting string) bool { return strings.HasPrefix(setting, "OPENBLAS_") },
	)
	return process
}

// peakMemory asks GNU time, since a child's own account starts from its parent's size.
func (b bench) peakMemory(command ...string) string {
	report := filepath.Join(b.folder, "memory")
	var kilobytes int
	if peerCommand(append([]string{"time", "-f", "%M", "-o", report}, command...)...).Run() != nil {
		return "? MB"
	}
	text, _ := os.ReadFile(report)
	fmt.Sscan(string(text), &kilobytes)
	return fmt.Sprintf("%d MB", kilobytes/1024)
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

func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)-1))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
