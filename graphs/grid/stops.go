package grid

import "math/bits"

// A stopLine has a bit for each cell at which a straight scan in one direction must
// stop: a jump point, or the last cell before a wall. The bits are laid out so that
// the scan runs toward higher ones, whatever its direction.
type stopLine struct {
	words              []uint64
	origin, perX, perY int32
}

func newStopLines(width, height int) (lines [4]stopLine) {
	w, h := int32(width), int32(height)
	lines = [4]stopLine{
		east:  {perX: 1, perY: w},
		south: {perX: h, perY: 1},
		west:  {origin: w*h - 1, perX: -1, perY: -w},
		north: {origin: w*h - 1, perX: -h, perY: -1},
	}
	for d := range lines {
		lines[d].words = make([]uint64, width*height/64+2)
	}
	return lines
}

func (l *stopLine) position(x, y int32) uint32 { return uint32(l.origin + x*l.perX + y*l.perY) }

func (l *stopLine) set(x, y int32, stop bool) {
	at := l.position(x, y)
	if l.words[at/64] &^= 1 << (at % 64); stop {
		l.words[at/64] |= 1 << (at % 64)
	}
}

// scan returns the number of steps from a position to the next stop.
func (l *stopLine) scan(from uint32) uint32 {
	w := (from + 1) / 64
	word := l.words[w] & (^uint64(0) << ((from + 1) % 64))
	for word == 0 {
		w++
		word = l.words[w]
	}
	return w*64 + uint32(bits.TrailingZeros64(word)) - from
}
