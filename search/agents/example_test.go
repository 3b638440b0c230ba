package agents_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search/agents"
)

// siding returns a corridor in which two agents can pass only at one place.
func siding() *grid.Grid {
	g, _ := grid.Read(strings.NewReader("....\n@.@@"), &grid.Options{Rules: grid.Rules{Diagonal: grid.Never}})
	return g
}

func ExampleSolve() {
	g := siding()
	team := []agents.Agent[image.Point]{
		{Start: image.Pt(0, 0), Goal: image.Pt(3, 0)},
		{Start: image.Pt(3, 0), Goal: image.Pt(0, 0)},
	}
	plan, err := agents.Solve(context.Background(), g, team, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Paths[0])
	fmt.Println(plan.Paths[1])
	// Output:
	// [(0,0) (1,0) (1,1) (1,0) (2,0) (3,0)]
	// [(3,0) (2,0) (1,0) (0,0)]
}

// Twelve agents cross a room, and come out in the opposite order.
func ExampleAnytime() {
	room, _ := grid.New(12, 12, grid.Rules{Diagonal: grid.Never})
	var team []agents.Agent[image.Point]
	for y := range 12 {
		team = append(team, agents.Agent[image.Point]{Start: image.Pt(0, y), Goal: image.Pt(11, 11-y)})
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()

	var best *agents.Plan[image.Point]
	for plan, err := range agents.Anytime(ctx, room, team, nil) {
		if err == nil {
			best = plan
		} else if best == nil {
			log.Fatal(err) // after a plan, it only says why there are no more
		}
	}
	fmt.Println("the cost is", best.Cost, "and the lower bound", best.LowerBound)
	// Output: the cost is 204 and the lower bound 204
}

// A thief gets past a guard whose round is known.
func ExampleFindAmong() {
	guard := []image.Point{{3, 0}, {2, 0}, {2, 0}, {1, 0}, {0, 0}}
	thief := agents.Agent[image.Point]{Start: image.Pt(0, 0), Goal: image.Pt(3, 0)}
	fmt.Println(agents.FindAmong(context.Background(), siding(), thief, [][]image.Point{guard}, nil))
	// Output: [(0,0) (1,0) (1,1) (1,1) (1,0) (2,0) (3,0)] <nil>
}

// An idle agent gives way.
func ExampleFleet() {
	ctx := context.Background()
	fleet, err := agents.NewFleet(ctx, siding(), []image.Point{{0, 0}, {1, 0}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := fleet.SetGoal(0, image.Pt(3, 0)); err != nil {
		log.Fatal(err)
	}
	for range 3 {
		fmt.Println(fleet.Step(ctx))
	}
	// Output:
	// [(1,0) (1,1)] <nil>
	// [(2,0) (1,1)] <nil>
	// [(3,0) (1,1)] <nil>
}

// Each path is a shortest one, but they were found apart.
func ExampleCheck() {
	team := []agents.Agent[image.Point]{
		{Start: image.Pt(0, 0), Goal: image.Pt(2, 0)},
		{Start: image.Pt(1, 1), Goal: image.Pt(0, 0)},
	}
	paths := [][]image.Point{{{0, 0}, {1, 0}, {2, 0}}, {{1, 1}, {1, 0}, {0, 0}}}
	fmt.Println(agents.Check(context.Background(), siding(), team, paths))
	// Output: agents 0 and 1 are both at (1,0) at time 1
}
