// This program finds a route under a budget, and the whole trade-off.
package main

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search/resource"
)

type step = resource.Step[int, int, float64]

func main() {
	p := resource.Problem[int, int, float64]{
		IsGoal: func(n int) bool { return n == 9 },
		Extend: func(dst []step, from, fuel int, _ float64) []step {
			if from == 9 {
				return dst
			}
			return append(dst, step{To: from + 1, Label: fuel + 1, Cost: 2}, step{To: from + 1, Label: fuel + 2, Cost: 1})
		},
		Dominates: func(a, b int) bool { return a <= b },
	}
	fmt.Println(resource.Find(context.Background(), p))
	for res, err := range resource.Front(context.Background(), p) {
		fmt.Println(res, err)
	}
}
