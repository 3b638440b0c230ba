package terrain

import (
	"image"
	"slices"
)

// InitForSize makes m the map of a base as it is for a unit of side×side cells, which is placed by its
// top left one. From then on the base's edits reach m. No two calls with one base may overlap.
func (m *Map) InitForSize(base *Map, side int) {
	m.initWalls(base.Width, base.Height, base.palette)
	m.footprint = &footprint{base: base, side: side}
	m.placeFootprints(base.Bounds())
	m.footprint.window = nil // an edit rarely needs one as large as the map
	m.finishBuilding()
	base.views = append(base.views, m)
}

// UnitSize returns the side of the unit that the map is for.
func (m *Map) UnitSize() int {
	if m.footprint == nil {
		return 1
	}
	return m.footprint.side
}

// A footprint ties a view from InitForSize to the map that it follows, whose palette it shares.
type footprint struct {
	base   *Map
	side   int
	window []Kind // memory for placeFootprints
}

// follow brings a view up to date with an edit of an area of its base.
func (m *Map) follow(edited image.Rectangle) {
	m.finishEdit(m.placeFootprints(edited))
	m.Prices.vanished = m.Prices.vanished[:0] // the base recycles them
}

// placeFootprints sets the cells of a view from which the unit would cover part of an
// area, and returns the rectangle of them. It takes O(log n) for a cell.
func (m *Map) placeFootprints(area image.Rectangle) image.Rectangle {
	f := m.footprint
	overhang := image.Pt(f.side-1, f.side-1)
	fits := image.Rectangle{Max: m.Bounds().Max.Sub(overhang)}
	places := image.Rectangle{Min: area.Min.Sub(overhang), Max: area.Max}.Intersect(fits)
	if places.Empty() {
		return places
	}
	covered := image.Rectangle{Min: places.Min, Max: places.Max.Add(overhang)}
	f.copyWindow(covered)
	f.spread(covered.Size())
	for y := range places.Dy() {
		for x := range places.Dx() {
			m.place(m.Cell(places.Min.Add(image.Pt(x, y))), f.window[y*covered.Dx()+x])
		}
	}
	return places
}

// copyWindow fills the window with an area of the base, row by row.
func (f *footprint) copyWindow(area image.Rectangle) {
	f.window = slices.Grow(f.window[:0], area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			f.window = append(f.window, f.base.kinds.at(f.base.Cell(image.Pt(x, y))))
		}
	}
}

// spread gives each cell of the window the worst kind in the footprint that is placed
// there. Each pass makes a square from four smaller ones.
func (f *footprint) spread(size image.Point) {
	p := f.base.palette
	for side := 1; side < f.side; {
		shift := min(side, f.side-side)
		side += shift
		for y := range size.Y - side + 1 {
			top := f.window[y*size.X:]
			bottom := f.window[(y+shift)*size.X:]
			for x := range size.X - side + 1 {
				top[x] = p.worse(p.worse(top[x], top[x+shift]), p.worse(bottom[x], bottom[x+shift]))
			}
		}
	}
}

// worse returns the kind that counts for a unit which covers cells of both.
func (p *Palette) worse(a, b Kind) Kind {
	first, second := &p.tiles[a], &p.tiles[b]
	switch {
	case a == b, first.Medium == Wall:
		return a
	case second.Medium == Wall:
		return b
	case first.Medium != second.Medium:
		return border
	case slices.Compare(first.Steps[:], second.Steps[:]) < 0:
		return b
	}
	return a
}
