package gridsearch

import (
	"context"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
)

// standIns is what a problem needs for Query.Closest. The nearest cells in reach stand in for goals that are not.
type standIns struct {
	lookAgainAt int // the count of expansions at which to look further, if that is needed

	places []world.Place // the nearest so far
	gap    float64       // from each of those to a goal

	// These are about the floor that is being looked at.
	floor   int
	regions []terrain.Region // in reach, in order
	targets []image.Point
	nearest terrain.Nearest
}

// takesStandIns reports whether a search for stand-ins is enough. A plain grid must give the error of the generic A*,
// which is ErrLimit if MaxCost hides any cell. Where that is not plain to see, only a search with no goal can tell.
func (p *problem) takesStandIns() bool {
	return !p.limitsCost || !p.view.IsFlat() || p.surelyHidesCells()
}

// findStandIns makes goals of the cells in reach that are nearest to the query's, after so many expansions.
//
// Avoid may refuse most of the map, so it is asked only in proportion to the work that the limits have
// allowed. If that is not enough, the search meanwhile heads for the nearest cells, avoided or not.
func (p *problem) findStandIns(ctx context.Context, expanded int) error {
	const leastExpansions, refusalsPerExpansion = 8, 8
	expansions := max(expanded, leastExpansions)
	var avoid terrain.Avoider
	if p.query.Avoid != nil {
		avoid = p
	}
	isWhole, err := p.findNearest(ctx, avoid, refusalsPerExpansion*int64(expansions))
	if !isWhole && expanded == 0 && err == nil {
		_, err = p.findNearest(ctx, nil, 0)
	}
	if err != nil {
		return err
	}
	p.lookAgainAt = math.MaxInt
	if !isWhole {
		p.lookAgainAt = budget.After(expansions, expansions)
	}
	if !isWhole && expanded > 0 {
		return nil
	}
	p.guides.reset(p.view.World)
	for _, place := range p.places {
		p.guides.addGoal(place)
	}
	if err = p.aim(ctx); err != nil {
		p.lookAgainAt = expanded // so that a resumed search comes here again, and completes the estimates
	}
	return err
}

// findNearest lists the places. It looks on each goal's own floor, and if none of those is in reach, above and
// below. It reports false if avoid refuses more than so many cells of a floor.
func (p *problem) findNearest(ctx context.Context, avoid terrain.Avoider, refusals int64) (isWhole bool, err error) {
	p.places = p.places[:0]
	p.gap = math.Inf(1)
	for _, onAnyFloor := range [...]bool{false, true} {
		for _, f := range p.view.Floors {
			if !p.lookAt(f, onAnyFloor) {
				continue
			}
			p.nearest.Reset(ctx, f.Map, p.regions)
			if !p.nearest.Find(p.targets, avoid, refusals) {
				return false, p.nearest.Err
			}
			p.keepNearest(f)
		}
		if len(p.places) > 0 {
			break
		}
	}
	return true, nil
}

// lookAt lists the targets and the regions of a floor, and reports whether it has both.
func (p *problem) lookAt(f *world.Floor, onAnyFloor bool) bool {
	p.floor = int(f.Index)
	p.targets = p.targets[:0]
	for _, goal := range p.query.Goals {
		if onAnyFloor || goal.Floor == p.floor {
			p.targets = append(p.targets, goal.At)
		}
	}
	if len(p.targets) == 0 {
		return false
	}
	p.regions = p.reach.Regions(p.regions, f.Index)
	return len(p.regions) > 0
}

func (p *problem) keepNearest(f *world.Floor) {
	if p.nearest.Gap > p.gap {
		return
	}
	if p.nearest.Gap < p.gap {
		p.gap = p.nearest.Gap
		p.places = p.places[:0]
	}
	for _, s := range p.nearest.Spots {
		p.places = append(p.places, world.Place{Spot: s, Floor: f.Index})
	}
}

// Avoids implements terrain.Avoider.
func (p *problem) Avoids(at image.Point) bool {
	return p.query.Avoid(world.Cell{Floor: p.floor, At: at})
}

func (p *problem) hasStandIns() bool { return p.lookAgainAt == math.MaxInt }

// surelyHidesCells reports whether part of a start's region in a flat world is too far for MaxCost even
// across an empty map.
func (p *problem) surelyHidesCells() bool {
	const fewStarts = 32
	if p.query.Avoid != nil || len(p.starts) > fewStarts { // Avoid may hide that part anyway, and each start takes time
		return false
	}
	p.regions = p.reach.Regions(p.regions, 0)
	for piece := range p.view.Floors[0].Pieces(p.regions) {
		if !p.mayAfford(piece) {
			return true
		}
	}
	return false
}

// mayAfford reports whether MaxCost may allow a path to some cell of a box.
func (p *problem) mayAfford(to terrain.Box) bool {
	prices := &p.view.Floors[0].Prices
	for _, s := range p.starts {
		dx, dy := to.Gap(s.at.Spot)
		if p.costAt(s)+prices.Scale.InUnits(prices.LowerBound(int64(dx), int64(dy))) <= p.maxCost {
			return true
		}
	}
	return false
}
