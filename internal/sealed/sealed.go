// Package sealed is the envelope of the saved formats: 8 bytes of magic, a version,
// the payload, and a CRC-32C of all that. Numbers are little-endian uint32s.
package sealed

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/pathfinder/pathfinder/internal/atomicfile"
	"github.com/pathfinder/pathfinder/internal/input"
)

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
	head := binary.LittleEndian.AppendUint32([]byte(f.Magic), f.Version)
	parts = append([][]byte{head}, parts...)
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), part)
	}
	for _, part := range append(parts, binary.LittleEndian.AppendUint32(nil, sum)) {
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

// Read returns the payload, reading at most limit bytes of it. Errors are ParseErrors.
func (f Format) Read(r io.Reader, limit int64) ([]byte, error) {
	const headBytes, sumBytes = 12, 4
	head := make([]byte, headBytes)
	if _, err := io.ReadFull(r, head); err != nil {
		return nil, input.Errorf("not a saved %s: %w", f.Name, err)
	}
	if !bytes.HasPrefix(head, []byte(f.Magic)) {
		return nil, input.Errorf("not a saved %s", f.Name)
	}
	if v := binary.LittleEndian.Uint32(head[len(f.Magic):]); v != f.Version {
		return nil, input.Errorf("the %s has format version %d, but this release reads only version %d", f.Name, v, f.Version)
	}
	rest, err := io.ReadAll(io.LimitReader(r, limit+sumBytes))
	if err != nil {
		return nil, input.Fail(err)
	}
	table, end := crc32.MakeTable(crc32.Castagnoli), len(rest)-sumBytes
	if end < 0 || crc32.Update(crc32.Checksum(head, table), table, rest[:end]) != binary.LittleEndian.Uint32(rest[end:]) {
		return nil, f.Damaged("its checksum is wrong")
	}
	return rest[:end], nil
}

// Damaged returns the error for a file that cannot be what it claims.
func (f Format) Damaged(why string) error { return input.Errorf("the %s is damaged: %s", f.Name, why) }
