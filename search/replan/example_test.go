package replan_test

import (
	"context"
	"fmt"
	"image"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search/replan"
)

// An agent crosses a map that it takes for empty, and learns of a wall by walking into it.
func Example() {
	walls := map[image.Point]bool{{3, 0}: true, {3, 1}: true, {3, 2}: true}
	known, _ := grid.New(7, 4, grid.Rules{Diagonal: grid.Never})
	at, goal := image.Pt(0, 0), image.Pt(6, 0)
	planner := replan.New(known, goal, nil)

	for at != goal {
		res, err := planner.Find(context.Background(), at)
		if err != nil {
			fmt.Println(err)
			return
		}
		next := res.Path[1]
		if !walls[next] {
			at = next
			continue
		}
		fmt.Printf("at %v with %v to go, but %v is a wall\n", at, res.Cost, next)
		_ = known.Set(next, '@')
		// The edit changes the edges of the cell and of those around it.
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				planner.Changed(next.Add(image.Pt(dx, dy)))
			}
		}
	}
	fmt.Println("arrived at", at)
	// Output:
	// at (2,0) with 4 to go, but (3,0) is a wall
	// at (2,1) with 5 to go, but (3,1) is a wall
	// at (2,2) with 6 to go, but (3,2) is a wall
	// arrived at (6,0)
}
