// Route reads an edge list from standard input, and prints the three cheapest routes between two nodes.
//
//	go run ./examples/route Ashford "Mill End" < samples/towns.txt
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/search"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: route START GOAL < EDGES")
	}
	g, err := adjacency.Read[float64](os.Stdin, nil)
	if err != nil {
		log.Fatal(err)
	}
	q := search.Query[string, float64]{Starts: os.Args[1:2], Goals: os.Args[2:]}
	shown := 0
	for route, err := range search.New(g).Paths(context.Background(), q) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(route.Cost, strings.Join(route.Path, " > "))
		shown++
		if shown == 3 {
			break
		}
	}
}
