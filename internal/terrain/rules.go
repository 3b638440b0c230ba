package terrain

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Diagonal is grid.Diagonal.
type Diagonal uint8

// These are the values of that type.
const (
	Strict Diagonal = iota
	Loose
	Always
	Never
)

// Rules are grid.Rules.
type Rules struct {
	Diagonal                   Diagonal
	StraightCost, DiagonalCost float64
	Terrain, Toll              map[rune]float64
}

func abs(n int32) int32 { return max(n, -n) }

// sqrt2 is √2 to 38 binary places, which is 2.4e-13 too much. Sums of it below 2¹⁵
// are exact in any order, so that equally long routes tie as they should.
const sqrt2 = 0x1.6a09e667f4p0

// maxCost keeps the cost of any path finite.
const maxCost = 1e100

// IsBadCost reports whether a cost is negative, NaN, or so large that a path could overflow.
func IsBadCost(cost float64) bool { return num.IsBad(cost) || cost > maxCost }

func (r *Rules) check() error {
	if r.Diagonal > Never {
		return fmt.Errorf("no diagonal rule has the number %d", r.Diagonal)
	}
	if IsBadCost(r.StraightCost) || IsBadCost(r.DiagonalCost) {
		return fmt.Errorf("%w: steps cost %v and %v", search.ErrBadCost, r.StraightCost, r.DiagonalCost)
	}
	for _, costs := range []map[rune]float64{r.Terrain, r.Toll} {
		for char, cost := range costs {
			if IsBadCost(cost) && !num.IsInf(cost) {
				return fmt.Errorf("%w: %q costs %v", search.ErrBadCost, char, cost)
			}
		}
	}
	return nil
}

// A Medium is what a cell is crossed on. No step leads from one to another.
type Medium uint8

// These are the media.
const (
	Wall Medium = iota
	Land
	Water
)

// terrain returns what char stands for, and the costs of a straight and a diagonal
// step into it.
func (r *Rules) terrain(char rune) (m Medium, steps [2]float64, known bool) {
	factor, priced := r.Terrain[char]
	toll, tolled := r.Toll[char]
	if !priced {
		factor = 1
	}
	switch {
	case num.IsInf(factor + toll):
		return Wall, steps, true
	case priced, tolled, strings.ContainsRune(".GS ", char):
		m = Land
	case char == 'W':
		m = Water
	default:
		return Wall, steps, strings.ContainsRune("@OT#+-|", char)
	}
	straight, diagonal := r.stepCosts()
	// The conversions forbid fused multiply-adds, which differ between platforms.
	return m, r.steps(float64(straight*factor)+toll, float64(diagonal*factor)+toll), true
}

// blockedTile is the tile of a cell that is blocked without a character being given.
var blockedTile = Tile{Char: '@', Medium: Wall}

// tileCosting returns the tile of plain land with the given cost of a straight step.
func (r *Rules) tileCosting(cost float64) (Tile, error) {
	if math.IsInf(cost, 1) {
		return blockedTile, nil
	}
	straight, diagonal := r.stepCosts()
	across := diagonal * (cost / straight)
	if math.IsInf(across, 1) { // only the quotient may be out of range
		across = cost * (diagonal / straight)
	}
	if IsBadCost(cost) || across > maxCost*maxCost {
		return Tile{}, fmt.Errorf("%w: a cell cannot cost %v", search.ErrBadCost, cost)
	}
	steps := r.steps(math.Abs(cost), math.Abs(across)) // Abs turns -0 into 0
	return Tile{Char: '.', Medium: Land, Steps: steps}, nil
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
	return [2]float64{StraightStep: straight, DiagonalStep: diagonal}
}
