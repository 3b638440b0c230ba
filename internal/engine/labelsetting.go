package engine

import (
	"slices"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// labelSetting is the engine for a search that is ranked by one measure and limited in
// another, such as A* with MaxDepth.
//
// One route to each node is then not enough: the cheapest may be too deep to go on,
// while a dearer one is not. So this engine searches routes, called labels, and keeps
// each that no other to the same node equals or beats in both measures (Hansen, 1980).
//
// Those further routes matter only once a limit has cut one off. Until then they are
// put off, and the search expands just what it would with no limit. After that it goes
// in order of cost or depth, which bounds the work by V labels at each node.
type labelSetting struct {
	task
	ranking   ranking
	labels    labels
	open      pq.Open
	cutoffs   cutoffs
	deferral  deferral
	overflows []route // in a sweep, those that were too dear for their type but had edges left

	unseeded []Edge // the starts that have no label yet
	current  int32  // the label that is closed but not yet expanded, or none
	closest  closest
}

func startLabelSetting(t task, r ranking) *labelSetting {
	l := spareEngine[labelSetting](t.spares)
	l.reset(t, r)
	return l
}

func (l *labelSetting) reset(t task, r ranking) {
	p := t.problem
	l.task = t
	l.ranking = r
	l.labels.reset(measures{cost: r.order != byEstimate || p.LimitsCost, depth: r.order == byDepth || p.LimitsDepth})
	resetList(&l.open, &r, &t)
	l.cutoffs.reset(t, r.order == byEstimate)
	l.deferral.reset(!p.FIFO)
	l.overflows = l.overflows[:0]
	l.unseeded = p.starts
	l.current = none
	l.closest = closest{}
}

func (l *labelSetting) advance() error {
	if err := l.openStarts(); err != nil {
		return err
	}
	for {
		if l.current != none {
			if err := l.expandCurrent(); err != nil {
				return err
			}
		}
		if !l.closeBest() {
			return l.verdict()
		}
		atGoal, err := l.arrive(l.current)
		if err != nil || atGoal && !l.reopenToKeepTheBound() {
			return err
		}
	}
}

func (l *labelSetting) openStarts() error {
	return l.cutoffs.takeStarts(&l.unseeded, func(start Edge) error { return l.offer(new(routeOf(start))) })
}

// closeBest makes the open label that ranks first the current one, if there is one. It brings
// back the labels put off as soon as a cutoff has made them matter.
func (l *labelSetting) closeBest() bool {
	if l.deferral.active && l.cutoffs.happened&l.ranking.order.spoiledBy() != 0 {
		l.reopen()
	}
	for l.open.Len() > 0 {
		if id := l.open.Pop().Value; l.labels.all[id].state == open {
			l.labels.close(id)
			l.current = id
			return true
		}
	}
	if l.deferral.active && l.cutoffs.happened != 0 {
		l.reopen()
		return l.closeBest()
	}
	return false
}

// arrive considers a label for Query.Closest, and reports whether it ends at a goal.
func (l *labelSetting) arrive(id int32) (atGoal bool, err error) {
	r := &l.labels.all[id]
	if l.ranking.seeksClosest && l.ranking.informed {
		l.closest.consider(id, l.labels.nodeOf(id).estimate, r.total)
	} else if l.ranking.seeksClosest {
		err = l.closest.estimateAndConsider(&l.task, id, r.slot, r.total)
	}
	return err == nil && l.problem.isGoal(r.slot), err
}

// expandCurrent offers a label for each edge of the current one that the limits allow.
func (l *labelSetting) expandCurrent() error {
	id := l.current
	from := l.labels.all[id].route
	if l.cutoffs.atMaxDepth(from.slot, int(from.depth)) {
		l.current = none
		return nil
	}
	edges, err := l.edgesToExpand(l, id, from.slot)
	if err != nil {
		return err
	}
	l.current = none
	if len(l.labels.all) > maxSlots {
		return tooManyNodes(l.bytes())
	}
	l.labels.nodes.Reserve(l.space.size())

	// Most edges lead to a node that has a better label. Unless the search must test their estimates
	// or tell parallel ones apart, they can be passed over with no call.
	maySkip := !l.problem.LimitsCost && l.ranking.order.isExact()
	for i, e := range edges {
		if maySkip && l.labels.latestCovers(e.To, l.Plus(from.total, e.Cost), from.depth+1) && l.cutoffs.allows(from.total, e.Cost) {
			continue
		}
		total, ok, err := l.cutoffs.follow(from.slot, from.total, e)
		next := route{hop: l.space.hop(i, e), total: total, parent: id, depth: from.depth + 1}
		if ok {
			err = l.offer(&next)
		} else if l.problem.sweeps {
			l.noteOverflow(next)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// offer queues a route, puts it off or drops it.
func (l *labelSetting) offer(r *route) error {
	node, err := l.meet(r.slot)
	if err != nil || l.IsInf(node.estimate) {
		return err
	}
	if l.deferral.consistent && l.ranking.order == byInflatedTotal && r.parent != none {
		l.deferral.consistent = l.IsConsistent(l.labels.nodeOf(r.parent).estimate, r.cost, node.estimate)
	}
	if total, _ := l.Add(r.total, node.estimate); total > l.ranking.maxTotal {
		l.cutoffs.note(r.slot, tooDear)
		return nil
	}
	if l.amendsLatest(r, node) || l.labels.isCovered(r) {
		return nil
	}
	id := l.labels.add(r)
	if l.deferral.active {
		if !l.leads(r, node.latest) {
			l.postpone(id)
			return nil
		}
		if ousted := l.labels.unlinkOpen(node); ousted != none {
			l.postpone(ousted)
		}
	}
	l.enqueue(id)
	return nil
}

// meet returns the record of a node, and estimates it if it is new.
func (l *labelSetting) meet(slot int32) (node *labelled, err error) {
	l.labels.nodes.Reserve(l.space.size())
	node = &l.labels.nodes.Items[slot]
	if node.met {
		return node, nil
	}
	l.labels.nodes.Claim(slot)
	l.monitor.stats.Stored++
	*node = labelled{met: true, latest: none}
	if l.ranking.informed {
		node.estimate, err = l.estimate(slot, l.ranking.scale)
	}
	return node, err
}

// amendsLatest serves the searches in which cost does not decide between routes, as it must still
// decide between parallel edges. It reports whether r differs from its node's latest label only
// by such an edge. If so, that label keeps the cheaper.
func (l *labelSetting) amendsLatest(r *route, node *labelled) bool {
	ignoresCost := !l.labels.measures.cost || l.ranking.order == byDepth && l.deferral.active
	if !ignoresCost || node.latest == none || l.labels.all[node.latest].parent != r.parent {
		return false
	}
	if latest := &l.labels.all[node.latest]; l.Less(r.cost, latest.cost) {
		latest.route = *r
	}
	return true
}

// leads reports whether a search with no limits would take a route in place of the
// label that it has at that node.
func (l *labelSetting) leads(r *route, rival int32) bool {
	if rival == none {
		return true
	}
	old := &l.labels.all[rival]
	return l.ranking.order != byDepth && r.total < old.total && (old.state == open || l.ranking.order.isExact())
}

func (l *labelSetting) postpone(id int32) {
	l.labels.all[id].state = postponed
	l.deferral.ids = append(l.deferral.ids, id)
}

// enqueue puts a label in the list of its node, and on the open list.
func (l *labelSetting) enqueue(id int32) {
	l.labels.link(id)
	r := &l.labels.all[id]
	r.state = open
	estimate := l.labels.nodeOf(id).estimate
	key := uint64(r.depth)
	if l.ranking.order != byDepth {
		total, _ := l.Add(r.total, estimate)
		key = l.ranking.key(&l.Arithmetic, r.total, estimate, total)
	}
	l.open.Queue(id, key, l.ShortKey(estimate))
}

// reopenToKeepTheBound is called at a goal. It does for labels what weighted.go does for slots,
// and reports whether the search must go on.
func (l *labelSetting) reopenToKeepTheBound() bool {
	if l.ranking.order != byInflatedTotal || !l.deferral.mayBreakBound(l.cutoffs.happened) {
		return false
	}
	goal := &l.labels.all[l.current]
	resetList(&l.open, &l.ranking, &l.task)
	l.open.Queue(l.current, l.ranking.deflate(&l.task, goal.total), 0)
	goal.state = open
	l.current = none
	l.reopen()
	return true
}

// reopen queues the labels that were put off. Ranking by inflated estimates, or by
// estimates alone, could from here on expand a node exponentially often, so it ends.
func (l *labelSetting) reopen() {
	l.ranking.inflation = 1
	if l.ranking.order == byEstimate {
		l.ranking.order = byCost
	}
	for _, id := range l.deferral.end() {
		if !l.labels.isCovered(&l.labels.all[id].route) {
			l.enqueue(id)
		}
	}
}

// noteOverflow is given a route that a sweep may not follow. It keeps it if overflow alone is the reason.
func (l *labelSetting) noteOverflow(r route) {
	if !l.problem.LimitsCost && !l.IsInf(r.cost) && int(r.depth) < l.problem.MaxDepth {
		r.total = l.Max
		l.overflows = append(l.overflows, r)
	}
}

// verdict says why the search has run out of labels. A route that overflowed may have hidden
// nodes even if others reach its end, if those are all deeper and MaxDepth has cut any off.
func (l *labelSetting) verdict() error {
	isUncovered := func(r route) bool { return l.reached(r.slot) && !l.labels.isCovered(&r) }
	if l.cutoffs.happened&tooDeep != 0 && slices.ContainsFunc(l.overflows, isUncovered) {
		return ErrOverflow
	}
	return l.cutoffs.verdict(l)
}

// reached reports whether a slot has a label, or an estimate that prunes it.
func (l *labelSetting) reached(slot int32) bool {
	node := l.labels.nodes.At(slot)
	return node.met && (node.latest != none || l.IsInf(node.estimate))
}

func (l *labelSetting) goal() (id int32, first bool) {
	return l.current, l.labels.nodeOf(l.current).closings == 1
}

func (l *labelSetting) lowerBound() Cost {
	total, _ := l.Add(l.labels.all[l.current].total, l.labels.nodeOf(l.current).estimate)
	return total
}

func (l *labelSetting) route(id int32) route         { return l.labels.all[id].route }
func (l *labelSetting) skipGoal()                    { l.current = none }
func (l *labelSetting) overflowed() bool             { return l.cutoffs.hidesByOverflow(l) }
func (l *labelSetting) isExhausted() bool            { return l.cutoffs.isFinal }
func (l *labelSetting) path() ([]Step, error)        { return l.pathTo(l, l.current) }
func (l *labelSetting) closestPath() ([]Step, error) { return l.closest.path(&l.task, l) }

func (l *labelSetting) bytes() int64 {
	return l.labels.bytes() + l.open.Bytes() + l.cutoffs.bytes() + l.deferral.bytes() + memory.Of(l.overflows)
}
