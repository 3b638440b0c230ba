package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"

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
