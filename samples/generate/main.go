// Command generate writes the embedded samples. Run it with go generate ./samples.
package main

import (
	"log"
	"os"
	"path/filepath"

	"iolbench/samples/synth"
)

func main() {
	for name, csv := range synth.Embedded() {
		if err := os.WriteFile(filepath.Join("data", name+".csv"), csv, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
