package ch_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func TestRandomGraphsAgreeWithUCS(t *testing.T) {
	rng := workload.Random(1)
	agreeWithUCS(t, rng, func() int { return rng.IntN(100) })
	agreeWithUCS(t, rng, oneOf[uint](rng, 0, 0, 1))
	agreeWithUCS(t, rng, oneOf[int8](rng, 0, 5, 20, 33, 70, 127))
	agreeWithUCS(t, rng, oneOf[uint64](rng, 0, 1, 1<<61, 1<<63, math.MaxUint64))
	agreeWithUCS(t, rng, oneOf(rng, math.Copysign(0, -1), 0.25, 1.5, 7, inf))
	agreeWithUCS(t, rng, oneOf[float32](rng, 0, 0x1p124, 0x1p126, 0x1p127))
}

func agreeWithUCS[C search.Cost](t *testing.T, rng *rand.Rand, cost func() C) {
	t.Helper()
	for _, f := range randomFixtures(t, rng, 30, cost) {
		nodes := f.nodes()
		f.checkPairs(t, nodes)
		for range 40 {
			f.checkQuery(t, randomQuery(rng, nodes, cost))
		}
	}
}

// randomQuery uses the features that the shortcuts serve.
func randomQuery[C search.Cost](rng *rand.Rand, nodes []int, cost func() C) search.Query[int, C] {
	q := search.Query[int, C]{RecordEdges: true}
	for range 1 + rng.IntN(3) {
		q.Starts = append(q.Starts, nodes[rng.IntN(len(nodes))])
		q.StartCosts = append(q.StartCosts, cost())
	}
	for range 1 + rng.IntN(3) {
		q.Goals = append(q.Goals, nodes[rng.IntN(len(nodes))])
	}
	if rng.IntN(2) == 0 {
		q.StartCosts = nil
	}
	if rng.IntN(2) == 0 {
		q.MaxCost = new(cost())
	}
	return q
}

// TestRoundingLosesNoPath uses costs whose sums depend on the order of adding.
func TestRoundingLosesNoPath(t *testing.T) {
	rng := workload.Random(2)
	roundsWell(t, rng, 1e-5, oneOf[float32](rng, 0, 0.1, 0.25, 0.3, 1, 1e7))
	roundsWell(t, rng, 1e-13, oneOf(rng, 0, 0.1, 0.2, 0.3, 1, 1e17))
}

func roundsWell[C search.Cost](t *testing.T, rng *rand.Rand, tolerance float64, cost func() C) {
	t.Helper()
	for _, f := range randomFixtures(t, rng, 40, cost) {
		nodes := f.nodes()
		want := testkit.Must(search.CostTable(t.Context(), f.oracle, nodes, nodes))(t)
		table := testkit.Must(f.h.CostTable(t.Context(), nodes, nodes))(t)
		for i, start := range nodes {
			for j, goal := range nodes {
				// What UCS finds is within its own cost, however the hierarchy rounds.
				q := search.Query[int, C]{Starts: []int{start}, Goals: []int{goal}, RecordEdges: true}
				if (i+j)%2 == 0 {
					q.MaxCost = &want[i][j].Cost
				}
				res, err := f.h.FindQuery(t.Context(), q)
				for _, got := range []search.Distance[C]{{Cost: res.Cost, Found: err == nil}, table[i][j]} {
					if got.Found != want[i][j].Found || math.Abs(float64(got.Cost-want[i][j].Cost)) > tolerance*float64(got.Cost) {
						t.Fatalf("%v to %v: %v, %v; want %v", start, goal, got, err, want[i][j])
					}
				}
				if err == nil {
					f.checkRoute(t, q, res)
				}
			}
		}
	}
}

func TestALoopThatRoundingHidesIsCutOut(t *testing.T) {
	g := graphOf(t, [][3]float32{{7, 4, 0.25}, {4, 7, 0.25}, {2, 5, 1}, {4, 5, 1e7}, {5, 4, 1e7}, {3, 2, 0.25}, {7, 3, 1e7}}...)
	for _, f := range bothKinds(t, g) {
		if res := testkit.Must(f.h.Find(t.Context(), 7, 2))(t); !slices.Equal(res.Path, []int{7, 3, 2}) {
			t.Errorf("got %v", res.Path)
		}
	}
}

func TestAStartThatIsAGoalIsTheWholePath(t *testing.T) {
	g := graphOf(t, [][3]int{{0, 1, 0}, {1, 2, 0}, {2, 3, 0}, {3, 0, 0}}...)
	for _, f := range bothKinds(t, g) {
		for n := range 4 {
			q := search.Query[int, int]{Starts: []int{(n + 1) % 4, n}, Goals: []int{(n + 2) % 4, n}}
			if res := testkit.Must(f.h.FindQuery(t.Context(), q))(t); !slices.Equal(res.Path, []int{n}) {
				t.Errorf("%+v gave %v", q, res.Path)
			}
		}
	}
}

func TestOrdinaryQueriesUseTheShortcuts(t *testing.T) {
	g := roads(t, 3000)
	pairs := workload.Pairs(t, g, 20)
	for _, f := range bothKinds(t, g) {
		for i, pair := range pairs[1:] {
			q := search.Query[int, int32]{
				Starts:      []int{pair[0], pairs[i][0]},
				StartCosts:  []int32{5000, 0},
				Goals:       []int{pair[1], pairs[i][1]},
				MaxCost:     new(int32(1e9)),
				MaxExpanded: 300,
				RecordEdges: true,
			}
			res := testkit.Must(f.h.FindQuery(t.Context(), q))(t)
			q.MaxCost = new(res.Cost - 1)
			if _, err := f.h.FindQuery(t.Context(), q); limitOf(err) != search.LimitCost {
				t.Errorf("just under the cost of the path: %v", err)
			}
		}
	}
}

func limitOf(err error) search.Limit {
	if limit, ok := errors.AsType[*search.LimitError](err); ok {
		return limit.Limit
	}
	return ""
}

func TestLimitsAndErrors(t *testing.T) {
	g := roads(t, 1000)
	pair := workload.Pairs(t, g, 1)[0]
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, f := range bothKinds(t, g) {
		for limit, q := range map[search.Limit]search.Query[int, int32]{
			search.LimitExpanded: {MaxExpanded: 2},
			search.LimitMemory:   {MaxMemory: 10},
			search.LimitCost:     {MaxCost: new(int32(5))},
			search.LimitDepth:    {MaxDepth: new(1)},
		} {
			q.Starts, q.Goals = pair[:1], pair[1:]
			res, err := f.h.FindQuery(t.Context(), q)
			if limitOf(err) != limit || q.MaxExpanded > 0 && res.Stats.Expanded != q.MaxExpanded {
				t.Errorf("%+v gave %v, %+v", q, err, res.Stats)
			}
			f.checkPairs(t, pair[:]) // a search that was cut short leaves nothing behind
		}

		for i, c := range []struct{ got, want error }{
			{errOf(f.h.Find(ended, pair[0], pair[1])), context.Canceled},
			{errOf(f.h.Find(ended, pair[0], pair[0])), context.Canceled},
			{errOf(f.h.CostTable(ended, pair[:], pair[:])), context.Canceled},
			{errOf(f.h.Find(t.Context(), pair[0], -7)), search.ErrBadNode},
			{errOf(f.h.Find(t.Context(), -7, pair[0])), search.ErrBadNode},
			{errOf(f.h.CostTable(t.Context(), nil, []int{-7})), search.ErrBadNode},
			{errOf(f.h.FindQuery(t.Context(), search.Query[int, int32]{})), search.ErrBadQuery},
			{errOf(f.h.FindQuery(t.Context(), search.Query[int, int32]{Starts: pair[:1], Goals: pair[1:], StartCosts: []int32{-1}})), search.ErrBadCost},
		} {
			if !errors.Is(c.got, c.want) {
				t.Errorf("case %d gave %v, want %v", i, c.got, c.want)
			}
		}
	}
}

func TestNilAndZeroValues(t *testing.T) {
	ctx := t.Context()
	errs := []error{
		errOf(ch.Build[int, int](ctx, nil, nil)),
		errOf(ch.Prepare[int, int](ctx, nil, nil)),
		errOf(ch.Read[int, int](nil, nil)),
		errOf(ch.ReadTopology[int, int](nil, nil)),
	}
	for _, h := range []*ch.Hierarchy[int, int]{nil, {}} {
		errs = append(errs, errOf(h.Find(ctx, 0, 1)), errOf(h.CostTable(ctx, nil, nil)), errOf(h.WriteTo(nil)), h.Save(""))
		errs = append(errs, errOf(h.Alternatives(ctx, plain.Between[int, int](0, 1), nil)))
	}
	for _, topology := range []*ch.Topology[int, int]{nil, {}} {
		errs = append(errs, errOf(topology.Customize(ctx, nil)), errOf(topology.WriteTo(nil)), topology.Save(""))
	}
	for i, err := range errs {
		if !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("case %d gave %v", i, err)
		}
	}
	empty := testkit.Must(new(adjacency.Builder[int, int]).Build())(t)
	for _, g := range []*adjacency.Graph[int, int]{empty, {}} {
		for _, f := range bothKinds(t, g) {
			if _, err := f.h.Find(ctx, 0, 0); !errors.Is(err, search.ErrBadNode) {
				t.Errorf("an empty graph gave %v", err)
			}
		}
	}
}
