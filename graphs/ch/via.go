package ch

import (
	"cmp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A viaFinder finds the alternatives to one cheapest route. Its lengths are costs as float64s.
// Products are converted with float64(…), so that no platform fuses them with a sum.
type viaFinder[C search.Cost] struct {
	router  *router[C]
	search  *workspace[C] // between the starts and the goals
	options AlternativeOptions
	maxCost *C

	best   weight  // of the cheapest route
	length float64 // of its edges, without what was paid at its start
	nodes  []int32 // that it passes, sorted

	uses  map[int32]use // by edge
	marks []float64     // the length of the candidate at hand up to each of its nodes
}

// A use tells which route was the first to take an edge.
type use uint8

const (
	unused use = iota
	byCheapest
	byAlternative
)

// newViaFinder returns a finder of alternatives to the cheapest route, which s has just found.
func newViaFinder[C search.Cost](rt *router[C], s *workspace[C], options AlternativeOptions, maxCost *C) *viaFinder[C] {
	f := &viaFinder[C]{
		router:  rt,
		search:  s,
		options: options,
		maxCost: maxCost,
		best:    s.best,
		nodes:   []int32{s.route.start},
		uses:    make(map[int32]use, 2*len(s.route.steps)),
	}
	for _, step := range s.route.steps {
		f.length += float64(step.cost)
		f.nodes = append(f.nodes, step.head)
		f.uses[step.edge] = byCheapest
	}
	slices.Sort(f.nodes)
	return f
}

// run tries the via nodes, lightest route first, until it has enough alternatives. The search must
// have begun afresh at the starts and goals.
func (f *viaFinder[C]) run() (alternatives []route[C], err error) {
	if f.length == 0 {
		return nil, nil
	}
	if err := f.explore(); err != nil {
		return nil, err
	}
	for _, via := range f.candidates() {
		if _, onCheapest := slices.BinarySearch(f.nodes, f.router.plan.order[via]); onCheapest {
			continue
		}
		if err := f.search.meter.Ctx.Err(); err != nil {
			return alternatives, err
		}
		isGood, err := f.try(via)
		if err != nil {
			return alternatives, err
		}
		if isGood {
			alternatives = append(alternatives, f.accept(&f.search.route))
		}
		if 1+len(alternatives) == f.options.MaxRoutes {
			break
		}
	}
	return alternatives, nil
}

// accept notes the edges of an alternative, and returns a copy of it.
func (f *viaFinder[C]) accept(r *route[C]) route[C] {
	for _, step := range r.steps {
		if f.uses[step.edge] == unused {
			f.uses[step.edge] = byAlternative
		}
	}
	return route[C]{start: r.start, paid: r.paid, steps: slices.Clone(r.steps)}
}

// explore finds the exact weights from the starts and to the goals, for the nodes one edge off
// the cheapest route and all that lie above them. Those are the important junctions near each part
// of it.
func (f *viaFinder[C]) explore() error {
	s, net := f.search, f.router.net
	for _, node := range f.nodes {
		for _, head := range net.heads[net.first[node]:net.first[node+1]] {
			s.pending.add(f.router.plan.ranks[head])
		}
	}
	if err := s.climbAll(); err != nil {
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
func (f *viaFinder[C]) candidates() (ranks []int32) {
	s := f.search
	limit := heaviest[C]()
	if f.maxCost != nil {
		limit = min(limit, weightOf(*f.maxCost))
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
func (f *viaFinder[C]) keepsStretch(w weight, replaced float64) bool {
	return magnitude[C](w)-magnitude[C](f.best) <= float64((f.options.MaxStretch-1)*replaced)
}

// try traces the route through a rank, and reports whether it meets the options.
func (f *viaFinder[C]) try(via int32) (bool, error) {
	s, r := f.search, &f.search.route
	if !f.router.trace(s, via) {
		return false, nil
	}
	if looped := r.cutLoops(f.router.net.nodeCount()); looped {
		return false, nil
	}
	var length, onCheapest, onAny float64
	f.marks = append(f.marks[:0], 0)
	for _, step := range r.steps {
		cost := float64(step.cost)
		length += cost
		f.marks = append(f.marks, length)
		switch f.uses[step.edge] {
		case byCheapest:
			onCheapest += cost
			onAny += cost
		case byAlternative:
			onAny += cost
		}
	}
	differs := onAny < length && onAny <= f.options.MaxOverlap*f.length
	if !differs || !f.keepsStretch(s.weightThrough(via), f.length-onCheapest) {
		return false, nil
	}
	if f.router.checkCost(r.cost(), f.maxCost) != nil {
		return false, nil
	}
	reach := float64(f.options.LocalOptimality * (length - onCheapest))
	return f.isDirectAround(r, f.router.plan.order[via], reach)
}

// isDirectAround reports whether the part of a route that is within reach of the via node is a
// cheapest path. The route is one on either side of the via node, so then every part of it up to
// that length is. This is the T-test of Abraham and others, except that it leaves out the two edges
// that cross the limit: on a graph of few and long edges they would rule out every route.
func (f *viaFinder[C]) isDirectAround(r *route[C], via int32, reach float64) (bool, error) {
	middle := 0
	for r.nodeAfter(middle) != via {
		middle++
	}
	from, to := middle, middle
	for from > 0 && f.marks[middle]-f.marks[from-1] <= reach {
		from--
	}
	for to < len(r.steps) && f.marks[to+1]-f.marks[middle] <= reach {
		to++
	}
	var part weight
	for _, step := range r.steps[from:to] {
		part = add[C](part, weightOf(step.cost))
	}

	s := f.router.borrow(f.search.meter)
	defer f.router.release(s)
	s.begin(f.router.plan.ranks[r.nodeAfter(from)], forward, 0)
	s.begin(f.router.plan.ranks[r.nodeAfter(to)], backward, 0)
	if err := s.findBest(); err != nil {
		return false, err
	}
	rounding := float64(num.Epsilon[C]() * float64(to-from))
	return part <= s.best || magnitude[C](part)-magnitude[C](s.best) < float64(rounding*magnitude[C](part)), nil
}
