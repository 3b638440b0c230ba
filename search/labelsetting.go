package search

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// labelSetting is the engine for a search that is ranked by one measure and limited in
// another, such as A* with MaxDepth or BFS with MaxCost.
//
// One route to each node is then not enough: the cheapest may be too deep to go on,
// while a dearer one is not. So this engine searches routes, called labels, and keeps
// each that no other to the same node equals or beats in both measures (Hansen, 1980).
//
// Those further routes matter only once a limit has cut one off. Until then they are
// put off, and the search expands just what it would with no limit. After that it goes
// in order of cost or depth, which bounds the work by V labels at each node.
type labelSetting[N comparable, C Cost] struct {
	task[N, C]
	ranking      ranking[C]
	breadthFirst bool // whether depth ranks the labels, in place of ranking
	byCostAlone  bool // whether cost does, and the estimates only break ties
	labels       labels[C]
	open         openList
	cutoffs      cutoffs[N, C]
	deferral     deferral
	overflows    []label[C] // in a sweep, the routes that were too dear for C but had edges left

	unseeded []Edge[int32, C] // the starts that have no label yet
	current  int32            // the label that is closed but not yet expanded, or none
	isFirst  bool             // whether current is the first label of its node to be closed
	closest  closest[C]
}

func startLabelSetting[N comparable, C Cost](t task[N, C], r ranking[C], breadthFirst bool) *labelSetting[N, C] {
	p := t.problem
	l := spareEngine[labelSetting[N, C]](t.spares)
	l.task = t
	l.ranking = r
	l.breadthFirst = breadthFirst
	l.byCostAlone = false
	l.labels.reset(!r.greedy || p.limitsCost(), breadthFirst || p.limitsDepth())
	l.open.reset(r.hasFloatKeys() && !breadthFirst, p.query.FIFO || breadthFirst)
	l.cutoffs.reset(t, r.greedy)
	l.deferral.reset(!p.query.FIFO)
	l.overflows = l.overflows[:0]
	l.unseeded = p.starts
	l.current = none
	l.closest = closest[C]{}
	return l
}

func (l *labelSetting[N, C]) advance() error {
	if err := l.openStarts(); err != nil {
		return err
	}
	for {
		if l.current == none {
			if l.deferral.active && l.orderNeedsEveryLabel() {
				l.reopen()
			}
			if !l.closeBest() {
				if l.deferral.active && l.cutoffs.happened != 0 {
					l.reopen()
					continue
				}
				return l.verdict()
			}
			if !l.breadthFirst {
				if arrived, err := l.arrive(l.current); arrived || err != nil {
					if err == nil && l.reopenToKeepTheBound() {
						continue
					}
					return err
				}
			}
		}
		from := l.labels.all[l.current]
		if l.cutoffs.atMaxDepth(from.slot, int(from.depth)) {
			l.current = none
			continue
		}
		if l.monitor.due() {
			if err := l.monitor.admit(l, l.current); err != nil {
				return err
			}
		}
		known := len(l.labels.all)
		if err := l.expand(l.current); err != nil {
			return err
		}
		l.current = none
		if arrived, err := l.arriveAtOnce(known); arrived || err != nil {
			return err
		}
	}
}

func (l *labelSetting[N, C]) openStarts() error {
	for len(l.unseeded) > 0 {
		start := l.unseeded[0]
		known := len(l.labels.all)
		if l.cutoffs.admitsStart(start) {
			first := label[C]{hop: hop[C]{slot: start.To, cost: start.Cost}, parent: none, total: start.Cost}
			if err := l.offer(first); err != nil {
				return err
			}
		}
		l.unseeded = l.unseeded[1:]
		if _, err := l.arriveAtOnce(known); err != nil { // set-up has seen to a start that is a goal
			return err
		}
		if err := l.monitor.poll(); err != nil {
			return err
		}
	}
	return nil
}

// closeBest makes the open label that ranks first the current one, if there is one.
func (l *labelSetting[N, C]) closeBest() bool {
	for l.open.Len() > 0 {
		id := l.open.Pop().Value
		if l.labels.all[id].state == open {
			l.current = id
			l.isFirst = l.labels.close(id)
			return true
		}
	}
	return false
}

// arrive considers a label for Query.Closest, and reports whether it ends at a goal.
func (l *labelSetting[N, C]) arrive(id int32) (atGoal bool, err error) {
	route := &l.labels.all[id]
	if l.ranking.seeksClosest {
		estimate := l.labels.nodes.Items[route.slot].estimate
		if !l.ranking.informed {
			estimate, err = l.problem.guide.estimate(l.space.node(route.slot))
		}
		if err != nil {
			return false, err
		}
		l.closest.consider(id, estimate, route.total)
	}
	return l.problem.isGoal(route.slot), nil
}

// arriveAtOnce is arrive for the labels from known on, if the search is breadth first.
// That tests a node on queueing it, which saves a whole level.
func (l *labelSetting[N, C]) arriveAtOnce(known int) (atGoal bool, err error) {
	for id := int32(known); l.breadthFirst && int(id) < len(l.labels.all); id++ {
		if l.labels.all[id].state != open {
			continue
		}
		atGoal, err = l.arrive(id)
		if atGoal {
			l.current = id
		}
		if atGoal || err != nil {
			break
		}
	}
	return atGoal, err
}

// expand offers a label for each edge that the limits allow.
func (l *labelSetting[N, C]) expand(id int32) error {
	from := l.labels.all[id]
	edges, err := l.space.edges(from.slot)
	if err != nil {
		return err
	}
	l.monitor.count(len(edges))
	if len(l.labels.all) > maxSlots {
		return tooManyNodes(l.bytes())
	}
	l.labels.nodes.Reserve(l.space.size())
	headroom := l.headroom(from.total)
	for i, e := range edges {
		// Most edges lead to a node that has a better label, and this test spares them the calls.
		if num.Key(e.Cost) < headroom && l.labels.latestCovers(e.To, from.total+e.Cost, from.depth+1) {
			continue
		}
		total, ok, err := l.cutoffs.follow(from.slot, from.total, e)
		if ok {
			last := hop[C]{slot: e.To, edge: l.space.origin(i), cost: e.Cost}
			err = l.offer(label[C]{hop: last, parent: id, depth: from.depth + 1, total: total})
		} else if l.problem.sweeps {
			l.noteOverflow(e, from.depth+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// headroom returns the num.Key below which an edge, from a route that costs base, matters only
// for the label that it gives. That is none under MaxCost or a Weight, or in greedy search.
func (l *labelSetting[N, C]) headroom(base C) uint64 {
	if l.problem.limitsCost() || l.ranking.greedy || l.ranking.inflation != 0 || l.byCostAlone {
		return 0
	}
	return num.Key((l.problem.maxCost - base) / 2)
}

// noteOverflow is given the last edge of a route that a sweep may not follow. It keeps the
// route if overflow alone is the reason.
func (l *labelSetting[N, C]) noteOverflow(e Edge[int32, C], depth int32) {
	if !l.problem.limitsCost() && !num.IsInf(e.Cost) && int(depth) < l.problem.maxDepth {
		l.overflows = append(l.overflows, label[C]{hop: hop[C]{slot: e.To}, depth: depth, total: num.Max[C]()})
	}
}

// verdict says why the search has run out of labels. A route that overflowed may have hidden
// nodes even if others reach its end, if those are all deeper and MaxDepth has cut any off.
func (l *labelSetting[N, C]) verdict() error {
	isUncovered := func(route label[C]) bool {
		return l.labels.reached(route.slot) && !l.labels.isCovered(&route)
	}
	if l.cutoffs.happened&tooDeep != 0 && slices.ContainsFunc(l.overflows, isUncovered) {
		return ErrOverflow
	}
	return l.cutoffs.verdict(&l.labels)
}

// offer queues a route, puts it off or drops it.
func (l *labelSetting[N, C]) offer(route label[C]) error {
	node, err := l.meet(route.slot)
	if err != nil || num.IsInf(node.estimate) {
		return err
	}
	if l.deferral.consistent && route.parent != none {
		before := l.labels.nodes.Items[l.labels.all[route.parent].slot].estimate
		l.deferral.consistent = isConsistent(before, route.cost, node.estimate)
	}
	if l.ranking.exceedsMaxCost(route.total, node.estimate) {
		l.cutoffs.note(route.slot, tooDear)
		return nil
	}
	// Where cost does not decide between routes, it must still decide between parallel edges.
	ignoresCost := !l.labels.byCost || l.breadthFirst && l.deferral.active
	if ignoresCost && l.labels.amendByParallelEdge(route) {
		return nil
	}
	if l.labels.isCovered(&route) {
		return nil
	}
	id := l.labels.add(route)
	switch {
	case !l.deferral.active:
		l.labels.link(id)
	case l.leads(&route, node.latest):
		if ousted := l.labels.oust(id); ousted != none {
			l.deferral.ids = append(l.deferral.ids, ousted)
		}
	default:
		l.labels.all[id].state = postponed
		l.deferral.ids = append(l.deferral.ids, id)
		return nil
	}
	l.queue(id)
	return nil
}

// meet returns the record of a node, and estimates it if it is new.
func (l *labelSetting[N, C]) meet(slot int32) (*labelled[C], error) {
	l.labels.nodes.Reserve(l.space.size())
	node := &l.labels.nodes.Items[slot]
	if node.met {
		return node, nil
	}
	l.labels.nodes.Claim(slot)
	l.monitor.stats.Stored++
	*node = labelled[C]{met: true, latest: none}
	if !l.ranking.informed {
		return node, nil
	}
	estimate, err := l.problem.guide.estimate(l.space.node(slot))
	node.estimate = weigh(estimate, l.ranking.scale)
	return node, err
}

// leads reports whether a search with no limits would take a route in place of the
// label that it has at that node.
func (l *labelSetting[N, C]) leads(route *label[C], rival int32) bool {
	if rival == none {
		return true
	}
	old := &l.labels.all[rival]
	reopens := !l.ranking.greedy && l.ranking.inflation == 0
	return !l.breadthFirst && route.total < old.total && (old.state == open || reopens)
}

// queue puts a label on the open list.
func (l *labelSetting[N, C]) queue(id int32) {
	route := &l.labels.all[id]
	route.state = open
	estimate := l.labels.nodes.Items[route.slot].estimate
	key := l.ranking.key(route.total, estimate)
	if l.breadthFirst {
		key = uint64(route.depth)
	} else if l.byCostAlone {
		key = num.Key(route.total)
	}
	l.open.push(id, key, num.ShortKey(estimate))
}

// orderNeedsEveryLabel reports whether a cutoff has made the labels put off matter now.
// Greedy and weighted search promise less, so theirs can wait for the end.
func (l *labelSetting[N, C]) orderNeedsEveryLabel() bool {
	if l.breadthFirst {
		return l.cutoffs.happened&tooDear != 0
	}
	return !l.ranking.greedy && l.ranking.inflation == 0 && l.cutoffs.happened&tooDeep != 0
}

// reopenToKeepTheBound does for labels what it does for slots in weighted.go.
func (l *labelSetting[N, C]) reopenToKeepTheBound() bool {
	if l.ranking.inflation == 0 || !l.deferral.mayBreakBound(l.cutoffs.happened) {
		return false
	}
	goal := &l.labels.all[l.current]
	l.open.reset(true, false)
	l.open.push(l.current, num.Key(float64(goal.total)/l.ranking.inflation), 0)
	goal.state = open
	l.current = none
	l.reopen()
	return true
}

// reopen queues the labels that were put off. Ranking by inflated estimates, or by
// estimates alone, could from here on expand a node exponentially often, so it ends.
func (l *labelSetting[N, C]) reopen() {
	if l.ranking.greedy {
		l.ranking.greedy = false
		l.byCostAlone = true
	} else if l.ranking.inflation != 0 {
		l.ranking.inflation = 1
	}
	for _, id := range l.deferral.end() {
		if !l.labels.isCovered(&l.labels.all[id]) {
			l.labels.link(id)
			l.queue(id)
		}
	}
}

func (l *labelSetting[N, C]) visit(id int32) Visit[N, C] {
	route := &l.labels.all[id]
	parent := none
	if route.parent != none {
		parent = l.labels.all[route.parent].slot
	}
	return l.paths.describe(route.slot, parent, route.total, int(route.depth))
}

func (l *labelSetting[N, C]) goal() settled[C] {
	route := &l.labels.all[l.current]
	return settled[C]{id: l.current, parent: route.parent, slot: route.slot, cost: route.total, first: l.isFirst}
}

func (l *labelSetting[N, C]) skipGoal() { l.current = none }

func (l *labelSetting[N, C]) lowerBound() C {
	route := &l.labels.all[l.current]
	total, _ := num.Add(route.total, l.labels.nodes.Items[route.slot].estimate)
	return total
}

func (l *labelSetting[N, C]) overflowed() bool { return l.cutoffs.hidesByOverflow(&l.labels) }

func (l *labelSetting[N, C]) path() (Result[N, C], error) { return l.pathTo(l.current) }

func (l *labelSetting[N, C]) closestPath() (Result[N, C], error) {
	if !l.closest.found {
		return l.paths.pathOfFirstStart()
	}
	return l.pathTo(l.closest.id)
}

func (l *labelSetting[N, C]) pathTo(id int32) (Result[N, C], error) {
	hops := l.paths.hops[:0]
	for ; id != none; id = l.labels.all[id].parent {
		hops = append(hops, l.labels.all[id].hop)
	}
	slices.Reverse(hops)
	l.paths.hops = hops
	return l.paths.result(hops)
}

func (l *labelSetting[N, C]) bytes() int64 {
	return l.labels.bytes() + l.open.bytes() + l.cutoffs.bytes() + l.deferral.bytes() + memory.Of(l.overflows)
}
