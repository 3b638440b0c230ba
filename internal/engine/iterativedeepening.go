package engine

// IterativeDeepening is depth-first search to a growing depth.
var IterativeDeepening = &Algorithm{start: startIterativeDeepening}

func startIterativeDeepening(t task) (engine, error) {
	tableSize, err := t.boundedTable()
	if err != nil {
		return nil, err
	}
	d := spareEngine[depthDeepening](t.spares)
	d.reset(t, measures{depth: true}, tableSize)
	d.beginRoundTo(0)
	return d, nil
}

// depthDeepening is the engine of iterative deepening (Korf, 1985). Each round goes one edge deeper,
// so it finds a path of the fewest edges, in O(b^d) time at worst.
type depthDeepening struct {
	stack
	bound        int32 // the depth at which this round stops
	reachedBound bool  // whether it has, so that a deeper round may find more
}

func (d *depthDeepening) beginRoundTo(bound int32) {
	d.bound = bound
	d.reachedBound = false
	d.beginRound()
}

func (d *depthDeepening) advance() error {
	for {
		switch atGoal, err := d.finishRound(d.try); {
		case atGoal || err != nil:
			return err
		case d.widenIfNeeded():
			d.beginRoundTo(0)
		case d.reachedBound:
			d.beginRoundTo(d.bound + 1)
		default:
			return d.cutoffs.verdict(&d.table)
		}
	}
}

func (d *depthDeepening) try(c candidate) (atGoal bool, err error) {
	switch atGoal, err = d.enter(c); {
	case atGoal, err != nil, d.cutoffs.atMaxDepth(c.slot, int(c.depth)):
	case c.depth == d.bound:
		d.reachedBound = true
	default:
		d.unexpanded = true
	}
	return atGoal, err
}
