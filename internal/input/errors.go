// Package input holds the limits and errors that every reader shares, whether its
// format is text or binary.
package input

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs"
)

// Fail returns a ParseError that concerns a whole file, not one line, or nil for no cause.
func Fail(cause error) error { return FailAt(0, 0, cause) }

// FailAt is Fail for a line and a column.
func FailAt(line, column int, cause error) error {
	if cause == nil {
		return nil
	}
	return &graphs.ParseError{Line: line, Column: column, Err: cause}
}

// Errorf is Fail with a formatted cause.
func Errorf(format string, args ...any) error { return Fail(fmt.Errorf(format, args...)) }
