package elevation

import (
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// AppendEdges implements [search.Graph].
func (m *Map) AppendEdges(dst []search.Edge[Pos, float64], from Pos) []search.Edge[Pos, float64] {
	number, ok := m.Number(from)
	if !ok {
		return dst
	}
	scratch := make([]search.Edge[int32, float64], 0, 4)
	for _, e := range m.NumberedEdges(scratch, number) {
		dst = append(dst, search.Edge[Pos, float64]{To: m.Node(e.To), Cost: e.Cost})
	}
	return dst
}

// NumberedEdges implements [search.Numbered].
func (m *Map) NumberedEdges(scratch []search.Edge[int32, float64], from int32) []search.Edge[int32, float64] {
	height := m.heights[from]
	if isObstacle(height) {
		return scratch
	}
	p := m.Node(from)
	cols := int32(m.cols)
	// Up, down, left and right.
	neighbours := [4]int32{from - cols, from + cols, from - 1, from + 1}
	onMap := [4]bool{p.Row > 1, p.Row < m.rows, p.Col > 1, p.Col < m.cols}
	for i, to := range neighbours {
		if !onMap[i] || isObstacle(m.heights[to]) {
			continue
		}
		rise := m.heights[to] - height
		if m.backward {
			rise = -rise
		}
		scratch = append(scratch, search.Edge[int32, float64]{To: to, Cost: 1 + max(rise, 0)})
	}
	return scratch
}

func isObstacle(height float64) bool { return height > maxHeight }

// Self implements [search.Extended].
func (m *Map) Self() search.Graph[Pos, float64] { return m }

// Len implements [search.Numbered].
func (m *Map) Len() int { return len(m.heights) }

// Number implements [search.Numbered].
func (m *Map) Number(p Pos) (int32, bool) {
	return int32((p.Row-1)*m.cols + p.Col - 1), p.within(m.rows, m.cols)
}

// Node implements [search.Numbered].
func (m *Map) Node(number int32) Pos {
	return Pos{Row: int(number)/m.cols + 1, Col: int(number)%m.cols + 1}
}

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
