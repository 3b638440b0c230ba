package agents

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/search"
)

// A Fleet moves agents one step at a time, while their goals change and agents join and leave.
// It belongs to one goroutine.
//
// An agent with no goal, or with no path to it, is idle: it moves only to give way. One that has
// arrived gives way too, and then goes back, unless another has been sent to the same goal. No
// agent gives way to a node from which it could not reach its goal.
//
// A Fleet follows the edits of a [search.Editable] graph, which must not renumber its nodes. No
// other graph may change. The step after an edit copies the whole graph again, and finds new
// routes for those that are cut. On a large graph, a way that opens may go unnoticed for as many
// steps as there are goals. An agent on a node that loses its edges stays there.
//
// It is PIBT (Okumura et al., 2022), steered by congestion (Chen et al., 2024). The agent that has
// been bound for its goal longest goes first. Unlike [Solve] it does not look ahead. So among
// corridors with no way round, an agent may be stuck, or some may keep pushing each other off
// their goals, though there is a plan.
type Fleet[N comparable] struct {
	names names[N]
	crowd *crowd
	at    []N
}

var errUnmade = fmt.Errorf("%w: a Fleet must come from NewFleet", search.ErrBadQuery)

// names is a front without the type of its costs.
type names[N comparable] interface {
	add(n N) (int32, error)
	all() []N
}

// NewFleet returns a fleet of idle agents, which are numbered by their places in at.
func NewFleet[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], at []N, opts *Options) (*Fleet[N], error) {
	f, m, err := newFront(ctx, g, opts)
	if err != nil {
		return nil, err
	}
	editable, _ := g.(reviser)
	fleet := &Fleet[N]{names: f, crowd: newCrowd(f, editable, m, opts)}
	for i, n := range at {
		if _, err := fleet.Add(n); err != nil {
			return nil, err
		}
		// Copying after the first agent gives a better numbering, as in a problem.
		if i == 0 || i == len(at)-1 {
			if err := fleet.crowd.followGraph(ctx); err != nil {
				return nil, err
			}
		}
	}
	return fleet, nil
}

// Add puts an idle agent on a free node, and returns its number: the least that is not in use.
func (f *Fleet[N]) Add(at N) (agent int, err error) {
	if f.crowd == nil {
		return 0, errUnmade
	}
	node, err := f.names.add(at)
	if err != nil {
		return 0, fmt.Errorf("the place of agent %d: %w", f.crowd.nextNumber(), err)
	}
	if agent, err = f.crowd.add(node); err != nil {
		return 0, err
	}
	f.at = lengthen(f.at, agent+1)
	return agent, nil
}

// Remove takes an agent out of the fleet. The others keep their numbers.
func (f *Fleet[N]) Remove(agent int) error { return f.crowd.remove(agent) }

// SetGoal sends an agent to a node, which may be the goal of others too. After an error the
// agent keeps its old goal.
//
// The next [Fleet.Step] searches the whole graph for each goal that no agent had. If the
// distances to one more goal would pass MaxMemory, the error is [search.ErrLimit]. A fleet never
// forgets a node, so if those that a goal leads to do not fit, every later step gives that error.
func (f *Fleet[N]) SetGoal(agent int, goal N) error {
	if err := f.crowd.checkAgent(agent); err != nil {
		return err
	}
	node, err := f.names.add(goal)
	if err != nil {
		return fmt.Errorf("the goal of agent %d: %w", agent, err)
	}
	return f.crowd.setGoal(agent, node)
}

// ClearGoal makes an agent idle.
func (f *Fleet[N]) ClearGoal(agent int) error { return f.crowd.clearGoal(agent) }

// Step moves the agents, and returns where each then is, by its number. The slice is valid until
// the next call. For an agent that has been removed, it holds the place where that last was.
//
// Now and then a step searches the whole graph for an old goal too, as the traffic has changed.
// After an error nobody has moved, and the next call goes on with the work, so a deadline can
// spread a slow step over several frames. Hold back edits and new goals meanwhile, as they start
// the work again.
func (f *Fleet[N]) Step(ctx context.Context) ([]N, error) {
	if f.crowd == nil {
		return nil, errUnmade
	}
	if err := f.crowd.step(ctx); err != nil {
		return nil, err
	}
	nodes := f.names.all()
	for agent := range f.at {
		f.at[agent] = nodes[f.crowd.stepper.movers[agent].now]
	}
	return f.at, nil
}
