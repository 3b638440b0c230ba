package ch_test

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
)

func Example() {
	var b adjacency.Builder[int, int]
	for junction := range 10_000 {
		b.AddUndirected(junction, junction+1, 3)
	}
	g, _ := b.Build()

	h, _ := ch.Build(context.Background(), g, nil)
	res, _ := h.Find(context.Background(), 0, 10_000)
	fmt.Println(res.Cost, len(res.Path), res.Stats.Expanded < 50)
	// Output: 30000 10001 true
}
