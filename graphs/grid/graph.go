package grid

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/pathfinder/pathfinder/search"
)

type (
	edge         = search.Edge[image.Point, float64]
	numberedEdge = search.Edge[int32, float64]
)

// AppendEdges implements [search.Graph]. The order is east, south, west, north, and
// then the diagonals clockwise from south-east.
func (g *Grid) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	return g.appendEdges(dst, from, entered)
}

// NumberedEdges implements [search.Numbered].
func (g *Grid) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	return g.numberedEdges(scratch, from, entered)
}

// A payer says which cell's terrain prices a step. It masks the step's offset.
type payer int32

const entered, left payer = -1, 0

func (g *Grid) appendEdges(dst []edge, from image.Point, pays payer) []edge {
	if g.contains(from) {
		for _, e := range g.numberedEdges(make([]numberedEdge, 0, 8), g.cell(from), pays) {
			dst = append(dst, edge{To: g.Node(e.To), Cost: e.Cost})
		}
	}
	return dst
}

func (g *Grid) numberedEdges(dst []numberedEdge, from int32, pays payer) []numberedEdge {
	moves := g.moves.onward[nowhere][g.masks[from]]
	if cost := g.palette.least; moves == 0xff && g.palette.uniform { // most cells of most maps
		up, down := from-g.stride, from+g.stride
		return append(dst,
			numberedEdge{To: from + 1, Cost: cost[0]}, numberedEdge{To: down, Cost: cost[0]},
			numberedEdge{To: from - 1, Cost: cost[0]}, numberedEdge{To: up, Cost: cost[0]},
			numberedEdge{To: down + 1, Cost: cost[1]}, numberedEdge{To: down - 1, Cost: cost[1]},
			numberedEdge{To: up - 1, Cost: cost[1]}, numberedEdge{To: up + 1, Cost: cost[1]})
	}
	for ; moves != 0; moves &= moves - 1 {
		d := uint(bits.TrailingZeros8(moves)) % 8
		offset := g.offsets[d]
		dst = append(dst, numberedEdge{To: from + offset, Cost: g.palette.steps[g.kinds[from+offset&int32(pays)]][d/4]})
	}
	return dst
}

// Self implements [search.Extended].
func (g *Grid) Self() search.Graph[image.Point, float64] { return g }

// Len implements [search.Numbered]. It is somewhat more than the number of cells.
func (g *Grid) Len() int { return len(g.kinds) }

// Number implements [search.Numbered].
func (g *Grid) Number(p image.Point) (int32, bool) { return g.cell(p), g.contains(p) }

// Node implements [search.Numbered].
func (g *Grid) Node(number int32) image.Point {
	y := uint32(number) / uint32(g.stride)
	return image.Pt(int(uint32(number)-y*uint32(g.stride))-1, int(y)-1)
}

// Validate implements [search.Validator].
func (g *Grid) Validate(p image.Point) error {
	switch {
	case !g.contains(p):
		return g.offMap()
	case !g.isOpen(p):
		return fmt.Errorf("blocked by %q", g.At(p))
	}
	return nil
}

// Estimate implements [search.Estimator]. It is the cost across an empty map of the
// cheapest terrain on this one: Manhattan distance with four moves, and otherwise
// octile distance.
func (g *Grid) Estimate(from, goal image.Point) float64 {
	dx, dy := abs(from.X-goal.X), abs(from.Y-goal.Y)
	straight, diagonal := g.palette.least[0], g.palette.least[1]
	// The conversions of products forbid fused multiply-adds.
	switch {
	case diagonal < straight: // zigzag, with a straight step only to change colour
		return float64(diagonal*float64(max(dx, dy))) + float64((straight-diagonal)*float64((dx+dy)&1))
	case diagonal > 2*straight:
		diagonal = 2 * straight
	}
	return float64(diagonal*float64(min(dx, dy))) + float64(straight*float64(abs(dx-dy)))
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
	return r.appendEdges(dst, from, left)
}

func (r reversed) NumberedEdges(scratch []numberedEdge, from int32) []numberedEdge {
	return r.numberedEdges(scratch, from, left)
}
