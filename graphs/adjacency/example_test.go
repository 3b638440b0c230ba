package adjacency_test

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/search"
)

func ExampleBuilder() {
	var b adjacency.Builder[string, time.Duration]
	b.AddUndirected("home", "station", 10*time.Minute)
	b.AddEdge("station", "work", 25*time.Minute)
	b.AddEdge("home", "work", time.Hour)
	g, _ := b.Build()

	res, _ := search.UCS(context.Background(), g, "home", "work")
	fmt.Println(res.Path, res.Cost)
	// Output: [home station work] 35m0s
}

func ExampleBuilder_negativeEdges() {
	// An electric car gains charge on its way downhill.
	b := adjacency.Builder[string, int]{AllowNegative: true}
	b.AddEdge("home", "lake", 3)
	b.AddEdge("home", "pass", 8)
	b.AddEdge("pass", "lake", -6)
	g, _ := b.Build()

	tree, _ := search.New(g).BellmanFord(context.Background(), search.Query[string, int]{Starts: []string{"home"}})
	res, _ := tree.PathTo("lake")
	fmt.Println(res.Path, res.Cost)
	_, err := g.Find(context.Background(), "home", "lake")
	fmt.Println(err)
	// Output:
	// [home pass lake] 2
	// bad cost: the edge from pass to lake costs -6, which only BellmanFord takes
}

func ExampleRead() {
	const file = "from;to;km\nGöteborg;Lerum;20,5\nLerum;Alingsås;27\n"
	g, _ := adjacency.Read[float64](strings.NewReader(file), &adjacency.Options{Undirected: true})

	res, _ := g.Find(context.Background(), "Alingsås", "Göteborg")
	fmt.Println(res.Path, res.Cost)
	_, err := g.Find(context.Background(), "Lerum", "Goteborg")
	fmt.Println(err)
	// Output:
	// [Alingsås Lerum Göteborg] 47.5
	// bad node: goal Goteborg: not in the graph; did you mean "Göteborg"?
}

func ExampleGraph_EdgeIDs() {
	names := []string{"old bridge", "tunnel", "high street"} // in the order added
	var b adjacency.Builder[string, int]
	b.AddEdge("home", "quay", 9)
	b.AddEdge("home", "quay", 4)
	b.AddEdge("quay", "work", 3)
	g, _ := b.Build()

	q := search.Query[string, int]{Starts: []string{"home"}, Goals: []string{"work"}, RecordEdges: true}
	res, _ := g.FindQuery(context.Background(), q)
	for _, id := range g.EdgeIDs(res) {
		fmt.Println(names[id])
	}
	// Output:
	// tunnel
	// high street
}

func ExampleGraph_StrongComponents() {
	var b adjacency.Builder[string, int]
	b.AddEdge("slip road", "market", 1)
	b.AddUndirected("market", "church", 2)
	b.AddUndirected("church", "school", 3)
	g, _ := b.Build()

	fmt.Printf("%q\n", g.StrongComponents())
	// Output: [["market" "church" "school"] ["slip road"]]
}

func ExampleNewTurnGraph() {
	ctx := context.Background()
	var b adjacency.Builder[string, int]
	b.AddUndirected("south", "cross", 10)
	b.AddUndirected("cross", "west", 10)
	b.AddUndirected("cross", "north", 10)
	g, _ := b.Build()

	turns, _ := adjacency.NewTurnGraph(ctx, g, func(in, out adjacency.Edge[string, int]) (int, bool) {
		switch {
		case in.From == "south" && out.To == "west":
			return 0, false // no left turn
		case in.From == out.To:
			return 30, true // a U-turn
		}
		return 0, true
	})
	hierarchy, _ := ch.Build(ctx, turns.Graph(), nil)

	res, _ := hierarchy.Find(ctx, turns.Start("south"), turns.Goal("west"))
	route := turns.Route(res)
	fmt.Println(route.Path, route.Cost)
	// Output: [south cross north cross west] 70
}
