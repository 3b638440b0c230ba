// This program searches a graph that it has given numbers.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

func main() {
	ring := search.Unweighted(func(n uint8) []uint8 { return []uint8{n + 1, 2 * n} })
	g := search.WithNumbers(ring, 256, func(n uint8) int { return int(n) }, func(i int) uint8 { return uint8(i) })
	fmt.Println(search.BFS(context.Background(), g, 1, 100))
}
