package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

func ExampleGridPNG() {
	g, _ := grid.New(20, 10, grid.Rules{})
	trace := &picture.Trace[image.Point]{Title: "BFS", Start: image.Pt(1, 1), Goal: image.Pt(18, 8)}
	res, _ := search.New(g).BFS(context.Background(), search.Query[image.Point, float64]{
		Starts: []image.Point{trace.Start}, Goals: []image.Point{trace.Goal}, Observer: trace.Observe,
	})
	trace.Path = res.Path

	var file bytes.Buffer
	err := picture.GridPNG(&file, g, trace)
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height, err)
	// Output: 984 554 <nil>
}

func ExampleAnyAnglePNG() {
	g, _ := grid.Read(strings.NewReader("..@..\n..@..\n.....\n"), nil)
	trace := &picture.Trace[anyangle.Point]{
		Title: "any angle",
		Start: anyangle.Point{X: 0.2, Y: 0.8},
		Goal:  anyangle.Center(image.Pt(4, 0)),
	}
	res, _ := anyangle.New(g).Find(context.Background(), trace.Start, trace.Goal)
	trace.Path = res.Path

	var file bytes.Buffer
	err := picture.AnyAnglePNG(&file, g, trace)
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height, err)
	// Output: 472 218 <nil>
}

func ExampleFloorsPNG() {
	ground, _ := grid.New(10, 5, grid.Rules{})
	attic, _ := grid.New(6, 5, grid.Rules{})
	house, _ := floors.New(ground, attic)
	_ = house.AddLink(floors.Link{From: floors.Cell{At: image.Pt(9, 4)}, To: floors.Cell{Floor: 1, At: image.Pt(5, 4)}, Cost: 3})
	trace := &picture.Trace[floors.Cell]{Goal: floors.Cell{Floor: 1}}
	res, _ := house.Find(context.Background(), trace.Start, trace.Goal)
	trace.Path = res.Path

	var file bytes.Buffer
	err := picture.FloorsPNG(&file, house, trace)
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, size.Height, err)
	// Output: 996 314 <nil>
}
