package terrain

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/pathfinder/pathfinder/search"
)

// NearestIn returns the cell of some regions that is nearest to target, and false if they have none. With no
// regions given it looks in all.
func (m *Map) NearestIn(target image.Point, regions ...Region) (image.Point, bool) {
	m.UpdatePrices()
	_ = m.UpdateRegions(context.Background()) // that context never ends
	n := nearestPool.Get().(*Nearest)
	defer nearestPool.Put(n)
	defer n.Release()
	n.Reset(context.Background(), m, regions)
	n.Find([]image.Point{target}, nil, 0)
	if len(n.Spots) == 0 {
		return image.Point{}, false
	}
	return n.Spots[0].Point(), true
}

var nearestPool = sync.Pool{New: func() any { return new(Nearest) }}

// Nearest collects the cells of some regions that have the least estimate to a target.
type Nearest struct {
	ctx     context.Context
	grid    *Map
	prices  *Prices  // whose estimates measure nearness
	regions []Region // in order
	target  image.Point

	avoid    Avoider
	refusals int64 // how many more cells it may refuse; below 0 once it has refused too many
	Err      error // of ctx

	Spots []Spot
	Gap   float64 // the estimate from each of them
}

// An Avoider refuses some cells.
type Avoider interface{ Avoids(image.Point) bool }

// Reset readies n for some regions of a map, in order, or for all if there are none.
func (n *Nearest) Reset(ctx context.Context, m *Map, regions []Region) {
	*n = Nearest{ctx: ctx, grid: m, prices: &m.Prices, regions: append(n.regions[:0], regions...), Spots: n.Spots}
	if m.Prices.Cheapest() == 0 {
		n.prices = &defaultPrices
	}
}

// Find lists the spots. It reports false if the context ends, or avoid refuses more than so many cells.
func (n *Nearest) Find(targets []image.Point, avoid Avoider, refusals int64) bool {
	n.avoid = avoid
	n.refusals = refusals
	n.Spots = n.Spots[:0]
	n.Gap = math.Inf(1)
	for i, target := range targets {
		const targetsPerPoll = 16
		if n.isStopped() {
			break
		}
		if i%targetsPerPoll == targetsPerPoll-1 {
			n.Err = n.ctx.Err()
		}
		n.searchAround(target)
	}
	return !n.isStopped()
}

func (n *Nearest) isStopped() bool { return n.Err != nil || n.refusals < 0 }

// defaultPrices measure nearness on a map with free cells, where every estimate is 0.
var defaultPrices = PricesOfPlain([2]float64{1, sqrt2})

// Release keeps only the memory.
func (n *Nearest) Release() { *n = Nearest{regions: n.regions, Spots: n.Spots} }

// searchAround goes through ever larger rings of chunks around a target, until they are
// too far to matter. Cells that are nearer to an earlier target stay.
func (n *Nearest) searchAround(target image.Point) {
	m := n.grid
	n.target = target
	chunks := m.chunks()
	centre := chunkOf(image.Pt(clamp(target.X, 0, m.Width-1), clamp(target.Y, 0, m.Height-1)))
	n.searchChunk(centre)
	for radius := 1; radius < max(chunks.Dx(), chunks.Dy()); radius++ {
		if n.isTooFar(int64((radius-1)*chunkSide+1), 0) {
			return
		}
		n.Err = n.ctx.Err()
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
func (n *Nearest) isTooFar(dx, dy int64) bool {
	return n.prices.LowerBound(dx, dy) > n.Gap || n.isStopped()
}

func (n *Nearest) searchChunks(chunks image.Rectangle) {
	for chunk := range PointsIn(chunks.Intersect(n.grid.chunks())) {
		n.searchChunk(chunk)
	}
}

func (n *Nearest) searchChunk(at image.Point) {
	m := n.grid
	c := &m.regions.chunks[m.chunkNumber(at)]
	for i, p := range c.pieces {
		label := uint16(i + 1)
		if n.isStopped() {
			return
		}
		if len(n.regions) == 0 || contains(n.regions, m.regions.byPiece[c.index(label)]) {
			n.searchPiece(p, label)
		}
	}
}

// searchPiece goes outward from the point of a piece's rectangle that is nearest to the target.
func (n *Nearest) searchPiece(p Box, label uint16) {
	least, most := p.Min.Point(), p.Max.Point()
	x := clamp(n.target.X, least.X, most.X)
	y := clamp(n.target.Y, least.Y, most.Y)
	isTooFar := func(row int) bool {
		return n.isTooFar(Distance(x, n.target.X), Distance(row, n.target.Y))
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
func (n *Nearest) searchLine(from image.Point, step, count int, label uint16) {
	m := n.grid
	first := int(m.Cell(from))
	dy := Distance(from.Y, n.target.Y)
	for i := range count {
		if m.regions.labels[first+i*step] != label {
			continue
		}
		p := image.Pt(from.X+i*step, from.Y)
		dx := Distance(p.X, n.target.X)
		if n.isTooFar(dx, dy) {
			return
		}
		n.consider(p, n.prices.Estimate(dx, dy))
	}
}

func (n *Nearest) consider(p image.Point, estimate float64) {
	if estimate > n.Gap {
		return
	}
	if n.avoid != nil {
		revision := n.grid.revision
		isAvoided := n.avoid.Avoids(p)
		n.Err = n.ctx.Err()
		if n.grid.revision != revision {
			n.Err = search.ErrChanged
		}
		if isAvoided {
			n.refusals--
			return
		}
	}
	if estimate < n.Gap {
		n.Gap = estimate
		n.Spots = n.Spots[:0]
	}
	n.Spots = append(n.Spots, SpotOf(p))
}
