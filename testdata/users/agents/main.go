// This program plans for some agents, and runs a Fleet.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

func main() {
	ctx := context.Background()
	ring := search.Unweighted(func(n int) []int { return []int{(n + 1) % 9, (n + 8) % 9} })
	fmt.Println(agents.Solve(ctx, ring, []agents.Agent[int]{{Start: 0, Goal: 3}, {Start: 3, Goal: 0}}, nil))
	if fleet, err := agents.NewFleet(ctx, ring, []int{0, 3}, nil); err == nil {
		fmt.Println(fleet.SetGoal(0, 4))
		fmt.Println(fleet.Step(ctx))
	}
}
