package resource

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
	"github.com/pathfinder/pathfinder/search"
)

// A typedSpace is the space of a Problem. It holds the caller's nodes, labels and functions.
//
// Go compiles generic code again in each package that uses it, so this does only what takes their types.
type typedSpace[N comparable, L any, C search.Cost] struct {
	problem Problem[N, L, C]
	engine  solver
	pool    *sync.Pool
	nodes   intern.Table[N] // by slot
	labels  []L             // by id, with room for a route to the finish

	buffer  []Step[N, L, C] // for Extend
	waiting []Step[N, L, C] // what it has returned, less what the engine has had
	batch   [batchSize]step
}

// open returns a space for p that nobody else is using.
func open[N comparable, L any, C search.Cost](ctx context.Context, p *Problem[N, L, C], wanted question) (*typedSpace[N, L, C], error) {
	if p.IsGoal == nil || p.Extend == nil {
		return nil, fmt.Errorf("%w: a Problem needs IsGoal and Extend", search.ErrBadQuery)
	}
	if p.MaxExpanded < 0 || p.MaxMemory < 0 {
		return nil, fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
	}
	pool := memory.PoolFor(reflect.TypeOf((*typedSpace[N, L, C])(nil)))
	s, ok := pool.Get().(*typedSpace[N, L, C])
	if !ok {
		s = &typedSpace[N, L, C]{pool: pool}
		s.engine = newEngine(s, dominanceOf(s), num.ArithmeticOf[C]())
	}
	s.problem = *p
	s.nodes.Add(&s.problem.Start)
	s.labels = sparse.Lengthen(s.labels, 2) // the start may be a goal
	s.labels[0] = p.Label
	if p.Dominates == nil {
		wanted = byCostAlone
	}
	s.engine.reset(wanted, budget.New(ctx, p.MaxExpanded, p.MaxMemory))
	return s, nil
}

// close returns s to its pool with no reference to the caller's values, unless its search took more
// bytes than small ones should keep alive.
func (s *typedSpace[N, L, C]) close(bytes int64) {
	const mostPooled = 64 << 20
	if bytes > mostPooled {
		return
	}
	s.problem = Problem[N, L, C]{}
	s.engine.reset(cheapest, budget.Meter{})
	intern.Reset(&s.nodes)
	clear(s.labels)
	clear(s.buffer[:cap(s.buffer)])
	s.waiting = nil
	s.pool.Put(s)
}

// next returns the engine's next route in the caller's terms.
func (s *typedSpace[N, L, C]) next() (res Result[N, L, C], err error) {
	var stops []stop
	stops, res.Stats, err = s.engine.next()
	if err != nil {
		return res, err
	}
	res.Path = make([]N, len(stops))
	res.Costs = make([]C, len(stops))
	res.Labels = make([]L, len(stops))
	for i, at := range stops {
		res.Path[i] = s.nodes.Key(at.slot)
		res.Costs[i] = num.Narrow[C](at.cost)
		res.Labels[i] = s.labels[at.id]
	}
	res.Cost = res.Costs[len(stops)-1]
	return res, nil
}

func (s *typedSpace[N, L, C]) extend(from stop, first int32) []step {
	s.waiting = s.problem.Extend(s.buffer, s.nodes.Key(from.slot), s.labels[from.id], num.Narrow[C](from.cost))
	if cap(s.buffer) < min(len(s.waiting), batchSize) {
		// The result may be the caller's own storage, so it cannot be the next buffer.
		s.buffer = make([]Step[N, L, C], 0, 2*min(len(s.waiting), batchSize))
	}
	return s.nextBatch(first)
}

func (s *typedSpace[N, L, C]) nextBatch(first int32) []step {
	listed := s.waiting[:min(len(s.waiting), batchSize)]
	s.waiting = s.waiting[len(listed):]
	if needed := int(first) + len(listed) + 1; needed > len(s.labels) {
		s.labels = sparse.Lengthen(s.labels, needed)
	}
	s.nodes.Reserve(len(listed))
	labels := s.labels[first:][:len(listed)]
	steps := s.batch[:len(listed)]
	for i := range listed {
		to := &listed[i].To
		steps[i].slot = s.nodes.AddHashed(to, intern.Hash(&s.nodes.Index, to))
		steps[i].cost = num.Widen(listed[i].Cost)
		labels[i] = listed[i].Label
	}
	return steps
}

func (s *typedSpace[N, L, C]) copyLabel(to, from int32) { s.labels[to] = s.labels[from] }

// dominanceOf compares the labels of s by its problem. It is not inlined, as
// Go would then inline nothing within the closure.
//
//go:noinline
func dominanceOf[N comparable, L any, C search.Cost](s *typedSpace[N, L, C]) dominance {
	return func(a, b int32) bool {
		return s.problem.Dominates == nil || s.problem.Dominates(s.labels[a], s.labels[b])
	}
}

func (s *typedSpace[N, L, C]) judge(slot int32) (isGoal bool, estimate num.Wide) {
	n := s.nodes.Key(slot)
	isGoal = s.problem.IsGoal(n)
	if !isGoal && s.problem.Estimate != nil {
		estimate = num.Widen(s.problem.Estimate(n))
	}
	return isGoal, estimate
}

func (s *typedSpace[N, L, C]) grow(ctx context.Context) int64 {
	s.nodes.Index.GrowAhead(ctx)
	return s.nodes.Index.Bytes() + memory.Of(s.labels)
}

func (s *typedSpace[N, L, C]) name(slot int32) string      { return fmt.Sprint(s.nodes.Key(slot)) }
func (s *typedSpace[N, L, C]) amount(cost num.Wide) string { return fmt.Sprint(num.Narrow[C](cost)) }
