package grid

import (
	"context"
	"image"
	"math"
)

// Nearest returns the cell nearest to target, by [Grid.Estimate], among those that a path
// joins to from. The target may be blocked, cut off or off the map. It returns false if
// from is not open.
//
// It finds no path, and looks only at the cells about as near to the target as the answer.
// For the path as well, ask for [search.Query.Closest]. On a map with free cells, where
// every estimate is 0, it measures by the default costs.
func (g *Grid) Nearest(from, target image.Point) (image.Point, bool) {
	switch {
	case !g.isOpen(from):
		return image.Point{}, false
	case !g.Separated(from, target):
		return target, true
	}
	g.updatePrices()
	_ = g.updateRegions(context.Background()) // that context never ends
	f := borrowFinder(g)
	defer f.release()
	p := &f.problem
	p.regions = append(p.regions[:0], g.regions.at(&g.layout, from))
	p.nearest.reset(context.Background(), g, p.regions)
	p.nearest.find([]image.Point{target}, nil, 0)
	return p.nearest.spots[0].point(), true
}

// nearest collects the cells of some regions that have the least estimate to a target.
type nearest struct {
	ctx     context.Context
	grid    *Grid
	prices  *prices  // whose estimates measure nearness
	regions []region // in order
	target  image.Point

	avoid    func(image.Point) bool
	refusals int64 // how many more cells it may refuse; below 0 once it has refused too many
	err      error // of ctx

	spots    []spot
	estimate float64 // of each of the spots
}

func (n *nearest) reset(ctx context.Context, g *Grid, regions []region) {
	*n = nearest{ctx: ctx, grid: g, prices: &g.prices, regions: regions, spots: n.spots}
	if g.prices.cheapest() == 0 {
		n.prices = &defaultPrices
	}
}

// find lists the spots. It reports false if the context ends, or avoid refuses more than so many cells.
func (n *nearest) find(targets []image.Point, avoid func(image.Point) bool, refusals int64) bool {
	n.avoid = avoid
	n.refusals = refusals
	n.spots = n.spots[:0]
	n.estimate = math.Inf(1)
	for _, target := range targets {
		n.searchAround(target)
	}
	return !n.isStopped()
}

func (n *nearest) isStopped() bool { return n.err != nil || n.refusals < 0 }

// defaultPrices measure nearness on a map with free cells, where every estimate is 0.
var defaultPrices = prices{perDiagonal: sqrt2, perStraight: 1}

func (n *nearest) release() { *n = nearest{spots: n.spots} }

// searchAround goes through ever larger rings of chunks around a target, until they are
// too far to matter. Cells that are nearer to an earlier target stay.
func (n *nearest) searchAround(target image.Point) {
	g := n.grid
	n.target = target
	chunks := g.chunks()
	centre := chunkOf(image.Pt(clamp(target.X, 0, g.width-1), clamp(target.Y, 0, g.height-1)))
	n.searchChunk(centre)
	for radius := 1; radius < max(chunks.Dx(), chunks.Dy()); radius++ {
		if n.isTooFar(int64((radius-1)*chunkSide+1), 0) {
			return
		}
		n.err = n.ctx.Err()
		left, right := centre.X-radius, centre.X+radius
		top, bottom := centre.Y-radius, centre.Y+radius
		n.searchChunks(image.Rect(left, top, right+1, top+1))
		n.searchChunks(image.Rect(left, bottom, right+1, bottom+1))
		n.searchChunks(image.Rect(left, top+1, left+1, bottom))
		n.searchChunks(image.Rect(right, top+1, right+1, bottom))
	}
}

func clamp(n, least, most int) int { return min(max(n, least), most) }

// isTooFar reports whether no cell that is at least so far from the target can matter.
func (n *nearest) isTooFar(dx, dy int64) bool {
	return n.prices.lowerBound(dx, dy) > n.estimate || n.isStopped()
}

func (n *nearest) searchChunks(chunks image.Rectangle) {
	chunks = chunks.Intersect(n.grid.chunks())
	for y := chunks.Min.Y; y < chunks.Max.Y; y++ {
		for x := chunks.Min.X; x < chunks.Max.X; x++ {
			n.searchChunk(image.Pt(x, y))
		}
	}
}

func (n *nearest) searchChunk(at image.Point) {
	g := n.grid
	c := &g.regions.chunks[g.chunkNumber(at)]
	for i, p := range c.pieces {
		label := uint16(i + 1)
		if contains(n.regions, g.regions.byPiece[c.index(label)]) {
			n.searchPiece(p, label)
		}
	}
}

// searchPiece goes outward from the point of a piece's rectangle that is nearest to the target.
func (n *nearest) searchPiece(p piece, label uint16) {
	least, most := p.min.point(), p.max.point()
	x := clamp(n.target.X, least.X, most.X)
	y := clamp(n.target.Y, least.Y, most.Y)
	isTooFar := func(row int) bool {
		return n.isTooFar(distance(x, n.target.X), distance(row, n.target.Y))
	}
	searchRow := func(row int) {
		n.searchLine(image.Pt(x, row), +1, most.X-x+1, label)
		n.searchLine(image.Pt(x-1, row), -1, x-least.X, label)
	}
	for row := y; row <= most.Y && !isTooFar(row); row++ {
		searchRow(row)
	}
	for row := y - 1; row >= least.Y && !isTooFar(row); row-- {
		searchRow(row)
	}
}

// searchLine considers up to count cells of a row, each a step further from the target.
func (n *nearest) searchLine(from image.Point, step, count int, label uint16) {
	g := n.grid
	first := int(g.cell(from))
	dy := distance(from.Y, n.target.Y)
	for i := range count {
		if g.regions.labels[first+i*step] != label {
			continue
		}
		p := image.Pt(from.X+i*step, from.Y)
		dx := distance(p.X, n.target.X)
		if n.isTooFar(dx, dy) {
			return
		}
		n.consider(p, n.prices.estimate(dx, dy))
	}
}

func (n *nearest) consider(p image.Point, estimate float64) {
	if estimate > n.estimate {
		return
	}
	if n.avoid != nil {
		isAvoided := n.avoid(p)
		n.err = n.ctx.Err()
		if isAvoided {
			n.refusals--
			return
		}
	}
	if estimate < n.estimate {
		n.estimate = estimate
		n.spots = n.spots[:0]
	}
	n.spots = append(n.spots, spotOf(p))
}
