// This program uses one Searcher.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

func main() {
	doubling := search.Unweighted(func(n int) []int { return []int{n + 1, 2 * n} })
	q := search.Query[int, int]{Starts: []int{1}, Goals: []int{100}}
	fmt.Println(search.New(doubling).AStar(context.Background(), q))
}
