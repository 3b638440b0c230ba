package agents

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/search"
)

// A sipp finds the earliest arrival of one agent among those of a timetable.
//
// It is safe interval path planning (Phillips and Likhachev, 2011): A* among the intervals in
// which nodes are free. An agent can wait within an interval, so only its earliest arrival in
// each one matters, and the search does not grow with the length of the waits.
type sipp struct {
	*problem
	timetable *timetable
	shuffles  bool // whether ties are broken at random, and not by the order of the edges

	// These are about the present search.
	agent    int32
	table    *table // the agent's
	deadline int32
	greedy   bool // whether the search goes by distance alone, and enters no interval twice
	states   []state
	open     []int32 // stacks of states, by key: the top of each, or none
	leastKey int32   // no open state has a lesser
}

// A state is an arrival in a safe interval.
type state struct {
	node     int32
	interval int32 // the index of the visit that comes after it
	time     int32
	parent   int32
	below    int32 // in its stack of open states
}

// findAmong returns the path of the problem's only agent among others.
func (p *problem) findAmong(others []path) (path, error) {
	start, goal := p.starts[0], p.goals[0]
	for i, other := range others {
		if len(other) > 0 && other[0] == start {
			return nil, fmt.Errorf("%w: the agent and other %d have the same start, %s", search.ErrBadQuery, i, p.net.source.name(start))
		}
	}
	t, err := newTimetable(p.meter, p.net.len(), others)
	if err != nil {
		return nil, err
	}
	if t.freeFrom(goal) == forever {
		return nil, fmt.Errorf("%w: another stays on the goal, %s", search.ErrNoPath, p.net.source.name(goal))
	}
	s := sipp{problem: p, timetable: t}
	found, err := s.find(0, forever-1)
	if found == nil && err == nil {
		err = fmt.Errorf("%w: the others are in the way", search.ErrNoPath)
	}
	return found, err
}

// find returns an agent's path, or nil if it cannot arrive by the deadline.
func (s *sipp) find(agent, deadline int32) (path, error) {
	s.agent = agent
	s.table = &s.tables[agent]
	goalIsFree := s.timetable.freeFrom(s.goals[agent])
	if goalIsFree > deadline {
		return nil, nil
	}
	// If the agent must wait for its goal, any path that is in time is best. A* would try all the
	// ways to be early, but a greedy search mostly finds one at once.
	if goalIsFree > s.alone(agent) {
		if p, err := s.search(goalIsFree, true); p != nil || err != nil {
			return p, err
		}
	}
	return s.search(deadline, false)
}

func (s *sipp) search(deadline int32, greedy bool) (path, error) {
	s.deadline = deadline
	s.greedy = greedy
	s.states = s.states[:0]
	s.open = s.open[:0]
	s.leastKey = forever
	s.reach(state{node: s.starts[s.agent], parent: none}, s.alone(s.agent))
	for i := s.pop(); i != none; i = s.pop() {
		at := &s.states[i]
		nextVisit := &s.timetable.visits[at.node][at.interval]
		if nextVisit.state != i { // an earlier arrival has replaced it
			continue
		}
		if at.node == s.goals[s.agent] && nextVisit.first == forever {
			return s.pathTo(i), nil
		}
		if err := s.count(); err != nil {
			return nil, err
		}
		s.expand(i, nextVisit.first)
	}
	return nil, nil
}

// pop takes the latest of the open states with the least key, or none.
func (s *sipp) pop() int32 {
	for ; int(s.leastKey) < len(s.open); s.leastKey++ {
		if i := s.open[s.leastKey]; i != none {
			s.open[s.leastKey] = s.states[i].below
			return i
		}
	}
	return none
}

// count counts an expansion, unless a limit forbids it.
func (s *sipp) count() error {
	const stride = 256
	m := s.meter
	if m.expanded%stride == 0 || m.expanded >= m.MaxExpanded {
		if err := m.check(memory.Of(s.states) + memory.Of(s.open)); err != nil {
			return err
		}
	}
	m.expanded++
	return nil
}

// expand reaches every interval that follows a state, whose node must be left by a time.
func (s *sipp) expand(i, leaveBy int32) {
	from, next := s.states[i].node, s.states[i].time+1
	edges := s.net.out.of(from)
	turn := len(edges) // they are taken backward, as the last state to be opened is the first out
	if s.shuffles {
		turn = int(uint64(uint32(s.random.Uint64())) * uint64(len(edges)) >> 32)
	}
	for range edges {
		if turn == 0 {
			turn = len(edges)
		}
		turn--
		to := edges[turn]
		distance := s.table.at(to)
		if distance > uint32(s.deadline) {
			continue
		}
		latest := min(leaveBy, s.deadline-int32(distance))
		if next > latest {
			continue
		}
		visits := s.timetable.visits[to]
		for k, time := indexAt(visits, next), next; ; k++ {
			// One who takes the agent's node as it leaves may be coming the other way.
			headOn := time == leaveBy && k > 0 && visits[k-1].last == time-1 && s.timetable.crosses(visits[k-1].agent, to, from, time)
			if time < visits[k].first && !headOn {
				s.reach(state{node: to, interval: int32(k), time: time, parent: i}, int32(distance))
			}
			if visits[k].last >= latest {
				break
			}
			time = visits[k].last + 1
		}
	}
}

// reach opens a state at some distance from the goal, unless its interval has been reached as early.
func (s *sipp) reach(at state, distance int32) {
	nextVisit := &s.timetable.visits[at.node][at.interval]
	if int(nextVisit.state) < len(s.states) {
		known := &s.states[nextVisit.state]
		if known.node == at.node && known.interval == at.interval && (s.greedy || known.time <= at.time) {
			return
		}
	}
	key := distance
	if !s.greedy {
		key += at.time
	}
	for len(s.open) <= int(key) {
		s.open = append(s.open, none)
	}
	s.leastKey = min(s.leastKey, key)
	at.below = s.open[key]
	nextVisit.state = int32(len(s.states))
	s.open[key] = nextVisit.state
	s.states = append(s.states, at)
}

// pathTo returns the path to a state, on which the agent waits at each node until it must go on.
func (s *sipp) pathTo(i int32) path {
	p := make(path, s.states[i].time+1)
	for time := p.arrival(); time >= 0; time-- {
		if time < s.states[i].time {
			i = s.states[i].parent
		}
		p[time] = s.states[i].node
	}
	return p
}
