package floors_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/floors"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

func house() *floors.Map {
	ground, _ := grid.Read(strings.NewReader("..@..\n.....\n..@..\n"), nil)
	cellar, _ := grid.New(5, 1, grid.Rules{})
	m, err := floors.New(ground, cellar)
	if err != nil {
		log.Fatal(err)
	}
	return m
}

// The door in the middle of the house needs a key. Without it, the way is down a hatch and up a ladder.
func Example() {
	const brassKey = 1 << 0
	at := func(floor, x, y int) floors.Cell { return floors.Cell{Floor: floor, At: image.Pt(x, y)} }
	m := house()
	err := errors.Join(
		m.Lock(at(0, 2, 1), brassKey),
		m.AddLink(floors.Link{From: at(0, 1, 0), To: at(1, 1, 0), Cost: 1}),
		m.AddLink(floors.Link{From: at(1, 3, 0), To: at(0, 3, 0), Cost: 5}))
	if err != nil {
		log.Fatal(err)
	}

	ctx, west, east := context.Background(), at(0, 1, 1), at(0, 3, 1)
	res, err := m.For(brassKey).Find(ctx, west, east)
	fmt.Println(res.Cost, err)
	res, err = m.Find(ctx, west, east)
	fmt.Println(res.Cost, res.Path[2], err)
	_, err = m.Find(ctx, east, west)
	fmt.Println(err)
	// Output:
	// 2 <nil>
	// 10 (1,0) on floor 1 <nil>
	// no path
}

// A field leads to the cellar, and follows a new teleporter.
func ExampleField() {
	ctx, m := context.Background(), house()
	door, store := floors.Cell{At: image.Pt(0, 0)}, floors.Cell{Floor: 1, At: image.Pt(4, 0)}
	field := m.NewField()
	if err := field.Build(ctx, search.Query[floors.Cell, float64]{Starts: []floors.Cell{store}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Cost(door))

	teleporter := floors.Link{From: floors.Cell{At: image.Pt(1, 0)}, To: floors.Cell{Floor: 1, At: image.Pt(3, 0)}}
	if err := errors.Join(m.AddLink(teleporter), field.Update(ctx)); err != nil {
		log.Fatal(err)
	}
	for at, ok := field.Next(door); ok; at, ok = field.Next(at) {
		fmt.Println(at)
	}
	// Output:
	// +Inf
	// (1,0) on floor 0
	// (3,0) on floor 1
	// (4,0) on floor 1
}
