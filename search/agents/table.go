package agents

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// unreachable is the distance from a node that has no path to the goal.
const unreachable = math.MaxUint32

// A table holds the distance from each node to one goal. Tables are nearly all the memory of
// this package, so a distance is two digits of 16 bits, and most tables need only the first.
type table struct {
	low  []uint16 // the distance modulo radix, plus 1; or 0 if there is no path
	high []uint16 // the distance divided by radix; empty while that is always 0
}

const radix = math.MaxUint16

func (t *table) at(node int32) uint32 {
	distance := uint32(t.low[node]) - 1
	if len(t.high) > 0 {
		distance += radix * uint32(t.high[node])
	}
	return distance
}

func lowDigit(distance uint32) uint16 { return uint16(distance%radix + 1) }

func (t *table) set(node int32, distance uint32) {
	t.low[node] = lowDigit(distance)
	if distance >= radix {
		t.high = lengthen(t.high, len(t.low))
		t.high[node] = uint16(distance / radix)
	}
}

// downFrom returns the neighbour of a node that is nearest to the goal, or none if none is nearer than it.
func (t *table) downFrom(net *network, node int32) int32 {
	best, least := none, t.at(node)
	for _, next := range net.out.of(node) {
		if distance := t.at(next); distance < least {
			best, least = next, distance
		}
	}
	return best
}

// reset makes all of so many nodes unreachable.
func (t *table) reset(nodes int) {
	t.low = lengthen(t.low[:0], nodes)
	t.high = t.high[:0]
}

// extend adds unreachable nodes until there are so many.
func (t *table) extend(nodes int) {
	t.low = lengthen(t.low, nodes)
	if len(t.high) > 0 {
		t.high = lengthen(t.high, nodes)
	}
}

func (t *table) bytes() int64 { return 2 * int64(len(t.low)+len(t.high)) }

// measure returns a table for each goal, and the bytes that they take. It uses all cores.
func measure(m *meter, net *network, goals []int32) ([]table, int64, error) {
	if err := m.check(2 * int64(net.len()) * int64(len(goals))); err != nil {
		return nil, 0, err
	}
	tables := make([]table, len(goals))
	in := quartetsOf(net.in)
	var taken, bytes atomic.Int64
	err := parallel.Try(min(runtime.GOMAXPROCS(0), len(goals)), func(int) error {
		f := flood{in: in, queue: make([]int32, net.len())}
		for {
			i := int(taken.Add(1)) - 1
			if i >= len(goals) {
				return nil
			}
			if err := f.fill(m.Ctx, &tables[i], goals[i]); err != nil {
				return err
			}
			if err := m.check(bytes.Add(tables[i].bytes())); err != nil {
				return err
			}
		}
	})
	return tables, bytes.Load(), err
}

// A flood is a breadth-first search backward from a goal.
type flood struct {
	in    []quartet
	queue []int32 // has room for every node
}

func (f *flood) fill(ctx context.Context, t *table, goal int32) error {
	const pollEvery = 1 << 16
	t.low = make([]uint16, len(f.queue))
	t.set(goal, 0)
	f.queue[0] = goal
	head, tail, pollAt := 0, 1, pollEvery
	for distance := uint32(1); head < tail; distance++ {
		head, tail = tail, f.spread(t.low, lowDigit(distance), head, tail)
		if distance >= radix {
			for _, node := range f.queue[head:tail] {
				t.set(node, distance)
			}
		}
		if head > pollAt {
			pollAt = head + pollEvery
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// spread marks and queues the new nodes that have an edge to one in the queue. It returns the new tail.
func (f *flood) spread(low []uint16, mark uint16, head, tail int) int {
	queue := f.queue
	reach := func(node int32) {
		if low[node] == 0 {
			low[node] = mark
			queue[tail] = node
			tail++
		}
	}
	for _, node := range queue[head:tail] {
		for q := &f.in[node]; ; q = &f.in[q.more] {
			reach(q.nodes[0])
			reach(q.nodes[1])
			reach(q.nodes[2])
			reach(q.nodes[3])
			if q.more == none {
				break
			}
		}
	}
	return tail
}

// A quartet holds four nodes of a row. Reading rows so, with no loop over their nodes, makes a
// flood twice as fast. A short quartet is filled out with the node whose row it is.
type quartet struct {
	nodes [4]int32
	more  int32 // the index of another quartet of the row, or none
}

// quartetsOf returns the quartets of some rows. One of each row is at the index of its node.
func quartetsOf(r rows) []quartet {
	all := make([]quartet, len(r.ends)-1)
	for node := range int32(len(all)) {
		more := none
		for row := r.of(node); ; row = row[4:] {
			q := quartet{nodes: [4]int32{node, node, node, node}, more: more}
			if copy(q.nodes[:], row) == len(row) {
				all[node] = q
				break
			}
			more = int32(len(all))
			all = append(all, q)
		}
	}
	return all
}
