package engine

import (
	"fmt"
	"slices"
)

// A hop is one node of a path, with the edge that leads to it.
type hop struct {
	slot int32
	edge int32 // its index among the edges of the node before
	cost Cost  // of that edge, or for a start the cost already paid
}

// A route is one way from a start to a node: its last hop, and the route that it extends.
type route struct {
	hop
	total  Cost
	parent int32 // the id of that route, or none
	depth  int32 // in edges
}

// routeOf returns the route that ends where it starts.
func routeOf(start Edge) route {
	return route{hop: hop{slot: start.To, cost: start.Cost}, total: start.Cost, parent: none}
}

// A forest is the routes of an engine, which knows each by an id of its own choosing. One that
// keeps no steps may leave out their edges and depths.
type forest interface {
	route(id int32) route
}

// visitOf describes a route for an observer.
func visitOf(routes forest, id int32) Visit {
	last := routes.route(id)
	v := Visit{Node: last.slot, Parent: last.slot, Cost: last.total, Depth: int(last.depth)}
	if last.parent != none {
		v.Parent = routes.route(last.parent).slot
	}
	return v
}

// hopsTo returns the hops of a route from its start. They are valid until the next call.
func (t *task) hopsTo(routes forest, id int32) []hop {
	hops := t.spares.hops[:0]
	for id != none {
		last := routes.route(id)
		hops = append(hops, last.hop)
		id = last.parent
	}
	slices.Reverse(hops)
	t.spares.hops = hops
	return hops
}

// pathTo returns the path of a route whose edges the engine has kept.
func (t *task) pathTo(routes forest, id int32) ([]Step, error) { return t.addUp(t.hopsTo(routes, id)) }

// addUp returns the path that hops describe. It is valid until the next path is made.
func (t *task) addUp(hops []hop) ([]Step, error) {
	path := t.spares.steps[:0]
	var total Cost
	for _, h := range hops {
		var fits bool
		total, fits = t.Add(total, h.cost)
		if !fits {
			return nil, t.overflowAt(h.slot)
		}
		path = append(path, Step{Slot: h.slot, Edge: h.edge, Total: total})
	}
	t.spares.steps = path
	return path, nil
}

func (t *task) overflowAt(slot int32) error {
	if slot == Pinned {
		return ErrOverflow
	}
	return fmt.Errorf("%w: at %s", ErrOverflow, t.problem.front.Name(slot))
}

// pathOfOne returns the path that begins and ends at a start.
func (t *task) pathOfOne(start int32) ([]Step, error) {
	return t.addUp([]hop{{slot: start, cost: t.problem.startCost(start)}})
}

// pathOfFirstStart is the closest path of a search that has visited nothing. It passes over
// the starts that cost too much to be used, so there may be none.
func (t *task) pathOfFirstStart() ([]Step, error) {
	for _, start := range t.problem.starts {
		if start.Cost <= t.problem.MaxCost {
			return t.pathOfOne(start.To)
		}
	}
	return nil, nil
}

// priceAndAddUp is addUp for hops of which only the slots are known.
func (t *task) priceAndAddUp(hops []hop) ([]Step, error) {
	if err := t.price(hops); err != nil {
		return nil, err
	}
	return t.addUp(hops)
}

// price completes hops by asking the graph for the cheapest edge to each. It serves engines
// that do not keep costs, or whose costs may be stale.
func (t *task) price(hops []hop) error {
	hops[0].cost = t.problem.startCost(hops[0].slot)
	for i := 1; i < len(hops); i++ {
		from, to := hops[i-1].slot, hops[i].slot
		edges, err := t.space.edges(from)
		if err != nil {
			return err
		}
		best := t.cheapestEdge(edges, to)
		if best < 0 {
			return fmt.Errorf("%w: no edge from %s to %s", ErrChanged, t.problem.front.Name(from), t.problem.front.Name(to))
		}
		if t.IsBad(edges[best].Cost) {
			return t.space.badEdge(from, edges[best])
		}
		hops[i] = t.space.hop(best, edges[best])
	}
	return nil
}

// cheapestEdge returns the index of the first cheapest passable edge to a slot, or
// -1. An edge with a bad cost comes before any other.
func (t *task) cheapestEdge(edges []Edge, to int32) int {
	best := -1
	for i, e := range edges {
		if e.To != to || t.IsInf(e.Cost) {
			continue
		}
		if t.IsBad(e.Cost) {
			return i
		}
		if best < 0 || t.Less(e.Cost, edges[best].Cost) {
			best = i
		}
	}
	return best
}
