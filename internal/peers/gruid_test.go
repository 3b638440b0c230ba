package peers

import (
	"image"
	"math"
	"math/bits"
	"testing"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// gruid's costs are integers. This ratio is within 2e-9 of √2.
const straight, diagonal = 13860, 19601

var steps = [8]gruid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}

// masked is gruid's best case: each cell's moves are worked out beforehand.
type masked struct {
	width  int
	open   []bool
	masks  []uint8
	buffer []gruid.Point
	ranges *paths.PathRange
}

func newMasked(g *grid.Grid) *masked {
	size := g.Bounds().Max
	m := &masked{width: size.X, ranges: paths.NewPathRange(gruid.NewRange(0, 0, size.X, size.Y))}
	for i := range size.X * size.Y {
		p, mask := image.Pt(i%size.X, i/size.X), uint8(0)
		for _, e := range g.AppendEdges(nil, p) {
			for d, step := range steps {
				if e.To.Sub(p) == image.Point(step) {
					mask |= 1 << d
				}
			}
		}
		m.open, m.masks = append(m.open, g.Validate(p) == nil), append(m.masks, mask)
	}
	return m
}

func (m *masked) Neighbors(p gruid.Point) []gruid.Point {
	m.buffer = m.buffer[:0]
	for mask := m.masks[p.Y*m.width+p.X]; mask != 0; mask &= mask - 1 {
		m.buffer = append(m.buffer, p.Add(steps[bits.TrailingZeros8(mask)%8]))
	}
	return m.buffer
}

func (m *masked) Cost(p, q gruid.Point) int {
	if p.X != q.X && p.Y != q.Y {
		return diagonal
	}
	return straight
}

func (m *masked) Estimation(p, q gruid.Point) int {
	dx, dy := max(p.X-q.X, q.X-p.X), max(p.Y-q.Y, q.Y-p.Y)
	return straight*max(dx, dy) + (diagonal-straight)*min(dx, dy)
}

func gruidAStar(g *grid.Grid, pairs [][2]image.Point) workload.Contender {
	m := newMasked(g)
	return workload.Contender{Name: "gruid", Solve: func(i int) float64 {
		route, cost := m.ranges.AstarPath(m, gruid.Point(pairs[i][0]), gruid.Point(pairs[i][1])), 0.0
		for k, p := range route[1:] {
			if cost++; m.Cost(route[k], p) == diagonal {
				cost += math.Sqrt2 - 1
			}
		}
		return cost
	}}
}

// gruidJPS has four moves, as with eight it prices and allows diagonals differently.
func gruidJPS(g *grid.Grid, pairs [][2]image.Point) workload.Contender {
	m := newMasked(g)
	passable := func(p gruid.Point) bool { return m.open[p.Y*m.width+p.X] }
	return workload.Contender{Name: "gruid", Solve: func(i int) float64 {
		m.buffer = m.ranges.JPSPath(m.buffer[:0], gruid.Point(pairs[i][0]), gruid.Point(pairs[i][1]), passable, false)
		return float64(len(m.buffer) - 1)
	}}
}

// BenchmarkField builds a whole flow field, beside gruid's Dijkstra map.
func BenchmarkField(b *testing.B) {
	for _, name := range []string{"sc1/Aftershock", "dao/brc202d"} {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 4)
			field, m := g.NewField(), newMasked(g)
			workload.Compare(b, len(pairs), workload.Contender{Name: "Field", Solve: func(i int) float64 {
				if err := field.Build(b.Context(), search.Query[image.Point, float64]{Starts: pairs[i][1:]}); err != nil {
					b.Fatal(err)
				}
				return field.Cost(pairs[i][0])
			}}, workload.Contender{Name: "gruid", Solve: func(i int) float64 {
				m.ranges.DijkstraMap(m, []gruid.Point{gruid.Point(pairs[i][1])}, 1<<30)
				return float64(m.ranges.DijkstraMapAt(gruid.Point(pairs[i][0]))) / straight
			}})
		})
	}
}
