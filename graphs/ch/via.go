package ch

import (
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

	// These are for a trip between positions, and otherwise nil.
	endsOf func(*route) []part // before its first node and after its last
	admit  func(*route) bool

	best   weight  // of the cheapest route
	length float64 // of its parts, without what was paid at its start
	nodes  []int32 // that it passes, sorted

	uses  map[int32]use // by road
	parts []part        // of the candidate at hand
	marks []float64     // the length of the candidate at hand up to each of its nodes
}

// A part is a drive along a road. In a turn graph several edges make the same drive.
type part struct {
	road int32
	cost float64
}

// A use tells which route was the first to take a road.
type use uint8

const (
	unused use = iota
	byCheapest
	byAlternative
)

func (s *workspace) alternatives(options AlternativeOptions, limit num.Wide) ([]route, error) {
	return newViaFinder(s, options, limit).run()
}

// newViaFinder returns one for the route that a search last found. The search must since have
// begun afresh at the starts and goals.
func newViaFinder(s *workspace, options AlternativeOptions, limit num.Wide) *viaFinder {
	return &viaFinder{scale: s.scale, router: s.router, search: s, options: options, limit: limit, best: s.lightest}
}

// partsOf returns the parts of a route, which are valid until the next call.
func (f *viaFinder) partsOf(r *route) []part {
	f.parts = f.parts[:0]
	for _, step := range r.steps {
		f.parts = append(f.parts, part{road: f.router.net.origins.roadOf(step.edge), cost: f.magnitude(step.weight)})
	}
	if f.endsOf != nil {
		f.parts = append(f.parts, f.endsOf(r)...)
	}
	return f.parts
}

func (f *viaFinder) noteCheapest(r *route) {
	f.uses = make(map[int32]use, 2*len(r.steps))
	for _, p := range f.partsOf(r) {
		f.length += p.cost
		f.uses[p.road] = byCheapest
	}
	for i := range len(r.steps) + 1 {
		f.nodes = append(f.nodes, r.nodeAfter(i))
	}
	slices.Sort(f.nodes)
}

// run tries the via nodes, lightest route first, until it has enough alternatives.
func (f *viaFinder) run() (alternatives []route, err error) {
	f.noteCheapest(&f.search.route)
	if f.length == 0 {
		return nil, nil
	}
	if err := f.explore(); err != nil {
		return nil, err
	}
	for _, v := range f.candidates() {
		if err := f.search.meter.Ctx.Err(); err != nil {
			return alternatives, err
		}
		isGood, err := f.try(v)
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

// accept notes the roads of an alternative, and returns a copy of it.
func (f *viaFinder) accept(r *route) route {
	for _, p := range f.partsOf(r) {
		if f.uses[p.road] == unused {
			f.uses[p.road] = byAlternative
		}
	}
	return route{start: r.start, paid: r.paid, steps: slices.Clone(r.steps)}
}

// keepsStretch reports whether a route is light enough, given the length of the part of the
// cheapest route that it replaces.
func (f *viaFinder) keepsStretch(w weight, replaced float64) bool {
	return f.magnitude(w)-f.magnitude(f.best) <= float64((f.options.MaxStretch-1)*replaced)
}

// try traces the route by a via, and reports whether it meets the options.
func (f *viaFinder) try(v via) (bool, error) {
	s, r := f.search, &f.search.route
	if !s.trace(v.tail, v.edge, v.head) {
		return false, nil
	}
	if looped := r.cutLoops(f.router.net.nodeCount()); looped {
		return false, nil
	}
	var length, onCheapest, onAny float64
	f.marks = append(f.marks[:0], 0)
	for _, p := range f.partsOf(r) {
		length += p.cost
		f.marks = append(f.marks, length)
		switch f.uses[p.road] {
		case byCheapest:
			onCheapest += p.cost
			onAny += p.cost
		case byAlternative:
			onAny += p.cost
		}
	}
	differs := onAny < length && onAny <= f.options.MaxOverlap*f.length
	if !differs || !f.keepsStretch(v.weight, f.length-onCheapest) {
		return false, nil
	}
	if f.router.checkCost(r.cost(&f.router.metric.arithmetic), f.limit) != nil {
		return false, nil
	}
	if f.router.net.origins.passesTwice(r) || f.admit != nil && !f.admit(r) {
		return false, nil
	}
	reach := float64(f.options.LocalOptimality * (length - onCheapest))
	return f.isDirectAround(r, f.router.plan.order[v.tail], reach)
}

// isDirectAround reports whether the part of a route that is within reach of the via node is a
// cheapest path. The route is one on either side of the via node, so then every part of it up to
// that length is. This is the T-test of Abraham and others, except that it leaves out the two edges
// that cross the limit: on a graph of few and long edges they would rule out every route.
func (f *viaFinder) isDirectAround(r *route, viaNode int32, reach float64) (bool, error) {
	middle := 0
	for r.nodeAfter(middle) != viaNode {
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
	// On a turn graph, a cheaper way to the junction counts whichever road it comes in by.
	goal, origins := r.nodeAfter(to), f.router.net.origins
	s.addGoal(goal)
	for node := origins.siblingOf(goal); node != goal; node = origins.siblingOf(node) {
		s.addGoal(node)
	}
	if err := s.findBest(); err != nil {
		return false, err
	}
	rounding := float64(f.router.metric.arithmetic.Epsilon() * float64(to-from))
	return part <= s.best || f.magnitude(part)-f.magnitude(s.best) < float64(rounding*f.magnitude(part)), nil
}
