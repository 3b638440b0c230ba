package search

import "math/bits"

// breadthFirst is BFS. It tests a node for the goal on queueing it, which is
// safe because no later route has fewer edges, and saves a whole level.
func (r *run[N, C]) breadthFirst() error {
	f := &r.forward
	for f.head < len(f.queue) {
		fresh, err := r.flood(f)
		if err != nil {
			return err
		}
		for _, id := range fresh {
			if id == r.goal || r.testsGoals && r.isGoal(id) {
				r.end = id
				return nil
			}
		}
	}
	return r.exhausted(f)
}

// flood expands the head of f's queue, and returns the ids that this queued.
func (r *run[N, C]) flood(f *frontier[N, C]) ([]int32, error) {
	from := f.queue[f.head]
	rec := f.records.At(from)
	if rec.state != open || f.tooDeep(from) {
		f.head++
		return nil, nil
	}
	if r.due() {
		if err := r.admit(f, from); err != nil {
			return nil, err
		}
	}
	f.head++
	rec.state = closed
	edges, err := f.expand(from)
	if err != nil {
		return nil, err
	}
	base, known := rec.cost, len(f.queue)
	for ; len(edges) > 0; edges = edges[min(len(edges), batch):] {
		some := edges[:min(len(edges), batch)]
		if hits, dearest := f.records.unseen(some); f.ordinary(base, dearest) {
			f.enqueue(from, base, some, hits)
		} else if err := f.carefully(from, some, f.enqueueOne); err != nil {
			return nil, err
		}
	}
	for i := known; r.watched && i < len(f.queue); i++ {
		if err := r.watch(f, f.queue[i]); err != nil {
			return nil, err
		}
	}
	return f.queue[known:], nil
}

// enqueue queues the ends of the edges that hits marks, if they are new.
func (f *frontier[N, C]) enqueue(parent int32, base C, edges []Edge[int32, C], hits uint64) {
	queue := f.queue
	for ; hits != 0; hits &= hits - 1 {
		e := edges[bits.TrailingZeros64(hits)]
		if f.records.Untouched(e.To) {
			f.records.Touch(e.To)
		}
		if r := f.records.At(e.To); r.state == unseen {
			r.cost, r.parent, r.state = base+e.Cost, parent, open
			queue = append(queue, e.To)
		}
	}
	f.stats.Stored += len(queue) - len(f.queue)
	f.queue = queue
}

// enqueueOne has the form of offer. It never fails.
func (f *frontier[N, C]) enqueueOne(id, parent int32, cost C) error {
	f.enqueue(parent, cost, []Edge[int32, C]{{To: id}}, 1)
	return nil
}
