package replan

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/num"
)

// This file is the boundary between the generic front and the engine, which is compiled once.

// A space is a graph as the engine sees it, with a slot for each node: a small integer.
type space interface {
	// ends returns the slots of the start and the goal, either of which a change may have blocked.
	ends() ([2]int32, error)
	// nextChanged takes the next of the reported nodes, if one is left. Its slot is none if it
	// is not in the graph.
	nextChanged() (slot int32, ok bool)
	// edges lists the edges of a slot. They are valid until the next call.
	edges(d direction, slot int32) ([]edge, error)
	// grow prepares for more slots. It returns a bound above those so far, and the bytes that they take.
	grow(ctx context.Context) (slots int, bytes int64)
	// estimate returns what the heuristic does, which may be negative or NaN.
	estimate(from, to int32) num.Wide
	// separated reports whether the graph knows that there is no path.
	separated(from, to int32) bool
	// name and price return a node and a cost in the caller's types, for an error.
	name(slot int32) any
	price(cost num.Wide) any
}

// A direction selects the edges that leave a node, or those that enter it.
type direction int

const (
	forward direction = iota
	backward
)

// An edge has the layout of a search.Edge[int32, uint64]. Its cost may be -0.
type edge struct {
	to   int32
	cost num.Wide
}

// A solver is the engine as the generic code sees it. Without an interface in between, every
// package that names a Planner would compile the engine's heap and arrays again.
type solver interface {
	// noteChanges tells the engine that the space has changed nodes to report.
	noteChanges()
	// find returns a cheapest path. Unless it is new, it is a tail of the last one returned.
	find(m *monitor) (path []step, isNew bool, err error)
	// judge reports whether an error of find means that the engine is stale or fills the memory,
	// and whether the engine has outlived a move or a change.
	judge(err error) (spent, reused bool)
}
