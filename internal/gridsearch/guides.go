package gridsearch

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// A guide gives the estimates on one floor: the cost of the cheapest way to a goal if no floor had walls
// or dear terrain. That is consistent, however cheap the links are.
type guide struct {
	goals
	beacons []beacon
	ceiling units // on every estimate

	isDirect bool // whether there is one goal and no beacon, so that direct gives the estimate
	onlyGoal spot
}

// A beacon is the start of a link that shortens the way to a goal, and the estimate from there.
type beacon struct {
	at   spot
	cost units
}

const (
	// unbounded is the ceiling of a floor that has none.
	unbounded units = math.MaxUint64

	// maxBeacons bounds the time of an estimate. The cost of the next beacon becomes the floor's ceiling.
	maxBeacons = 32
)

func (g *guide) estimate(from spot) units {
	if g.isDirect {
		return g.direct(from)
	}
	least := g.ceiling
	for _, b := range g.beacons {
		least = min(least, b.cost+g.between(from, b.at))
	}
	return g.nearest(from, least)
}

// direct is small enough to be inlined.
func (g *guide) direct(from spot) units { return g.between(from, g.onlyGoal) }

// leadsNowhere reports whether no link leads from the floor toward a goal, and it has none of its own.
func (g *guide) leadsNowhere() bool {
	return len(g.spots) == 0 && len(g.beacons) == 0 && g.ceiling == unbounded
}

// guides holds the guide of each floor.
type guides struct {
	byFloor []guide
	goals   int // on all the floors

	// Memory for placeBeacons.
	byLink []units // the estimate from its start that it has to beat
	open   pq.Heap[int32]
}

// reset readies the guides for a world whose prices are up to date, with no goals.
func (g *guides) reset(w *world.World) {
	g.byFloor = slices.Grow(g.byFloor[:0], len(w.Floors))[:len(w.Floors)]
	g.goals = 0
	for i, f := range w.Floors {
		guide := &g.byFloor[i]
		guide.metric = metricOf(f.Map)
		guide.spots = guide.spots[:0]
		guide.beacons = guide.beacons[:0]
	}
}

func (g *guides) addGoal(p world.Place) {
	guide := &g.byFloor[p.Floor]
	guide.spots = append(guide.spots, p.Spot)
	g.goals++
}

func (g *guides) estimate(from world.Place) units { return g.byFloor[from.Floor].estimate(from.Spot) }

// aim prepares the estimates, once the goals are added. If there are none, every estimate is 0.
func (g *guides) aim(ctx context.Context, v world.View) error {
	for i := range g.byFloor {
		guide := &g.byFloor[i]
		guide.index()
		guide.ceiling = unbounded
		guide.isDirect = len(guide.spots) == 1
		if guide.isDirect {
			guide.onlyGoal = guide.spots[0]
		}
		if g.goals == 0 {
			guide.ceiling = 0
		}
	}
	if len(v.Links) == 0 {
		return nil
	}
	return g.placeBeacons(ctx, v)
}

// placeBeacons runs Dijkstra's algorithm over the links, back from the goals. A link that does not lower the
// estimate at its own start lowers none, and is passed over. It takes O(maxBeacons × links × log links).
func (g *guides) placeBeacons(ctx context.Context, v world.View) error {
	g.open.Reset()
	g.byLink = g.byLink[:0]
	for i, l := range v.Links {
		if err := pollInLoop(ctx, i); err != nil {
			return err
		}
		g.byLink = append(g.byLink, g.estimate(l.From))
		g.offer(v, l, g.estimate(l.To))
	}
	for i := 0; g.open.Len() > 0; i++ {
		if err := pollInLoop(ctx, i); err != nil {
			return err
		}
		item := g.open.Pop()
		if l := v.Links[item.Value]; item.Key == g.byLink[item.Value] && item.Key < g.estimate(l.From) && v.CanTake(l) {
			g.addBeacon(v, l.From, item.Key)
		}
	}
	return nil
}

func (g *guides) addBeacon(v world.View, at world.Place, cost units) {
	guide := &g.byFloor[at.Floor]
	guide.isDirect = false
	if len(guide.beacons) < maxBeacons {
		guide.beacons = append(guide.beacons, beacon{at: at.Spot, cost: cost})
	} else {
		guide.ceiling = cost
	}
	for _, l := range v.Floors[at.Floor].Arrivals {
		g.offer(v, l, min(cost+guide.between(l.To.Spot, at.Spot), guide.ceiling))
	}
}

// offer opens a link, given an estimate from its end.
func (g *guides) offer(v world.View, l *world.Link, onward units) {
	if onward >= g.byLink[l.Index] {
		return
	}
	if cost := min(v.Prices.UnitsOf(l)+onward, terrain.MaxUnits+1); cost < g.byLink[l.Index] {
		g.byLink[l.Index] = cost
		g.open.Push(pq.Item[int32]{Key: cost, Value: int32(l.Index)})
	}
}
