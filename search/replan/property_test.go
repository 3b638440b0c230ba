package replan_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/replan"
)

// A network is a graph that can be edited, and has no optional method but Reverse.
type network[N comparable, C search.Cost] struct {
	out, in map[N][]search.Edge[N, C]
}

func newNetwork[N comparable, C search.Cost]() network[N, C] {
	return network[N, C]{out: map[N][]search.Edge[N, C]{}, in: map[N][]search.Edge[N, C]{}}
}

func (g network[N, C]) graph() search.Reversible[N, C] {
	return search.WithReverse(search.FromMap(g.out), search.FromMap(g.in))
}

func (g network[N, C]) add(from, to N, cost C) {
	g.out[from] = append(g.out[from], search.Edge[N, C]{To: to, Cost: cost})
	g.in[to] = append(g.in[to], search.Edge[N, C]{To: from, Cost: cost})
}

func (g network[N, C]) remove(from, to N) {
	g.out[from] = slices.DeleteFunc(g.out[from], func(e search.Edge[N, C]) bool { return e.To == to })
	g.in[to] = slices.DeleteFunc(g.in[to], func(e search.Edge[N, C]) bool { return e.To == from })
}

func (g network[N, C]) set(from, to N, cost C) {
	g.remove(from, to)
	g.add(from, to, cost)
}

// An agent compares its planner with fresh searches.
type agent[N comparable, C search.Cost] struct {
	t        *testing.T
	rng      *rand.Rand
	graph    search.Reversible[N, C]
	planner  *replan.Planner[N, C]
	at, goal N
}

// act plans in one go, or in slices, or begins to plan and leaves that for later. It returns
// the path, if it got one.
func (a *agent[N, C]) act() []N {
	a.t.Helper()
	ctx := a.t.Context()
	var res search.Result[N, C]
	err := context.Canceled
	switch a.rng.IntN(6) {
	case 0:
		_, _ = a.planner.Find(testkit.NewCountdown(a.t, a.rng.IntN(60)), a.at)
		return nil
	case 1:
		for errors.Is(err, context.Canceled) {
			res, err = a.planner.Find(testkit.NewCountdown(a.t, 4+a.rng.IntN(30)), a.at)
		}
	case 2:
		a.planner.MaxExpanded = 1 + a.rng.IntN(20)
		for err = search.ErrLimit; errors.Is(err, search.ErrLimit); {
			res, err = a.planner.Find(ctx, a.at)
			if res.Stats.Expanded > a.planner.MaxExpanded {
				a.t.Fatalf("%d expansions under a limit of %d", res.Stats.Expanded, a.planner.MaxExpanded)
			}
		}
		a.planner.MaxExpanded = 0
	default:
		res, err = a.planner.Find(ctx, a.at)
	}
	a.compare(res, err)
	return res.Path
}

func (a *agent[N, C]) compare(res search.Result[N, C], err error) {
	a.t.Helper()
	want, wantErr := search.UCS(a.t.Context(), a.graph, a.at, a.goal)
	switch {
	case wantErr == nil && err == nil:
		testkit.CheckPath(a.t, a.graph, a.at, a.goal, res)
		tolerance := float64(len(res.Path)) * num.Epsilon[C]() * float64(want.Cost)
		if float64(res.Cost-want.Cost) > tolerance {
			a.t.Fatalf("%v costs %v, but %v costs %v", res.Path, res.Cost, want.Path, want.Cost)
		}
	case errors.Is(wantErr, search.ErrBadNode) && errors.Is(err, search.ErrBadNode):
	case errors.Is(wantErr, search.ErrNoPath) && errors.Is(err, search.ErrNoPath):
	case wantErr != nil && errors.Is(err, search.ErrOverflow):
		// Overflow may have hidden a path from the backward search alone.
		if float64(num.Max[C]()) > 255 {
			a.t.Fatalf("%v, want %v", err, wantErr)
		}
	case errors.Is(wantErr, search.ErrOverflow) && errors.Is(err, search.ErrNoPath):
		if _, err := search.BFS(a.t.Context(), a.graph, a.at, a.goal); !errors.Is(err, search.ErrNoPath) {
			a.t.Fatal("no path was found, but there is one whose cost overflows")
		}
	default:
		a.t.Fatalf("%v at %v, %v; want %v at %v, %v", res.Path, res.Cost, err, want.Path, want.Cost, wantErr)
	}
}

// move goes a few steps along a path, and now and then anywhere.
func (a *agent[N, C]) move(path []N, anywhere func() N) {
	switch {
	case a.at == a.goal || a.rng.IntN(12) == 0:
		a.at = anywhere()
	case len(path) > 0:
		a.at = path[min(a.rng.IntN(4), len(path)-1)]
	}
}

// onLattices edits graphs whose nodes are points, and whose edges cost at least unit for each
// step of their length.
func onLattices[C search.Cost](t *testing.T, unit C, extras ...C) {
	rng := workload.Random(1)
	for round := range 24 {
		side := []int{2, 3, 5, 24}[round%4]
		anywhere := func() image.Point { return image.Pt(rng.IntN(side), rng.IntN(side)) }
		length := func(a, b image.Point) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }
		g := newNetwork[image.Point, C]()
		edit := func(from image.Point) {
			to := from.Add(image.Pt(rng.IntN(3)-1, rng.IntN(3)-1))
			if rng.IntN(3) == 0 {
				g.remove(from, to)
			} else {
				g.add(from, to, unit+extras[rng.IntN(len(extras))])
			}
		}
		for range 10 * side * side {
			edit(anywhere())
		}

		consistent := func(from, to image.Point) C { return num.FromFloat[C](float64(length(from, to)) * float64(unit)) }
		inconsistent := func(from, to image.Point) C {
			if (from.X+3*from.Y+5*to.X+7*to.Y)%4 == 0 {
				return 0
			}
			return consistent(from, to)
		}
		h := []search.Heuristic[image.Point, C]{nil, consistent, inconsistent}[round%3]
		a := agent[image.Point, C]{t: t, rng: rng, graph: g.graph(), at: anywhere(), goal: anywhere()}
		a.planner = replan.New(a.graph, a.goal, h)
		for range 60 {
			path := a.act()
			for range rng.IntN(4) {
				from := anywhere()
				if len(path) > 1 && rng.IntN(2) == 0 {
					step := rng.IntN(len(path) - 1)
					from = path[step]
					g.remove(from, path[step+1])
				}
				edit(from)
				a.planner.Changed(from)
			}
			a.move(path, anywhere)
		}
	}
}

func TestAgreesWithFreshSearches(t *testing.T) {
	t.Run("int", func(t *testing.T) { onLattices(t, 10, 0, 0, 1, 4, 30) })
	t.Run("free cycles", func(t *testing.T) { onLattices(t, 0, 0, 0, 0, 1, 2) })
	t.Run("float64", func(t *testing.T) { onLattices(t, 0.1, 0, 0, 0.1, 0.2, 0.7, math.Inf(1)) })
	t.Run("absorbed", func(t *testing.T) { onLattices[float32](t, 0.25, 0, 0.1, 1e8, 3e8) })
	t.Run("uint8", func(t *testing.T) { onLattices[uint8](t, 9, 0, 0, 3, 120, 246) })
	t.Run("int8", func(t *testing.T) { onLattices[int8](t, 4, 0, 0, 1, 60, 123) })
}

// Edits block starts and goals, and a cheap cell changes the grid's own heuristic.
func TestAgreesWithFreshSearchesOnGrids(t *testing.T) {
	rng := workload.Random(2)
	for round := range 36 {
		side := []int{4, 12, 48}[round%3]
		rules := grid.Rules{Diagonal: []grid.Diagonal{grid.Strict, grid.Never}[round%2]}
		g := testkit.Must(grid.New(side, side, rules))(t)
		anywhere := func() image.Point { return image.Pt(rng.IntN(side), rng.IntN(side)) }
		a := agent[image.Point, float64]{t: t, rng: rng, graph: g, at: anywhere(), goal: anywhere()}
		a.planner = replan.New(g, a.goal, nil)
		setCost := func(p image.Point, cost float64) {
			if p.In(g.Bounds()) {
				if err := g.SetCost(p, cost); err != nil {
					t.Fatal(err)
				}
			}
			a.planner.Changed(workload.Around(nil, p, 1)...)
		}
		for range 80 {
			path := a.act()
			switch rng.IntN(20) {
			case 0: // a cheap road across the map, or its removal
				y, cost := rng.IntN(side), []float64{0.1, 0.3, 1}[rng.IntN(3)]
				for x := range side {
					setCost(image.Pt(x, y), cost)
				}
			case 1, 2, 3:
				setCost(a.goal, []float64{1, 1, math.Inf(1)}[rng.IntN(3)])
			default:
				for range rng.IntN(4) {
					near := a.at.Add(image.Pt(rng.IntN(7)-3, rng.IntN(7)-3))
					setCost(near, []float64{1, 2.5, math.Inf(1)}[rng.IntN(3)])
				}
			}
			a.move(path, anywhere)
		}
	}
}
