package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
)

const (
	maxRun       = 64 // steps in a run
	stepsPerEdge = 3  // bounds the memory of all runs
)

// A step is an edge, with all that a path needs to know of it.
type step struct {
	weight weight
	edge   int32
	head   int32
}

// A run is where the steps of a shortcut stand side by side. That spares unpacking it a cache
// miss for each. A shortcut without a run has one of length 0.
type run struct{ start, length int32 }

// maxHops bounds the edges of a shortcut, which could otherwise double with each one.
func maxHops(edges int) int32 { return int32(min(edges, 1<<27)*4 + 16) }

func (rt *router) step(edge int32) step {
	return step{weight: rt.metric.weightOf(rt.metric.costs[edge]), edge: edge, head: rt.net.heads[edge]}
}

// countHops returns the number of edges that each arc stands for.
func countHops(ctx context.Context, edges int, shortcuts []shortcut) ([]int32, error) {
	hops := slices.Repeat([]int32{1}, edges+len(shortcuts))
	for i, s := range shortcuts {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, err
		}
		hops[edges+i] = hops[s.first] + hops[s.second]
		if hops[edges+i] > maxHops(edges) {
			return nil, errNotAPath
		}
	}
	return hops, nil
}

// chooseRuns gives runs to the highest shortcuts that are short enough, and so to their parts too.
// It also returns the edge of each step.
func chooseRuns(ctx context.Context, edges int, shortcuts []shortcut) (runs []run, laid []int32, err error) {
	hops, err := countHops(ctx, edges, shortcuts)
	if err != nil {
		return nil, nil, err
	}
	runs = make([]run, len(shortcuts))
	var lay func(arc int32)
	lay = func(arc int32) {
		i := int(arc) - edges
		if i < 0 {
			laid = append(laid, arc)
			return
		}
		runs[i] = run{start: int32(len(laid)), length: hops[arc]}
		lay(shortcuts[i].first)
		lay(shortcuts[i].second)
	}
	maxSteps := stepsPerEdge * min(edges, 1<<28)
	for i := len(runs) - 1; i >= 0 && len(laid) < maxSteps; i-- {
		if err := budget.PollAt(ctx, i); err != nil {
			return nil, nil, err
		}
		if runs[i].length == 0 && hops[edges+i] <= maxRun {
			lay(int32(edges + i))
		}
	}
	return runs, laid, nil
}

// layRuns fills the runs and their steps.
func (rt *router) layRuns(ctx context.Context) error {
	runs, laid, err := chooseRuns(ctx, len(rt.net.heads), rt.plan.shortcuts)
	if err != nil {
		return err
	}
	rt.runs = runs
	rt.steps = make([]step, len(laid))
	for i, edge := range laid {
		if err := budget.PollAt(ctx, i); err != nil {
			return err
		}
		rt.steps[i] = rt.step(edge)
	}
	return nil
}

// unpack turns the arcs of a route into its steps. It finds all the pieces before it copies any,
// so that their cache misses can overlap.
//
// It gives up and reports false at maxHops steps, which a route reaches only by going round free
// loops again and again.
func (rt *router) unpack(r *route) bool {
	edges := int32(len(rt.net.heads))
	limit := int(maxHops(len(rt.net.heads)))
	stack, pieces := r.arcs, r.pieces[:0]
	for len(stack) > 0 && len(pieces) < limit {
		arc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		i := int(arc - edges)
		for i >= 0 && (rt.runs == nil || rt.runs[i].length == 0) {
			stack = append(stack, rt.plan.shortcuts[i].second)
			arc = rt.plan.shortcuts[i].first
			i = int(arc - edges)
		}
		pieces = append(pieces, arc)
	}
	steps := r.steps[:0]
	for _, arc := range pieces {
		if arc < edges {
			steps = append(steps, rt.step(arc))
		} else {
			run := rt.runs[arc-edges]
			steps = append(steps, rt.steps[run.start:][:run.length]...)
		}
		if len(steps) >= limit {
			return false
		}
	}
	r.arcs = stack
	r.pieces = pieces
	r.steps = steps
	return true
}
