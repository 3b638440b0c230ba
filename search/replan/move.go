package replan

import (
	"errors"
	"sync"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// followMove adapts the queue to a new start. It returns false if the slots have to be ranked anew.
func (e *engine) followMove(m *monitor) bool {
	q := &e.queue
	if e.informed && e.start != q.start {
		// The paper takes the estimate of the move, which is too little if h is inconsistent.
		// This search for its true cost gives up before it takes as long as ranking would.
		s := scouts.Get().(*scout)
		move, found := s.measure(e, m, q.Len()/8)
		scouts.Put(s)
		offset, fits := e.costs.Add(q.offset, move)
		if !found || !fits {
			return false
		}
		q.offset = offset
	}
	q.start = e.start
	return true
}

// A scout is a small A* that runs forward, from the queue's start to the engine's.
type scout struct {
	records paged.Array[record]
	queue   pq.Calendar
}

var scouts = sync.Pool{New: func() any { return &scout{records: paged.Array[record]{Initial: new(record)}} }}

// measure returns the cost of the move, unless that takes too many expansions or meets a bad cost.
func (s *scout) measure(e *engine, m *monitor, expansions int) (cost num.Wide, found bool) {
	s.records.Reset()
	if e.costs.IsFloat() {
		s.queue.ResetForFloats()
	} else {
		s.queue.Reset()
	}
	ok := s.relax(e, e.queue.start, 0)
	for ok && s.queue.Len() > 0 {
		slot := s.queue.Pop().Value
		r := s.records.At(slot)
		switch {
		case r.state == closed:
			continue
		case slot == e.start:
			return r.cost, true
		case expansions == 0 || m.meter.Ctx.Err() != nil:
			return 0, false
		}
		expansions--
		r.state = closed
		edges, err := e.edges(m, forward, slot)
		ok = !errors.Is(err, search.ErrBadCost) // a node that fails to list its edges is a dead end
		for _, edge := range edges {
			if cost, fits := e.costs.Add(r.cost, edge.cost); ok && fits {
				ok = s.relax(e, edge.to, cost)
			}
		}
	}
	return 0, false
}

// relax opens a slot if cost is its best so far. It returns false if the estimate is NaN.
func (s *scout) relax(e *engine, slot int32, cost num.Wide) bool {
	s.records.Reserve(int(slot) + 1)
	r := s.records.Touch(slot)
	if r.hasRoute() && r.cost <= cost {
		return true
	}
	*r = record{cost: cost, state: open}
	estimate := e.space.estimate(slot, e.start)
	switch {
	case e.costs.IsNaN(estimate):
		return false
	case e.costs.IsInf(estimate):
		return true
	case e.costs.IsBad(estimate):
		estimate = 0
	}
	total, _ := e.costs.Add(cost, estimate)
	s.queue.Push(pq.Item[int32]{Key: uint64(total), Tie: e.costs.ShortKey(estimate), Value: slot})
	return true
}
