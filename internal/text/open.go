package text

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/pathfinder/pathfinder/internal/input"
)

// Open returns the bytes of r unzipped and limited. They are in UTF-8 if they were UTF-16, or if their
// encoding is named.
func Open(r io.Reader, maxBytes int64, named encoding.Encoding) (io.Reader, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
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
	if err := refuseForeign(head); err != nil {
		return nil, err
	}
	r = &capped{src: r, left: maxBytes, limit: maxBytes}
	if order, ok := utf16Order(head); ok {
		return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(r), nil
	}
	if named != nil && !bytes.HasPrefix(head, []byte(byteOrderMark)) {
		r = named.NewDecoder().Reader(r)
	}
	return r, nil
}

// peek returns the first bytes of r, and a reader that still has them. It waits for no more than it
// must, as r may be someone typing.
func peek(r io.Reader) (io.Reader, []byte, error) {
	b := bufio.NewReader(r)
	head, err := b.Peek(1)
	if err == nil && (head[0] == 0x1f || head[0] >= 0xfe) { // the start of gzip's magic number or of a byte-order mark
		_, err = b.Peek(2)
	}
	head, _ = b.Peek(min(b.Buffered(), 256))
	if errors.Is(err, io.EOF) {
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
	c.left -= int64(n)
	if c.left < 0 {
		return 0, input.TooLarge("MaxBytes", c.limit, "bytes")
	}
	return n, err
}
