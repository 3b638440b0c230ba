package adjacency_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// onRandomRoads compares Find with UCS on junctions joined by roads of many nodes. The
// heuristic is exact at some nodes and 0 at the others, so it is inconsistent.
func onRandomRoads[C search.Cost](t *testing.T, costs ...C) {
	rng := workload.Random(5)
	for range 150 {
		var b adjacency.Builder[int, C]
		const junctions = 6
		nextNode := junctions
		for range 1 + rng.IntN(12) {
			add := []func(from, to int, cost C){b.AddEdge, b.AddUndirected}[rng.IntN(2)]
			from := rng.IntN(junctions)
			for range []int{0, 0, 1, 3, 20}[rng.IntN(5)] {
				add(from, nextNode, costs[rng.IntN(2)])
				from = nextNode
				nextNode++
			}
			add(from, rng.IntN(junctions), costs[rng.IntN(len(costs))])
		}
		g := testkit.Must(b.Build())(t)
		guided := g.WithHeuristic(func(from, goal int) C {
			if from%3 == 0 {
				return 0
			}
			res, _ := search.UCS(t.Context(), g, from, goal)
			return res.Cost
		})
		nodes := slices.Collect(g.Nodes())
		for range 10 {
			start, goal := nodes[rng.IntN(len(nodes))], nodes[rng.IntN(len(nodes))]
			want, wantErr := search.UCS(t.Context(), g, start, goal)
			res, err := guided.FindQuery(t.Context(), search.Query[int, C]{Starts: []int{start}, Goals: []int{goal}, RecordEdges: true})
			if res.Cost != want.Cost || errors.Is(err, search.ErrOverflow) != errors.Is(wantErr, search.ErrOverflow) || (err == nil) != (wantErr == nil) {
				t.Fatalf("%v, %v; want %v, %v", res.Cost, err, want.Cost, wantErr)
			}
			if err != nil {
				continue
			}
			testkit.CheckPath(t, g, start, goal, res)
			if len(g.EdgeIDs(res)) != len(res.Path)-1 {
				t.Fatalf("%v are not the edges of %v", res.Edges, res.Path)
			}
		}
	}
}

func TestFindWithAHeuristicAgreesWithUCS(t *testing.T) {
	onRandomRoads(t, 0, 1, 2, 9, 30)
	onRandomRoads(t, 0.5, 0, 7, math.Inf(1))
	onRandomRoads[uint8](t, 1, 9, 200)
}

func TestFindWithAHeuristicKeepsItsLimits(t *testing.T) {
	var b adjacency.Builder[int, float64]
	for node := range 1000 {
		b.AddUndirected(node, node+1, 1)
	}
	road := testkit.Must(b.Build())(t)
	estimates := 0
	g := road.WithHeuristic(func(from, goal int) float64 {
		estimates++
		return math.Abs(float64(goal - from))
	})
	q := search.Query[int, float64]{Starts: []int{500}, Goals: []int{900}}
	if res, err := g.FindQuery(t.Context(), q); res.Cost != 400 || res.Stats.Expanded > 420 || estimates > 40 {
		t.Errorf("%v, %v after %d expansions and %d estimates", res.Cost, err, res.Stats.Expanded, estimates)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.FindQuery(ended, q); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
	for estimate, want := range map[float64]error{math.NaN(): search.ErrBadCost, math.Inf(1): search.ErrNoPath, -1: nil} {
		constant := road.WithHeuristic(func(_, _ int) float64 { return estimate })
		if _, err := constant.FindQuery(t.Context(), q); !errors.Is(err, want) {
			t.Errorf("estimates of %v gave %v", estimate, err)
		}
	}
	q.MaxExpanded = 25
	if res, err := g.FindQuery(t.Context(), q); !errors.Is(err, search.ErrLimit) || res.Stats.Expanded != 25 {
		t.Errorf("%v after %d expansions", err, res.Stats.Expanded)
	}
	q.MaxExpanded, q.MaxMemory = 0, 1
	if _, err := g.FindQuery(t.Context(), q); !errors.Is(err, search.ErrLimit) {
		t.Errorf("one byte gave %v", err)
	}
}

func TestGreatCircleIsAskedLittleOnRoads(t *testing.T) {
	g := testkit.Must(adjacency.ReadDIMACS[int64](testkit.Open(t, "roads/cal.gr"), nil))(t)
	places := testkit.Must(adjacency.ReadDIMACSCoordinates(testkit.Open(t, "roads/cal.co"), nil))(t)
	circle := testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(t)
	var estimates, guidedWork, plainWork int
	guided := g.WithHeuristic(func(from, goal int) int64 {
		estimates++
		return circle(from, goal)
	})
	for _, pair := range workload.Pairs(t, g, 30) {
		want := testkit.Must(g.Find(t.Context(), pair[0], pair[1]))(t)
		res := testkit.Must(guided.Find(t.Context(), pair[0], pair[1]))(t)
		if res.Cost != want.Cost {
			t.Fatalf("%v costs %v, want %v", pair, res.Cost, want.Cost)
		}
		plainWork += want.Stats.Expanded
		guidedWork += res.Stats.Expanded
	}
	if guidedWork > plainWork || estimates > plainWork/5 {
		t.Errorf("%d expansions and %d estimates, against %d expansions without them", guidedWork, estimates, plainWork)
	}
}

func TestALimitOnCostPrintsInItsOwnType(t *testing.T) {
	var b adjacency.Builder[string, time.Duration]
	b.AddEdge("S", "G", time.Minute)
	g := testkit.Must(b.Build())(t)
	q := search.Query[string, time.Duration]{Starts: []string{"S"}, Goals: []string{"G"}, MaxCost: new(time.Second)}
	_, err := g.FindQuery(t.Context(), q)
	if limit, ok := errors.AsType[*search.LimitError](err); !ok || limit.Value != "1s" {
		t.Errorf("%v, want a limit of 1s", err)
	}
}
