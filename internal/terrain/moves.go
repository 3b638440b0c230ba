package terrain

import (
	"math/bits"
	"sync"
)

// A Direction is one of the eight moves. Diagonal 4+d lies between the straight
// directions d and d+1. A set of them is a bit mask in a uint8.
type Direction = uint8

// These are the directions.
const (
	East Direction = iota
	South
	West
	North
	southEast
	southWest
	northWest
	northEast
	Nowhere // how a start was entered
)

// These are sets of directions.
const (
	AllMoves  = 0xff
	straights = 1<<East | 1<<South | 1<<West | 1<<North
	eastward  = 1<<East | 1<<northEast | 1<<southEast
	southward = 1<<South | 1<<southEast | 1<<southWest
	westward  = 1<<West | 1<<southWest | 1<<northWest
	northward = 1<<North | 1<<northWest | 1<<northEast
)

var (
	stepX = [8]int32{East: 1, West: -1, southEast: 1, southWest: -1, northWest: -1, northEast: 1}
	stepY = [8]int32{South: 1, North: -1, southEast: 1, southWest: 1, northWest: -1, northEast: -1}
)

// The two sorts of step index the pairs of costs.
const (
	StraightStep = 0
	DiagonalStep = 1
)

// SortOf returns the sort of a step.
func SortOf(d Direction) uint8 { return d / 4 % 2 }

// Opposite returns the way back.
func Opposite(d Direction) Direction { return d ^ 2 }

func isDiagonal(d Direction) bool { return d >= southEast }
func isVertical(d Direction) bool { return d == South || d == North }

// FirstOf returns the first direction of a set that is not empty.
func FirstOf(moves uint8) Direction { return Direction(bits.TrailingZeros32(uint32(moves))) % 8 }

// straight and diagonal return the set of one move, counting clockwise from east and from south-east.
func straight(d Direction) uint8 { return 1 << (d % 4) }
func diagonal(d Direction) uint8 { return 1 << (southEast + d%4) }

func (rule Diagonal) cutsCorners() bool { return rule == Always || rule == Loose }

// Mask returns the moves from a cell, given which neighbours are open. Under Never
// it has the diagonals of Strict, which tell where the corners are.
func (rule Diagonal) Mask(open uint8) uint8 {
	// Bit d of these tells whether one side of diagonal d is open, and the other.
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

// A MoveTable gives a set of moves, by the direction in which a cell was entered and
// a set of its neighbours.
type MoveTable [Nowhere + 1][256]uint8

// MoveTables holds the tables of one diagonal rule.
type MoveTables struct {
	Rule       Diagonal
	Allowed    uint8           // the moves that the rule ever allows
	Connecting uint8           // those that are enough to reach every cell in reach
	Sweeps     uint8           // those that a canonical path makes before it goes straight on
	Branches   [8][2]Direction // by sweep, the two moves that may follow it

	// These are indexed by a cell's mask.
	Onward       MoveTable // all but the way back
	Canonical    MoveTable
	forced       MoveTable // the canonical moves that an open field would not have
	roles        [4][256]role
	corners      [256]uint8
	innerCorners [256]uint8

	Bypasses [Nowhere + 1]uint8 // see Diagonal.bypasses
	Detours  MoveTable          // see Diagonal.detours
}

var tables = sync.OnceValue(func() *[Never + 1]MoveTables {
	var all [Never + 1]MoveTables
	for rule := range Never + 1 {
		all[rule].fill(rule)
	}
	return &all
})

func (t *MoveTables) fill(rule Diagonal) {
	t.Rule = rule
	t.Allowed = AllMoves
	t.Connecting = straights
	t.Sweeps = AllMoves &^ straights
	switch rule {
	case Never:
		t.Allowed = straights
		t.Sweeps = 1<<South | 1<<North
	case Always:
		t.Connecting = AllMoves
	}
	for d := range Nowhere {
		t.Bypasses[d] = rule.bypasses(d)
		t.Branches[d] = [2]Direction{East, West}
		if isDiagonal(d) {
			t.Branches[d] = [2]Direction{d % 4, (d + 1) % 4}
		}
	}
	for i := range 256 {
		mask := uint8(i)
		moves := mask & t.Allowed
		t.Onward[Nowhere][mask] = moves
		t.Canonical[Nowhere][mask] = moves
		t.corners[mask] = rule.corners(mask)
		t.innerCorners[mask] = innerCorner(mask)
		for d := range Nowhere {
			t.Onward[d][mask] = moves &^ (1 << Opposite(d))
			t.Canonical[d][mask] = moves & rule.canonical(d, mask)
			t.forced[d][mask] = t.Canonical[d][mask] &^ rule.canonical(d, AllMoves)
			t.Detours[d][mask] = rule.detours(d, mask)
		}
		for d := range southEast {
			t.roles[d][mask] = t.roleOf(d, mask)
		}
	}
}

// Successors returns the moves worth trying from a cell that was entered in direction d.
// Irregular neighbours are those that have another cost or that the query avoids.
func (t *MoveTables) Successors(d Direction, mask, irregular uint8) uint8 {
	return t.Canonical[d][mask] | t.Detours[d][irregular]&mask
}

// canonical returns the moves that may follow d on a canonical path: one that goes
// diagonally (under Never, vertically) before it goes straight, and otherwise turns
// only around an obstacle. Where all cells cost the same, some cheapest path to each
// cell is canonical (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016).
func (rule Diagonal) canonical(d Direction, mask uint8) uint8 {
	ahead := uint8(1) << d
	blocked := ^mask
	switch {
	case isDiagonal(d) && rule.cutsCorners():
		return ahead | straight(d) | straight(d+1) | rule.detours(d, blocked)
	case isDiagonal(d):
		return ahead | straight(d) | straight(d+1)
	case rule.cutsCorners():
		return ahead | When(blocked&straight(d+1), diagonal(d)) | When(blocked&straight(d+3), diagonal(d+3))
	case rule == Never && isVertical(d):
		return ahead | straight(East) | straight(West)
	}
	// The path turns to an open side if a wall has just ended there.
	right := When(mask&straight(d+1), When(blocked&diagonal(d+1), straight(d+1)|diagonal(d)))
	left := When(mask&straight(d+3), When(blocked&diagonal(d+2), straight(d+3)|diagonal(d+3)))
	return ahead | right | left
}

// bypasses returns the two neighbours of a cell that was entered in direction d through
// which a path could go round it.
func (rule Diagonal) bypasses(d Direction) uint8 {
	switch {
	case rule == Never && isVertical(d):
		return 0
	case rule == Never:
		return diagonal(d+1) | diagonal(d+2)
	case isDiagonal(d):
		return straight(d+2) | straight(d+3)
	}
	return straight(d+1) | straight(d+3)
}

// detours returns the moves that may follow d besides the canonical ones, given which
// neighbours are irregular.
//
// A move is not canonical if the cell before has a way to the same neighbour that is no
// dearer, directly or through a bypass. That stays true if the neighbour and the bypass
// cost the same as this cell. So this prunes by the costs around a cell, as do Carlson,
// Moghadam, Harabor, Stuckey and Ebrahimi (2023), but asks only whether they are equal,
// which needs no local search and no cache.
func (rule Diagonal) detours(d Direction, irregular uint8) uint8 {
	switch {
	case rule == Never && isVertical(d):
		return 0
	case rule == Never:
		return When(irregular&diagonal(d+1), straight(d+1)) | When(irregular&diagonal(d+2), straight(d+3))
	case isDiagonal(d):
		return When(irregular&straight(d+2), diagonal(d+1)) | When(irregular&straight(d+3), diagonal(d+3))
	}
	right := When(irregular&straight(d+1), straight(d+1)|diagonal(d))
	left := When(irregular&straight(d+3), straight(d+3)|diagonal(d+3))
	return right | left | irregular&(diagonal(d)|diagonal(d+3))
}

// When returns moves if the set condition is not empty.
func When(condition, moves uint8) uint8 {
	if condition == 0 {
		return 0
	}
	return moves
}

// corners counts the straight directions in which a scan would come to a cell and find a
// jump point. A bend in a corridor does not count, as it adds no choice.
func (rule Diagonal) corners(mask uint8) (count uint8) {
	if rule == Never {
		rule = Strict
	}
	if bits.OnesCount8(mask&straights) <= 2 {
		return 0
	}
	for d := range southEast {
		enterable := mask&straight(Opposite(d)) != 0
		turns := mask & rule.canonical(d, mask) &^ straight(d)
		if enterable && turns != 0 {
			count++
		}
	}
	return count
}

// innerCorner returns 1 for a cell that is walled on two adjoining sides, where a search can be trapped.
func innerCorner(mask uint8) uint8 {
	const (
		across = 1<<East | 1<<West
		along  = 1<<South | 1<<North
	)
	if mask != 0 && mask&across != across && mask&along != along {
		return 1
	}
	return 0
}
