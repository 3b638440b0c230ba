package search

import (
	"math/bits"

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
	for f.agenda.Len() > 0 {
		it := f.agenda.Pop()
		r := f.records.At(it.Value)
		if r.state == open && (!f.fifo || *f.tickets.At(it.Value) == it.Tie) {
			r.state = closed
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
	for ; len(edges) > 0; edges = edges[min(len(edges), batch):] {
		hits, dearest := f.records.improving(edges[:min(len(edges), batch)], base)
		if !f.ordinary(base, dearest) {
			return f.carefully(from, edges, f.offer)
		}
		for ; hits != 0; hits &= hits - 1 {
			e := edges[bits.TrailingZeros64(hits)]
			if err := f.offer(e.To, from, base+e.Cost); err != nil {
				return err
			}
		}
	}
	return nil
}

// offer records a route to id and queues id, if the route is the best so far.
func (f *frontier[N, C]) offer(id, parent int32, cost C) (err error) {
	r := f.records.At(id)
	var h C
	switch {
	case r.state == unseen:
		if f.records.Untouched(id) {
			r = f.records.Touch(id)
		}
		if f.stats.Stored++; f.informed {
			if h, err = f.firstEstimate(id); err != nil || num.IsInf(h) {
				r.prune()
				return err
			}
		}
	case cost >= r.cost, r.state == closed && f.greedy:
		return nil
	case f.informed:
		h = *f.estimates.At(f.slot(id))
		f.reopened = f.reopened || r.state == closed // the estimates are not consistent
	}
	r.cost, r.parent, r.state = cost, parent, open

	priority := cost + h
	if f.greedy {
		priority = h
	} else if priority < cost || priority > f.maxTotal {
		if priority, _ = num.Add(cost, h); priority > f.maxTotal {
			f.drop(byCost)
			r.state = closed
			return nil
		}
	}
	tie := num.ShortKey(h)
	if f.fifo {
		f.ticket++
		tie = f.ticket
		f.tickets.Set(id, tie)
	}
	f.agenda.Push(pq.Item[int32]{Key: num.Key(priority), Tie: tie, Value: id})
	return nil
}

// firstEstimate returns the estimate for an id that is new, asking once per node.
func (f *frontier[N, C]) firstEstimate(id int32) (C, error) {
	slot := f.slot(id)
	if f.labelled {
		head := f.labels.heads.At(slot)
		if head.cost == estimated {
			return *f.estimates.At(slot), nil
		}
		head.cost = estimated
	}
	h, err := f.guide.estimate(f.space.node(slot))
	f.estimates.Reserve(int(slot) + 1)
	*f.estimates.Touch(slot) = h
	return h, err
}
