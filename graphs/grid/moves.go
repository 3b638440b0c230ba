package grid

import (
	"math/bits"
	"sync"
)

// A direction is one of the eight moves. Diagonal 4+d lies between the straight
// directions d and d+1. A set of them is a bit mask in a uint8.
type direction = uint8

const (
	east direction = iota
	south
	west
	north
	nowhere direction = 8 // how a start was entered

	straights = 0x0f
)

var (
	stepX = [8]int32{east: 1, west: -1, 4: 1, -1, -1, 1}
	stepY = [8]int32{south: 1, north: -1, 4: 1, 1, -1, -1}
)

func straight(d direction) uint8 { return 1 << (d % 4) }
func diagonal(d direction) uint8 { return 16 << (d % 4) }

// mask returns the moves from a cell, given which neighbours are open. Under Never
// it has the diagonals of Strict, which tell where the corners are.
func (rule Diagonal) mask(open uint8) uint8 {
	one := open & straights
	other := (one>>1 | one<<3) & straights
	switch rule {
	case Always:
		return open
	case Loose:
		return open & (straights | (one|other)<<4)
	default:
		return open & (straights | (one&other)<<4)
	}
}

// A moveTable gives the moves worth trying from a cell, by the direction in which
// the cell was entered and its mask.
type moveTable [nowhere + 1][256]uint8

// moveTables holds the tables of one diagonal rule.
type moveTables struct {
	onward    moveTable // all but the way back
	canonical moveTable
	// forced has the canonical moves that an open field would not have. A cell
	// with any is a jump point.
	forced  moveTable
	corners [256]uint8
	nooks   [256]uint8
}

var tables = sync.OnceValue(func() *[Never + 1]moveTables {
	var all [Never + 1]moveTables
	for rule := range Never + 1 {
		t := &all[rule]
		for mask := range 256 {
			moves := uint8(mask)
			if rule == Never {
				moves &= straights
			}
			t.onward[nowhere][mask], t.canonical[nowhere][mask] = moves, moves
			for d := range nowhere {
				t.onward[d][mask] = moves &^ (1 << (d ^ 2))
				t.canonical[d][mask] = moves & rule.canonical(d, uint8(mask))
				t.forced[d][mask] = t.canonical[d][mask] &^ rule.canonical(d, 0xff)
			}
			t.corners[mask], t.nooks[mask] = rule.corners(uint8(mask)), nook(uint8(mask))
		}
	}
	return &all
})

// corners counts the straight directions in which a scan would come to a cell and find a jump point.
// A bend in a corridor does not count, as it adds no choice.
func (rule Diagonal) corners(mask uint8) (count uint8) {
	if rule == Never {
		rule = Strict
	}
	for d := range direction(4) {
		if mask&straight(d+2) != 0 && bits.OnesCount8(mask&straights) > 2 && mask&rule.canonical(d, mask)&^straight(d) != 0 {
			count++
		}
	}
	return count
}

// nook returns 1 for a cell that is walled on two adjoining sides, where a search can be trapped.
func nook(mask uint8) uint8 {
	const across, along = 1<<east | 1<<west, 1<<south | 1<<north
	if mask != 0 && mask&across != across && mask&along != along {
		return 1
	}
	return 0
}

// canonical returns the moves that may follow d on a canonical path: one that goes
// diagonally (under Never, vertically) before it goes straight, and otherwise turns
// only around an obstacle. Where all cells cost the same, some cheapest path to each
// cell is canonical (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016).
func (rule Diagonal) canonical(d direction, mask uint8) uint8 {
	moves := uint8(1) << d
	unless := func(open, then uint8) {
		if mask&open == 0 {
			moves |= then
		}
	}
	switch cuts := rule == Always || rule == Loose; {
	case d >= 4:
		if moves |= straight(d) | straight(d+1); cuts {
			unless(straight(d+2), diagonal(d+1))
			unless(straight(d+3), diagonal(d+3))
		}
	case cuts:
		unless(straight(d+1), diagonal(d))
		unless(straight(d+3), diagonal(d+3))
	case rule == Never && (d == south || d == north):
		moves |= straight(east) | straight(west)
	default:
		if mask&straight(d+1) != 0 {
			unless(diagonal(d+1), straight(d+1)|diagonal(d))
		}
		if mask&straight(d+3) != 0 {
			unless(diagonal(d+2), straight(d+3)|diagonal(d+3))
		}
	}
	return moves
}
