package search

import (
	"math/bits"
	"slices"
)

const defaultWalkSteps = 1_000_000

// pick returns a number below n, the same on every platform.
func (r *run[N, C]) pick(n int) int {
	i, _ := bits.Mul64(r.random.Uint64(), uint64(n))
	return int(i)
}

// randomWalk keeps its path on the depth-first stack. At a dead end it begins
// again, so it gives up early only when no start has an edge to follow.
func (r *run[N, C]) randomWalk() error {
	f, d := &r.forward, &r.dive
	for {
		if len(d.frames) == 0 {
			if len(r.starts) == 0 {
				return r.exhausted(f)
			}
			r.nearest.shared = 0
			if err := r.walkTo(r.starts[r.pick(len(r.starts))], 0); err != nil {
				return err
			}
		}
		if len(d.frames) > f.maxDepth {
			f.drop(byDepth)
		} else if err := r.branch(); err != nil {
			return err
		}
		if len(d.routes) == 0 {
			r.abandonWalk()
			continue
		}
		route := d.routes[r.pick(len(d.routes))]
		d.routes = d.routes[:0]
		if route.To == r.goal || r.testsGoals && r.isGoal(route.To) {
			r.end = route.To
		}
		if err := r.walkTo(route.To, route.Cost); err != nil || r.end != none {
			return err
		}
	}
}

func (r *run[N, C]) walkTo(slot int32, cost C) error {
	r.dive.frames = append(r.dive.frames, frame[C]{slot: slot, cost: cost})
	if r.query.Closest {
		return r.considerStack()
	}
	return nil
}

// abandonWalk ends a walk that is stuck, and retires a start that is.
func (r *run[N, C]) abandonWalk() {
	d := &r.dive
	if len(d.frames) == 1 {
		slot := d.frames[0].slot
		r.forward.records.Touch(slot).state = closed
		r.starts = slices.DeleteFunc(r.starts, func(s int32) bool { return s == slot })
	}
	d.frames = d.frames[:0]
}
