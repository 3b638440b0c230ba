// Knight finds the fewest moves of a knight between two squares of an endless board.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

type square struct{ x, y int }

func main() {
	knight := search.Unweighted(func(s square) (next []square) {
		for _, d := range []square{{1, 2}, {2, 1}, {2, -1}, {1, -2}} {
			next = append(next, square{s.x + d.x, s.y + d.y}, square{s.x - d.x, s.y - d.y})
		}
		return next
	})
	res, err := search.BFS(context.Background(), knight, square{0, 0}, square{4, 4})
	fmt.Println(res.Path, err) // [{0 0} {1 2} {2 4} {3 6} {4 4}] <nil>
}
