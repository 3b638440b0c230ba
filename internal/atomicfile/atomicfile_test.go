package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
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
