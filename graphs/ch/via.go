package ch

import (
	"cmp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
)

// A viaFinder finds the alternatives to one cheapest route. Its lengths are costs as float64s.
// Products are converted with float64(…), so that no platform fuses them with a sum.
type viaFinder struct {
	scale
	router  *router
	search  *workspace // between the starts and the goals
	options AlternativeOptions
	limit   num.Wide // on the cost of a route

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

func (s *workspace) alternatives(options AlternativeOptions, limit num.Wide) ([]route, error) {
	f := viaFinder{
		scale:   s.scale,
		router:  s.router,
		search:  s,
		options: options,
		limit:   limit,
		best:    s.lightest,
		nodes:   []int32{s.route.start},
		uses:    make(map[int32]use, 2*len(s.route.steps)),
	}
	for _, step := range s.route.steps {
		f.length += f.magnitude(step.weight)
		f.nodes = append(f.nodes, step.head)
		f.uses[step.edge] = byCheapest
	}
	slices.Sort(f.nodes)
	return f.run()
}

// run tries the via nodes, lightest route first, until it has enough alternatives. The search must
// have begun afresh at the starts and goals.
func (f *viaFinder) run() (alternatives []route, err error) {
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
func (f *viaFinder) accept(r *route) route {
	for _, step := range r.steps {
		if f.uses[step.edge] == unused {
			f.uses[step.edge] = byAlternative
		}
	}
	return route{start: r.start, paid: r.paid, steps: slices.Clone(r.steps)}
}

// explore finds the exact weights from the starts and to the goals, for the nodes one edge off
// the cheapest route and all that lie above them. Those are the important junctions near each part
// of it.
func (f *viaFinder) explore() error {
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
func (f *viaFinder) candidates() (ranks []int32) {
	s := f.search
	limit := min(f.router.metric.heaviest(), weight(f.limit))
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
func (f *viaFinder) keepsStretch(w weight, replaced float64) bool {
	return f.magnitude(w)-f.magnitude(f.best) <= float64((f.options.MaxStretch-1)*replaced)
}

// try traces the route through a rank, and reports whether it meets the options.
func (f *viaFinder) try(via int32) (bool, error) {
	s, r := f.search, &f.search.route
	if !s.trace(via) {
		return false, nil
	}
	if looped := r.cutLoops(f.router.net.nodeCount()); looped {
		return false, nil
	}
	var length, onCheapest, onAny float64
	f.marks = append(f.marks[:0], 0)
	for _, step := range r.steps {
		cost := f.magnitude(step.weight)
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
	if f.router.checkCost(r.cost(&f.router.metric.arithmetic), f.limit) != nil {
		return false, nil
	}
	reach := float64(f.options.LocalOptimality * (length - onCheapest))
	return f.isDirectAround(r, f.router.plan.order[via], reach)
}

// isDirectAround reports whether the part of a route that is within reach of the via node is a
// cheapest path. The route is one on either side of the via node, so then every part of it up to
// that length is. This is the T-test of Abraham and others, except that it leaves out the two edges
// that cross the limit: on a graph of few and long edges they would rule out every route.
func (f *viaFinder) isDirectAround(r *route, via int32, reach float64) (bool, error) {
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
		part = f.add(part, step.weight)
	}

	s := borrow(f.router, f.search.meter)
	defer s.release()
	s.addStart(r.nodeAfter(from), 0)
	s.addGoal(r.nodeAfter(to))
	if err := s.findBest(); err != nil {
		return false, err
	}
	rounding := float64(f.router.metric.arithmetic.Epsilon() * float64(to-from))
	return part <= s.best || f.magnitude(part)-f.magnitude(s.best) < float64(rounding*f.magnitude(part)), nil
}
