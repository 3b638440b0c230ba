package resource

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// This file is the boundary between the generic code and the engine, which is compiled once.

// A space is a Problem as the engine sees it. Nodes have slots, and routes have ids, under which the
// space keeps their labels. Both count from 0, which is the start.
type space interface {
	// extend lists the steps from a stop, and returns the first batch of them.
	extend(from stop, first int32) []step
	// nextBatch returns up to batchSize more, which are valid until the next call. Their labels wait
	// under the ids from first on, which no route has yet, until copyLabel gives them to routes.
	nextBatch(first int32) []step
	// copyLabel gives one id the label of another.
	copyLabel(to, from int32)
	// judge returns what IsGoal and Estimate say of a node, unchecked.
	judge(slot int32) (isGoal bool, estimate num.Wide)

	// grow prepares for more nodes, and returns the bytes that the nodes and labels take.
	grow(ctx context.Context) int64
	// name and amount put a node and a cost into words.
	name(slot int32) string
	amount(cost num.Wide) string
}

// batchSize is about how many steps are followed between two checks of the limits.
const batchSize = 64

// A dominance compares the labels of two ids. It is no method of space, as calling a method of a
// generic type through an interface takes two calls.
type dominance func(a, b int32) bool

// A step is a Step without its label.
type step struct {
	slot int32
	cost num.Wide
}

// A stop is a node on a route.
type stop struct {
	id   int32 // of the route so far
	slot int32
	cost num.Wide // so far
}

// A question says which routes to a goal are wanted.
type question uint8

const (
	byCostAlone question = iota // a cheapest one, and labels decide nothing
	cheapest                    // a cheapest one
	unbeaten                    // all that no other beats
)

// A solver is the engine as the generic code sees it. Without an interface in between, every package
// that calls Find would compile the engine's queue again.
type solver interface {
	// reset begins a search.
	reset(wanted question, meter budget.Meter)
	// next returns the next route that is wanted, which is valid until the next call.
	next() ([]stop, search.Stats, error)
}
