package plain

import (
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Features is a set of the things that a query can ask for beyond a path from one start to one goal.
// A specialised loop lists those that it supports, so one added here goes to the generic engines
// until the loop learns it.
type Features uint32

// Most features are a field of search.Query that is set.
const (
	ManyStarts Features = 1 << iota
	ManyGoals
	NoGoals
	StartCosts
	IsGoal
	Heuristic // or Estimate
	Weight    // other than 0 and 1
	FIFO
	MaxExpanded
	MaxDepth
	MaxCost
	MaxMemory
	TableSize
	Avoid
	Reprice
	Closest
	RecordEdges
	Observer
	Seed

	// malformed marks a query that the generic engines refuse. No loop can list it.
	malformed
)

// Basic is what every specialised loop supports: the limits that a budget.Meter enforces, and the
// settings of algorithms that it does not run.
const Basic = MaxExpanded | MaxMemory | TableSize | Seed

// Bidirectional is what a bidirectional search honours, and so what FindQuery may give to one. It
// leaves out the features that guide or order a search.
const Bidirectional = Basic | ManyStarts | ManyGoals | StartCosts | Weight | MaxDepth | MaxCost |
	Avoid | Reprice | Closest | RecordEdges | Observer

// FewestEdges is the part of Bidirectional under which, if all edges cost the same, the path of fewest
// edges is a cheapest one.
const FewestEdges = Bidirectional &^ (Reprice | StartCosts)

// Only reports whether f has no feature but those supported.
func (f Features) Only(supported Features) bool { return f&^supported == 0 }

// IsWellFormed reports whether the generic engines would accept the numbers of the query.
func (f Features) IsWellFormed() bool { return f&malformed == 0 }

// FeaturesOf returns the features of q.
func FeaturesOf[N comparable, C search.Cost](q *search.Query[N, C]) Features {
	return when(malformed, isMalformed(q)) |
		when(ManyStarts, len(q.Starts) > 1) |
		when(ManyGoals, len(q.Goals) > 1) |
		when(NoGoals, len(q.Goals) == 0) |
		when(StartCosts, len(q.StartCosts) > 0) |
		when(IsGoal, q.IsGoal != nil) |
		when(Heuristic, q.Heuristic != nil || q.Estimate != nil) |
		when(Weight, q.Weight != 0 && q.Weight != 1) |
		when(FIFO, q.FIFO) |
		when(MaxExpanded, q.MaxExpanded != 0) |
		when(MaxDepth, q.MaxDepth != nil) |
		when(MaxCost, q.MaxCost != nil) |
		when(MaxMemory, q.MaxMemory != 0) |
		when(TableSize, q.TableSize != 0) |
		when(Avoid, q.Avoid != nil) |
		when(Reprice, q.Reprice != nil) |
		when(Closest, q.Closest) |
		when(RecordEdges, q.RecordEdges) |
		when(Observer, q.Observer != nil) |
		when(Seed, q.Seed != 0)
}

// when is generic so that it is inlined wherever FeaturesOf is compiled, even in a package that does
// not import this one.
func when[F Features](f F, present bool) F {
	if present {
		return f
	}
	return 0
}

// isMalformed reports whether q lacks a start or has a number that is out of range.
func isMalformed[N comparable, C search.Cost](q *search.Query[N, C]) bool {
	for _, cost := range q.StartCosts {
		if num.IsBad(cost) {
			return true
		}
	}
	return len(q.Starts) == 0 ||
		len(q.StartCosts) > 0 && len(q.StartCosts) != len(q.Starts) ||
		num.IsBad(q.Weight) || num.IsInf(q.Weight) ||
		q.MaxExpanded < 0 || q.MaxMemory < 0 ||
		q.MaxDepth != nil && *q.MaxDepth < 0 ||
		q.MaxCost != nil && num.IsBad(*q.MaxCost)
}
