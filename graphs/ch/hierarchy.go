package ch

import (
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// A Hierarchy is a graph prepared for queries. Get one from [Build], [Topology.Customize]
// or [Read].
type Hierarchy[N comparable, C search.Cost] struct {
	source *source[N, C]
	router *router[C]
}

var errUnmade = fmt.Errorf("%w: the hierarchy or topology is nil or zero", search.ErrBadQuery)

// Shortcuts returns the number of edges that the hierarchy adds to its graph.
func (h *Hierarchy[N, C]) Shortcuts() int {
	if !h.isMade() {
		return 0
	}
	return len(h.router.plan.shortcuts)
}

func (h *Hierarchy[N, C]) isMade() bool { return h != nil && h.router != nil }

// rankOf returns the rank of a start or goal. The role is for the error.
func (h *Hierarchy[N, C]) rankOf(name N, role string) (int32, error) {
	node, known := h.source.graph.Number(name)
	if !known {
		return none, fmt.Errorf("%w: %s %v: %w", search.ErrBadNode, role, name, h.source.graph.Validate(name))
	}
	return h.router.plan.ranks[node], nil
}
