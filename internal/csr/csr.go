// Package csr is an explicit graph of the nodes 0 … n-1 in compressed sparse rows: one array
// of edges, ordered by the node they leave. The engines read that array as it is.
package csr

import (
	"context"
	"iter"
	"math"
	"reflect"

	"github.com/pathfinder/pathfinder/internal/num"
)

// MaxEdges is the most edges that a Graph can hold.
const MaxEdges = math.MaxInt32

// An Arc is an edge with both its ends.
type Arc struct {
	From, To int32
	Cost     num.Wide
}

// An Edge leads to a node.
type Edge struct {
	To   int32
	Cost num.Wide
}

// A Graph is immutable once it is made.
type Graph struct {
	First   []int32 // the edges of node i are Edges[First[i]:First[i+1]]
	Edges   []Edge
	Dearest num.Wide // the greatest of their costs, which tells a search whether it must check each
	// Targets, unless it is nil, repeats the To of each edge. BFS needs no more, and so reads
	// a quarter of the memory.
	Targets []int32
	Origins *Origins // if it is a turn graph
}

// Origins say for what the nodes and edges of a turn graph stand. Several may stand for the same.
type Origins struct {
	Junctions []int32 // by node; each is less than the number of nodes
	Roads     []int32 // by edge, or -1 if it drives along none; the two ways of a road differ
}

// New sorts arcs, which it reads twice, into a graph of n nodes. Each node's
// edges keep their order.
func New(n int, arcs iter.Seq[Arc]) *Graph {
	// A counting sort. While edges are placed, first[i+1] is the next free position of
	// node i, so that it ends as the first position of node i+1.
	first := make([]int32, n+2)
	for a := range arcs {
		first[a.From+2]++
	}
	for i := range n {
		first[i+2] += first[i+1]
	}
	g := &Graph{First: first[:n+1], Edges: make([]Edge, first[n+1])}
	for a := range arcs {
		g.Edges[first[a.From+1]] = Edge{To: a.To, Cost: a.Cost}
		g.Dearest = max(g.Dearest, a.Cost)
		first[a.From+1]++
	}
	return g
}

// WithRoom returns a graph of no nodes, to be made a row at a time by AddEdge and EndRow.
func WithRoom(nodes, edges int) *Graph {
	return &Graph{First: make([]int32, 1, nodes+1), Edges: make([]Edge, 0, edges)}
}

// AddEdge adds an edge to the row of the next node.
func (g *Graph) AddEdge(to int32, cost num.Wide) {
	g.Edges = append(g.Edges, Edge{To: to, Cost: cost})
	g.Dearest = max(g.Dearest, cost)
}

// EndRow adds the next node, with the edges that were added since the last.
func (g *Graph) EndRow() { g.First = append(g.First, int32(len(g.Edges))) }

// Len returns the number of nodes.
func (g *Graph) Len() int { return max(len(g.First)-1, 0) }

// Out returns the edges of a node, for reading only.
func (g *Graph) Out(from int32) []Edge { return g.Edges[g.First[from]:g.First[from+1]] }

// ListTargets fills Targets.
func (g *Graph) ListTargets() {
	g.Targets = make([]int32, len(g.Edges))
	for i, e := range g.Edges {
		g.Targets[i] = e.To
	}
}

// Arcs yields every edge.
func (g *Graph) Arcs() iter.Seq[Arc] {
	return func(yield func(Arc) bool) {
		for from := range int32(g.Len()) {
			for _, e := range g.Out(from) {
				if !yield(Arc{from, e.To, e.Cost}) {
					return
				}
			}
		}
	}
}

// Transpose returns g with every edge turned around, unless ctx ends first. The edges into
// a node keep the order in which [Graph.Arcs] yields them.
func (g *Graph) Transpose(ctx context.Context) (*Graph, error) {
	transpose := New(g.Len(), func(yield func(Arc) bool) {
		for a := range g.Arcs() {
			if ctx.Err() != nil || !yield(Arc{From: a.To, To: a.From, Cost: a.Cost}) {
				return
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return transpose, nil
}

// A Holder is embedded in a search.Numbered graph to let the engines read that graph's edges from a
// Graph. It adds nothing to the exported API of the type that embeds it.
type Holder struct {
	rows  *Graph
	owner reflect.Type
}

// Hold returns the Holder of rows for a graph of the given type. It points into no such graph,
// so one may be copied or overwritten.
func Hold(rows Graph, owner reflect.Type) Holder { return Holder{rows: &rows, owner: owner} }

func (h Holder) holder() Holder { return h }

// HeldBy returns the rows that a graph holds, or nil. A type that merely embeds such a graph holds
// none, as it may list other edges.
func HeldBy(graph interface{ Len() int }) *Graph {
	if held, ok := graph.(interface{ holder() Holder }); ok && held.holder().owner == reflect.TypeOf(graph) {
		return held.holder().rows
	}
	return nil
}
