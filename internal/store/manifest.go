package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// manifestName is that of the file in which an export of a folder lists what it wrote.
// Names alone would not do, since an author's own files are called table-1.csv too.
const manifestName = ".iolbench-export"

// manifestLine gives a file's name with its SHA-256.
func manifestLine(folder, name string) (line string, err error) {
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x  %s\n", hash.Sum(nil), name), err
}

func writeManifest(folder string, files []File) error {
	var manifest strings.Builder
	for _, file := range files {
		line, err := manifestLine(folder, file.Name)
		if err != nil {
			return err
		}
		manifest.WriteString(line)
	}
	return os.WriteFile(filepath.Join(folder, manifestName), []byte(manifest.String()), 0o600)
}

// isAsExported reports whether an export wrote an entry of a folder, and nobody has changed it.
func isAsExported(folder string, entry fs.DirEntry) (bool, error) {
	manifest, err := os.ReadFile(filepath.Join(folder, manifestName))
	switch {
	case errors.Is(err, fs.ErrNotExist), !entry.Type().IsRegular():
		return false, nil
	case err != nil:
		return false, err
	case entry.Name() == manifestName:
		return true, nil
	}
	line, err := manifestLine(folder, entry.Name())
	return err == nil && strings.Contains(string(manifest), line), err
}
