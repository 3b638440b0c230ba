package search_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// These tests show that a search overflows and rounds in the type of its costs, and in no wider one.
//
// Each instance of Searcher is slow to compile. So the types that other tests search with get
// every algorithm, and the rest get the function UCS alone.

// An arc is an edge between nodes that are capital letters. Unlike parse, it keeps every bit of its cost.
type arc[C search.Cost] struct {
	from, to string
	cost     C
}

// letters is a Numbered, Reversible graph, as a user might write one.
type letters[C search.Cost] struct{ arcs []arc[C] }

func (g *letters[C]) Self() search.Graph[string, C] { return g }
func (g *letters[C]) Len() int                      { return 26 }
func (g *letters[C]) Node(number int32) string      { return string('A' + number) }
func (g *letters[C]) Number(n string) (int32, bool) { return int32(n[0] - 'A'), true }

func (g *letters[C]) AppendEdges(dst []search.Edge[string, C], from string) []search.Edge[string, C] {
	for _, a := range g.arcs {
		if a.from == from {
			dst = append(dst, search.Edge[string, C]{To: a.to, Cost: a.cost})
		}
	}
	return dst
}

func (g *letters[C]) NumberedEdges(dst []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	for _, e := range g.AppendEdges(nil, g.Node(from)) {
		to, _ := g.Number(e.To)
		dst = append(dst, search.Edge[int32, C]{To: to, Cost: e.Cost})
	}
	return dst
}

func (g *letters[C]) Reverse() search.Graph[string, C] {
	reverse := &letters[C]{}
	for _, a := range g.arcs {
		reverse.arcs = append(reverse.arcs, arc[C]{a.to, a.from, a.cost})
	}
	return reverse
}

// chain returns a path from S through A, B and so on to G, whose edges have the given costs.
func chain[C search.Cost](costs ...C) []arc[C] {
	nodes := "SABCDEF"[:len(costs)] + "G"
	var arcs []arc[C]
	for i, cost := range costs {
		arcs = append(arcs, arc[C]{nodes[i : i+1], nodes[i+1 : i+2], cost})
	}
	return arcs
}

// An answer is what one algorithm said on one kind of graph.
type answer[C search.Cost] struct {
	search.Result[string, C]
	err       error
	algorithm string
	cheapest  bool // whether the algorithm promises a cheapest path
	graph     string
}

func (a answer[C]) route() string { return strings.Join(a.Path, "") }

func (a answer[C]) String() string {
	return fmt.Sprintf("%s on the %s graph of %T: %v at %v, %v", a.algorithm, a.graph, a.Cost, a.Path, a.Costs, a.err)
}

// A costType holds the kinds of graph and the algorithms with which one type is tested.
type costType[C search.Cost] struct {
	graphs map[string]func(*testing.T, []arc[C]) search.Graph[string, C]
	solve  func(context.Context, search.Graph[string, C], search.Query[string, C]) []answer[C]
}

// byUCS tests a type with UCS alone, which heeds none of a query's options.
func byUCS[C search.Cost]() costType[C] {
	solve := func(ctx context.Context, g search.Graph[string, C], q search.Query[string, C]) []answer[C] {
		res, err := search.UCS(ctx, g, q.Starts[0], q.Goals[0])
		return []answer[C]{{Result: res, err: err, algorithm: "UCS", cheapest: true}}
	}
	return costType[C]{graphs: usersGraphs[C](), solve: solve}
}

// byAll tests a type with every algorithm.
func byAll[C search.Cost]() costType[C] {
	return costType[C]{graphs: usersGraphs[C](), solve: solveByAll[C]}
}

// withAdjacency is byAll, on an adjacency.Graph too.
func withAdjacency[C search.Cost]() costType[C] {
	c := byAll[C]()
	c.graphs["adjacency"] = func(t *testing.T, arcs []arc[C]) search.Graph[string, C] {
		b := adjacency.Builder[string, C]{AllowNegative: true}
		for _, a := range arcs {
			b.AddEdge(a.from, a.to, a.cost)
		}
		return testkit.Must(b.Build())(t)
	}
	return c
}

func usersGraphs[C search.Cost]() map[string]func(*testing.T, []arc[C]) search.Graph[string, C] {
	return map[string]func(*testing.T, []arc[C]) search.Graph[string, C]{
		"numbered": func(_ *testing.T, arcs []arc[C]) search.Graph[string, C] {
			return &letters[C]{arcs}
		},
		"hashed": func(_ *testing.T, arcs []arc[C]) search.Graph[string, C] {
			type plain struct{ search.Graph[string, C] }
			g := &letters[C]{arcs}
			return search.WithReverse[string, C](plain{g}, plain{g.Reverse()})
		},
	}
}

// solveByAll puts a query to every algorithm that refuses negative edges.
func solveByAll[C search.Cost](ctx context.Context, g search.Graph[string, C], q search.Query[string, C]) (all []answer[C]) {
	add := func(algorithm string, cheapest bool, res search.Result[string, C], err error) {
		all = append(all, answer[C]{Result: res, err: err, algorithm: algorithm, cheapest: cheapest})
	}
	q.MaxExpanded = 1000 // ends a random walk that cannot arrive
	s := search.New(g)
	for _, e := range allEngines[string, C]() {
		res, err := e.run(s, ctx, q)
		add(e.name, e.cheapest, res, err)
	}

	res, err := lastOf(s.Anytime(ctx, q))
	add("Anytime", true, res, err)
	res, err = firstOf(s.Paths(ctx, q))
	add("Paths", true, res, err)
	res, err = firstOf(s.CheapestPaths(ctx, q))
	add("CheapestPaths", false, res, err) // any path that ties may come first

	// An adjacency.Graph chooses an algorithm for itself.
	type finder interface {
		FindQuery(context.Context, search.Query[string, C]) (search.Result[string, C], error)
	}
	if own, ok := g.(finder); ok {
		res, err = own.FindQuery(ctx, q)
		add("FindQuery", true, res, err)
	}

	q.MaxDepth = new(9)
	res, err = s.AStar(ctx, q)
	add("AStar under MaxDepth", true, res, err)
	return all
}

// answers searches from S to G, with the options of q, by each algorithm on each kind of graph.
func (c costType[C]) answers(t *testing.T, arcs []arc[C], q search.Query[string, C]) (all []answer[C]) {
	q.Starts = []string{"S"}
	q.Goals = []string{"G"}
	for name, build := range c.graphs {
		for _, a := range c.solve(t.Context(), build(t, arcs), q) {
			a.graph = name
			all = append(all, a)
		}
	}
	return all
}

// wantCosts fails unless every algorithm finds a path with these costs so far.
func (c costType[C]) wantCosts(t *testing.T, arcs []arc[C], want ...C) {
	t.Helper()
	for _, a := range c.answers(t, arcs, search.Query[string, C]{}) {
		if a.err != nil || !slices.Equal(a.Costs, want) || a.Cost != want[len(want)-1] {
			t.Errorf("%v; want %v", a, want)
		}
	}
}

// wantCheapest fails unless every algorithm that promises a cheapest path takes this route.
func (c costType[C]) wantCheapest(t *testing.T, arcs []arc[C], want string) {
	t.Helper()
	for _, a := range c.answers(t, arcs, search.Query[string, C]{}) {
		if a.cheapest && (a.err != nil || a.route() != want) {
			t.Errorf("%v; want %s", a, want)
		}
	}
}

// wantError fails unless every algorithm gives this error.
func (c costType[C]) wantError(t *testing.T, arcs []arc[C], want error) {
	t.Helper()
	for _, a := range c.answers(t, arcs, search.Query[string, C]{}) {
		if !errors.Is(a.err, want) {
			t.Errorf("%v; want %v", a, want)
		}
	}
}

// checkLargest tests the top of a type's range, where its values are step apart.
func checkLargest[C search.Cost](t *testing.T, c costType[C], largest, step C) {
	t.Helper()
	c.wantCosts(t, chain(largest-step, step), 0, largest-step, largest)
	c.wantCosts(t, chain(step, largest-step, 0), 0, step, largest, largest)
	c.wantError(t, chain(largest, step), search.ErrOverflow)
	c.wantError(t, chain(step, largest-step, step), search.ErrOverflow)

	// A route that overflows neither wraps around to win, nor hides the one that fits.
	c.wantCheapest(t, append(chain(largest-step, 2*step), arc[C]{"S", "G", largest}), "SG")
}

func TestEveryTypeOverflowsJustPastItsLargestValue(t *testing.T) {
	checkLargest(t, withAdjacency[int8](), math.MaxInt8, 1)
	checkLargest(t, byUCS[int16](), math.MaxInt16, 1)
	checkLargest(t, byUCS[int32](), math.MaxInt32, 1)
	checkLargest(t, byAll[int64](), math.MaxInt64, 1)
	checkLargest(t, byAll[int](), math.MaxInt, 1)
	checkLargest(t, byAll[uint8](), math.MaxUint8, 1)
	checkLargest(t, byUCS[uint16](), math.MaxUint16, 1)
	checkLargest(t, byUCS[uint32](), math.MaxUint32, 1)
	checkLargest(t, withAdjacency[uint64](), math.MaxUint64, 1)
	checkLargest(t, byUCS[uint](), math.MaxUint, 1)
	checkLargest(t, byUCS[uintptr](), ^uintptr(0), 1)
	checkLargest(t, withAdjacency[float32](), math.MaxFloat32, 0x1p104)
	checkLargest(t, byAll[float64](), math.MaxFloat64, 0x1p971)
	checkLargest(t, byUCS[time.Duration](), math.MaxInt64, 1)
}

func TestUint64CostsKeepTheirOrderAboveTheSignBit(t *testing.T) {
	const high = 1 << 63
	c := withAdjacency[uint64]()
	c.wantCosts(t, chain[uint64](high-1, 1, 1), 0, high-1, high, high+1)

	// As an int64 the dearer route would be negative.
	c.wantCheapest(t, append(chain[uint64](high-2, 1), arc[uint64]{"S", "G", high}), "SAG")

	// As float64s these routes would tie.
	c.wantCheapest(t, append(chain[uint64](high, 1), arc[uint64]{"S", "G", high + 2}), "SAG")
	c.wantCheapest(t, append(chain[uint64](high, 2), arc[uint64]{"S", "G", high + 1}), "SG")
}

// From coarse on, float32s are 2 apart. An odd sum rounds to the multiple of 4 beside it.
const coarse = 1 << 24

func TestFloat32SumsRoundAtEachStep(t *testing.T) {
	c := withAdjacency[float32]()
	c.wantCosts(t, chain[float32](coarse, 1, 1), 0, coarse, coarse, coarse)
	c.wantCosts(t, chain[float32](coarse, 3, 3), 0, coarse, coarse+4, coarse+8)
	c.wantCosts(t, chain[float32](math.MaxFloat32, 1), 0, math.MaxFloat32, math.MaxFloat32)
	byAll[float64]().wantCosts(t, chain[float64](coarse, 1, 1), 0, coarse, coarse+1, coarse+2)
}

func TestFloat32RoundingDecidesTheCheapestPath(t *testing.T) {
	for want, arcs := range map[string][]arc[float32]{
		"SABCDG": append(chain[float32](coarse, 1, 1, 1, 1), arc[float32]{"S", "G", coarse + 2}),  // 4 more rounds to 0
		"SG":     append(chain[float32](coarse, 3, 3, 3, 3), arc[float32]{"S", "G", coarse + 14}), // 12 more rounds to 16
	} {
		for _, a := range withAdjacency[float32]().answers(t, arcs, search.Query[string, float32]{}) {
			// A backward search adds the small edges first, and so rounds otherwise.
			goesBackward := a.algorithm == "BidirectionalUCS" || a.algorithm == "FindQuery"
			if a.cheapest && !goesBackward && a.route() != want {
				t.Errorf("%v; want %s", a, want)
			}
		}
	}
}

func TestFloat32RoundingDecidesMaxCost(t *testing.T) {
	c := withAdjacency[float32]()
	q := search.Query[string, float32]{MaxCost: new(float32(coarse))}
	for _, a := range c.answers(t, chain[float32](coarse, 1, 1), q) {
		if a.err != nil || a.Cost != coarse {
			t.Errorf("%v; want a sum that rounds down to the limit", a)
		}
	}
	q.MaxCost = new(float32(coarse + 6))
	for _, a := range c.answers(t, chain[float32](coarse, 3, 3), q) {
		if !errors.Is(a.err, search.ErrLimit) {
			t.Errorf("%v; want a sum that rounds up past the limit", a)
		}
	}
}

// checkTies counts the cheapest paths where a detour is dearer than an edge by 1 in 2²⁴.
func checkTies[C float32 | float64](t *testing.T, c costType[C], want int64) {
	t.Helper()
	arcs := append(chain[C](coarse, 1), arc[C]{"S", "G", coarse})
	for name, build := range c.graphs {
		dag := testkit.Must(search.New(build(t, arcs)).AllCheapest(t.Context(), between[string, C]("S", "G")))(t)
		if count, _ := dag.Count(); count.Int64() != want {
			t.Errorf("the %s graph of %T has %v cheapest paths, want %d", name, C(0), count, want)
		}
	}
}

func TestFloat32RoundingDecidesTies(t *testing.T) {
	checkTies(t, withAdjacency[float32](), 2)
	checkTies(t, byAll[float64](), 1)
}

func checkNegativeIsRefused[C ~int8 | ~int16 | ~int32 | ~int64 | ~int](t *testing.T, c costType[C], least C) {
	t.Helper()
	for _, cost := range []C{least, -1} {
		c.wantError(t, chain(cost), search.ErrBadCost)
		c.wantError(t, chain(5, cost, 5), search.ErrBadCost)
	}
}

func TestNegativeEdgesOfEverySignedTypeAreRefused(t *testing.T) {
	checkNegativeIsRefused(t, withAdjacency[int8](), math.MinInt8)
	checkNegativeIsRefused(t, byUCS[int16](), math.MinInt16)
	checkNegativeIsRefused(t, byUCS[int32](), math.MinInt32)
	checkNegativeIsRefused(t, byAll[int64](), math.MinInt64)
	checkNegativeIsRefused(t, byAll[int](), math.MinInt)
	checkNegativeIsRefused(t, byUCS[time.Duration](), math.MinInt64)
}

// checkBellmanFord fails unless the Tree from S has G at the cost wanted, or the error is the one wanted.
func checkBellmanFord[C search.Cost](t *testing.T, c costType[C], arcs []arc[C], want C, wantErr error) {
	t.Helper()
	// A long side road makes MaxDepth bind, and its dear shortcuts make that happen at once.
	arcs = append([]arc[C]{{"S", "T", 0}, {"S", "U", 1}, {"S", "V", 1}, {"T", "U", 0}, {"U", "V", 0}, {"V", "W", 0}}, arcs...)
	for name, build := range c.graphs {
		for _, maxDepth := range []*int{nil, new(3)} {
			q := search.Query[string, C]{Starts: []string{"S"}, MaxDepth: maxDepth}
			tree, err := search.New(build(t, arcs)).BellmanFord(t.Context(), q)
			goal, reached := tree.At("G")
			if !errors.Is(err, wantErr) || err == nil && (!reached || goal.Cost != want) {
				t.Errorf("%v as the %s graph of %T: %v, %v; want %v, %v", arcs, name, want, goal.Cost, err, want, wantErr)
			}
		}
	}
}

// checkRange tests both ends of a signed type's range, where its values are step apart.
func checkRange[C search.Cost](t *testing.T, c costType[C], least, largest, step C) {
	t.Helper()
	checkBellmanFord(t, c, chain(least+step, -step), least, nil)
	checkBellmanFord(t, c, chain(least, -step), 0, search.ErrOverflow)
	checkBellmanFord(t, c, chain(largest-step, step), largest, nil)
	checkBellmanFord(t, c, chain(largest, step), 0, search.ErrOverflow)
	checkBellmanFord(t, c, chain(least, largest), least+largest, nil)

	// The sum must fit at every node, and not only at the last.
	checkBellmanFord(t, c, chain(least, -step, step), 0, search.ErrOverflow)
	// A sum that wraps must not pass for a dearer route to a node that has one.
	checkBellmanFord(t, c, append(chain(least, -step), arc[C]{"S", "G", 0}), 0, search.ErrOverflow)
}

func TestBellmanFordUsesTheWholeRangeOfItsType(t *testing.T) {
	checkRange(t, withAdjacency[int8](), math.MinInt8, math.MaxInt8, 1)
	checkRange(t, byAll[int64](), math.MinInt64, math.MaxInt64, 1)
	checkRange(t, byAll[int](), math.MinInt, math.MaxInt, 1)
	checkRange(t, withAdjacency[float32](), -math.MaxFloat32, math.MaxFloat32, 0x1p104)
	checkRange(t, byAll[float64](), -math.MaxFloat64, math.MaxFloat64, 0x1p971)
	checkBellmanFord(t, byAll[uint8](), chain[uint8](math.MaxUint8, 1), 0, search.ErrOverflow)
	checkBellmanFord(t, withAdjacency[uint64](), chain[uint64](1<<63, 1<<63-1), math.MaxUint64, nil)
	checkBellmanFord(t, withAdjacency[float32](), chain[float32](-coarse, -1, -1), -coarse, nil)
}

func checkNegativeZero[C float32 | float64](t *testing.T, c costType[C]) {
	t.Helper()
	free := C(math.Copysign(0, -1))
	c.wantCosts(t, chain(free, 1, free), 0, 0, 1, 1)
	c.wantCheapest(t, append(chain(free, free), arc[C]{"S", "G", 1}), "SAG")
	checkBellmanFord(t, c, append(chain(free, 1), arc[C]{"A", "S", free}), 1, nil) // no negative cycle

	// The sign does not show in a result, where it would print as -0.
	for _, a := range c.answers(t, chain(free), search.Query[string, C]{}) {
		if a.err != nil || math.Signbit(float64(a.Cost)) {
			t.Errorf("%v; want 0", a)
		}
	}
}

func TestNegativeZeroIsAFreeEdge(t *testing.T) {
	checkNegativeZero(t, withAdjacency[float32]())
	checkNegativeZero(t, byAll[float64]())
}

// checkSaturation takes a huge cost, of which twice does not fit in its type.
func checkSaturation[C search.Cost](t *testing.T, c costType[C], huge C) {
	t.Helper()
	guided := []string{"AStar", "AStar under MaxDepth", "IDAStar", "Anytime", "FindQuery"}
	estimates := map[string]C{"X": huge, "Y": huge}
	for _, q := range []search.Query[string, C]{{Weight: 1}, {Weight: 4}, {Weight: 4, FIFO: true}, {Weight: 1e300}} {
		q.Estimate = func(n string) C { return estimates[n] }

		// X and Y would come first if a product or a sum wrapped around, and lead to a dear path.
		arcs := append([]arc[C]{{"S", "X", 1}, {"X", "G", huge}, {"S", "Y", huge}, {"Y", "Z", 0}}, chain[C](2, 2)...)
		for _, a := range c.answers(t, arcs, q) {
			if slices.Contains(guided, a.algorithm) && (a.route() != "SAG" || a.Stats.Stored > 5) {
				t.Errorf("weight %v: %v after %+v; want SAG, with Z unseen", q.Weight, a, a.Stats)
			}
		}

		// An estimate that saturates is not +Inf, so the only path is still found.
		for _, a := range c.answers(t, []arc[C]{{"S", "X", 0}, {"X", "G", huge}}, q) {
			if a.err != nil || a.Cost != huge {
				t.Errorf("weight %v: %v; want SXG", q.Weight, a)
			}
		}
	}
}

func TestWeightedEstimatesSaturate(t *testing.T) {
	checkSaturation(t, withAdjacency[int8](), 1<<6)
	checkSaturation(t, byAll[uint8](), 1<<7)
	checkSaturation(t, byAll[int64](), 1<<62)
	checkSaturation(t, byAll[int](), math.MaxInt/2+1)
	checkSaturation(t, withAdjacency[uint64](), 1<<63)
	checkSaturation(t, withAdjacency[float32](), 0x1p127)
	checkSaturation(t, byAll[float64](), 0x1p1023)
}

func checkBadEdgeText[C search.Cost](t *testing.T, c costType[C], cost C, want string) {
	t.Helper()
	for _, a := range c.answers(t, chain(cost), search.Query[string, C]{}) {
		if a.err == nil || !strings.HasSuffix(a.err.Error(), "costs "+want) {
			t.Errorf("%v; want it to name a cost of %s", a, want)
		}
	}
}

func checkLimitText[C search.Cost](t *testing.T, c costType[C], maxCost C, want string) {
	t.Helper()
	for _, a := range c.answers(t, chain(maxCost, maxCost), search.Query[string, C]{MaxCost: &maxCost}) {
		if a.algorithm == "RandomWalk" { // it tries again until MaxExpanded
			continue
		}
		limit, ok := errors.AsType[*search.LimitError](a.err)
		if !ok || limit.Value != want || !strings.Contains(a.err.Error(), "a cost of "+want) {
			t.Errorf("%v; want it to name a limit of %s", a, want)
		}
	}
}

func TestErrorsPrintCostsInTheirOwnType(t *testing.T) {
	checkBadEdgeText(t, byUCS[time.Duration](), -time.Second, "-1s")
	checkBadEdgeText(t, byUCS[int16](), math.MinInt16, "-32768")
	checkBadEdgeText(t, byAll[int8](), -1, "-1")
	checkBadEdgeText(t, byAll[float32](), -0.1, "-0.1")
	checkLimitText(t, withAdjacency[int8](), 100, "100")
	checkLimitText(t, withAdjacency[uint64](), 1<<63+1, "9223372036854775809")
	checkLimitText(t, withAdjacency[float32](), 0.1, "0.1")
}
