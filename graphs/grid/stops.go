package grid

import "math/bits"

// A stopLine has a bit for each cell at which a straight scan in one direction must
// stop: a jump point, or the last cell before a wall. The bits are laid out so that
// the scan runs toward higher ones, whatever its direction.
type stopLine struct {
	words              []stopWord
	origin, perX, perY int32
}

// A stopWord has the stops of 64 cells, and which of them are jump points.
type stopWord struct{ stops, jumpPoints uint64 }

func newStopLines(width, height int) (lines [4]stopLine) {
	w, h := int32(width), int32(height)
	lines = [4]stopLine{
		east:  {perX: 1, perY: w},
		south: {perX: h, perY: 1},
		west:  {origin: w*h - 1, perX: -1, perY: -w},
		north: {origin: w*h - 1, perX: -h, perY: -1},
	}
	for d := range lines {
		lines[d].words = make([]stopWord, width*height/64+2)
	}
	return lines
}

func (l *stopLine) position(x, y int32) uint32 { return uint32(l.origin + x*l.perX + y*l.perY) }

func (l *stopLine) set(x, y int32, last, jumpPoint bool) {
	at := l.position(x, y)
	w, bit := &l.words[at/64], uint64(1)<<(at%64)
	w.stops, w.jumpPoints = w.stops&^bit, w.jumpPoints&^bit
	if last || jumpPoint {
		w.stops |= bit
	}
	if jumpPoint {
		w.jumpPoints |= bit
	}
}

// scan returns the position of the next stop after from, and whether it is a jump point.
func (l *stopLine) scan(from uint32) (stop uint32, jumpPoint bool) {
	w := (from + 1) / 64
	stops := l.words[w].stops & (^uint64(0) << ((from + 1) % 64))
	for stops == 0 {
		w++
		stops = l.words[w].stops
	}
	return w*64 + uint32(bits.TrailingZeros64(stops)), l.words[w].jumpPoints&stops&-stops != 0
}
