package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

const (
	maxRun       = 64 // steps in a run
	stepsPerEdge = 3  // bounds the memory of all runs
)

// A step is an edge, with all that a path needs to know of it.
type step[N comparable, C search.Cost] struct {
	name N // of head
	cost C
	edge int32
	head int32
}

// A run is where the steps of a shortcut stand side by side. That spares unpacking it a cache
// miss for each. A shortcut without a run has one of length 0.
type run struct{ start, length int32 }

// maxHops bounds the edges of a shortcut, which could otherwise double with each one.
func maxHops(edges int) int32 { return int32(min(edges, 1<<27)*4 + 16) }

func (h *Hierarchy[N, C]) step(edge int32) step[N, C] {
	head := h.net.heads[edge]
	return step[N, C]{name: h.net.names[head], cost: h.metric.costs[edge], edge: edge, head: head}
}

// countHops returns the number of edges that each arc stands for.
func countHops(ctx context.Context, edges int, shortcuts []shortcut) ([]int32, error) {
	hops := slices.Repeat([]int32{1}, edges+len(shortcuts))
	for i, s := range shortcuts {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		hops[edges+i] = hops[s.first] + hops[s.second]
		if hops[edges+i] > maxHops(edges) {
			return nil, errNotAPath
		}
	}
	return hops, nil
}

// layRuns gives runs to the highest shortcuts that are short enough, and so to their parts too.
func (h *Hierarchy[N, C]) layRuns(ctx context.Context) error {
	edges := len(h.net.heads)
	hops, err := countHops(ctx, edges, h.plan.shortcuts)
	if err != nil {
		return err
	}
	var laid []int32 // the edge of each step
	var lay func(arc int32)
	lay = func(arc int32) {
		i := int(arc) - edges
		if i < 0 {
			laid = append(laid, arc)
			return
		}
		h.runs[i] = run{start: int32(len(laid)), length: hops[arc]}
		lay(h.plan.shortcuts[i].first)
		lay(h.plan.shortcuts[i].second)
	}
	h.runs = make([]run, len(h.plan.shortcuts))
	maxSteps := stepsPerEdge * min(edges, 1<<28)
	for i := len(h.runs) - 1; i >= 0 && len(laid) < maxSteps; i-- {
		if err := poll(ctx, i); err != nil {
			return err
		}
		if h.runs[i].length == 0 && hops[edges+i] <= maxRun {
			lay(int32(edges + i))
		}
	}
	h.steps = make([]step[N, C], len(laid))
	for i, edge := range laid {
		if err := poll(ctx, i); err != nil {
			return err
		}
		h.steps[i] = h.step(edge)
	}
	return nil
}

// unpack turns the arcs of a route into its steps. It finds all the pieces before it copies any,
// so that their cache misses can overlap.
func (h *Hierarchy[N, C]) unpack(r *route[N, C]) {
	edges := int32(len(h.net.heads))
	stack, pieces := r.arcs, r.pieces[:0]
	for len(stack) > 0 {
		arc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		i := int(arc - edges)
		for i >= 0 && (h.runs == nil || h.runs[i].length == 0) {
			stack = append(stack, h.plan.shortcuts[i].second)
			arc = h.plan.shortcuts[i].first
			i = int(arc - edges)
		}
		pieces = append(pieces, arc)
	}
	steps := r.steps[:0]
	for _, arc := range pieces {
		if arc < edges {
			steps = append(steps, h.step(arc))
		} else {
			run := h.runs[arc-edges]
			steps = append(steps, h.steps[run.start:][:run.length]...)
		}
	}
	r.arcs = stack
	r.pieces = pieces
	r.steps = steps
}
