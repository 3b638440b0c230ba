// Package elevation is a height map: a grid of four moves in which a step costs 1,
// plus the rise if it goes uphill.
//
// Neighbours come in the order up, down, left, right, and this package's searches
// break ties first in, first out, so each path is fully determined. Listing a
// cell's edges takes O(1). A [Map] is immutable, and safe for concurrent use.
package elevation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// A Pos is a cell. The top left one is {1, 1}.
type Pos struct{ Row, Col int }

// String returns "row,col".
func (p Pos) String() string { return fmt.Sprintf("%d,%d", p.Row, p.Col) }

// A point is a cell as package heuristic takes it.
type point = struct{ X, Y int }

func (p Pos) point() point { return point{X: p.Col, Y: p.Row} }

// within reports whether p is on a map of the given size.
func (p Pos) within(rows, cols int) bool {
	return 1 <= p.Row && p.Row <= rows && 1 <= p.Col && p.Col <= cols
}

// Manhattan is the fewest steps between two cells. It is admissible, and is a
// Map's own heuristic.
func Manhattan(from, goal Pos) float64 {
	return heuristic.Manhattan[point, float64](from.point(), goal.point())
}

// Euclidean is the unrounded straight-line distance. It is admissible.
func Euclidean(from, goal Pos) float64 {
	return heuristic.Euclidean[point, float64](from.point(), goal.point())
}

// Obstacle returns the height of a cell that cannot be entered: +Inf.
func Obstacle() float64 { return math.Inf(1) }

// A Map is a rectangle of heights. The zero Map has no cells.
type Map struct {
	rows, cols  int
	heights     []float64 // row by row
	start, goal Pos       // zero unless a file gave them
	backward    bool      // whether this is a reverse view
}

// maxHeight keeps the cost of any path finite.
const maxHeight = 1e100

// New returns the map of the given rows, which must be equally long.
func New(heights [][]float64) (*Map, error) {
	if len(heights) == 0 || len(heights[0]) == 0 {
		return nil, errors.New("the map is empty")
	}
	m := &Map{rows: len(heights), cols: len(heights[0])}
	for i, row := range heights {
		if len(row) != m.cols {
			return nil, fmt.Errorf("row %d has %d cells, but the first has %d", i+1, len(row), m.cols)
		}
		for j, h := range row {
			if !isHeight(h) && h != Obstacle() {
				return nil, fmt.Errorf("%w: the height at %v is %v", search.ErrBadCost, Pos{i + 1, j + 1}, h)
			}
		}
		m.heights = append(m.heights, row...)
	}
	return m, nil
}

func isHeight(h float64) bool { return math.Abs(h) <= maxHeight }

// Size returns the number of rows and columns.
func (m *Map) Size() (rows, cols int) { return m.rows, m.cols }

// Height returns the height at p, which is [Obstacle] off the map too.
func (m *Map) Height(p Pos) float64 {
	if number, ok := m.Number(p); ok {
		return m.heights[number]
	}
	return Obstacle()
}

// Ends returns the start and goal in the header of the map's file, if it had one.
func (m *Map) Ends() (start, goal Pos, ok bool) { return m.start, m.goal, m.start != Pos{} }

// Query returns the query from start to goal under this package's tie rule, for
// any method of a search.Searcher.
func Query(start, goal Pos) search.Query[Pos, float64] {
	return search.Query[Pos, float64]{Starts: []Pos{start}, Goals: []Pos{goal}, FIFO: true}
}

// Find returns a cheapest path, by A* with [Manhattan].
func (m *Map) Find(ctx context.Context, start, goal Pos) (search.Result[Pos, float64], error) {
	return m.FindQuery(ctx, Query(start, goal))
}

// FindQuery is [Map.Find] for any query. It always sets q.FIFO.
func (m *Map) FindQuery(ctx context.Context, q search.Query[Pos, float64]) (search.Result[Pos, float64], error) {
	q.FIFO = true
	return plain.AStar(ctx, m, q)
}

// Draw returns the map as text, with * on the path and a space between cells.
func (m *Map) Draw(path []Pos) string {
	onPath := make([]bool, len(m.heights))
	for _, p := range path {
		if number, ok := m.Number(p); ok {
			onPath[number] = true
		}
	}
	var out []byte
	for i, h := range m.heights {
		switch {
		case onPath[i]:
			out = append(out, '*')
		case h == Obstacle():
			out = append(out, 'X')
		default:
			out = strconv.AppendFloat(out, h, 'f', -1, 64)
		}
		if (i+1)%m.cols == 0 {
			out = append(out, '\n')
		} else {
			out = append(out, ' ')
		}
	}
	return string(out)
}
