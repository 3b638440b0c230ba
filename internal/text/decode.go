package text

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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

func fromUTF16(r io.Reader, order unicode.Endianness) io.Reader {
	utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
	replacement, _ := utf16.NewEncoder().Bytes([]byte("\ufffd")) // valid UTF-8 always encodes
	return transform.NewReader(r, strictDecoder{utf16.NewDecoder(), replacement})
}

// A strictDecoder fails where its decoder would hide damage behind a U+FFFD.
type strictDecoder struct {
	transform.Transformer
	replacement []byte // U+FFFD as the source spells it
}

func (d strictDecoder) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	written, read, err = d.Transformer.Transform(dst, src, atEOF)
	if bytes.Count(dst[:written], []byte("\ufffd")) > bytes.Count(src[:read], d.replacement) {
		written = bytes.IndexRune(dst, utf8.RuneError)
		err = errors.New("damaged UTF-16: the file is cut short, or has half of a surrogate pair")
	}
	return written, read, err
}

func fromWindows1252(line []byte) string {
	out := make([]byte, 0, len(line)+8)
	for _, c := range line {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c) // The five unassigned bytes stay distinct, so that no two names become one.
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}
