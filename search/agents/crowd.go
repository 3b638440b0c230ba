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
	demoted   []int32    // a buffer
	vacant    []int32    // the numbers of agents that have left, in rising order
	maxMemory int64

	editable reviser  // or nil
	revision uint64   // of the graph, when the latest copy was begun
	pending  *network // that copy, until it is complete
}

// newCrowd is not inlined, so that a caller's package does not compile the engine.
//
//go:noinline
func newCrowd(s source, editable reviser, m *meter, opts *Options) *crowd {
	c := &crowd{editable: editable, maxMemory: m.MaxMemory}
	// Prices seldom tie, so all moves away from a goal count as equal, and the least nuisance decides.
	c.stepper = stepper{net: newNetwork(s), random: opts.random(), setback: 1}
	return c
}

func (c *crowd) add(node int32) (int, error) {
	s := &c.stepper
	s.spots = cover(s.spots, s.net.source.len())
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
	c.stood[agent] = false
	s.place(agent, node)
	c.order = append(c.order, agent)
	// With room for a push through all agents, steps seldom allocate.
	const choicesEach = 9
	s.choices = slices.Grow(s.choices, choicesEach*len(c.order))
	c.demoted = slices.Grow(c.demoted, len(c.order))
	return int(agent), nil
}

func (c *crowd) nextNumber() int32 {
	if len(c.vacant) > 0 {
		return c.vacant[0]
	}
	return int32(len(c.stepper.movers))
}

// checkAgent refuses a number that is no agent's. The zero Fleet has a nil crowd.
func (c *crowd) checkAgent(agent int) error {
	if c == nil {
		return errUnmade
	}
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
	m := budget.New(context.Background(), 0, c.maxMemory)
	net := c.stepper.net
	if err := m.CheckMemory(net.bytes() + tableBytes(net)*int64(c.guide.goalsAfter(int32(agent), goal))); err != nil {
		return err
	}
	c.guide.send(int32(agent), goal)
	return nil
}

func (c *crowd) clearGoal(agent int) error {
	if err := c.checkAgent(agent); err != nil {
		return err
	}
	c.guide.cancel(int32(agent))
	return nil
}

// tableBytes returns the most that a table for a network can take.
func tableBytes(net *network) int64 { return 4 * int64(net.source.len()) }

func (c *crowd) step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.followGraph(ctx); err != nil {
		return err
	}
	s := &c.stepper
	if err := c.guide.update(ctx, s.movers); err != nil {
		return err
	}
	c.demote(func(agent int32) bool { return c.guide.trips[agent].isNew })
	c.demote(func(agent int32) bool { return s.movers[agent].isContent() })
	for _, agent := range c.order {
		c.move(agent)
	}
	for _, agent := range c.order {
		s.lift(agent)
	}
	for _, agent := range c.order {
		m := &s.movers[agent]
		c.stood[agent] = m.next == m.now
		c.guide.trips[agent].isNew = false
		s.place(agent, m.next)
		if m.now == m.goal {
			c.guide.arrive(agent)
		}
	}
	return nil
}

// demote puts some agents last, in the order that they had.
func (c *crowd) demote(goesLast func(agent int32) bool) {
	kept, demoted := c.order[:0], c.demoted[:0]
	for _, agent := range c.order {
		if goesLast(agent) {
			demoted = append(demoted, agent)
		} else {
			kept = append(kept, agent)
		}
	}
	copy(c.order[len(kept):], demoted)
}

// followGraph copies the graph again if it has been edited, or the caller has named new nodes.
func (c *crowd) followGraph(ctx context.Context) error {
	old := c.stepper.net
	isEdited := c.editable != nil && c.editable.Revision() != c.revision
	if isEdited {
		c.revision = c.editable.Revision()
	}
	if isEdited || c.pending == nil && old.len() < old.source.len() {
		c.pending = newNetwork(old.source)
		c.pending.out.ends = slices.Grow(c.pending.out.ends, old.len())
		c.pending.out.nodes = slices.Grow(c.pending.out.nodes, len(old.out.nodes))
	}
	if c.pending == nil {
		return nil
	}
	net, m := c.pending, &meter{Meter: budget.New(ctx, 0, c.maxMemory)}
	if err := net.explore(m); err != nil {
		return err
	}
	if slices.Equal(net.out.ends, old.out.ends) && slices.Equal(net.out.nodes, old.out.nodes) {
		c.pending = nil // only costs have changed
		return nil
	}
	if err := net.reverse(m); err != nil {
		return err
	}
	if err := m.CheckMemory(net.bytes() + tableBytes(net)*int64(len(c.guide.destinations))); err != nil {
		return err
	}
	c.pending = nil
	c.stepper.net = net
	c.stepper.spots = cover(c.stepper.spots, net.len())
	c.guide.follow(net)
	return nil
}

// without removes an element that a slice has.
func without[T comparable](s []T, element T) []T {
	i := slices.Index(s, element)
	return slices.Delete(s, i, i+1)
}
