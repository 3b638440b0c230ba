package agents

import (
	"math"
	"slices"
)

// forever is later than any time.
const forever = math.MaxInt32

// several stands for the agents of visits that overlap, which only a caller's paths can.
const several int32 = -2

// A visit is an agent's stay at a node, from one time to another, both included. The gap before
// it is a safe interval, and the visit holds what the search knows of that.
type visit struct {
	first, last int32
	agent       int32
	state       int32 // an index in the states of the search, which may be stale
}

// A timetable lists the visits to each node in order of time. Each list ends with a visit by no
// agent that begins at forever, so that every safe interval comes before a visit.
type timetable struct {
	visits [][]visit // by node
	paths  []path    // by agent; nil for one that is not listed
	meter  *meter    // is told of the memory
}

// visitBytes allows for the spare room in the lists, and for the paths.
const visitBytes = 40

// newTimetable returns a timetable of some paths, which the meter counts in place of any other.
func newTimetable(m *meter, nodes int, paths []path) (*timetable, error) {
	// The lists begin in one array, each with room for its visits.
	room := make([]int32, nodes)
	total := nodes
	for _, p := range paths {
		for time, node := range p {
			if node != none && (time == 0 || p[time-1] != node) {
				room[node]++
				total++
			}
		}
	}
	m.timetableBytes = visitBytes * int64(nodes)
	if err := m.check(visitBytes * int64(total-nodes)); err != nil {
		return nil, err
	}
	t := &timetable{visits: make([][]visit, nodes), paths: make([]path, len(paths)), meter: m}
	array := make([]visit, total)
	for node := range t.visits {
		array[0] = visit{first: forever, last: forever, agent: none}
		t.visits[node], array = array[:1:room[node]+1], array[room[node]+1:]
	}
	for agent, p := range paths {
		if err := m.Poll(); err != nil {
			return nil, err
		}
		t.add(int32(agent), p)
	}
	return t, nil
}

// indexAt returns the index of the first visit that is not over at a time.
func indexAt(visits []visit, time int32) int {
	low, high := 0, len(visits)-1
	for high-low > 8 {
		middle := (low + high) / 2
		if visits[middle].last < time {
			low = middle + 1
		} else {
			high = middle
		}
	}
	for visits[low].last < time {
		low++
	}
	return low
}

// agentAt returns who is at a node at a time, or none.
func (t *timetable) agentAt(node, time int32) int32 {
	visits := t.visits[node]
	if v := visits[indexAt(visits, time)]; v.first <= time {
		return v.agent
	}
	return none
}

// freeFrom returns the time after the last visit to a node, which is forever if an agent stays there.
func (t *timetable) freeFrom(node int32) int32 {
	visits := t.visits[node]
	if len(visits) == 1 {
		return 0
	}
	return visits[len(visits)-2].last + 1
}

// add lists the visits of a path. Nodes that are none are left out.
func (t *timetable) add(agent int32, p path) {
	t.paths[agent] = p
	v := visit{agent: agent}
	for time, node := range p {
		switch {
		case time == len(p)-1:
			v.last = forever - 1
		case p[time+1] != node:
			v.last = int32(time)
		default:
			continue
		}
		if node != none {
			t.insert(node, v)
		}
		v.first = v.last + 1
	}
}

// insert lists a visit, and makes one of it and any that it overlaps.
func (t *timetable) insert(node int32, v visit) {
	visits := t.visits[node]
	i := indexAt(visits, v.first)
	for visits[i].first <= v.last {
		v = visit{first: min(v.first, visits[i].first), last: max(v.last, visits[i].last), agent: several}
		visits = slices.Delete(visits, i, i+1)
	}
	visits = append(visits, visit{})
	copy(visits[i+1:], visits[i:])
	visits[i] = v
	t.visits[node] = visits
	t.meter.timetableBytes += visitBytes
}

// remove takes out the visits of an agent, which must overlap no others, and returns its path.
func (t *timetable) remove(agent int32) path {
	p := t.paths[agent]
	t.paths[agent] = nil
	for time, node := range p {
		if time == 0 || p[time-1] != node {
			visits := t.visits[node]
			i := indexAt(visits, int32(time))
			t.visits[node] = append(visits[:i], visits[i+1:]...)
			t.meter.timetableBytes -= visitBytes
		}
	}
	return p
}

// crosses reports whether the agent of a visit, or one of several, goes from one node to another
// in the step that ends at a time.
func (t *timetable) crosses(agent, from, to, time int32) bool {
	if agent != several {
		return t.paths[agent].at(time) == to
	}
	return slices.ContainsFunc(t.paths, func(p path) bool { return len(p) > 0 && p.at(time-1) == from && p.at(time) == to })
}
