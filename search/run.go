package search

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/intern"
)

// A run is one query from set-up to result. It joins a space, a problem and a
// monitor to the engine that searches with them.
type run[N comparable, C Cost] struct {
	space   space[N, C]
	problem problem[N, C]
	monitor monitor[N, C]
	table   intern.Table[N]
	paths   pathMaker[N, C]
	spares  spares[N, C]

	algorithm algorithm[N, C]
	engine    engine[N, C] // nil until set-up is complete
	revision  uint64       // of an Editable graph, when the query began
	extra     int64        // bytes that the caller holds on this query's account

	pooling[N, C]
}

// reset makes r ready for a query. A sweep is one that has no goal.
func (r *run[N, C]) reset(g Graph[N, C], q *Query[N, C], sweep bool) error {
	if err := r.resetSigned(g, q, sweep); err != nil {
		return err
	}
	if signed := r.problem.traits.signed; signed != nil {
		return signed.CheckNonNegative()
	}
	return nil
}

// resetSigned is reset for an engine that takes negative edges.
func (r *run[N, C]) resetSigned(g Graph[N, C], q *Query[N, C], sweep bool) error {
	r.monitor = newMonitor(q, r)
	r.engine = nil
	r.extra = 0
	if g == nil {
		return fmt.Errorf("%w: the graph is nil", ErrBadQuery)
	}
	if err := q.check(!sweep); err != nil {
		return err
	}
	r.table.Reset()
	r.spares.inUse = 0
	r.paths.space = &r.space
	r.paths.problem = &r.problem
	r.problem.reset(g, q, &r.space)
	r.space.reset(g, &r.problem.traits, q, &r.table, &r.monitor)
	r.revision = revisionOf(r.problem.traits.editable)
	return nil
}

func (r *run[N, C]) task() task[N, C] {
	return task[N, C]{space: &r.space, problem: &r.problem, monitor: &r.monitor, paths: &r.paths, spares: &r.spares}
}

// search answers q from the beginning.
func (r *run[N, C]) search(ctx context.Context, g Graph[N, C], a algorithm[N, C], q *Query[N, C]) (Result[N, C], error) {
	if err := r.reset(g, q, false); err != nil {
		return Result[N, C]{}, err
	}
	r.algorithm = a
	return r.resume(ctx, q.MaxExpanded)
}

// resume runs the engine for up to so many more expansions, and reports.
func (r *run[N, C]) resume(ctx context.Context, expansions int) (res Result[N, C], err error) {
	if a, ok := r.algorithm.(selfLimiting); ok && expansions == 0 {
		expansions = a.defaultMaxExpanded()
	}
	r.monitor.allow(ctx, expansions)
	if r.engine == nil {
		if err := r.startEngine(); err != nil {
			return res, err
		}
	}
	err = r.advance()
	switch {
	case err == nil:
		res, err = r.engine.path()
	case r.problem.query.Closest:
		res, err = r.closestAfter(err)
	}
	if p, ok := r.engine.(prover[C]); ok && (r.monitor.paused || errors.Is(err, ErrLimit)) {
		res.LowerBound = p.provenBound()
	}
	res.Stats = r.stats()
	return res, err
}

// closestAfter returns the answer to a query for Closest whose search has failed.
func (r *run[N, C]) closestAfter(err error) (Result[N, C], error) {
	res, _ := r.engine.closestPath() // a path whose cost overflows is left out; err says more
	if r.problem.badGoal != nil && errors.Is(err, ErrNoPath) {
		return res, r.problem.badGoal
	}
	return res, err
}

// setUp finds the starts and goals. If the context interrupts it, it can be called again.
func (r *run[N, C]) setUp() error {
	if err := r.problem.findEnds(&r.monitor); err != nil {
		return err
	}
	return r.problem.chargeStarts()
}

// prepare is reset and setUp, for a caller that starts and drives an engine itself.
func (r *run[N, C]) prepare(ctx context.Context, g Graph[N, C], q *Query[N, C], sweep bool) error {
	if err := r.reset(g, q, sweep); err != nil {
		return err
	}
	return r.begin(ctx, q.MaxExpanded)
}

// begin is the part of prepare that follows a reset.
func (r *run[N, C]) begin(ctx context.Context, expansions int) error {
	r.monitor.allow(ctx, expansions)
	if err := r.setUp(); err != nil {
		return err
	}
	return r.monitor.poll()
}

// startEngine sets the problem up, and starts the algorithm unless the answer is plain.
func (r *run[N, C]) startEngine() error {
	if err := r.setUp(); err != nil {
		return err
	}
	engine, err := r.algorithm.start(r.task())
	if err != nil {
		return err
	}
	r.engine = engine
	goal := r.problem.startAtGoal(r.algorithm.findsCheapest())
	if goal != none || r.problem.isRuledOut() {
		answer := spareEngine[foregone[N, C]](&r.spares)
		*answer = foregone[N, C]{task: r.task(), goal: goal}
		r.engine = answer
	}
	return nil
}

// advance runs the engine, and any that it hands over to.
func (r *run[N, C]) advance() error {
	if err := r.monitor.poll(); err != nil {
		return err
	}
	for {
		err := r.engine.advance()
		next, handsOver := err.(handOver[N, C]) //nolint:errorlint // it is never wrapped
		if !handsOver {
			return err
		}
		r.monitor.stats = r.stats()
		successor, err := next.to.start(r.task())
		if err != nil {
			return err
		}
		r.engine = successor
	}
}

// checkUnchanged returns ErrChanged if the graph was edited since the query began.
func (r *run[N, C]) checkUnchanged() error {
	if revisionOf(r.problem.traits.editable) != r.revision {
		return ErrChanged
	}
	return nil
}

// stats returns the work so far.
func (r *run[N, C]) stats() Stats {
	stats := r.monitor.stats
	stats.PeakMemory = max(stats.PeakMemory, r.bytes())
	return stats
}

func (r *run[N, C]) bytes() int64 {
	if r.engine == nil {
		return r.extra
	}
	bytes := r.table.Bytes() + r.engine.bytes() + r.extra
	if r.space.explored != nil {
		bytes += r.space.explored.bytes()
	}
	return bytes
}

// maxSlots leaves room below 2³¹ for the edges of a few more expansions.
const maxSlots = math.MaxInt32 - 1<<26

// measure implements gauge. It is also when a large hash table grows, since the
// context can interrupt that here but not within an expansion.
func (r *run[N, C]) measure() (int64, error) {
	bytes := r.bytes()
	if r.table.Len() > maxSlots {
		return bytes, tooManyNodes(bytes)
	}
	r.table.GrowAhead(r.monitor.ctx)
	return bytes, nil
}

func tooManyNodes(bytes int64) error {
	return fmt.Errorf("%w, as a search can number only %d nodes", limitError(LimitMemory, bytes), maxSlots)
}
