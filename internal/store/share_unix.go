//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
)

// ShareLike lets those read a file who can read all of some others. One that is not on disk has no say.
func ShareLike(path string, others []string) error {
	const ownerOnly, groupReads, allRead = 0o600, 0o040, 0o004
	mode := fs.FileMode(ownerOnly | groupReads | allRead)
	group := -1
	for _, other := range others {
		info, err := os.Stat(other)
		if err != nil {
			continue
		}
		mode &= info.Mode() | ownerOnly
		own := int(info.Sys().(*syscall.Stat_t).Gid)
		if group >= 0 && own != group {
			mode &^= groupReads
		}
		group = own
	}
	if os.Chown(path, -1, group) != nil && mode&allRead == 0 { // the user is not of that group
		mode &^= groupReads
	}
	return describe(path, os.Chmod(path, mode))
}
