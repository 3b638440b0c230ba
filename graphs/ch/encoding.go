package ch

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"

	"github.com/pathfinder/pathfinder/internal/num"
)

const (
	incompleteFlag = 1
	shortcutBytes  = 8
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
	net                    *network
	nodes, edges           permutation // from the file to the network
	savedNodes, savedEdges permutation // from the network to the file
}

// newNumbering returns the numbering of a network, given its nodes in the order in which they were added.
func newNumbering(net *network, added permutation) numbering {
	edges := make(permutation, 0, len(net.heads))
	for _, node := range added {
		for edge := net.first[node]; edge < net.first[node+1]; edge++ {
			edges = append(edges, edge)
		}
	}
	return numbering{net: net, nodes: added, edges: edges, savedNodes: added.inverse(), savedEdges: edges.inverse()}
}

// fingerprint hashes all of a graph that a saved file depends on: its edges, but not the names of
// its nodes. A largest cost of 0 leaves out the cost type, and nil costs are left out too.
func (n *numbering) fingerprint(largest num.Wide, costs []num.Wide) []byte {
	sum := sha256.New()
	var record [16]byte
	put := func(a, b int32, cost num.Wide) {
		binary.LittleEndian.PutUint32(record[0:], uint32(a))
		binary.LittleEndian.PutUint32(record[4:], uint32(b))
		binary.LittleEndian.PutUint64(record[8:], uint64(cost))
		sum.Write(record[:])
	}
	net := n.net
	put(net.nodeCount(), int32(len(net.heads)), largest)
	for _, tail := range n.nodes {
		for edge := net.first[tail]; edge < net.first[tail+1]; edge++ {
			var cost num.Wide
			if costs != nil {
				cost = costs[edge]
			}
			put(n.savedNodes[tail], n.savedNodes[net.heads[edge]], cost)
		}
	}
	return sum.Sum(nil)
}

// maxPayload bounds the bytes of any payload for the network. It allows for every edge to be closed,
// and for all the shortcuts that building or customizing may make.
func (n *numbering) maxPayload() int64 {
	const headBytes, nodeBytes, edgeBytes = sha256.Size + 12, 4, 12
	nodes, edges := len(n.nodes), len(n.edges)
	shortcuts := max(shortcutBudget(edges)+maxPairs, 2*pairBudget(nodes, edges))
	return headBytes + nodeBytes*int64(nodes) + edgeBytes*int64(edges) + shortcutBytes*shortcuts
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
		e.put(e.numbering.savedNodes.of(node))
	}
}

func (e *encoder) putPlan(p *plan) {
	var flags int32
	if p.incomplete {
		flags = incompleteFlag
	}
	e.put(flags)
	e.putRanking(p.ranking)
	for _, s := range p.shortcuts {
		e.putArc(s.first)
		e.putArc(s.second)
	}
}

func (e *encoder) putMetric(m *metric) {
	var closed []int32
	for _, edge := range e.numbering.edges {
		e.data = binary.LittleEndian.AppendUint64(e.data, uint64(m.costs[edge]))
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
	order := make([]int32, d.numbering.net.nodeCount())
	for rank := range order {
		order[rank] = d.numbering.nodes.of(d.next())
	}
	r, err := newRanking(order, core)
	d.fail(err)
	return r
}

// lastPlan decodes a plan, which takes up the rest of the payload.
func (d *decoder) lastPlan() plan {
	p := plan{incomplete: d.next()&incompleteFlag != 0}
	p.ranking = d.nextRanking()
	p.shortcuts = make([]shortcut, len(d.data)/shortcutBytes)
	for i := range p.shortcuts {
		p.shortcuts[i] = shortcut{first: d.nextArc(), second: d.nextArc()}
	}
	return p
}

// finish returns the first error, or one for bytes that are left over.
func (d *decoder) finish() error {
	if len(d.data) > 0 {
		d.fail(errWrongSize)
	}
	return d.err
}

func (d *decoder) nextMetric(a num.Arithmetic) metric {
	edges := len(d.numbering.edges)
	costs := make([]num.Wide, edges)
	closed := make([]bool, edges)
	for _, edge := range d.numbering.edges {
		low := uint32(d.next())
		high := uint32(d.next())
		cost := num.Wide(high)<<32 | num.Wide(low)
		rounded := a.Plus(cost, 0) // differs if the cost has more digits than its type
		if a.IsBad(cost) || a.Float(rounded) != a.Float(cost) {
			d.fail(errNotACost)
		}
		costs[edge] = cost
		closed[edge] = a.IsInf(cost)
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
	return newMetric(a, costs, closed)
}
