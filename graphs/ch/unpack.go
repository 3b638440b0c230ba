package ch

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

const (
	maxRun       = 64 // edges in a run
	stepsPerEdge = 4  // bounds the memory of all runs
)

// A run is where in Hierarchy.steps the edges of a shortcut stand side by side, which spares
// unpacking it a cache miss per edge. A shortcut without one has length 0.
type run struct{ start, length int32 }

// layRuns gives runs to the highest shortcuts that are short enough, and so to their parts too.
func (h *Hierarchy[N, C]) layRuns(hops []int) {
	edges := len(h.arcs) - len(h.shortcuts)
	h.runs = make([]run, len(h.shortcuts))
	var lay func(arc int32)
	lay = func(arc int32) {
		if i := int(arc) - edges; i < 0 {
			h.steps = append(h.steps, h.step(arc))
		} else {
			h.runs[i] = run{int32(len(h.steps)), int32(hops[arc])}
			lay(h.shortcuts[i].first)
			lay(h.shortcuts[i].second)
		}
	}
	for i := len(h.runs) - 1; i >= 0 && len(h.steps)/stepsPerEdge < min(edges, 1<<28); i-- {
		if h.runs[i].length == 0 && hops[edges+i] <= maxRun {
			lay(int32(edges + i))
		}
	}
	h.steps = slices.Clone(h.steps) // without the spare capacity
}

func (h *Hierarchy[N, C]) step(arc int32) search.Edge[N, C] {
	return search.Edge[N, C]{To: h.nodes[h.arcs[arc].To], Cost: h.arcs[arc].Cost}
}

// climb appends the arcs by which a search came to top, the highest first.
func (q *query[C]) climb(arcs []int32, direction int, top int32) []int32 {
	for rank := top; q.labels[rank][direction].parent != none; {
		parent := q.labels[rank][direction].parent
		links := q.upward[direction].at(parent)
		arcs, rank = append(arcs, links[slices.IndexFunc(links, func(l link[C]) bool { return l.rank == rank })].arc), parent
	}
	return arcs
}

// unpack returns the path through top in original edges, or false if its cost overflows.
func (h *Hierarchy[N, C]) unpack(q *query[C], start, top int32) (res search.Result[N, C], fits bool) {
	rest := q.climb(q.rest[:0], backward, top) // a stack, with the next arc last
	slices.Reverse(rest)
	rest = q.climb(rest, forward, top)
	edges, arcs, length := int32(len(h.arcs)-len(h.shortcuts)), q.arcs[:0], 1
	for len(rest) > 0 {
		arc := rest[len(rest)-1]
		for rest = rest[:len(rest)-1]; arc >= edges && h.runs[arc-edges].length == 0; {
			s := h.shortcuts[arc-edges]
			arc, rest = s.first, append(rest, s.second)
		}
		if arcs, length = append(arcs, arc), length+1; arc >= edges {
			length += int(h.runs[arc-edges].length) - 1
		}
	}
	q.rest, q.arcs = rest, arcs

	path, costs := make([]N, length), make([]C, length)
	path[0] = h.nodes[start]
	at, total, free := 1, C(0), false
	for _, arc := range arcs {
		var steps []search.Edge[N, C]
		if arc < edges {
			steps = []search.Edge[N, C]{h.step(arc)}
		} else {
			steps = h.steps[h.runs[arc-edges].start:][:h.runs[arc-edges].length]
		}
		for _, e := range steps {
			free, total = free || total+e.Cost == total, total+e.Cost
			path[at], costs[at], at = e.To, total, at+1
		}
	}
	res = search.Result[N, C]{Path: path, Costs: costs, Cost: total, Stats: q.stats}
	if free {
		res.Path, res.Costs = dropLoops(res.Path, res.Costs)
	}
	return res, !num.IsInf(res.Cost)
}

// dropLoops cuts out any loop of free edges, which two shortcuts can make between them.
func dropLoops[N comparable, C search.Cost](path []N, costs []C) ([]N, []C) {
	kept := 0
	for i := 0; i < len(path); i++ {
		if i+2 < len(path) && costs[i+2] == costs[i] {
			last := map[N]int{} // in this stretch of one cost
			end := i
			for ; end < len(path) && costs[end] == costs[i]; end++ {
				last[path[end]] = end
			}
			for i = last[path[i]]; i < end-1; i = last[path[i+1]] {
				path[kept], costs[kept] = path[i], costs[i]
				kept++
			}
		}
		path[kept], costs[kept] = path[i], costs[i]
		kept++
	}
	return path[:kept], costs[:kept]
}
