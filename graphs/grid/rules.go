package grid

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Diagonal says when a diagonal step is allowed, by the two cells at its sides.
type Diagonal uint8

// The diagonal rules.
const (
	Strict Diagonal = iota // if both side cells are open
	Loose                  // if one of them is
	Always                 // whatever they are
	Never                  // four moves only
)

// Rules say what the characters of a map mean, and how to move on it.
//
// The zero Rules are those of the Moving AI benchmarks. '.', 'G', 'S' and space are
// open, and '@', 'O', 'T', '#', '+', '-' and '|' are blocked. 'W' is water, which
// leads only to and from other water. Steps cost 1 and √2, and cut no corners.
type Rules struct {
	Diagonal Diagonal

	// StraightCost and DiagonalCost price a step. Their defaults are 1, and √2
	// times StraightCost.
	StraightCost, DiagonalCost float64
	// Terrain multiplies the cost of a step into a cell of the given character,
	// which may be any. +Inf blocks it.
	Terrain map[rune]float64
	// Toll is then added to the cost of that step.
	Toll map[rune]float64
}

// LabRules returns the rules of the Chalmers "Path finder" lab: 'S' and 'W' are
// blocked, and a diagonal step needs only its target open.
func LabRules() Rules {
	return Rules{Diagonal: Always, Terrain: map[rune]float64{'S': math.Inf(1), 'W': math.Inf(1)}}
}

// MountainRules returns the rules of a mountain world: '0' is plain, '1' a mountain
// and '2' a wall. Steps cost 10 and 14, and 10 more into a mountain. Corners may be
// cut.
func MountainRules() Rules {
	return Rules{
		Diagonal: Always, StraightCost: 10, DiagonalCost: 14,
		Terrain: map[rune]float64{'0': 1, '2': math.Inf(1)}, Toll: map[rune]float64{'1': 10},
	}
}

// MountainManhattan is 10 for each row and column between two cells. It can
// overestimate under [MountainRules], where a diagonal step costs 14, not 20.
func MountainManhattan(from, goal image.Point) float64 {
	return float64(10 * (abs(from.X-goal.X) + abs(from.Y-goal.Y)))
}

// MountainShortcut is 7·min(dx,dy) + 5·|dx−dy|, half the cost over open plain. It is
// admissible under [MountainRules].
func MountainShortcut(from, goal image.Point) float64 {
	dx, dy := abs(from.X-goal.X), abs(from.Y-goal.Y)
	return float64(7*min(dx, dy) + 5*abs(dx-dy))
}

func abs[T int | int32](n T) T { return max(n, -n) }

// sqrt2 is √2 to 38 binary places, which is 2.4e-13 too much. Sums of it below 2¹⁵
// are exact in any order, so that equally long routes tie as they should.
const sqrt2 = 0x1.6a09e667f4p0

// maxCost keeps the cost of any path finite.
const maxCost = 1e100

func isBadCost(cost float64) bool { return num.IsBad(cost) || cost > maxCost }

func (r *Rules) check() error {
	if r.Diagonal > Never {
		return fmt.Errorf("no diagonal rule has the number %d", r.Diagonal)
	}
	if isBadCost(r.StraightCost) || isBadCost(r.DiagonalCost) {
		return fmt.Errorf("%w: steps cost %v and %v", search.ErrBadCost, r.StraightCost, r.DiagonalCost)
	}
	for _, costs := range []map[rune]float64{r.Terrain, r.Toll} {
		for char, cost := range costs {
			if isBadCost(cost) && !num.IsInf(cost) {
				return fmt.Errorf("%w: %q costs %v", search.ErrBadCost, char, cost)
			}
		}
	}
	return nil
}

// A medium is what a cell is crossed on. No step leads from one to another.
type medium uint8

const (
	wall medium = iota
	land
	water
)

// terrain returns what char stands for, and the costs of a straight and a diagonal
// step into it.
func (r *Rules) terrain(char rune) (m medium, steps [2]float64, known bool) {
	factor, priced := r.Terrain[char]
	toll, tolled := r.Toll[char]
	if !priced {
		factor = 1
	}
	switch {
	case num.IsInf(factor + toll):
		return wall, steps, true
	case priced, tolled, strings.ContainsRune(".GS ", char):
		m = land
	case char == 'W':
		m = water
	default:
		return wall, steps, strings.ContainsRune("@OT#+-|", char)
	}
	straight, diagonal := r.stepCosts()
	// The conversions forbid fused multiply-adds, which differ between platforms.
	return m, r.steps(float64(straight*factor)+toll, float64(diagonal*factor)+toll), true
}

// blockedTile is the tile of a cell that is blocked without a character being given.
var blockedTile = tile{char: '@', medium: wall}

// tileCosting returns the tile of plain land with the given cost of a straight step.
func (r *Rules) tileCosting(cost float64) (tile, error) {
	if math.IsInf(cost, 1) {
		return blockedTile, nil
	}
	straight, diagonal := r.stepCosts()
	across := diagonal * (cost / straight)
	if math.IsInf(across, 1) { // only the quotient may be out of range
		across = cost * (diagonal / straight)
	}
	if isBadCost(cost) || across > maxCost*maxCost {
		return tile{}, fmt.Errorf("%w: a cell cannot cost %v", search.ErrBadCost, cost)
	}
	steps := r.steps(math.Abs(cost), math.Abs(across)) // Abs turns -0 into 0
	return tile{char: '.', medium: land, steps: steps}, nil
}

// stepCosts returns StraightCost and DiagonalCost, or their defaults.
func (r *Rules) stepCosts() (straight, diagonal float64) {
	straight = cmp.Or(r.StraightCost, 1)
	return straight, cmp.Or(r.DiagonalCost, straight*sqrt2)
}

// steps returns the steps of a tile. With four moves, a diagonal is two straight steps.
func (r *Rules) steps(straight, diagonal float64) [2]float64 {
	if r.Diagonal == Never {
		diagonal = 2 * straight
	}
	return [2]float64{straightStep: straight, diagonalStep: diagonal}
}
