package gridsearch

import (
	"context"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A problem is a query in the terms of the engines. Only set-up writes to it, and the search for stand-ins.
type problem struct {
	view     world.View
	revision uint64 // of the world, when the query began
	query    *query

	starts []start
	reach  world.Reach // of those
	guides guides

	// Costs in units are counted from that of the cheapest start.
	leastPaid  float64
	maxCost    units // of any route that is followed
	limitsCost bool  // whether maxCost stands for the query's MaxCost, and not for the range of units

	cutOff     bool // whether no goal can be reached, so that any goals stand in for them
	hasBadGoal bool // whether Closest has put off the rejection in badEnd
	badEnd     badEnd
	standIns
}

type start struct {
	at   world.Place
	paid float64
}

// release drops every reference to the caller's world.
func (p *problem) release() {
	p.view = world.View{}
	p.reach.Release()
	p.nearest.Release()
}

// setUp checks the starts and goals, and chooses the cells to search for. The regions must be up to date.
func (p *problem) setUp(ctx context.Context) error {
	if err := p.findStarts(ctx); err != nil {
		return err
	}
	if err := p.findGoals(ctx); err != nil {
		return err
	}
	p.findMaxCost()

	p.cutOff = p.guides.goalCount == 0
	p.lookAgainAt = math.MaxInt
	if p.cutOff && p.query.Closest && len(p.starts) > 0 && p.takesStandIns() {
		return p.findStandIns(ctx, 0)
	}
	return p.aim(ctx)
}

// pollInLoop asks ctx at some of the steps of a loop.
func pollInLoop(ctx context.Context, step int) error {
	return (&budget.Meter{Ctx: ctx}).PollInLoop(step)
}

func (p *problem) aim(ctx context.Context) error {
	if len(p.starts) == 0 {
		return nil
	}
	return p.guides.aim(ctx, p.view, p.starts[0].at)
}

// checkInLoop returns why set-up cannot go on: its context has ended, or Avoid has edited the world.
func (p *problem) checkInLoop(ctx context.Context, step int) error {
	if p.query.Avoid != nil && p.isChanged() {
		return search.ErrChanged
	}
	return pollInLoop(ctx, step)
}

func (p *problem) isChanged() bool { return p.view.Revision() != p.revision }

func (p *problem) findStarts(ctx context.Context) error {
	p.starts = p.starts[:0]
	p.reach.Reset(p.view)
	p.leastPaid = math.Inf(1)
	for i, at := range p.query.Starts {
		isBad := p.badEnd.rejects(p.view, "start", at, p.query.Avoid)
		if err := p.checkInLoop(ctx, i); err != nil {
			return err
		}
		if isBad {
			return &p.badEnd
		}
		if paid := p.query.startCost(i); !math.IsInf(paid, 1) {
			p.starts = append(p.starts, start{at: world.PlaceOf(at), paid: paid})
			p.reach.AddStart(world.PlaceOf(at))
			p.leastPaid = min(p.leastPaid, paid)
		}
	}
	return nil
}

// findGoals lists the goals that a path leads to.
func (p *problem) findGoals(ctx context.Context) error {
	p.guides.reset(p.view.World)
	p.hasBadGoal = false
	for i, at := range p.query.Goals {
		isBad := p.badEnd.rejects(p.view, "goal", at, p.query.Avoid)
		if err := p.checkInLoop(ctx, i); err != nil {
			return err
		}
		if isBad {
			if !p.query.Closest {
				return &p.badEnd
			}
			p.hasBadGoal = true
		} else if p.reach.Has(world.PlaceOf(at)) {
			p.guides.addGoal(world.PlaceOf(at))
		}
	}
	return nil
}

// findMaxCost puts MaxCost in units. It errs on the generous side by more than all rounding,
// so the dispatcher has the last word on a path that is very near the limit.
func (p *problem) findMaxCost() {
	p.maxCost = terrain.MaxUnits
	p.limitsCost = false
	if p.query.MaxCost == nil {
		return
	}
	prices := &p.view.Prices
	dearestPaid := 0.0
	for _, s := range p.starts {
		dearestPaid = max(dearestPaid, s.paid)
	}
	if *p.query.MaxCost > dearestPaid+prices.BeyondAnyPath {
		return
	}
	const slack = 1 + 1e-8
	limit := prices.Scale.InUnits(max(float64(*p.query.MaxCost*slack)-p.leastPaid, 0)) + 1
	p.limitsCost = limit < terrain.MaxUnits
	p.maxCost = min(limit, terrain.MaxUnits)
}

// costAt returns the cost in units with which a route begins at a start.
func (p *problem) costAt(s start) units {
	if s.paid == p.leastPaid {
		return 0
	}
	return p.view.Prices.Scale.InUnits(s.paid - p.leastPaid)
}

// paidAt returns the least that the query has paid at a start.
func (p *problem) paidAt(at world.Place) float64 {
	paid := math.Inf(1)
	for _, s := range p.starts {
		if s.at == at {
			paid = min(paid, s.paid)
		}
	}
	return paid
}

// exceedsMaxCost reports whether the query refuses a path of the given cost.
func (p *problem) exceedsMaxCost(cost float64) bool {
	return p.query.MaxCost != nil && cost > *p.query.MaxCost
}

// noPath returns the error for a search that has proved that no goal can be reached.
func (p *problem) noPath() error {
	if p.hasBadGoal {
		return &p.badEnd
	}
	return search.ErrNoPath
}

// dropBadGoals takes the goals that would be rejected out of the query.
func (p *problem) dropBadGoals() {
	p.query.Goals = slices.DeleteFunc(p.query.Goals, func(goal world.Cell) bool {
		return p.badEnd.rejects(p.view, "goal", goal, p.query.Avoid)
	})
}
