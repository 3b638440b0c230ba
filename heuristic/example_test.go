package heuristic_test

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/search"
)

func ExampleManhattan() {
	plane := search.Unweighted(func(p image.Point) []image.Point {
		return []image.Point{{p.X + 1, p.Y}, {p.X - 1, p.Y}, {p.X, p.Y + 1}, {p.X, p.Y - 1}}
	})
	res, _ := search.AStar(context.Background(), plane, image.Pt(0, 0), image.Pt(30, 40), heuristic.Manhattan)
	fmt.Println(res.Cost, "steps,", res.Stats.Expanded, "expansions")
	// Output: 70 steps, 70 expansions
}

func ExampleEuclideanFunc() {
	type cell struct{ Row, Col int }
	h := heuristic.EuclideanFunc[float64](func(c cell) (x, y int) { return c.Col, c.Row })
	fmt.Println(h(cell{0, 0}, cell{3, 4}))
	// Output: 5
}

func ExampleLandmarks() {
	var b adjacency.Builder[int, int]
	for stop := range 1000 {
		b.AddUndirected(stop, stop+1, 2)
	}
	g, _ := b.Build()
	h, _ := heuristic.Landmarks(context.Background(), g, g.Nodes(), 0)
	res, _ := search.AStar(context.Background(), g, 500, 600, h)
	fmt.Println(res.Cost, res.Stats.Expanded)
	// Output: 200 100
}

func ExampleGreatCircle() {
	var b adjacency.Builder[string, int]
	b.AddUndirected("west", "middle", 60) // minutes
	b.AddUndirected("middle", "east", 90)
	g, _ := b.Build()
	h, _ := heuristic.GreatCircle(g, g.Nodes(), map[string]heuristic.LatLon{"west": {Lon: 10}, "middle": {Lon: 11}, "east": {Lon: 12}})
	fmt.Println(h("west", "east"))
	// Output: 119
}

func ExampleLandmarksWithin() {
	var b adjacency.Builder[int, int]
	for stop := range 1000 {
		b.AddUndirected(stop, stop+1, 2)
	}
	g, _ := b.Build()
	for _, maxMemory := range []int64{1 << 10, 1 << 20} {
		_, err := heuristic.LandmarksWithin(context.Background(), g, g.Nodes(), 4, maxMemory)
		fmt.Println(maxMemory, "bytes are too few:", errors.Is(err, search.ErrLimit))
	}
	// Output:
	// 1024 bytes are too few: true
	// 1048576 bytes are too few: false
}
