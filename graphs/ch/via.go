package ch

import (
	"cmp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A viaFinder finds the alternatives to one cheapest route. Its lengths are costs as float64s.
// Products are converted with float64(…), so that no platform fuses them with a sum.
type viaFinder[N comparable, C search.Cost] struct {
	h       *Hierarchy[N, C]
	query   *search.Query[N, C]
	options AlternativeOptions
	meter   budget.Meter

	best   weight  // of the cheapest route
	length float64 // of its edges, without what was paid at its start
	ranks  []int32 // of its nodes

	routes    []search.Result[N, C]
	firstUser map[int32]int // by edge, the first of routes that takes it
	marks     []float64     // the length of the candidate at hand up to each of its nodes
}

// acceptCheapest takes the first route.
func (f *viaFinder[N, C]) acceptCheapest(r *route, res search.Result[N, C]) {
	f.firstUser = make(map[int32]int, 2*len(r.edges))
	for _, edge := range r.edges {
		f.length += float64(f.h.metric.costs[edge])
		f.ranks = append(f.ranks, f.h.plan.ranks[f.h.net.heads[edge]])
	}
	f.accept(r, res)
}

func (f *viaFinder[N, C]) accept(r *route, res search.Result[N, C]) {
	for _, edge := range r.edges {
		if _, used := f.firstUser[edge]; !used {
			f.firstUser[edge] = len(f.routes)
		}
	}
	f.routes = append(f.routes, res)
}

// run tries the via nodes, lightest route first, until it has enough routes.
func (f *viaFinder[N, C]) run() error {
	if f.options.MaxRoutes == 1 || f.length == 0 {
		return nil
	}
	s := f.h.newSearch(f.meter)
	defer f.h.endSearch(s)
	if err := f.explore(s); err != nil {
		return err
	}
	tried := make(map[int32]bool) // the ranks whose route is one that has been looked at
	for _, rank := range f.ranks {
		tried[rank] = true
	}
	for _, via := range f.candidates(s) {
		if tried[via] {
			continue
		}
		if err := f.meter.Ctx.Err(); err != nil {
			return err
		}
		if err := f.try(s, via); err != nil || len(f.routes) == f.options.MaxRoutes {
			return err
		}
	}
	return nil
}

// explore finds the exact weights from the starts and to the goals, for all the ranks that lie
// above the cheapest route. Those are the important junctions near each part of it.
func (f *viaFinder[N, C]) explore(s *upwardSearch[C]) error {
	if _, err := f.h.beginAtEnds(s, f.query); err != nil {
		return err
	}
	for _, rank := range f.ranks {
		s.pending.add(rank)
	}
	if err := s.climb(forward, backward); err != nil {
		return err
	}
	for d := range direction(2) {
		if err := s.searchCore(d); err != nil {
			return err
		}
		s.descend(d)
	}
	return nil
}

// candidates returns the ranks whose routes are light enough, the lightest first.
func (f *viaFinder[N, C]) candidates(s *upwardSearch[C]) (ranks []int32) {
	limit := heaviest[C]()
	if f.query.MaxCost != nil {
		limit = min(limit, weightOf(*f.query.MaxCost))
	}
	for _, rank := range s.reached {
		if w := s.weightThrough(rank); w <= limit && f.keepsStretch(w, f.length) {
			ranks = append(ranks, rank)
		}
	}
	slices.SortFunc(ranks, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.weightThrough(a), s.weightThrough(b)), cmp.Compare(a, b))
	})
	return slices.Compact(ranks)
}

// keepsStretch reports whether a route is light enough, given the length of the part of the
// cheapest route that it replaces.
func (f *viaFinder[N, C]) keepsStretch(w weight, replaced float64) bool {
	return magnitude[C](w)-magnitude[C](f.best) <= float64((f.options.MaxStretch-1)*replaced)
}

// try accepts the route through a rank if it meets the options.
func (f *viaFinder[N, C]) try(s *upwardSearch[C], via int32) error {
	if looped := f.h.trace(s, via); looped {
		return nil
	}
	r := &s.route
	var length, onCheapest, onAny float64
	f.marks = append(f.marks[:0], 0)
	for _, edge := range r.edges {
		cost := float64(f.h.metric.costs[edge])
		length += cost
		f.marks = append(f.marks, length)
		if user, used := f.firstUser[edge]; used {
			onAny += cost
			if user == 0 {
				onCheapest += cost
			}
		}
	}
	isNew := onAny < length
	if !isNew || onAny > f.options.MaxOverlap*f.length || !f.keepsStretch(s.weightThrough(via), f.length-onCheapest) {
		return nil
	}
	direct, err := f.isDirectAround(r, f.h.plan.order[via], float64(f.options.LocalOptimality*(length-onCheapest)))
	if !direct {
		return err
	}
	res := f.h.result(r, f.query.RecordEdges)
	res.Stats = s.work()
	if f.h.checkCost(res.Cost, f.query.MaxCost) == nil {
		f.accept(r, res)
	}
	return nil
}

// isDirectAround reports whether the part of a route from at least reach before the via node to
// at least reach after it is a cheapest path. The route is one on either side of the via node, so
// then every part of it up to that length is. This is the T-test of Abraham and others.
func (f *viaFinder[N, C]) isDirectAround(r *route, via int32, reach float64) (bool, error) {
	h := f.h
	nodeAt := func(step int) int32 {
		if step == 0 {
			return r.start
		}
		return h.net.heads[r.edges[step-1]]
	}
	middle := 0
	for nodeAt(middle) != via {
		middle++
	}
	from, to := middle, middle
	for from > 0 && f.marks[middle]-f.marks[from] <= reach {
		from--
	}
	for to < len(r.edges) && f.marks[to]-f.marks[middle] <= reach {
		to++
	}
	var part weight
	for _, edge := range r.edges[from:to] {
		part = add[C](part, h.metric.weight(edge))
	}

	s := h.newSearch(f.meter)
	defer h.endSearch(s)
	s.begin(h.plan.ranks[nodeAt(from)], forward, 0)
	s.begin(h.plan.ranks[nodeAt(to)], backward, 0)
	if err := s.findBest(); err != nil {
		return false, err
	}
	rounding := float64(num.Epsilon[C]() * float64(to-from))
	return part <= s.best || magnitude[C](part)-magnitude[C](s.best) < float64(rounding*magnitude[C](part)), nil
}
