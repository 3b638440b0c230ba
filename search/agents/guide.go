package agents

import (
	"context"
	"slices"
)

// A guide keeps a table for each goal of a fleet, priced by the traffic to the other goals.
type guide struct {
	traffic      traffic
	trips        []trip         // by agent
	destinations []*destination // the one measured longest ago is first
	byNode       []*destination // nil for a node that is no goal
	spare        []*destination
	credit       int // the nodes that may be searched to renew tables
}

// A trip is an agent's way to its goal.
type trip struct {
	to    *destination // nil if it has no goal
	stage stage
	isNew bool // whether its goal has changed since the last step
	told  bool // whether its mover is up to date
}

// A stage is how far a trip has come.
type stage uint8

const (
	outbound stage = iota // the agent has not yet been at its goal
	arrived               // it has, and goes back if it is pushed off
	resent                // it has, but has been sent there again, and so must arrive again
)

// A destination is a goal, with the agents that have it.
type destination struct {
	node    int32
	agents  []int32
	origins []int32 // where the routes begin that the traffic counts
	table   table
	state   freshness
}

// freshness says how far a table can be believed. The greater is the better.
type freshness uint8

const (
	unmeasured freshness = iota
	unchecked            // the graph has been edited since
	outdated             // likewise, but that has cut no agent's route
	current
)

// at returns the destination at a node, or nil.
func (g *guide) at(node int32) *destination {
	if int(node) >= len(g.byNode) {
		return nil
	}
	return g.byNode[node]
}

// goalsAfter returns how many goals there would be if an agent were sent to a node.
func (g *guide) goalsAfter(agent, goal int32) int {
	old := g.trips[agent].to
	if g.at(goal) != nil || old != nil && len(old.agents) == 1 {
		return len(g.destinations)
	}
	return len(g.destinations) + 1
}

// send gives an agent a goal. Another that has arrived there is then done with it.
func (g *guide) send(agent, goal int32) {
	if old := g.trips[agent].to; old != nil && old.node == goal {
		if t := &g.trips[agent]; t.stage == arrived {
			t.stage = resent
		}
		return
	}
	g.cancel(agent)
	d := g.at(goal)
	if d == nil {
		d = g.open(goal)
	}
	d.agents = append(d.agents, agent)
	d.origins = slices.Grow(d.origins, max(len(d.agents)-len(d.origins), 0))
	if d.state == outdated {
		d.state = unchecked
	}
	g.trips[agent] = trip{to: d, isNew: true}
	// An agent stays arrived only while it has the goal to itself, so it is the first.
	if first := d.agents[0]; g.trips[first].stage == arrived {
		g.cancel(first)
	}
}

// open adds a destination.
func (g *guide) open(node int32) *destination {
	if len(g.spare) == 0 {
		g.spare = append(g.spare, new(destination))
	}
	d := g.spare[len(g.spare)-1]
	g.spare = g.spare[:len(g.spare)-1]
	d.node = node
	d.state = unmeasured
	g.byNode = lengthen(g.byNode, int(node)+1)
	g.byNode[node] = d
	g.destinations = append(g.destinations, d)
	return d
}

// cancel takes an agent's goal away, if it has one.
func (g *guide) cancel(agent int32) {
	d := g.trips[agent].to
	if d == nil {
		return
	}
	g.trips[agent] = trip{}
	d.agents = without(d.agents, agent)
	if len(d.agents) == 0 {
		g.withdraw(d)
		g.byNode[d.node] = nil
		g.destinations = without(g.destinations, d)
		g.spare = append(g.spare, d)
	}
}

// arrive notes that an agent is at its goal. If others are bound there too, it is done with it.
func (g *guide) arrive(agent int32) {
	switch t := &g.trips[agent]; {
	case t.to == nil || t.stage == arrived:
	case len(t.to.agents) > 1:
		g.cancel(agent)
	default:
		g.withdraw(t.to)
		t.stage = arrived
		t.told = false
	}
}

// follow takes up a network that has changed. It drops the spare tables, which might now pass the limit.
func (g *guide) follow(net *network) {
	g.traffic.reset(net)
	g.byNode = lengthen(g.byNode, net.len())
	g.spare = nil
	for _, d := range g.destinations {
		d.origins = d.origins[:0]
		d.state = min(d.state, unchecked)
	}
	g.earn(0)
}

// update makes the tables fit to lead the movers, and tells those whose trips have changed.
func (g *guide) update(ctx context.Context, movers []mover) error {
	travellers := 0
	for agent, t := range g.trips {
		if t.to == nil {
			continue
		}
		node := movers[agent].now
		if node != t.to.node {
			travellers++
		}
		if t.to.state != current {
			if err := g.mend(ctx, t.to, node, movers); err != nil {
				return err
			}
		}
	}
	if err := g.renew(ctx, movers); err != nil {
		return err
	}
	g.earn(travellers)
	for agent := range g.trips {
		if t := &g.trips[agent]; !t.told {
			t.tell(&movers[agent])
		}
	}
	return nil
}

// tell gives a mover its goal, unless it cannot get there.
//
// Only agents that are returning to their goals swap, so as to settle in the right order. If one on
// its first way did, others could keep coming through a corridor, and it would never have its turn.
func (t *trip) tell(m *mover) {
	t.told = true
	m.goal = none
	m.swaps = t.stage != outbound
	if t.to != nil && t.to.table.at(m.now) != unreachable {
		m.goal = t.to.node
		m.table = &t.to.table
	}
}

// mend measures a table that is not current, unless it can still lead its agents. It is called
// for the node of each, as an agent may be pushed off its route to where the table leads nowhere.
func (g *guide) mend(ctx context.Context, d *destination, node int32, movers []mover) error {
	net := g.traffic.net
	if d.state == unchecked {
		if err := ctx.Err(); err != nil {
			return err
		}
		d.table.extend(net.len())
		d.state = outdated
		if !g.route(d, movers) {
			d.state = unmeasured
		}
	}
	if d.state == outdated {
		isWaiting := node == d.node || d.table.at(node) == unreachable // the latter until the table is renewed
		if isWaiting || d.table.downFrom(net, node) != none {
			return nil
		}
	}
	return g.measure(ctx, d, movers)
}

// renew spends the credit on measuring the oldest tables again, as the traffic has changed since.
func (g *guide) renew(ctx context.Context, movers []mover) error {
	for range g.destinations {
		nodes := g.traffic.net.len()
		if g.credit < nodes {
			return nil
		}
		g.credit -= nodes
		if err := g.measure(ctx, g.destinations[0], movers); err != nil {
			return err
		}
	}
	g.credit = 0
	return nil
}

// earn gives the next step its credit. That is a small share of its work, except that after an
// edit it is enough for a table, or for many small ones.
func (g *guide) earn(travellers int) {
	const perTraveller, perStep, afterEdit = 4, 1024, 1 << 16
	g.credit += min(perTraveller*travellers, perStep)
	if len(g.destinations) > 0 && g.destinations[0].state != current {
		g.credit = max(g.traffic.net.len(), afterEdit)
	}
}

// measure prices the ways to a destination by the routes to all others, and then routes its own agents.
func (g *guide) measure(ctx context.Context, d *destination, movers []mover) error {
	g.withdraw(d)
	d.state = unmeasured
	if err := g.traffic.measure(ctx, &d.table, d.node); err != nil {
		return err
	}
	d.state = current
	g.route(d, movers)
	for _, agent := range d.agents {
		g.trips[agent].told = false
	}
	g.destinations = append(without(g.destinations, d), d)
	return nil
}

// route has the traffic count the present routes of a destination's agents, in place of its
// old ones. It reports whether all that had a way still get there.
func (g *guide) route(d *destination, movers []mover) bool {
	g.withdraw(d)
	allArrive := true
	for _, agent := range d.agents {
		origin := movers[agent].now
		if d.table.at(origin) == unreachable {
			continue
		}
		d.origins = append(d.origins, origin)
		if g.traffic.count(&d.table, origin, 1) != d.node {
			allArrive = false
		}
	}
	return allArrive
}

// withdraw takes the routes to a destination out of the traffic.
func (g *guide) withdraw(d *destination) {
	for _, origin := range d.origins {
		g.traffic.count(&d.table, origin, -1)
	}
	d.origins = d.origins[:0]
}
