package gridsearch

import (
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A jumpPoint is a cell that jump point search has a route to.
type jumpPoint struct {
	cost    units
	number  int32 // of its cell in the world
	parent  int32 // or noPoint
	link    int32 // the index in the world of the link from the parent, or noLink
	entered terrain.Direction
	moves   uint8 // those worth trying from it, unless it is a junction
	jumps   uint8 // the straight directions in which a jump point lies
	closed  bool
}

const noPoint, noLink = -1, -1

// A pointSet numbers the jump points of a search. There are so few that a hash table of
// them stays in the processor's cache, where an array over the map would not.
type pointSet struct {
	points []jumpPoint // with room for one more, unless it is full
	slots  []pointSlot // open addressing, at most a quarter full
	shift  uint        // from a hash to a slot
}

type pointSlot struct {
	number int32 // or noCell
	point  int32
}

// reset empties the set, and makes room for about so many points.
func (s *pointSet) reset(points int) {
	s.points = s.points[:0]
	s.resize(4 << bits.Len(uint(points)))
}

// resize empties the table and gives it a size, which is a power of two.
func (s *pointSet) resize(size int) {
	if size > cap(s.slots) {
		s.slots = make([]pointSlot, size)
	}
	s.slots = s.slots[:size]
	s.points = slices.Grow(s.points, size/4+1-len(s.points))
	clear(s.slots)
	s.shift = uint(bits.LeadingZeros32(uint32(size - 1)))
}

// find returns the slot of a cell, or the empty one in which it belongs.
func (s *pointSet) find(number int32) *pointSlot {
	const goldenRatio = 0x9e3779b1
	for i := uint32(number) * goldenRatio >> (s.shift % 32); ; i = (i + 1) & uint32(len(s.slots)-1) {
		if slot := &s.slots[i]; slot.number == number || slot.number == noCell {
			return slot
		}
	}
}

// isFull reports whether grow must come before the next find.
func (s *pointSet) isFull() bool { return len(s.points) > len(s.slots)/4 }

func (s *pointSet) grow() {
	s.resize(4 * len(s.slots))
	for i, p := range s.points {
		*s.find(p.number) = pointSlot{number: p.number, point: int32(i)}
	}
}
