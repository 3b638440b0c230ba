package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestFailureLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	write := func(s string, failure error) error {
		return Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, s)
			return errors.Join(err, failure)
		})
	}
	first, second := write("old", nil), write(strings.Repeat("new", 10_000), io.ErrShortWrite)
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); first != nil || !errors.Is(second, io.ErrShortWrite) || string(data) != "old" || len(files) != 1 {
		t.Errorf("%v, %v; the folder has %v, with %.10q", first, second, files, data)
	}
}

func writeNew(w io.Writer) error {
	_, err := io.WriteString(w, "new")
	return err
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func needsUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has other permissions, and links only for administrators")
	}
}

func TestPermissionsAreKept(t *testing.T) {
	needsUnix(t)
	for _, want := range []fs.FileMode{0o600, 0o666, 0o444} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, nil, want), os.Chmod(path, want), Write(path, writeNew))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != want || info.Size() != 3 {
			t.Errorf("%v became %v, with %d bytes", want, info.Mode(), info.Size())
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	needsUnix(t)
	t.Chdir(t.TempDir())
	// The ".." of the last link is that of the folder that it is really in.
	must(t, os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "folder"), os.Symlink("folder/second", "first"), os.Symlink("../file", "a/b/second"))
	for _, state := range []string{"missing", "present"} {
		must(t, Write("first", writeNew))
		data, _ := os.ReadFile("a/file")
		if _, err := os.Readlink("first"); err != nil || string(data) != "new" {
			t.Errorf("a %s file has %q, and its link gives %v", state, data, err)
		}
		must(t, os.WriteFile("a/file", []byte("old"), 0o666))
	}
	must(t, os.Symlink("loop", "loop"))
	if err := Write("loop", writeNew); err == nil {
		t.Error("a link to itself was written")
	}
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	missing := filepath.Join(dir, "no folder", "file")
	for _, path := range []string{missing, dir} {
		err := Write(path, writeNew)
		if err == nil || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), ".tmp") {
			t.Errorf("%s gave %v", path, err)
		}
		if path == missing && !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v has lost its cause", err)
		}
	}
}
