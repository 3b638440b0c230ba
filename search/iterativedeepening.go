package search

import "context"

// IterativeDeepening finds a path with the fewest edges, at most limit of them,
// in little memory. A negative limit is no limit. See [Searcher.IterativeDeepening].
func IterativeDeepening[N comparable, C Cost](ctx context.Context, g Graph[N, C], start, goal N, limit int) (Result[N, C], error) {
	return once(ctx, g, iterativeDeepening[N, C]{}, start, goal, withDepth[N, C](limit))
}

// IterativeDeepening finds a path with the fewest edges by depth-limited
// searches of growing depth (Korf, 1985), in O(b^d) time at worst and O(b·d)
// memory beyond its table.
func (s *Searcher[N, C]) IterativeDeepening(ctx context.Context, q Query[N, C]) (Result[N, C], error) {
	return s.search(ctx, iterativeDeepening[N, C]{}, &q)
}

type iterativeDeepening[N comparable, C Cost] struct{}

func (iterativeDeepening[N, C]) findsCheapest() bool { return false }

func (iterativeDeepening[N, C]) start(t task[N, C]) (engine[N, C], error) {
	d := spareEngine[depthDeepening[N, C]](t.spares)
	d.reset(t, false, true, boundedTable(t))
	d.beginRoundTo(0)
	return d, nil
}

// depthDeepening is the engine of iterative deepening.
type depthDeepening[N comparable, C Cost] struct {
	stack[N, C]
	bound        int32 // the depth at which this round stops
	reachedBound bool  // whether it has, so that a deeper round may find more
}

func (d *depthDeepening[N, C]) beginRoundTo(bound int32) {
	d.bound = bound
	d.reachedBound = false
	d.beginRound()
}

func (d *depthDeepening[N, C]) advance() error {
	for {
		c, ok, err := d.next()
		switch {
		case err != nil:
			return err
		case ok:
			if atGoal, err := d.enter(c); atGoal || err != nil {
				return err
			}
			d.chooseToExpand(c)
		case d.widenIfNeeded():
			d.beginRoundTo(0)
		case d.reachedBound:
			d.beginRoundTo(d.bound + 1)
		default:
			return d.cutoffs.verdict(&d.table)
		}
	}
}

func (d *depthDeepening[N, C]) chooseToExpand(c candidate[C]) {
	switch {
	case d.cutoffs.atMaxDepth(c.slot, int(c.depth)):
	case c.depth == d.bound:
		d.reachedBound = true
	default:
		d.unexpanded = true
	}
}
