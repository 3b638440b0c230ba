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
	nodes  []int32 // that it passes, sorted

	routes    []search.Result[N, C]
	firstUser map[int32]int // by edge, the first of routes that takes it
	marks     []float64     // the length of the candidate at hand up to each of its nodes
}

// acceptCheapest takes the first route.
func (f *viaFinder[N, C]) acceptCheapest(r *route[N, C], res search.Result[N, C]) {
	f.firstUser = make(map[int32]int, 2*len(r.steps))
	f.nodes = []int32{r.start}
	for _, step := range r.steps {
		f.length += float64(step.cost)
		f.nodes = append(f.nodes, step.head)
	}
	slices.Sort(f.nodes)
	f.accept(r, res)
}

func (f *viaFinder[N, C]) accept(r *route[N, C], res search.Result[N, C]) {
	for _, step := range r.steps {
		if _, used := f.firstUser[step.edge]; !used {
			f.firstUser[step.edge] = len(f.routes)
		}
	}
	f.routes = append(f.routes, res)
}

// run tries the via nodes, lightest route first, until it has enough routes.
func (f *viaFinder[N, C]) run() error {
	if f.options.MaxRoutes == 1 || f.length == 0 {
		return nil
	}
	s := f.h.borrow(f.meter)
	defer f.h.release(s)
	if err := f.explore(s); err != nil {
		return err
	}
	for _, via := range f.candidates(s) {
		if _, onCheapest := slices.BinarySearch(f.nodes, f.h.plan.order[via]); onCheapest {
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

// explore finds the exact weights from the starts and to the goals, for the nodes one edge off
// the cheapest route and all that lie above them. Those are the important junctions near each part
// of it.
func (f *viaFinder[N, C]) explore(s *workspace[N, C]) error {
	if _, err := f.h.beginAtEnds(s, f.query); err != nil {
		return err
	}
	net := f.h.net
	for _, node := range f.nodes {
		for _, head := range net.heads[net.first[node]:net.first[node+1]] {
			s.pending.add(f.h.plan.ranks[head])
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
func (f *viaFinder[N, C]) candidates(s *workspace[N, C]) (ranks []int32) {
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
func (f *viaFinder[N, C]) try(s *workspace[N, C], via int32) error {
	f.h.trace(s, via)
	r := &s.route
	if looped := r.cutLoops(f.h.net.nodeCount()); looped {
		return nil
	}
	var length, onCheapest, onAny float64
	f.marks = append(f.marks[:0], 0)
	for _, step := range r.steps {
		cost := float64(step.cost)
		length += cost
		f.marks = append(f.marks, length)
		if user, used := f.firstUser[step.edge]; used {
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

// isDirectAround reports whether the part of a route that is within reach of the via node is a
// cheapest path. The route is one on either side of the via node, so then every part of it up to
// that length is. This is the T-test of Abraham and others, except that it leaves out the two edges
// that cross the limit: on a graph of few and long edges they would rule out every route.
func (f *viaFinder[N, C]) isDirectAround(r *route[N, C], via int32, reach float64) (bool, error) {
	h := f.h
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

	s := h.borrow(f.meter)
	defer h.release(s)
	s.begin(h.plan.ranks[r.nodeAfter(from)], forward, 0)
	s.begin(h.plan.ranks[r.nodeAfter(to)], backward, 0)
	if err := s.findBest(); err != nil {
		return false, err
	}
	rounding := float64(num.Epsilon[C]() * float64(to-from))
	return part <= s.best || magnitude[C](part)-magnitude[C](s.best) < float64(rounding*magnitude[C](part)), nil
}
