package gridsearch

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// standIns is what a problem needs for Query.Closest, which the engines take only in a flat world. The nearest
// cells in reach stand in for goals that are not.
type standIns struct {
	regions     []terrain.Region // of the starts, in order
	targets     []image.Point    // the query's goals
	nearest     terrain.Nearest
	lookAgainAt int // the count of expansions at which to look further, if that is needed
}

func (p *problem) onlyMap() *terrain.Map { return p.view.Floors[0].Map }

// takesStandIns prepares for findStandIns, and reports whether they will do. The error that goes with the path
// depends on whether MaxCost hides any cell, and if that is not plain to see, only a search with no goal can tell.
func (p *problem) takesStandIns() bool {
	p.regions = p.reach.AppendRegions(p.regions[:0])
	slices.Sort(p.regions)
	p.targets = p.targets[:0]
	for _, goal := range p.query.Goals {
		p.targets = append(p.targets, goal.At)
	}
	return !p.limitsCost || p.surelyHidesCells()
}

// findStandIns makes goals of the cells in reach that are nearest to the query's, after so many expansions.
//
// Avoid may refuse most of the map, so it is asked only in proportion to the work that the limits have
// allowed. If that is not enough, the search meanwhile heads for the nearest cells, avoided or not.
func (p *problem) findStandIns(ctx context.Context, expanded int) error {
	const leastExpansions, refusalsPerExpansion = 8, 8
	n := &p.nearest
	n.Reset(ctx, p.onlyMap(), p.regions)
	expansions := max(expanded, leastExpansions)
	var avoid terrain.Avoider
	if p.query.Avoid != nil {
		avoid = p
	}
	isWhole := n.Find(p.targets, avoid, refusalsPerExpansion*int64(expansions))
	if !isWhole && expanded == 0 && n.Err == nil {
		n.Find(p.targets, nil, 0)
	}
	if n.Err != nil {
		return n.Err
	}
	p.lookAgainAt = math.MaxInt
	if !isWhole {
		p.lookAgainAt = budget.After(expansions, expansions)
	}
	if !isWhole && expanded > 0 {
		return nil
	}
	p.guides.reset(p.view.World)
	for _, s := range n.Spots {
		p.guides.addGoal(world.Place{Spot: s})
	}
	return p.guides.aim(ctx, p.view)
}

// Avoids implements terrain.Avoider.
func (p *problem) Avoids(at image.Point) bool { return p.query.Avoid(world.Cell{At: at}) }

func (p *problem) hasStandIns() bool { return p.lookAgainAt == math.MaxInt }

// surelyHidesCells reports whether part of a start's region is too far for MaxCost even
// across an empty map.
func (p *problem) surelyHidesCells() bool {
	const fewStarts = 32
	if p.query.Avoid != nil || len(p.starts) > fewStarts { // Avoid may hide that part anyway, and each start takes time
		return false
	}
	for piece := range p.onlyMap().Pieces(p.regions) {
		if !p.mayAfford(piece) {
			return true
		}
	}
	return false
}

// mayAfford reports whether MaxCost may allow a path to some cell of a box.
func (p *problem) mayAfford(to terrain.Box) bool {
	prices := &p.onlyMap().Prices
	for _, s := range p.starts {
		dx, dy := to.Gap(s.at.Spot)
		if p.costAt(s)+prices.Scale.InUnits(prices.LowerBound(int64(dx), int64(dy))) <= p.maxCost {
			return true
		}
	}
	return false
}

// remoteness returns the estimate by which Closest ranks a cell.
func (p *problem) remoteness(at spot) float64 {
	prices := &p.onlyMap().Prices
	least := math.Inf(1)
	for _, goal := range p.query.Goals {
		least = min(least, prices.Estimate(terrain.Distance(int(at.X), goal.At.X), terrain.Distance(int(at.Y), goal.At.Y)))
	}
	return least
}
