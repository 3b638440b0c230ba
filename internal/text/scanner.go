// Package text turns a file into lines of UTF-8, however it was saved. Every reader of
// text is built on it, so that all accept the same encodings and keep the same limits.
package text

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
)

// A Scanner reads lines. After the last, check Err.
type Scanner struct {
	Line   Line          // the current one
	Limits graphs.Limits // with the defaults filled in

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
		s.Line = s.unread[0]
		s.unread = s.unread[1:]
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
		s.Line.Text = strings.TrimLeft(string(raw), "\ufeff")
		s.sawUTF8 = true
	default:
		s.Line.Text = fromWindows1252(raw)
		s.saw1252 = true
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
	}
	return false
}

// Peek shows each coming line that is neither blank nor a # comment to more, until that
// returns false or has seen a megabyte. Scan will give those lines and the comments again.
func (s *Scanner) Peek(more func(Line) bool) {
	var seen []Line
	for size := 0; size < 1<<20 && s.Scan(); {
		if s.Line.Blank() {
			continue
		}
		seen = append(seen, s.Line)
		if s.Line.Comment() {
			continue
		}
		size += len(s.Line.Text)
		if !more(s.Line) {
			break
		}
	}
	s.Unread(seen...)
}

// Unread makes Scan give these lines next.
func (s *Scanner) Unread(lines ...Line) {
	s.unread = append(lines[:len(lines):len(lines)], s.unread...)
}

// Err returns the ParseError that stopped Scan, if one did.
func (s *Scanner) Err() error { return s.err }
