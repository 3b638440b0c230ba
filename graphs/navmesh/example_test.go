package navmesh_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/search"
)

// A square yard, with a shed that nearly cuts it in two.
var (
	yard = []navmesh.Polygon{{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}}}
	shed = []navmesh.Polygon{{{{4, 2}, {6, 2}, {6, 9}, {4, 9}}}}
)

func Example() {
	ctx := context.Background()
	m, err := navmesh.Build(ctx, yard, shed, nil)
	if err != nil {
		log.Fatal(err)
	}
	res, err := m.Find(ctx, navmesh.Point{X: 1, Y: 5}, navmesh.Point{X: 9, Y: 5})
	fmt.Printf("%v %.2f %v\n", res.Path, res.Cost, err)
	// Output: [(1,5) (4,2) (6,2) (9,5)] 10.49 <nil>
}

// Each size of agent has a mesh of its own.
func ExampleOptions() {
	ctx := context.Background()
	for _, radius := range []float64{0.4, 0.9, 1.1} {
		m, err := navmesh.Build(ctx, yard, shed, &navmesh.Options{Radius: radius})
		if err != nil {
			log.Fatal(err)
		}
		res, err := m.Find(ctx, navmesh.Point{X: 2, Y: 8}, navmesh.Point{X: 8, Y: 8})
		fmt.Printf("radius %v: %.2f %v\n", radius, res.Cost, err)
	}
	// Output:
	// radius 0.4: 6.92 <nil>
	// radius 0.9: 17.04 <nil>
	// radius 1.1: 0.00 no path
}

func ExampleMesh_Nearest() {
	m, err := navmesh.Build(context.Background(), yard, shed, &navmesh.Options{Radius: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	click := navmesh.Point{X: 4.5, Y: 5} // on the shed
	spot, ok := m.Nearest(navmesh.Point{X: 1, Y: 1}, click)
	fmt.Println(spot, ok)
	fmt.Println(m.Visible(spot, navmesh.Point{X: 1, Y: 1}), m.Visible(spot, navmesh.Point{X: 9, Y: 1}))
	// Output:
	// (3.5,5) true
	// true false
}

// The nearer well as the crow flies is behind the shed.
func ExampleMesh_FindQuery() {
	ctx := context.Background()
	m, err := navmesh.Build(ctx, yard, shed, nil)
	if err != nil {
		log.Fatal(err)
	}
	res, err := m.FindQuery(ctx, search.Query[navmesh.Point, float64]{
		Starts:  []navmesh.Point{{X: 3, Y: 5}},
		Goals:   []navmesh.Point{{X: 7, Y: 5}, {X: 0, Y: 9}},
		MaxCost: new(20.0),
	})
	fmt.Println(res.Path, res.Cost, err)
	// Output: [(3,5) (0,9)] 5 <nil>
}

func ExampleMesh_Triangles() {
	m, err := navmesh.Build(context.Background(), yard, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	for triangle := range m.Triangles() {
		fmt.Println(triangle)
	}
	// Output:
	// [(0,0) (10,0) (10,10)]
	// [(0,0) (10,10) (0,10)]
}

// A unit that is wider than a cell goes round by the wide gate.
func ExampleFromGrid() {
	ctx := context.Background()
	g, err := grid.Read(strings.NewReader(".......\n.......\n@.@@..@\n.......\n.......\n"), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, radius := range []float64{0.45, 0.7} {
		m, err := navmesh.FromGrid(ctx, g, &navmesh.Options{Radius: radius})
		if err != nil {
			log.Fatal(err)
		}
		res, err := m.Find(ctx, navmesh.Point{X: 1.5, Y: 1}, navmesh.Point{X: 1.5, Y: 4})
		fmt.Printf("radius %v: %.2f %v\n", radius, res.Cost, err)
	}
	// Output:
	// radius 0.45: 3.00 <nil>
	// radius 0.7: 8.25 <nil>
}
