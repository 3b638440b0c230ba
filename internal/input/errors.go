// Package input holds the limits and errors that every reader shares, whether its
// format is text or binary.
package input

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs"
)

// Fail returns a ParseError that concerns a whole file, not one line.
func Fail(cause error) error { return &graphs.ParseError{Err: cause} }

// Errorf is Fail with a formatted cause.
func Errorf(format string, args ...any) error { return Fail(fmt.Errorf(format, args...)) }
