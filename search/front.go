package search

import (
	"errors"
	"fmt"
	"sync"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A front stands between a caller and the engines, which know neither N nor C. It poses a query in
// their terms, implements [engine.Front] for them, and names the nodes of their answers.
//
// Every package that searches compiles it again, so whatever needs neither type belongs in the engines.
// The functions that make its closures are not inlined, as Go would then inline nothing within the closure.
type front[N comparable, C Cost] struct {
	posed[N, C]
	run      *engine.Run
	table    intern.Table[N]
	pool     *sync.Pool
	sides    [2]side[N, C] // by direction
	estimate func(slot int32) engine.Cost

	// Copies of the query's slices, which the caller may reuse before Resume.
	ends       []N // the starts, and then the goals
	startCosts []engine.Cost

	pair   [2]N // the ends of a one-call function, which spares two allocations
	pinned []N  // nodes that must outlive their slots
}

// posed is the part of a front that belongs to one query.
type posed[N comparable, C Cost] struct {
	query  Query[N, C] // with its ends in front.ends
	traits traits[N, C]
}

// pose makes q the next query of f.run.
func (f *front[N, C]) pose(g Graph[N, C], q *Query[N, C]) {
	intern.Reset(&f.table)
	clear(f.ends)
	f.ends = append(f.ends[:0], q.Starts...)
	f.ends = append(f.ends, q.Goals...)
	f.startCosts = f.startCosts[:0]
	for _, cost := range q.StartCosts {
		f.startCosts = append(f.startCosts, num.Widen(cost+0)) // adding 0 turns -0 into 0
	}
	f.query = *q
	f.query.Starts = f.ends[:len(q.Starts)]
	f.query.Goals = f.ends[len(q.Starts):]
	f.traits = traitsOf(g)
	f.sides[engine.Forward].graph = g

	e := f.run.Query()
	*e = engine.Query{
		Starts: len(q.Starts), Goals: len(q.Goals), StartCosts: f.startCosts,
		HasIsGoal: q.IsGoal != nil, HasObserver: q.Observer != nil, HasAvoid: q.Avoid != nil, HasReprice: q.Reprice != nil,
		Weight: q.Weight, FIFO: q.FIFO, Closest: q.Closest, RecordEdges: q.RecordEdges, Seed: q.Seed, Estimate: f.estimate,
		MaxExpanded: q.MaxExpanded, MaxMemory: q.MaxMemory, TableSize: q.TableSize,
		IsSeparator: f.traits.separator != nil, Editable: f.traits.editable, Signed: f.traits.signed,
	}
	if q.MaxDepth != nil {
		e.LimitsDepth = true
		e.MaxDepth = *q.MaxDepth
	}
	if q.MaxCost != nil {
		e.LimitsCost = true
		e.MaxCost = num.Widen(*q.MaxCost + 0)
	}
	if q.Estimate != nil {
		e.IsGuided = true
	} else if len(q.Goals) > 0 {
		// The graph's own heuristic knows nothing of the query's other goals or new costs.
		e.IsGuided = q.Heuristic != nil || f.traits.estimator != nil && q.IsGoal == nil && q.Reprice == nil
		e.Aims = len(q.Goals)
	}
	switch {
	case g == nil:
		e.Fault = "the graph is nil"
	case q.Heuristic != nil && q.Estimate != nil:
		e.Fault = "both Heuristic and Estimate"
	case q.Heuristic != nil && q.IsGoal != nil:
		e.Fault = "Heuristic cannot aim at IsGoal; use Estimate"
	}
}

// node returns the node of a slot.
func (f *front[N, C]) node(slot int32) N {
	if numbered := f.sides[engine.Forward].numbered; numbered != nil {
		return numbered.Node(slot)
	}
	return f.table.Key(slot)
}

// result returns an engine's answer in the caller's terms.
func (f *front[N, C]) result(found engine.Result) Result[N, C] {
	res := Result[N, C]{Stats: Stats(found.Stats), LowerBound: num.Narrow[C](found.LowerBound)}
	if len(found.Path) == 0 {
		return res
	}
	res.Path = make([]N, len(found.Path))
	res.Costs = make([]C, len(found.Path))
	for i, step := range found.Path {
		if step.Slot == engine.Pinned {
			res.Path[i] = f.pinned[i]
		} else {
			res.Path[i] = f.node(step.Slot)
		}
		res.Costs[i] = num.Narrow[C](step.Total)
	}
	res.Cost = res.Costs[len(res.Costs)-1]
	if f.query.RecordEdges {
		res.Edges = found.Edges()
	}
	return res
}

func (f *front[N, C]) visit(v engine.Visit) Visit[N, C] {
	return Visit[N, C]{Node: f.node(v.Node), Parent: f.node(v.Parent), Cost: num.Narrow[C](v.Cost), Depth: v.Depth}
}

var (
	errAvoided = errors.New("the query avoids it")
	errAbsent  = errors.New("not in the graph")
)

// End also respells the node as the graph does.
func (f *front[N, C]) End(end int) (slot int32, err error) {
	n := &f.ends[end]
	if f.traits.validator != nil {
		err = f.traits.validator.Validate(*n)
	}
	if speller := f.traits.speller; err == nil && speller != nil {
		var known bool
		slot, known = speller.Number(*n)
		if known {
			*n = speller.Node(slot)
		} else if f.traits.numbered != nil {
			err = errAbsent
		}
	}
	if err == nil && f.query.Avoid != nil && f.query.Avoid(*n) {
		err = errAvoided
	}
	if err != nil {
		return 0, badEnd(end < len(f.query.Starts), fmt.Sprint(*n), err)
	}
	if f.sides[engine.Forward].numbered == nil {
		slot = f.table.Add(n)
	}
	return slot, nil
}

func badEnd(isStart bool, name string, why error) error {
	role := "goal"
	if isStart {
		role = "start"
	}
	return fmt.Errorf("%w: %s %s: %w", ErrBadNode, role, name, why)
}

func (f *front[N, C]) Separated(start, goal int) bool {
	return f.traits.separator.Separated(f.ends[start], f.ends[goal])
}

// estimatorOf returns the function that gives the least estimate toward the goals of f, unless its
// query has an Estimate of its own.
//
//go:noinline
func estimatorOf[N comparable, C Cost](f *front[N, C]) func(slot int32) engine.Cost {
	return func(slot int32) engine.Cost {
		var n N
		if numbered := f.sides[engine.Forward].numbered; numbered != nil {
			n = numbered.Node(slot)
		} else {
			n = f.table.Key(slot)
		}
		var h C
		switch goals := f.query.Goals; {
		case f.query.Estimate != nil:
			h = f.query.Estimate(n)
		case len(goals) == 0:
		case f.query.Heuristic != nil:
			h = f.query.Heuristic(n, goals[0])
			for _, goal := range goals[1:] {
				h = min(h, f.query.Heuristic(n, goal))
			}
		case f.traits.ranker != nil:
			h = f.traits.ranker.Estimate(n, goals[0])
			for _, goal := range goals[1:] {
				h = min(h, f.traits.ranker.Estimate(n, goal))
			}
		}
		return num.Widen(h)
	}
}

func (f *front[N, C]) IsGoal(slot int32) bool      { return f.query.IsGoal(f.node(slot)) }
func (f *front[N, C]) Observe(v engine.Visit)      { f.query.Observer(f.visit(v)) }
func (f *front[N, C]) Name(slot int32) string      { return fmt.Sprint(f.node(slot)) }
func (f *front[N, C]) Amount(c engine.Cost) string { return fmt.Sprint(num.Narrow[C](c)) }

func (f *front[N, C]) Pin(index int, slot int32) {
	clear(f.pinned[index:])
	f.pinned = append(f.pinned[:index], f.node(slot))
}

func (f *front[N, C]) Forget(size int, keep []int32) {
	for i, slot := range keep {
		f.Pin(i, slot)
	}
	intern.Truncate(&f.table, size)
	for i := range keep {
		keep[i] = f.table.Add(&f.pinned[i])
	}
}
