package terrain

import (
	"image"
	"sync"

	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// Covering returns the cells from which the unit would cover part of an area of the map.
func (m *Map) Covering(area image.Rectangle) image.Rectangle {
	area = area.Intersect(m.Bounds())
	if area.Empty() {
		return area
	}
	overhang := m.UnitSize() - 1
	area.Min = area.Min.Sub(image.Pt(overhang, overhang))
	return area.Intersect(m.Bounds())
}

// WouldSeparate returns what Separated would if an area of the map were blocked. It joins the pieces
// again, but for those of the chunks under the area, whose cells it joins one by one.
func (m *Map) WouldSeparate(blocked image.Rectangle, from, to image.Point) bool {
	if m.Separated(from, to) || from.In(blocked) || to.In(blocked) {
		return true
	}
	sets := setsPool.Get().(*unionfind.Sets)
	defer setsPool.Put(sets)

	chunks := chunksUnder(blocked)
	window := image.Rectangle{chunks.Min.Mul(chunkSide), chunks.Max.Mul(chunkSide)}.Intersect(m.Bounds())
	pieces := m.RegionCount()
	sets.Reset(pieces + window.Dx()*window.Dy())
	member := func(p image.Point) int32 {
		if !p.In(window) {
			return m.pieceAt(p)
		}
		return int32(pieces + (p.Y-window.Min.Y)*window.Dx() + p.X - window.Min.X)
	}

	m.regions.uniteOutside(&m.layout, chunks, *sets)
	for p := range PointsIn(window) {
		for moves := m.Masks[m.Cell(p)] & m.Moves.Connecting; moves != 0 && !p.In(blocked); moves &= moves - 1 {
			if next := SpotOf(p).Moved(FirstOf(moves), 1).Point(); !next.In(blocked) {
				sets.Union(member(p), member(next))
			}
		}
	}
	return sets.Find(member(from)) != sets.Find(member(to))
}

var setsPool = sync.Pool{New: func() any { return new(unionfind.Sets) }}

// uniteOutside unites the pieces that are linked, except in some chunks.
func (r *regions) uniteOutside(l *layout, except image.Rectangle, sets unionfind.Sets) {
	columns := l.chunks().Dx()
	isOutside := func(number int) bool { return !image.Pt(number%columns, number/columns).In(except) }
	for i := range r.chunks {
		c := &r.chunks[i]
		for _, link := range c.links {
			if isOutside(i) && isOutside(int(link.chunk)) {
				sets.Union(c.index(link.from), r.chunks[link.chunk].index(link.to))
			}
		}
	}
}
