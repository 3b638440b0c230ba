package grid

import (
	"image"
	"slices"
)

// ForSize returns the map as it is for a unit of n×n cells, which is placed by its top
// left one. A cell is open if all the cells that the unit would cover there are open, and
// all land or all water. It costs as much as the dearest of them.
//
// The result is a Grid like any other, but for editing: it follows the edits of g, and
// refuses its own. It takes as much memory as g, and is made once for each size. A size
// of 1 or less returns g. The size of a view's own view counts in cells of g.
func (g *Grid) ForSize(n int) *Grid {
	if g.footprint != nil {
		return g.footprint.base.ForSize(n)
	}
	n = min(n, min(g.width, g.height)+1) // all the units that fit nowhere share a view
	if n <= 1 {
		return g
	}
	g.viewsMu.Lock()
	defer g.viewsMu.Unlock()
	for _, view := range g.views {
		if view.footprint.side == n {
			return view
		}
	}
	view := newGrid(g.width, g.height, g.palette)
	view.footprint = &footprint{base: g, side: n}
	view.placeFootprints(g.Bounds())
	view.footprint.window = nil // an edit rarely needs one as large as the map
	view.finishBuilding()
	g.views = append(g.views, view)
	return view
}

// A footprint ties a view from ForSize to the grid that it follows, whose palette it shares.
type footprint struct {
	base   *Grid
	side   int
	window []kind // memory for placeFootprints
}

// follow brings a view up to date with an edit of an area of its base.
func (g *Grid) follow(edited image.Rectangle) {
	g.noteChange(g.placeFootprints(edited))
	g.prices.vanished = g.prices.vanished[:0] // the base recycles them
}

// placeFootprints sets the cells of a view from which the unit would cover part of an
// area, and returns the rectangle of them. It takes O(log n) for a cell.
func (g *Grid) placeFootprints(area image.Rectangle) image.Rectangle {
	f := g.footprint
	overhang := image.Pt(f.side-1, f.side-1)
	fits := image.Rectangle{Max: g.Bounds().Max.Sub(overhang)}
	places := image.Rectangle{Min: area.Min.Sub(overhang), Max: area.Max}.Intersect(fits)
	if places.Empty() {
		return places
	}
	covered := image.Rectangle{Min: places.Min, Max: places.Max.Add(overhang)}
	f.copyWindow(covered)
	f.spread(covered.Size())
	for y := range places.Dy() {
		for x := range places.Dx() {
			g.place(g.cell(places.Min.Add(image.Pt(x, y))), f.window[y*covered.Dx()+x])
		}
	}
	return places
}

// copyWindow fills the window with an area of the base, row by row.
func (f *footprint) copyWindow(area image.Rectangle) {
	f.window = slices.Grow(f.window[:0], area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			f.window = append(f.window, f.base.kinds.at(f.base.cell(image.Pt(x, y))))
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
func (p *palette) worse(a, b kind) kind {
	first, second := &p.tiles[a], &p.tiles[b]
	switch {
	case a == b, first.medium == wall:
		return a
	case second.medium == wall:
		return b
	case first.medium != second.medium:
		return border
	case slices.Compare(first.steps[:], second.steps[:]) < 0:
		return b
	}
	return a
}
