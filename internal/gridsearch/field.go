package gridsearch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Field is grid.Field for any world. The zero Field is empty, and a Builder fills it.
type Field struct {
	monitor monitor
	engine  dijkstra
	repair  repair

	err        error // of the last call
	isBegun    bool  // whether the engine has taken up the last Build or Update
	isSound    bool  // whether its routes can be repaired: it has finished or paused, and has not failed
	isRepaired bool  // whether they have been, since it started
}

var errNotBuilt = fmt.Errorf("%w: the Field has not been built", search.ErrBadQuery)

// refuse empties the field for a query that is malformed.
func (f *Field) refuse(v world.View, err error) error {
	f.engine.aim(v, nil, &f.monitor, false)
	f.monitor.revision = v.Revision()
	f.monitor.meter.Paused = false
	f.err = err
	return err
}

func (f *Field) build(ctx context.Context, v world.View, q *query, skipBadTargets bool) error {
	f.engine.aim(v, q, &f.monitor, skipBadTargets)
	f.isSound = false
	return f.begin(ctx)
}

// Update brings the field up to date, as far as the query's MaxExpanded allows.
func (f *Field) Update(ctx context.Context) error {
	e := &f.engine
	switch err := f.monitor.checkIdle(); {
	case err != nil:
		return err
	case e.query == nil:
		return cmp.Or(f.err, errNotBuilt)
	case f.isCurrent() && f.Paused():
		return f.Resume(ctx, e.query.MaxExpanded)
	case f.isCurrent() && f.err == nil:
		return nil
	}
	return f.begin(ctx)
}

func (f *Field) begin(ctx context.Context) error {
	f.monitor.begin(ctx, f.engine.view.World, f.engine.query)
	defer f.monitor.leave()
	f.engine.hide()
	f.isBegun = false
	return f.advance()
}

// repairOrRestart sets the engine to work. Nothing tells where the answers of Avoid or Reprice have changed.
func (f *Field) repairOrRestart() {
	e := &f.engine
	f.isBegun = true
	if f.isSound && e.query.Avoid == nil && e.query.Reprice == nil {
		f.isRepaired = true
		f.repair.start(e)
	} else {
		f.restart()
	}
}

func (f *Field) restart() {
	f.isRepaired = false
	f.engine.start()
	f.repair.reset(&f.engine)
}

// Resume goes on with a paused build or update.
func (f *Field) Resume(ctx context.Context, maxExpanded int) error {
	if err := f.monitor.resume(ctx, f.engine.view.World, maxExpanded); err != nil {
		return err
	}
	defer f.monitor.leave()
	return f.advance()
}

func (f *Field) advance() error {
	if !f.isBegun {
		if meter := &f.monitor.meter; f.engine.view.CatchUp(meter.Ctx) != nil {
			f.err = meter.Poll()
			return f.err
		}
		f.repairOrRestart()
	}
	f.err = errNotBuilt // in case a callback panics
	f.isSound = false
	err := f.repair.advance()
	if err == nil {
		err = f.engine.advance()
	}
	// A repair may need more memory than a build, as it keeps the rows that the field has ever reached.
	if errors.Is(err, errTooDamaged) || f.isRepaired && errors.Is(err, search.ErrLimit) && !f.Paused() {
		f.restart()
		err = f.engine.advance()
	}
	f.err = err
	f.isSound = err == nil || f.Paused()
	return f.Err()
}

// Paused reports whether the last call stopped where Resume can go on.
func (f *Field) Paused() bool { return f.monitor.meter.Paused }

// Err returns nil if the field is complete and up to date, and otherwise why it is not.
func (f *Field) Err() error {
	switch {
	case f.engine.view.World == nil:
		return errNotBuilt
	case !f.isCurrent():
		return search.ErrChanged
	}
	return f.err
}

func (f *Field) isCurrent() bool { return f.monitor.revision == f.engine.view.Revision() }

// Cost returns the cost of going from a cell to the best target, or +Inf.
func (f *Field) Cost(c world.Cell) float64 {
	number, ok := f.numberWithWay(c)
	if !ok {
		return math.Inf(1)
	}
	return *f.engine.cost(number)
}

// Next returns the cell to step to from c, or else c and false.
func (f *Field) Next(c world.Cell) (world.Cell, bool) {
	number, ok := f.numberWithWay(c)
	if !ok {
		return c, false
	}
	if entered := f.engine.mark(number).entered(); entered != terrain.Nowhere {
		c.At = terrain.SpotOf(c.At).Moved(entered, -1).Point()
		return c, true
	}
	if l := f.engine.arrivals[number]; l != nil {
		return l.To.Cell(), true
	}
	return c, false
}

// numberWithWay returns the number of a cell, and whether the field has a way from there.
func (f *Field) numberWithWay(c world.Cell) (int32, bool) {
	w := f.engine.view.World
	if w == nil || !w.Contains(c) || !f.isCurrent() {
		return 0, false
	}
	number := w.Number(world.PlaceOf(c))
	return number, f.engine.isFinal(number)
}
