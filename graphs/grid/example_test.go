package grid_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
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

func ExampleFromFunc() {
	depth := [][]float64{
		{0, 0.5, 0, 0},
		{0, 9.0, 9, 0},
		{0, 0.0, 0, 0},
	}
	g, _ := grid.FromFunc(4, 3, grid.Rules{}, func(p image.Point) float64 {
		if depth[p.Y][p.X] > 1 {
			return math.Inf(1)
		}
		return 1 + depth[p.Y][p.X]
	})
	res, _ := g.Find(context.Background(), image.Pt(0, 0), image.Pt(3, 0))
	fmt.Print(res.Cost, "\n", g.Draw(res.Path))
	// Output:
	// 3.5
	// ****
	// .@@.
	// ....
}

func ExampleGrid_Clone() {
	g, _ := grid.New(5, 3, grid.Rules{})
	trial := g.Clone()
	_ = trial.Fill(image.Rect(2, 0, 3, 3), '@')
	gate, keep := image.Pt(0, 1), image.Pt(4, 1)
	fmt.Println("the wall would cut the keep off:", trial.Separated(gate, keep))
	fmt.Println("it is cut off now:", g.Separated(gate, keep))
	// Output:
	// the wall would cut the keep off: true
	// it is cut off now: false
}

func ExampleGrid_ForSize() {
	g, _ := grid.Read(strings.NewReader("..#..\n.....\n..#..\n.....\n.....\n"), nil)
	res, _ := g.ForSize(2).Find(context.Background(), image.Pt(0, 0), image.Pt(3, 0))
	fmt.Print(g.Draw(res.Path))
	// Output:
	// *.#*.
	// *..*.
	// *.#*.
	// ****.
	// .....
}

func ExampleGrid_Nearest() {
	g, _ := grid.Read(strings.NewReader("...#.\n..##.\n"), nil)
	fmt.Println(g.Nearest(image.Pt(0, 0), image.Pt(4, 1)))
	// Output: (2,0) true
}

func ExampleFinder() {
	g, _ := grid.Read(strings.NewReader("..#...\n..#.#.\n....#.\n"), nil)
	finder := g.NewFinder()
	res, err := finder.FindQuery(context.Background(), search.Query[image.Point, float64]{
		Starts: []image.Point{{0, 0}}, Goals: []image.Point{{5, 2}}, MaxExpanded: 2,
	})
	for finder.Paused() {
		fmt.Println("next frame:", errors.Is(err, search.ErrLimit))
		res, err = finder.Resume(context.Background(), 100)
	}
	fmt.Printf("%.2f %v\n", res.Cost, err)
	// Output:
	// next frame: true
	// 10.41 <nil>
}

func ExampleField() {
	g, _ := grid.Read(strings.NewReader(".#.\n...\n"), nil)
	field := g.NewField()
	_ = field.Build(context.Background(), search.Query[image.Point, float64]{Starts: []image.Point{{2, 0}}})
	for _, unit := range []image.Point{{0, 0}, {2, 1}} {
		next, _ := field.Next(unit)
		fmt.Println(unit, "steps to", next, "with", field.Cost(unit), "to go")
	}
	// Output:
	// (0,0) steps to (0,1) with 4 to go
	// (2,1) steps to (2,0) with 1 to go
}

// Every cell is a refuge, and those far from the threat are worth the most. The mouse then
// leaves its dead end by slipping past the cat, where one that only backed away would be caught.
func ExampleField_fleeing() {
	g, _ := grid.New(40, 1, grid.Rules{})
	cat, mouse := image.Pt(2, 0), image.Pt(1, 0)
	threat, flight := g.NewField(), g.NewField()
	_ = threat.Build(context.Background(), search.Query[image.Point, float64]{Starts: []image.Point{cat}})

	const fear, farthest = 1.2, 40
	var refuges search.Query[image.Point, float64]
	for x := range 40 {
		p := image.Pt(x, 0)
		if math.IsInf(threat.Cost(p), 1) { // a wall, or out of reach
			continue
		}
		refuges.Starts = append(refuges.Starts, p)
		refuges.StartCosts = append(refuges.StartCosts, fear*(farthest-threat.Cost(p)))
	}
	_ = flight.Build(context.Background(), refuges)
	for next, ok := flight.Next(mouse); ok; next, ok = flight.Next(mouse) {
		mouse = next
	}
	fmt.Println("the mouse runs to", mouse)
	// Output: the mouse runs to (39,0)
}

// A unit of 3×3 cells heads for a building. From (1,4) it touches that already.
func ExampleGrid_AppendTouching() {
	g, _ := grid.New(12, 12, grid.Rules{})
	building := image.Rect(4, 4, 7, 7)
	_ = g.Fill(building, '@')
	big := g.ForSize(3)
	for _, at := range []image.Point{{1, 4}, {9, 4}} {
		q := search.Query[image.Point, float64]{Starts: []image.Point{at}, Goals: big.AppendTouching(nil, building)}
		res, err := big.FindQuery(context.Background(), q)
		fmt.Println(res.Path, err)
	}

	// A small unit that the building has covered steps out.
	fmt.Println(g.NearestOpen(image.Pt(4, 5)))
	// Output:
	// [(1,4)] <nil>
	// [(9,4) (8,4) (7,4)] <nil>
	// (3,5) true
}

// Avoid is asked about a big unit's top left cell, so it must look under the whole body.
func ExampleGrid_ForSize_avoiding() {
	const size = 2
	g, _ := grid.New(7, 4, grid.Rules{Diagonal: grid.Never})
	others := []image.Rectangle{image.Rect(3, 1, 4, 2)}
	res, err := g.ForSize(size).FindQuery(context.Background(), search.Query[image.Point, float64]{
		Starts: []image.Point{{0, 0}}, Goals: []image.Point{{5, 0}},
		Avoid: func(p image.Point) bool {
			return slices.ContainsFunc(others, image.Rect(p.X, p.Y, p.X+size, p.Y+size).Overlaps)
		},
	})
	fmt.Println(res.Cost, err)
	// Output: 9 <nil>
}

// A tower may go up only if the creeps still have a way, and their field then follows it.
func ExampleField_Update() {
	ctx := context.Background()
	g, _ := grid.New(5, 3, grid.Rules{Diagonal: grid.Never})
	gate, keep := image.Pt(0, 0), image.Pt(4, 0)
	field := g.NewField()
	_ = field.Build(ctx, search.Query[image.Point, float64]{Starts: []image.Point{keep}})
	for y := range 3 {
		tower := image.Rect(2, y, 3, y+1)
		if g.WouldSeparate(tower, gate, keep) {
			fmt.Println("refused")
			continue
		}
		_ = g.Fill(tower, '@')
		err := field.Update(ctx)
		fmt.Println(field.Cost(gate), err)
	}
	// Output:
	// 6 <nil>
	// 8 <nil>
	// refused
}
