package workload

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/replan"
)

// A Walk is the way of an agent through a map that it does not know. The agent takes every
// cell for open until it has seen it. The walk is recorded, so that every contender answers
// the same queries however it breaks ties.
type Walk struct {
	Size  image.Point
	Goal  image.Point
	Stops []Stop
}

// A Stop is a place at which the agent plans.
type Stop struct {
	At    image.Point
	Walls []image.Point // first seen there
}

// sight is how many cells an agent sees in each direction.
const sight = 2

// Walks returns a walk for each of n queries spread over a Moving AI map's scenario file.
func Walks(tb testing.TB, name string, n int) []Walk {
	world, pairs := Grid(tb, name, grid.Strict, n)
	walks := make([]Walk, n)
	for i, pair := range pairs {
		walks[i] = record(tb, world, pair[0], pair[1])
	}
	return walks
}

// record walks from start to goal as a planner directs, and stops at every cell.
func record(tb testing.TB, world *grid.Grid, start, goal image.Point) Walk {
	w := Walk{Size: world.Bounds().Max, Goal: goal}
	known := w.Blank(tb)
	planner := replan.New(known, goal, nil)
	for at := start; at != goal; {
		stop := Stop{At: at}
		for _, p := range Around(nil, at, sight) {
			if math.IsInf(world.Cost(p), 1) && !math.IsInf(known.Cost(p), 1) {
				stop.Walls = append(stop.Walls, p)
				planner.Changed(Around(nil, p, 1)...)
			}
		}
		stop.draw(tb, known, '@')
		w.Stops = append(w.Stops, stop)
		at = testkit.Must(planner.Find(tb.Context(), at))(tb).Path[1]
	}
	return w
}

// AtWalls returns the walks of an agent that plans again only where it sees a new wall.
func AtWalls(walks []Walk) []Walk {
	fewer := slices.Clone(walks)
	for i, w := range walks {
		fewer[i].Stops = nil
		for j, stop := range w.Stops {
			if j == 0 || len(stop.Walls) > 0 {
				fewer[i].Stops = append(fewer[i].Stops, stop)
			}
		}
	}
	return fewer
}

// Around appends the cells within some steps of p, whether or not they are on the map.
func Around(dst []image.Point, p image.Point, steps int) []image.Point {
	for y := -steps; y <= steps; y++ {
		for x := -steps; x <= steps; x++ {
			dst = append(dst, p.Add(image.Pt(x, y)))
		}
	}
	return dst
}

// Blank returns the map as the agent first takes it to be.
func (w Walk) Blank(tb testing.TB) *grid.Grid {
	return testkit.Must(grid.New(w.Size.X, w.Size.Y, grid.Rules{Diagonal: grid.Strict}))(tb)
}

// draw puts a character on the agent's map for each wall of a stop.
func (s Stop) draw(tb testing.TB, known *grid.Grid, char rune) {
	for _, p := range s.Walls {
		if err := known.Set(p, char); err != nil {
			tb.Fatal(err)
		}
	}
}

// A Guide returns the cost of a cheapest path from a stop, whose walls are already on the map.
type Guide func(Stop) float64

// Walker makes a contender whose queries are whole walks, and whose answer is the sum of the
// costs at their stops. It calls begin for each walk, with a blank map.
func Walker(tb testing.TB, name string, walks []Walk, begin func(known *grid.Grid, goal image.Point) Guide) Contender {
	known := walks[0].Blank(tb) // made once, as that would outweigh a short walk
	return Contender{name, func(i int) (sum float64) {
		guide := begin(known, walks[i].Goal)
		for _, stop := range walks[i].Stops {
			stop.draw(tb, known, '@')
			sum += guide(stop)
		}
		for _, stop := range walks[i].Stops {
			stop.draw(tb, known, '.')
		}
		return sum
	}}
}

// Replanner is the [Walker] that uses package replan.
func Replanner(tb testing.TB, walks []Walk) Contender {
	var changed []image.Point
	return Walker(tb, "replan", walks, func(known *grid.Grid, goal image.Point) Guide {
		planner := replan.New(known, goal, nil)
		return func(stop Stop) float64 {
			for _, wall := range stop.Walls {
				changed = Around(changed[:0], wall, 1)
				planner.Changed(changed...)
			}
			return costOf(tb)(planner.Find(tb.Context(), stop.At))
		}
	})
}

// Afresh is the [Walker] that searches anew at each stop, in the way that finder returns.
func Afresh(tb testing.TB, name string, walks []Walk, finder func(*grid.Grid) Finder[image.Point, float64]) Contender {
	return Walker(tb, name, walks, func(known *grid.Grid, goal image.Point) Guide {
		find := finder(known)
		return func(stop Stop) float64 { return costOf(tb)(find(tb.Context(), stop.At, goal)) }
	})
}

// costOf is testkit.Must without its call of Helper, which would show in the timings.
func costOf(tb testing.TB) func(search.Result[image.Point, float64], error) float64 {
	return func(res search.Result[image.Point, float64], err error) float64 {
		if err != nil {
			tb.Fatal(err)
		}
		return res.Cost
	}
}
