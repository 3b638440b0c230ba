// Adventure walks a round character through a room, to wherever the player clicks.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/search"
)

const (
	radius = 0.4 // of the character, in metres
	stride = 0.1 // how far it walks in a frame
)

// A game is a floor, its furniture and a character.
type game struct {
	floor, furniture []navmesh.Polygon
	mesh             *navmesh.Mesh
	hero             navmesh.Point
}

func box(left, top, right, bottom float64) navmesh.Polygon {
	return navmesh.Polygon{{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}}
}

// put adds furniture. A mesh never changes, so that means a new one.
func (g *game) put(ctx context.Context, furniture ...navmesh.Polygon) (err error) {
	g.furniture = append(g.furniture, furniture...)
	g.mesh, err = navmesh.Build(ctx, g.floor, g.furniture, &navmesh.Options{Radius: radius})
	return err
}

// click walks the character to the nearest spot at which it fits.
func (g *game) click(ctx context.Context, at navmesh.Point) error {
	start, hasStart := g.mesh.NearestOpen(g.hero) // in case new furniture stands on its toes
	goal, hasGoal := g.mesh.NearestOpen(at)
	if !hasStart || !hasGoal {
		return errors.New("the character fits nowhere")
	}
	res, err := g.mesh.Find(ctx, start, goal)
	if errors.Is(err, search.ErrNoPath) {
		fmt.Printf("click at %v: there is no way through\n", at)
		return nil
	}
	if err != nil {
		return err
	}
	frames := 0
	for path := res.Path; len(path) > 0; frames++ {
		path = g.walk(path)
	}
	fmt.Printf("click at %v: walks %.2f m in %d frames, to (%.1f,%.1f)\n", at, res.Cost, frames, g.hero.X, g.hero.Y)
	return nil
}

// walk moves the character one frame along a path, and returns the points that are still ahead.
func (g *game) walk(path []navmesh.Point) []navmesh.Point {
	for left := stride; len(path) > 0; path = path[1:] {
		dx, dy := path[0].X-g.hero.X, path[0].Y-g.hero.Y
		length := math.Hypot(dx, dy)
		if length > left {
			g.hero.X += dx * left / length
			g.hero.Y += dy * left / length
			break
		}
		g.hero = path[0]
		left -= length
	}
	return path
}

func run(ctx context.Context) error {
	// A hall, a doorway and a study, which overlap.
	g := &game{
		floor: []navmesh.Polygon{box(0, 0, 8, 6), box(7, 4, 10, 5.2), box(9, 0, 13, 6)},
		hero:  navmesh.Point{X: 1, Y: 1},
	}
	table := navmesh.Polygon{{{X: 3, Y: 3}, {X: 5, Y: 1}, {X: 6, Y: 2}, {X: 4, Y: 4}}}
	if err := g.put(ctx, table, box(10.5, 0, 13, 1)); err != nil {
		return err
	}
	desk, hearth := navmesh.Point{X: 12, Y: 0.5}, navmesh.Point{X: 1, Y: 5}
	if err := errors.Join(g.click(ctx, desk), g.click(ctx, hearth)); err != nil {
		return err
	}

	fmt.Println("a crate leaves 0.7 m of the doorway")
	if err := g.put(ctx, box(8.2, 3.8, 8.8, 4.5)); err != nil {
		return err
	}
	return g.click(ctx, desk)
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}
