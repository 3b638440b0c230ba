package navmesh_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

type query = search.Query[point, float64]

func pt(x, y float64) point { return point{X: x, Y: y} }

func rectangle(left, bottom, right, top float64) polygon {
	return polygon{{pt(left, bottom), pt(right, bottom), pt(right, top), pt(left, top)}}
}

// room returns the mesh of the square from 0 to 10, less some obstacles.
func room(t *testing.T, radius float64, obstacles ...polygon) *navmesh.Mesh {
	t.Helper()
	return testkit.Must(navmesh.Build(t.Context(), []polygon{rectangle(0, 0, 10, 10)}, obstacles, &navmesh.Options{Radius: radius}))(t)
}

// rocks returns a new mesh of some overlapping obstacles, and ends on it.
func rocks(t *testing.T, n int, radius float64) (*navmesh.Mesh, []line) {
	ground, obstacles := workload.Rocks(n)
	m := testkit.Must(navmesh.Build(t.Context(), ground, obstacles, &navmesh.Options{Radius: radius}))(t)
	random, side := workload.Random(1), ground[0][0][2].X
	pairs := make([]line, 100)
	for i := range 2 * len(pairs) {
		pairs[i/2][i%2], _ = m.NearestOpen(pt(side*random.Float64(), side*random.Float64()))
	}
	return m, pairs
}

func TestKnownFaults(t *testing.T) {
	wedges := []polygon{{{pt(2, 5), pt(6, 2), pt(6, 4)}}, {{pt(2, 5), pt(6, 6), pt(6, 8)}}}
	doorway := []polygon{rectangle(0, 4, 4, 6), rectangle(6, 4, 10, 6)}
	none := math.Inf(1)
	for name, c := range map[string]struct {
		obstacles   []polygon
		radius      float64
		start, goal point
		want        float64
	}{
		"the way that is shorter by centroids is not":  {[]polygon{rectangle(4, 2, 6, 9)}, 0, pt(1, 5), pt(9, 5), 2 + 6*math.Sqrt2},
		"ends on vertices":                             {[]polygon{rectangle(2, 2, 4, 4)}, 0, pt(2, 2), pt(4, 4), 4},
		"obstacles that touch":                         {wedges, 0, pt(1, 5), pt(3, 5), math.Hypot(5, 3) + 2 + math.Hypot(3, 1)},
		"an obstacle that touches the outline":         {[]polygon{{{pt(0, 5), pt(10, 4), pt(10, 6)}}}, 0, pt(0, 1), pt(0, 9), none},
		"obstacles that share an edge":                 {[]polygon{rectangle(0, 2, 3, 4), rectangle(3, 2, 10, 4)}, 0, pt(3, 1), pt(3, 5), none},
		"an obstacle with no area":                     {[]polygon{{{pt(5, 0), pt(5, 4), pt(5, 10)}}}, 0, pt(1, 1), pt(9, 1), 8},
		"an end where a diagonal wall touches another": {[]polygon{{{pt(2, 0), pt(6, 4), pt(4, 6)}}, {{pt(2, 5), pt(5, 1), pt(6, 2)}}}, 0, pt(2, 0), pt(0, 0), 2},
		"a fence that is all but endless":              {[]polygon{rectangle(-1e60, 5, 1e60, 5.01), {{pt(1, 4), pt(3, 4), pt(2.3, 7)}}}, 0, pt(1, 1), pt(1, 9), none},
		"a wall that is all but endless":               {[]polygon{rectangle(4, 4, 1e16, 6)}, 0, pt(7, 0), pt(7, 10), 12},
		"coordinates that are next to nothing":         {[]polygon{{{pt(1e-200, 3), pt(2e-200, 1), pt(5, 2)}}}, 0, pt(0, 0), pt(0, 4), math.Hypot(5, 2) + math.Hypot(5, 2)},
		"a gap that is wide enough":                    {doorway, 0.9, pt(5, 2), pt(5, 8), 6},
		"a gap that is 2% wider":                       {doorway, 1 / 1.02, pt(5, 2), pt(5, 8), 6},
		"a gap that is too narrow":                     {doorway, 1.1, pt(5, 2), pt(5, 8), none},
	} {
		if got := costOf(room(t, c.radius, c.obstacles...).Find(t.Context(), c.start, c.goal))(t); !isClose(got, c.want) {
			t.Errorf("%s: the cost is %v, want %v", name, got, c.want)
		}
	}
	if got := areaOf(room(t, 0, wedges...)); got != 92 {
		t.Errorf("the area round obstacles that touch is %v, want 92", got)
	}
}

func TestAPathHoldsJustItsBends(t *testing.T) {
	m := room(t, 0, rectangle(2, 0, 3, 4), polygon{{pt(4, 0), pt(6, 0), pt(6, 4), pt(5, 4), pt(5, 4), pt(4, 4)}})
	for _, want := range [][]point{{pt(1, 1), pt(2, 4), pt(6, 4), pt(7, 1)}, {pt(2, 4), pt(6, 4)}, {pt(2, 4)}} {
		if res, err := m.Find(t.Context(), want[0], want[len(want)-1]); !slices.Equal(res.Path, want) {
			t.Errorf("got %v, %v; want %v", res.Path, err, want)
		}
	}
}

func TestAnExactWallHasNoTolerance(t *testing.T) {
	m := room(t, 0, rectangle(2, 2, 6, 6), rectangle(4, 4, 8, 8))
	if !m.Visible(pt(2, 0), pt(2, 10)) || m.Visible(pt(2, 0), pt(math.Nextafter(2, 3), 10)) {
		t.Error("a line along a wall is not told from one that cuts it")
	}
	if _, err := m.Find(t.Context(), pt(math.Nextafter(2, 3), 3), pt(1, 1)); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("a start just within a wall gives %v", err)
	}
	m = room(t, 0, polygon{{pt(2, 2), pt(8, 3), pt(5, 8)}}, rectangle(9, 9, 1e15, 11))
	if p := pt(5, 2.5+1e-9); m.Visible(p, p) {
		t.Error("an obstacle that reaches far makes other walls soft")
	}
}

// Without the loop that it keeps, the moved walls of a small room would enclose it again.
func TestARoomThatIsTooSmall(t *testing.T) {
	var ring []point
	for i := range 12 {
		ring = append(ring, toward(point{}, turn*float64(i)/12, 1))
	}
	m := testkit.Must(navmesh.Build(t.Context(), []polygon{{ring}, rectangle(5, 5, 6, 6)}, nil, &navmesh.Options{Radius: 1}))(t)
	if p, ok := m.NearestOpen(point{}); ok {
		t.Errorf("%v is walkable", p)
	}
}

func TestAnEndOnAnEdgeThatRoundingHasBent(t *testing.T) {
	if p := pt(3, 2); !room(t, 0, rectangle(3, 0, 5, 8), polygon{{pt(8, 7), pt(3, 4), pt(1, 0)}}).Visible(p, p) {
		t.Errorf("%v, where two edges cross, is refused", p)
	}
	ground := []polygon{{{pt(-700, 400), pt(700, -400), pt(0, 1000)}}}
	m := testkit.Must(navmesh.Build(t.Context(), ground, []polygon{rectangle(-3, -100, -1, 100), rectangle(2, -100, 4, 100)}, nil))(t)
	if !m.Visible(pt(0, 0), pt(0, 50)) {
		t.Error("a point on a short piece of a long edge is refused")
	}
}

func TestARoomThatIsJustBigEnough(t *testing.T) {
	if got := areaOf(room(t, 4.9375)); got != 0.125*0.125 {
		t.Errorf("the area is %v", got)
	}
}

func TestBadWorlds(t *testing.T) {
	square := rectangle(0, 0, 1, 1)
	for _, c := range []struct {
		walkable, obstacles []polygon
		opts                navmesh.Options
		kind                error
		want                string
	}{
		{walkable: []polygon{square, rectangle(0, 0, math.NaN(), 1)}, kind: search.ErrBadNode, want: "walkable polygon 1: bad node: point 1 of ring 0 is (NaN,0)"},
		{walkable: []polygon{square}, obstacles: []polygon{rectangle(0, 0, 1, math.Inf(1))}, kind: search.ErrBadNode, want: "obstacle 0: bad node: point 2"},
		{walkable: []polygon{rectangle(-1e61, 0, 1, 1)}, kind: search.ErrBadNode, want: "within ±1e+60"},
		{walkable: []polygon{{square[0], {pt(0, 0), pt(1, 1), pt(0, 0)}}}, kind: search.ErrBadQuery, want: "ring 1 has 2 points"},
		{obstacles: []polygon{{nil}}, kind: search.ErrBadQuery, want: "obstacle 0"},
		{opts: navmesh.Options{Radius: -1}, kind: search.ErrBadQuery, want: "radius is -1"},
		{opts: navmesh.Options{Radius: math.NaN()}, kind: search.ErrBadQuery, want: "radius is NaN"},
		{opts: navmesh.Options{MaxMemory: -1}, kind: search.ErrBadQuery, want: "negative"},
		{walkable: []polygon{square}, opts: navmesh.Options{MaxMemory: 100}, kind: search.ErrLimit, want: "MaxMemory"},
	} {
		if m, err := navmesh.Build(t.Context(), c.walkable, c.obstacles, &c.opts); m != nil || !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCrossingsCountTowardTheMemoryLimit(t *testing.T) {
	random := workload.Random(1)
	scribble := make([]point, 300)
	for i := range scribble {
		scribble[i] = pt(random.Float64(), random.Float64())
	}
	if _, err := navmesh.Build(t.Context(), []polygon{{scribble}}, nil, &navmesh.Options{MaxMemory: 1 << 20}); !errors.Is(err, search.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestNothingIsWalkable(t *testing.T) {
	empty := testkit.Must(navmesh.Build(t.Context(), nil, nil, nil))(t)
	for i, m := range []*navmesh.Mesh{nil, new(navmesh.Mesh), empty, room(t, 0, rectangle(0, 0, 10, 10)), room(t, 5.1)} {
		_, err := m.Find(t.Context(), point{}, point{})
		_, hasNearest := m.NearestOpen(point{})
		if err == nil || hasNearest || m.Visible(point{}, point{}) || areaOf(m) != 0 {
			t.Errorf("mesh %d has somewhere to walk", i)
		}
	}
}

func TestBadQueries(t *testing.T) {
	m, ends := room(t, 0.1, rectangle(4, 4, 6, 6)), []point{pt(1, 1)}
	for _, p := range []point{pt(5, 5), pt(-1, 1), pt(1, math.NaN()), pt(math.Inf(-1), 1), pt(1e300, 1e300)} {
		_, err := m.Find(t.Context(), ends[0], p)
		if !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), "goal "+p.String()) || m.Visible(p, ends[0]) {
			t.Errorf("%v gives %v", p, err)
		}
	}
	if p, ok := m.NearestOpen(pt(math.NaN(), 1)); ok {
		t.Errorf("the nearest to NaN is %v", p)
	}
	for i, q := range []query{
		{Starts: ends}, {Goals: ends}, {Starts: ends, Goals: ends, MaxExpanded: -1}, {Starts: ends, Goals: ends, Closest: true},
		{Starts: ends, Goals: ends, Avoid: func(point) bool { return true }},
	} {
		if _, err := m.FindQuery(t.Context(), q); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("query %d gives %v", i, err)
		}
	}
}

func TestAnotherIslandIsRefusedAtOnce(t *testing.T) {
	m := room(t, 0, rectangle(4, 0, 5, 10), rectangle(1, 4, 2, 5))
	if res, err := m.Find(t.Context(), pt(0, 0), pt(9, 9)); !errors.Is(err, search.ErrNoPath) || res.Stats != (search.Stats{}) {
		t.Errorf("got %+v, %v", res, err)
	}
}

// These counts rise if a search goes into dead ends, follows slack links or looks too far from its ends.
func TestWork(t *testing.T) {
	m, pairs := rocks(t, 300, 0)
	var generated, stored int
	for _, ends := range pairs {
		res, _ := m.Find(t.Context(), ends[0], ends[1])
		generated += res.Stats.Generated
		stored += res.Stats.Stored
	}
	if generated > 14100 || stored > 11100 {
		t.Errorf("the searches follow %d links, and store %d corners", generated, stored)
	}
}

func TestLimits(t *testing.T) {
	m, pairs := rocks(t, 300, 0)
	for _, ends := range pairs {
		want, err := m.Find(t.Context(), ends[0], ends[1])
		if err != nil || want.Stats.Expanded < 2 {
			continue
		}
		for limit, queries := range map[search.Limit][2]query{
			search.LimitCost:     {{MaxCost: new(want.Cost)}, {MaxCost: new(math.Nextafter(want.Cost, 0))}},
			search.LimitExpanded: {{MaxExpanded: want.Stats.Expanded}, {MaxExpanded: want.Stats.Expanded - 1}},
			search.LimitMemory:   {{MaxMemory: want.Stats.PeakMemory}, {MaxMemory: 1}},
		} {
			find := func(q query) (search.Result[point, float64], error) {
				q.Starts, q.Goals = ends[:1], ends[1:]
				return m.FindQuery(t.Context(), q)
			}
			if got, err := find(queries[0]); err != nil || got.Cost != want.Cost {
				t.Fatalf("%v, just within %s: got %v, %v", ends, limit, got.Cost, err)
			}
			got, err := find(queries[1])
			if hit, ok := errors.AsType[*search.LimitError](err); !ok || hit.Limit != limit || got.Path != nil {
				t.Fatalf("%v, beyond %s: got %v, %v", ends, limit, got.Path, err)
			}
		}
		if got, _ := m.FindQuery(t.Context(), query{Starts: ends[:1], Goals: ends[1:], MaxCost: new(0.0)}); got.Stats.Expanded > 0 {
			t.Fatalf("%v takes %d expansions under a MaxCost of 0", ends, got.Stats.Expanded)
		}
	}
}

// stopAnywhere ends the context of some work at each of its polls in turn, and returns how many there are.
func stopAnywhere(t *testing.T, work func(context.Context) error) (polls int) {
	t.Helper()
	for ; ; polls++ {
		ctx := testkit.NewCountdown(t, polls)
		err := work(ctx)
		if ctx.Refusals() == 0 && err == nil {
			return polls
		}
		if !errors.Is(err, context.Canceled) || ctx.Refusals() > 4 {
			t.Fatalf("after %d polls: %v, and %d more", polls, err, ctx.Refusals())
		}
	}
}

func TestCancelling(t *testing.T) {
	ground, obstacles := workload.Rocks(40)
	g := testkit.Must(grid.New(3, 3, grid.Rules{}))(t)
	m, _ := rocks(t, 1000, 0)
	start, _ := m.NearestOpen(point{})
	goal, _ := m.NearestOpen(pt(1000, 1000))
	for name, work := range map[string]func(context.Context) error{
		"Build": func(ctx context.Context) error {
			_, err := navmesh.Build(ctx, ground, obstacles, &navmesh.Options{Radius: 0.2})
			return err
		},
		"FromGrid": func(ctx context.Context) error {
			_, err := navmesh.FromGrid(ctx, g, nil)
			return err
		},
		"Find": func(ctx context.Context) error {
			_, err := m.Find(ctx, start, goal)
			return err
		},
	} {
		if polls := stopAnywhere(t, work); polls < 10 {
			t.Errorf("%s looks at its context only %d times", name, polls)
		}
	}
}

// What a mesh remembers must not show in its answers, whoever asked what before.
func TestGoroutinesGetTheAnswersOfANewMesh(t *testing.T) {
	shared, pairs := rocks(t, 60, 0.2)
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			own, _ := rocks(t, 60, 0.2)
			for _, ends := range slices.Concat(pairs[25*i:], pairs[:10]) {
				want, _ := own.Find(t.Context(), ends[0], ends[1])
				got, _ := shared.Find(t.Context(), ends[0], ends[1])
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%v: %s", ends, diff)
				}
			}
		})
	}
	group.Wait()
}

// forest returns the mesh of a wide field with thin posts and a few long fences, where ends see far.
func forest(t *testing.T, random *rand.Rand) *navmesh.Mesh {
	var obstacles []polygon
	for i := range 40 {
		at, size := pt(10*random.Float64(), 10*random.Float64()), 0.2
		if i%8 == 0 {
			size = 4
		}
		angle := turn * random.Float64()
		obstacles = append(obstacles, polygon{{at, toward(at, angle, size), toward(at, angle+2, 0.1)}})
	}
	return room(t, 0, obstacles...)
}

func TestLargerWorlds(t *testing.T) {
	for seed := range uint64(trials(12)) {
		random := workload.Random(seed)
		m := forest(t, random)
		checkAgainstSight(t, m, 30, seed)
		for range 200 {
			centres := [2]point{pt(10*random.Float64(), 10*random.Float64()), pt(10*random.Float64(), 10*random.Float64())}
			var ends [2][]point
			for i := range 2 + random.IntN(6) {
				p, _ := m.NearestOpen(toward(centres[i%2], turn*random.Float64(), 3*random.Float64()))
				ends[i%2] = append(ends[i%2], p)
			}
			checkAgainstPairs(t, m, ends[0], ends[1], seed)
		}
	}
	for _, n := range []int{20, 60} {
		m, _ := rocks(t, n, 0)
		checkAgainstSight(t, m, 40, n)
	}
}

func TestAWarmQueryAllocatesOnlyItsResult(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector empties pools")
	}
	m, pairs := rocks(t, 100, 0)
	ctx := t.Context()
	findAll := func() {
		for _, ends := range pairs {
			_, _ = m.Find(ctx, ends[0], ends[1]) // a few are on other islands
		}
	}
	if got := testing.AllocsPerRun(5, findAll) / float64(len(pairs)); got > 2.1 {
		t.Errorf("a query allocates %v times", got)
	}
}

func TestFromGridAgreesWithAnyAngle(t *testing.T) {
	for seed := range uint64(60) {
		random := workload.Random(seed)
		size := image.Pt(1+random.IntN(40), 1+random.IntN(40))
		g := testkit.Must(grid.New(size.X, size.Y, grid.Rules{}))(t)
		for range size.X * size.Y * random.IntN(50) / 100 {
			testkit.Must(0, g.Set(image.Pt(random.IntN(size.X), random.IntN(size.Y)), '@'))(t)
		}
		m, cells := testkit.Must(navmesh.FromGrid(t.Context(), g, nil))(t), anyangle.New(g)
		somewhere := func() point { return pt(float64(random.IntN(2*size.X+1))/2, float64(random.IntN(2*size.Y+1))/2) }
		for range 60 {
			start, goal := somewhere(), somewhere()
			got, err := m.Find(t.Context(), start, goal)
			want, wantErr := cells.Find(t.Context(), anyangle.Point(start), anyangle.Point(goal))
			if errors.Is(wantErr, search.ErrBadNode) && m.Visible(start, start) && m.Visible(goal, goal) {
				continue // where walls meet diagonally, and the south-east cell is one of them
			}
			if (err == nil) != (wantErr == nil) || !isClose(got.Cost, want.Cost) || m.Visible(start, goal) != cells.Visible(anyangle.Point(start), anyangle.Point(goal)) {
				t.Fatalf("seed %d: got %v, %v; want %v, %v", seed, got.Path, err, want.Path, wantErr)
			}
		}
	}
	lake := testkit.Must(grid.Read(strings.NewReader(".W.\n"), nil))(t)
	if got := areaOf(testkit.Must(navmesh.FromGrid(t.Context(), lake, nil))(t)); got != 2 {
		t.Errorf("two cells of land have an area of %v", got)
	}
	if _, err := navmesh.FromGrid(t.Context(), nil, nil); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("no grid gives %v", err)
	}
}
