package grid

import (
	"image"

	"github.com/pathfinder/pathfinder/internal/terrain"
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
	g.cells.UpdatePrices()
	if g.cells.MovesFrom(from) != terrain.AllMoves || !g.cells.Prices.Uniform {
		return g.numberedEdges(scratch, from, cellEntered)
	}
	// Most cells of most maps are like this.
	straight, diagonal := g.cells.Prices.Least[terrain.StraightStep], g.cells.Prices.Least[terrain.DiagonalStep]
	up, down := from-g.cells.Stride, from+g.cells.Stride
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
	if !g.cells.Contains(from) {
		return dst
	}
	cell := g.cells.Cell(from)
	for moves := g.cells.MovesFrom(cell); moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		dst = append(dst, edge{To: terrain.SpotOf(from).Moved(d, 1).Point(), Cost: g.stepCost(cell, d, pays)})
	}
	return dst
}

func (g *Grid) numberedEdges(dst []numberedEdge, from int32, pays payer) []numberedEdge {
	for moves := g.cells.MovesFrom(from); moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		dst = append(dst, numberedEdge{To: from + g.cells.Offsets[d], Cost: g.stepCost(from, d, pays)})
	}
	return dst
}

func (g *Grid) stepCost(from int32, d terrain.Direction, pays payer) float64 {
	return g.cells.TileAt(from + g.cells.Offsets[d]&int32(pays)).Steps[terrain.SortOf(d)]
}

// Self implements [search.Extended].
func (g *Grid) Self() search.Graph[image.Point, float64] { return g }

// Len implements [search.Numbered]. It is somewhat more than the number of cells.
func (g *Grid) Len() int { return g.cells.CellCount() }

// Number implements [search.Numbered].
func (g *Grid) Number(p image.Point) (int32, bool) { return g.cells.Cell(p), g.cells.Contains(p) }

// Node implements [search.Numbered].
func (g *Grid) Node(number int32) image.Point { return g.cells.SpotAt(number).Point() }

// Validate implements [search.Validator].
func (g *Grid) Validate(p image.Point) error {
	if g.cells.IsOpen(p) {
		return nil
	}
	return g.cells.RejectionOf(p)
}

// Estimate implements [search.Estimator]. It is the cost across an empty map of the
// cheapest terrain on this one: Manhattan distance with four moves, and otherwise
// octile distance.
func (g *Grid) Estimate(from, goal image.Point) float64 {
	g.cells.UpdatePrices()
	return g.cells.Prices.Estimate(terrain.Distance(from.X, goal.X), terrain.Distance(from.Y, goal.Y))
}

// Revision implements [search.Editable].
func (g *Grid) Revision() uint64 { return g.cells.Revision() }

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
	r.cells.UpdatePrices()
	if r.cells.Prices.Uniform { // then it does not matter which cell pays
		return r.Grid.NumberedEdges(scratch, from)
	}
	return r.numberedEdges(scratch, from, cellLeft)
}
