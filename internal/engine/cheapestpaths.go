package engine

import (
	"context"
	"slices"
)

// CheapestPaths yields the loop-free paths that cost as little as any, and last any error.
func CheapestPaths(ctx context.Context, r *Run, yield func(Result, error) bool) {
	r.listPaths(ctx, listTies, yield)
}

func listTies(x *exploration, first []int) (pathSource, error) {
	best := x.graph.sumAlong(first)
	ties, allFit, err := x.findTies(best)
	if err != nil {
		return nil, err
	}
	if !allFit {
		limit, _ := x.Add(best.Cost, x.FromFloat(2*best.Error))
		return newYen(x, first, Distance{Cost: limit, Found: true}).next, nil
	}
	w := &tieWalk{exploration: x, ties: ties, given: first, ends: ties.Ends, blocked: make([]bool, len(ties.vertexOf))}
	return w.next, nil
}

// A tieWalk lists the loop-free paths of a tieGraph, by searching depth first from each
// end back to the source.
//
// Only a free cycle can lead it into a dead end. A state from which it found no path
// stays blocked until the way to it changes in a manner that could help (Tarjan, 1973),
// so the time between two paths is polynomial even then.
type tieWalk struct {
	*exploration
	ties  *tieGraph
	given []int   // the path that the caller has had already
	ends  []int32 // those not yet walked from

	stack    []tieFrame
	blocked  []bool  // by state
	blockers []int32 // the blocked states, in the order entered
}

type tieFrame struct {
	state     int32
	tried     int  // how many of the arcs into it
	blockers  int  // the length of tieWalk.blockers before it was entered
	succeeded bool // whether a path was found through it
}

// next is a pathSource.
func (w *tieWalk) next() ([]int, error) {
	for len(w.stack) > 0 || len(w.ends) > 0 {
		if len(w.stack) == 0 {
			w.enter(w.ends[0])
			w.ends = w.ends[1:]
		}
		top := &w.stack[len(w.stack)-1]
		arcs := w.ties.Into(top.state)
		if top.tried == len(arcs) {
			w.retreat()
			continue
		}
		from := arcs[top.tried].From
		top.tried++
		switch {
		case from == source:
			top.succeeded = true
			if edges := w.edges(); w.isWanted(edges) {
				return edges, w.monitor.Poll()
			}
		case !w.blocked[from]:
			if w.monitor.due() {
				if err := w.monitor.check(); err != nil {
					return nil, err
				}
			}
			w.monitor.count(1)
			w.enter(from)
		}
	}
	return nil, nil
}

func (w *tieWalk) enter(state int32) {
	w.stack = append(w.stack, tieFrame{state: state, blockers: len(w.blockers)})
	w.blocked[state] = true
	w.blockers = append(w.blockers, state)
}

func (w *tieWalk) retreat() {
	top := w.stack[len(w.stack)-1]
	w.stack = w.stack[:len(w.stack)-1]
	if !top.succeeded {
		return
	}
	for _, state := range w.blockers[top.blockers:] {
		w.blocked[state] = false
	}
	w.blockers = w.blockers[:top.blockers]
	if len(w.stack) > 0 {
		w.stack[len(w.stack)-1].succeeded = true
	}
}

// edges returns the path that the stack holds.
func (w *tieWalk) edges() []int {
	edges := make([]int, 0, len(w.stack))
	for _, frame := range slices.Backward(w.stack) {
		edges = append(edges, w.ties.Into(frame.state)[frame.tried-1].Edge)
	}
	return edges
}

// isWanted reports whether a path is new, and was not taken over MaxCost by rounding.
func (w *tieWalk) isWanted(edges []int) bool {
	return !slices.Equal(edges, w.given) && w.graph.sumAlong(edges).Cost <= w.problem.MaxCost
}
