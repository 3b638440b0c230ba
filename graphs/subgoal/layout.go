package subgoal

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

// directions is a set of the eight steps, with a bit for each cell of a 3×3 square.
type directions uint16

func direction(step image.Point) directions { return 1 << uint(3*step.Y+step.X+4) }

func (d directions) has(step image.Point) bool { return d&direction(step) != 0 }

var diagonals = [4]image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// axes returns the horizontal and the vertical step that make up a diagonal one.
func axes(diagonal image.Point) (horizontal, vertical image.Point) {
	return image.Pt(diagonal.X, 0), image.Pt(0, diagonal.Y)
}

// A fingerprint is a hash of a map's size, moves and costs.
type fingerprint [sha256.Size]byte

// A layout is all that the build knows of a grid. It is read from the grid's edges and not
// from its rules, so that water and large units need no cases of their own.
type layout struct {
	width, height int
	moves         []directions // from each cell, row by row
	metric        metric
	uneven        bool // see ErrUneven
	cutsCorners   bool // whether some diagonal step passes a wall
	fingerprint   fingerprint
}

// survey reads the layout of g.
func survey(ctx context.Context, g *grid.Grid) (*layout, error) {
	size := g.Bounds().Size()
	l := &layout{width: size.X, height: size.Y, moves: make([]directions, size.X*size.Y)}
	var (
		straight, diagonal costRange
		edges              []search.Edge[image.Point, float64]
	)
	hash := sha256.New()
	record := binary.LittleEndian.AppendUint32(nil, uint32(l.width))
	for cell := range l.moves {
		if cell%1024 == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			hash.Write(record)
			record = record[:0]
		}
		from := l.point(cell)
		edges = g.AppendEdges(edges[:0], from)
		for _, e := range edges {
			step := e.To.Sub(from)
			l.moves[cell] |= direction(step)
			if step.X == 0 || step.Y == 0 {
				straight.add(e.Cost)
			} else {
				diagonal.add(e.Cost)
			}
		}
		l.cutsCorners = l.cutsCorners || cutCorners(l.moves[cell]) != 0
		record = binary.LittleEndian.AppendUint16(record, uint16(l.moves[cell]))
		record = binary.LittleEndian.AppendUint64(record, math.Float64bits(g.Cost(from)))
	}
	record = binary.LittleEndian.AppendUint64(record, math.Float64bits(diagonal.least))
	hash.Write(record)
	l.fingerprint = fingerprint(hash.Sum(nil))
	l.metric, l.uneven = newMetric(straight, diagonal)
	return l, nil
}

// A costRange has the least and the greatest cost of one kind of step.
type costRange struct {
	least, most float64
	seen        bool
}

func (r *costRange) add(cost float64) {
	switch {
	case !r.seen:
		*r = costRange{least: cost, most: cost, seen: true}
	case cost < r.least:
		r.least = cost
	case cost > r.most:
		r.most = cost
	}
}

// newMetric returns the metric of a map with such steps, unless their costs are uneven.
func newMetric(straight, diagonal costRange) (m metric, uneven bool) {
	m = metric{straight: straight.least, diagonal: diagonal.least, eightMoves: diagonal.seen}
	switch {
	case !straight.seen && !diagonal.seen:
		return m, false
	case !straight.seen:
		m.straight = m.diagonal
	case !diagonal.seen:
		m.diagonal = m.straight
	}
	varies := straight.least != straight.most || diagonal.least != diagonal.most
	return m, varies || m.straight == 0 || m.diagonal < m.straight || m.diagonal > 2*m.straight
}

func (l *layout) point(cell int) image.Point { return image.Pt(cell%l.width, cell/l.width) }

// offset returns what a step adds to the number of a cell.
func (l *layout) offset(step image.Point) int { return step.Y*l.width + step.X }

// corners returns the convex corners of walls at a cell, each as the diagonal direction from
// the corner's point into its wall. A cell with any is a subgoal.
//
// If corners can be cut, a path turns at the two ends of a step that cuts one. Otherwise it
// turns at the cell that touches the wall at that point alone.
func (l *layout) corners(cell int) directions {
	moves := l.moves[cell]
	if l.cutsCorners {
		return cutCorners(moves)
	}
	var found directions
	for _, d := range diagonals {
		horizontal, vertical := axes(d)
		if moves.has(horizontal) && moves.has(vertical) && !l.moves[cell+d.X].has(vertical) {
			found |= direction(d)
		}
	}
	return found
}

// cutCorners returns the corners that a cell's moves cut.
func cutCorners(moves directions) directions {
	var found directions
	for _, d := range diagonals {
		horizontal, vertical := axes(d)
		if moves.has(d) && !moves.has(horizontal) {
			found |= direction(horizontal.Sub(vertical))
		}
		if moves.has(d) && !moves.has(vertical) {
			found |= direction(vertical.Sub(horizontal))
		}
	}
	return found
}
