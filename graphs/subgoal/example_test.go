package subgoal_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/subgoal"
)

const yard = `
..........
.@@@@@@...
......@...
..@@..@@@.
..@.......
`

func Example() {
	ctx := context.Background()
	g, err := grid.Read(strings.NewReader(yard), nil)
	if err != nil {
		log.Fatal(err)
	}
	index, err := subgoal.Build(ctx, g, nil)
	if err != nil {
		log.Fatal(err)
	}

	res, _ := index.Find(ctx, image.Pt(0, 4), image.Pt(9, 4))
	fmt.Printf("%.2f\n%s", res.Cost, g.Draw(res.Path))

	cost, _ := index.Cost(ctx, image.Pt(0, 4), image.Pt(9, 0))
	fmt.Printf("%.2f\n", cost)
	// Output:
	// 11.83
	// ..........
	// .@@@@@@...
	// .****.@...
	// .*@@.*@@@.
	// *.@..*****
	// 13.00
}

func ExampleIndex_Fallback() {
	ctx := context.Background()
	g, _ := grid.Read(strings.NewReader(yard), nil)
	index, _ := subgoal.Build(ctx, g, nil)
	fmt.Println(index.Fallback())

	// After an edit the grid answers, so the path still avoids the new wall.
	_ = g.Set(image.Pt(6, 4), '@')
	cost, _ := index.Cost(ctx, image.Pt(0, 4), image.Pt(9, 4))
	fmt.Printf("%v: %.2f\n", index.Fallback(), cost)
	// Output:
	// <nil>
	// the map was edited after it was prepared: 15.83
}

func ExampleRead() {
	ctx := context.Background()
	g, _ := grid.Read(strings.NewReader(yard), nil)
	built, _ := subgoal.Build(ctx, g, nil)
	var file bytes.Buffer // or built.Save("yard.sg")
	if _, err := built.WriteTo(&file); err != nil {
		log.Fatal(err)
	}

	index, err := subgoal.Read(&file, g)
	if err != nil {
		log.Fatal(err)
	}
	cost, _ := index.Cost(ctx, image.Pt(0, 0), image.Pt(9, 4))
	fmt.Printf("%.2f\n", cost)
	// Output: 11.83
}
