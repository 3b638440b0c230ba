package examples_test

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/search"
)

// A pose is where a tank stands, and which way it faces.
type pose struct{ at, facing image.Point }

// A tank pays 1 to drive a cell, 3 through mud, and 2 to turn. What can it reach this turn?
func Example_gameUnit() {
	field := []string{
		"..~...",
		".#~.#.",
		"......",
	}
	tank := search.FromMoves(func(p pose) []search.Move[pose, string, int] {
		moves := []search.Move[pose, string, int]{
			{Action: "left", To: pose{p.at, image.Pt(p.facing.Y, -p.facing.X)}, Cost: 2},
			{Action: "right", To: pose{p.at, image.Pt(-p.facing.Y, p.facing.X)}, Cost: 2},
		}
		if ahead := p.at.Add(p.facing); ahead.In(image.Rect(0, 0, 6, 3)) && field[ahead.Y][ahead.X] != '#' {
			cost := map[byte]int{'.': 1, '~': 3}[field[ahead.Y][ahead.X]]
			moves = append(moves, search.Move[pose, string, int]{Action: "ahead", To: pose{ahead, p.facing}, Cost: cost})
		}
		return moves
	})

	start := pose{image.Pt(0, 0), image.Pt(1, 0)}
	reach, err := search.New(tank).Tree(context.Background(), search.Query[pose, int]{Starts: []pose{start}, MaxCost: new(8)})
	if err != nil {
		panic(err)
	}
	best := map[image.Point]search.Visit[pose, int]{}
	for v := range reach.All() { // cheapest first
		if _, known := best[v.Node.at]; !known {
			best[v.Node.at] = v
		}
	}
	for y, row := range field {
		cells := []byte(row)
		for x := range cells {
			if v, ok := best[image.Pt(x, y)]; ok {
				cells[x] = '0' + byte(v.Cost)
			}
		}
		fmt.Printf("%s\n", cells)
	}
	route, _ := reach.PathTo(best[image.Pt(1, 2)].Node)
	fmt.Println(tank.Actions(route))
	// Output:
	// 014567
	// 3#~8#.
	// 478...
	// [right ahead ahead left ahead]
}

// A planner offers the two best routes, and then plans around a closed road.
func Example_routePlanner() {
	const file = `from,to,minutes
Quay,Market,4
Market,Castle,5
Quay,Tunnel,3
Tunnel,Castle,8
Market,Tunnel,7`
	g, err := adjacency.Read[int](strings.NewReader(file), &adjacency.Options{Undirected: true})
	if err != nil {
		panic(err)
	}
	ctx, q := context.Background(), search.Query[string, int]{Starts: []string{"Quay"}, Goals: []string{"Castle"}}
	offered := 0
	for route, err := range search.New(g).Paths(ctx, q) {
		if err != nil {
			panic(err)
		}
		fmt.Println(route.Cost, "minutes:", strings.Join(route.Path, ", "))
		if offered++; offered == 2 {
			break
		}
	}

	q.Reprice = func(from, to string, minutes int) (int, bool) { return minutes, from != "Market" || to != "Castle" }
	detour, err := g.FindQuery(ctx, q)
	fmt.Println("with the castle road closed:", detour.Path, err)
	// Output:
	// 9 minutes: Quay, Market, Castle
	// 11 minutes: Quay, Tunnel, Castle
	// with the castle road closed: [Quay Tunnel Castle] <nil>
}

// With jugs of 3 and 5 litres, measure 4.
func Example_ownPuzzle() {
	type jugs struct{ small, large int }
	type move = search.Move[jugs, string, int]
	puzzle := search.FromMoves(func(j jugs) []move {
		up, down := min(j.small, 5-j.large), min(j.large, 3-j.small)
		return []move{
			{Action: "fill small", To: jugs{3, j.large}, Cost: 1},
			{Action: "fill large", To: jugs{j.small, 5}, Cost: 1},
			{Action: "empty small", To: jugs{0, j.large}, Cost: 1},
			{Action: "empty large", To: jugs{j.small, 0}, Cost: 1},
			{Action: "pour into large", To: jugs{j.small - up, j.large + up}, Cost: 1},
			{Action: "pour into small", To: jugs{j.small + down, j.large - down}, Cost: 1},
		}
	})
	res, err := search.New(puzzle).BFS(context.Background(), search.Query[jugs, int]{
		Starts: []jugs{{}},
		IsGoal: func(j jugs) bool { return j.large == 4 },
	})
	if err != nil {
		panic(err)
	}
	for i, action := range puzzle.Actions(res) {
		fmt.Println(action, res.Path[i+1])
	}
	// Output:
	// fill large {0 5}
	// pour into small {3 2}
	// empty small {0 2}
	// pour into small {2 0}
	// fill large {2 5}
	// pour into small {3 4}
}
