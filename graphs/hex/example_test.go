package hex_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/hex"
	"github.com/pathfinder/pathfinder/search"
)

// On a world that wraps, the short way from the far west to the far east is across the seam.
func Example() {
	world, err := hex.New(8, 3, &hex.Options{Layout: hex.OddRows, Wrap: true})
	if err != nil {
		log.Fatal(err)
	}
	at := func(col, row int) hex.Cell { return world.Layout().Cell(image.Pt(col, row)) }
	for cell, cost := range map[hex.Cell]float64{at(0, 1): math.Inf(1), at(0, 2): 3, at(1, 0): 1.5} {
		if err := world.SetCost(cell, cost); err != nil {
			log.Fatal(err)
		}
	}

	res, err := world.Find(context.Background(), at(1, 1), at(6, 1))
	if err != nil {
		log.Fatal(err)
	}
	for i, cell := range res.Path {
		fmt.Println(world.Layout().Position(cell), res.Costs[i])
	}
	// Output:
	// (1,1) 0
	// (1,0) 1.5
	// (0,0) 2.5
	// (7,0) 3.5
	// (6,1) 4.5
}

// The unit U has three points of movement, and must stop when it comes next to the enemy E. The
// picture shows what it costs to reach each cell in range.
func Example_zonesOfControl() {
	const width, height = 8, 5
	field, err := hex.New(width, height, nil)
	if err != nil {
		log.Fatal(err)
	}
	unit := field.Layout().Cell(image.Pt(2, 2))
	enemy := field.Layout().Cell(image.Pt(4, 2))

	q := search.Query[hex.Cell, float64]{
		Starts:  []hex.Cell{unit},
		MaxCost: new(3.0),
		Avoid:   func(c hex.Cell) bool { return c == enemy },
		Reprice: func(from, _ hex.Cell, cost float64) (float64, bool) {
			mayLeave := from == unit || field.Distance(from, enemy) > 1
			return cost, mayLeave
		},
	}
	inRange := field.NewRange()
	if err := inRange.Build(context.Background(), q); err != nil {
		log.Fatal(err)
	}

	label := func(c hex.Cell) string {
		switch cost := inRange.Cost(c); {
		case c == unit:
			return "U"
		case c == enemy:
			return "E"
		case cost <= 3:
			return fmt.Sprint(cost)
		}
		return "."
	}
	for row := range height {
		var labels []string
		for col := range width {
			labels = append(labels, label(field.Layout().Cell(image.Pt(col, row))))
		}
		fmt.Println(strings.Repeat(" ", row%2) + strings.Join(labels, " "))
	}
	// Output:
	// 3 2 2 2 3 . . .
	//  2 1 1 2 . . . .
	// 2 1 U 1 E . . .
	//  2 1 1 2 . . . .
	// 3 2 2 2 3 . . .
}

// An archer aims at the cell under the mouse, past a rock.
func ExampleMap_Visible() {
	field, err := hex.New(8, 5, nil)
	if err != nil {
		log.Fatal(err)
	}
	archer, rock := hex.Cell{Q: 0, R: 2}, hex.Cell{Q: 2, R: 2}
	if err := field.SetCost(rock, math.Inf(1)); err != nil {
		log.Fatal(err)
	}
	screen := hex.Tiling{Layout: field.Layout(), Width: 28, Height: 32}
	target, _ := screen.CellAt(140, 50)
	fmt.Println(field.AppendLine(nil, archer, target), field.Visible(archer, target, nil))

	for _, c := range field.AppendNeighbors(nil, target) {
		if field.Visible(archer, c, nil) {
			x, y := screen.Center(c)
			fmt.Println("in sight:", c, "at", x, y)
		}
	}
	// Output:
	// [{0 2} {1 2} {2 2} {3 2} {4 2}] false
	// in sight: {3 3} at 126 72
	// in sight: {4 1} at 126 24
}

// The same two positions are neighbours or not, depending on which rows are shifted.
func ExampleLayout() {
	a, b := image.Pt(0, 1), image.Pt(1, 2)
	fmt.Println(hex.Distance(hex.OddRows.Cell(a), hex.OddRows.Cell(b)))
	fmt.Println(hex.Distance(hex.EvenRows.Cell(a), hex.EvenRows.Cell(b)))
	// Output:
	// 1
	// 2
}
