package dissect

import (
	"context"
	"slices"
)

// none stands for no node.
const none int32 = -1

// A Graph is undirected, and has neither self-loops nor parallel edges. Its nodes count from 0.
type Graph struct {
	first    []int // the neighbours of node i are adjacent[first[i]:first[i+1]]
	adjacent []int32
}

// NewGraph returns the graph of the given edges, less self-loops and repeats, in O(V+E).
func NewGraph(ctx context.Context, nodes int32, edges [][2]int32) (*Graph, error) {
	// While the lists are filled, next[i+1] is where the next neighbour of node i goes.
	next := make([]int, int(nodes)+2)
	for i, e := range edges {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		next[e[0]+2]++
		next[e[1]+2]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	all := &Graph{first: next[:nodes+1], adjacent: make([]int32, 2*len(edges))}
	for i, e := range edges {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		for end, node := range e {
			all.adjacent[next[node+1]] = e[1-end]
			next[node+1]++
		}
	}

	g := &Graph{first: make([]int, nodes+1), adjacent: all.adjacent[:0]}
	listedBy := slices.Repeat([]int32{none}, int(nodes))
	for node := range nodes {
		if err := poll(ctx, int(node)); err != nil {
			return nil, err
		}
		for _, other := range all.Neighbours(node) {
			if other != node && listedBy[other] != node {
				listedBy[other] = node
				g.adjacent = append(g.adjacent, other)
			}
		}
		g.first[node+1] = len(g.adjacent)
	}
	return g, nil
}

// Len returns the number of nodes.
func (g *Graph) Len() int32 { return int32(len(g.first) - 1) }

// EdgeCount returns the number of edges.
func (g *Graph) EdgeCount() int { return len(g.adjacent) / 2 }

// Neighbours returns the nodes that a node is joined to, for reading only.
func (g *Graph) Neighbours(node int32) []int32 { return g.adjacent[g.first[node]:g.first[node+1]] }

// hopsFrom returns the number of edges from a node to each other in a connected graph.
func (g *Graph) hopsFrom(ctx context.Context, source int32) ([]int32, error) {
	hops := slices.Repeat([]int32{none}, int(g.Len()))
	hops[source] = 0
	queue := append(make([]int32, 0, g.Len()), source)
	for i := 0; i < len(queue); i++ {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		node := queue[i]
		for _, other := range g.Neighbours(node) {
			if hops[other] == none {
				hops[other] = hops[node] + 1
				queue = append(queue, other)
			}
		}
	}
	return hops, nil
}

// poll returns the context's error on every 4,096th step of a loop, the first included.
func poll(ctx context.Context, step int) error {
	if step&4095 != 0 {
		return nil
	}
	return ctx.Err()
}
