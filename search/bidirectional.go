package search

import "github.com/pathfinder/pathfinder/internal/num"

// A meeting is the state of a bidirectional search.
type meeting[C Cost] struct {
	turn       int  // whose turn it is: 0 forward, 1 backward
	levelEnd   int  // breadth first: where in its queue the turn ends
	radius     [2]C // best first: each side has settled all that is nearer than this
	cost       C    // best first: of the path through run.end
	overflowed bool // best first: whether the sides met at a cost too large for C
}

func (r *run[N, C]) sides() (active, other *frontier[N, C]) {
	if r.meeting.turn == 0 {
		return &r.forward, r.backward
	}
	return r.backward, &r.forward
}

// recordOf returns f's record of a slot that the other side came to, or nil.
func (f *frontier[N, C]) recordOf(slot int32) *record[C] {
	f.records.Reserve(int(slot) + 1)
	if rec := f.records.At(slot); rec.state != unseen {
		return rec
	}
	return nil
}

// meetBreadthFirst expands whole levels, always of the side with the smaller
// one. The first node that both sides know then lies on a shortest path.
func (r *run[N, C]) meetBreadthFirst() error {
	m := &r.meeting
	f, other := r.sides()
	for {
		if f.head >= m.levelEnd {
			if len(other.queue)-other.head < len(f.queue)-f.head {
				m.turn, f, other = 1-m.turn, other, f
			}
			if m.levelEnd = len(f.queue); f.head == m.levelEnd {
				return ErrNoPath
			}
		}
		fresh, err := r.flood(f)
		if err != nil {
			return err
		}
		other.records.Reserve(r.table.Len())
		for _, slot := range fresh {
			if other.records.At(slot).state != unseen {
				r.end = slot
				return nil
			}
		}
	}
}

// meetBestFirst runs UCS from both ends. The first meeting need not be the best:
// it goes on until the two radii add up to the cheapest meeting so far.
func (r *run[N, C]) meetBestFirst() error {
	m := &r.meeting
	for {
		f, other := r.sides()
		if r.current == none {
			slot := f.pop()
			if slot == none {
				return r.parted(f)
			}
			m.radius[m.turn] = f.records.At(slot).cost
			if rec := other.recordOf(slot); rec != nil {
				cost, fits := num.Add(m.radius[m.turn], rec.cost)
				m.overflowed = m.overflowed || !fits
				if fits && (r.end == none || cost < m.cost) {
					r.end, m.cost = slot, cost
				}
			}
			if span, _ := num.Add(m.radius[0], m.radius[1]); r.end != none && span >= m.cost {
				return nil
			}
			if r.watched {
				f.keepDepth(slot)
			}
			r.current = slot
		}
		if r.due() {
			if err := r.admit(f, r.current); err != nil {
				return err
			}
		}
		if err := f.relax(r.current); err != nil {
			return err
		}
		if r.current = none; other.agenda.Len() <= f.agenda.Len() {
			m.turn = 1 - m.turn
		}
	}
}

// parted gives the verdict once one side has nothing left to expand.
func (r *run[N, C]) parted(f *frontier[N, C]) error {
	switch {
	case r.end != none:
		return nil
	case r.meeting.overflowed:
		return ErrOverflow
	}
	return r.exhausted(f)
}
