// These examples hold the code of the manual, so that it is compiled and run.
package docs_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/hex"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
	"github.com/pathfinder/pathfinder/search/replan"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// meadow returns an open grid.
func meadow() *grid.Grid {
	g, err := grid.New(12, 12, grid.Rules{})
	check(err)
	return g
}

func Example_algorithms() {
	ctx := context.Background()
	town := search.FromMap(map[string][]search.Edge[string, int]{"home": {{To: "park", Cost: 2}, {To: "work", Cost: 9}}, "park": {{To: "shop", Cost: 1}}})
	q := search.Query[string, int]{Starts: []string{"home"}, Goals: []string{"work", "shop"}, MaxCost: new(5)}
	res, err := search.New(town).UCS(ctx, q)
	check(err)
	fmt.Println(res.Path, res.Cost, err) // [home park shop] 3 <nil>
	// Output: [home park shop] 3 <nil>
}

// A lift goes up five floors or down one.
type lift struct{ top int }

func (l lift) AppendEdges(dst []search.Edge[int, float64], floor int) []search.Edge[int, float64] {
	if floor+5 <= l.top {
		dst = append(dst, search.Edge[int, float64]{To: floor + 5, Cost: 2.5})
	}
	if floor > 0 {
		dst = append(dst, search.Edge[int, float64]{To: floor - 1, Cost: 1})
	}
	return dst
}

func Example_ownGraph() {
	q := search.Query[int, float64]{Starts: []int{0}, Goals: []int{8}}
	err := searchtest.Check(lift{top: 20}, q, nil)
	check(err)
	fmt.Println(lift{top: 20}.AppendEdges(nil, 1))
	// Output: [{6 2.5} {0 1}]
}

func Example_games() {
	ctx := context.Background()
	g, err := grid.FromFunc(40, 30, grid.Rules{}, func(image.Point) float64 { return 1 }) // +Inf is a wall
	check(err)
	err = g.SetCost(image.Pt(8, 8), 2.5) // a swamp
	check(err)
	err = g.Fill(image.Rect(10, 10, 14, 14), '@') // a building; '.' pulls it down
	check(err)
	res, err := g.Find(ctx, image.Pt(2, 2), image.Pt(20, 20))
	check(err)
	fmt.Printf("%.1f\n", res.Cost)
	// Output: 28.4
}

func Example_frames() {
	ctx := context.Background()
	g, units, depots := meadow(), []image.Point{{0, 0}}, []image.Point{{5, 0}}
	finder := g.NewFinder()
	res, err := finder.FindQuery(ctx, search.Query[image.Point, float64]{Starts: units, Goals: depots, MaxExpanded: 500})

	for finder.Paused() { // once a frame
		res, err = finder.Resume(ctx, 500)

	}
	check(err)
	fmt.Println(res.Cost)

	field := g.NewField()
	err = field.Build(ctx, search.Query[image.Point, float64]{Starts: depots})
	check(err)
	for i, at := range units {
		units[i], _ = field.Next(at)
	}
	fmt.Println(units)
	// Output:
	// 5
	// [(1,0)]
}

func Example_bigUnits() {
	otherUnits := []image.Rectangle{image.Rect(3, 1, 4, 2)}
	q := search.Query[image.Point, float64]{Starts: []image.Point{{0, 0}}, Goals: []image.Point{{5, 0}}}
	q.Avoid = func(p image.Point) bool {
		body := image.Rect(p.X, p.Y, p.X+2, p.Y+2)
		return slices.ContainsFunc(otherUnits, body.Overlaps)
	}
	res, err := meadow().ForSize(2).FindQuery(context.Background(), q)
	fmt.Printf("%.1f %v\n", res.Cost, err)
	// Output: 6.7 <nil>
}

func Example_floors() {
	ctx := context.Background()
	ground, cellar := meadow(), meadow()
	world, err := floors.New(ground, cellar) // grids of any sizes and rules; edit them as before
	check(err)
	top := floors.Cell{Floor: 0, At: image.Pt(4, 7)}
	foot := floors.Cell{Floor: 1, At: image.Pt(4, 9)}
	err = world.AddLink(floors.Link{From: top, To: foot, Cost: 2})
	check(err)
	err = world.AddLink(floors.Link{From: foot, To: top, Cost: 3}) // without this, a one-way drop
	check(err)

	const redKey, blueKey = 1 << 0, 1 << 1
	err = world.Lock(foot, redKey|blueKey) // it needs both; 0 unlocks it
	check(err)
	res, err := world.For(redKey|blueKey).Find(ctx, floors.Cell{}, floors.Cell{Floor: 1})
	check(err)
	fmt.Printf("%.1f\n", res.Cost)
	// Output: 21.3
}

func Example_agents() {
	ctx := context.Background()
	g, err := grid.Read(strings.NewReader("....\n@.@@\n"), &grid.Options{Rules: grid.Rules{Diagonal: grid.Never}})
	check(err)
	team := []agents.Agent[image.Point]{
		{Start: image.Pt(0, 0), Goal: image.Pt(3, 0)},
		{Start: image.Pt(3, 0), Goal: image.Pt(0, 0)},
	}
	plan, err := agents.Solve(ctx, g, team, nil)
	check(err)
	for better, err := range agents.Anytime(ctx, g, team, &agents.Options{MaxExpanded: 10_000}) {
		if err == nil {
			plan = better
		}
	}
	fmt.Println(plan.Cost)
	// Output: 8
}

func Example_navmesh() {
	ctx := context.Background()
	yard := []navmesh.Polygon{{{{X: 0, Y: 0}, {X: 10, Y: 0}, {X: 10, Y: 10}, {X: 0, Y: 10}}}}
	shed := []navmesh.Polygon{{{{X: 4, Y: 2}, {X: 6, Y: 2}, {X: 5, Y: 9}}}}
	m, err := navmesh.Build(ctx, yard, shed, &navmesh.Options{Radius: 0.5})
	check(err)
	res, err := m.Find(ctx, navmesh.Point{X: 1, Y: 5}, navmesh.Point{X: 9, Y: 5})
	check(err)
	fmt.Printf("%.1f\n", res.Cost)
	// Output: 11.3
}

func Example_hex() {
	ctx := context.Background()
	world, err := hex.New(80, 52, &hex.Options{Layout: hex.OddRows, Wrap: true}) // east joins west
	check(err)
	at := func(col, row int) hex.Cell { return world.Layout().Cell(image.Pt(col, row)) }
	err = world.SetCost(at(3, 4), 2) // a forest
	check(err)
	err = world.SetCost(at(4, 4), math.Inf(1)) // a wall
	check(err)
	res, err := world.Find(ctx, at(1, 1), at(78, 9))
	check(err)
	inRange := world.NewRange() // keep it, and it makes no garbage
	err = inRange.Build(ctx, search.Query[hex.Cell, float64]{Starts: []hex.Cell{at(1, 1)}, MaxCost: new(6.0)})
	check(err)
	path := inRange.AppendPath(nil, at(3, 4))
	fmt.Println(res.Cost, len(path))
	// Output: 8 4
}

func Example_preparedMaps() {
	ctx := context.Background()
	g, start, goal := meadow(), image.Pt(0, 0), image.Pt(5, 0)
	index, err := subgoal.Build(ctx, g, nil) // g is a *grid.Grid
	check(err)
	res, err := index.Find(ctx, start, goal) // as g.Find
	check(err)
	cost, err := index.Cost(ctx, start, goal) // with no allocation
	check(err)
	fmt.Println(res.Cost, cost)
	// Output: 5 5
}

func Example_anyAngle() {
	ctx := context.Background()
	g := meadow()
	m := anyangle.New(g) // g is a *grid.Grid
	res, err := m.Find(ctx, anyangle.Point{X: 0.25, Y: 3.5}, anyangle.Center(image.Pt(9, 4)))
	check(err)
	fmt.Println(res.Path)
	// Output: [(0.25,3.5) (9.5,4.5)]
}

func Example_replanning() {
	ctx := context.Background()
	g, at, goal := meadow(), image.Pt(0, 0), image.Pt(5, 0)
	edited := []image.Point{{3, 3}}
	planner := replan.New(g, goal, nil) // nil selects the graph's own heuristic
	res, err := planner.Find(ctx, at)
	check(err)

	at = res.Path[1] // the agent moves, and g is edited
	planner.Changed(edited...)
	res, err = planner.Find(ctx, at)
	check(err)
	fmt.Println(res.Cost)
	// Output: 4
}

func Example_puzzles() {
	ctx := context.Background()
	p, err := npuzzle.New(3, 3, nil)
	check(err)
	start, err := p.Parse("1 2 3 0 4 6 7 5 8")
	check(err)
	res, err := p.Find(ctx, start, p.Goal())
	check(err)
	fmt.Println(npuzzle.Moves(res.Path)) // [4 left 5 up 8 left]
	// Output: [4 left 5 up 8 left]
}

// This takes too long to run.
func Example_largeTables() {
	ctx := context.Background()
	p, err := npuzzle.New(5, 5, nil)
	check(err)
	goal, err := p.Parse("/_ABCD/EFGHI/JKLMN/OPQRS/TUVWX/")
	check(err)
	groups := [][]int{{1, 2, 5, 6, 7, 12}, {3, 4, 8, 9, 13, 14}, {10, 11, 15, 16, 20, 21}, {17, 18, 19, 22, 23, 24}}
	db, err := p.BuildPatterns(ctx, goal, groups...)
	check(err)
	fmt.Println(db.Bytes())
}

func Example_roads() {
	ctx := context.Background()
	quay, market, mill := geo.LatLon{Lon: 0}, geo.LatLon{Lon: 0.01}, geo.LatLon{Lon: 0.02}
	streets := []roads.Road{ // junction ids, a shape, and the seconds each way
		{From: 1, To: 2, Shape: []geo.LatLon{quay, market}, Forward: 80, Backward: 80},
		{From: 2, To: 3, Shape: []geo.LatLon{market, mill}, Forward: 95, Backward: math.Inf(1)}, // one way
	}
	bans := [][]roads.Leg{{{Road: 0}, {Road: 0, Backward: true}}} // a leg is a road, driven one way
	n, err := roads.Build(ctx, streets, bans, &roads.Options{MaxSnap: 500})
	check(err)
	route, err := n.Route(ctx, geo.LatLon{Lat: 0.0001, Lon: 0.005}, mill)
	check(err)
	feature, err := json.Marshal(route) // GeoJSON
	check(err)
	fmt.Printf("%.0f %v\n", route.Seconds, json.Valid(feature))
	// Output: 135 true
}

// town returns the graph of hierarchies.md, and its hierarchy.
func town(ctx context.Context) (*adjacency.Graph[string, int], *ch.Hierarchy[string, int]) {
	var b adjacency.Builder[string, int]
	b.AddUndirected("home", "bridge", 4) // edges 0 and 1
	b.AddEdge("bridge", "work", 6)       // edge 2
	g, err := b.Build()
	check(err)
	hierarchy, err := ch.Build(ctx, g, nil)
	check(err)
	res, err := hierarchy.Find(ctx, "home", "work")
	check(err)
	fmt.Println(res.Cost)
	return g, hierarchy
}

func Example_hierarchies() {
	ctx := context.Background()
	g, _ := town(ctx)
	topology, err := ch.Prepare(ctx, g, nil) // once; it needs no coordinates
	check(err)
	rushHour, err := topology.Customize(ctx, []int{15, 4, 6}) // a cost for each edge, by id
	check(err)
	shut, err := topology.CustomizeWithout(ctx, []int{4, 4, 6}, []int{0}) // it closes edge 0
	check(err)
	for _, h := range []*ch.Hierarchy[string, int]{rushHour, shut} {
		res, err := h.Find(ctx, "home", "work")
		fmt.Println(res.Cost, err)
	}

	turns, err := adjacency.NewTurnGraph(ctx, g, func(in, out adjacency.Edge[string, int]) (int, bool) {
		return 1, out.To != in.From // a turn costs 1, and U-turns are banned
	})
	check(err)
	hierarchy, err := ch.Build(ctx, turns.Graph(), nil)
	check(err)
	res, err := hierarchy.Find(ctx, turns.Start("home"), turns.Goal("work"))
	check(err)
	route := turns.Route(res) // in the nodes of g
	fmt.Println(route.Path, route.Cost)
	// Output:
	// 10
	// 21 <nil>
	// 0 no path
	// [home bridge work] 11
}

func Example_savedFiles() {
	g, hierarchy := town(context.Background())
	folder, err := os.MkdirTemp("", "manual")
	check(err)
	path := filepath.Join(folder, "town.ch")
	err = hierarchy.Save(path)
	check(err)
	file, err := os.Open(path)
	check(err)
	hierarchy, err = ch.Read(file, g)
	check(err)
	fmt.Println(hierarchy != nil, file.Close(), os.RemoveAll(folder))
	// Output:
	// 10
	// true <nil> <nil>
}

func Example_formats() {
	ctx := context.Background()
	file := strings.NewReader("from;to;km\nHarbour;Pass;8,5\nPass;Farm;3\n")
	g, err := adjacency.Read[float64](file, &adjacency.Options{Undirected: true})
	check(err)
	res, err := g.Find(ctx, "Farm", "Harbour")
	check(err)
	fmt.Println(res.Cost)
	// Output: 11.5
}
