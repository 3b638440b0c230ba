package agents

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A meter counts the work and memory of a call against its limits.
type meter struct {
	budget.Meter
	expanded int

	problemBytes       int64 // of the network and the tables, once each is complete
	configurationBytes int64
	timetableBytes     int64
}

// check returns why the call may not go on if it takes so many more bytes, or nil.
func (m *meter) check(bytes int64) error {
	return m.Check(m.expanded, m.problemBytes+m.configurationBytes+m.timetableBytes+bytes)
}

// A problem is a set of agents on a network.
type problem struct {
	meter         *meter
	net           *network
	random        *rand.PCG
	starts, goals []int32 // by agent
	tables        []table // by agent
	spots         []spot  // empty, for a stepper to borrow
	lowerBound    int
}

func newProblem(s source, m *meter, opts *Options) *problem {
	return &problem{meter: m, net: newNetwork(s), random: opts.random()}
}

// add adds an agent. Exploring from the first, before the others have numbers, gives
// neighbours numbers that are close, and so makes the tables quicker to fill and to read.
func (p *problem) add(start, goal int32) error {
	p.starts = append(p.starts, start)
	p.goals = append(p.goals, goal)
	if len(p.starts) > 1 {
		return nil
	}
	return p.net.explore(p.meter)
}

// prepare checks the agents, and measures the distances to their goals.
func (p *problem) prepare() error {
	if err := checkDistinct(p.net, p.starts, "start"); err != nil {
		return err
	}
	if err := checkDistinct(p.net, p.goals, "goal"); err != nil {
		return err
	}
	if err := p.net.explore(p.meter); err != nil {
		return err
	}
	if err := p.net.reverse(p.meter); err != nil {
		return err
	}
	p.meter.problemBytes = p.net.bytes()
	tables, bytes, err := measure(p.meter, p.net, p.goals)
	if err != nil {
		return err
	}
	p.tables = tables
	p.spots = cover(nil, p.net.len())
	p.meter.problemBytes += bytes
	for agent, start := range p.starts {
		distance := tables[agent].at(start)
		if distance == unreachable {
			name := p.net.source.name
			return fmt.Errorf("%w: agent %d cannot get from %s to %s", search.ErrNoPath, agent, name(start), name(p.goals[agent]))
		}
		p.lowerBound += int(distance)
	}
	return nil
}

// alone returns the time that an agent would take by itself.
func (p *problem) alone(agent int32) int32 { return int32(p.tables[agent].at(p.starts[agent])) }

// checkDistinct refuses two agents that have one node in the same role.
func checkDistinct(net *network, nodes []int32, role string) error {
	taken := make([]bool, net.source.len())
	for agent, node := range nodes {
		if taken[node] {
			return fmt.Errorf("%w: agents %d and %d have the same %s, %s",
				search.ErrBadQuery, slices.Index(nodes, node), agent, role, net.source.name(node))
		}
		taken[node] = true
	}
	return nil
}
