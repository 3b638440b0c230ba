package search

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/intern"
)

type algorithm uint8

const (
	uniformCost algorithm = iota
	aStar
	greedy
	sweep // uniformCost with no goal
	breadthFirst
	bidirectionalBFS
	bidirectionalUCS
	depthFirst
	depthLimited
	iterativeDeepening
	idaStar
	randomWalk
)

func (a algorithm) usesStack() bool       { return a >= depthFirst }
func (a algorithm) isBidirectional() bool { return a == bidirectionalBFS || a == bidirectionalUCS }

// A run is a search in progress, and the memory for the next. The engines keep
// all their state here, so that they can stop before any expansion and go on.
type run[N comparable, C Cost] struct {
	progress[N, C]
	forward  frontier[N, C]
	backward *frontier[N, C]
	dive     dive[C]
	table    intern.Table[N]

	ends   []N     // the query's starts and goals, copied
	pair   [2]N    // spares the one-call functions two allocations
	starts []int32 // slots
	goals  []int32 // slots
	sorted []int32 // the same, for binary search
	trail  []int32 // scratch for a path

	pool *sync.Pool
}

// progress is the part of a run that starts afresh with each query.
type progress[N comparable, C Cost] struct {
	algorithm algorithm
	query     Query[N, C]
	head      head[C]
	stats     Stats

	meter     budget.Meter
	pollAt    int  // the value of stats.Generated at which to measure memory
	attentive bool // whether every expansion needs admit
	watched   bool // whether every visit needs watch
	paused    bool
	drained   bool // whether the engine ran out of nodes

	goal       int32            // the id of the only goal, or none
	testsGoals bool             // whether to ask isGoal
	settle     func(int32) bool // in a sweep, takes each id and says whether to stop
	badGoal    error            // a rejection that Closest has put off
	separated  bool             // whether the graph has ruled out a path
	trivial    bool             // whether a start is a goal

	firstStart int32
	current    int32 // the id that is taken but not yet expanded, or none
	end        int32 // the goal reached or the meeting point, or none
	nearest    nearest[N, C]
	meeting    meeting[C]
	random     rand.PCG
}

// A head is the part of a path that lies before the start of a run.
type head[C Cost] struct {
	cost  C
	bytes int64 // that the caller holds on this search's account
}

// Generic code is compiled in the package that uses it, where a small function such as
// math.Float64bits is inlined only if a direct import has inlined it too. This instance, which the
// linker drops, sees to that. Without it a user's program has calls in its hottest loops.
var _ = New[int, float64]

// pools holds a *sync.Pool of runs for each instantiation.
var pools sync.Map

func borrow[N comparable, C Cost]() *run[N, C] {
	key := reflect.TypeFor[*run[N, C]]()
	p, ok := pools.Load(key)
	if !ok {
		p, _ = pools.LoadOrStore(key, new(sync.Pool))
	}
	pool := p.(*sync.Pool)
	if r, ok := pool.Get().(*run[N, C]); ok {
		return r
	}
	return &run[N, C]{pool: pool}
}

// release returns r to its pool, with no reference to a graph or its nodes.
func (r *run[N, C]) release() {
	r.progress = progress[N, C]{}
	r.forward.release()
	if r.backward != nil {
		r.backward.release()
	}
	r.table.Reset()
	clear(r.ends)
	r.pair = [2]N{}
	r.pool.Put(r)
}

// search answers q from the beginning.
func (r *run[N, C]) search(ctx context.Context, g Graph[N, C], a algorithm, q *Query[N, C]) (Result[N, C], error) {
	if err := r.start(g, a, q, head[C]{}); err != nil {
		return Result[N, C]{}, err
	}
	return r.resume(ctx, q.MaxExpanded)
}

// resume runs the engine for up to so many more expansions, and reports.
func (r *run[N, C]) resume(ctx context.Context, expansions int) (res Result[N, C], err error) {
	if expansions == 0 && r.algorithm == randomWalk {
		expansions = defaultWalkSteps
	}
	if expansions > 0 {
		expansions = r.stats.Expanded + min(expansions, math.MaxInt-r.stats.Expanded)
	}
	switch err = r.advance(ctx, expansions); {
	case err == nil:
		res, err = r.path()
	case r.query.Closest:
		res, _ = r.closest() // a path that cannot be priced is left out; err says more
		if r.badGoal != nil && errors.Is(err, ErrNoPath) {
			err = r.badGoal
		}
	}
	res.Stats = r.finalStats()
	return res, err
}

func (r *run[N, C]) finalStats() Stats {
	stats := r.stats
	stats.PeakMemory = max(stats.PeakMemory, r.bytes())
	return stats
}

// advance runs the engine. It returns nil if r.end is set for good.
func (r *run[N, C]) advance(ctx context.Context, maxExpanded int) error {
	r.meter = budget.New(ctx, maxExpanded, r.query.MaxMemory)
	r.attentive = ctx.Done() != nil || r.query.Observer != nil

	err := ctx.Err()
	switch r.paused = err != nil; {
	case r.paused, r.trivial:
		return err
	case r.separated:
		r.drained = true
		return ErrNoPath
	}
	switch r.algorithm {
	case uniformCost, aStar, greedy, sweep:
		return r.bestFirst()
	case breadthFirst:
		return r.breadthFirst()
	case bidirectionalBFS:
		return r.meetBreadthFirst()
	case bidirectionalUCS:
		return r.meetBestFirst()
	case randomWalk:
		return r.randomWalk()
	default:
		return r.depthFirst()
	}
}

// watch does the bookkeeping that only some queries need, for a visit to id.
func (r *run[N, C]) watch(f *frontier[N, C], id int32) (err error) {
	f.keepDepth(id)
	if r.query.Closest {
		_, err = r.consider(id, f.records.At(id).cost)
	}
	return err
}

func (r *run[N, C]) isGoal(id int32) bool {
	if r.settle != nil {
		return r.settle(id)
	}
	return r.isGoalSlot(r.forward.slot(id))
}

func (r *run[N, C]) isGoalSlot(slot int32) bool {
	_, listed := slices.BinarySearch(r.sorted, slot)
	return listed || r.query.IsGoal != nil && r.query.IsGoal(r.forward.space.node(slot))
}
