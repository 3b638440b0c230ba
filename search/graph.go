package search

import "golang.org/x/exp/constraints"

// Cost is any type that edges can be priced in.
type Cost interface {
	constraints.Integer | constraints.Float
}

// An Edge leads to a node. Its cost must not be NaN, and only [Searcher.BellmanFord]
// accepts one that is negative. An edge that costs +Inf is impassable.
type Edge[N comparable, C Cost] struct {
	To   N
	Cost C
}

// A Graph lists the edges that leave a node. It may be implicit or infinite.
type Graph[N comparable, C Cost] interface {
	// AppendEdges appends the edges that leave from to dst and returns the
	// result. It must give the same edges in the same order throughout a search,
	// and must not keep dst.
	AppendEdges(dst []Edge[N, C], from N) []Edge[N, C]
}

// A Heuristic estimates the cost of the cheapest path from a node to a goal.
// It is admissible if it never overestimates. An estimate below 0 counts as 0,
// and +Inf says that there is no path.
type Heuristic[N comparable, C Cost] func(from, goal N) C

// Extended is the part that all optional interfaces of a graph share.
//
// A type that embeds a graph inherits its methods, which know nothing of the
// outer type's own AppendEdges. So the engines use optional methods only when
// Self returns the very graph they were given. Even then, a type that lists its
// own edges must declare its own NumberedEdges, Reverse, Separated, Estimate,
// TryAppendEdges and CheckNonNegative to have them used, since the inherited ones
// describe other edges. Search such a type through this package: an inherited method
// such as Find would search the inner graph.
type Extended[N comparable, C Cost] interface {
	Graph[N, C]
	// Self returns its receiver.
	Self() Graph[N, C]
}

// A Numbered graph numbers its nodes from 0, so that a search indexes arrays
// where it would otherwise hash nodes. The results are the same.
// [WithNumbers] makes one from two functions.
type Numbered[N comparable, C Cost] interface {
	Extended[N, C]
	// Len returns a bound above every number. Numbers may go unused.
	Len() int
	// Number returns the number of n, or false if n is not in the graph. It may
	// accept other spellings of a start or goal than the one Node returns.
	Number(n N) (int32, bool)
	// Node is the inverse of Number.
	Node(number int32) N
	// NumberedEdges is AppendEdges in numbers. It may append to scratch, which
	// is empty, or return storage of its own, which the caller only reads.
	NumberedEdges(scratch []Edge[int32, C], from int32) []Edge[int32, C]
}

// A Reversible graph can list incoming edges, as bidirectional searches need.
type Reversible[N comparable, C Cost] interface {
	Extended[N, C]
	// Reverse returns the graph with every edge turned around; an undirected
	// graph returns itself. If both are Numbered, their numbers must agree.
	Reverse() Graph[N, C]
}

// A Validator is a graph that can refuse a start or a goal.
type Validator[N comparable, C Cost] interface {
	Extended[N, C]
	// Validate returns why no path can start or end at n, or nil.
	Validate(n N) error
}

// A Separator is a graph that can rule out some queries without a search.
type Separator[N comparable, C Cost] interface {
	Extended[N, C]
	// Separated reports whether it is certain that no path leads from one
	// valid node to another. False is always a safe answer.
	Separated(from, to N) bool
}

// An Estimator is a graph with a heuristic of its own, which serves the queries
// that name none.
type Estimator[N comparable, C Cost] interface {
	Extended[N, C]
	// Estimate is an admissible [Heuristic].
	Estimate(from, goal N) C
}

// A Fallible graph may fail to list a node's edges. The search then stops, and
// returns the error wrapped.
type Fallible[N comparable, C Cost] interface {
	Extended[N, C]
	// TryAppendEdges is AppendEdges with an error.
	TryAppendEdges(dst []Edge[N, C], from N) ([]Edge[N, C], error)
}

// A Signed graph knows whether it has a negative edge. If it has, every algorithm but
// [Searcher.BellmanFord] refuses it at once, whatever the query avoids or reprices. On another
// graph a search may reach the goal before it meets such an edge, and miss the cheapest path.
type Signed[N comparable, C Cost] interface {
	Extended[N, C]
	// CheckNonNegative returns an error that wraps [ErrBadCost] if any edge costs less than 0.
	CheckNonNegative() error
}

// An Editable graph tells when it has been edited, so that a paused search returns
// [ErrChanged] in place of a stale path. Unlike the other optional methods, Revision
// is used even when it is inherited.
type Editable[N comparable, C Cost] interface {
	Extended[N, C]
	// Revision returns a number that changes with every edit.
	Revision() uint64
}
