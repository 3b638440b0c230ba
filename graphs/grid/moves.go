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
	southEast
	southWest
	northWest
	northEast
	nowhere // how a start was entered
)

// These are sets of directions.
const (
	allMoves  = 0xff
	straights = 1<<east | 1<<south | 1<<west | 1<<north
	eastward  = 1<<east | 1<<northEast | 1<<southEast
	southward = 1<<south | 1<<southEast | 1<<southWest
	westward  = 1<<west | 1<<southWest | 1<<northWest
	northward = 1<<north | 1<<northWest | 1<<northEast
)

var (
	stepX = [8]int32{east: 1, west: -1, southEast: 1, southWest: -1, northWest: -1, northEast: 1}
	stepY = [8]int32{south: 1, north: -1, southEast: 1, southWest: 1, northWest: -1, northEast: -1}
)

// The two sorts of step index the pairs of costs.
const (
	straightStep = 0
	diagonalStep = 1
)

func sortOf(d direction) uint8       { return d / 4 % 2 }
func isDiagonal(d direction) bool    { return d >= southEast }
func isVertical(d direction) bool    { return d == south || d == north }
func opposite(d direction) direction { return d ^ 2 }

// firstOf returns the first direction of a set that is not empty.
func firstOf(moves uint8) direction { return direction(bits.TrailingZeros32(uint32(moves))) % 8 }

// straight and diagonal return the set of one move, counting clockwise from east and from south-east.
func straight(d direction) uint8 { return 1 << (d % 4) }
func diagonal(d direction) uint8 { return 1 << (southEast + d%4) }

func (rule Diagonal) cutsCorners() bool { return rule == Always || rule == Loose }

// mask returns the moves from a cell, given which neighbours are open. Under Never
// it has the diagonals of Strict, which tell where the corners are.
func (rule Diagonal) mask(open uint8) uint8 {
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

// A moveTable gives a set of moves, by the direction in which a cell was entered and
// a set of its neighbours.
type moveTable [nowhere + 1][256]uint8

// moveTables holds the tables of one diagonal rule.
type moveTables struct {
	rule       Diagonal
	allowed    uint8           // the moves that the rule ever allows
	connecting uint8           // those that are enough to reach every cell in reach
	sweeps     uint8           // those that a canonical path makes before it goes straight on
	branches   [8][2]direction // by sweep, the two moves that may follow it

	// These are indexed by a cell's mask.
	onward       moveTable // all but the way back
	canonical    moveTable
	forced       moveTable // the canonical moves that an open field would not have
	roles        [4][256]role
	corners      [256]uint8
	innerCorners [256]uint8

	bypasses [nowhere + 1]uint8 // see Diagonal.bypasses
	detours  moveTable          // see Diagonal.detours
}

var tables = sync.OnceValue(func() *[Never + 1]moveTables {
	var all [Never + 1]moveTables
	for rule := range Never + 1 {
		all[rule].fill(rule)
	}
	return &all
})

func (t *moveTables) fill(rule Diagonal) {
	t.rule = rule
	t.allowed = allMoves
	t.connecting = straights
	t.sweeps = allMoves &^ straights
	switch rule {
	case Never:
		t.allowed = straights
		t.sweeps = 1<<south | 1<<north
	case Always:
		t.connecting = allMoves
	}
	for d := range nowhere {
		t.bypasses[d] = rule.bypasses(d)
		t.branches[d] = [2]direction{east, west}
		if isDiagonal(d) {
			t.branches[d] = [2]direction{d % 4, (d + 1) % 4}
		}
	}
	for i := range 256 {
		mask := uint8(i)
		moves := mask & t.allowed
		t.onward[nowhere][mask] = moves
		t.canonical[nowhere][mask] = moves
		t.corners[mask] = rule.corners(mask)
		t.innerCorners[mask] = innerCorner(mask)
		for d := range nowhere {
			t.onward[d][mask] = moves &^ (1 << opposite(d))
			t.canonical[d][mask] = moves & rule.canonical(d, mask)
			t.forced[d][mask] = t.canonical[d][mask] &^ rule.canonical(d, allMoves)
			t.detours[d][mask] = rule.detours(d, mask)
		}
		for d := range southEast {
			t.roles[d][mask] = t.roleOf(d, mask)
		}
	}
}

// successors returns the moves worth trying from a cell that was entered in direction d.
// Irregular neighbours are those that have another cost or that the query avoids.
func (t *moveTables) successors(d direction, mask, irregular uint8) uint8 {
	return t.canonical[d][mask] | t.detours[d][irregular]&mask
}

// canonical returns the moves that may follow d on a canonical path: one that goes
// diagonally (under Never, vertically) before it goes straight, and otherwise turns
// only around an obstacle. Where all cells cost the same, some cheapest path to each
// cell is canonical (Harabor and Grastien, 2011; Sturtevant and Rabin, 2016).
func (rule Diagonal) canonical(d direction, mask uint8) uint8 {
	ahead := uint8(1) << d
	blocked := ^mask
	switch {
	case isDiagonal(d) && rule.cutsCorners():
		return ahead | straight(d) | straight(d+1) | rule.detours(d, blocked)
	case isDiagonal(d):
		return ahead | straight(d) | straight(d+1)
	case rule.cutsCorners():
		return ahead | when(blocked&straight(d+1), diagonal(d)) | when(blocked&straight(d+3), diagonal(d+3))
	case rule == Never && isVertical(d):
		return ahead | straight(east) | straight(west)
	}
	// The path turns to an open side if a wall has just ended there.
	right := when(mask&straight(d+1), when(blocked&diagonal(d+1), straight(d+1)|diagonal(d)))
	left := when(mask&straight(d+3), when(blocked&diagonal(d+2), straight(d+3)|diagonal(d+3)))
	return ahead | right | left
}

// bypasses returns the two neighbours of a cell that was entered in direction d through
// which a path could go round it.
func (rule Diagonal) bypasses(d direction) uint8 {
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
func (rule Diagonal) detours(d direction, irregular uint8) uint8 {
	switch {
	case rule == Never && isVertical(d):
		return 0
	case rule == Never:
		return when(irregular&diagonal(d+1), straight(d+1)) | when(irregular&diagonal(d+2), straight(d+3))
	case isDiagonal(d):
		return when(irregular&straight(d+2), diagonal(d+1)) | when(irregular&straight(d+3), diagonal(d+3))
	}
	right := when(irregular&straight(d+1), straight(d+1)|diagonal(d))
	left := when(irregular&straight(d+3), straight(d+3)|diagonal(d+3))
	return right | left | irregular&(diagonal(d)|diagonal(d+3))
}

// when returns moves if the set condition is not empty.
func when(condition, moves uint8) uint8 {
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
		enterable := mask&straight(opposite(d)) != 0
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
		across = 1<<east | 1<<west
		along  = 1<<south | 1<<north
	)
	if mask != 0 && mask&across != across && mask&along != along {
		return 1
	}
	return 0
}
