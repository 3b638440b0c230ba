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

	fromStart []float64 // by hub; +Inf between queries
	starts    []link
	goals     []link
	around    []image.Point
	way       []int32
}

// A link joins an end of a query to a subgoal.
type link struct {
	subgoal int32
	cost    float64
	label   label
}

// A meeting is a way from the start to a hub, and on through a subgoal to the goal.
type meeting struct {
	cost   float64
	toHub  float64 // the part of cost before the hub
	hub    int32
	atGoal int32
}

func newQuery(s *subgoals, l *labels) *query {
	return &query{subgoals: s, labels: l, fromStart: infinities(len(s.points))}
}

// meet returns the cheapest meeting, if there is any.
func (q *query) meet(start, goal image.Point) (best meeting, found bool) {
	q.starts = q.appendLinks(q.starts[:0], start)
	q.goals = q.appendLinks(q.goals[:0], goal)
	fromStart := q.fromStart
	for _, l := range q.starts {
		for _, e := range l.label {
			fromStart[e.hub] = min(fromStart[e.hub], l.cost+e.cost)
		}
	}
	best.cost = math.Inf(1)
	for _, l := range q.goals {
		for _, e := range l.label {
			if cost := fromStart[e.hub] + (l.cost + e.cost); cost < best.cost {
				best = meeting{cost: cost, toHub: fromStart[e.hub], hub: e.hub, atGoal: l.subgoal}
			}
		}
	}
	for _, l := range q.starts {
		for _, e := range l.label {
			fromStart[e.hub] = math.Inf(1)
		}
	}
	return best, !math.IsInf(best.cost, 1)
}

// appendLinks appends the links from p: to itself if it is a subgoal, or else to those around it.
func (q *query) appendLinks(dst []link, p image.Point) []link {
	s := q.subgoals
	if own := s.number(p); own != none {
		return append(dst, link{subgoal: own, label: q.labels.of(own)})
	}
	q.around = s.appendAround(q.around[:0], p)
	for _, at := range q.around {
		subgoal := s.number(at)
		dst = append(dst, link{subgoal: subgoal, cost: s.metric.cost(p, at), label: q.labels.of(subgoal)})
	}
	return dst
}

// route returns the subgoals of a meeting in order. They are valid until the next query.
func (q *query) route(m meeting) []int32 {
	atStart := slices.IndexFunc(q.starts, func(l link) bool {
		i, found := l.label.find(m.hub)
		return found && l.cost+l.label[i].cost == m.toHub
	})
	q.way = q.labels.appendWay(q.way[:0], q.starts[atStart].subgoal, m.hub)
	hub := len(q.way) - 1
	q.way = q.labels.appendWay(q.way[:hub], m.atGoal, m.hub)
	slices.Reverse(q.way[hub:])
	return q.way
}

// stats returns the work of the last meet.
func (q *query) stats() search.Stats {
	var stats search.Stats
	for _, links := range [2][]link{q.starts, q.goals} {
		stats.Expanded += len(links)
		for _, l := range links {
			stats.Generated += len(l.label)
		}
	}
	return stats
}
