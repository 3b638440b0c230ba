// Package agents moves many agents through one graph so that they never collide.
//
// [Solve] plans a path for each, and [Anytime] goes on to find cheaper plans. [FindAmong]
// plans for one agent among others whose paths are known. A [Fleet] moves agents a step at
// a time, while their goals and the graph change. [Check] checks any plan.
//
// # The rules
//
// The graph must be finite, and may have one-way edges. In a step, each agent waits or takes
// one edge, whatever that costs, unless it costs +Inf. No two agents may be at one node, nor
// change places along an edge. One may follow another, and three or more may turn in a ring.
// Nothing else is a collision, so on a grid with diagonal moves two agents may cross between
// cells.
//
// Planning first copies all of the graph that the agents can reach, however short their trips, and
// calls the graph only from the caller's goroutine. The errors are those of package search, and [CollisionError].
//
// # Reading the source
//
// front.go numbers the caller's nodes, and network.go holds their edges. pibt.go moves everyone
// one step, by the distances of table.go. lacam.go searches among such steps for a plan, and
// sipp.go finds one agent's path among others. solve.go and lns.go put those two together.
// crowd.go is the engine of a Fleet.
package agents

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// An Agent must get from one node to another.
type Agent[N comparable] struct{ Start, Goal N }

// A Plan takes every agent to its goal without a collision.
type Plan[N comparable] struct {
	// Paths[i][t] is where agent i is at time t. A path ends at the agent's last arrival at
	// its goal, where it then stays.
	Paths [][]N
	// Cost is the sum of those times of arrival.
	Cost int
	// LowerBound is the sum of the times that the agents would take if each were alone.
	LowerBound int
}

// Options hold a seed and limits. A nil *Options is the defaults.
type Options struct {
	// Seed breaks ties. One seed gives the same plans on any machine, with any number of cores.
	Seed uint64
	// MaxExpanded limits the work of a call. Each step of all agents that is tried counts as one
	// expansion, and so does each node that is searched for the path of one. The default
	// is no limit. A [Fleet] ignores it.
	MaxExpanded int
	// MaxMemory limits the bytes that a call or a [Fleet] keeps, and has the default of
	// search.Query.MaxMemory. A node of a grid takes about 120, and 2 more for each goal, or 4
	// in a Fleet.
	MaxMemory int64
}

// meter returns the limits of a call.
func (o *Options) meter(ctx context.Context) (*meter, error) {
	o = cmp.Or(o, new(Options))
	if o.MaxExpanded < 0 || o.MaxMemory < 0 {
		return nil, fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
	}
	return &meter{Meter: budget.New(ctx, o.MaxExpanded, o.MaxMemory)}, ctx.Err()
}

// random returns the random numbers of a call.
func (o *Options) random() *rand.PCG {
	const stream = 0x9e3779b97f4a7c15
	return rand.NewPCG(cmp.Or(o, new(Options)).Seed, stream)
}

// Solve finds a plan whenever there is one, and favours speed over cost. The starts must
// differ, and so must the goals.
//
// It returns [search.ErrNoPath] at once if an agent could not reach its goal even alone. If
// agents block each other for good, it knows that only when it has tried all their joint
// positions. With more than a few agents a limit comes first, so give it a deadline.
//
// It is LaCAM (Okumura, 2023). As a rule it takes a breadth-first search for each goal, shared
// among all cores, and then time in proportion to the agents and the longest path. Where that
// is not enough, as in one-way aisles, it also tries planning the agents one at a time.
func Solve[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], agents []Agent[N], opts *Options) (*Plan[N], error) {
	f, p, err := pose(ctx, g, agents, opts)
	if err != nil {
		return nil, err
	}
	paths, err := p.solve()
	if err != nil {
		return nil, err
	}
	return planOf(f, p, paths), nil
}

// Anytime yields the plan of [Solve], and then ever cheaper ones, which are the caller's to keep.
// It ends with no error when a plan meets its lower bound. Most problems have no such plan, so
// it goes on until ctx ends or a limit is reached. It then yields its best plan, unless it has
// done so, and last the error.
//
// It is large neighbourhood search (Li et al., 2021 and 2022), which plans a few agents afresh
// and keeps the result unless that is dearer. It need not reach the cheapest plan.
func Anytime[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], agents []Agent[N], opts *Options) iter.Seq2[*Plan[N], error] {
	return func(yield func(*Plan[N], error) bool) {
		f, p, err := pose(ctx, g, agents, opts)
		if err == nil {
			err = p.improve(func(paths []path) bool { return yield(planOf(f, p, paths), nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// FindAmong returns the path by which an agent arrives soonest, for good, among others that
// keep to their own paths. Those are like the Paths of a [Plan]: each of the others stays where
// its path ends. They may collide with each other, and need not follow the graph's edges. An empty path is passed over.
//
// It returns [search.ErrBadQuery] if another begins on the agent's start, and [search.ErrNoPath]
// if another stays on its goal or there is no way past them.
//
// It is safe interval path planning (Phillips and Likhachev, 2011). Each call reads the whole
// graph and the others' paths, and then searches among the gaps that those leave at each node.
func FindAmong[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], agent Agent[N], others [][]N, opts *Options) ([]N, error) {
	f, p, err := pose(ctx, g, []Agent[N]{agent}, opts)
	if err != nil {
		return nil, err
	}
	numbered := make([]path, len(others))
	for i, other := range others {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		numbered[i] = make(path, len(other))
		for t, n := range other {
			numbered[i][t] = f.find(n)
		}
	}
	found, err := p.findAmong(numbered)
	if err != nil {
		return nil, err
	}
	return nodesOf(f, found), nil
}

// pose checks a caller's problem, and puts it in numbers.
func pose[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], agents []Agent[N], opts *Options) (*front[N, C], *problem, error) {
	f, m, err := newFront(ctx, g, opts)
	if err != nil {
		return nil, nil, err
	}
	p := newProblem(f, m, opts)
	for i, agent := range agents {
		start, err := f.add(agent.Start)
		if err != nil {
			return nil, nil, fmt.Errorf("the start of agent %d: %w", i, err)
		}
		goal, err := f.add(agent.Goal)
		if err != nil {
			return nil, nil, fmt.Errorf("the goal of agent %d: %w", i, err)
		}
		if err := p.add(start, goal); err != nil {
			return nil, nil, err
		}
	}
	return f, p, p.prepare()
}

func planOf[N comparable, C search.Cost](f *front[N, C], p *problem, paths []path) *Plan[N] {
	plan := &Plan[N]{Paths: make([][]N, len(paths)), Cost: costOf(paths), LowerBound: p.lowerBound}
	for agent, path := range paths {
		plan.Paths[agent] = nodesOf(f, path)
	}
	return plan
}

func nodesOf[N comparable, C search.Cost](f *front[N, C], p path) []N {
	nodes := make([]N, len(p))
	for t, node := range p {
		nodes[t] = f.nodes[node]
	}
	return nodes
}
