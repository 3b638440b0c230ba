package pathfinder_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/hex"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// hexWorld returns a map of 256 by 160 hexagons that wraps, with random terrain and a tenth of them
// walls, and 50 pairs of cells that have a path.
func hexWorld(b *testing.B) (*hex.Map, [][2]hex.Cell) {
	b.Helper()
	rng := rand.New(rand.NewPCG(1, 6))
	terrain := []float64{1, 1, 1, 1, 1, 1, 2, 2, 3, math.Inf(1)}
	m := testkit.Must(hex.New(256, 160, &hex.Options{Wrap: true}))(b)
	cells := int32(m.Len())
	for number := range cells {
		if err := m.SetCost(m.Node(number), terrain[rng.IntN(len(terrain))]); err != nil {
			b.Fatal(err)
		}
	}
	var pairs [][2]hex.Cell
	for len(pairs) < 50 {
		pair := [2]hex.Cell{m.Node(rng.Int32N(cells)), m.Node(rng.Int32N(cells))}
		if _, err := m.Find(b.Context(), pair[0], pair[1]); err == nil {
			pairs = append(pairs, pair)
		}
	}
	return m, pairs
}

func BenchmarkHex(b *testing.B) {
	m, pairs := hexWorld(b)
	b.Run("Find", func(b *testing.B) {
		// Embedding only the edges hides the numbers, so that the engine hashes the cells.
		hashed := struct {
			search.Graph[hex.Cell, float64]
		}{m}
		workload.Compare(b, len(pairs),
			workload.Ours(b, "Find", pairs, m.Find),
			workload.Ours(b, "hashed", pairs, workload.AStar(hashed, m.Estimate)),
			workload.Ours(b, "UCS", pairs, workload.On(m, search.UCS)))
	})
	for _, points := range []float64{6, 20} {
		b.Run(fmt.Sprint("Range/", points), func(b *testing.B) { benchmarkRange(b, m, pairs, points) })
	}
}

func benchmarkRange(b *testing.B, m *hex.Map, pairs [][2]hex.Cell, points float64) {
	q := search.Query[hex.Cell, float64]{MaxCost: &points}
	inRange, searcher, own := m.NewRange(), search.New(m), newOwnRange(m)
	workload.Compare(b, len(pairs), workload.Contender{Name: "Range", Solve: func(i int) (sum float64) {
		q.Starts = pairs[i][:1]
		testkit.Must(0, inRange.Build(b.Context(), q))(b)
		for _, cost := range inRange.All() {
			sum += cost
		}
		return sum
	}}, workload.Contender{Name: "own", Solve: func(i int) float64 {
		return own.sumOfCosts(m.Layout().Position(pairs[i][0]), points)
	}}, workload.Contender{Name: "Within", Solve: func(i int) (sum float64) {
		q.Starts = pairs[i][:1]
		for v, err := range searcher.Within(b.Context(), q) {
			sum += testkit.Must(v, err)(b).Cost
		}
		return sum
	}})
}

// An ownRange is Dijkstra's algorithm as a game would have it: for one layout, on reused arrays and a binary heap.
type ownRange struct {
	size        image.Point
	terrain, at []float64 // the costs of cells, and of reaching them
	touched     []int
	open        pq.Heap[int]
}

func newOwnRange(m *hex.Map) *ownRange {
	r := &ownRange{size: m.Bounds().Size()}
	for number := range int32(m.Len()) {
		r.terrain = append(r.terrain, m.Cost(m.Node(number)))
		r.at = append(r.at, math.Inf(1))
	}
	return r
}

var oddRowSteps = [2][6]image.Point{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}}, {{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {0, -1}, {1, -1}}}

func (r *ownRange) sumOfCosts(start image.Point, points float64) (sum float64) {
	for _, cell := range r.touched {
		r.at[cell] = math.Inf(1)
	}
	r.touched = r.touched[:0]
	reach := func(cell int, cost float64) {
		r.at[cell] = cost
		r.touched = append(r.touched, cell)
		r.open.Push(pq.Item[int]{Key: math.Float64bits(cost), Value: cell})
	}
	for reach(start.Y*r.size.X+start.X, 0); r.open.Len() > 0; {
		item := r.open.Pop()
		paid := math.Float64frombits(item.Key)
		if paid > r.at[item.Value] {
			continue
		}
		sum += paid
		from := image.Pt(item.Value%r.size.X, item.Value/r.size.X)
		for _, step := range &oddRowSteps[from.Y%2] {
			to := from.Add(step)
			if to.X < 0 || to.X == r.size.X {
				to.X = (to.X + r.size.X) % r.size.X
			}
			if to.Y < 0 || to.Y == r.size.Y {
				continue
			}
			cell := to.Y*r.size.X + to.X
			if cost := paid + r.terrain[cell]; cost <= points && cost < r.at[cell] {
				reach(cell, cost)
			}
		}
	}
	return sum
}
