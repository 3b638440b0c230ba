package search

import (
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A label is one route to a node: its last hop, and the label that it extends.
type label[C Cost] struct {
	hop[C]
	total  C // the cost of the whole route
	parent int32
	depth  int32
	next   int32 // another label of the same node, or none
	state  state
}

// labelled is what a label-setting search knows of a node.
type labelled[C Cost] struct {
	estimate C
	latest   int32 // the head of the list of its labels that no other covers, or none
	met      bool  // whether the other fields are set
	settled  bool  // whether any of its labels has been closed
}

// labels holds the routes of a label-setting search.
type labels[C Cost] struct {
	byCost, byDepth bool // the measures in which a route can beat another
	all             []label[C]
	nodes           sparse.Array[labelled[C]]
}

func (ls *labels[C]) reset(byCost, byDepth bool) {
	ls.byCost = byCost
	ls.byDepth = byDepth
	ls.all = ls.all[:0]
	ls.nodes.Reset()
}

func (ls *labels[C]) bytes() int64 { return memory.Of(ls.all) + ls.nodes.Bytes() }

// reached reports whether a slot has a label, or an estimate that prunes it.
func (ls *labels[C]) reached(slot int32) bool {
	if int(slot) >= len(ls.nodes.Items) {
		return false
	}
	node := &ls.nodes.Items[slot]
	return node.met && (node.latest != none || num.IsInf(node.estimate))
}

// covers reports whether route a makes route b, to the same node, useless.
func (ls *labels[C]) covers(a, b *label[C]) bool {
	return (!ls.byCost || a.total <= b.total) && (!ls.byDepth || a.depth <= b.depth)
}

// isCovered reports whether a label in the list of its node covers route.
func (ls *labels[C]) isCovered(route *label[C]) bool {
	for id := ls.nodes.Items[route.slot].latest; id != none; id = ls.all[id].next {
		if ls.covers(&ls.all[id], route) {
			return true
		}
	}
	return false
}

// latestCovers reports whether the latest label of a slot is as cheap and as shallow as given.
func (ls *labels[C]) latestCovers(slot int32, total C, depth int32) bool {
	node := &ls.nodes.Items[slot]
	if !node.met || node.latest == none {
		return false
	}
	latest := &ls.all[node.latest]
	return latest.total <= total && latest.depth <= depth
}

// add stores a route, in no list, and returns its id.
func (ls *labels[C]) add(route label[C]) int32 {
	ls.all = append(ls.all, route)
	return int32(len(ls.all) - 1)
}

// link puts a label first in the list of its node, and discards those that it covers.
func (ls *labels[C]) link(id int32) {
	route := &ls.all[id]
	node := &ls.nodes.Items[route.slot]
	for link := &node.latest; *link != none; {
		old := &ls.all[*link]
		if ls.covers(route, old) {
			old.state = closed
			*link = old.next
		} else {
			link = &old.next
		}
	}
	route.next = node.latest
	node.latest = id
}

// oust is link for a search that keeps one label open at each node. It returns the
// label that thereby loses its place and must be put off, or none.
func (ls *labels[C]) oust(id int32) int32 {
	node := &ls.nodes.Items[ls.all[id].slot]
	ousted := node.latest
	if ousted != none && ls.all[ousted].state == open {
		ls.all[ousted].state = postponed
		node.latest = ls.all[ousted].next
	} else {
		ousted = none
	}
	ls.link(id)
	return ousted
}

// amendByParallelEdge reports whether route differs from its node's latest label only
// by a parallel edge. If so, that label keeps the cheaper edge.
func (ls *labels[C]) amendByParallelEdge(route label[C]) bool {
	latest := ls.nodes.Items[route.slot].latest
	if latest == none || ls.all[latest].parent != route.parent {
		return false
	}
	if old := &ls.all[latest]; route.cost < old.cost {
		old.hop = route.hop
		old.total = route.total
	}
	return true
}

// close closes a label, and reports whether it is the first of its node.
func (ls *labels[C]) close(id int32) (first bool) {
	route := &ls.all[id]
	route.state = closed
	node := &ls.nodes.Items[route.slot]
	first = !node.settled
	node.settled = true
	return first
}
