package subgoal

import (
	"image"
	"math"
)

// An end is the start or the goal of a query.
type end struct {
	cell   image.Point
	around []image.Point // the subgoals at which a path from cell can first turn
	bounds []float64     // for each of those, a cost that no path through it is below
	best   int           // the index of the least bound
	links  []link        // to the subgoals whose labels are to be read
}

// A link joins an end to a subgoal.
type link struct {
	cost  float64
	label []entry
}

// survey moves e to a cell, and leaves it with no links. A subgoal has only itself around it.
func (e *end) survey(s *subgoals, cell, otherEnd image.Point) {
	e.cell = cell
	e.links = e.links[:0]
	if s.number(cell) == none {
		e.around = s.appendAround(e.around[:0], cell)
	} else {
		e.around = append(e.around[:0], cell)
	}
	e.bounds = e.bounds[:0]
	e.best = 0
	for i, at := range e.around {
		e.bounds = append(e.bounds, s.metric.cost(cell, at)+s.metric.cost(at, otherEnd))
		if e.bounds[i] < e.bounds[e.best] {
			e.best = i
		}
	}
}

// cheapestNode returns the node of a hub's tree by which e's links reach the hub most cheaply.
func (e *end) cheapestNode(hub int32) int32 {
	least, node := math.Inf(1), int32(none)
	for _, l := range e.links {
		if found, has := l.entry(hub); has && l.cost+found.cost < least {
			least = l.cost + found.cost
			node = found.node
		}
	}
	return node
}

// entries returns the number of entries in the labels of e's links.
func (e *end) entries() int {
	count := 0
	for _, l := range e.links {
		count += len(l.label)
	}
	return count
}

// entry returns the label's entry for a hub. Most paths meet at one of the first few.
func (l link) entry(hub int32) (found entry, has bool) {
	for _, e := range l.label {
		if e.hub >= hub {
			return e, e.hub == hub
		}
	}
	return entry{}, false
}

// meet returns the cheapest meeting by way of l, given the other end's cost to each hub. It
// compares the bits of costs, so that the loop has no branch to mispredict.
func (l link) meet(hubCosts []float64) meeting {
	least, hub := math.Float64bits(math.Inf(1)), int32(none)
	for _, e := range l.label {
		if cost := math.Float64bits(hubCosts[e.hub] + e.cost); cost < least {
			least = cost
			hub = e.hub
		}
	}
	return meeting{cost: l.cost + math.Float64frombits(least), hub: hub}
}
