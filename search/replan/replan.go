// Package replan finds paths for an agent that moves toward one goal and learns of changes
// to the graph on its way. A [Planner] keeps its search between calls, and repairs only the
// part that a change has made wrong.
//
// It is D* Lite (Koenig and Likhachev, 2002), and keeps the promises of package search.
// docs/replanning.md says when that beats searching afresh.
package replan

import (
	"context"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// A Planner finds cheapest paths to one goal in a graph that changes. It belongs to one
// goroutine, and the graph must not be edited during a call of [Planner.Find].
type Planner[N comparable, C search.Cost] struct {
	// MaxExpanded limits Stats.Expanded in each call of Find, and the next call goes on
	// from there. The default is no limit.
	MaxExpanded int
	// MaxMemory limits the bytes that the planner keeps, and has the default of
	// search.Query.MaxMemory. A planner that reaches it drops all that it knows.
	MaxMemory int64

	graph     search.Reversible[N, C]
	goal      N
	heuristic search.Heuristic[N, C]

	front    *front[N, C] // nil if there is no search to go on with
	changed  []N          // since the last Find
	revision uint64       // of the graph, at the last Find
	busy     bool         // whether Find is running
	monitor  monitor      // of that call
}

// New returns a planner for paths to goal. It does no work until the first [Planner.Find].
//
// The search runs backward from the goal, so h is asked for the cost from the agent to other
// nodes. It must be admissible for any two nodes even with every edge at the least cost that
// it ever has, but need not be consistent. A nil h is the graph's own, or zero. A heuristic
// that follows the edits as a whole, as a grid's does when its cheapest terrain changes, is
// fine too: the planner tells that by a sample of its estimates.
//
// If g is both [search.Numbered] and [search.Editable], its edits must not renumber nodes.
func New[N comparable, C search.Cost](g search.Reversible[N, C], goal N, h search.Heuristic[N, C]) *Planner[N, C] {
	return &Planner[N, C]{graph: g, goal: goal, heuristic: h}
}

// Changed tells the planner that the outgoing edges of some nodes may differ now. On a grid,
// those are an edited cell and its eight neighbours. A node that is not in the graph is
// ignored. The work is left to the next [Planner.Find].
//
// A planner that finds that the graph was edited without its being told starts afresh. It
// notices if an edge of its path has gone or become dearer, and if a [search.Editable] graph
// has a new revision though Changed was not called at all. It can miss other such edits.
func (p *Planner[N, C]) Changed(nodes ...N) {
	p.changed = append(p.changed, nodes...)
}

// Find returns a cheapest path from start, which may be any node, to the goal. Its cost is
// that of a fresh search, apart from the rounding of floating-point sums. Stats counts the
// expansions of this call, and all the nodes and memory that the planner keeps.
//
// The first call is A* from the goal. A later one expands the nodes whose costs have changed,
// and those that a longer path or a new start brings into question. With no change and a
// start on the last path, it only copies the rest of that path.
//
// The planner stays usable after any error. If ctx ended, the next call goes on from there.
// As the search is backward, a bad edge is reported if it enters a node that is expanded or
// leaves one that is checked, and a start that is shut in on an infinite graph gives
// [search.ErrLimit].
func (p *Planner[N, C]) Find(ctx context.Context, start N) (search.Result[N, C], error) {
	if err := p.check(ctx); err != nil {
		return search.Result[N, C]{}, err
	}
	p.busy = true
	returned := false
	defer func() {
		p.busy = false
		p.monitor = monitor{}
		if !returned {
			p.front = nil // a callback panicked, perhaps in the middle of an update
		}
	}()
	p.monitor = monitor{meter: budget.New(ctx, p.MaxExpanded, p.MaxMemory)}
	res, err := p.plan(start)
	res.Stats = p.monitor.stats
	returned = true
	return res, err
}

// check returns why Find cannot begin, or nil.
func (p *Planner[N, C]) check(ctx context.Context) error {
	switch {
	case p.graph == nil:
		return fmt.Errorf("%w: the planner has no graph", search.ErrBadQuery)
	case p.busy:
		return fmt.Errorf("%w: Find was called from one of its own callbacks", search.ErrBadQuery)
	case p.MaxExpanded < 0 || p.MaxMemory < 0:
		return fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
	}
	return ctx.Err()
}

// plan runs the engine. If what it kept from earlier calls proves stale or fills the memory,
// plan drops that and tries again.
func (p *Planner[N, C]) plan(start N) (search.Result[N, C], error) {
	for {
		if err := p.catchUp(); err != nil {
			return search.Result[N, C]{}, err
		}
		f := p.front
		f.start = start
		path, isNew, err := f.engine.find(&p.monitor)
		if err == nil {
			return f.result(path, isNew)
		}
		spent, reused := f.engine.judge(err)
		if spent {
			p.front = nil
		}
		if !spent || !reused {
			return search.Result[N, C]{}, err
		}
	}
}

// catchUp tells the engine of the changes since the last call, or makes a new engine.
func (p *Planner[N, C]) catchUp() error {
	if editable, ok := p.graph.(search.Editable[N, C]); ok {
		revision := editable.Revision()
		if revision != p.revision && len(p.changed) == 0 {
			p.front = nil
		}
		p.revision = revision
	}
	changed := p.changed
	p.changed = p.changed[:0]
	if p.front != nil && len(changed) == 0 {
		return nil
	}
	// The graph's Reverse may be a copy, which a change has outdated.
	view, err := newView(p.graph, p.heuristic)
	if err != nil {
		p.front = nil
		return err
	}
	if f := p.front; f != nil && f.hashed == view.hashed {
		f.view = view
		f.changed = append(f.changed, changed...)
		f.engine.noteChanges()
		return nil
	}
	p.front = &front[N, C]{view: view, goal: p.goal, origin: none}
	p.front.engine = newEngine(p.front, num.ArithmeticOf[C](), view.hashed, view.heuristic != nil)
	return nil
}

// A monitor holds the limits and the counts of one call of Find.
type monitor struct {
	meter budget.Meter
	stats search.Stats
}
