// Package testkit holds what the tests and benchmarks of several packages share.
package testkit

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// DataVariable names the folder of public data.
const DataVariable = "PATHFINDER_DATA"

// HaveData reports whether the public data has been given.
func HaveData() bool { return os.Getenv(DataVariable) != "" }

// Path returns where a file of the public data is. It skips the test if there is
// no such data, and fails it if the file is missing.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	if !HaveData() {
		tb.Skipf("needs the public data: set %s", DataVariable)
	}
	path := filepath.Join(os.Getenv(DataVariable), filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Text returns the contents of a file of the public data.
func Text(tb testing.TB, name string) string {
	tb.Helper()
	return string(Must(os.ReadFile(Path(tb, name)))(tb))
}

// Open is Text as a reader.
func Open(tb testing.TB, name string) io.Reader {
	tb.Helper()
	return strings.NewReader(Text(tb, name))
}

// Table returns the rows, after the header, of a tab-separated file of the data.
func Table(tb testing.TB, name string) [][]string {
	tb.Helper()
	var rows [][]string
	for line := range strings.Lines(Text(tb, name)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// Must fails the test on an error, as in Must(f())(t).
func Must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return v
	}
}
