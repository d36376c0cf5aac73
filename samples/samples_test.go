package samples_test

import (
	"testing"

	"iolbench/samples"
	"iolbench/samples/synth"
)

func TestEmbeddedFilesComeFromTheGenerator(t *testing.T) {
	generated := synth.Embedded()
	for _, sample := range samples.All {
		if sample.CSV != string(generated[sample.Name]) {
			t.Errorf("%s is stale: run go generate ./samples", sample.Name)
		}
	}
}
