package grid_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

type (
	query  = search.Query[image.Point, float64]
	result = search.Result[image.Point, float64]
)

var between = plain.Between[image.Point, float64]

type engine struct {
	name string
	find func(context.Context, query) (result, error)
}

func engines(g *grid.Grid) []engine {
	generic := func(ctx context.Context, q query) (result, error) { return plain.AStar(ctx, g, q) }
	all := []engine{{"generic A*", generic}, {"grid A*", g.AStar}}
	if g.CanJump() {
		all = append(all, engine{"JPS", g.JPS})
	}
	return all
}

// parse reads rows separated by slashes.
func parse(t *testing.T, rows string, rules grid.Rules) *grid.Grid {
	t.Helper()
	return testkit.Must(grid.Read(strings.NewReader(strings.ReplaceAll(rows, "/", "\n")), &grid.Options{Rules: rules}))(t)
}

func TestKnownCosts(t *testing.T) {
	four := grid.Rules{Diagonal: grid.Never}
	for _, c := range []struct {
		rows  string
		rules grid.Rules
		goal  image.Point
		cost  float64
		err   error
	}{
		{"..../,,,,", grid.Rules{Diagonal: grid.Never, Terrain: map[rune]float64{',': 0.1}}, image.Pt(3, 0), 1.4, nil},
		{"@..", four, image.Pt(2, 0), 0, search.ErrBadNode},
		{"@..", four, image.Pt(0, 0), 0, search.ErrBadNode},
		{"...", four, image.Pt(0, 0), 0, nil},
		{".@./.../...", grid.Rules{}, image.Pt(2, 2), 2 + math.Sqrt2, nil},
		{"..@../.....", four, image.Pt(4, 0), 6, nil},
		{"..@../.....", four, image.Pt(0, 4), 0, search.ErrBadNode},
		{".@/..", grid.Rules{}, image.Pt(1, 1), 2, nil},
		{".@/..", grid.Rules{Diagonal: grid.Loose}, image.Pt(1, 1), math.Sqrt2, nil},
		{".@/@.", grid.Rules{Diagonal: grid.Loose}, image.Pt(1, 1), 0, search.ErrNoPath},
		{".@/@.", grid.LabRules(), image.Pt(1, 1), math.Sqrt2, nil},
		{".S.", grid.LabRules(), image.Pt(2, 0), 0, search.ErrNoPath},
		{".S.", grid.Rules{}, image.Pt(2, 0), 2, nil},
		{".W.", grid.Rules{}, image.Pt(2, 0), 0, search.ErrNoPath},
		{"WWW", grid.Rules{}, image.Pt(2, 0), 2, nil},
		{"010/222", grid.MountainRules(), image.Pt(2, 0), 30, nil},
		{".≈.", grid.Rules{Terrain: map[rune]float64{'≈': 0}}, image.Pt(2, 0), 1, nil},
	} {
		for _, e := range engines(parse(t, c.rows, c.rules)) {
			res, err := e.find(t.Context(), between(image.Point{}, c.goal))
			if !errors.Is(err, c.err) || math.Abs(res.Cost-c.cost) > 1e-11 {
				t.Errorf("%s on %s: %v, %v; want %v, %v", e.name, c.rows, res.Cost, err, c.cost, c.err)
			}
		}
	}
}

// reference lists the edges of a grid straight from the rules, with no masks.
func reference(g *grid.Grid, rules grid.Rules) search.Graph[image.Point, float64] {
	return search.FromFunc(func(p image.Point) (edges []search.Edge[image.Point, float64]) {
		open := func(dx, dy int) bool {
			to := p.Add(image.Pt(dx, dy))
			return !math.IsInf(g.Cost(to), 1) && (g.At(to) == 'W') == (g.At(p) == 'W')
		}
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			to, step := p.Add(image.Pt(dx, dy)), rules.StraightCost
			allowed := open(dx, dy) && i != 4
			if dx*dy != 0 {
				step = rules.DiagonalCost
				allowed = allowed && []bool{open(dx, 0) && open(0, dy), open(dx, 0) || open(0, dy), true, false}[rules.Diagonal]
			}
			if factor, priced := rules.Terrain[g.At(to)]; priced {
				step *= factor
			}
			if allowed {
				edges = append(edges, search.Edge[image.Point, float64]{To: to, Cost: step + rules.Toll[g.At(to)]})
			}
		}
		return edges
	})
}

func randomRules(rng *rand.Rand) (rules grid.Rules, chars string) {
	steps := [][2]float64{{1, math.Sqrt2}, {1, math.Sqrt2}, {1, math.Sqrt2}, {10, 14}, {1, 1}, {1, 2}, {2, 1}, {1, 3}, {0.3, 0.5}}[rng.IntN(9)]
	rules = grid.Rules{
		Diagonal: grid.Diagonal(rng.IntN(4)), StraightCost: steps[0], DiagonalCost: steps[1],
		Terrain: map[rune]float64{'a': []float64{0, 0.1, 1.0001, 3, 500, 1e6}[rng.IntN(6)]},
		Toll:    map[rune]float64{'b': 5 * rng.Float64()},
	}
	return rules, []string{"@", "@", "@", "@@W", "@aab"}[rng.IntN(5)]
}

func TestEnginesAgreeThroughEdits(t *testing.T) {
	rng, rounds := workload.Random(1), 600
	if testkit.Race {
		rounds = 100
	}
	for round := range rounds {
		rules, chars := randomRules(rng)
		w, h := 1+rng.IntN(24), 1+rng.IntN(24)
		if round%10 == 0 { // longer than a word of the scans
			w, h = w*(1+round%20/2), h*(6-round%20/2)
		}
		g := testkit.Must(grid.New(w, h, rules))(t)
		cell := func() image.Point { return image.Pt(rng.IntN(w), rng.IntN(h)) }
		edit := func(n int, chars string) {
			for range n {
				if err := g.Set(cell(), rune(chars[rng.IntN(len(chars))])); err != nil {
					t.Fatal(err)
				}
			}
		}
		edit(rng.IntN(w*h)>>rng.IntN(4), chars)
		for range 8 {
			if rng.IntN(2) == 0 {
				g.RebuildComponents()
			}
			edit(rng.IntN(12), chars+"....")
			start, goal := cell(), cell()
			want, wantErr := search.UCS(t.Context(), reference(g, rules), start, goal)
			if g.Validate(start) != nil || g.Validate(goal) != nil {
				wantErr = search.ErrBadNode
			}
			for _, e := range append(engines(g), engine{"auto", g.FindQuery}, engine{"jumps", g.Jump}, engine{"bidirectional", search.New(g).BidirectionalUCS}) {
				res, err := e.find(t.Context(), between(start, goal))
				if !errors.Is(err, wantErr) || err == nil && math.Abs(res.Cost-want.Cost) > 1e-9*want.Cost {
					t.Fatalf("%s, %+v, %v to %v: %v, %v; want %v, %v\n%s", e.name, rules, start, goal, res.Cost, err, want.Cost, wantErr, g.Draw(res.Path))
				}
				if err == nil {
					testkit.CheckPath(t, g, start, goal, res)
				}
			}
			if round%20 == 1 && wantErr == nil {
				if err := searchtest.Check(g, between(start, goal), nil); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestDefaultHeuristicIsExactOnAnEmptyMap(t *testing.T) {
	rng := workload.Random(2)
	for range 200 {
		rules, _ := randomRules(rng)
		g := testkit.Must(grid.New(12, 12, rules))(t)
		start, goal := image.Pt(1+rng.IntN(10), 1+rng.IntN(10)), image.Pt(1+rng.IntN(10), 1+rng.IntN(10))
		if res := testkit.Must(search.UCS(t.Context(), g, start, goal))(t); math.Abs(g.Estimate(start, goal)-res.Cost) > 1e-9 {
			t.Fatalf("%+v, %v to %v: estimate %v, cost %v", rules, start, goal, g.Estimate(start, goal), res.Cost)
		}
	}
}

func TestCutOffGoalNeedsNoSearch(t *testing.T) {
	g := parse(t, "...@./...@.", grid.Rules{})
	for _, e := range engines(g) {
		q := between(image.Pt(0, 0), image.Pt(4, 0))
		if res, err := e.find(t.Context(), q); !errors.Is(err, search.ErrNoPath) || res.Stats.Expanded != 0 {
			t.Errorf("%s: %+v, %v", e.name, res, err)
		}
		for goal, want := range map[image.Point]error{{4, 0}: search.ErrNoPath, {3, 0}: search.ErrBadNode, {99, 0}: search.ErrBadNode} {
			q.Goals[0], q.Closest = goal, true
			q.Reprice = func(_, _ image.Point, cost float64) (float64, bool) { return cost, true }
			if res, err := e.find(t.Context(), q); !errors.Is(err, want) || res.Cost != 2 {
				t.Errorf("%s, closest to %v: %+v, %v", e.name, goal, res, err)
			}
		}
	}
}

type door struct{ *grid.Grid }

func (d door) AppendEdges(dst []search.Edge[image.Point, float64], from image.Point) []search.Edge[image.Point, float64] {
	for _, e := range d.Grid.AppendEdges(nil, from) {
		if e.To != image.Pt(1, 0) {
			dst = append(dst, e)
		}
	}
	return dst
}

func TestChangesBypassTheFastPaths(t *testing.T) {
	g := parse(t, "...", grid.Rules{})
	if _, err := search.AStar(t.Context(), door{g}, image.Pt(0, 0), image.Pt(2, 0), nil); !errors.Is(err, search.ErrNoPath) {
		t.Errorf("walked through an embedding type's door: %v", err)
	}
	q := between(image.Pt(0, 0), image.Pt(4, 0))
	q.Reprice = func(from, to image.Point, cost float64) (float64, bool) {
		return cost * float64(1-max(from.Y, to.Y)/2), true // the bottom row is free
	}
	for _, e := range engines(parse(t, "...../...../.....", grid.Rules{})) {
		if res, err := e.find(t.Context(), q); err != nil || res.Cost != 2 {
			t.Errorf("%s: cost %v, %v; want 2", e.name, res.Cost, err)
		}
	}
}

func TestLimits(t *testing.T) {
	g := parse(t, workload.Map(200, 3), grid.Rules{})
	pair := workload.OpenPairs(g, 1)[0]
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, e := range engines(g) {
		q := between(pair[0], pair[1])
		full := testkit.Must(e.find(t.Context(), q))(t)
		if _, err := e.find(ended, q); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: cancelled, but %v", e.name, err)
		}
		if q.MaxExpanded = full.Stats.Expanded; !cmp.Equal(testkit.Must(e.find(t.Context(), q))(t), full) {
			t.Errorf("%s: a budget that suffices changes the result", e.name)
		}
		for _, limit := range []query{{MaxExpanded: 5}, {MaxMemory: 10}, {MaxDepth: new(3)}, {MaxCost: new(3.0)}} {
			limit.Starts, limit.Goals = q.Starts, q.Goals
			if res, err := e.find(t.Context(), limit); !errors.Is(err, search.ErrLimit) || limit.MaxExpanded > 0 && res.Stats.Expanded != 5 {
				t.Errorf("%s, %+v: %+v, %v", e.name, limit, res.Stats, err)
			}
		}
	}
}

func TestJumpPointsAreObserved(t *testing.T) {
	g := parse(t, workload.Map(60, 5), grid.Rules{})
	for _, pair := range workload.OpenPairs(g, 20) {
		tree := testkit.Must(search.New(g).Tree(t.Context(), query{Starts: pair[:1]}))(t)
		q, seen := between(pair[0], pair[1]), 0
		visits := map[image.Point]search.Visit[image.Point, float64]{}
		q.Observer = func(v search.Visit[image.Point, float64]) {
			seen++
			// A jump point may be reached by a dearer route than the cheapest, but by no other than its parent's.
			parent, known := visits[v.Parent]
			want, _ := tree.At(v.Node)
			offset := v.Node.Sub(v.Parent)
			steps := max(offset.X, -offset.X, offset.Y, -offset.Y)
			if known == (v.Node == pair[0]) || v.Cost < want.Cost-1e-9 || v.Depth != parent.Depth+steps ||
				math.Abs(v.Cost-parent.Cost-g.Estimate(v.Parent, v.Node)) > 1e-9 {
				t.Errorf("saw %+v after %+v; the cheapest route is %+v", v, parent, want)
			}
			visits[v.Node] = v
		}
		res := testkit.Must(g.JPS(t.Context(), q))(t)
		if want, _ := tree.At(pair[1]); seen != res.Stats.Expanded || math.Abs(res.Cost-want.Cost) > 1e-9 {
			t.Errorf("saw %d of %d expansions, for a cost of %v; want %v", seen, res.Stats.Expanded, res.Cost, want.Cost)
		}
	}
	if _, err := parse(t, "01", grid.MountainRules()).JPS(t.Context(), query{}); !errors.Is(err, search.ErrBadQuery) {
		t.Errorf("JPS over mountains: %v", err)
	}
}

// The pooled memory is shared by grids of similar sizes.
func TestManyConcurrentQueries(t *testing.T) {
	var wg sync.WaitGroup
	for _, side := range []int{7, 9} {
		g := parse(t, workload.Map(side, 1), grid.Rules{})
		pairs := workload.OpenPairs(g, 7)
		var costs []float64
		for _, pair := range pairs {
			costs = append(costs, testkit.Must(search.UCS(t.Context(), g, pair[0], pair[1]))(t).Cost)
		}
		for _, e := range engines(g)[1:] {
			wg.Go(func() {
				first := make([]result, len(pairs))
				for i := range 3000 {
					k := i % len(pairs)
					res, err := e.find(t.Context(), between(pairs[k][0], pairs[k][1]))
					if err != nil || math.Abs(res.Cost-costs[k]) > 1e-9 {
						t.Errorf("%s, query %d: cost %v, %v; want %v", e.name, i, res.Cost, err, costs[k])
						return
					}
					if i == k {
						first[k] = res
					} else if res.Cost != first[k].Cost || res.Stats != first[k].Stats {
						t.Errorf("%s, query %d: %+v, but at first %+v", e.name, i, res, first[k])
						return
					}
				}
			})
		}
	}
	wg.Wait()
}

func TestBadConstruction(t *testing.T) {
	g := parse(t, "..", grid.Rules{})
	_, empty := grid.New(0, 5, grid.Rules{})
	_, huge := grid.New(math.MaxInt, math.MaxInt, grid.Rules{})
	_, negative := grid.New(1, 1, grid.Rules{Toll: map[rune]float64{'x': -1}})
	_, nan := grid.New(1, 1, grid.Rules{DiagonalCost: math.NaN()})
	_, rule := grid.New(1, 1, grid.Rules{Diagonal: 9})
	for i, err := range []error{empty, huge, negative, nan, rule, g.Set(image.Pt(2, 0), '@'), g.Set(image.Pt(0, 0), '?')} {
		if err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}

// rubble returns a map of 61×31 that is strewn with walls, but for its top and its right edge.
func rubble() string {
	rng := workload.Random(14)
	var file strings.Builder
	for p := range pointsOf(image.Rect(0, 0, 61, 31)) {
		switch {
		case p.X == 60:
			file.WriteString(".\n")
		case p.Y > 0 && rng.IntN(100) < 35:
			file.WriteByte('@')
		default:
			file.WriteByte('.')
		}
	}
	return file.String()
}

func TestFindChoosesByTheMap(t *testing.T) {
	aisle, shelves := strings.Repeat(".", 61)+"\n", strings.Repeat(".@@@@@", 10)+".\n"
	warehouse := strings.Repeat(aisle+shelves+shelves, 10) + aisle
	for _, c := range []struct {
		name, file string
		rule       grid.Diagonal
		jumps      bool
	}{
		{"field", strings.Repeat(aisle, 31), grid.Never, true},
		{"warehouse", warehouse, grid.Never, false},
		{"posts", strings.Repeat(aisle+strings.Repeat(".@.", 20)+".\n"+aisle, 11), grid.Strict, false},
		{"rubble", rubble(), grid.Strict, true},
		{"rubble with cut corners", rubble(), grid.Always, false},
	} {
		g := testkit.Must(grid.Read(strings.NewReader(c.file), &grid.Options{Rules: grid.Rules{Diagonal: c.rule}}))(t)
		q, engine := between(image.Pt(0, 0), image.Pt(60, 30)), g.AStar
		if c.jumps {
			engine = g.JPS
		}
		if diff := cmp.Diff(testkit.Must(engine(t.Context(), q))(t).Stats, testkit.Must(g.FindQuery(t.Context(), q))(t).Stats); diff != "" {
			t.Errorf("%s: Find took the other engine:\n%s", c.name, diff)
		}
	}
}
