package elevation_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/search"
)

func Example() {
	m, _ := elevation.Read(strings.NewReader("1 9 1\n1 X 1\n1 2 1\n"), nil)
	q := elevation.Query(elevation.Pos{Row: 1, Col: 1}, elevation.Pos{Row: 1, Col: 3})
	q.Heuristic = elevation.Euclidean

	fewest, _ := search.New(m).BFS(context.Background(), q)
	cheapest, _ := search.New(m).AStar(context.Background(), q)
	fmt.Print(m.Draw(cheapest.Path))
	fmt.Println(cheapest.Cost, "against", fewest.Cost, "over the top")
	// Output:
	// * 9 *
	// * X *
	// * * *
	// 7 against 10 over the top
}
