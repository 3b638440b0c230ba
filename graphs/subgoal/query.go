package subgoal

import (
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A query is the memory for comparing the labels around two cells.
type query struct {
	subgoals *subgoals
	labels   *labels

	start, goal end
	hubCosts    []float64 // from one end, by hub; +Inf between comparisons
	way         []int32
}

// A meeting is a hub that both ends reach, and the cost of the path through it. If there
// is no such hub, the cost is +Inf.
type meeting struct {
	cost float64
	hub  int32
}

func newQuery(s *subgoals, l *labels) *query {
	return &query{subgoals: s, labels: l, hubCosts: infinities(len(s.points))}
}

// meet returns the cheapest meeting of two cells, if a path joins them.
//
// It first tries the most promising subgoal of each end. In open country the cost of that
// path rules out most of the others, whose labels then need not be read.
func (q *query) meet(start, goal image.Point) (m meeting, found bool) {
	q.start.survey(q.subgoals, start, goal)
	q.goal.survey(q.subgoals, goal, start)
	if len(q.start.around) == 0 || len(q.goal.around) == 0 {
		return meeting{}, false
	}
	q.link(&q.start, q.start.best)
	q.link(&q.goal, q.goal.best)
	m = q.compare()
	if m.hub == none {
		return m, false
	}
	if m.cost > q.start.bounds[q.start.best] && m.cost > q.goal.bounds[q.goal.best] {
		q.linkBelow(&q.start, m.cost)
		q.linkBelow(&q.goal, m.cost)
		m = q.compare()
	}
	return m, true
}

// link links an end to the ith subgoal around it.
func (q *query) link(e *end, i int) {
	at := e.around[i]
	e.links = append(e.links, link{cost: q.subgoals.metric.cost(e.cell, at), label: q.labels.of(q.subgoals.number(at))})
}

// linkBelow links an end to the other subgoals around it that could give a path below a cost.
func (q *query) linkBelow(e *end, cost float64) {
	for i, bound := range e.bounds {
		if bound < cost && i != e.best {
			q.link(e, i)
		}
	}
}

// compare returns the cheapest meeting by way of the ends' links.
func (q *query) compare() meeting {
	// The labels of one end are read twice, so let that be the end with fewer.
	fewer, more := q.start.links, q.goal.links
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	hubCosts := q.hubCosts
	for _, l := range fewer {
		for _, e := range l.label {
			hubCosts[e.hub] = lesser(hubCosts[e.hub], l.cost+e.cost)
		}
	}
	best := meeting{cost: math.Inf(1), hub: none}
	for _, l := range more {
		if m := l.meet(hubCosts); m.cost < best.cost {
			best = m
		}
	}
	for _, l := range fewer {
		for _, e := range l.label {
			hubCosts[e.hub] = math.Inf(1)
		}
	}
	return best
}

// lesser is min for costs. It compares their bits, which takes neither a branch nor a test for NaN.
func lesser(a, b float64) float64 {
	return math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
}

// route returns the subgoals from the start of the last meet through a hub to its goal. They are
// valid until the next query.
func (q *query) route(hub int32) []int32 {
	q.way = q.labels.forest.appendWay(q.way[:0], hub, q.start.cheapestNode(hub))
	top := len(q.way) - 1
	q.way = q.labels.forest.appendWay(q.way[:top], hub, q.goal.cheapestNode(hub))
	slices.Reverse(q.way[top:])
	return q.way
}

// stats returns the work of the last meet.
func (q *query) stats() search.Stats {
	return search.Stats{
		Expanded:  len(q.start.links) + len(q.goal.links),
		Generated: q.start.entries() + q.goal.entries(),
	}
}
