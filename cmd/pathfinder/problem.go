package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// A problem is a loaded graph, with what its kind knows about it.
type problem[N comparable, C search.Cost] struct {
	graph      search.Graph[N, C] // nil for open space, which only the kind's own engines search
	unweighted bool               // whether every edge costs the same
	negative   error              // if an edge is negative, what the algorithms that take none report
	query      search.Query[N, C] // the basis of each; if it has Starts, it is the default query
	engines    engines[N, C]
	guides     guides[N, C]
	routes     router[N, C] // if the kind takes -alternatives
	notation   notation[N]
	view       view[N, C]
}

// A finder answers a query.
type finder[N comparable, C search.Cost] = func(context.Context, search.Query[N, C]) (search.Result[N, C], error)

// An engine returns the finder for a query, after any preparation, which is not timed as part of
// the search. It may adjust the query.
type engine[N comparable, C search.Cost] func(context.Context, searchFlags, *search.Query[N, C]) (finder[N, C], error)

// engines holds auto, and any other algorithm that a kind has its own way to run.
type engines[N comparable, C search.Cost] map[string]engine[N, C]

// ready returns an engine that needs no preparation.
func ready[N comparable, C search.Cost](find finder[N, C]) engine[N, C] {
	return func(context.Context, searchFlags, *search.Query[N, C]) (finder[N, C], error) {
		return find, nil
	}
}

// A guide is a choice for -heuristic.
type guide[N comparable, C search.Cost] struct {
	// prepare returns the heuristic for a query. The zero guide leaves the problem's own in place.
	prepare         func(context.Context, *search.Query[N, C]) (search.Heuristic[N, C], error)
	mayOverestimate bool
}

// guides holds a kind's heuristics by name, other than zero.
type guides[N comparable, C search.Cost] map[string]guide[N, C]

// admissible returns the guide for a heuristic that never overestimates, and needs no preparation.
func admissible[N comparable, C search.Cost](h search.Heuristic[N, C]) guide[N, C] {
	return admissibleIf(true, h)
}

func admissibleIf[N comparable, C search.Cost](condition bool, h search.Heuristic[N, C]) guide[N, C] {
	prepare := func(context.Context, *search.Query[N, C]) (search.Heuristic[N, C], error) {
		return h, nil
	}
	return guide[N, C]{prepare: prepare, mayOverestimate: !condition}
}

// A notation is how a kind reads and writes nodes.
type notation[N comparable] struct {
	parse    func(start, goal string) (N, N, error) // nil if nodes cannot be typed
	spell    func(N) string
	about    string // the size of the graph, in words
	examples []N    // a few nodes
}

// name is spell made safe for a terminal.
func (n *notation[N]) name(node N) string { return escape(n.spell(node)) }

// bothEnds makes a parser of a start and a goal from a parser of nodes.
func bothEnds[N comparable](parse func(string) (N, error)) func(start, goal string) (N, N, error) {
	return func(startText, goalText string) (N, N, error) {
		start, startErr := parse(strings.TrimSpace(startText))
		goal, goalErr := parse(strings.TrimSpace(goalText))
		return start, goal, cmp.Or(startErr, goalErr)
	}
}

// A view is how a kind shows an outcome. Every field is optional.
type view[N comparable, C search.Cost] struct {
	instead   func(outcome[N, C])  // prints in place of the usual text
	after     func(outcome[N, C])  // prints after the usual text about a path
	encode    func(*jsonLine, []N) // stands in for the path under -json
	endAdvice func(N) string       // follows the error for a start or goal
	drawers   drawers[N, C]
}
