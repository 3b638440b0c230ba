package searchtest_test

import (
	"fmt"

	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func Example_checkingAHeuristic() {
	g := search.Unweighted(func(n int) []int { return []int{n + 1, n + 2} })
	// This forgets that a step can go two at a time.
	h := func(n, goal int) int { return goal - n }
	fmt.Println(searchtest.Check(g, search.Query[int, int]{Starts: []int{0}, Goals: []int{2}, Heuristic: h}, nil))
	// Output:
	// inadmissible: the estimate for 0 is 2, but the path [0 2] costs 1
	// inconsistent: toward [2], the estimate falls from 2 at 0 to 0 at 2, over an edge of cost 1
}
