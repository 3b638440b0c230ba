package text

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/internal/input"
)

// open returns the bytes of r unzipped, limited, and in UTF-8 if they were UTF-16.
func open(r io.Reader, maxBytes int64) (io.Reader, error) {
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > maxBytes {
			return nil, input.TooLarge("MaxBytes", maxBytes, "bytes")
		}
	}
	r, head, err := peek(r)
	if err == nil && bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		if r, err = gzip.NewReader(r); err == nil {
			r, head, err = peek(r)
		}
	}
	if err != nil {
		return nil, readError(err)
	}
	r = &capped{r, maxBytes, maxBytes}
	if order := utf16Order(head); order != nil {
		r = &fromUTF16{src: bufio.NewReader(r), order: order}
	}
	return r, nil
}

// peek returns the first bytes of r, and a reader that still has them. It waits for no more than it
// must, as r may be someone typing.
func peek(r io.Reader) (io.Reader, []byte, error) {
	b := bufio.NewReader(r)
	head, err := b.Peek(1)
	if err == nil && (head[0] == 0x1f || head[0] >= 0xfe) { // half of a mark
		_, err = b.Peek(2)
	}
	if head, _ = b.Peek(min(b.Buffered(), 256)); errors.Is(err, io.EOF) {
		err = nil
	}
	return b, head, err
}

func readError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the file is cut short: %w", err)
	}
	return err
}

// capped is io.LimitedReader with an error in place of a false end.
type capped struct {
	src         io.Reader
	left, limit int64
}

func (c *capped) Read(p []byte) (int, error) {
	n, err := c.src.Read(p)
	if c.left -= int64(n); c.left < 0 {
		return 0, input.TooLarge("MaxBytes", c.limit, "bytes")
	}
	return n, err
}

// utf16Order recognises UTF-16 by its byte-order mark, or else by the zero bytes
// of its Latin letters. It returns nil for other text.
func utf16Order(head []byte) binary.ByteOrder {
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch enough := max(len(head)/8, 1); {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}):
		return binary.LittleEndian
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros[0] > enough && zeros[0] > 8*zeros[1]:
		return binary.BigEndian
	case zeros[1] > enough && zeros[1] > 8*zeros[0]:
		return binary.LittleEndian
	}
	return nil
}

type fromUTF16 struct {
	src   *bufio.Reader
	order binary.ByteOrder
	pair  [2]byte
	ready bytes.Buffer
	err   error
}

func (u *fromUTF16) Read(p []byte) (int, error) {
	for u.err == nil && u.ready.Len() < len(p) {
		var r rune
		if r, u.err = u.char(); u.err == nil {
			u.ready.WriteRune(r)
		}
	}
	if u.ready.Len() == 0 {
		return 0, u.err
	}
	return u.ready.Read(p)
}

func (u *fromUTF16) char() (rune, error) {
	r, err := u.unit()
	if err != nil || !utf16.IsSurrogate(r) {
		return r, err
	}
	low, _ := u.unit()
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		return 0, errors.New("damaged UTF-16: half of a surrogate pair")
	}
	return r, nil
}

func (u *fromUTF16) unit() (rune, error) {
	if _, err := io.ReadFull(u.src, u.pair[:]); err != nil {
		return 0, err
	}
	return rune(u.order.Uint16(u.pair[:])), nil
}

// windows1252 has the characters 0x80 to 0x9F; the rest are those of Unicode.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

func fromWindows1252(line []byte) string {
	out := make([]byte, 0, len(line)+8)
	for _, c := range line {
		r := rune(c)
		if 0x80 <= c && c < 0xa0 {
			r = windows1252[c-0x80]
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out)
}
