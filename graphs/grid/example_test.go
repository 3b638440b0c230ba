package grid_test

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

func Example() {
	g, _ := grid.Read(strings.NewReader("..#...\n..#.#.\n....#.\n"), nil)
	res, _ := g.Find(context.Background(), image.Pt(0, 0), image.Pt(5, 2))
	fmt.Printf("%s%.2f by way of %v\n", g.Draw(res.Path), res.Cost, grid.Waypoints(res.Path))
	// Output:
	// *.#***
	// .*#*#*
	// .***#*
	// 10.41 by way of [(0,0) (1,1) (1,2) (3,2) (3,0) (5,0) (5,2)]
}

func ExampleGrid_Set() {
	g, _ := grid.New(3, 1, grid.Rules{Terrain: map[rune]float64{'~': 5}})
	for _, char := range "~@." {
		_ = g.Set(image.Pt(1, 0), char)
		res, err := g.Find(context.Background(), image.Pt(0, 0), image.Pt(2, 0))
		fmt.Println(res.Cost, err)
	}
	// Output:
	// 6 <nil>
	// 0 no path
	// 2 <nil>
}

func Example_manyQueriesOnAllCores() {
	g, _ := grid.New(100, 100, grid.Rules{Diagonal: grid.Never})
	var queries []search.Query[image.Point, float64]
	for x := range 3 {
		queries = append(queries, search.Query[image.Point, float64]{Starts: []image.Point{{x, 0}}, Goals: []image.Point{{99, 99}}})
	}
	results, errs := search.Batch(context.Background(), queries, g.FindQuery)
	fmt.Println(results[0].Cost, results[1].Cost, results[2].Cost, errs)
	// Output: 198 197 196 [<nil> <nil> <nil>]
}

func Example_flowField() {
	g, _ := grid.Read(strings.NewReader(".#.\n...\n"), nil)
	field, _ := search.New(g.Reverse()).Tree(context.Background(), search.Query[image.Point, float64]{Starts: []image.Point{{2, 0}}})
	for _, unit := range []image.Point{{0, 0}, {2, 1}} {
		at, _ := field.At(unit)
		fmt.Println(unit, "steps to", at.Parent, "with", at.Cost, "to go")
	}
	// Output:
	// (0,0) steps to (0,1) with 4 to go
	// (2,1) steps to (2,0) with 1 to go
}
