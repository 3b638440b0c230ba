// Package text turns a file into lines of UTF-8, however it was saved. Every reader of
// text is built on it, so that all accept the same encodings and keep the same limits.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
)

// A Scanner reads lines. After the last, check Err.
type Scanner struct {
	Line   Line          // the current one
	Limits graphs.Limits // with the defaults filled in
	IsLive bool          // whether later lines may wait on an answer to this one, and so cannot be read ahead

	source   io.Reader
	lines    *bufio.Scanner
	searched int // bytes of the unfinished line known to hold no ending
	read     int // how many lines have come from the source

	ahead    bytes.Buffer // the last of those, each ended by \n
	next     position     // in ahead
	isTrying bool         // whether ahead must keep the lines that have been scanned
	charset  charset
	err      error
}

// A position is a byte offset, and the number of lines of the file before it.
type position struct{ offset, lines int }

// NewScanner returns a Scanner of r.
func NewScanner(r io.Reader, limits graphs.Limits) *Scanner {
	s := &Scanner{Limits: input.Resolve(limits), source: r}
	r, err := Open(r, s.Limits.MaxBytes, nil)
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
	if s.next.offset == s.ahead.Len() && !s.isTrying {
		s.ahead.Reset()
		s.next.offset = 0
	}
	s.Line = Line{Number: s.next.lines + 1}
	if s.err != nil || s.next.offset == s.ahead.Len() && !s.readAhead() {
		return false
	}
	raw, _, _ := bytes.Cut(s.ahead.Bytes()[s.next.offset:], []byte{'\n'})
	s.Line.Text = s.decode(string(raw))
	s.next = position{offset: s.next.offset + len(raw) + 1, lines: s.Line.Number}
	return s.err == nil
}

// readAhead adds a line of the source to ahead, and reports whether there is one.
func (s *Scanner) readAhead() bool {
	more := s.lines.Scan()
	s.read++
	// A failed read leaves part of a line, which must not pass for a whole one.
	if err := s.lines.Err(); err != nil {
		s.err = Line{Number: s.read}.Fail(readError(err))
	} else if more {
		s.ahead.Write(s.lines.Bytes())
		s.ahead.WriteByte('\n')
	}
	return more && s.err == nil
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

// Try calls scan, and unless that reports true makes Scan give the lines that it took again.
func (s *Scanner) Try(scan func() (keep bool)) {
	start := s.next
	s.isTrying = true
	if !scan() {
		s.next = start
	}
	s.isTrying = false
}

// Peek shows each coming line that is neither blank nor a # comment to more, until that
// returns false. Scan will give all the lines again.
func (s *Scanner) Peek(more func(Line) bool) {
	s.Try(func() bool {
		for goesOn := true; goesOn; {
			goesOn = s.ScanData() && more(s.Line)
		}
		return false
	})
}

// Err returns the ParseError that stopped Scan, if one did.
func (s *Scanner) Err() error { return s.err }
