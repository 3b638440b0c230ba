package agents

import (
	"context"
	"math"
	"slices"
)

// none is no node, or no agent.
const none int32 = -1

// A source is a caller's graph as a front presents it.
type source interface {
	// len returns how many nodes have numbers so far.
	len() int
	// appendNeighbours appends the nodes to which edges lead, and numbers the new ones.
	appendNeighbours(dst []int32, node int32) ([]int32, error)
	// grow makes room for more nodes, unless ctx ends first.
	grow(ctx context.Context)
	// bytes returns the memory that the nodes take.
	bytes() int64
	// name returns a node as an error should show it.
	name(node int32) string
}

// rows list some nodes for each node, in one array.
type rows struct {
	ends  []int32 // the row of node i is nodes[ends[i]:ends[i+1]]
	nodes []int32
}

func (r *rows) of(node int32) []int32 { return r.nodes[r.ends[node]:r.ends[node+1]] }

// A network is a copy of a graph without its costs, loops and parallel edges.
//
// It is made by explore and then reverse. If a limit stops either, another call goes on from there.
type network struct {
	source   source
	out, in  rows  // the other ends of each node's edges
	reversed int32 // how many nodes' edges have been put in the rows of in
}

func newNetwork(s source) *network { return &network{source: s, out: rows{ends: []int32{0}}} }

// len returns the number of nodes that have been copied.
func (n *network) len() int { return len(n.out.ends) - 1 }

// joins reports whether an edge leads from one node to another.
func (n *network) joins(from, to int32) bool { return slices.Contains(n.out.of(from), to) }

// explore copies the edges that leave each node that is new, until it finds no more.
func (n *network) explore(m *meter) error {
	const checkEvery = 256 // nodes and edges
	var listed []int32
	var listedBy []int32 // by node: 1 more than the last node that had an edge to it
	unchecked := checkEvery
	for node := int32(n.len()); int(node) < n.source.len(); node++ {
		err := m.Poll() // the graph may be slow
		if err == nil && unchecked >= checkEvery {
			unchecked = 0
			err = n.check(m)
		}
		if err == nil {
			listed, err = n.source.appendNeighbours(listed[:0], node)
		}
		if err != nil {
			return err
		}
		unchecked += 1 + len(listed)
		listedBy = lengthen(listedBy, n.source.len())
		for _, to := range listed {
			if to != node && listedBy[to] != node+1 {
				listedBy[to] = node + 1
				n.out.nodes = append(n.out.nodes, to)
			}
		}
		n.out.ends = append(n.out.ends, int32(len(n.out.nodes)))
	}
	return nil
}

// check returns why the network may not grow, or nil.
func (n *network) check(m *meter) error {
	const most = 1 << 30 // leaves room below the largest int32
	if n.source.len() > most || len(n.out.nodes) > most {
		return m.CheckMemory(math.MaxInt64)
	}
	n.source.grow(m.Ctx)
	return m.check(n.bytes())
}

// bytes returns the memory of the network and its source, with what the engines keep for each node.
func (n *network) bytes() int64 {
	const perNode, perEdge = 48, 12
	return n.source.bytes() + perNode*int64(n.source.len()) + perEdge*int64(len(n.out.nodes))
}

// reverse lists the edges that enter each node, by a counting sort.
func (n *network) reverse(m *meter) error {
	// While edges are placed, in.ends[i+1] is the next free position in the row of node i.
	if len(n.in.ends) != n.len()+1 {
		ends := make([]int32, n.len()+2)
		for _, to := range n.out.nodes {
			ends[to+2]++
		}
		for i := range n.len() {
			ends[i+2] += ends[i+1]
		}
		n.in = rows{ends: ends[:n.len()+1], nodes: make([]int32, len(n.out.nodes))}
		n.reversed = 0
	}
	for ; int(n.reversed) < n.len(); n.reversed++ {
		if err := m.PollInLoop(int(n.reversed)); err != nil {
			return err
		}
		for _, to := range n.out.of(n.reversed) {
			n.in.nodes[n.in.ends[to+1]] = n.reversed
			n.in.ends[to+1]++
		}
	}
	return nil
}

// lengthen adds zeros to s until it has at least n elements.
func lengthen[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}
