package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A Run answers one query after another. It joins a space, a problem and a monitor to the
// engine that searches with them.
type Run struct {
	task task // it points to the four fields that follow

	space   space
	problem problem
	monitor monitor
	spares  spares

	algorithm *Algorithm
	engine    engine // nil until set-up is complete
	revision  uint64 // of an editable graph, when the query began
	mostBytes int64  // that any query has touched
}

// NewRun returns a Run for the queries of a front, whose hash table has the given index.
func NewRun(front Front, index *intern.Index, costs num.Arithmetic) *Run {
	r := new(Run)
	r.task = task{Arithmetic: costs, space: &r.space, problem: &r.problem, monitor: &r.monitor, spares: &r.spares}
	r.problem.front = front
	r.monitor.index = index
	r.space.init(front, index, Forward)
	r.spares.reverse.init(front, index, Backward)
	return r
}

// Query returns the query that the next search will answer, for the front to fill in.
func (r *Run) Query() *Query { return &r.problem.Query }

// A question is a kind of query.
type question uint8

const (
	seeking        question = iota // it has goals
	sweeping                       // it has none, and asks about every node in reach
	sweepingSigned                 // and edges may be negative
)

// reset makes r ready for its query.
func (r *Run) reset(ctx context.Context, kind question) error {
	p := &r.problem
	r.monitor.reset(ctx, p)
	r.engine = nil
	r.spares.inUse = 0
	if err := p.reset(&r.task.Arithmetic, kind != seeking); err != nil {
		return err
	}
	if err := r.space.open(p); err != nil {
		return err
	}
	r.revision = p.revision()
	if p.Signed != nil && kind != sweepingSigned {
		return p.Signed.CheckNonNegative()
	}
	return nil
}

// prepare is for a caller that starts and drives an engine itself.
func (r *Run) prepare(ctx context.Context, kind question) error {
	if err := r.reset(ctx, kind); err != nil {
		return err
	}
	if err := r.task.findEnds(); err != nil {
		return err
	}
	return r.monitor.Poll()
}

// prepareToSeek is prepare for a query with goals. It returns ErrNoPath if the graph knows that.
func (r *Run) prepareToSeek(ctx context.Context) error {
	err := r.prepare(ctx, seeking)
	if err == nil && r.problem.startAtGoal(false) == none && r.problem.isRuledOut() {
		return ErrNoPath
	}
	return err
}

// Find answers the query with an algorithm.
func (r *Run) Find(ctx context.Context, a *Algorithm) (Result, error) {
	if err := r.reset(ctx, seeking); err != nil {
		return Result{}, err
	}
	r.algorithm = a
	return r.proceed(ctx, r.problem.MaxExpanded)
}

// Resume goes on with a search that Find left paused, for up to so many more expansions.
func (r *Run) Resume(ctx context.Context, expansions int) (Result, error) {
	switch {
	case !r.monitor.Paused:
		return Result{}, fmt.Errorf("%w: no paused search to resume", ErrBadQuery)
	case expansions < 0:
		return Result{}, fmt.Errorf("%w: a negative limit", ErrBadQuery)
	}
	if err := r.checkUnchanged(); err != nil {
		r.monitor.Paused = false
		return Result{Stats: r.monitor.report()}, err
	}
	return r.proceed(ctx, expansions)
}

// Paused reports whether Resume can go on.
func (r *Run) Paused() bool { return r.monitor.Paused && !r.monitor.isOutOfMemory() }

// proceed runs the engine for up to so many more expansions, and reports.
func (r *Run) proceed(ctx context.Context, expansions int) (res Result, err error) {
	r.monitor.allow(ctx, cmp.Or(expansions, r.algorithm.maxExpanded))
	if r.engine == nil {
		if err := r.startEngine(); err != nil {
			return res, err
		}
	}
	err = r.advance()
	switch {
	case err == nil:
		res.Path, err = r.engine.path()
	case r.problem.Closest:
		res.Path, err = r.closestAfter(err)
	}
	if p, ok := r.engine.(prover); ok && (r.monitor.Paused || errors.Is(err, ErrLimit)) {
		res.LowerBound = p.provenBound()
	}
	res.Stats = r.monitor.report()
	return res, err
}

// startEngine finds the ends, and starts the algorithm unless the answer is plain. If the
// context interrupts it, it can be called again.
func (r *Run) startEngine() error {
	if err := r.task.findEnds(); err != nil {
		return err
	}
	e, err := r.algorithm.start(r.task)
	if err != nil {
		return err
	}
	goal := r.problem.startAtGoal(r.algorithm.findsCheapest)
	if goal != none || r.problem.isRuledOut() {
		answer := spareEngine[foregone](&r.spares)
		*answer = foregone{task: r.task, goal: goal}
		e = answer
	}
	r.use(e)
	return nil
}

func (r *Run) use(e engine) {
	r.engine = e
	r.monitor.user = e
}

// advance runs the engine, and any that it hands over to.
func (r *Run) advance() error {
	if err := r.monitor.Poll(); err != nil {
		return err
	}
	for {
		err := r.engine.advance()
		startNext, handsOver := err.(handOver) //nolint:errorlint // it is never wrapped
		if !handsOver {
			return err
		}
		r.monitor.stats = r.monitor.report()
		next, err := startNext(r.task)
		if err != nil {
			return err
		}
		r.use(next)
	}
}

// closestAfter returns the answer to a query for Closest whose search has failed.
func (r *Run) closestAfter(err error) ([]Step, error) {
	path, _ := r.engine.closestPath() // a path whose cost overflows is left out; err says more
	if r.problem.badGoal != nil && errors.Is(err, ErrNoPath) {
		return path, r.problem.badGoal
	}
	return path, err
}

// checkUnchanged returns ErrChanged if the graph was edited since the query began.
func (r *Run) checkUnchanged() error {
	if r.problem.revision() != r.revision {
		return ErrChanged
	}
	return nil
}

// IsWorthKeeping reports whether r is paused, or holds not far more memory than its last query
// needed. Growing that again costs little beside a query that needs so much.
func (r *Run) IsWorthKeeping() bool { return !r.isOversized() || r.monitor.Paused }

func (r *Run) isOversized() bool {
	const negligible, excess = 16 << 20, 32
	bytes := r.monitor.report().PeakMemory
	r.mostBytes = max(r.mostBytes, bytes)
	return r.mostBytes > negligible && r.mostBytes/excess > bytes
}

// Release ends any paused search, and drops every reference to the caller's graph and context.
// It reports whether r is worth keeping.
func (r *Run) Release() bool {
	isOversized := r.isOversized()
	r.problem.Query = Query{}
	r.problem.badGoal = nil
	r.monitor = monitor{index: r.monitor.index}
	r.space.use(Layout{}, nil)
	r.spares.reverse.use(Layout{}, nil)
	r.engine = nil
	return !isOversized
}
