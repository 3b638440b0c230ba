// Package dag holds the paths that lead from node 0 to some ends. It sorts and counts them, if they
// have no cycle.
package dag

import (
	"math/big"
	"slices"
)

// An Arc joins two nodes.
type Arc struct {
	From, To int32
	Edge     int // the caller's number for it
}

// A Graph is immutable.
type Graph struct {
	Ends      []int32
	Nodes     []int32 // those that lead to an end; if IsAcyclic, each before all that it leads to
	IsAcyclic bool
	Longest   int // the most arcs on a path from node 0, if IsAcyclic

	first []int // the arcs into node i are arcs[first[i]:first[i+1]]
	arcs  []Arc
}

// New returns the graph of some arcs among n nodes, in linear time. No arc may leave an end.
func New(n int, arcs []Arc, ends []int32) *Graph {
	g := &Graph{Ends: ends, first: make([]int, n+1), arcs: make([]Arc, len(arcs))}
	for _, a := range arcs {
		g.first[a.To]++
	}
	for i := range n {
		g.first[i+1] += g.first[i]
	}
	for _, a := range slices.Backward(arcs) {
		g.first[a.To]--
		g.arcs[g.first[a.To]] = a
	}
	g.sort(n)
	return g
}

// Into returns the arcs that lead to a node, in the order given.
func (g *Graph) Into(node int32) []Arc { return g.arcs[g.first[node]:g.first[node+1]] }

// sort finds the nodes that lead to an end, and puts them in order if no cycle forbids it.
func (g *Graph) sort(n int) {
	// Going back from the ends, count the arcs that leave each node.
	leaving := make([]int32, n)
	found := slices.Clone(g.Ends)
	for i := 0; i < len(found); i++ {
		for _, a := range g.Into(found[i]) {
			if leaving[a.From] == 0 {
				found = append(found, a.From)
			}
			leaving[a.From]++
		}
	}

	// Take each node once all that it leads to are taken (Kahn, 1962).
	arcsToEnd := make([]int32, n)
	sorted := slices.Clone(g.Ends)
	for i := 0; i < len(sorted); i++ {
		for _, a := range g.Into(sorted[i]) {
			arcsToEnd[a.From] = max(arcsToEnd[a.From], arcsToEnd[a.To]+1)
			leaving[a.From]--
			if leaving[a.From] == 0 {
				sorted = append(sorted, a.From)
			}
		}
	}
	g.IsAcyclic = len(sorted) == len(found)
	g.Longest = int(arcsToEnd[0])
	g.Nodes = found
	if g.IsAcyclic {
		g.Nodes = sorted
	}
	slices.Reverse(g.Nodes)
}

// Count returns how many paths there are, or false if they are endless.
func (g *Graph) Count() (n *big.Int, finite bool) {
	if !g.IsAcyclic {
		return nil, false
	}
	// Counting back from the ends lets each count go as soon as it has been passed on.
	ways := make([]big.Int, len(g.first)-1)
	for _, end := range g.Ends {
		ways[end].SetInt64(1)
	}
	for _, node := range slices.Backward(g.Nodes) {
		for _, a := range g.Into(node) {
			ways[a.From].Add(&ways[a.From], &ways[node])
		}
		if node != 0 {
			ways[node] = big.Int{}
		}
	}
	return new(big.Int).Set(&ways[0]), true
}
