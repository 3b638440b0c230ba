package terrain

import (
	"fmt"
	"image"
)

// A Rejection says why a cell is not open. It is put into words only when asked, so that making one
// takes no memory.
type Rejection struct {
	reason reason
	size   image.Point // of the map, if offMap
	char   rune        // of the cell, if blocked
}

type reason uint8

const (
	offMap reason = iota
	blocked
	noRoom
)

// RejectionOf returns why p is not open.
func (m *Map) RejectionOf(p image.Point) Rejection {
	switch {
	case !m.Contains(p):
		return Rejection{reason: offMap, size: m.Bounds().Size()}
	case m.footprint != nil:
		return Rejection{reason: noRoom}
	}
	return Rejection{reason: blocked, char: m.At(p)}
}

func (r Rejection) Error() string {
	switch r.reason {
	case offMap:
		return fmt.Sprintf("off the map, which is %d wide and %d high", r.size.X, r.size.Y)
	case blocked:
		return fmt.Sprintf("blocked by %q", r.char)
	}
	return "no room for a unit of this size"
}
