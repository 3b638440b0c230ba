package grid

import (
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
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

func abs(n int) int { return max(n, -n) }

func (r *Rules) internal() terrain.Rules {
	return terrain.Rules{
		Diagonal: terrain.Diagonal(r.Diagonal), StraightCost: r.StraightCost, DiagonalCost: r.DiagonalCost,
		Terrain: r.Terrain, Toll: r.Toll,
	}
}
