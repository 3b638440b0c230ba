package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Package x/text does the decoding. All that is decided here is which decoder a file gets, and
// only because released versions read UTF-16 and Windows-1252 without being told.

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
func fromWindows1252(line []byte) string {
	out := make([]byte, 0, len(line)+8)
	for _, c := range line {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c)
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}
