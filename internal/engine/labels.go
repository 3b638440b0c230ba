package engine

import (
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// measures are those in which one route to a node can be better than another.
type measures struct{ cost, depth bool }

// beats reports whether the first route is better than the second in any of the measures.
func (m measures) beats(cost Cost, depth int32, otherCost Cost, otherDepth int32) bool {
	return m.cost && cost < otherCost || m.depth && depth < otherDepth
}

// A label is one of several routes to a node.
type label struct {
	route
	next  int32 // another label of the same node, or none
	state state
}

// labelled is what a label-setting search knows of a node.
type labelled struct {
	estimate Cost
	latest   int32 // the head of the list of its labels that no other covers, or none
	met      bool  // whether the other fields are set
	closings uint8 // how many of its labels have been closed: 0, 1, or 2 for more
}

// labels holds the routes of a label-setting search.
type labels struct {
	measures measures
	all      []label
	nodes    sparse.Array[labelled]
}

func (ls *labels) reset(m measures) {
	ls.measures = m
	ls.all = ls.all[:0]
	ls.nodes.Reset()
}

func (ls *labels) bytes() int64 { return memory.Of(ls.all) + ls.nodes.Bytes() }

// nodeOf returns what is known of the node at which a label ends.
func (ls *labels) nodeOf(id int32) *labelled { return &ls.nodes.Items[ls.all[id].slot] }

// covers reports whether route a makes route b, to the same node, useless.
func (ls *labels) covers(a, b *route) bool {
	return !ls.measures.beats(b.total, b.depth, a.total, a.depth)
}

// isCovered reports whether a label in the list of its node covers r.
func (ls *labels) isCovered(r *route) bool {
	for id := ls.nodes.Items[r.slot].latest; id != none; id = ls.all[id].next {
		if ls.covers(&ls.all[id].route, r) {
			return true
		}
	}
	return false
}

// latestCovers reports whether the latest label of a slot is as cheap and as shallow as given.
func (ls *labels) latestCovers(slot int32, total Cost, depth int32) bool {
	node := &ls.nodes.Items[slot]
	if !node.met || node.latest == none {
		return false
	}
	latest := &ls.all[node.latest]
	return latest.total <= total && latest.depth <= depth
}

// add stores a route, in no list, and returns its id.
func (ls *labels) add(r *route) int32 {
	ls.all = append(ls.all, label{route: *r})
	return int32(len(ls.all) - 1)
}

// link puts a label first in the list of its node, and discards those that it covers.
func (ls *labels) link(id int32) {
	node := ls.nodeOf(id)
	for link := &node.latest; *link != none; {
		old := &ls.all[*link]
		if ls.covers(&ls.all[id].route, &old.route) {
			old.state = closed
			*link = old.next
		} else {
			link = &old.next
		}
	}
	ls.all[id].next = node.latest
	node.latest = id
}

// unlinkOpen takes the latest label of a node out of its list and returns it, if it is open.
// Otherwise it returns none.
func (ls *labels) unlinkOpen(node *labelled) int32 {
	id := node.latest
	if id == none || ls.all[id].state != open {
		return none
	}
	node.latest = ls.all[id].next
	return id
}

// close closes a label.
func (ls *labels) close(id int32) {
	ls.all[id].state = closed
	node := ls.nodeOf(id)
	node.closings = min(node.closings+1, 2)
}
