package csr

import (
	"context"
	"math"
)

// Components numbers the strongly connected components from 0, so that no edge
// leads to a higher number. It is Tarjan's algorithm (1972) with an explicit
// stack, in O(V+E). It stops if ctx ends.
func (g *Graph) Components(ctx context.Context) (component []int32, count int, err error) {
	t := tarjan{graph: g, low: make([]int32, g.Len()), component: make([]int32, g.Len())}
	for root := range int32(g.Len()) {
		if t.low[root] == unvisited {
			t.enter(root)
		}
		for len(t.path) > 0 {
			if err := ctx.Err(); err != nil {
				return nil, 0, err
			}
			t.step()
		}
	}
	return t.component, int(t.count), nil
}

// These are the values of tarjan.low that are not a time of visit.
const (
	unvisited = 0
	assigned  = math.MaxInt32 // the node has its component, so it lowers no other
)

// tarjan is the state of the depth-first search for components.
type tarjan struct {
	graph     *Graph
	path      []frame // from the root to the current node
	pending   []int32 // visited nodes that have no component yet
	low       []int32 // the earliest visit to a pending node that each node is known to reach
	clock     int32   // how many nodes have been visited
	component []int32
	count     int32
}

// A frame is a node on the path of the search.
type frame struct {
	node      int32
	visitedAt int32
	nextEdge  int32
}

func (t *tarjan) enter(node int32) {
	t.clock++
	t.low[node] = t.clock
	t.path = append(t.path, frame{node: node, visitedAt: t.clock, nextEdge: t.graph.First[node]})
	t.pending = append(t.pending, node)
}

// step enters the next unvisited neighbour of the current node, or leaves that node
// if it has none.
func (t *tarjan) step() {
	top := &t.path[len(t.path)-1]
	for ; top.nextEdge < t.graph.First[top.node+1]; top.nextEdge++ {
		to := t.graph.Edges[top.nextEdge].To
		if t.low[to] == unvisited {
			t.enter(to) // this edge is looked at again when the search comes back
			return
		}
		t.low[top.node] = min(t.low[top.node], t.low[to])
	}
	if t.low[top.node] == top.visitedAt {
		t.closeComponent(top.node)
	}
	t.path = t.path[:len(t.path)-1]
}

// closeComponent makes a component of root and the pending nodes visited after it.
func (t *tarjan) closeComponent(root int32) {
	for t.low[root] != assigned {
		node := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		t.low[node] = assigned
		t.component[node] = t.count
	}
	t.count++
}
