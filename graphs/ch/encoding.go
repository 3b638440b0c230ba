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
	errNotACost  = errors.New("an edge has a bad cost")
)

// fingerprint hashes all of a graph that a saved file depends on: its edges, but not the names of
// its nodes. A largest cost of 0 leaves out the cost type, and nil costs leave out the costs.
func (net *network[N, C]) fingerprint(largest C, costs []C) []byte {
	sum := sha256.New()
	var record [16]byte
	put := func(a, b int32, cost C) {
		binary.LittleEndian.PutUint32(record[0:], uint32(a))
		binary.LittleEndian.PutUint32(record[4:], uint32(b))
		binary.LittleEndian.PutUint64(record[8:], num.Key(cost))
		sum.Write(record[:])
	}
	put(net.nodeCount(), int32(len(net.heads)), largest)
	for tail := range net.nodeCount() {
		for edge := net.first[tail]; edge < net.first[tail+1]; edge++ {
			var cost C
			if costs != nil {
				cost = costs[edge]
			}
			put(tail, net.heads[edge], cost)
		}
	}
	return sum.Sum(nil)
}

// An encoder appends to the payload of a saved file.
type encoder struct{ data []byte }

func (e *encoder) put(numbers ...int32) {
	for _, n := range numbers {
		e.data = binary.LittleEndian.AppendUint32(e.data, uint32(n))
	}
}

func (e *encoder) putRanking(r ranking) {
	e.put(r.core)
	e.put(r.order...)
}

func encodeMetric[C search.Cost](e *encoder, m *metric[C]) {
	var closed []int32
	for edge, cost := range m.costs {
		e.data = binary.LittleEndian.AppendUint64(e.data, num.Key(cost))
		if m.closed[edge] {
			closed = append(closed, int32(edge))
		}
	}
	e.put(int32(len(closed)))
	e.put(closed...)
}

// A decoder takes a payload apart. It keeps its first error, and gives zeros past the end.
type decoder struct {
	data []byte // what is left
	err  error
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

func (d *decoder) nextRanking(nodes int32) ranking {
	core := d.next()
	order := make([]int32, nodes)
	for rank := range order {
		order[rank] = d.next()
	}
	r, err := newRanking(order, core)
	d.fail(err)
	return r
}

func decodeMetric[C search.Cost](d *decoder, edges int) metric[C] {
	m := metric[C]{costs: make([]C, edges), closed: make([]bool, edges)}
	for edge := range edges {
		low := uint32(d.next())
		high := uint32(d.next())
		key := uint64(high)<<32 | uint64(low)
		cost := num.FromKey[C](key)
		if num.IsBad(cost) || num.Key(cost) != key {
			d.fail(errNotACost)
		}
		m.costs[edge] = cost
		m.closed[edge] = num.IsInf(cost)
	}
	for range uint32(d.next()) {
		edge := d.next()
		if edge < 0 || int(edge) >= edges {
			d.fail(errWrongSize)
		}
		if d.err != nil {
			break
		}
		m.closed[edge] = true
	}
	return m
}
