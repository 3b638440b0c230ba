package engine

// DFS and DepthLimited differ in the size of their table, and in what takes over from them.
var (
	DFS          = &Algorithm{start: startDFS}
	DepthLimited = &Algorithm{start: startDepthLimited}
)

func startDFS(t task) (engine, error) { return startDepthFirst(t, unboundedTable, startUCS), nil }

func startDepthLimited(t task) (engine, error) {
	if !t.problem.LimitsDepth {
		return startDFS(t)
	}
	tableSize, err := t.boundedTable()
	if err != nil {
		return nil, err
	}
	return startDepthFirst(t, tableSize, startIterativeDeepening), nil
}

// depthFirst is the engine of depth-first search (Tarjan, 1972). It finds some path, trying edges
// in the order listed, in O(V+E) time unless MaxDepth binds.
type depthFirst struct {
	stack
	// fallback takes over if MaxCost makes cheaper routes matter. Trying each of those
	// depth first could take exponential time.
	fallback handOver
}

func startDepthFirst(t task, tableSize int, fallback handOver) *depthFirst {
	d := spareEngine[depthFirst](t.spares)
	d.reset(t, measures{}, tableSize)
	d.fallback = fallback
	d.beginRound()
	return d
}

func (d *depthFirst) advance() error {
	if atGoal, err := d.finishRound(d.try); atGoal || err != nil {
		return err
	}
	if d.cutoffs.happened&tooDear != 0 && d.table.missed.cost {
		return d.fallback
	}
	return d.cutoffs.verdict(&d.table)
}

func (d *depthFirst) try(c candidate) (atGoal bool, err error) {
	if atGoal, err := d.enter(c); atGoal || err != nil {
		return atGoal, err
	}
	d.unexpanded = !d.cutoffs.atMaxDepth(c.slot, int(c.depth))
	if !d.unexpanded {
		// From now on a shallower route to a node may get further. Those turned away
		// before could not, as all that lay beyond them was searched to its end.
		d.table.measures.depth = true
	}
	return false, nil
}
