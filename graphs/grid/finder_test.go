package grid_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

var effort = flag.Int("effort", 1, "multiplies the rounds of the seeded tests")

// rounds returns how often a seeded test should run.
func rounds(usual int) int {
	if testkit.Race {
		usual /= 10
	}
	return usual * *effort
}

// A randomWorld is a seeded map of blocks of wall, water and other terrain.
type randomWorld struct {
	*grid.Grid
	t     *testing.T
	rng   *rand.Rand
	rules grid.Rules
	chars string
}

func newRandomWorld(t *testing.T, rng *rand.Rand) randomWorld {
	rules, chars := randomRules(rng)
	size := image.Pt(1+rng.IntN(20), 1+rng.IntN(20))
	switch rng.IntN(8) { // across chunks, and longer than a run
	case 0:
		size.X += 70
	case 1:
		size.Y += 70
	case 2:
		size = size.Add(image.Pt(25, 25))
	}
	w := randomWorld{testkit.Must(grid.New(size.X, size.Y, rules))(t), t, rng, rules, chars}
	w.edit(rng.IntN(2 + size.X*size.Y/8>>rng.IntN(4)))
	return w
}

func (w randomWorld) point() image.Point {
	return image.Pt(w.rng.IntN(w.Bounds().Dx()), w.rng.IntN(w.Bounds().Dy()))
}

// openPoints returns n points, which are open unless the map is nearly all wall.
func (w randomWorld) openPoints(n int) []image.Point {
	points := make([]image.Point, n)
	for i := range points {
		points[i] = w.point()
		for try := 0; try < 20 && w.Validate(points[i]) != nil; try++ {
			points[i] = w.point()
		}
	}
	return points
}

func (w randomWorld) edit(times int) {
	for range times {
		corner := w.point()
		area := image.Rectangle{corner, corner.Add(image.Pt(1+w.rng.IntN(4)>>w.rng.IntN(3), 1+w.rng.IntN(4)>>w.rng.IntN(3)))}
		char := rune((w.chars + ".")[w.rng.IntN(len(w.chars)+1)])
		if err := w.Fill(area, char); err != nil {
			w.t.Fatal(err)
		}
	}
}

func (w randomWorld) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

// options returns a query from random starts, with the options that a Field takes too.
func (w randomWorld) options() query {
	q := query{Starts: w.openPoints(1 + w.rng.IntN(4)*w.rng.IntN(2))}
	if w.oneIn(3) {
		for range q.Starts {
			q.StartCosts = append(q.StartCosts, []float64{0, 1, 20 * w.rng.Float64(), 2000, 1e9, math.Inf(1)}[w.rng.IntN(6)])
		}
	}
	if w.oneIn(3) {
		q.MaxCost = new([]float64{float64(w.rng.IntN(30)), 200 * w.rng.Float64(), 1e12, math.Inf(1)}[w.rng.IntN(4)])
	}
	if w.oneIn(3) {
		avoided := map[image.Point]bool{}
		for range w.rng.IntN(1 + w.Bounds().Dx()*w.Bounds().Dy()/2) {
			avoided[w.point()] = true
		}
		for _, start := range q.Starts {
			avoided[start] = w.oneIn(30)
		}
		q.Avoid = func(p image.Point) bool { return avoided[p] }
	}
	return q
}

func (w randomWorld) query() query {
	q := w.options()
	q.Goals = w.openPoints([]int{1, 1, 1, 2, 8, 40, 200}[w.rng.IntN(7)])
	q.Closest = w.oneIn(3)
	q.RecordEdges = w.oneIn(3)
	if q.Closest && w.oneIn(2) {
		q.Goals[0] = w.point().Add(w.point()).Sub(w.Bounds().Max.Div(2)) // perhaps off the map
	}
	if w.oneIn(5) {
		q.Weight = []float64{0.5, 1.01, 2, 1e300}[w.rng.IntN(4)]
	}
	return q
}

func (w randomWorld) describe(q query, path []image.Point) string {
	limit := math.NaN()
	if q.MaxCost != nil {
		limit = *q.MaxCost
	}
	return fmt.Sprintf("%+v\n%+v\nMaxCost %v\n%s", w.rules, q, limit, w.Draw(path))
}

func nearlyEqual(a, b float64) bool { return a == b || math.Abs(a-b) <= 2e-9*min(a, b) }

// checkSteps returns an error unless res is a path that q allows, with the right costs and edges.
func checkSteps(g *grid.Grid, q query, res result) error {
	if !slices.Contains(q.Starts, res.Path[0]) || len(res.Costs) != len(res.Path) || res.Cost != res.Costs[len(res.Path)-1] {
		return errors.New("the ends are wrong")
	}
	if q.RecordEdges != (res.Edges != nil) || q.RecordEdges && len(res.Edges) != len(res.Path)-1 {
		return errors.New("the number of edges is wrong")
	}
	for i, to := range res.Path[1:] {
		edges := g.AppendEdges(nil, res.Path[i])
		k := slices.IndexFunc(edges, func(e search.Edge[image.Point, float64]) bool { return e.To == to })
		if k < 0 || res.Costs[i]+edges[k].Cost != res.Costs[i+1] || q.RecordEdges && res.Edges[i] != k || q.Avoid != nil && q.Avoid(to) {
			return fmt.Errorf("step %d is wrong", i)
		}
	}
	return nil
}

// checkAnswer returns an error unless an answer to q is as good as the generic engine's.
func checkAnswer(g *grid.Grid, q query, res result, err error, want result, wantErr error) error {
	// Where the regions do not tell that there is no path, a search may meet MaxCost before it
	// finds that out. Whether it does depends on its estimates.
	either := errors.Is(err, search.ErrNoPath) && errors.Is(wantErr, search.ErrLimit) ||
		errors.Is(err, search.ErrLimit) && errors.Is(wantErr, search.ErrNoPath)
	excused := either && !q.Closest && (q.Avoid != nil && len(q.Goals) > 1 || slices.Contains(q.StartCosts, math.Inf(1)))
	if fmt.Sprint(err) != fmt.Sprint(wantErr) && !excused || (res.Path == nil) != (want.Path == nil) {
		return errors.New("the outcome differs")
	}
	if res.Path == nil {
		return nil
	}
	remoteness := func(r result) float64 {
		least := math.Inf(1)
		for _, goal := range q.Goals {
			least = min(least, g.Estimate(r.Path[len(r.Path)-1], goal))
		}
		return least
	}
	switch {
	case remoteness(res) != remoteness(want):
		return errors.New("the path ends in the wrong place")
	case err == nil && q.MaxCost != nil && res.Cost > *q.MaxCost:
		return errors.New("the path is over MaxCost")
	case q.Weight > 1 && err == nil && res.Cost > q.Weight*want.Cost, q.Weight <= 1 && !nearlyEqual(res.Cost, want.Cost):
		return errors.New("the cost is wrong")
	}
	return checkSteps(g, q, res)
}

// inSlices answers q a few expansions at a time.
func inSlices(f *grid.Finder, slice int) func(context.Context, query) (result, error) {
	return func(ctx context.Context, q query) (result, error) {
		q.MaxExpanded = slice
		res, err := f.FindQuery(ctx, q)
		for f.Paused() {
			before := res.Stats.Expanded
			if res, err = f.Resume(ctx, slice); res.Stats.Expanded > before+slice {
				return res, errors.New("a slice ran over")
			}
		}
		return res, err
	}
}

func TestOptionsAgreeWithTheGenericEngine(t *testing.T) {
	rng := workload.Random(3)
	for range rounds(600) {
		w := newRandomWorld(t, rng)
		g := w.ForSize(1 + rng.IntN(5)/4)
		finder := g.NewFinder()
		for range 8 {
			w.edit(rng.IntN(3))
			q := w.query()
			unweighted := q
			unweighted.Weight = 0
			want, wantErr := plain.AStar(t.Context(), g, unweighted)
			for _, e := range []engine{{"A*", g.AStar}, {"jumps", g.Jump}, {"slices", inSlices(finder, 1+rng.IntN(20))}} {
				res, err := e.find(t.Context(), q)
				if fault := checkAnswer(g, q, res, err, want, wantErr); fault != nil {
					t.Fatalf("%s: %v:\n%v, %v\nwant %v, %v\n%s", e.name, fault, res, err, want, wantErr, w.describe(q, res.Path))
				}
			}
		}
	}
}

func TestMaxCostIsExact(t *testing.T) {
	rng := workload.Random(4)
	for range rounds(300) {
		w := newRandomWorld(t, rng)
		q := query{Starts: w.openPoints(1), Goals: w.openPoints(1)}
		best, err := plain.AStar(t.Context(), w.Grid, q)
		if err != nil || best.Cost == 0 {
			continue
		}
		for _, limit := range []float64{best.Cost, math.Nextafter(best.Cost, 0)} {
			q.MaxCost = &limit
			_, wantErr := plain.AStar(t.Context(), w.Grid, q)
			for _, e := range []engine{{"A*", w.AStar}, {"jumps", w.Jump}, {"slices", inSlices(w.NewFinder(), 1)}} {
				if res, err := e.find(t.Context(), q); wantErr == nil && err != nil || res.Cost > limit {
					t.Fatalf("%s: %v, %v; want %v\n%s", e.name, res.Cost, err, wantErr, w.describe(q, res.Path))
				}
			}
		}
	}
}

func TestSlicesChangeNothing(t *testing.T) {
	g := parse(t, workload.Map(100, 6), grid.Rules{})
	finder := g.NewFinder()
	for i, pair := range workload.OpenPairs(g, 30) {
		q := between(pair[0], pair[1])
		switch i % 3 {
		case 1:
			q.Avoid = func(p image.Point) bool { return p.X%20 == 10 && p.Y%20 == 10 && !slices.Contains(pair[:], p) }
		case 2:
			q.FIFO = true
		}
		want := testkit.Must(g.FindQuery(t.Context(), q))(t)
		got := testkit.Must(inSlices(finder, 7)(t.Context(), q))(t)
		got.Stats.PeakMemory = want.Stats.PeakMemory
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("query %d:\n%s", i, diff)
		}
	}
}

func TestResume(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, avoid := range map[string]func(image.Point) bool{"jumps": nil, "A*": func(image.Point) bool { return false }} {
		g := parse(t, workload.Map(60, 6), grid.Rules{})
		pair := slices.MaxFunc(workload.OpenPairs(g, 10), func(a, b [2]image.Point) int {
			return int(g.Estimate(a[0], a[1]) - g.Estimate(b[0], b[1]))
		})
		want := testkit.Must(g.Find(t.Context(), pair[0], pair[1]))(t)
		f := g.NewFinder()
		expect := func(when string, err, wantErr error, paused bool) {
			t.Helper()
			if !errors.Is(err, wantErr) || f.Paused() != paused {
				t.Errorf("%s, %s: %v, paused %v; want %v, %v", name, when, err, f.Paused(), wantErr, paused)
			}
		}
		_, err := f.Resume(t.Context(), 0)
		expect("before any search", err, search.ErrBadQuery, false)

		q := between(pair[0], pair[1])
		q.Avoid = avoid
		_, err = f.FindQuery(ended, q)
		expect("cancelled", err, context.Canceled, true)
		q.Goals[0] = image.Pt(-1, -1) // the Finder has its own copy
		_, err = f.Resume(t.Context(), -1)
		expect("a negative limit", err, search.ErrBadQuery, true)
		res, err := f.Resume(t.Context(), 0)
		expect("resumed", err, nil, false)
		if res.Cost != want.Cost {
			t.Errorf("%s: cost %v, want %v", name, res.Cost, want.Cost)
		}

		q.Goals[0] = pair[1]
		q.MaxExpanded = 1
		_, err = f.FindQuery(t.Context(), q)
		expect("one expansion", err, search.ErrLimit, true)
		if err := g.Set(want.Path[1], '@'); err != nil {
			t.Fatal(err)
		}
		_, err = f.Resume(t.Context(), 0)
		expect("after an edit", err, search.ErrChanged, false)
	}
}

func TestPausedSearchDoesNotWalkThroughANewWall(t *testing.T) {
	g := parse(t, "....../......", grid.Rules{})
	view := g.ForSize(2)
	q := between(image.Pt(0, 0), image.Pt(4, 0))
	q.MaxExpanded = 3
	q.Avoid = func(image.Point) bool { return false } // so that the search does not jump to the end
	finder, generic := view.NewFinder(), search.New(view)
	_, ownErr := finder.FindQuery(t.Context(), q)
	_, genericErr := generic.AStar(t.Context(), q)
	if err := g.Set(image.Pt(1, 0), '@'); err != nil || !errors.Is(ownErr, search.ErrLimit) || !errors.Is(genericErr, search.ErrLimit) {
		t.Fatal(err, ownErr, genericErr)
	}
	_, ownErr = finder.Resume(t.Context(), 0)
	_, genericErr = generic.Resume(t.Context(), 0)
	if !errors.Is(ownErr, search.ErrChanged) || !errors.Is(genericErr, search.ErrChanged) {
		t.Errorf("resumed with %v and %v", ownErr, genericErr)
	}
}

func TestFinderSurvivesItsCallbacks(t *testing.T) {
	g := parse(t, ".....", grid.Rules{})
	f := g.NewFinder()
	q := between(image.Pt(0, 0), image.Pt(4, 0))
	var inner error
	q.Avoid = func(image.Point) bool {
		_, inner = f.Find(t.Context(), image.Pt(1, 0), image.Pt(2, 0))
		return false
	}
	if res, err := f.FindQuery(t.Context(), q); err != nil || res.Cost != 4 || !errors.Is(inner, search.ErrBadQuery) {
		t.Errorf("%v, %v; the inner call got %v", res, err, inner)
	}

	q.Avoid = func(p image.Point) bool { return p.X == 3 && g.Set(image.Pt(1, 0), '@') != nil }
	if _, err := f.FindQuery(t.Context(), q); !errors.Is(err, search.ErrChanged) {
		t.Errorf("edited by Avoid: %v", err)
	}

	open := parse(t, "...../.@@@./.....", grid.Rules{})
	watched := between(image.Pt(0, 0), image.Pt(4, 2))
	watched.Observer = func(search.Visit[image.Point, float64]) { _ = open.Fill(open.Bounds(), '@') }
	if _, err := open.FindQuery(t.Context(), watched); !errors.Is(err, search.ErrChanged) {
		t.Errorf("edited by an Observer: %v", err)
	}

	q.Avoid = func(image.Point) bool { panic("from Avoid") }
	func() {
		defer func() { _ = recover() }()
		_, _ = f.FindQuery(t.Context(), q)
	}()
	if res, err := f.Find(t.Context(), image.Pt(2, 0), image.Pt(4, 0)); err != nil || res.Cost != 2 {
		t.Errorf("after a panic: %v, %v", res, err)
	}
}

func TestWarmFinderAllocatesNothing(t *testing.T) {
	g := parse(t, workload.Map(100, 8), grid.Rules{})
	pairs := workload.OpenPairs(g, 10)
	var queries []query
	for i, pair := range pairs {
		ends := between(pair[0], pair[1])
		for _, q := range []query{
			{}, {RecordEdges: true}, {Weight: 2}, {MaxCost: new(5.0)}, {MaxExpanded: 3, Closest: true},
			{Avoid: func(p image.Point) bool { return p.X == 50 }, Closest: true},
			{Goals: []image.Point{{-1, i}}}, {Goals: []image.Point{{-1, i}}, Closest: true},
			{Starts: pair[:], StartCosts: []float64{3, 500}, Goals: pairs[0][:]},
		} {
			if q.Starts == nil {
				q.Starts = ends.Starts
			}
			if q.Goals == nil {
				q.Goals = ends.Goals
			}
			queries = append(queries, q)
		}
	}
	f := g.NewFinder()
	building := image.Rect(30, 30, 34, 34)
	allocs := testing.AllocsPerRun(3, func() {
		for _, cost := range []float64{math.Inf(1), 3, 1} {
			_ = g.FillCost(building, cost)
			for _, q := range queries {
				_, _ = f.FindQuery(t.Context(), q)
				for f.Paused() {
					_, _ = f.Resume(t.Context(), 50)
				}
			}
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestErrorsOfTheGridLast(t *testing.T) {
	g := parse(t, ".@@", grid.Rules{})
	_, first := g.Find(t.Context(), image.Pt(0, 0), image.Pt(1, 0))
	_, _ = g.Find(t.Context(), image.Pt(0, 0), image.Pt(2, 0))
	if want := "bad node: goal (1,0): blocked by '@'"; first.Error() != want {
		t.Errorf("%q, want %q", first, want)
	}
}

func TestOptionsCostOnlyWhatTheyDo(t *testing.T) {
	g := testkit.Must(grid.New(512, 512, grid.Rules{}))(t)
	start, wall, walledIn := image.Pt(200, 200), image.Pt(203, 200), image.Pt(400, 400)
	err := errors.Join(g.Set(wall, '@'), g.SetCost(image.Pt(20, 20), 3),
		g.Fill(image.Rect(350, 350, 450, 450), '@'), g.Fill(image.Rect(351, 351, 449, 449), '.'))
	if err != nil {
		t.Fatal(err)
	}
	far := []image.Point{{500, 10}}
	for name, c := range map[string]struct {
		q        query
		err      error
		expanded int
	}{
		"a wall":           {query{Goals: []image.Point{wall}, Closest: true}, search.ErrBadNode, 3},
		"walled in":        {query{Goals: []image.Point{walledIn}}, search.ErrNoPath, 0},
		"walled in, close": {query{Goals: []image.Point{walledIn}, Closest: true}, search.ErrNoPath, 20},
		"far off the map":  {query{Goals: []image.Point{{math.MinInt32, 0}}, Closest: true}, search.ErrBadNode, 20},
		"a wall, in range": {query{Goals: []image.Point{wall}, Closest: true, MaxCost: new(50.0)}, search.ErrLimit, 3},
		"MaxCost":          {query{Goals: far, MaxCost: new(1000.0)}, nil, 10},
		"Weight":           {query{Goals: far, Weight: 2}, nil, 10},
		"Avoid":            {query{Goals: far, Avoid: func(p image.Point) bool { return p.X == 0 }}, nil, 400},
	} {
		c.q.Starts = []image.Point{start}
		if res, err := g.FindQuery(t.Context(), c.q); !errors.Is(err, c.err) || res.Stats.Expanded > c.expanded {
			t.Errorf("%s: %v after %d expansions; want %v after at most %d", name, err, res.Stats.Expanded, c.err, c.expanded)
		}
	}
}

func TestShortHopStaysNearby(t *testing.T) {
	// Each post is a jump point that a sweep across the whole map would find.
	g := testkit.Must(grid.FromFunc(300, 300, grid.Rules{}, func(p image.Point) float64 {
		if p.X%290 == 5 && p.Y%2 == 0 && (p.Y < 140 || p.Y > 160) {
			return math.Inf(1)
		}
		return 1
	}))(t)
	res := testkit.Must(g.Find(t.Context(), image.Pt(150, 150), image.Pt(153, 151)))(t)
	if res.Stats.Generated > 8 {
		t.Errorf("%+v", res.Stats)
	}
}

func TestWeightedAStarExpandsNoCellTwice(t *testing.T) {
	g := parse(t, workload.Map(150, 12), grid.Rules{})
	exact, weighted := 0, 0
	for _, pair := range workload.OpenPairs(g, 20) {
		q := between(pair[0], pair[1])
		exact += testkit.Must(g.AStar(t.Context(), q))(t).Stats.Expanded
		q.Weight = 2
		stats := testkit.Must(g.AStar(t.Context(), q))(t).Stats
		weighted += stats.Expanded
		if stats.Expanded > stats.Stored {
			t.Errorf("%v: %+v", pair, stats)
		}
	}
	if weighted > exact/2 {
		t.Errorf("%d expansions with a weight, and %d without", weighted, exact)
	}
}

func TestWeightedAStarExpandsEachCellOnceWhenItFails(t *testing.T) {
	// On uneven ground a weighted search often finds a cheaper route to a cell that it has expanded.
	const side = 20
	rng := workload.Random(15)
	g := testkit.Must(grid.New(side, side, grid.Rules{}))(t)
	for p := range pointsOf(g.Bounds()) {
		if err := g.SetCost(p, float64(1+rng.IntN(9))); err != nil {
			t.Fatal(err)
		}
	}

	// Avoiding the last column but one cuts the goal off, so all the cells before it are expanded.
	q := between(image.Pt(0, 0), image.Pt(side-1, side-1))
	q.Avoid = func(p image.Point) bool { return p.X == side-2 }
	q.Weight = 5
	res, err := g.AStar(t.Context(), q)
	if want := side * (side - 2); !errors.Is(err, search.ErrNoPath) || res.Stats.Expanded != want {
		t.Errorf("%d expansions, %v; want %d and no path", res.Stats.Expanded, err, want)
	}
}

func TestExtremeCosts(t *testing.T) {
	rng := workload.Random(5)
	for name, cost := range map[string]func(image.Point) float64{
		"nearly equal":  func(image.Point) float64 { return 1 + 1e-4*rng.Float64() },
		"beyond units":  func(p image.Point) float64 { return 1 + 7e5*float64(min(p.X+p.Y, 1)) },
		"far apart":     func(image.Point) float64 { return math.Pow(10, 60*rng.Float64()-30) },
		"tiny":          func(image.Point) float64 { return 1e-300 * float64(1+rng.IntN(2)) },
		"free in parts": func(image.Point) float64 { return float64(rng.IntN(3)) },
	} {
		g := testkit.Must(grid.FromFunc(120, 120, grid.Rules{}, cost))(t)
		q := between(image.Pt(0, 0), image.Pt(119, 60))
		want := testkit.Must(plain.AStar(t.Context(), g, q))(t)
		for _, e := range []engine{{"A*", g.AStar}, {"jumps", g.Jump}, {"slices", inSlices(g.NewFinder(), 100)}} {
			res, err := e.find(t.Context(), q)
			if err != nil || !nearlyEqual(res.Cost, want.Cost) || res.Stats.Expanded > 5*120*120 {
				t.Errorf("%s, %s: %v, %v, %+v; want %v", name, e.name, res.Cost, err, res.Stats, want.Cost)
			}
		}
		field := g.NewField()
		if err := field.Build(t.Context(), query{Starts: q.Goals}); err != nil || !nearlyEqual(field.Cost(q.Starts[0]), want.Cost) {
			t.Errorf("%s, field: %v, %v; want %v", name, field.Cost(q.Starts[0]), err, want.Cost)
		}
	}
}

func TestNearest(t *testing.T) {
	rng := workload.Random(6)
	for range rounds(200) {
		w := newRandomWorld(t, rng)
		from := w.point()
		target := w.point().Add(w.point()).Sub(w.Bounds().Max.Div(2))
		got, ok := w.Nearest(from, target)
		if ok != (w.Validate(from) == nil) || ok && w.Separated(from, got) {
			t.Fatalf("from %v to %v: %v, %v\n%s", from, target, got, ok, w.Draw(nil))
		}
		if !ok {
			continue
		}
		for v := range testkit.Must(search.New(w.Grid).Tree(t.Context(), query{Starts: []image.Point{from}}))(t).All() {
			if w.Estimate(v.Node, target) < w.Estimate(got, target) {
				t.Fatalf("from %v, %v is nearer to %v than %v\n%s", from, v.Node, target, got, w.Draw(nil))
			}
		}
	}
}

func TestZeroValues(t *testing.T) {
	var g grid.Grid
	var origin image.Point
	q := between(origin, origin)
	_, find := g.Find(t.Context(), origin, origin)
	_, view := g.Clone().ForSize(2).NewFinder().FindQuery(t.Context(), q)
	_, finder := new(grid.Finder).FindQuery(t.Context(), q)
	_, resume := new(grid.Finder).Resume(t.Context(), 0)
	q.Goals = nil
	for i, err := range []error{
		find, view, finder, resume, g.Set(origin, '.'), g.FillCost(image.Rect(0, 0, 1, 1), 1),
		g.NewField().Build(t.Context(), q), new(grid.Field).Build(t.Context(), q), new(grid.Field).Err(),
	} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
	if _, ok := new(grid.Field).Next(origin); ok {
		t.Error("the zero Field has a way")
	}
}
