package grid

import (
	"image"
	"math"

	"github.com/pathfinder/pathfinder/search"
)

type (
	edge         = search.Edge[image.Point, float64]
	numberedEdge = search.Edge[int32, float64]
)

// AppendEdges implements [search.Graph]. The order is east, south, west, north, and
// then the diagonals clockwise from south-east.
func (g *Grid) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	return g.appendEdges(dst, from, cellEntered)
}

// NumberedEdges implements [search.Numbered].
func (g *Grid) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	g.updatePrices()
	if g.movesFrom(from) != allMoves || !g.prices.uniform {
		return g.numberedEdges(scratch, from, cellEntered)
	}
	// Most cells of most maps are like this.
	straight, diagonal := g.prices.least[straightStep], g.prices.least[diagonalStep]
	up, down := from-g.stride, from+g.stride
	return append(scratch,
		numberedEdge{To: from + 1, Cost: straight}, numberedEdge{To: down, Cost: straight},
		numberedEdge{To: from - 1, Cost: straight}, numberedEdge{To: up, Cost: straight},
		numberedEdge{To: down + 1, Cost: diagonal}, numberedEdge{To: down - 1, Cost: diagonal},
		numberedEdge{To: up - 1, Cost: diagonal}, numberedEdge{To: up + 1, Cost: diagonal})
}

// A payer says which cell's terrain prices a step. It masks the step's offset.
type payer int32

const (
	cellEntered payer = -1
	cellLeft    payer = 0
)

func (g *Grid) appendEdges(dst []edge, from image.Point, pays payer) []edge {
	if !g.contains(from) {
		return dst
	}
	cell := g.cell(from)
	for moves := g.movesFrom(cell); moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		dst = append(dst, edge{To: spotOf(from).moved(d, 1).point(), Cost: g.stepCost(cell, d, pays)})
	}
	return dst
}

func (g *Grid) numberedEdges(dst []numberedEdge, from int32, pays payer) []numberedEdge {
	for moves := g.movesFrom(from); moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		dst = append(dst, numberedEdge{To: from + g.offsets[d], Cost: g.stepCost(from, d, pays)})
	}
	return dst
}

func (t *terrain) stepCost(from int32, d direction, pays payer) float64 {
	return t.tileAt(from + t.offsets[d]&int32(pays)).steps[sortOf(d)]
}

// Self implements [search.Extended].
func (g *Grid) Self() search.Graph[image.Point, float64] { return g }

// Len implements [search.Numbered]. It is somewhat more than the number of cells.
func (g *Grid) Len() int { return g.cellCount() }

// Number implements [search.Numbered].
func (g *Grid) Number(p image.Point) (int32, bool) { return g.cell(p), g.contains(p) }

// Node implements [search.Numbered].
func (g *Grid) Node(number int32) image.Point { return g.spotAt(number).point() }

// Validate implements [search.Validator].
func (g *Grid) Validate(p image.Point) error {
	if g.isOpen(p) {
		return nil
	}
	return g.rejectionOf(p)
}

// Estimate implements [search.Estimator]. It is the cost across an empty map of the
// cheapest terrain on this one: Manhattan distance with four moves, and otherwise
// octile distance.
func (g *Grid) Estimate(from, goal image.Point) float64 {
	g.updatePrices()
	return g.prices.estimate(distance(from.X, goal.X), distance(from.Y, goal.Y))
}

// distance saturates, so that no point, however far off the map, overflows it.
func distance(a, b int) int64 {
	return int64(min(uint64(max(a, b))-uint64(min(a, b)), math.MaxInt64))
}

// Revision implements [search.Editable].
func (g *Grid) Revision() uint64 { return g.revision }

// Reverse implements [search.Reversible]. It follows later edits of g.
func (g *Grid) Reverse() search.Graph[image.Point, float64] { return reversed{g} }

// reversed has the moves of a Grid, which are symmetric, at the cost of the cell left.
type reversed struct{ *Grid }

func (r reversed) Self() search.Graph[image.Point, float64]    { return r }
func (r reversed) Reverse() search.Graph[image.Point, float64] { return r.Grid }

// The engines would not trust these two if they were inherited.

func (r reversed) Separated(from, to image.Point) bool     { return r.Grid.Separated(to, from) }
func (r reversed) Estimate(from, goal image.Point) float64 { return r.Grid.Estimate(goal, from) }

func (r reversed) AppendEdges(dst []edge, from image.Point) []edge {
	return r.appendEdges(dst, from, cellLeft)
}

func (r reversed) NumberedEdges(scratch []numberedEdge, from int32) []numberedEdge {
	r.updatePrices()
	if r.prices.uniform { // then it does not matter which cell pays
		return r.Grid.NumberedEdges(scratch, from)
	}
	return r.numberedEdges(scratch, from, cellLeft)
}
