package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/internal/input"
)

// A Line is a line of a file, in UTF-8 and without its ending.
type Line struct {
	Text   string
	Number int // from 1
}

// Blank reports whether the line has nothing but spaces.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" }

// Comment reports whether the line begins with #.
func (l Line) Comment() bool { return strings.HasPrefix(strings.TrimLeft(l.Text, " \t"), "#") }

// Fail returns a ParseError for the line, or nil for no cause. The zero Line stands for a whole file.
func (l Line) Fail(cause error) error { return input.FailAt(l.Number, 0, cause) }

// Errorf is Fail with a formatted cause.
func (l Line) Errorf(format string, args ...any) error { return l.Fail(fmt.Errorf(format, args...)) }

// FailAt is Fail for the character at a byte offset of Text.
func (l Line) FailAt(offset int, cause error) error {
	return input.FailAt(l.Number, utf8.RuneCountInString(l.Text[:offset])+1, cause)
}

// FailAtCell is Fail for the last place in Text that holds cell.
func (l Line) FailAtCell(cell string, cause error) error {
	if offset := strings.LastIndex(l.Text, cell); offset >= 0 && cell != "" {
		return l.FailAt(offset, cause)
	}
	return l.Fail(cause)
}

// Quote shortens and escapes a piece of a file for an error message.
func Quote(s string) string {
	const most = 60
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q…", most, s)
	}
	return fmt.Sprintf("%q", s)
}
