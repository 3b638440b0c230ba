package subgoal

import "image"

// draw returns the path that leads from start through some subgoals to goal, of which each
// must be directly reachable from the one before.
func (s *subgoals) draw(start image.Point, route []int32, goal image.Point) result {
	steps, at := 0, start
	for _, subgoal := range route {
		steps += s.metric.steps(at, s.points[subgoal])
		at = s.points[subgoal]
	}
	steps += s.metric.steps(at, goal)

	p := pen{metric: s.metric, path: make([]image.Point, steps+1), costs: make([]float64, steps+1)}
	p.path[0] = start
	for _, subgoal := range route {
		p.drawTo(s.points[subgoal])
	}
	p.drawTo(goal)
	return result{Path: p.path, Costs: p.costs, Cost: p.costs[steps]}
}

// A pen fills in a path and its costs.
type pen struct {
	metric metric
	path   []image.Point
	costs  []float64
	last   int // the index of the last cell drawn
}

func (p *pen) drawTo(to image.Point) {
	first, second := p.metric.legs(p.path[p.last], to)
	p.drawLeg(first)
	p.drawLeg(second)
}

// drawLeg adds the costs step by step, so that they round as those of a search do.
func (p *pen) drawLeg(l leg) {
	at, cost := p.path[p.last], p.costs[p.last]
	path := p.path[p.last+1:][:l.count]
	costs := p.costs[p.last+1:][:l.count]
	for i := range path {
		at = at.Add(l.step)
		cost += l.cost
		path[i] = at
		costs[i] = cost
	}
	p.last += l.count
}
