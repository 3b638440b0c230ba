package gridsearch

import (
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// A stretch is part of a route: some steps in one direction, or else one through a link.
type stretch struct {
	terrain.Leg
	link *world.Link
	from world.Place
}

// A route is a path as an engine retraces it.
type route struct {
	start     world.Place
	stretches []stretch // last first
	steps     int
}

// reset makes r the route that stays at a place.
func (r *route) reset(end world.Place) {
	r.start = end
	r.stretches = r.stretches[:0]
	r.steps = 0
}

// prepend makes the route begin a leg earlier.
func (r *route) prepend(l terrain.Leg) {
	if l.Steps > 0 {
		r.start.Spot = r.start.Moved(l.Direction, -l.Steps)
		r.add(l, nil)
	}
}

// prependLink makes it begin at the start of a link.
func (r *route) prependLink(l *world.Link) {
	r.start = l.From
	r.add(terrain.Leg{Steps: 1}, l)
}

func (r *route) add(leg terrain.Leg, link *world.Link) {
	r.stretches = slices.Grow(r.stretches, 1)[:len(r.stretches)+1]
	s := &r.stretches[len(r.stretches)-1] // filled in place, which is quicker
	s.Leg = leg
	s.link = link
	s.from.X, s.from.Y, s.from.Floor = r.start.X, r.start.Y, r.start.Floor
	r.steps += int(leg.Steps)
}

// release keeps only the memory.
func (r *route) release() { clear(r.stretches) }

// costs returns the cost at each cell, added up as the generic engines would. It reuses the memory of dst.
func (r *route) costs(w *world.World, paid float64, dst []float64) []float64 {
	dst = resize(dst, r.steps+1)
	dst[0] = paid
	rest := dst[1:]
	for i := len(r.stretches) - 1; i >= 0; i-- {
		s := &r.stretches[i]
		step := s.stepCost(w)
		for k := range rest[:s.Steps] {
			paid += step
			rest[k] = paid
		}
		rest = rest[s.Steps:]
	}
	return dst
}

func (s *stretch) stepCost(w *world.World) float64 {
	if s.link != nil {
		return s.link.Cost
	}
	f := w.Floors[s.from.Floor]
	return f.TileAt(f.CellOf(s.from.Spot) + f.Offsets[s.Direction]).Steps[terrain.SortOf(s.Direction)]
}

// edges returns the index of each step among the edges of the cell that it leaves, which are its moves and
// then its usable links. It reuses the memory of dst.
func (r *route) edges(v world.View, dst []int) []int {
	dst = resize(dst, r.steps)[:0]
	for _, s := range slices.Backward(r.stretches) {
		f := v.Floors[s.from.Floor]
		cell := f.CellOf(s.from.Spot)
		if s.link != nil {
			dst = append(dst, bits.OnesCount8(f.MovesFor(cell, v.Keys))+usableBefore(v, f.ExitsAt(cell), s.link))
			continue
		}
		earlier := uint8(1)<<s.Direction - 1
		for range s.Steps {
			dst = append(dst, bits.OnesCount8(f.MovesFor(cell, v.Keys)&earlier))
			cell += f.Offsets[s.Direction]
		}
	}
	return dst
}

func usableBefore(v world.View, links []*world.Link, last *world.Link) (count int) {
	for _, l := range links[:slices.Index(links, last)] {
		if v.CanTake(l) {
			count++
		}
	}
	return count
}

// resize returns a slice of n items, in the memory of s if there is room. A slice that is
// reused grows by doubling.
func resize[T comparable](s []T, n int) []T {
	if s == nil || n > cap(s) {
		return make([]T, n, max(n, 2*cap(s)))
	}
	return s[:n]
}
