// Package text turns a file into lines of UTF-8, however it was saved. Every reader of
// text is built on it, so that all accept the same encodings and keep the same limits.
package text

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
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

// Fail returns a ParseError for the line. The zero Line stands for a whole file.
func (l Line) Fail(cause error) error { return &graphs.ParseError{Line: l.Number, Err: cause} }

// Errorf is Fail with a formatted cause.
func (l Line) Errorf(format string, args ...any) error { return l.Fail(fmt.Errorf(format, args...)) }

// FailAt is Fail for the character at a byte offset of Text.
func (l Line) FailAt(offset int, cause error) error {
	return &graphs.ParseError{Line: l.Number, Column: utf8.RuneCountInString(l.Text[:offset]) + 1, Err: cause}
}

// Quote shortens and escapes a piece of a file for an error message.
func Quote(s string) string {
	const most = 60
	if utf8.RuneCountInString(s) > most {
		return fmt.Sprintf("%.*q…", most, s)
	}
	return fmt.Sprintf("%q", s)
}

// A Scanner reads lines. After the last, check Err.
type Scanner struct {
	Line     Line          // the current one
	Limits   graphs.Limits // with the defaults filled in
	Comments []Line        // see NoteComment

	lines    *bufio.Scanner
	count    int
	searched int    // bytes of the unfinished line known to hold no ending
	unread   []Line // to be scanned again
	err      error

	sawUTF8, saw1252 bool
}

// NewScanner returns a Scanner of r.
func NewScanner(r io.Reader, limits graphs.Limits) *Scanner {
	s := &Scanner{Limits: input.Resolve(limits)}
	r, err := open(r, s.Limits.MaxBytes)
	if err != nil {
		s.err = Line{}.Fail(err)
		return s
	}
	s.lines = bufio.NewScanner(r)
	s.lines.Buffer(make([]byte, 32<<10), s.Limits.MaxLine+4)
	s.lines.Split(s.split)
	return s
}

var errBinary = errors.New("a zero byte: this is not a text file, or is in UTF-32")

// split ends a line at LF, CRLF or CR, and at the CR CR LF of a file that has
// been converted twice.
func (s *Scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for ; end < len(data); end++ {
		if c := data[end]; c <= '\r' && (c == '\n' || c == '\r' || c == 0) {
			break
		}
	}
	s.searched = end
	rest := string(data[end:min(end+3, len(data))])
	switch {
	case end > s.Limits.MaxLine:
		return 0, nil, input.TooLarge("MaxLine", s.Limits.MaxLine, "bytes in a line")
	case len(data) == 0, !atEOF && (rest == "" || rest == "\r" || rest == "\r\r"):
		return 0, nil, nil
	case rest == "":
		advance = end
	case rest[0] == 0:
		return 0, nil, errBinary
	case rest == "\r\r\n":
		advance = end + 3
	case strings.HasPrefix(rest, "\r\n"):
		advance = end + 2
	default:
		advance = end + 1
	}
	s.searched = 0
	return advance, data[:end], nil
}

// Scan moves to the next line, and reports whether there is one.
func (s *Scanner) Scan() bool {
	if len(s.unread) > 0 {
		s.Line, s.unread = s.unread[0], s.unread[1:]
		return true
	}
	if s.err != nil {
		return false
	}
	s.count++
	more := s.lines.Scan()
	s.Line = Line{Number: s.count}
	// A failed read leaves part of a line, which must not pass for a whole one.
	if err := s.lines.Err(); err != nil {
		s.err = s.Line.Fail(readError(err))
		return false
	}
	return more && s.decode(s.lines.Bytes())
}

func (s *Scanner) decode(raw []byte) bool {
	var high byte
	for _, c := range raw {
		high |= c
	}
	switch {
	case high < utf8.RuneSelf:
		s.Line.Text = strings.TrimSuffix(string(raw), "\x1a") // DOS marks the end of a file so
	case utf8.Valid(raw):
		s.Line.Text, s.sawUTF8 = strings.TrimLeft(string(raw), "\ufeff"), true
	default:
		s.Line.Text, s.saw1252 = fromWindows1252(raw), true
	}
	if s.sawUTF8 && s.saw1252 {
		s.err = s.Line.Errorf("the file mixes UTF-8 with another encoding; save it all as UTF-8")
	}
	return s.err == nil
}

// ScanData is Scan, passing over blank lines and # comments.
func (s *Scanner) ScanData() bool {
	for s.Scan() {
		if !s.Line.Blank() && !s.Line.Comment() {
			return true
		}
		s.NoteComment()
	}
	return false
}

// NoteComment keeps the current line in Comments if it is one, and could be data that begins with #.
func (s *Scanner) NoteComment() {
	if t := s.Line.Text; s.Line.Comment() && !strings.HasPrefix(t, "# ") && len(s.Comments) < 1000 && len(t) < 1000 {
		s.Comments = append(s.Comments, s.Line)
	}
}

// Unread makes Scan give these lines next.
func (s *Scanner) Unread(lines ...Line) {
	s.unread = append(lines[:len(lines):len(lines)], s.unread...)
}

// Err returns the ParseError that stopped Scan, if one did.
func (s *Scanner) Err() error { return s.err }
