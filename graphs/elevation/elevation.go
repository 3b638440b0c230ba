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

func (p Pos) point() struct{ X, Y int } { return struct{ X, Y int }{p.Col, p.Row} }

// Manhattan is the fewest steps between two cells. It is admissible, and is a
// Map's own heuristic.
func Manhattan(from, goal Pos) float64 {
	return heuristic.Manhattan[struct{ X, Y int }, float64](from.point(), goal.point())
}

// Euclidean is the unrounded straight-line distance. It is admissible.
func Euclidean(from, goal Pos) float64 {
	return heuristic.Euclidean[struct{ X, Y int }, float64](from.point(), goal.point())
}

// Obstacle returns the height of a cell that cannot be entered: +Inf.
func Obstacle() float64 { return math.Inf(1) }

// A Map is a rectangle of heights.
type Map struct {
	rows, cols  int
	heights     []float64
	start, goal Pos  // zero unless a file gave them
	backward    bool // whether this is a reverse view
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
		if out = append(out, ' '); (i+1)%m.cols == 0 {
			out[len(out)-1] = '\n'
		}
	}
	return string(out)
}

// AppendEdges implements [search.Graph].
func (m *Map) AppendEdges(dst []search.Edge[Pos, float64], from Pos) []search.Edge[Pos, float64] {
	if m.Height(from) != Obstacle() {
		number, _ := m.Number(from)
		for _, e := range m.NumberedEdges(make([]search.Edge[int32, float64], 0, 4), number) {
			dst = append(dst, search.Edge[Pos, float64]{To: m.Node(e.To), Cost: e.Cost})
		}
	}
	return dst
}

// NumberedEdges implements [search.Numbered].
func (m *Map) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	p, cols := m.Node(from), int32(m.cols)
	inside := [4]bool{p.Row > 1, p.Row < m.rows, p.Col > 1, p.Col < m.cols}
	for i, to := range [4]int32{from - cols, from + cols, from - 1, from + 1} {
		if !inside[i] || max(m.heights[from], m.heights[to]) > maxHeight {
			continue
		}
		rise := m.heights[to] - m.heights[from]
		if m.backward {
			rise = -rise
		}
		scratch = append(scratch, search.Edge[int32, float64]{To: to, Cost: 1 + max(rise, 0)})
	}
	return scratch
}

// Self implements [search.Extended].
func (m *Map) Self() search.Graph[Pos, float64] { return m }

// Len implements [search.Numbered].
func (m *Map) Len() int { return len(m.heights) }

// Number implements [search.Numbered].
func (m *Map) Number(p Pos) (int32, bool) {
	return int32((p.Row-1)*m.cols + p.Col - 1), 1 <= p.Row && p.Row <= m.rows && 1 <= p.Col && p.Col <= m.cols
}

// Node implements [search.Numbered].
func (m *Map) Node(number int32) Pos { return Pos{int(number)/m.cols + 1, int(number)%m.cols + 1} }

// Reverse implements [search.Reversible].
func (m *Map) Reverse() search.Graph[Pos, float64] {
	view := *m
	view.backward = !m.backward
	return &view
}

// Validate implements [search.Validator].
func (m *Map) Validate(p Pos) error {
	if _, ok := m.Number(p); !ok {
		return fmt.Errorf("off the map, which runs from 1,1 to %v", Pos{m.rows, m.cols})
	}
	if m.Height(p) == Obstacle() {
		return errors.New("an obstacle")
	}
	return nil
}

// Estimate implements [search.Estimator] with [Manhattan].
func (m *Map) Estimate(from, goal Pos) float64 { return Manhattan(from, goal) }
