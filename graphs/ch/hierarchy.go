package ch

import (
	"context"
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// A Hierarchy is a graph prepared for queries. Get one from [Build], [Topology.Customize]
// or [Read].
type Hierarchy[N comparable, C search.Cost] struct {
	net    *network[N, C]
	metric metric[C]
	plan   plan

	upward upwardGraph
	runs   []run        // by shortcut; nil if none were laid
	steps  []step[N, C] // of the runs
}

// A plan is what Build or Customize decides, and all that a saved file needs to hold.
type plan struct {
	ranking
	shortcuts []shortcut
	// incomplete tells that shortcuts too dear for the cost type were left out. Only a
	// saved file can be so.
	incomplete bool
}

// A shortcut stands for two earlier arcs, one after the other. The arcs of a hierarchy
// are the edges of its network, and then its shortcuts.
type shortcut struct{ first, second int32 }

// An arc is an edge or a shortcut, between two ranks.
type arc struct {
	weight     weight
	tail, head int32
}

// A plan that Build or Customize made has none of these faults, but one from a file may.
var (
	errEarly    = errors.New("a shortcut comes before its parts")
	errNotAPath = errors.New("a shortcut is not a path")
)

var errUnmade = fmt.Errorf("%w: the hierarchy or topology is nil or zero", search.ErrBadQuery)

// Shortcuts returns the number of edges that the hierarchy adds to its graph.
func (h *Hierarchy[N, C]) Shortcuts() int {
	if !h.isMade() {
		return 0
	}
	return len(h.plan.shortcuts)
}

func (h *Hierarchy[N, C]) isMade() bool { return h != nil && h.net != nil }

// assemble makes the hierarchy that a plan describes, in linear time.
func assemble[N comparable, C search.Cost](ctx context.Context, net *network[N, C], m metric[C], p plan) (*Hierarchy[N, C], error) {
	h := &Hierarchy[N, C]{net: net, metric: m, plan: p}
	arcs := make([]arc, len(net.heads), len(net.heads)+len(p.shortcuts))
	err := net.eachEdge(ctx, func(edge, tail, head int32) {
		arcs[edge] = arc{weight: m.weight(edge), tail: p.ranks[tail], head: p.ranks[head]}
	})
	if err != nil {
		return nil, err
	}
	arcs, err = appendShortcuts[C](ctx, arcs, p.shortcuts)
	if err != nil {
		return nil, err
	}
	if err := h.layRuns(ctx); err != nil {
		return nil, err
	}
	h.upward, err = newUpwardGraph(ctx, net.nodeCount(), p.core, arcs)
	if err != nil {
		return nil, err
	}
	return h, nil
}

// appendShortcuts appends the arc of each shortcut to those of the edges.
func appendShortcuts[C search.Cost](ctx context.Context, arcs []arc, shortcuts []shortcut) ([]arc, error) {
	for i, s := range shortcuts {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		if min(s.first, s.second) < 0 || int(max(s.first, s.second)) >= len(arcs) {
			return nil, errEarly
		}
		first, second := arcs[s.first], arcs[s.second]
		if first.head != second.tail {
			return nil, errNotAPath
		}
		arcs = append(arcs, arc{weight: addCapped[C](first.weight, second.weight), tail: first.tail, head: second.head})
	}
	return arcs, nil
}

// mayLoseRoutes reports whether a path that begins at the given weight could be too heavy
// for the hierarchy. If so, finding none does not prove that there is none.
func (h *Hierarchy[N, C]) mayLoseRoutes(start weight) bool {
	bound := addCapped[C](start, h.metric.total)
	return h.plan.incomplete || add[C](bound, bound) >= infinite // twice, to allow for rounding
}
