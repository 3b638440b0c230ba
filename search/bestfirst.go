package search

import "github.com/pathfinder/pathfinder/internal/num"

// This file holds what surrounds the loop in astar.go: starting it, and reading its results.

// A ranked engine expands routes in the order of a ranking. After advance returns at
// a goal it can go on, which is what trees, tables and alternative paths build on.
type ranked[N comparable, C Cost] interface {
	engine[N, C]
	visitor[N, C]
	// goal returns the route at which advance returned.
	goal() settled[C]
	// skipGoal keeps the next call of advance from expanding that route.
	skipGoal()
	// lowerBound returns the cost and estimate of the route at which advance last
	// stopped. If the estimates are admissible, no path not yet found costs less.
	lowerBound() C
	// overflowed reports whether overflow has kept the search from a node.
	overflowed() bool
}

// A settled route is one that a ranked engine has taken from its open list.
type settled[C Cost] struct {
	id     int32 // the engine's name for the route
	parent int32 // the id of the route that it extends, or none
	slot   int32
	cost   C
	first  bool // whether no route to the slot was settled before
}

// startRanked starts the engine that suits a ranking under the problem's limits. One
// route to each node is enough, unless a limit is in a measure that the ranking ignores.
func startRanked[N comparable, C Cost](t task[N, C], r ranking[C]) ranked[N, C] {
	p := t.problem
	// No route that a search keeps has as many edges as the graph has nodes.
	isSlack := t.space.isNumbered() && p.maxDepth >= t.space.size()
	depthCanBind := p.limitsDepth() && (!isSlack || p.query.FIFO)
	if depthCanBind || p.limitsCost() && r.greedy {
		return startLabelSetting(t, r, false)
	}
	return startBestFirst(t, r, p.starts, p.needsSteps())
}

func startBestFirst[N comparable, C Cost](t task[N, C], r ranking[C], starts []Edge[int32, C], keepSteps bool) *bestFirst[N, C] {
	b := spareEngine[bestFirst[N, C]](t.spares)
	b.task = t
	b.ranking = r
	b.records.reset(t.space.size(), keepSteps || r.inflation != 0)
	b.open.reset(r.hasFloatKeys(), t.problem.query.FIFO)
	b.cutoffs.reset(t, r.greedy)
	scalesOrPrunes := r.informed && (r.scale != 1 || t.problem.limitsCost())
	b.hasOptions = b.records.steps.kept || b.open.fifo || r.greedy || scalesOrPrunes
	b.safeBelow = num.Key(t.problem.maxCost / 2)
	b.unseeded = starts
	b.current = none
	b.deferral.reset(r.inflation != 0)
	b.closest = closest[C]{}
	return b
}

// resume finishes whatever an earlier call of advance left undone: opening the starts,
// or expanding the slot at which it stopped.
func (b *bestFirst[N, C]) resume() error {
	if err := b.openStarts(); err != nil || b.current == none {
		return err
	}
	return b.expandClosed(&b.current)
}

// openStarts puts the starts on the open list.
func (b *bestFirst[N, C]) openStarts() error {
	for len(b.unseeded) > 0 {
		start := b.unseeded[0]
		if b.cutoffs.admitsStart(start) {
			if err := b.relax(none, 0, start, start.Cost); err != nil {
				return err
			}
		}
		b.unseeded = b.unseeded[1:]
		if err := b.monitor.poll(); err != nil {
			return err
		}
	}
	return nil
}

// expandClosed expands *slot if the monitor admits that, and then sets it to none.
func (b *bestFirst[N, C]) expandClosed(slot *int32) error {
	if b.monitor.due() {
		if err := b.monitor.admit(b, *slot); err != nil {
			return err
		}
	}
	from := *slot
	*slot = none
	edges, err := b.edges(from)
	if err != nil {
		return err
	}
	b.monitor.count(len(edges))
	return b.relaxWithOptions(from, edges)
}

// edges returns the edges of a slot, and makes room for the records of their ends.
func (b *bestFirst[N, C]) edges(from int32) ([]Edge[int32, C], error) {
	edges, err := b.space.edges(from)
	b.records.Reserve(b.space.size())
	return edges, err
}

// keepStep records that edge e, the index'th of parent, is the way to its end.
func (b *bestFirst[N, C]) keepStep(parent int32, index int, e Edge[int32, C]) {
	var edge int32
	if parent != none {
		edge = b.space.origin(index)
	}
	b.records.steps.set(e.To, parent, edge, e.Cost, b.space.size())
}

// estimateOf returns the estimate by which a slot was ranked.
func (b *bestFirst[N, C]) estimateOf(slot int32) C {
	if !b.ranking.informed {
		return 0
	}
	return b.records.estimates[slot]
}

func (b *bestFirst[N, C]) considerClosest(slot int32) (err error) {
	estimate := b.estimateOf(slot)
	if !b.ranking.informed {
		estimate, err = b.problem.guide.estimate(b.space.node(slot))
	}
	if err == nil {
		b.closest.consider(slot, estimate, b.records.at(slot).cost())
	}
	return err
}

func (b *bestFirst[N, C]) visit(slot int32) Visit[N, C] {
	record := b.records.at(slot)
	return b.paths.describe(slot, record.parent, record.cost(), b.records.steps.depthOf(slot))
}

func (b *bestFirst[N, C]) goal() settled[C] {
	record := b.records.at(b.current)
	return settled[C]{id: b.current, parent: record.parent, slot: b.current, cost: record.cost(), first: true}
}

func (b *bestFirst[N, C]) skipGoal() { b.current = none }

func (b *bestFirst[N, C]) lowerBound() C {
	total, _ := num.Add(b.records.at(b.current).cost(), b.estimateOf(b.current))
	return total
}

func (b *bestFirst[N, C]) overflowed() bool { return b.cutoffs.hidesByOverflow(&b.records) }

func (b *bestFirst[N, C]) path() (Result[N, C], error) {
	hops := b.paths.routeTo(b.current, &b.records)
	cost := b.records.at(b.current).cost()
	saturated := b.ranking.greedy && cost == num.Max[C]()
	if b.records.steps.kept || b.records.stale || saturated {
		return b.paths.pathBy(hops, &b.records.steps)
	}
	res := Result[N, C]{Path: make([]N, len(hops)), Costs: make([]C, len(hops)), Cost: cost}
	for i, h := range hops {
		res.Path[i] = b.space.node(h.slot)
		res.Costs[i] = b.records.at(h.slot).cost()
	}
	return res, nil
}

func (b *bestFirst[N, C]) closestPath() (Result[N, C], error) {
	if !b.closest.found {
		return b.paths.pathOfFirstStart()
	}
	return b.paths.pathBy(b.paths.routeTo(b.closest.id, &b.records), &b.records.steps)
}

func (b *bestFirst[N, C]) bytes() int64 {
	return b.records.bytes() + b.open.bytes() + b.cutoffs.bytes() + b.deferral.bytes()
}

// What follows serves a bidirectional search, which drives two of these engines.

func (b *bestFirst[N, C]) reached(slot int32) bool   { return b.records.reached(slot) }
func (b *bestFirst[N, C]) costOf(slot int32) C       { return b.records.at(slot).cost() }
func (b *bestFirst[N, C]) parentOf(slot int32) int32 { return b.records.parentOf(slot) }
func (b *bestFirst[N, C]) waiting() int              { return b.open.Len() }
func (b *bestFirst[N, C]) wasCutOff() bool           { return b.cutoffs.happened != 0 }

func (b *bestFirst[N, C]) isAtMaxDepth(slot int32) bool {
	return b.problem.limitsDepth() && b.records.steps.depthOf(slot) >= b.problem.maxDepth
}

// closeBest closes the open slot that ranks first and returns it, or none.
func (b *bestFirst[N, C]) closeBest() int32 {
	for b.open.Len() > 0 {
		best := b.open.Pop()
		record := b.records.at(best.Value)
		if record.state == open && b.open.isCurrent(best) {
			record.state = closed
			return best.Value
		}
	}
	return none
}
