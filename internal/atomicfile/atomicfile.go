// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Write fills a temporary file beside path, and renames it to path once it is safely
// on disk. On failure it leaves path as it was, and nothing else behind.
func Write(path string, fill func(io.Writer) error) error {
	// Not os.CreateTemp, whose files only their owner can read.
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		w := bufio.NewWriter(f)
		if err = cmp.Or(fill(w), w.Flush(), f.Sync(), f.Close()); err == nil {
			err = os.Rename(temporary, path)
		}
		if err != nil {
			_ = os.Remove(temporary) // the first error is the one to report
		}
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}
