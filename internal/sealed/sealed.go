// Package sealed is the envelope of the saved formats: 8 bytes of magic, a version,
// the payload, and a CRC-32C of all that. Numbers are little-endian uint32s.
package sealed

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/pathfinder/pathfinder/internal/atomicfile"
	"github.com/pathfinder/pathfinder/internal/input"
)

// ErrTooLong is the cause of the error for a payload that is over its reader's limit.
var ErrTooLong = errors.New("it is too long")

// A Format is a kind of saved file.
type Format struct {
	Name    string // for errors
	Magic   string // of 8 bytes
	Version uint32
}

// Write writes the parts of a payload in their envelope.
func (f Format) Write(w io.Writer, parts ...[]byte) error {
	_, err := f.WriteCounted(w, parts...)
	return err
}

// WriteCounted is Write that also returns the number of bytes written, as an io.WriterTo does.
func (f Format) WriteCounted(w io.Writer, parts ...[]byte) (written int64, err error) {
	if w == nil {
		return 0, fmt.Errorf("writing a %s: the writer is nil", f.Name)
	}
	head := binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
	parts = append([][]byte{head}, parts...)
	tail := binary.LittleEndian.AppendUint32(nil, checksum(parts...))
	for _, part := range append(parts, tail) {
		n, err := w.Write(part)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Save is Write to a file, atomically.
func (f Format) Save(path string, parts ...[]byte) error {
	return atomicfile.Write(path, func(w io.Writer) error { return f.Write(w, parts...) })
}

// Read returns the payload, which may have at most limit bytes. Errors are ParseErrors.
func (f Format) Read(r io.Reader, limit int64) ([]byte, error) {
	payload, _, err := f.ReadSince(r, f.Version, limit)
	return payload, err
}

// ReadSince is Read for any version from oldest to f's own. It returns which it found.
func (f Format) ReadSince(r io.Reader, oldest uint32, limit int64) (payload []byte, version uint32, err error) {
	const headBytes, sumBytes = 12, 4
	if r == nil {
		return nil, 0, input.Errorf("not a saved %s: the reader is nil", f.Name)
	}
	head := make([]byte, headBytes)
	if _, err := io.ReadFull(r, head); err != nil {
		return nil, 0, input.Errorf("not a saved %s: %w", f.Name, err)
	}
	if !bytes.HasPrefix(head, []byte(f.Magic)) {
		return nil, 0, input.Errorf("not a saved %s", f.Name)
	}
	version = binary.LittleEndian.Uint32(head[len(f.Magic):])
	if version < oldest || version > f.Version {
		known := fmt.Sprintf("version %d", f.Version)
		if oldest < f.Version {
			known = fmt.Sprintf("versions %d to %d", oldest, f.Version)
		}
		return nil, 0, input.Errorf("the %s has format version %d, but this release reads only %s", f.Name, version, known)
	}
	rest, err := io.ReadAll(io.LimitReader(r, limit+sumBytes+1))
	if err != nil {
		return nil, 0, input.Fail(err)
	}
	end := len(rest) - sumBytes
	if int64(end) > limit {
		return nil, 0, input.Errorf("the %s is damaged: %w", f.Name, ErrTooLong)
	}
	if end < 0 || checksum(head, rest[:end]) != binary.LittleEndian.Uint32(rest[end:]) {
		return nil, 0, f.Damaged("its checksum is wrong")
	}
	return rest[:end], version, nil
}

func checksum(parts ...[]byte) (sum uint32) {
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), part)
	}
	return sum
}

// Damaged returns the error for a file that cannot be what it claims.
func (f Format) Damaged(why string) error { return input.Errorf("the %s is damaged: %s", f.Name, why) }
