package ch

import (
	"errors"
	"slices"
)

// A ranking is the order in which nodes are contracted.
type ranking struct {
	order []int32 // the nodes, lowest rank first
	ranks []int32 // by node
	core  int32   // the first rank that is not contracted
}

var errNotAnOrder = errors.New("its order is not one of the nodes")

// newRanking returns the ranking of the nodes 0 to len(order)-1 in the given order.
func newRanking(order []int32, core int32) (ranking, error) {
	if core < 0 || int(core) > len(order) {
		return ranking{}, errNotAnOrder
	}
	ranks := slices.Repeat([]int32{none}, len(order))
	for rank, node := range order {
		if node < 0 || int(node) >= len(order) || ranks[node] != none {
			return ranking{}, errNotAnOrder
		}
		ranks[node] = int32(rank)
	}
	return ranking{order: order, ranks: ranks, core: core}, nil
}

// anchors holds, for each node, the highest number among it and the nodes that climb to it.
// Sorting by that keeps every node below those that it climbs to, and so changes no path. But it
// brings them together in memory, which spares a query most of its cache misses.
type anchors []int32

func newAnchors(nodes int32) anchors {
	a := make(anchors, nodes)
	for node := range nodes {
		a[node] = node
	}
	return a
}

// link notes an arc between two nodes. It must be called in order of the lower one's rank.
func (a anchors) link(lower, upper int32) { a[upper] = max(a[upper], a[lower]) }

// cluster sorts an order by anchor, stably and by counting. It leaves the highest nodes where
// they are, since most queries visit them and they are best kept together.
func (a anchors) cluster(order []int32) {
	const topShare = 128 // one node in so many stays
	low := order[:len(order)-len(order)/topShare]
	next := make([]int32, len(a)+1)
	for _, node := range low {
		next[a[node]+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	for _, node := range slices.Clone(low) {
		low[next[a[node]]] = node
		next[a[node]]++
	}
}
