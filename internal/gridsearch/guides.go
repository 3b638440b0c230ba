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
	horizon *horizon // nil if every link has been weighed

	isDirect bool // whether direct gives the estimate
	onlyGoal spot // if so
}

// A horizon stands in for the links that it would take too long to weigh. No way through them costs less than
// its cost, nor less than the distance to a goal with all the floors laid on top of each other.
type horizon struct {
	cost units
	goals
}

// A beacon is the start of a link that shortens the way to a goal, and the estimate from there.
type beacon struct {
	at   spot
	cost units
}

const (
	// unbounded is the estimate where no way leads to a goal.
	unbounded units = math.MaxUint64

	// maxBeacons bounds the time of an estimate.
	maxBeacons = 32
)

func (g *guide) estimate(from spot) units {
	if g.isDirect {
		return g.direct(from)
	}
	least := g.byBeacons(from)
	if g.horizon == nil {
		return g.nearest(from, least)
	}
	least = g.nearest(from, min(least, g.horizon.cost))
	return max(least, g.horizon.distance(from))
}

func (g *guide) byBeacons(from spot) units {
	least := unbounded
	for _, b := range g.beacons {
		least = min(least, b.cost+g.between(from, b.at))
	}
	return least
}

// guess is an estimate that may be too high, but does not level off at the horizon.
func (g *guide) guess(from spot) units {
	least := g.nearest(from, g.byBeacons(from))
	if least == unbounded && g.horizon != nil {
		return g.horizon.cost + g.horizon.distance(from)
	}
	return least
}

func (h *horizon) distance(from spot) units {
	if len(h.spots) == 0 {
		return 0
	}
	return h.nearest(from, unbounded)
}

// direct returns the cost across an empty floor to the only goal. It is small enough to be inlined.
func (g *guide) direct(from spot) units { return g.between(from, g.onlyGoal) }

// leadsNowhere reports whether no link leads from the floor toward a goal, and it has none of its own.
func (g *guide) leadsNowhere() bool {
	return len(g.spots) == 0 && len(g.beacons) == 0 && g.horizon == nil
}

// guides holds the guide of each floor.
type guides struct {
	byFloor   []guide
	goalCount int // on all the floors
	horizon   horizon

	// Memory for placeBeacons.
	byLink []units // the estimate from its start that it has to beat
	open   pq.Heap[int32]
}

// reset readies the guides for a world whose prices are up to date, with no goals.
func (g *guides) reset(w *world.World) {
	g.byFloor = slices.Grow(g.byFloor[:0], len(w.Floors))[:len(w.Floors)]
	g.goalCount = 0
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
	g.goalCount++
}

func (g *guides) estimate(from world.Place) units { return g.byFloor[from.Floor].estimate(from.Spot) }

// aim prepares the estimates for a search from a place, once the goals are added. If there are none, every
// estimate is 0.
func (g *guides) aim(ctx context.Context, v world.View, start world.Place) error {
	for i := range g.byFloor {
		guide := &g.byFloor[i]
		guide.index()
		guide.horizon = nil
		guide.isDirect = len(guide.spots) == 1
		if guide.isDirect {
			guide.onlyGoal = guide.spots[0]
		}
	}
	if g.goalCount == 0 {
		g.setHorizon(v, 0)
		return nil
	}
	if len(v.Links) == 0 {
		return nil
	}
	return g.placeBeacons(ctx, v, start)
}

// placeBeacons runs Dijkstra's algorithm over the links, back from the goals. A link that does not lower the
// estimate at its own start lowers none, and is passed over. It takes O(maxBeacons × links × log links), but among
// many links it stops once it is well beyond the start.
func (g *guides) placeBeacons(ctx context.Context, v world.View, start world.Place) error {
	const littleWork = 1024 // offers
	work := g.offerLastLinks(v)
	for i := 0; g.open.Len() > 0; i++ {
		if err := pollInLoop(ctx, i); err != nil {
			return err
		}
		item := g.open.Pop()
		l, cost := v.Links[item.Value], item.Key
		guide := &g.byFloor[l.From.Floor]
		if work > littleWork && cost/2 >= g.estimate(start) {
			g.setHorizon(v, cost)
			return nil
		}
		if cost != g.byLink[l.Index] || cost >= guide.estimate(l.From.Spot) || !v.CanTake(l) {
			continue
		}
		if len(guide.beacons) == maxBeacons {
			g.setHorizon(v, cost)
			return nil
		}
		guide.isDirect = false
		guide.beacons = append(guide.beacons, beacon{at: l.From.Spot, cost: cost})
		for _, earlier := range v.Floors[l.From.Floor].Arrivals {
			g.offer(v, earlier, cost+guide.between(earlier.To.Spot, l.From.Spot))
			work++
		}
	}
	return nil
}

// offerLastLinks opens the links that end on a floor with a goal, and returns how many there are.
func (g *guides) offerLastLinks(v world.View) (count int) {
	g.open.Reset()
	g.byLink = resize(g.byLink, len(v.Links))
	for i := range g.byLink {
		g.byLink[i] = unbounded
	}
	for i, f := range v.Floors {
		if len(g.byFloor[i].spots) == 0 {
			continue
		}
		for _, l := range f.Arrivals {
			g.byLink[l.Index] = g.estimate(l.From)
			g.offer(v, l, g.estimate(l.To))
		}
		count += len(f.Arrivals)
	}
	return count
}

// setHorizon gives every floor a horizon at a cost below which all links have been weighed.
func (g *guides) setHorizon(v world.View, cost units) {
	h := &g.horizon
	h.cost = cost
	h.spots = h.spots[:0]
	straight, diagonal := terrain.MaxUnits, terrain.MaxUnits
	for i := range g.byFloor {
		guide := &g.byFloor[i]
		guide.horizon = h
		guide.isDirect = false
		h.spots = append(h.spots, guide.spots...)
		straight = min(straight, guide.straight)
		diagonal = min(diagonal, guide.straight+guide.extra)
	}
	h.index()
	const allowanceForRounding = 1 - 1e-9
	shrink := func(u units) units { return units(float64(u) * v.Prices.LinkShare * allowanceForRounding) }
	h.metric = metric{straight: shrink(straight), extra: shrink(diagonal - straight)}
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
