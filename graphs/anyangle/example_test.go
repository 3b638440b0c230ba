package anyangle_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// yard returns the map of the examples.
func yard() *grid.Grid {
	g, err := grid.Read(strings.NewReader(`
..........
...@@.....
...@@.....
...@@..@..
.......@..
`[1:]), nil)
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExampleMap_Find() {
	m := anyangle.New(yard())
	start := anyangle.Point{X: 0.25, Y: 3.5}
	goal := anyangle.Center(image.Pt(9, 4))
	res, err := m.Find(context.Background(), start, goal)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v is %.2f long\n", res.Path, res.Cost)
	// Output: [(0.25,3.5) (3,4) (5,4) (7,3) (8,3) (9.5,4.5)] is 10.15 long
}

// A Map follows the edits of its grid.
func ExampleMap_Visible() {
	g := yard()
	m := anyangle.New(g)
	guard := anyangle.Center(image.Pt(0, 0))
	thief := anyangle.Center(image.Pt(9, 0))
	fmt.Println(m.Visible(guard, thief))

	if err := g.Set(image.Pt(4, 0), '@'); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Visible(guard, thief))
	// Output:
	// true
	// false
}

func ExampleMap_Smooth() {
	cells := []image.Point{{0, 0}, {1, 1}, {1, 2}, {2, 3}, {2, 4}, {3, 4}, {4, 4}, {5, 4}, {6, 4}}
	res, err := anyangle.New(yard()).Smooth(context.Background(), cells)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v is %.2f long\n", res.Path, res.Cost)
	// Output: [(0.5,0.5) (2.5,4.5) (6.5,4.5)] is 8.47 long
}
