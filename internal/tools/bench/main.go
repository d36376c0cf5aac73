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
	"strings"
	"time"
)

var (
	seed = flag.Uint64("seed", uint64(time.Now().Unix()), "seed of the inputs")
	only = flag.String("only", "targets,views,formats,keys", "tables to make")
)

// bench is a scratch folder with the binary and the inputs.
type bench struct{ folder, binary string }

func main() {
	flag.Parse()
	folder, err := os.MkdirTemp("", "iolbench-bench")
	must(err)
	defer os.RemoveAll(folder)
	b := bench{folder: folder, binary: filepath.Join(folder, "iolbench")}
	build := exec.Command("go", "build", "-o", b.binary, ".")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	must(build.Run())
	fmt.Printf("Seed %d.\n", *seed)
	tables := map[string]func(){"targets": b.targets, "views": b.views, "formats": b.formats, "keys": b.keys}
	for name := range strings.SplitSeq(*only, ",") {
		if tables[name] == nil {
			log.Fatalf("there is no table %q", name)
		}
		tables[name]()
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func heading(title string, columns ...string) {
	fmt.Printf("\n## %s\n\n", title)
	row(columns...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)-1))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
