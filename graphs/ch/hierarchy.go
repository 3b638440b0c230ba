package ch

import (
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// Go compiles generic code again in each package that uses it, and every method of a generic type
// twice, called or not. So the generic code here only translates: it turns names into numbers and
// costs into num.Wides, and back. Its helpers are functions, not methods. The work is done by a
// router or a skeleton, whose fields and method signatures must name no generic type.

// A Hierarchy is a graph prepared for queries. Get one from [Build], [Topology.Customize]
// or [Read].
type Hierarchy[N comparable, C search.Cost] struct {
	source *source[N, C]
	router *router
}

var errUnmade = fmt.Errorf("%w: the hierarchy or topology is nil or zero", search.ErrBadQuery)

// Shortcuts returns the number of edges that the hierarchy adds to its graph.
func (h *Hierarchy[N, C]) Shortcuts() int {
	if !isMade(h) {
		return 0
	}
	return len(h.router.plan.shortcuts)
}

func isMade[N comparable, C search.Cost](h *Hierarchy[N, C]) bool { return h != nil && h.router != nil }
