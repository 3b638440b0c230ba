package ch_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/search"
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

// town has two ways from Home to Work, and its edges have the ids 0 to 3.
func town() *adjacency.Graph[string, int] {
	var b adjacency.Builder[string, int]
	b.AddEdge("Home", "Bridge", 4)
	b.AddEdge("Bridge", "Work", 6)
	b.AddEdge("Home", "Tunnel", 5)
	b.AddEdge("Tunnel", "Work", 7)
	g, _ := b.Build()
	return g
}

func ExampleHierarchy_FindQuery() {
	ctx, g := context.Background(), town()
	h, _ := ch.Build(ctx, g, nil)

	// The driver is between two junctions, 3 from the one and 1 from the other.
	res, _ := h.FindQuery(ctx, search.Query[string, int]{
		Starts:      []string{"Bridge", "Tunnel"},
		StartCosts:  []int{3, 1},
		Goals:       []string{"Work"},
		RecordEdges: true,
	})
	fmt.Println(res.Path, res.Cost, g.EdgeIDs(res))
	// Output: [Tunnel Work] 8 [3]
}

func ExampleTopology_Customize() {
	ctx := context.Background()
	topology, _ := ch.Prepare(ctx, town(), nil)

	night, _ := topology.Customize(ctx, []int{4, 6, 5, 7})
	rushHour, _ := topology.Customize(ctx, []int{15, 6, 5, 7})
	tunnelShut, _ := topology.CustomizeWithout(ctx, []int{15, 6, 5, 7}, []int{2})
	for _, h := range []*ch.Hierarchy[string, int]{night, rushHour, tunnelShut} {
		res, _ := h.Find(ctx, "Home", "Work")
		fmt.Println(res.Path, res.Cost)
	}
	// Output:
	// [Home Bridge Work] 10
	// [Home Tunnel Work] 12
	// [Home Bridge Work] 21
}

func ExampleReadTopology() {
	ctx, g := context.Background(), town()
	prepared, _ := ch.Prepare(ctx, g, nil)
	var file bytes.Buffer
	_, _ = prepared.WriteTo(&file)

	topology, _ := ch.ReadTopology(&file, g)
	h, _ := topology.Customize(ctx, []int{1, 1, 5, 7})
	res, _ := h.Find(ctx, "Home", "Work")
	fmt.Println(res.Path, res.Cost)
	// Output: [Home Bridge Work] 2
}

func ExampleHierarchy_Alternatives() {
	ctx := context.Background()
	h, _ := ch.Build(ctx, town(), nil)
	routes, _ := h.Alternatives(ctx, search.Query[string, int]{Starts: []string{"Home"}, Goals: []string{"Work"}}, nil)
	for _, route := range routes {
		fmt.Println(route.Path, route.Cost)
	}
	// Output:
	// [Home Bridge Work] 10
	// [Home Tunnel Work] 12
}
