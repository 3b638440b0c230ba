// This program uses three Searchers, of different node and cost types.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

type square struct{ x, y int }

func solve[N comparable, C search.Cost](start, goal N, cost C) {
	g := search.FromMap(map[N][]search.Edge[N, C]{start: {{To: goal, Cost: cost}}})
	q := search.Query[N, C]{Starts: []N{start}, Goals: []N{goal}}
	fmt.Println(search.New(g).AStar(context.Background(), q))
}

func main() {
	solve(square{0, 0}, square{1, 2}, 1)
	solve("here", "there", 2.5)
	solve([9]byte{1}, [9]byte{2}, uint8(3))
}
