package heuristic_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func xy(p image.Point) (x, y int) { return p.X, p.Y }

// pointEstimates gives each point heuristic between a and b, and fails if its accessor form differs.
func pointEstimates[C search.Cost](t *testing.T, a, b image.Point) (all []C) {
	t.Helper()
	type h = search.Heuristic[image.Point, C]
	for i, pair := range [][2]h{
		{heuristic.Manhattan[image.Point, C], heuristic.ManhattanFunc[C](xy)}, {heuristic.Chebyshev[image.Point, C], heuristic.ChebyshevFunc[C](xy)},
		{heuristic.Euclidean[image.Point, C], heuristic.EuclideanFunc[C](xy)}, {heuristic.Octile[image.Point, C], heuristic.OctileFunc[C](xy)},
		{heuristic.OctileCosts[image.Point, C](10, 14), heuristic.OctileCostsFunc[C](xy, 10, 14)},
		{heuristic.Zero[image.Point, C], heuristic.Max[image.Point, C]()},
		{heuristic.Manhattan[image.Point, C], heuristic.Max[image.Point, C](heuristic.Chebyshev, nil, heuristic.Manhattan)},
	} {
		all = append(all, pair[0](a, b))
		if pair[1](b, a) != all[i] {
			t.Errorf("heuristic %d gives %v and %v", i, all[i], pair[1](b, a))
		}
	}
	return all
}

func TestPointsRoundDownAndSaturate(t *testing.T) {
	a, b := image.Pt(-1, 5), image.Pt(2, 1)
	low, high := image.Pt(math.MinInt, math.MinInt), image.Pt(math.MaxInt, math.MaxInt)
	diagonals := 3.0
	diff := cmp.Diff([]float64{7, 4, 5, float64(diagonals*math.Sqrt2) + 1, 52, 0, 7}, pointEstimates[float64](t, a, b)) +
		cmp.Diff([]int{7, 4, 5, 5, 52, 0, 7}, pointEstimates[int](t, a, b)) +
		cmp.Diff([]int8{127, 120, 127, 127, 127, 0, 127}, pointEstimates[int8](t, a.Mul(30), b.Mul(30))) +
		cmp.Diff(slices.Insert(slices.Repeat([]int32{math.MaxInt32}, 6), 5, 0), pointEstimates[int32](t, low, high))
	if diff != "" {
		t.Error(diff)
	}
}

func TestPointsAreAdmissibleAsDocumented(t *testing.T) {
	type h = search.Heuristic[image.Point, float64]
	costs := func(straight, diagonal float64) grid.Rules {
		return grid.Rules{StraightCost: straight, DiagonalCost: diagonal}
	}
	for i, c := range []struct {
		rules      grid.Rules
		h          h
		admissible bool
	}{
		{grid.Rules{Diagonal: grid.Never}, heuristic.Manhattan[image.Point, float64], true},
		{grid.Rules{}, heuristic.Manhattan[image.Point, float64], false},
		{grid.Rules{}, heuristic.Octile[image.Point, float64], true},
		{grid.Rules{}, heuristic.Euclidean[image.Point, float64], true},
		{costs(1, 1), heuristic.Chebyshev[image.Point, float64], true},
		{costs(3, 1), heuristic.OctileCosts[image.Point](3.0, 1), true},
		{costs(1, 3), heuristic.OctileCosts[image.Point](1.0, 3), true},
		{grid.MountainRules(), grid.MountainShortcut, true},
		{grid.MountainRules(), grid.MountainManhattan, false},
	} {
		q := search.Query[image.Point, float64]{Starts: []image.Point{{}}, Heuristic: c.h}
		if err := searchtest.Check(testkit.Must(grid.New(9, 9, c.rules))(t), q, nil); (err == nil) != c.admissible {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestWordsAndTiles(t *testing.T) {
	hamming := heuristic.Hamming[string, int]
	tiles, goal := []uint8{0, 5, 2, 1, 3, 8, 6, 7, 4}, []uint8{1, 2, 3, 4, 5, 6, 7, 8, 0}
	got := []int{
		hamming("bär", "bar"), hamming("bär", "bärs"), hamming("", "åä"),
		heuristic.MisplacedTiles(tiles, goal), heuristic.TileManhattan(tiles, goal, 3), heuristic.TileManhattan([]int{0, 1}, []int{1, 0}, 2),
	}
	if diff := cmp.Diff([]int{1, 1, 2, 8, 14, 1}, got); diff != "" {
		t.Error(diff)
	}
}

func onRandomGraphs[C search.Cost](t *testing.T, rng *rand.Rand, cost func() C) {
	t.Helper()
	for range 60 {
		var b adjacency.Builder[int, C]
		n := 1 + rng.IntN(25)
		places := map[int]heuristic.LatLon{}
		for node := range n {
			b.AddNode(node)
			places[node] = heuristic.LatLon{Lat: float64(rng.IntN(5)*45 - 90), Lon: 360*rng.Float64() - 180}
		}
		for range rng.IntN(3 * n) {
			b.AddEdge(rng.IntN(n), rng.IntN(n), cost())
		}
		g := testkit.Must(b.Build())(t)
		for _, h := range []search.Heuristic[int, C]{
			testkit.Must(heuristic.Landmarks(t.Context(), g, g.Nodes(), rng.IntN(5)))(t), testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(t),
		} {
			all := slices.Collect(g.Nodes())
			if err := searchtest.Check(g, search.Query[int, C]{Starts: all, Goals: all, Heuristic: h}, nil); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestPreparedHeuristicsOnRandomGraphs(t *testing.T) {
	rng := workload.Random(1)
	onRandomGraphs(t, rng, func() int { return rng.IntN(1000) })
	onRandomGraphs(t, rng, func() uint8 { return uint8(rng.IntN(120)) })
	onRandomGraphs(t, rng, func() float64 { return []float64{0.1, 0.7, 3, 1e18, math.Inf(1)}[rng.IntN(5)] })
}

func TestPreparedHeuristicsGuide(t *testing.T) {
	var b adjacency.Builder[int, float64]
	places := map[int]heuristic.LatLon{}
	for node := range 10 { // along the equator, across the date line
		b.AddUndirected(node, node+1, 7)
		places[node] = heuristic.LatLon{Lon: 175 + float64(node)}
		places[node+1] = heuristic.LatLon{Lon: -184 + float64(node)}
	}
	g := testkit.Must(b.Build())(t)
	circle := testkit.Must(heuristic.GreatCircle(g, g.Nodes(), places))(t)
	marks := testkit.Must(heuristic.Landmarks(t.Context(), g, g.Nodes(), 0))(t)
	if math.Abs(circle(0, 10)-70) > 0.001 || math.Abs(marks(8, 2)-42) > 0.001 || circle(0, 99) != 0 || marks(99, 0) != 0 {
		t.Errorf("estimates %v and %v", circle(0, 10), marks(8, 2))
	}

	delete(places, 3)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, unplaced := heuristic.GreatCircle(g, g.Nodes(), places)
	_, unlisted := heuristic.Landmarks(t.Context(), g, slices.Values([]int{0, 1}), 0)
	_, cancelled := heuristic.Landmarks(ended, g, g.Nodes(), 0)
	if !errors.Is(unplaced, search.ErrBadNode) || !errors.Is(unlisted, search.ErrBadNode) || !errors.Is(cancelled, context.Canceled) {
		t.Errorf("%v; %v; %v", unplaced, unlisted, cancelled)
	}
}
