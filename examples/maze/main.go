// Maze reads a maze from standard input, and draws the way from its top left to its bottom right.
//
//	go run ./examples/maze < samples/maze.txt
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

func main() {
	g, err := grid.Read(os.Stdin, &grid.Options{Rules: grid.Rules{Diagonal: grid.Never}})
	if err != nil {
		log.Fatal(err)
	}
	inside := g.Bounds().Inset(1) // the outer wall
	res, err := g.Find(context.Background(), inside.Min, inside.Max.Sub(image.Pt(1, 1)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(g.Draw(res.Path))
}
