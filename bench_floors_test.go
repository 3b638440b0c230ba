package pathfinder_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type floorsResult = search.Result[floors.Cell, float64]

// tower returns five floors of den520d with six stairs between neighbours, and pairs of cells on random floors.
func tower(b *testing.B) (*floors.Map, [][2]floors.Cell) {
	const levels, stairs = 5, 6
	g, points := workload.Grid(b, "dao/den520d", grid.Strict, 40)
	var grids []*grid.Grid
	for range levels {
		grids = append(grids, g.Clone())
	}
	m := testkit.Must(floors.New(grids...))(b)
	for i, pair := range workload.OpenPairs(g, (levels-1)*stairs) {
		foot, head := floors.Cell{Floor: i / stairs, At: pair[0]}, floors.Cell{Floor: i/stairs + 1, At: pair[0]}
		testkit.Must(0, errors.Join(m.AddLink(floors.Link{From: foot, To: head, Cost: 2}), m.AddLink(floors.Link{From: head, To: foot, Cost: 2})))(b)
	}
	rng := workload.Random(10)
	var pairs [][2]floors.Cell
	for _, p := range points {
		pairs = append(pairs, [2]floors.Cell{{Floor: rng.IntN(levels), At: p[0]}, {Floor: rng.IntN(levels), At: p[1]}})
	}
	return m, pairs
}

// BenchmarkFloors builds and razes a wall before each query.
func BenchmarkFloors(b *testing.B) {
	m, pairs := tower(b)
	grids := m.Grids()
	sites := somewhere(grids[0], 100, true)
	edits := 0
	afterEdit := func(find workload.Finder[floors.Cell, float64]) workload.Finder[floors.Cell, float64] {
		return func(ctx context.Context, start, goal floors.Cell) (floorsResult, error) {
			edits++
			g, site := grids[edits%len(grids)], sites[edits%len(sites)]
			testkit.Must(0, errors.Join(g.Set(site, '@'), g.Set(site, '.')))(b)
			return find(ctx, start, goal)
		}
	}
	withOption := func(name string, set func(*search.Query[floors.Cell, float64])) workload.Contender {
		return workload.Ours(b, name, pairs, afterEdit(workload.Asking(func(ctx context.Context, q search.Query[floors.Cell, float64]) (floorsResult, error) {
			set(&q)
			return m.FindQuery(ctx, q)
		})))
	}
	workload.Compare(b, len(pairs), workload.Ours(b, "Find", pairs, afterEdit(m.Find)),
		withOption("Avoid", func(q *search.Query[floors.Cell, float64]) { q.Avoid = func(floors.Cell) bool { return false } }),
		workload.Ours(b, "generic", pairs, afterEdit(workload.AStar(m, nil))))
}

// BenchmarkFloorsIdle has one floor, with doors to which it has the key, and links that are too dear to take.
func BenchmarkFloorsIdle(b *testing.B) {
	for _, name := range []string{"dao/den520d", "dao/brc202d"} {
		for _, n := range []int{10, 50} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				g, pairs := workload.Grid(b, name, grid.Strict, 200)
				m := testkit.Must(floors.New(g))(b).For(1)
				for _, p := range somewhere(g, n, true) {
					testkit.Must(0, m.Lock(floors.Cell{At: p}, 1))(b)
				}
				for _, ends := range workload.OpenPairs(g, n) {
					walk := testkit.Must(g.Find(b.Context(), ends[0], ends[1]))(b).Cost
					testkit.Must(0, m.AddLink(floors.Link{From: floors.Cell{At: ends[0]}, To: floors.Cell{At: ends[1]}, Cost: walk + 1}))(b)
				}
				cells := make([][2]floors.Cell, len(pairs))
				for i, pair := range pairs {
					cells[i] = [2]floors.Cell{{At: pair[0]}, {At: pair[1]}}
				}
				workload.Compare(b, len(pairs), workload.Ours(b, "grid", pairs, g.Find), workload.Ours(b, "floors", cells, m.Find))
			})
		}
	}
}

// BenchmarkFieldUpdate puts a building of 4×4 up or down, and then updates a field or builds it again.
func BenchmarkFieldUpdate(b *testing.B) {
	g, pairs := workload.Grid(b, gameMaps[0], grid.Strict, 4)
	corners := somewhere(g.Clone().ForSize(4), 200, true)
	mending := func(name string, mend func(*grid.Field, gridQuery) error) workload.Contender {
		g := g.Clone()
		field := g.NewField()
		return workload.Contender{Name: name, Solve: func(i int) (sum float64) {
			q := gridQuery{Starts: pairs[i][1:]}
			field.SkipBlocked = true
			testkit.Must(0, field.Build(b.Context(), q))(b)
			for _, corner := range corners {
				for _, char := range "@." {
					testkit.Must(0, g.Fill(image.Rectangle{corner, corner.Add(image.Pt(4, 4))}, char))(b)
					testkit.Must(0, mend(field, q))(b)
					sum += min(field.Cost(pairs[i][0]), 1e6)
				}
			}
			return sum
		}}
	}
	workload.Compare(b, len(pairs),
		mending("Update", func(f *grid.Field, _ gridQuery) error { return f.Update(b.Context()) }),
		mending("Build", func(f *grid.Field, q gridQuery) error { return f.Build(b.Context(), q) }))
}
