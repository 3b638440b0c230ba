package subgoal

import (
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A query is the memory for comparing the labels around two cells.
type query struct {
	subgoals *subgoals
	labels   *labels

	hubCosts []float64 // from one end, by hub; +Inf between queries
	starts   []link
	goals    []link
	around   []image.Point
	way      []int32
}

// A link joins an end of a query to a subgoal.
type link struct {
	cost  float64
	label []entry
}

// A meeting is a hub on a cheapest path, and the cost of that path.
type meeting struct {
	cost float64
	hub  int32
}

func newQuery(s *subgoals, l *labels) *query {
	return &query{subgoals: s, labels: l, hubCosts: infinities(len(s.points))}
}

// meet returns where the labels around two cells meet, if they do.
func (q *query) meet(start, goal image.Point) (m meeting, found bool) {
	q.starts = q.appendLinks(q.starts[:0], start)
	q.goals = q.appendLinks(q.goals[:0], goal)
	// The labels of one end are read twice, so let that be the end with fewer.
	fewer, more := q.starts, q.goals
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	hubCosts := q.hubCosts
	for _, l := range fewer {
		for _, e := range l.label {
			hubCosts[e.hub] = lesser(hubCosts[e.hub], l.cost+e.cost)
		}
	}
	m = meeting{cost: math.Inf(1), hub: none}
	for _, l := range more {
		if next := l.meet(hubCosts); next.cost < m.cost {
			m = next
		}
	}
	for _, l := range fewer {
		for _, e := range l.label {
			hubCosts[e.hub] = math.Inf(1)
		}
	}
	return m, m.hub != none
}

// lesser is min for costs. It compares their bits, which takes neither a branch nor a test for NaN.
func lesser(a, b float64) float64 { return num.FromKey[float64](min(num.Key(a), num.Key(b))) }

// meet returns the cheapest meeting by way of l, given the other end's cost to each hub.
func (l link) meet(hubCosts []float64) meeting {
	least, hub := num.Key(math.Inf(1)), int32(none)
	for _, e := range l.label {
		if cost := num.Key(hubCosts[e.hub] + e.cost); cost < least {
			least = cost
			hub = e.hub
		}
	}
	return meeting{cost: l.cost + num.FromKey[float64](least), hub: hub}
}

// appendLinks appends the links from p: to itself if it is a subgoal, or else to those around it.
func (q *query) appendLinks(dst []link, p image.Point) []link {
	s := q.subgoals
	if own := s.number(p); own != none {
		return append(dst, link{label: q.labels.of(own)})
	}
	q.around = s.appendAround(q.around[:0], p)
	for _, at := range q.around {
		dst = append(dst, link{cost: s.metric.cost(p, at), label: q.labels.of(s.number(at))})
	}
	return dst
}

// route returns the subgoals from the start of the last meet through a hub to its goal. They are
// valid until the next query.
func (q *query) route(hub int32) []int32 {
	q.way = q.labels.forest.appendWay(q.way[:0], hub, cheapestNode(q.starts, hub))
	top := len(q.way) - 1
	q.way = q.labels.forest.appendWay(q.way[:top], hub, cheapestNode(q.goals, hub))
	slices.Reverse(q.way[top:])
	return q.way
}

// cheapestNode returns the node of a hub's tree by which an end reaches the hub most cheaply.
func cheapestNode(links []link, hub int32) int32 {
	least, node := math.Inf(1), int32(none)
	for _, l := range links {
		for _, e := range l.label {
			if e.hub < hub {
				continue
			}
			if cost := l.cost + e.cost; e.hub == hub && cost < least {
				least = cost
				node = e.node
			}
			break // a label is sorted by hub
		}
	}
	return node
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
