// Command release builds a static binary for each system, and packs it in dist/
// with the manual and the shell completions. Run it from the top of the repository.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"iolbench/internal/cli"
	"iolbench/internal/report"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	version := flag.String("version", report.Version, "the version to stamp")
	targets := flag.String("targets", allTargets, "systems to build for")
	out := flag.String("o", "dist", "the folder for the archives")
	flag.Parse()
	must(os.MkdirAll(*out, 0o755))
	var sums strings.Builder
	for target := range strings.SplitSeq(*targets, ",") {
		system, architecture, _ := strings.Cut(target, "/")
		archive, err := release(*out, *version, system, architecture)
		must(err)
		content, err := os.ReadFile(archive)
		must(err)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), filepath.Base(archive))
		fmt.Println(archive)
	}
	must(os.WriteFile(filepath.Join(*out, "SHA256SUMS"), []byte(sums.String()), 0o644))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func release(out, version, system, architecture string) (archive string, err error) {
	stage, err := os.MkdirTemp("", "iolbench-release")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(stage)
	name := fmt.Sprintf("iolbench-%s-%s-%s", version, system, architecture)
	binary, extension, pack := "iolbench", ".tar.gz", packTar
	if system == "windows" {
		binary, extension, pack = "iolbench.exe", ".zip", packZip
	}
	folder := filepath.Join(stage, name)
	linking := "-s -w -X iolbench/internal/report.Version=" + version
	build := exec.Command("go", "build", "-trimpath", "-ldflags", linking, "-o", filepath.Join(folder, binary), ".")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), os.Stderr
	if err := errors.Join(build.Run(), addManual(folder), addCompletions(filepath.Join(folder, "completions"))); err != nil {
		return "", err
	}
	file, err := os.Create(filepath.Join(out, name+extension))
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(pack(file, os.DirFS(stage)), file.Close())
}

func addManual(folder string) error {
	err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
	for _, name := range []string{"README.md", "CHANGELOG.md"} {
		text, unread := os.ReadFile(name)
		err = errors.Join(err, unread, os.WriteFile(filepath.Join(folder, name), text, 0o644))
	}
	return err
}

func addCompletions(folder string) error {
	root := cli.Commands()
	return errors.Join(os.MkdirAll(folder, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(folder, "iolbench.bash"), true),
		root.GenZshCompletionFile(filepath.Join(folder, "_iolbench")),
		root.GenFishCompletionFile(filepath.Join(folder, "iolbench.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(folder, "iolbench.ps1")))
}

func packTar(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
