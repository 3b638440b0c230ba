package ch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

var (
	errWrongSize = errors.New("its parts do not add up")
	errNotAnEdge = errors.New("it closes an edge that does not exist")
	errNotACost  = errors.New("an edge has a bad cost")
)

// A permutation renumbers 0 to n-1, and leaves any other number as it is.
type permutation []int32

func (p permutation) of(i int32) int32 {
	if i < 0 || int(i) >= len(p) {
		return i
	}
	return p[i]
}

func (p permutation) inverse() permutation {
	inverse := make(permutation, len(p))
	for i, j := range p {
		inverse[j] = int32(i)
	}
	return inverse
}

// A numbering translates between a network and a saved file. The graph's own numbers may differ
// between releases, so a file counts nodes in the order in which they were added, and edges
// node by node in that order.
type numbering struct {
	nodes, edges           permutation // from the file to the network
	savedNodes, savedEdges permutation // from the network to the file
}

func (net *network[N, C]) savedNumbering() (n numbering) {
	for name := range net.graph.Nodes() {
		node, _ := net.graph.Number(name)
		n.nodes = append(n.nodes, node)
		for edge := net.first[node]; edge < net.first[node+1]; edge++ {
			n.edges = append(n.edges, edge)
		}
	}
	n.savedNodes = n.nodes.inverse()
	n.savedEdges = n.edges.inverse()
	return n
}

// fingerprint hashes all of a graph that a saved file depends on: its edges, but not the names of
// its nodes. A largest cost of 0 leaves out the cost type, and nil costs leave out the costs.
func (net *network[N, C]) fingerprint(n numbering, largest C, costs []C) []byte {
	sum := sha256.New()
	var record [16]byte
	put := func(a, b int32, cost C) {
		binary.LittleEndian.PutUint32(record[0:], uint32(a))
		binary.LittleEndian.PutUint32(record[4:], uint32(b))
		binary.LittleEndian.PutUint64(record[8:], num.Key(cost))
		sum.Write(record[:])
	}
	put(net.nodeCount(), int32(len(net.heads)), largest)
	for _, tail := range n.nodes {
		for edge := net.first[tail]; edge < net.first[tail+1]; edge++ {
			var cost C
			if costs != nil {
				cost = costs[edge]
			}
			put(n.savedNodes[tail], n.savedNodes[net.heads[edge]], cost)
		}
	}
	return sum.Sum(nil)
}

// An encoder appends to the payload of a saved file.
type encoder struct {
	numbering numbering
	data      []byte
}

func (e *encoder) put(n int32)      { e.data = binary.LittleEndian.AppendUint32(e.data, uint32(n)) }
func (e *encoder) putArc(arc int32) { e.put(e.numbering.savedEdges.of(arc)) }

func (e *encoder) putRanking(r ranking) {
	e.put(r.core)
	for _, node := range r.order {
		e.put(e.numbering.savedNodes[node])
	}
}

func encodeMetric[C search.Cost](e *encoder, m *metric[C]) {
	var closed []int32
	for _, edge := range e.numbering.edges {
		e.data = binary.LittleEndian.AppendUint64(e.data, num.Key(m.costs[edge]))
		if m.closed[edge] {
			closed = append(closed, edge)
		}
	}
	e.put(int32(len(closed)))
	for _, edge := range closed {
		e.putArc(edge)
	}
}

// A decoder takes a payload apart. It keeps its first error, and gives zeros past the end.
type decoder struct {
	numbering numbering
	data      []byte // what is left
	err       error
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// skip passes over a prefix, and reports whether it was there.
func (d *decoder) skip(prefix []byte) (found bool) {
	d.data, found = bytes.CutPrefix(d.data, prefix)
	return found
}

func (d *decoder) next() int32 {
	if len(d.data) < 4 {
		d.fail(errWrongSize)
		return 0
	}
	n := binary.LittleEndian.Uint32(d.data)
	d.data = d.data[4:]
	return int32(n)
}

func (d *decoder) nextArc() int32 { return d.numbering.edges.of(d.next()) }

func (d *decoder) nextRanking() ranking {
	core := d.next()
	order := make([]int32, len(d.numbering.nodes))
	for rank := range order {
		order[rank] = d.numbering.nodes.of(d.next())
	}
	r, err := newRanking(order, core)
	d.fail(err)
	return r
}

func decodeMetric[C search.Cost](d *decoder) metric[C] {
	edges := len(d.numbering.edges)
	costs := make([]C, edges)
	closed := make([]bool, edges)
	for _, edge := range d.numbering.edges {
		low := uint32(d.next())
		high := uint32(d.next())
		key := uint64(high)<<32 | uint64(low)
		cost := num.FromKey[C](key)
		if num.IsBad(cost) || num.Key(cost) != key {
			d.fail(errNotACost)
		}
		costs[edge] = cost
		closed[edge] = num.IsInf(cost)
	}
	for range uint32(d.next()) {
		edge := d.nextArc()
		if edge < 0 || int(edge) >= edges {
			d.fail(errNotAnEdge)
		}
		if d.err != nil {
			break
		}
		closed[edge] = true
	}
	return newMetric(costs, closed)
}
