//go:build !unix

package store

// ShareLike does nothing where a new file takes its rights from its folder.
func ShareLike(string, []string) error { return nil }
