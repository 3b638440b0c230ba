package grid

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// A problem is a query in the terms of the grid's engines. Only set-up writes to it, and the search for stand-ins.
type problem struct {
	grid  *Grid
	query query // whose slices and MaxCost are the copies below, as the caller may reuse its own

	startPoints []image.Point
	startCosts  []float64
	goalPoints  []image.Point
	queryCost   float64

	starts  []start
	regions []region // of the starts, in order
	goals   goals

	// Costs in units are counted from that of the cheapest start.
	leastPaid  float64
	maxCost    units // of any route that is followed
	limitsCost bool  // whether maxCost stands for the query's MaxCost, and not for the range of units

	cutOff      bool // whether no goal can be reached, so that any goals stand in for them
	hasBadGoal  bool // whether Closest has put off the rejection in badEnd
	badEnd      badEnd
	nearest     nearest
	lookAgainAt int // the count of expansions at which to look further for stand-ins, if that is needed
}

type start struct {
	at   spot
	paid float64
}

// reset makes p hold a query, of which it keeps no slice or number.
func (p *problem) reset(g *Grid, q *query) {
	p.grid = g
	p.startPoints = append(p.startPoints[:0], q.Starts...)
	p.startCosts = append(p.startCosts[:0], q.StartCosts...)
	p.goalPoints = append(p.goalPoints[:0], q.Goals...)

	p.query = *q
	p.query.Starts = p.startPoints
	p.query.StartCosts = p.startCosts
	p.query.Goals = p.goalPoints
	if q.MaxCost != nil {
		p.queryCost = *q.MaxCost
		p.query.MaxCost = &p.queryCost
	}
}

// release drops every reference to the caller's grid and functions.
func (p *problem) release() {
	p.grid = nil
	p.query = query{}
	p.nearest.release()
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

	// For Closest, the nearest cells in reach stand in for goals that are not. The error
	// that goes with the path depends on whether MaxCost hides any cell, and if that is
	// not plain to see, only a search with no goal can tell.
	p.cutOff = len(p.goals.spots) == 0
	p.lookAgainAt = math.MaxInt
	if p.cutOff && p.query.Closest && (!p.limitsCost || p.surelyHidesCells()) {
		return p.findStandIns(ctx, 0)
	}
	p.goals.aim(&p.grid.terrain, &p.grid.prices)
	return nil
}

// findStandIns makes goals of the cells in reach that are nearest to the query's, after so many expansions.
//
// Avoid may refuse most of the map, so it is asked only in proportion to the work that the limits have
// allowed. If that is not enough, the search meanwhile heads for the nearest cells, avoided or not.
func (p *problem) findStandIns(ctx context.Context, expanded int) error {
	const leastExpansions, refusalsPerExpansion = 8, 8
	n := &p.nearest
	n.reset(ctx, p.grid, p.regions)
	expansions := max(expanded, leastExpansions)
	isWhole := n.find(p.goalPoints, p.query.Avoid, refusalsPerExpansion*int64(expansions))
	if !isWhole && expanded == 0 && n.err == nil {
		n.find(p.goalPoints, nil, 0)
	}
	if n.err != nil {
		return n.err
	}
	p.lookAgainAt = math.MaxInt
	if !isWhole {
		p.lookAgainAt = budget.After(expansions, expansions)
	}
	if isWhole || expanded == 0 {
		p.goals.spots = append(p.goals.spots[:0], n.spots...)
		p.goals.aim(&p.grid.terrain, &p.grid.prices)
	}
	return nil
}

func (p *problem) hasStandIns() bool { return p.lookAgainAt == math.MaxInt }

// pollInLoop asks ctx at some of the steps of a loop.
func pollInLoop(ctx context.Context, step int) error {
	return (&budget.Meter{Ctx: ctx}).PollInLoop(step)
}

func (p *problem) findStarts(ctx context.Context) error {
	g := p.grid
	p.starts = p.starts[:0]
	p.regions = p.regions[:0]
	p.leastPaid = math.Inf(1)
	for i, at := range p.startPoints {
		if err := pollInLoop(ctx, i); err != nil {
			return err
		}
		if p.badEnd.rejects(g, "start", at, p.query.Avoid) {
			return &p.badEnd
		}
		if paid := startCost(&p.query, i); !math.IsInf(paid, 1) {
			p.starts = append(p.starts, start{at: spotOf(at), paid: paid})
			p.regions = append(p.regions, g.regions.at(&g.layout, at))
			p.leastPaid = min(p.leastPaid, paid)
		}
	}
	slices.Sort(p.regions)
	return nil
}

// startCost returns what a query has already paid at its ith start.
func startCost(q *query, i int) float64 {
	if len(q.StartCosts) == 0 {
		return 0
	}
	return math.Abs(q.StartCosts[i]) // which turns -0 into 0
}

// findGoals lists the goals that lie in the region of a start.
func (p *problem) findGoals(ctx context.Context) error {
	g := p.grid
	p.goals.spots = p.goals.spots[:0]
	p.hasBadGoal = false
	for i, at := range p.goalPoints {
		if err := pollInLoop(ctx, i); err != nil {
			return err
		}
		if p.badEnd.rejects(g, "goal", at, p.query.Avoid) {
			if !p.query.Closest {
				return &p.badEnd
			}
			p.hasBadGoal = true
		} else if contains(p.regions, g.regions.at(&g.layout, at)) {
			p.goals.spots = append(p.goals.spots, spotOf(at))
		}
	}
	return nil
}

// findMaxCost puts MaxCost in units. It errs on the generous side by more than all rounding,
// so the Finder has the last word on a path that is very near the limit.
func (p *problem) findMaxCost() {
	p.maxCost = maxUnits
	p.limitsCost = false
	if p.query.MaxCost == nil {
		return
	}
	prices := &p.grid.prices
	dearestPaid := 0.0
	for _, s := range p.starts {
		dearestPaid = max(dearestPaid, s.paid)
	}
	if p.queryCost > dearestPaid+prices.beyondAnyPath() {
		return
	}
	const slack = 1 + 1e-8
	limit := prices.inUnits(max(float64(p.queryCost*slack)-p.leastPaid, 0)) + 1
	p.limitsCost = limit < maxUnits
	p.maxCost = min(limit, maxUnits)
}

// surelyHidesCells reports whether part of a start's region is too far for MaxCost even
// across an empty map.
func (p *problem) surelyHidesCells() bool {
	if p.query.Avoid != nil || len(p.starts) > fewGoals { // Avoid may hide that part anyway, and each start takes time
		return false
	}
	r := &p.grid.regions
	for i := range r.chunks {
		c := &r.chunks[i]
		for k, piece := range c.pieces {
			if contains(p.regions, r.byPiece[int(c.first)+k]) && !p.mayAfford(piece) {
				return true
			}
		}
	}
	return false
}

// mayAfford reports whether MaxCost may allow a path to some cell of a piece.
func (p *problem) mayAfford(to piece) bool {
	for _, s := range p.starts {
		dx := max(to.min.x-s.at.x, s.at.x-to.max.x, 0)
		dy := max(to.min.y-s.at.y, s.at.y-to.max.y, 0)
		if p.costAt(s)+p.grid.prices.inUnits(p.grid.prices.lowerBound(int64(dx), int64(dy))) <= p.maxCost {
			return true
		}
	}
	return false
}

// contains reports whether a sorted list has a region.
func contains(regions []region, r region) bool {
	_, found := slices.BinarySearch(regions, r)
	return found
}

// costAt returns the cost in units with which a route begins at a start.
func (p *problem) costAt(s start) units {
	if s.paid == p.leastPaid {
		return 0
	}
	return p.grid.prices.inUnits(s.paid - p.leastPaid)
}

// paidAt returns the least that the query has paid at a start.
func (p *problem) paidAt(at spot) float64 {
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
	return p.query.MaxCost != nil && cost > p.queryCost
}

// noPath returns the error for a search that has proved that no goal can be reached.
func (p *problem) noPath() error {
	if p.hasBadGoal {
		return &p.badEnd
	}
	return search.ErrNoPath
}

// remoteness returns the estimate by which Closest ranks a cell.
func (p *problem) remoteness(at spot) float64 {
	least := math.Inf(1)
	for _, goal := range p.goalPoints {
		least = min(least, p.grid.prices.estimate(distance(int(at.x), goal.X), distance(int(at.y), goal.Y)))
	}
	return least
}
