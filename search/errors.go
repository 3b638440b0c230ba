package search

import (
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/engine"
)

// Searches return these errors, possibly wrapped: match them with [errors.Is].
// A search whose context ends returns the context's error.
var (
	// ErrNoPath means that no goal can be reached, whatever the limits.
	ErrNoPath = engine.ErrNoPath
	// ErrLimit means that a limit cut the search short. A [LimitError] says which.
	ErrLimit = engine.ErrLimit
	// ErrBadCost means a negative or NaN cost, or a NaN estimate. A bad edge is
	// reported only if the search expands the node that it leaves; but see [Signed].
	ErrBadCost = engine.ErrBadCost
	// ErrOverflow means that the cost of a path is too large for its type.
	ErrOverflow = engine.ErrOverflow
	// ErrBadNode means that the graph or the query rejects a start or a goal, or that
	// [WithNumbers] has no number for a node.
	ErrBadNode = errors.New("bad node")
	// ErrBadQuery means that a query is incomplete, contradicts itself, or does
	// not suit the algorithm.
	ErrBadQuery = engine.ErrBadQuery
	// ErrChanged means that an [Editable] graph was edited under a paused search.
	ErrChanged = engine.ErrChanged
)

// A Limit is the name of a setting that can cut a search short.
type Limit string

// These limits are the fields of [Query] that they name, and the width of [Searcher.Beam].
const (
	LimitExpanded Limit = "MaxExpanded"
	LimitDepth    Limit = "MaxDepth"
	LimitCost     Limit = "MaxCost"
	LimitMemory   Limit = "MaxMemory"
	LimitWidth    Limit = "width"
)

// A LimitError says which limit cut a search short. It is returned by pointer,
// and matches [ErrLimit].
type LimitError struct {
	Limit Limit
	Value string // of the limit, in decimal, as its type depends on the limit
}

// limitPhrases puts the value of each limit into words.
var limitPhrases = map[Limit]string{
	LimitExpanded: "%s expansions",
	LimitDepth:    "a depth of %s",
	LimitCost:     "a cost of %s",
	LimitMemory:   "%s bytes of memory",
	LimitWidth:    "a beam of %s nodes",
}

func (e *LimitError) Error() string {
	amount := e.Value
	if phrase, known := limitPhrases[e.Limit]; known {
		amount = fmt.Sprintf(phrase, e.Value)
	}
	return fmt.Sprintf("%v: %s (%s)", ErrLimit, amount, e.Limit)
}

// Unwrap returns [ErrLimit].
func (e *LimitError) Unwrap() error { return ErrLimit }

// Every search builds its LimitError here.
func init() {
	budget.Exceeded = func(limit, value string) error { return &LimitError{Limit: Limit(limit), Value: value} }
}

// A NegativeCycleError holds a cycle whose edges add up to less than zero.
type NegativeCycleError[N comparable] struct {
	Cycle []N // in order, each node once; an edge leads from the last to the first
}

func (e *NegativeCycleError[N]) Error() string {
	const mostNamed = 20
	if len(e.Cycle) > mostNamed {
		return fmt.Sprintf("negative cycle of %d nodes, beginning %v", len(e.Cycle), e.Cycle[:mostNamed])
	}
	return fmt.Sprintf("negative cycle: %v", e.Cycle)
}
