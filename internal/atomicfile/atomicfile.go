// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write fills a temporary file, and renames it to path once it is safely on disk. A file that
// is replaced keeps its permissions, and a symbolic link is followed. On failure Write leaves
// path as it was, and nothing else behind.
func Write(path string, fill func(io.Writer) error) error {
	target, old, err := resolve(path)
	if err == nil {
		err = replace(target, old, fill)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// resolve follows symbolic links to a file, whose info is nil if it does not exist yet.
// filepath.EvalSymlinks would fail on a link to such a file.
func resolve(path string) (string, fs.FileInfo, error) {
	const mostLinks = 40 // as in Linux
	for range mostLinks {
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil:
			return "", nil, withoutName(err)
		case info.Mode().IsRegular():
			return path, info, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, errors.New("not a regular file")
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", nil, withoutName(err)
		}
		if !filepath.IsAbs(target) {
			target = beside(path, target)
		}
		path = target
	}
	return "", nil, errors.New("too many symbolic links")
}

// beside returns a name in the folder of path. It does not clean it, which would be wrong for a ".." after a link.
func beside(path, name string) string {
	folder, _ := filepath.Split(path)
	return folder + name
}

func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	permissions := fs.FileMode(0o666) // not os.CreateTemp, whose files only their owner can read
	if old != nil {
		permissions = old.Mode().Perm()
	}
	temporary := beside(path, "."+rand.Text()+".tmp")
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return withoutName(err)
	}
	defer os.Remove(temporary) //nolint:errcheck // it is gone unless there is an error to report, or fill panicked
	defer f.Close()            //nolint:errcheck // likewise closed
	if old != nil {
		// This restores what the umask removed. It fails on file systems that have no permissions to keep.
		_ = f.Chmod(permissions)
	}

	w := bufio.NewWriter(unnamedFile{f})
	if err := fill(w); err != nil {
		return err
	}
	if err := cmp.Or(w.Flush(), withoutName(f.Sync()), withoutName(f.Close())); err != nil {
		return err
	}
	return withoutName(os.Rename(temporary, path))
}

// An unnamedFile keeps the temporary name out of the errors that fill sees.
type unnamedFile struct{ file *os.File }

func (u unnamedFile) Write(p []byte) (int, error) {
	n, err := u.file.Write(p)
	return n, withoutName(err)
}

// withoutName returns the cause of an error from package os, without the file's name.
func withoutName(err error) error { return cmp.Or(errors.Unwrap(err), err) }
