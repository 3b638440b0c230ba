package grid

import (
	"image"
	"math/bits"
	"slices"
)

// A leg is so many steps in one direction, into cells that all cost the same.
type leg struct {
	direction direction
	steps     int32
}

// legs returns how a canonical path leads across an open field: by a sweep, and then by a
// straight branch. Either may have no steps.
func (rule Diagonal) legs(from, to spot) (sweep, branch leg) {
	dx, dy := to.x-from.x, to.y-from.y
	branch = leg{direction: either(dx < 0, west, east), steps: abs(dx)}
	vertical := leg{direction: either(dy < 0, north, south), steps: abs(dy)}
	if rule == Never {
		return vertical, branch
	}
	sweep.direction = either(dy < 0, either(dx < 0, northWest, northEast), either(dx < 0, southWest, southEast))
	sweep.steps = min(branch.steps, vertical.steps)
	if vertical.steps > branch.steps {
		branch = vertical
	}
	branch.steps -= sweep.steps
	return sweep, branch
}

func either(condition bool, yes, no direction) direction {
	if condition {
		return yes
	}
	return no
}

// A route is a path as an engine retraces it.
type route struct {
	start spot
	legs  []leg // last first
	steps int
}

func (r *route) reset() {
	r.legs = r.legs[:0]
	r.steps = 0
}

func (r *route) prepend(l leg) {
	if l.steps > 0 {
		r.legs = append(r.legs, l)
		r.steps += int(l.steps)
	}
}

// writePath fills in the cells of res and their costs, which it adds up as the generic
// engines would. It reuses the memory of res.
func (r *route) writePath(t *terrain, paid float64, res *result) {
	path := resize(res.Path, r.steps+1)
	costs := resize(res.Costs, r.steps+1)
	at := r.start.point()
	cost := paid
	path[0] = at
	costs[0] = cost

	done := 1
	for _, l := range slices.Backward(r.legs) {
		step := spot{}.moved(l.direction, 1).point()
		stepCost := t.tileAt(t.cell(at.Add(step))).steps[sortOf(l.direction)]
		legPath := path[done:][:l.steps]
		legCosts := costs[done:][:len(legPath)]
		for i := range legPath {
			at = at.Add(step)
			cost += stepCost
			legPath[i] = at
			legCosts[i] = cost
		}
		done += len(legPath)
	}
	res.Path = path
	res.Costs = costs
	res.Cost = cost
}

// edges returns the index of each step among the edges of the cell that it leaves. It
// reuses the memory of dst.
func (r *route) edges(t *terrain, dst []int) []int {
	dst = resize(dst, r.steps)
	rest := dst
	cell := t.cellOf(r.start)
	for _, l := range slices.Backward(r.legs) {
		earlier := t.moves.allowed & (1<<l.direction - 1)
		offset := t.offsets[l.direction]
		for i := range rest[:l.steps] {
			rest[i] = bits.OnesCount8(t.masks[cell] & earlier)
			cell += offset
		}
		rest = rest[l.steps:]
	}
	return dst
}

// resize returns a slice of n items, in the memory of s if there is room. A slice that is
// reused grows by doubling.
func resize[T image.Point | float64 | int](s []T, n int) []T {
	if s == nil || n > cap(s) {
		return make([]T, n, max(n, 2*cap(s)))
	}
	return s[:n]
}
