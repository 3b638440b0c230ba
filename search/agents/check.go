package agents

import (
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A CollisionError names two agents that collide. It is returned by pointer.
type CollisionError[N comparable] struct {
	Agents [2]int // the lesser first
	Time   int
	// Nodes are where they are at that time. If those differ, they have just changed places.
	Nodes [2]N
}

func (e *CollisionError[N]) Error() string {
	if e.Nodes[0] == e.Nodes[1] {
		return fmt.Sprintf("agents %d and %d are both at %v at time %d", e.Agents[0], e.Agents[1], e.Nodes[0], e.Time)
	}
	return fmt.Sprintf("agents %d and %d change places between %v and %v at time %d", e.Agents[0], e.Agents[1], e.Nodes[1], e.Nodes[0], e.Time)
}

// Check returns nil if the paths, which are like those of a [Plan], take the agents to their
// goals by the rules. They may end in waits.
//
// A node that the graph refuses, such as a wall, gives [search.ErrBadNode]. A path that has the
// wrong ends, or a step that is no edge, gives [search.ErrBadQuery]. If there is no such fault,
// the earliest collision gives a [CollisionError]. Check takes time in proportion to the paths,
// and reads only their part of the graph.
func Check[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], agents []Agent[N], paths [][]N) error {
	f, m, err := newFront(ctx, g, nil)
	if err != nil {
		return err
	}
	if len(paths) != len(agents) {
		return fmt.Errorf("%w: %d paths for %d agents", search.ErrBadQuery, len(paths), len(agents))
	}
	numbered := make([]path, len(paths))
	for i, nodes := range paths {
		p := make(path, len(nodes))
		for time, n := range nodes {
			p[time], err = f.add(n)
			if err != nil {
				return fmt.Errorf("the path of agent %d at time %d: %w", i, time, err)
			}
		}
		if err := checkPath(m, f, p, f.find(agents[i].Start), f.find(agents[i].Goal)); err != nil {
			return fmt.Errorf("the path of agent %d: %w", i, err)
		}
		numbered[i] = p
	}
	a, b, time, err := firstCollision(m, numbered, len(f.nodes))
	if a == none {
		return err
	}
	nodes := [2]N{f.nodes[numbered[a].at(time)], f.nodes[numbered[b].at(time)]}
	return &CollisionError[N]{Agents: [2]int{int(a), int(b)}, Time: int(time), Nodes: nodes}
}

// checkPath checks the ends and the steps of a path.
func checkPath(m *meter, s source, p path, start, goal int32) (err error) {
	switch {
	case len(p) == 0:
		return fmt.Errorf("%w: it is empty", search.ErrBadQuery)
	case p[0] != start:
		return fmt.Errorf("%w: it begins at %s, which is not the start", search.ErrBadQuery, s.name(p[0]))
	case p[p.arrival()] != goal:
		return fmt.Errorf("%w: it ends at %s, which is not the goal", search.ErrBadQuery, s.name(p[p.arrival()]))
	}
	var neighbours []int32
	for time := 1; time < len(p); time++ {
		if err := m.Poll(); err != nil {
			return err
		}
		from, to := p[time-1], p[time]
		if from == to {
			continue
		}
		if neighbours, err = s.appendNeighbours(neighbours[:0], from); err != nil {
			return err
		}
		if !slices.Contains(neighbours, to) {
			return fmt.Errorf("%w: no edge leads from %s to %s, where it is at time %d", search.ErrBadQuery, s.name(from), s.name(to), time)
		}
	}
	return nil
}

// firstCollision returns two agents that collide, the lesser first, and when. They are none if no two do.
func firstCollision(m *meter, paths []path, nodes int) (a, b, time int32, err error) {
	// The last agent to have come to each node. It may have left since.
	latest := slices.Repeat([]int32{none}, nodes)
	moving := make([]int32, len(paths))
	for agent := range moving {
		moving[agent] = int32(agent)
	}
	for ; len(moving) > 0; time++ {
		if err := m.Poll(); err != nil {
			return none, none, 0, err
		}
		for _, agent := range moving {
			node := paths[agent][time]
			if other := latest[node]; other != none && other != agent && collide(paths[agent], paths[other], time) {
				return min(agent, other), max(agent, other), time, nil
			}
			latest[node] = agent
		}
		moving = slices.DeleteFunc(moving, func(agent int32) bool { return paths[agent].arrival() == time })
	}
	return none, none, 0, nil
}

// collide reports whether two paths meet at a time, or have just changed places.
func collide(p, q path, time int32) bool {
	return p.at(time) == q.at(time) || time > 0 && p.at(time) == q.at(time-1) && q.at(time) == p.at(time-1)
}
