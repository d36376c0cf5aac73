// Command iolbench is a terminal workbench for the statistics of cataract surgery.
package main

import (
	"os"

	"iolbench/internal/cli"
)

func main() { os.Exit(cli.Main()) }
