package replan_test

import (
	"context"
	"errors"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/replan"
)

type gridPlanner = replan.Planner[image.Point, float64]

func wantCost[N comparable, C search.Cost](t *testing.T, p *replan.Planner[N, C], start N, want C) search.Result[N, C] {
	t.Helper()
	res, err := p.Find(t.Context(), start)
	if err != nil || math.Abs(float64(res.Cost)-float64(want)) > 1e-9 {
		t.Fatalf("%v at %v, %v; want a cost of %v", res.Path, res.Cost, err, want)
	}
	return res
}

func wantError[N comparable, C search.Cost](t *testing.T, p *replan.Planner[N, C], start N, want error) error {
	t.Helper()
	res, err := p.Find(t.Context(), start)
	if !errors.Is(err, want) || res.Path != nil {
		t.Fatalf("%v, %v; want %v", res.Path, err, want)
	}
	return err
}

func openGrid(t *testing.T, width, height int) *grid.Grid {
	return testkit.Must(grid.New(width, height, grid.Rules{Diagonal: grid.Strict}))(t)
}

// draw edits a cell, and tells the planner if there is one.
func draw(t *testing.T, g *grid.Grid, p *gridPlanner, x, y int, char rune) {
	t.Helper()
	if err := g.Set(image.Pt(x, y), char); err != nil {
		t.Fatal(err)
	}
	if p != nil {
		p.Changed(workload.Around(nil, image.Pt(x, y), 1)...)
	}
}

func TestWallGoesUpAndComesDown(t *testing.T) {
	g := openGrid(t, 5, 3)
	p := replan.New(g, image.Pt(4, 1), nil)
	wantCost(t, p, image.Pt(0, 1), 4)
	at := image.Pt(1, 1)
	draw(t, g, p, 2, 0, '@')
	draw(t, g, p, 2, 1, '@')
	wantCost(t, p, at, 3+math.Sqrt2)
	draw(t, g, p, 2, 2, '@')
	_ = wantError(t, p, at, search.ErrNoPath)
	draw(t, g, p, 2, 0, '.')
	wantCost(t, p, at, 3+math.Sqrt2)
}

// The road lies beyond all that the planner has seen, but lowers the grid's own estimates.
func TestEditThatChangesTheHeuristic(t *testing.T) {
	g := testkit.Must(grid.New(100, 20, grid.Rules{Diagonal: grid.Never}))(t)
	start := image.Pt(0, 5)
	p := replan.New(g, image.Pt(99, 5), nil)
	wantCost(t, p, start, 99)
	for x := range 100 {
		if err := g.SetCost(image.Pt(x, 15), 0.25); err != nil {
			t.Fatal(err)
		}
		p.Changed(workload.Around(nil, image.Pt(x, 15), 1)...)
	}
	wantCost(t, p, start, 9+100*0.25+10)
}

func TestFreeCycleDoesNotVouchForItself(t *testing.T) {
	g := newNetwork[string, int]()
	g.add("S", "A", 1)
	g.add("A", "B", 0)
	g.add("B", "A", 0)
	g.add("A", "G", 2)
	g.add("B", "G", 5)
	p := replan.New(g.graph(), "G", nil)
	wantCost(t, p, "S", 3)
	g.set("A", "G", 9)
	p.Changed("A", "not in the graph")
	wantCost(t, p, "S", 6)
	wantCost(t, p, "G", 0)
}

func TestOverflowComesAndGoes(t *testing.T) {
	g := newNetwork[string, uint64]()
	g.add("S", "A", 0)
	g.add("A", "G", math.MaxUint64)
	p := replan.New(g.graph(), "G", nil)
	wantCost(t, p, "S", math.MaxUint64)
	g.set("S", "A", 1)
	p.Changed("S")
	_ = wantError(t, p, "S", search.ErrOverflow)
	g.remove("A", "G")
	p.Changed("A")
	_ = wantError(t, p, "S", search.ErrNoPath)
}

func TestBadCostsAreNamedAndCanBeMended(t *testing.T) {
	for _, bad := range []float64{-1, math.NaN()} {
		g := newNetwork[string, float64]()
		g.add("S", "A", 1)
		g.add("A", "G", bad)
		estimate := 0.0
		p := replan.New(g.graph(), "G", func(_, _ string) float64 { return estimate })
		for range 2 { // in the first search, and in a repair
			if err := wantError(t, p, "S", search.ErrBadCost); !strings.Contains(err.Error(), "from A to G") {
				t.Error(err)
			}
			g.set("A", "G", 2)
			p.Changed("A")
			wantCost(t, p, "S", 3)
			g.set("A", "G", bad)
			p.Changed("A")
		}
		g.set("A", "G", 1)
		estimate = math.NaN()
		_ = wantError(t, p, "S", search.ErrBadCost)
		estimate = -5
		wantCost(t, p, "S", 2)
	}
}

func TestInfiniteEstimatePrunesForOneStartOnly(t *testing.T) {
	g := newNetwork[string, float64]()
	g.add("S", "G", 5)
	g.add("T", "A", 1)
	g.add("A", "G", 1)
	p := replan.New(g.graph(), "G", func(from, to string) float64 {
		if from == "S" && (to == "A" || to == "T") {
			return math.Inf(1)
		}
		return 0
	})
	if res := wantCost(t, p, "S", 5); res.Stats.Expanded != 1 {
		t.Errorf("%d expansions, want the goal alone", res.Stats.Expanded)
	}
	wantCost(t, p, "T", 2)
}

func TestHeuristicThatIgnoresItsSecondNode(t *testing.T) {
	g := newNetwork[string, int]()
	g.add("S", "G", 5)
	g.add("S", "A", 1)
	g.add("A", "G", 3)
	toGoal := map[string]int{"S": 4, "A": 3}
	wantCost(t, replan.New(g.graph(), "G", func(from, _ string) int { return toGoal[from] }), "S", 4)
}

func TestGraphThatFails(t *testing.T) {
	broken := errors.New("broken")
	fault := broken
	line := search.FromFallible(func(n int) ([]search.Edge[int, int], error) {
		if n == 5 && fault != nil {
			return nil, fault
		}
		return []search.Edge[int, int]{{To: n - 1, Cost: 1}, {To: n + 1, Cost: 1}}, nil
	})
	p := replan.New(search.WithReverse[int, int](line, line), 9, nil)
	_ = wantError(t, p, 0, broken)
	fault = nil
	wantCost(t, p, 0, 9)
}

func TestInfiniteGraphEndsAtTheMemoryBound(t *testing.T) {
	start, isShutIn := image.Pt(5, 5), true
	plane := search.Unweighted(func(p image.Point) (next []image.Point) {
		for _, step := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if to := p.Add(step); !isShutIn || p != start && to != start {
				next = append(next, to)
			}
		}
		return next
	})
	p := replan.New(search.WithReverse(plane, plane), image.Point{}, heuristic.Manhattan)
	p.MaxMemory = 1 << 20
	res, err := p.Find(t.Context(), start)
	limit, isLimit := errors.AsType[*search.LimitError](err)
	if !isLimit || limit.Limit != search.LimitMemory || res.Stats.PeakMemory > p.MaxMemory+1<<14 {
		t.Fatalf("%v at %d bytes", err, res.Stats.PeakMemory)
	}
	isShutIn = false
	p.Changed(workload.Around(nil, start, 1)...)
	wantCost(t, p, start, 10)

	// What earlier searches left behind never causes the error.
	for y := range 200 {
		wantCost(t, p, image.Pt(300-y, y), 300)
	}
}

func TestCancellingStopsAtOnceAndLosesNoWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	line := search.Unweighted(func(n int) []int {
		calls++
		if calls == 500 {
			cancel()
		}
		return []int{n - 1, n + 1}
	})
	g := search.WithReverse(line, line)
	p := replan.New(g, 0, nil)
	if _, err := p.Find(ctx, 1000); !errors.Is(err, context.Canceled) || calls != 500 {
		t.Fatalf("%v after %d calls", err, calls)
	}
	rest := wantCost(t, p, 1000, 1000).Stats.Expanded
	if whole := wantCost(t, replan.New(g, 0, nil), 1000, 1000).Stats.Expanded; 500+rest != whole {
		t.Errorf("500 and %d expansions, but %d in one go", rest, whole)
	}
	if _, err := p.Find(ctx, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v at the goal", err)
	}
}

func TestLongPath(t *testing.T) {
	const length = 200_000
	g := testkit.Must(grid.New(length+1, 1, grid.Rules{}))(t)
	p := replan.New(g, image.Pt(0, 0), nil)
	wantCost(t, p, image.Pt(length, 0), length)
	draw(t, g, p, 1, 0, '@')
	_ = wantError(t, p, image.Pt(length, 0), search.ErrNoPath)
}

func TestReusesItsWork(t *testing.T) {
	g := openGrid(t, 100, 100)
	for y := range 90 {
		draw(t, g, nil, 50, y, '@')
	}
	goal := image.Pt(99, 0)
	p := replan.New(g, goal, nil)
	first := testkit.Must(p.Find(t.Context(), image.Pt(0, 0)))(t)
	if res := wantCost(t, p, first.Path[10], first.Cost-first.Costs[10]); res.Stats.Expanded != 0 {
		t.Errorf("a move along the path took %d expansions", res.Stats.Expanded)
	}
	draw(t, g, p, first.Path[12].X, first.Path[12].Y, '@')
	fresh := testkit.Must(search.AStar(t.Context(), g, first.Path[10], goal, nil))(t)
	if res := wantCost(t, p, first.Path[10], fresh.Cost); res.Stats.Expanded > fresh.Stats.Expanded/10 {
		t.Errorf("the repair took %d expansions, and a fresh search %d", res.Stats.Expanded, fresh.Stats.Expanded)
	}
}

func TestGridThatKnowsThereIsNoPathIsNotFlooded(t *testing.T) {
	g := openGrid(t, 200, 200)
	draw(t, g, nil, 1, 0, '@')
	draw(t, g, nil, 0, 1, '@')
	res, err := replan.New(g, image.Pt(199, 199), nil).Find(t.Context(), image.Pt(0, 0))
	if !errors.Is(err, search.ErrNoPath) || res.Stats.Expanded > 3000 {
		t.Errorf("%v after %d expansions", err, res.Stats.Expanded)
	}
}

func TestEditsThatWereNotReported(t *testing.T) {
	g := openGrid(t, 5, 3)
	start := image.Pt(0, 1)
	p := replan.New(g, image.Pt(4, 1), nil)
	wantCost(t, p, start, 4)
	draw(t, g, nil, 2, 1, '@')
	p.Changed(image.Pt(2, 1)) // but not its neighbours
	wantCost(t, p, start, 2+2*math.Sqrt2)
	draw(t, g, nil, 2, 1, '.')
	wantCost(t, p, start, 4)
}

func TestReverseThatDisagrees(t *testing.T) {
	g := newNetwork[string, int]()
	g.add("S", "G", 1)
	delete(g.out, "S")
	_ = wantError(t, replan.New(g.graph(), "G", nil), "S", search.ErrChanged)
}

// rebuilt is edited by replacing its graph, which renumbers the nodes.
type rebuilt struct{ *adjacency.Graph[string, int] }

func (r *rebuilt) Self() search.Graph[string, int] { return r }

func TestGraphThatIsBuiltAnew(t *testing.T) {
	read := func(file string) *adjacency.Graph[string, int] {
		return testkit.Must(adjacency.Read[int](strings.NewReader(file), nil))(t)
	}
	g := &rebuilt{read("S A 1\nA G 5\nS B 1\nB G 9\n")}
	p := replan.New(g, " G", nil)
	wantCost(t, p, "S ", 6)
	g.Graph = read("B G 2\nA G 5\nS B 1\nS A 1\n")
	p.Changed(" B", "nowhere")
	wantCost(t, p, "S", 3)
	_ = wantError(t, p, "nowhere", search.ErrBadNode)
}

// inPlace is Editable, so a planner takes its edges by number.
type inPlace[C search.Cost] struct{ *adjacency.Graph[string, C] }

func (g inPlace[C]) Self() search.Graph[string, C] { return g }
func (g inPlace[C]) Revision() uint64              { return 0 }

func byNumber[C search.Cost](t *testing.T) {
	g := testkit.Must(adjacency.Read[C](strings.NewReader("S A 7\nS A 2\nA G 5\nS G 9\n"), nil))(t)
	wantCost(t, replan.New(inPlace[C]{g}, "G", nil), "S", 7)
}

func TestNumberedEdgesOfEveryWidth(t *testing.T) {
	t.Run("int8", byNumber[int8])
	t.Run("float32", byNumber[float32])
	t.Run("int", byNumber[int])
	t.Run("uint64", byNumber[uint64])
}

func TestNegativeZeroIsFree(t *testing.T) {
	zero := math.Copysign(0, -1)
	g := newNetwork[string, float64]()
	g.add("S", "G", 1)
	g.add("S", "G", zero)
	wantCost(t, replan.New(g.graph(), "G", func(_, _ string) float64 { return zero }), "S", 0)
}

// A laneGrid has a fast lane along its top row. The methods that it inherits know nothing
// of that.
type laneGrid struct{ *grid.Grid }

func (g laneGrid) Self() search.Graph[image.Point, float64] { return g }

func (g laneGrid) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	for _, e := range g.Grid.AppendEdges(nil, from) {
		if from.Y == 0 && e.To.Y == 0 {
			e.Cost /= 10
		}
		dst = append(dst, e)
	}
	return dst
}

// undirectedLaneGrid declares the Reverse that laneGrid lacks.
type undirectedLaneGrid struct{ laneGrid }

func (g undirectedLaneGrid) Self() search.Graph[image.Point, float64]    { return g }
func (g undirectedLaneGrid) Reverse() search.Graph[image.Point, float64] { return g }

func TestInheritedMethodsAreNotBelieved(t *testing.T) {
	g := testkit.Must(grid.New(21, 4, grid.Rules{Diagonal: grid.Never}))(t)
	start, goal := image.Pt(0, 3), image.Pt(20, 3)
	_ = wantError(t, replan.New(struct{ *grid.Grid }{g}, goal, nil), start, search.ErrBadQuery)
	_ = wantError(t, replan.New(laneGrid{g}, goal, nil), start, search.ErrBadQuery)
	wantCost(t, replan.New(undirectedLaneGrid{laneGrid{g}}, goal, nil), start, 8)
}

func TestMisuse(t *testing.T) {
	g := openGrid(t, 3, 3)
	start, goal := image.Pt(0, 0), image.Pt(2, 0)
	_ = wantError(t, new(gridPlanner), start, search.ErrBadQuery)
	_ = wantError(t, replan.New[image.Point, float64](nil, goal, nil), start, search.ErrBadQuery)
	_ = wantError(t, replan.New(search.WithReverse[image.Point, float64](g, nil), goal, nil), start, search.ErrBadQuery)
	_ = wantError(t, replan.New(g, image.Pt(3, 0), nil), start, search.ErrBadNode)

	var callback func()
	p := replan.New(g, goal, func(_, _ image.Point) float64 {
		callback()
		return 0
	})
	p.MaxMemory = -1
	_ = wantError(t, p, start, search.ErrBadQuery)
	p.MaxMemory = 0

	callback = func() { panic("panicked") }
	func() {
		defer func() {
			if value := recover(); value != "panicked" {
				t.Errorf("recovered %v", value)
			}
		}()
		_, _ = p.Find(t.Context(), start)
	}()
	callback = func() { _ = wantError(t, p, start, search.ErrBadQuery) }
	wantCost(t, p, start, 2)
}
