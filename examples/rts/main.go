// Rts moves the units of a strategy game. There are 300, of two sizes, and they get orders in
// groups, often to go into a wall. Those that stand block the others, and buildings go up and down.
package main

import (
	"context"
	"fmt"
	"image"
	"log"
	"math/rand/v2"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/search"
)

const groups, groupSize = 10, 30

type unit struct {
	size     int
	at, goal image.Point // it stands if they are the same
	path     []image.Point
	step     int // the index in path of its next cell
}

type game struct {
	world   *grid.Grid
	finders map[int]*grid.Finder // by size
	units   [groups * groupSize]unit
	crowd   *crowd
	town    town
	rng     *rand.Rand

	// The queries are kept, as slices and functions made for each would be garbage.
	march, detour search.Query[image.Point, float64]
	work          int // the expansions of this frame
}

func newGame(world *grid.Grid, camp image.Point) *game {
	g := &game{world: world, finders: map[int]*grid.Finder{}, crowd: newCrowd(world.Bounds()), rng: rand.New(rand.NewPCG(1, 2))}
	g.march = search.Query[image.Point, float64]{Starts: make([]image.Point, 1), Goals: make([]image.Point, 1), Closest: true}
	g.detour = g.march
	g.detour.Avoid = g.crowd.blocks
	g.detour.MaxExpanded = 200
	for size := 1; size <= 2; size++ {
		g.finders[size] = world.ForSize(size).NewFinder()
	}
	for i := range g.units {
		size := 1 + i%2
		at, _ := world.ForSize(size).Nearest(camp, g.randomPoint())
		g.units[i] = unit{size: size, at: at, goal: at, path: make([]image.Point, 0, 256)}
		g.crowd.add(&g.units[i], +1)
	}
	return g
}

func (g *game) randomPoint() image.Point {
	return image.Pt(g.rng.IntN(g.world.Bounds().Dx()), g.rng.IntN(g.world.Bounds().Dy()))
}

func (g *game) frame(ctx context.Context, number int) error {
	if number%40 == 0 {
		click := g.randomPoint()
		group := g.units[number/40%groups*groupSize:][:groupSize]
		for i := range group {
			g.update(&group[i], group[i].at, click)
			group[i].path = group[i].path[:0]
		}
	}
	if number%25 == 0 {
		if err := g.town.develop(g.world, g.randomPoint(), g.units[:]); err != nil {
			return err
		}
	}
	g.work = 0
	for i := range g.units {
		if u := &g.units[i]; u.at != u.goal {
			g.move(ctx, u)
		}
	}
	return nil
}

// move makes a unit take its next step, or else look for a way.
func (g *game) move(ctx context.Context, u *unit) {
	g.crowd.mover = u
	switch {
	case u.step >= len(u.path) || !g.world.ForSize(u.size).CanStep(u.at, u.path[u.step]):
		g.plan(ctx, u, g.march, u.goal)
	case g.crowd.blocks(u.path[u.step]):
		g.plan(ctx, u, g.detour, u.path[min(u.step+10, len(u.path)-1)])
	default:
		g.update(u, u.path[u.step], u.goal)
		u.step++
	}
}

// plan gives a unit the first part of a path, if this frame has time left.
func (g *game) plan(ctx context.Context, u *unit, q search.Query[image.Point, float64], to image.Point) {
	const workPerFrame = 2000
	if g.work > workPerFrame {
		return
	}
	q.Starts[0] = u.at
	q.Goals[0] = to
	res, _ := g.finders[u.size].FindQuery(ctx, q) // with Closest, a path comes with any error
	g.work += res.Stats.Expanded
	u.path = append(u.path[:0], res.Path[:min(len(res.Path), cap(u.path))]...)
	u.step = 1
	if len(res.Path) < 2 { // it can get no closer
		g.update(u, u.at, u.at)
	}
}

// update changes a unit's place and goal, and the crowd with them.
func (g *game) update(u *unit, at, goal image.Point) {
	g.crowd.add(u, -1)
	u.at = at
	u.goal = goal
	g.crowd.add(u, +1)
}

func main() {
	world, err := grid.FromFunc(128, 128, grid.Rules{}, landscape)
	if err != nil {
		log.Fatal(err)
	}
	g := newGame(world, image.Pt(0, 0))
	for number := range 1200 {
		if err := g.frame(context.Background(), number); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("of", len(g.units), "units, some are still marching:", g.marching() > 0)
}
