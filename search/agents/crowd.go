package agents

import (
	"context"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A reviser is a graph that tells of its edits.
type reviser interface{ Revision() uint64 }

// A crowd is the engine of a Fleet. It keeps the agents, their order and the copy of the graph.
type crowd struct {
	stepper   stepper
	guide     guide
	evictions []eviction // by agent
	stood     []bool     // by agent: whether it waited in the last step
	order     []int32    // the agents by priority: those longest on their way come first
	resting   []int32    // a buffer
	vacant    []int32    // the numbers of agents that have left, in rising order
	maxMemory int64

	editable reviser // or nil
	revision uint64  // that has been copied
}

// newCrowd is not inlined, so that a caller's package does not compile the engine.
//
//go:noinline
func newCrowd(s source, editable reviser, m *meter, opts *Options) *crowd {
	c := &crowd{editable: editable, maxMemory: m.MaxMemory}
	c.stepper = stepper{net: newNetwork(s), random: opts.random(), setback: 1}
	return c
}

func (c *crowd) add(node int32) (int, error) {
	s := &c.stepper
	s.cover()
	if other := s.spots[node].now; other != none {
		return 0, fmt.Errorf("%w: agents %d and %d would both be at %s", search.ErrBadQuery, other, c.nextNumber(), s.net.source.name(node))
	}
	agent := c.nextNumber()
	if len(c.vacant) > 0 {
		c.vacant = slices.Delete(c.vacant, 0, 1)
	} else {
		s.movers = append(s.movers, mover{})
		c.guide.trips = append(c.guide.trips, trip{})
		c.stood = append(c.stood, false)
		c.evictions = append(c.evictions, eviction{})
	}
	c.evictions[agent] = eviction{}
	s.place(agent, node)
	c.order = append(c.order, agent)
	// With this room, steps seldom allocate.
	c.resting = slices.Grow(c.resting[:0], len(c.order))
	s.choices = slices.Grow(s.choices, 8*len(c.order))
	return int(agent), nil
}

func (c *crowd) nextNumber() int32 {
	if len(c.vacant) > 0 {
		return c.vacant[0]
	}
	return int32(len(c.stepper.movers))
}

// checkAgent refuses a number that is no agent's.
func (c *crowd) checkAgent(agent int) error {
	s := &c.stepper
	if agent < 0 || agent >= len(s.movers) || s.spots[s.movers[agent].now].now != int32(agent) {
		return fmt.Errorf("%w: the fleet has no agent %d", search.ErrBadQuery, agent)
	}
	return nil
}

func (c *crowd) remove(number int) error {
	if err := c.checkAgent(number); err != nil {
		return err
	}
	agent := int32(number)
	c.guide.cancel(agent)
	c.stepper.lift(agent)
	c.order = without(c.order, agent)
	i, _ := slices.BinarySearch(c.vacant, agent)
	c.vacant = slices.Insert(c.vacant, i, agent)
	return nil
}

func (c *crowd) setGoal(agent int, goal int32) error {
	if err := c.checkAgent(agent); err != nil {
		return err
	}
	m := budget.New(context.Background(), 0, c.maxMemory)
	net := c.stepper.net
	if err := m.CheckMemory(net.bytes() + tableBytes(net)*int64(c.guide.goalsAfter(int32(agent), goal))); err != nil {
		return err
	}
	c.guide.send(int32(agent), goal)
	return nil
}

// tableBytes returns the most that a table for a network can take.
func tableBytes(net *network) int64 { return 4 * int64(net.source.len()) }

func (c *crowd) step(ctx context.Context) error {
	m := meter{Meter: budget.New(ctx, 0, c.maxMemory)}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.followGraph(&m); err != nil {
		return err
	}
	s := &c.stepper
	if err := c.guide.update(ctx, s.movers); err != nil {
		return err
	}
	c.demoteContent()
	for _, agent := range c.order {
		c.move(agent)
	}
	for _, agent := range c.order {
		s.lift(agent)
	}
	for _, agent := range c.order {
		m := &s.movers[agent]
		c.stood[agent] = m.next == m.now
		s.place(agent, m.next)
		if m.now == m.goal {
			c.guide.arrive(agent)
		}
	}
	c.demoteContent() // now, as their next goals must not bring them their old priority
	return nil
}

// demoteContent puts the agents that have nowhere to go last.
func (c *crowd) demoteContent() {
	moving, resting := c.order[:0], c.resting[:0]
	for _, agent := range c.order {
		if c.stepper.movers[agent].isContent() {
			resting = append(resting, agent)
		} else {
			moving = append(moving, agent)
		}
	}
	copy(c.order[len(moving):], resting)
}

// followGraph copies the graph again if it has been edited, or the caller has named new nodes.
func (c *crowd) followGraph(m *meter) error {
	old := c.stepper.net
	revision := c.revision
	if c.editable != nil {
		revision = c.editable.Revision()
	}
	if revision == c.revision && old.len() == old.source.len() {
		return nil
	}
	net := newNetwork(old.source)
	net.out.ends = slices.Grow(net.out.ends, old.len())
	net.out.nodes = slices.Grow(net.out.nodes, len(old.out.nodes))
	if err := net.explore(m); err != nil {
		return err
	}
	if slices.Equal(net.out.ends, old.out.ends) && slices.Equal(net.out.nodes, old.out.nodes) {
		c.revision = revision // only costs have changed
		return nil
	}
	if err := net.reverse(m); err != nil {
		return err
	}
	if err := m.check(net.bytes() + tableBytes(net)*int64(len(c.guide.destinations))); err != nil {
		return err
	}
	c.revision = revision
	c.stepper.net = net
	c.stepper.cover()
	c.guide.follow(net)
	return nil
}

// without removes an element that a slice has.
func without[T comparable](s []T, element T) []T {
	i := slices.Index(s, element)
	return slices.Delete(s, i, i+1)
}
