// This program builds a graph and its hierarchy, and searches that.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
)

func main() {
	ctx := context.Background()
	var b adjacency.Builder[string, float64]
	b.AddEdge("here", "there", 2.5)
	g, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	h, err := ch.Build(ctx, g, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.Find(ctx, "here", "there"))
}
