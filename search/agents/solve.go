package agents

import "slices"

// solve returns a path for each agent.
//
// LaCAM nearly always has a plan within a few times the longest distance. But it looks only one
// step ahead, and in one-way aisles each agent that it pushes off its goal goes round and pushes
// others off theirs. So if it is slow, it takes turns with planning the agents one at a time
// (Silver, 2005). That is good at such aisles, though it is not complete.
func (p *problem) solve() ([]path, error) {
	const leastTries, triesPerStep = 64, 10
	l := p.begin(p.starts)
	defer l.end()
	order := slices.Clone(l.urgency)
	tries := leastTries
	if len(order) > 0 {
		tries += triesPerStep * int(p.alone(order[0]))
	}
	for {
		if paths, err := l.advance(tries); paths != nil || err != nil {
			return paths, err
		}
		before := p.meter.expanded
		if paths, err := p.planInOrder(order); paths != nil || err != nil {
			return paths, err
		}
		tries = leastTries + (p.meter.expanded-before+p.net.len())/len(order) // as much work again
	}
}

// planInOrder plans each agent among those before it. If one has no path, it moves that one to
// the front of the order, and returns nil.
func (p *problem) planInOrder(order []int32) ([]path, error) {
	t, err := newTimetable(p.meter, p.net.len(), make([]path, len(order)))
	if err != nil {
		return nil, err
	}
	s := sipp{problem: p, timetable: t, shuffles: true}
	for i, agent := range order {
		found, err := s.find(agent, forever-1)
		if found == nil {
			copy(order[1:], order[:i])
			order[0] = agent
			p.meter.timetableBytes = 0
			return nil, err
		}
		t.add(agent, found)
	}
	return t.paths, nil
}
