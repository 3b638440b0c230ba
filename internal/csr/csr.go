// Package csr is an explicit graph of the nodes 0 … n-1 in compressed sparse
// rows: one array of edges, ordered by the node they leave.
package csr

import (
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/pathfinder/pathfinder/search"
)

// MaxEdges is the most edges that a Graph can hold.
const MaxEdges = math.MaxInt32

// An Arc is an edge with both its ends.
type Arc[C search.Cost] struct {
	From, To int32
	Cost     C
}

// A Graph is immutable, and a search.Numbered graph of its own numbers.
type Graph[C search.Cost] struct {
	First []int32 // the edges of node i are Edges[First[i]:First[i+1]]
	Edges []search.Edge[int32, C]
}

// New sorts arcs, which it reads twice, into a graph of n nodes. Each node's
// edges keep their order.
func New[C search.Cost](n int, arcs iter.Seq[Arc[C]]) *Graph[C] {
	// A counting sort. While edges are placed, first[i+1] is the next free position of
	// node i, so that it ends as the first position of node i+1.
	first := make([]int32, n+2)
	for a := range arcs {
		first[a.From+2]++
	}
	for i := range n {
		first[i+2] += first[i+1]
	}
	edges := make([]search.Edge[int32, C], first[n+1])
	for a := range arcs {
		edges[first[a.From+1]] = search.Edge[int32, C]{To: a.To, Cost: a.Cost}
		first[a.From+1]++
	}
	return &Graph[C]{first[:n+1], edges}
}

// BadCost returns the error for a negative or NaN edge.
func BadCost[N comparable, C search.Cost](from, to N, cost C) error {
	return fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, to, cost)
}

// Transpose returns g with every edge turned around. The edges into a node keep the
// order in which [Graph.Arcs] yields them.
func (g *Graph[C]) Transpose() *Graph[C] {
	transpose, _ := g.TransposeContext(context.Background())
	return transpose
}

// TransposeContext is [Graph.Transpose], unless ctx ends first.
func (g *Graph[C]) TransposeContext(ctx context.Context) (*Graph[C], error) {
	transpose := New(g.Len(), func(yield func(Arc[C]) bool) {
		for a := range g.Arcs() {
			if ctx.Err() != nil || !yield(Arc[C]{From: a.To, To: a.From, Cost: a.Cost}) {
				return
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return transpose, nil
}

// Arcs yields every edge.
func (g *Graph[C]) Arcs() iter.Seq[Arc[C]] {
	return func(yield func(Arc[C]) bool) {
		for from := range int32(g.Len()) {
			for _, e := range g.Out(from) {
				if !yield(Arc[C]{from, e.To, e.Cost}) {
					return
				}
			}
		}
	}
}

// Out returns the edges of a node, for reading only.
func (g *Graph[C]) Out(from int32) []search.Edge[int32, C] {
	return g.Edges[g.First[from]:g.First[from+1]:g.First[from+1]]
}

// Len returns the number of nodes.
func (g *Graph[C]) Len() int { return len(g.First) - 1 }

// Self implements search.Extended.
func (g *Graph[C]) Self() search.Graph[int32, C] { return g }

// Number implements search.Numbered.
func (g *Graph[C]) Number(n int32) (int32, bool) { return n, n >= 0 && int(n) < g.Len() }

// Node implements search.Numbered.
func (g *Graph[C]) Node(number int32) int32 { return number }

// NumberedEdges implements search.Numbered.
func (g *Graph[C]) NumberedEdges(_ []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	return g.Out(from)
}

// AppendEdges implements search.Graph.
func (g *Graph[C]) AppendEdges(dst []search.Edge[int32, C], from int32) []search.Edge[int32, C] {
	return append(dst, g.Out(from)...)
}
