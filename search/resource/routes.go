package resource

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A route goes one step further than its parent.
type route struct {
	cost   num.Wide
	parent int32
	slot   int32 // where it ends, or finish
	next   int32 // in the list of routes that are kept there, or beaten
}

const (
	// none is the parent of the start, and the end of a list.
	none int32 = -1
	// finish is a node one free step beyond every goal. There the routes to all goals compete.
	finish int32 = -2
	// beaten marks a route that has been put out of its list by one that beats it.
	beaten int32 = -3
)

// A tree holds the routes of a search, and links those that are kept at one node into a list.
type tree struct {
	routes    []route // by id
	dominates dominance
}

// nextID returns the id that add will give.
func (t *tree) nextID() int32 { return int32(len(t.routes)) }

func (t *tree) add(r route) {
	id := len(t.routes)
	t.routes = sparse.Lengthen(t.routes, id+1)
	t.routes[id] = r
}

func (t *tree) stopOf(id int32) stop {
	return stop{id: id, slot: t.routes[id].slot, cost: t.routes[id].cost}
}

// trace returns the stops of a route in order, in the memory of a buffer.
func (t *tree) trace(buffer []stop, id int32) []stop {
	stops := buffer[:0]
	for ; id != none; id = t.routes[id].parent {
		stops = append(stops, t.stopOf(id))
	}
	slices.Reverse(stops)
	return stops
}

// beats reports whether some route of a list beats one with a cost and the label of an id.
func (t *tree) beats(list int32, cost num.Wide, id int32) bool {
	for rival := list; rival != none; rival = t.routes[rival].next {
		if t.dominates(rival, id) && t.routes[rival].cost <= cost {
			return true
		}
	}
	return false
}

// keep puts a route in a list, in place of those whose labels it dominates. They may be cheaper, but
// the routes to come are dearer still, so it beats all that they would (Pulido, Mandow and
// Pérez-de-la-Cruz, 2015). An estimate that is not consistent can upset that, which costs only time.
func (t *tree) keep(list *int32, id int32) {
	r := &t.routes[id]
	for link := list; *link != none; {
		rival := &t.routes[*link]
		if !t.dominates(id, *link) {
			link = &rival.next
			continue
		}
		*link = rival.next
		if r.cost <= rival.cost {
			rival.next = beaten
		}
	}
	r.next = *list
	*list = id
}
