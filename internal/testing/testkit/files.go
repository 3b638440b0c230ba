package testkit

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/pathfinder/pathfinder/graphs"
)

// Small are limits for fuzzing.
var Small = graphs.Limits{MaxBytes: 1 << 20, MaxCells: 1 << 14, MaxNodes: 1 << 12, MaxPixels: 1 << 14, MaxBlocks: 1 << 8}

// Refused reports whether a reader returned an error, and fails the test if that is not a ParseError.
func Refused(tb testing.TB, err error) bool {
	tb.Helper()
	if _, ok := errors.AsType[*graphs.ParseError](err); err != nil && !ok {
		tb.Fatalf("%v is a %T, not a ParseError", err, err)
	}
	return err != nil
}

// WantRefusal fails the test unless a reader refused input with a message that holds want.
func WantRefusal(tb testing.TB, input string, err error, want string) {
	tb.Helper()
	if !Refused(tb, err) || !strings.Contains(err.Error(), want) {
		tb.Errorf("%q gave %v, want %q", input, err, want)
	}
}

// Encodings returns a Latin-1 text, which ends in LF, in every form that all readers must take.
func Encodings(s string) map[string]io.Reader {
	var latin, zipped bytes.Buffer
	for _, r := range s {
		latin.WriteByte(byte(r))
	}
	wide := func(order binary.ByteOrder, s string) []byte {
		b, _ := binary.Append(nil, order, utf16.Encode([]rune(s))) // cannot fail for a []uint16
		return b
	}
	crlf := strings.ReplaceAll(s, "\n", "\r\n")
	z := gzip.NewWriter(&zipped)
	_, _ = z.Write(wide(binary.LittleEndian, "\ufeff"+crlf)) // nor can a bytes.Buffer
	_ = z.Close()
	return map[string]io.Reader{
		"CRLF, a byte at a time": iotest.OneByteReader(strings.NewReader(crlf)),
		"CR":                     strings.NewReader(strings.ReplaceAll(s, "\n", "\r")),
		"CR CR LF":               strings.NewReader(strings.ReplaceAll(s, "\n", "\r\r\n")),
		"byte-order mark":        strings.NewReader("\ufeff" + s),
		"no final newline":       strings.NewReader(strings.TrimSuffix(s, "\n")),
		"blank lines around":     strings.NewReader("\n\n" + s + "\n\n"),
		"UTF-16BE":               bytes.NewReader(wide(binary.BigEndian, "\ufeff"+s)),
		"UTF-16LE with no mark":  bytes.NewReader(wide(binary.LittleEndian, s)),
		"Windows-1252":           &latin,
		"gzipped UTF-16LE":       &zipped,
	}
}

// Damage yields data with each byte changed, cut at each length, and with a byte added.
func Damage(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := range data {
			changed := slices.Clone(data)
			if changed[i] ^= 1 << (i % 8); !yield(changed) || !yield(data[:i]) {
				return
			}
		}
		yield(append(slices.Clone(data), 0))
	}
}

// Reseal mends the checksum of a saved file, so that a fuzzer gets past it.
func Reseal(data []byte) []byte {
	body := slices.Clone(data[:max(len(data)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
}
