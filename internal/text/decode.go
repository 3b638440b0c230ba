package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Package x/text does the decoding. All that is decided here is which decoder a file gets, and
// only because released versions read UTF-16 and Windows-1252 without being told.

// A charset is the one encoding of a file, which its ASCII lines leave undecided.
type charset uint8

const (
	undecided charset = iota
	inUTF8
	inWindows1252
)

const byteOrderMark = "\ufeff"

// A Watcher is a reader that wants to know if its bytes are taken for Windows-1252.
type Watcher interface{ FellBack() }

// decode returns a line in UTF-8.
func (s *Scanner) decode(line string) string {
	var allBits byte
	for _, c := range []byte(line) {
		allBits |= c
	}
	if allBits < utf8.RuneSelf {
		return strings.TrimSuffix(line, "\x1a") // DOS marks the end of a file so
	}
	if s.charset == undecided {
		s.charset = s.chooseCharset(line)
	}
	if s.charset == inWindows1252 {
		return fromWindows1252(line)
	}
	if !utf8.ValidString(line) {
		s.err = s.Line.Errorf("the file mixes UTF-8 with another encoding; save it all as UTF-8")
	}
	return strings.TrimLeft(line, byteOrderMark)
}

// chooseCharset is given the first line that is not ASCII. Unless that settles the matter, it reads the
// rest of the file, since some Windows-1252 is also valid UTF-8.
func (s *Scanner) chooseCharset(line string) charset {
	if strings.HasPrefix(line, byteOrderMark) {
		return inUTF8
	}
	isUTF8 := utf8.ValidString(line)
	for isUTF8 && !s.IsLive && s.readAhead() {
		isUTF8 = utf8.Valid(s.lines.Bytes())
	}
	if isUTF8 {
		return inUTF8
	}
	if watcher, ok := s.source.(Watcher); ok {
		watcher.FellBack()
	}
	return inWindows1252
}

// utf16Order recognises UTF-16 by its byte-order mark, or else by the zero bytes
// of its Latin letters.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	var zeros [2]int // at even and at odd offsets
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	enough := max(len(head)/8, 1)
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros[0] > enough && zeros[0] > 8*zeros[1]:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, zeros[1] > enough && zeros[1] > 8*zeros[0]
}

// fromWindows1252 is charmap's decoder, except that the five unassigned bytes stay distinct, so
// that no two names become one.
func fromWindows1252(line string) string {
	runes := make([]rune, len(line))
	for i, c := range []byte(line) {
		runes[i] = charmap.Windows1252.DecodeByte(c)
		if runes[i] == utf8.RuneError {
			runes[i] = rune(c)
		}
	}
	return string(runes)
}
