package hex

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

func randomCell(rng *rand.Rand, m *Map) Cell { return m.Node(rng.Int32N(int32(m.Len()))) }

// roughMap returns a map of up to 24 by 18 cells, some of which may be walls or dear.
func roughMap(t *testing.T, rng *rand.Rand) *Map {
	small, opts := randomMap(t, rng)
	scale := 1 + rng.IntN(3)
	m := testkit.Must(New(scale*small.width, scale*small.height, &opts))(t)
	for range rng.IntN(m.Len()) >> rng.IntN(5) {
		setCost(t, m, randomCell(rng, m), []float64{0, 0.5, 3, wall, wall}[rng.IntN(5)])
	}
	return m
}

// regular places neighbouring centres 1 apart.
func regular(l Layout) Tiling {
	if l.shiftsRows() {
		return Tiling{Layout: l, Width: 1, Height: 2 / math.Sqrt(3)}
	}
	return Tiling{Layout: l, Width: 2 / math.Sqrt(3), Height: 1}
}

// strays returns how far a cell is from the straight line through two others.
func strays(l Layout, c, a, b Cell) float64 {
	x, y := regular(l).Center(c)
	ax, ay := regular(l).Center(a)
	bx, by := regular(l).Center(b)
	return math.Abs((bx-ax)*(y-ay)-(by-ay)*(x-ax)) / max(math.Hypot(bx-ax, by-ay), 1)
}

func TestRingsHoldTheCellsAtTheirDistance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for range 500 {
		m := roughMap(t, rng)
		center, radius := randomCell(rng, m), rng.IntN(30)>>rng.IntN(4)-1
		var want []Cell
		for number := range int32(m.Len()) {
			if m.Distance(center, m.Node(number)) == radius {
				want = append(want, m.Node(number))
			}
		}
		got := m.AppendRing(nil, center, radius)
		if len(got) != len(want) || slices.ContainsFunc(want, func(c Cell) bool { return !slices.Contains(got, c) }) {
			t.Fatalf("%+v: the ring of %d round %v is %v, want %v", m.shape, radius, center, got, want)
		}
	}
}

func TestLinesAreStraightAndTheSameBothWays(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 7))
	for range 3000 {
		m := roughMap(t, rng)
		a, b := randomCell(rng, m), randomCell(rng, m)
		line, back := m.AppendLine(nil, a, b), m.AppendLine(nil, b, a)
		slices.Reverse(back)
		if !slices.Equal(line, back) || len(line) != m.Distance(a, b)+1 || line[0] != a || line[len(line)-1] != b {
			t.Fatalf("%+v: %v one way, and %v the other", m.shape, line, back)
		}
		isClear := true
		for i, c := range line[1:] {
			if !slices.Contains(m.AppendNeighbors(nil, line[i]), c) || !m.wraps && strays(m.layout, c, a, b) > 0.5+1e-9 {
				t.Fatalf("%+v: %v is no line", m.shape, line)
			}
			isClear = isClear && (c == b || !isWall(m.Cost(c)))
		}
		if seen := m.Visible(a, b, nil); seen != m.Visible(b, a, nil) || isClear && !seen || m.Visible(a, b, func(Cell) bool { return true }) != (len(line) <= 2) {
			t.Fatalf("%+v: along %v, Visible is %v", m.shape, line, seen)
		}
	}
}

func TestSightPassesOneWallButNotTwo(t *testing.T) {
	m := testkit.Must(New(5, 5, nil))(t)
	a, b := Cell{1, 1}, Cell{2, 2}
	for i, c := range []Cell{{2, 1}, {1, 2}} {
		setCost(t, m, c, wall)
		if m.Visible(a, b, nil) != (i == 0) {
			t.Errorf("wrong with %d walls", i+1)
		}
	}
	far := Cell{math.MaxInt, math.MinInt}
	if m.Visible(a, far, nil) || m.AppendLine(nil, a, far) != nil || m.AppendRing(nil, a, math.MaxInt) != nil {
		t.Error("something lies off the map")
	}
}

func TestAPointBelongsToTheNearestCentre(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 7))
	for range 2000 {
		l := layouts[rng.IntN(len(layouts))]
		x, y := 20*rng.NormFloat64(), 20*rng.NormFloat64()
		squashed := Tiling{Layout: l, Width: 30 * regular(l).Width, Height: 7 * regular(l).Height}
		c, ok := squashed.CellAt(30*x, 7*y)
		cx, cy := regular(l).Center(c)
		for _, d := range directions {
			nx, ny := regular(l).Center(c.add(d))
			if !ok || math.Abs(math.Hypot(nx-cx, ny-cy)-1) > 1e-9 || math.Hypot(nx-x, ny-y) < math.Hypot(cx-x, cy-y) {
				t.Fatalf("layout %d: (%v,%v) is not in %v", l, x, y, c)
			}
		}
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e300} {
		if c, ok := regular(OddRows).CellAt(x, 0); ok {
			t.Errorf("%v is in %v", x, c)
		}
	}
	if c, ok := (Tiling{}).CellAt(0, 0); ok {
		t.Errorf("hexagons of no size give %v", c)
	}
}

func TestPathsOverOpenGroundAreStraight(t *testing.T) {
	for _, l := range layouts {
		m := testkit.Must(New(30, 30, &Options{Layout: l}))(t)
		for _, down := range []int{0, 4, 13, 20} {
			start, goal := l.Cell(image.Pt(2, 5)), l.Cell(image.Pt(22, 5+down))
			for _, c := range testkit.Must(m.Find(t.Context(), start, goal))(t).Path {
				if strays(l, c, start, goal) > 1 {
					t.Errorf("layout %d: from %v to %v by way of %v", l, start, goal, c)
				}
			}
		}
	}
}

func TestAClearLineIsFollowedAmongWalls(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 7))
	for range 300 {
		m := testkit.Must(New(40, 30, &Options{Layout: layouts[rng.IntN(len(layouts))]}))(t)
		q := query{Starts: []Cell{randomCell(rng, m)}, Goals: []Cell{randomCell(rng, m)}}
		line := m.AppendLine(nil, q.Starts[0], q.Goals[0])
		for range 40 {
			if c := randomCell(rng, m); !slices.Contains(line, c) {
				setCost(t, m, c, []float64{2, wall}[rng.IntN(2)])
			}
		}
		if rng.IntN(2) == 0 {
			q.Reprice = func(_, _ Cell, cost float64) (float64, bool) { return 3 * cost, true }
		}
		if path := testkit.Must(m.FindQuery(t.Context(), q))(t).Path; len(line) > 3 && !slices.Equal(path, line) {
			t.Fatalf("%v, want %v", path, line)
		}
	}
}

func TestStraighteningStopsWithItsContext(t *testing.T) {
	m := testkit.Must(New(5000, 1, nil))(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := m.FindQuery(ctx, query{Starts: []Cell{{}}, Goals: []Cell{{Q: 4999}}, Reprice: func(from, _ Cell, cost float64) (float64, bool) {
		if from.Q == 0 {
			calls++
		}
		if calls == 2 { // the search is over
			cancel()
		}
		return cost, true
	}})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func randomQuery(rng *rand.Rand, m *Map) query {
	q := query{Starts: []Cell{randomCell(rng, m), randomCell(rng, m)}[:1+rng.IntN(2)]}
	if rng.IntN(2) == 0 {
		q.MaxCost = new(float64(rng.IntN(12)))
	}
	if rng.IntN(3) == 0 {
		q.StartCosts = []float64{2.5, 0}[:len(q.Starts)]
	}
	if rng.IntN(3) == 0 {
		q.Avoid = func(c Cell) bool { return (c.Q+2*c.R)%9 == 4 }
	}
	if rng.IntN(3) == 0 {
		q.Reprice = func(from, to Cell, cost float64) (float64, bool) { return cost * float64(from.R&3), to.Q%5 != 0 }
	}
	return q
}

// checkSteps returns an error unless a path is one that q allows, and has the given costs.
func checkSteps(m *Map, q query, path []Cell, costAt func(i int) float64) error {
	for i, to := range path[1:] {
		step, isOpen := m.Cost(to), m.Distance(path[i], to) == 1 && (q.Avoid == nil || !q.Avoid(to))
		if q.Reprice != nil && isOpen {
			step, isOpen = q.Reprice(path[i], to, step)
		}
		if !isOpen || costAt(i)+step != costAt(i+1) || !slices.Contains(q.Starts, path[0]) {
			return fmt.Errorf("step %d of %v is wrong", i, path)
		}
	}
	return nil
}

func TestStraightenedPathsKeepTheirCostsAndEdges(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 7))
	for range 2000 {
		m := roughMap(t, rng)
		for range rng.IntN(2) * m.Len() {
			setCost(t, m, randomCell(rng, m), 0)
		}
		q := randomQuery(rng, m)
		q.Goals = []Cell{randomCell(rng, m)}
		q.RecordEdges = true
		res, err := m.FindQuery(t.Context(), q)
		if err != nil {
			continue
		}
		testkit.Must(0, checkSteps(m, q, res.Path, func(i int) float64 { return res.Costs[i] }))(t)
		for i, k := range res.Edges {
			if m.AppendEdges(nil, res.Path[i])[k].To != res.Path[i+1] || slices.Contains(res.Path[i+1:], res.Path[i]) {
				t.Fatalf("edge %d of %v is wrong", i, res)
			}
		}
	}
}

func TestARangeAgreesWithATree(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 7))
	for range 200 {
		m := roughMap(t, rng)
		r := m.NewRange()
		for range 4 {
			q := randomQuery(rng, m)
			err := r.Build(t.Context(), q)
			tree, wantErr := search.New(m).Tree(t.Context(), q)
			if fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("%v, want %v", err, wantErr)
			}
			if err == nil {
				testkit.Must(0, checkRange(m, q, r, tree))(t)
			}
		}
	}
}

func checkRange(m *Map, q query, r *Range, tree *search.Tree[Cell, float64]) error {
	listed, last := maps.Collect(r.All()), 0.0
	for c, cost := range r.All() {
		path := r.AppendPath(nil, c)
		if err := checkSteps(m, q, path, func(i int) float64 { return r.Cost(path[i]) }); err != nil || cost < last || path[len(path)-1] != c {
			return fmt.Errorf("%v comes after a cost of %v: %w", path, last, err)
		}
		last = cost
	}
	for number := range int32(m.Len()) {
		c := m.Node(number)
		want, reached := tree.At(c)
		if cost, isListed := listed[c]; isListed != reached || cost != want.Cost || isWall(r.Cost(c)) == reached {
			return fmt.Errorf("%v costs %v, want %v", c, r.Cost(c), want)
		}
	}
	return nil
}

func TestARangeIsEmptyAfterAnErrorOrAnEdit(t *testing.T) {
	m := testkit.Must(New(40, 40, nil))(t)
	r := m.NewRange()
	origin := []Cell{{}}
	for i, c := range []struct {
		q   query
		err error
	}{
		{query{}, search.ErrBadQuery},
		{query{Starts: origin, Goals: origin}, search.ErrBadQuery},
		{query{Starts: origin, StartCosts: []float64{-1}}, search.ErrBadCost},
		{query{Starts: []Cell{{-1, 0}}}, search.ErrBadNode},
		{query{Starts: origin, MaxExpanded: 5}, search.ErrLimit},
		{query{Starts: origin, MaxMemory: 1000}, search.ErrLimit},
		{query{Starts: origin, Reprice: func(_, _ Cell, _ float64) (float64, bool) { return -1, true }}, search.ErrBadCost},
		{query{Starts: origin, Reprice: func(_, _ Cell, _ float64) (float64, bool) { return 1e308, true }}, search.ErrOverflow},
		{query{Starts: origin, Avoid: func(Cell) bool { return m.SetCost(Cell{5, 5}, 2) != nil }}, search.ErrChanged},
		{query{Starts: origin, Avoid: func(Cell) bool { return r.Build(t.Context(), query{Starts: origin}) != nil }}, search.ErrBadNode},
	} {
		testkit.Must(0, r.Build(t.Context(), query{Starts: origin}))(t)
		if err := r.Build(t.Context(), c.q); !errors.Is(err, c.err) || !isWall(r.Cost(Cell{})) {
			t.Errorf("case %d: %v, want %v and an empty range", i, err, c.err)
		}
	}
	if err := r.Build(testkit.NewCountdown(t, 2), query{Starts: origin}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	q := query{Starts: origin, MaxCost: new(6.0)}
	if allocs := testing.AllocsPerRun(3, func() { _ = r.Build(t.Context(), q) }); allocs != 0 || r.Cost(Cell{6, 0}) != 6 {
		t.Errorf("%v allocations, and a cost of %v", allocs, r.Cost(Cell{6, 0}))
	}
	setCost(t, m, Cell{1, 0}, wall)
	if len(maps.Collect(r.All())) > 0 || r.AppendPath(nil, Cell{2, 0}) != nil || new(Range).Build(t.Context(), q) == nil {
		t.Error("a range outlasts an edit, or needs no map")
	}
}
