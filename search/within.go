package search

import (
	"context"
	"errors"
	"iter"
)

// Within yields every node that can be reached from q.Starts within q.MaxCost and
// q.MaxDepth, once each, in order of cost. The query takes no goal. It is UCS,
// run only as far as the caller reads. An error is the last thing yielded; it is
// [ErrChanged] if the caller edits an [Editable] graph meanwhile.
func (s *Searcher[N, C]) Within(ctx context.Context, q Query[N, C]) iter.Seq2[Visit[N, C], error] {
	return func(yield func(Visit[N, C], error) bool) {
		r := borrow[N, C]() // not s.run, which the caller's loop may want
		defer r.release()
		ucs, err := r.startSweep(ctx, s.graph, &q, true)
		if err == nil {
			err = sweep(ucs, func(route settled[C]) (bool, error) {
				if route.first && !yield(ucs.visit(route.id), nil) {
					return false, nil
				}
				return true, r.checkUnchanged()
			})
		}
		if err != nil {
			yield(Visit[N, C]{}, err)
		}
	}
}

// startSweep starts UCS for a query that has no goal, so that it stops at every node.
func (r *run[N, C]) startSweep(ctx context.Context, g Graph[N, C], q *Query[N, C], needsVisits bool) (ranked[N, C], error) {
	if err := r.prepare(ctx, g, q, true); err != nil {
		return nil, err
	}
	r.problem.needsVisits = needsVisits
	order := byCost(&r.problem)
	order.seeksClosest = false
	ucs := startRanked(r.task(), order)
	r.engine = ucs
	return ucs, nil
}

// sweep hands settle each route at which an engine stops, until it returns false or an
// error, or the engine has reached all that it can.
func sweep[N comparable, C Cost](e ranked[N, C], settle func(settled[C]) (more bool, err error)) error {
	for {
		err := e.advance()
		if isVerdict(err) && errors.Is(err, ErrNoPath) {
			return nil
		}
		if err != nil {
			return err
		}
		if more, err := settle(e.goal()); !more || err != nil {
			return err
		}
	}
}
