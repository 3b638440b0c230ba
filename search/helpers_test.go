package search_test

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// An engine is a Searcher method and what it promises.
type engine[N comparable, C search.Cost] struct {
	name             string
	run              func(*search.Searcher[N, C], context.Context, search.Query[N, C]) (search.Result[N, C], error)
	cheapest, fewest bool
}

// engines lists the complete algorithms: all but the random walk.
func engines[N comparable, C search.Cost]() []engine[N, C] {
	type s = search.Searcher[N, C]
	return []engine[N, C]{
		{"BFS", (*s).BFS, false, true},
		{"DFS", (*s).DFS, false, false},
		{"DepthLimited", (*s).DepthLimited, false, false},
		{"IterativeDeepening", (*s).IterativeDeepening, false, true},
		{"UCS", (*s).UCS, true, false},
		{"AStar", (*s).AStar, true, false},
		{"Greedy", (*s).Greedy, false, false},
		{"IDAStar", (*s).IDAStar, true, false},
		{"BidirectionalBFS", (*s).BidirectionalBFS, false, true},
		{"BidirectionalUCS", (*s).BidirectionalUCS, true, false},
		{"Beam", wideBeam[N, C], false, false},
	}
}

func wideBeam[N comparable, C search.Cost](s *search.Searcher[N, C], ctx context.Context, q search.Query[N, C]) (search.Result[N, C], error) { //nolint:revive // it stands for a method
	return s.Beam(ctx, q, 1000)
}

func allEngines[N comparable, C search.Cost]() []engine[N, C] {
	return append(engines[N, C](), engine[N, C]{name: "RandomWalk", run: (*search.Searcher[N, C]).RandomWalk})
}

func between[N comparable, C search.Cost](start, goal N) search.Query[N, C] {
	return search.Query[N, C]{Starts: []N{start}, Goals: []N{goal}}
}

// parse reads edges such as "S>A 3, A-B": > is one way, - both, and the default
// cost is 1.
func parse[C search.Cost](t *testing.T, spec string) search.Graph[string, C] {
	t.Helper()
	out, in := map[string][]search.Edge[string, C]{}, map[string][]search.Edge[string, C]{}
	add := func(from, to string, cost C) {
		out[from] = append(out[from], search.Edge[string, C]{To: to, Cost: cost})
		in[to] = append(in[to], search.Edge[string, C]{To: from, Cost: cost})
	}
	for edge := range strings.SplitSeq(spec, ", ") {
		cost := 1.0
		if len(edge) > 3 {
			var err error
			if cost, err = strconv.ParseFloat(edge[4:], 64); err != nil {
				t.Fatal(err)
			}
		}
		add(edge[:1], edge[2:3], C(cost))
		if edge[1] == '-' {
			add(edge[2:3], edge[:1], C(cost))
		}
	}
	return search.WithReverse(search.FromMap(out), search.FromMap(in))
}

// lists is a Numbered, Reversible graph. Its numbers are scattered over many
// pages, and in another order than hashing would give.
type lists struct {
	out       [][]search.Edge[int, int]
	reverse   *lists
	separates bool
}

func (g *lists) Self() search.Graph[int, int]    { return g }
func (g *lists) Reverse() search.Graph[int, int] { return g.reverse }
func (g *lists) Len() int                        { return 100*len(g.out) + 1 }
func (g *lists) Node(number int32) int           { return len(g.out) - int(number)/100 }

// Separated is exact, but only answers if asked to and for some starts, so that both ways are tried.
func (g *lists) Separated(from, to int) bool {
	return g.separates && from%2 == 1 && g.bellmanFord(from)[len(g.out)][to] == far
}

func (g *lists) Number(n int) (int32, bool) {
	return int32(100 * (len(g.out) - n)), n >= 0 && n < len(g.out)
}

func (g *lists) AppendEdges(dst []search.Edge[int, int], from int) []search.Edge[int, int] {
	return append(dst, g.out[from]...)
}

func (g *lists) NumberedEdges(dst []search.Edge[int32, int], from int32) []search.Edge[int32, int] {
	for _, e := range g.out[g.Node(from)] {
		to, _ := g.Number(e.To)
		dst = append(dst, search.Edge[int32, int]{To: to, Cost: e.Cost})
	}
	return dst
}

// hashed hides the numbering.
func (g *lists) hashed() search.Graph[int, int] {
	type plain struct{ search.Graph[int, int] }
	return search.WithReverse[int, int](plain{g}, plain{g.reverse})
}

// randomLists has self-loops, parallel edges, zero costs and unreachable nodes.
func randomLists(rng *rand.Rand, maxNodes int) *lists {
	n := 2 + rng.IntN(maxNodes-1)
	g := &lists{out: make([][]search.Edge[int, int], n)}
	g.reverse = &lists{out: make([][]search.Edge[int, int], n), reverse: g}
	for range n/2 + rng.IntN(3*n) {
		from, to, cost := rng.IntN(n), rng.IntN(n), max(0, rng.IntN(12)-2)
		g.out[from] = append(g.out[from], search.Edge[int, int]{To: to, Cost: cost})
		g.reverse.out[to] = append(g.reverse.out[to], search.Edge[int, int]{To: from, Cost: cost})
	}
	return g
}

func (g *lists) pick(rng *rand.Rand, most int) []int {
	nodes := make([]int, 1+rng.IntN(most))
	for i := range nodes {
		nodes[i] = rng.IntN(len(g.out))
	}
	return nodes
}

const far = math.MaxInt32

// bellmanFord returns the least cost of each node by at most k edges as [k][node].
func (g *lists) bellmanFord(starts ...int) [][]int {
	first := slices.Repeat([]int{far}, len(g.out))
	for _, s := range starts {
		first[s] = 0
	}
	rounds := [][]int{first}
	for k := range g.out {
		next := slices.Clone(rounds[k])
		for from, edges := range g.out {
			for _, e := range edges {
				if rounds[k][from] != far {
					next[e.To] = min(next[e.To], rounds[k][from]+e.Cost)
				}
			}
		}
		rounds = append(rounds, next)
	}
	return rounds
}

// inconsistent returns an admissible heuristic that is as ragged as can be.
func (g *lists) inconsistent(rng *rand.Rand) search.Heuristic[int, int] {
	table := make([][]int, len(g.out))
	for from := range table {
		table[from] = g.bellmanFord(from)[len(g.out)]
		for to, cost := range table[from] {
			table[from][to] = []int{cost, cost, 0, cost / 2, -3}[rng.IntN(5)] % 1000
		}
	}
	return func(from, goal int) int { return table[from][goal] }
}

// checkPath is testkit.CheckPath for a path between any two nodes.
func checkPath[N comparable, C search.Cost](t *testing.T, g search.Graph[N, C], res search.Result[N, C]) {
	t.Helper()
	if len(res.Path) == 0 {
		t.Fatalf("no path in %+v", res)
	}
	testkit.CheckPath(t, g, res.Path[0], res.Path[len(res.Path)-1], res)
}

// endless has no end in either direction, and no path from a positive node to a
// negative one.
func endless() search.Graph[int64, int] {
	onward := func(n int64) []int64 {
		if n < 0 {
			return []int64{n - 1, n - 2}
		}
		return []int64{n + 1, n + 2}
	}
	return search.WithReverse(search.Unweighted(onward), search.Unweighted(onward))
}

// fromEdges returns the graph of the nodes 0 … n-1 that has the edges that list adds.
func fromEdges(n int, list func(add func(from, to, cost int))) *lists {
	g := &lists{out: make([][]search.Edge[int, int], n)}
	g.reverse = &lists{out: make([][]search.Edge[int, int], n), reverse: g}
	list(func(from, to, cost int) {
		g.out[from] = append(g.out[from], search.Edge[int, int]{To: to, Cost: cost})
		g.reverse.out[to] = append(g.reverse.out[to], search.Edge[int, int]{To: from, Cost: cost})
	})
	return g
}

// lattice returns a grid of four moves, in rows, whose cells cost 1 to dearest to enter,
// with its Manhattan distance.
func lattice(rng *rand.Rand, width, height, dearest int) (*lists, search.Heuristic[int, int]) {
	costs := make([]int, width*height)
	for i := range costs {
		costs[i] = 1 + rng.IntN(dearest)
	}
	g := fromEdges(len(costs), func(add func(from, to, cost int)) {
		for cell := range costs {
			if cell%width > 0 {
				add(cell, cell-1, costs[cell-1])
				add(cell-1, cell, costs[cell])
			}
			if cell >= width {
				add(cell, cell-width, costs[cell-width])
				add(cell-width, cell, costs[cell])
			}
		}
	})
	return g, func(from, goal int) int {
		dx, dy := from%width-goal%width, from/width-goal/width
		return max(dx, -dx) + max(dy, -dy)
	}
}

// diamonds returns a chain from 0 to 2n, in which each even node leads to the next both by
// two steps of cost 1 and by one edge, whose cost is taken from longEdges in turn.
func diamonds(n int, longEdges ...int) *lists {
	return fromEdges(2*n+1, func(add func(from, to, cost int)) {
		for i := range n {
			add(2*i, 2*i+2, longEdges[i%len(longEdges)])
			add(2*i, 2*i+1, 1)
			add(2*i+1, 2*i+2, 1)
		}
	})
}

// counted returns a graph like g that adds 1 to *calls whenever it lists edges, either way.
func counted(g *lists, calls *int) search.Graph[int, int] {
	count := func(g *lists) search.Graph[int, int] {
		return search.FromFunc(func(n int) []search.Edge[int, int] {
			*calls++
			return g.out[n]
		})
	}
	return search.WithReverse(count(g), count(g.reverse))
}

// limitOf returns the limit that an error names, or "".
func limitOf(err error) search.Limit {
	if limit, ok := errors.AsType[*search.LimitError](err); ok && errors.Is(err, search.ErrLimit) {
		return limit.Limit
	}
	return ""
}

// firstOf returns the first thing that a sequence yields.
func firstOf[R any](results iter.Seq2[R, error]) (res R, err error) {
	for res, err = range results {
		break
	}
	return res, err
}

// lastOf returns the last thing that a sequence yields.
func lastOf[R any](results iter.Seq2[R, error]) (res R, err error) {
	for next, nextErr := range results {
		res, err = next, nextErr
	}
	return res, err
}
