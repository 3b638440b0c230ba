package agents

import (
	"context"
	"math"
	"slices"
)

// These are the parts of the price of an edge. An empty one costs freePrice, and each route
// adds to that.
const (
	freePrice     = 8
	oncomingPrice = 4 // for a route that takes the edge the other way
	crowdPrice    = 1 // for a route through the node that it leads to
	dearestPrice  = 1023
)

// traffic counts the routes that agents mean to take, and prices each edge by the agents that one
// would meet there (Chen et al., 2024). Tables of those prices sort agents into one-way lanes.
//
// A route is not stored. It is the steepest way down a table from some node, so it can be
// traced again for as long as neither the table nor the network changes.
type traffic struct {
	net      *network
	entering []int32 // by node: the routes that enter it
	oncoming []int32 // by index in net.in.nodes: the routes that take the edge the other way

	dearest int32 // the most that an edge costs, so that no sum overflows

	// The rest serves measure. Its queue is a ring of lists, one for each price (Dial, 1969).
	filling *table   // the table that it has begun and not finished, or nil
	price   uint32   // of the next list
	popped  int      // entries
	least   []uint32 // by node: the least price so far
	ring    [dearestPrice + 1]int32
	entries []entry
}

// An entry is a node in a list.
type entry struct{ node, next int32 }

// reset forgets all routes, and takes up a network.
func (t *traffic) reset(net *network) {
	t.net = net
	t.filling = nil
	t.dearest = int32(min(dearestPrice, math.MaxInt32/net.len()))
	t.entering = lengthen(t.entering[:0], net.len())
	t.oncoming = lengthen(t.oncoming[:0], len(net.in.nodes))
	t.least = lengthen(t.least, net.len())
	t.entries = slices.Grow(t.entries[:0], 2*net.len())
}

// count adds n to the counts along the route from a node, and returns where that ends.
func (t *traffic) count(down *table, node, n int32) int32 {
	for next := down.downFrom(t.net, node); next != none; next = down.downFrom(t.net, node) {
		t.entering[next] += n
		if i := slices.Index(t.net.in.of(node), next); i >= 0 {
			t.oncoming[int(t.net.in.ends[node])+i] += n
		}
		node = next
	}
	return node
}

// measure fills a table with the price of the cheapest way to a goal, by Dijkstra's algorithm.
// If ctx ends first, and the next call is for the same table and goal, that goes on from there.
func (t *traffic) measure(ctx context.Context, into *table, goal int32) error {
	const pollEvery = 4096 // entries
	if t.filling != into || t.entries[0].node != goal {
		t.begin(into, goal)
	}
	for pollAt := t.popped; t.popped < len(t.entries); t.price++ {
		if t.popped >= pollAt {
			pollAt = t.popped + pollEvery
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		list := &t.ring[t.price%(dearestPrice+1)]
		for i := *list; i != none; i = t.entries[i].next {
			t.popped++
			if node := t.entries[i].node; t.least[node] == t.price {
				into.set(node, t.price)
				t.relax(node)
			}
		}
		*list = none
	}
	t.filling = nil
	return nil
}

func (t *traffic) begin(into *table, goal int32) {
	into.reset(t.net.len())
	for node := range t.least {
		t.least[node] = unreachable
	}
	for i := range t.ring {
		t.ring[i] = none
	}
	t.filling = into
	t.price = 0
	t.popped = 0
	t.entries = t.entries[:0]
	t.push(goal, 0)
}

// relax offers the way through a node, which has just been popped, to those that lead to it.
func (t *traffic) relax(node int32) {
	oncoming := t.oncoming[t.net.in.ends[node]:]
	crowded := freePrice + crowdPrice*t.entering[node]
	for i, from := range t.net.in.of(node) {
		price := t.price + uint32(min(crowded+oncomingPrice*oncoming[i], t.dearest))
		if price < t.least[from] {
			t.push(from, price)
		}
	}
}

func (t *traffic) push(node int32, price uint32) {
	list := &t.ring[price%(dearestPrice+1)]
	t.least[node] = price
	t.entries = append(t.entries, entry{node: node, next: *list})
	*list = int32(len(t.entries) - 1)
}
