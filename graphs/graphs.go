// Package graphs holds what the readers of the ready-made graphs share: their
// error type and their limits. The graphs themselves are in its subdirectories.
//
// Every reader of text takes LF, CRLF or CR line ends, UTF-8 with or without a
// byte-order mark, UTF-16, and Windows-1252, gzipped or not. A file has one encoding; for
// another, wrap the reader in a decoder, after any gzip.NewReader.
// Within the limits it needs time and memory linear in the file.
//
// A file that has no byte-order mark and is not valid UTF-8 throughout is read as Windows-1252. To tell,
// a reader first takes in all the text after the first accent. A damaged character of UTF-16 becomes U+FFFD.
// Names and words are put in Unicode's normalization form C, so an accented letter is the same however it is
// composed. ZIP archives, JPEG, GIF, BMP and Netpbm images, and ESRI ASCII and Tiled files get an
// error that names their format.
package graphs

import (
	"errors"
	"fmt"
)

// A ParseError says where and why a reader refused its input. Every error from a
// reader is one.
type ParseError struct {
	Line   int // from 1, or 0 if the fault is in no one line
	Column int // in characters from 1, or 0 if unknown
	Err    error
}

func (e *ParseError) Error() string {
	switch {
	case e.Line == 0:
		return e.Err.Error()
	case e.Column == 0:
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

// ErrTooLarge is the cause when input passes one of the [Limits].
var ErrTooLarge = errors.New("input too large")

// Limits bound what a reader accepts. A field that is not positive takes its
// default, which admits a road network of 25 million nodes and a map of 10,000
// by 10,000 cells. Cells, nodes and pixels cannot be raised past 2²⁹, so that each has a 32-bit number.
type Limits struct {
	MaxBytes  int64 // in a file, after decompression; 2 GiB
	MaxLine   int   // bytes in a line; 64 MiB
	MaxCells  int   // in a grid, height map or tray; 2²⁷
	MaxNodes  int   // in an edge list; also words, places and scenario rows; 2²⁶
	MaxPixels int   // in an image; 2²⁷
	MaxBlocks int   // in a tray or its goal; 2¹⁶
}

// Header says whether a file begins with a header.
type Header uint8

// The choices of Header. Where a reader cannot be certain, DetectHeader gives an
// error rather than a guess.
const (
	DetectHeader Header = iota
	WithHeader
	WithoutHeader
)
