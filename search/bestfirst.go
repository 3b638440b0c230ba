package search

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// bestFirst is UCS, A*, weighted A* and greedy search, which differ only in the
// priority that offer gives a node.
func (r *run[N, C]) bestFirst() error {
	f := &r.forward
	for {
		if r.current == none {
			id := f.pop()
			if id == none {
				return r.exhausted(f)
			}
			if r.watched {
				if err := r.watch(f, id); err != nil {
					return err
				}
			}
			if id == r.goal || r.testsGoals && r.isGoal(id) {
				r.end = id
				return nil
			}
			if f.tooDeep(id) {
				continue
			}
			r.current = id
		}
		if r.due() {
			if err := r.admit(f, r.current); err != nil {
				return err
			}
		}
		if err := f.relax(r.current); err != nil {
			return err
		}
		r.current = none
	}
}

// pop closes and returns the open id of least priority, or none. An id whose
// cost improved was queued again, and its older entries are skipped here.
func (f *frontier[N, C]) pop() int32 {
	for f.heap.Len() > 0 {
		it := f.heap.Pop()
		r := f.records.At(it.Value)
		if r.stamp == f.records.open && (!f.fifo || *f.tickets.At(it.Value) == it.Tie) {
			r.stamp = f.records.closed()
			return it.Value
		}
	}
	return none
}

// relax expands from, and offers each neighbour that it reaches more cheaply.
func (f *frontier[N, C]) relax(from int32) error {
	edges, err := f.expand(from)
	if err != nil {
		return err
	}
	base := f.records.At(from).cost
	for _, e := range edges {
		cost := base + e.Cost
		if !ordinary(base, e.Cost, cost, f.maxCost) {
			var follow bool
			if cost, follow, err = f.step(from, base, e); err != nil {
				return err
			} else if !follow {
				continue
			}
		}
		if r := f.records.At(e.To); f.records.seen(r) && cost >= r.cost {
			continue
		}
		if err := f.offer(e.To, from, cost); err != nil {
			return err
		}
	}
	return nil
}

// offer records a route to id, which must be the best so far, and queues id.
func (f *frontier[N, C]) offer(id, parent int32, cost C) (err error) {
	r := f.records.Touch(id)
	switch {
	case !f.records.seen(r):
		f.stats.Stored++
		if r.estimate = 0; f.informed {
			if f.labelled {
				r.estimate, err = f.labelEstimate(id)
			} else {
				r.estimate, err = f.guide.estimate(f.space.node(id))
			}
			if err != nil || num.IsInf(r.estimate) {
				r.cost, r.stamp = 0, f.records.closed() // no route improves on that
				return err
			}
		}
	case r.stamp == f.records.open:
	case f.greedy:
		return nil
	default:
		f.reopened = true // the estimates are not consistent
	}
	r.cost, r.parent, r.stamp = cost, parent, f.records.open

	priority := cost + r.estimate
	if f.greedy {
		priority = r.estimate
	} else if priority < cost || priority > f.maxTotal {
		if priority, _ = num.Add(cost, r.estimate); priority > f.maxTotal {
			f.drop(byCost)
			r.stamp = f.records.closed()
			return nil
		}
	}
	tie := num.ShortKey(r.estimate)
	if f.fifo {
		f.ticket++
		tie = f.ticket
		f.tickets.Set(id, tie)
	}
	f.heap.Push(pq.Item[int32]{Key: num.Key(priority), Tie: tie, Value: id})
	return nil
}
