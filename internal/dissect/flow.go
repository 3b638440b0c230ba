package dissect

import "context"

// outside is where the flow into a source comes from.
const outside = none - 1

// A flow is a set of paths from sources to sinks, of which no two share a node. Once no path can be
// added, there are as many as a smallest cut has nodes (Menger, 1927).
//
// It is the method of Ford and Fulkerson, with each node split into an entrance and an exit. The
// split is implicit, because the residual graph has only one way on from an entrance: to the node's
// own exit if no path uses the node, and otherwise back to the exit of the node before it.
type flow struct {
	graph  *Graph
	before []int32 // by node, the one before it on its path: none if it is on no path, or outside
	isSink []bool

	// These belong to the latest round of search.
	entered   []bool // by node, whether its entrance was reached
	steps     []step // in the order of a breadth-first search
	augmented []bool // by source, whether a path from it was added
}

// A step of the search goes in by one node's entrance and out by one node's exit.
type step struct {
	entrance, exit int32
	previous       int32 // an index of steps, or none at a source
	source         int32
}

func newFlow(g *Graph) *flow {
	return &flow{
		graph:     g,
		before:    make([]int32, g.Len()),
		isSink:    make([]bool, g.Len()),
		entered:   make([]bool, g.Len()),
		steps:     make([]step, 0, g.Len()),
		augmented: make([]bool, g.Len()),
	}
}

// reset removes all paths and sinks.
func (f *flow) reset() {
	for node := range f.before {
		f.before[node] = none
	}
	clear(f.isSink)
}

// minimumCut returns a smallest set of nodes that meets every path from a source to a sink. It may
// hold sources and sinks. Those of any earlier call since reset must be among the ones given.
func (f *flow) minimumCut(ctx context.Context, sources, sinks []int32) (cut, error) {
	for _, node := range sinks {
		f.isSink[node] = true
	}
	for {
		added, err := f.addPaths(ctx, sources)
		if err != nil {
			return cut{}, err
		}
		if !added {
			return f.blockingCut(), nil
		}
	}
}

// addPaths grows a breadth-first tree from every source at once, and adds a path for each tree that
// comes to a sink. The trees are disjoint, so those paths do not get in each other's way.
func (f *flow) addPaths(ctx context.Context, sources []int32) (added bool, err error) {
	clear(f.entered)
	clear(f.augmented)
	f.steps = f.steps[:0]
	for _, source := range sources {
		f.enter(source, none, source)
	}
	for i := int32(0); int(i) < len(f.steps); i++ {
		if err := poll(ctx, int(i)); err != nil {
			return false, err
		}
		node, source := f.steps[i].exit, f.steps[i].source
		if f.augmented[source] {
			continue
		}
		if f.isSink[node] {
			f.augment(i)
			added = true
			continue
		}
		for _, other := range f.graph.Neighbours(node) {
			if !f.entered[other] {
				f.enter(other, i, source)
			}
		}
		// From the exit of a node on a path, the search can go back through the node.
		if !f.entered[node] {
			f.enter(node, i, source)
		}
	}
	return added, nil
}

// enter takes a step through the entrance of a node.
func (f *flow) enter(node, previous, source int32) {
	f.entered[node] = true
	exit := f.before[node]
	if exit == none {
		exit = node
	}
	if exit != outside {
		f.steps = append(f.steps, step{entrance: node, exit: exit, previous: previous, source: source})
	}
}

// augment changes the paths along the steps that lead to a sink, which makes one path more.
func (f *flow) augment(last int32) {
	s := f.steps[last]
	f.augmented[s.source] = true
	for s.previous != none {
		previous := f.steps[s.previous]
		if previous.exit == s.entrance {
			f.before[s.entrance] = none
		} else {
			f.before[s.entrance] = previous.exit
		}
		s = previous
	}
	f.before[s.entrance] = outside
}

// blockingCut returns the nodes that a search which found no sink could enter but not leave.
func (f *flow) blockingCut() (c cut) {
	for _, s := range f.steps {
		f.entered[s.exit] = false
	}
	for node, stuck := range f.entered {
		if stuck {
			c.nodes = append(c.nodes, int32(node))
		}
	}
	c.smaller = min(len(f.steps), len(f.entered)-len(f.steps)-len(c.nodes))
	return c
}
