package roads

import (
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/geo"
)

// A raster is some cells of a flat map. Column 0 and row 0 begin at longitude and latitude 0.
type raster struct {
	width, height float64 // of a cell, in degrees
	bounds        image.Rectangle
	marks         []bool // row by row
}

// newRaster returns one for some lines, with room for their neighbours and a clear border.
func newRaster(lines [][2]geo.LatLon) *raster {
	low, high := lines[0][0], lines[0][0]
	for _, line := range lines {
		for _, p := range line {
			low = geo.LatLon{Lat: min(low.Lat, p.Lat), Lon: min(low.Lon, p.Lon)}
			high = geo.LatLon{Lat: max(high.Lat, p.Lat), Lon: max(high.Lon, p.Lon)}
		}
	}
	r := &raster{width: cellSide(high.Lon - low.Lon), height: cellSide(high.Lat - low.Lat)}
	r.bounds = image.Rectangle{Min: r.cellOf(low), Max: r.cellOf(high).Add(image.Pt(1, 1))}.Inset(-3)
	r.marks = make([]bool, r.bounds.Dx()*r.bounds.Dy())
	return r
}

// cellSide returns the side that cuts an extent into 45 to 90 cells, or else is about 20 m.
func cellSide(degrees float64) float64 {
	side := 90.0 / (1 << 19)
	for degrees > 90*side {
		side *= 2
	}
	return side
}

func (r *raster) cellOf(p geo.LatLon) image.Point {
	return image.Pt(int(math.Floor(p.Lon/r.width)), int(math.Floor(p.Lat/r.height)))
}

func (r *raster) mark(cell image.Point) *bool {
	return &r.marks[(cell.Y-r.bounds.Min.Y)*r.bounds.Dx()+cell.X-r.bounds.Min.X]
}

// markLine marks the cells that a line crosses and their neighbours, a column at a time.
func (r *raster) markLine(a, b geo.LatLon) {
	if a.Lon > b.Lon {
		a, b = b, a
	}
	cell, last := r.cellOf(a), r.cellOf(b)
	for ; cell.X <= last.X; cell.X++ {
		exit := last.Y
		if cell.X < last.X {
			share := (float64(float64(cell.X+1)*r.width) - a.Lon) / (b.Lon - a.Lon)
			exit = r.cellOf(geo.LatLon{Lat: a.Lat + float64(share*(b.Lat-a.Lat))}).Y
		}
		for row := min(cell.Y, exit) - 1; row <= max(cell.Y, exit)+1; row++ {
			for column := cell.X - 1; column <= cell.X+1; column++ {
				*r.mark(image.Pt(column, row)) = true
			}
		}
		cell.Y = exit
	}
}

// headings are east, north, west and south.
var headings = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// fillHoles marks all but the clear cells that are joined to the border.
func (r *raster) fillHoles() {
	filled := *r
	filled.marks = slices.Repeat([]bool{true}, len(r.marks))
	for stack := []image.Point{r.bounds.Min}; len(stack) > 0; {
		cell := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !cell.In(r.bounds) || *r.mark(cell) || !*filled.mark(cell) {
			continue
		}
		*filled.mark(cell) = false
		for _, heading := range headings {
			stack = append(stack, cell.Add(heading))
		}
	}
	*r = filled
}

// rings returns the outlines of the marked cells, cut at the date line and the poles.
func (r *raster) rings() (rings [][]geo.LatLon) {
	globe := image.Rectangle{Min: r.cellOf(geo.LatLon{Lat: -90, Lon: -180}), Max: r.cellOf(geo.LatLon{Lat: 90, Lon: 180})}
	for turns := -2; turns <= 2; turns++ {
		shift := image.Pt(turns*globe.Dx(), 0)
		window := globe.Add(shift).Intersect(r.bounds)
		isMarked := func(cell image.Point) bool { return cell.In(window) && *r.mark(cell) }
		for _, corners := range trace(window, isMarked) {
			ring := make([]geo.LatLon, len(corners))
			for i, corner := range corners {
				ring[i] = geo.LatLon{Lat: float64(corner.Y) * r.height, Lon: float64(corner.X-shift.X) * r.width}
			}
			rings = append(rings, ring)
		}
	}
	return rings
}

// trace returns the corners of each closed ring that has the marked cells of a window on its left.
func trace(window image.Rectangle, isMarked func(image.Point) bool) (rings [][]image.Point) {
	// From a corner, the cell ahead on the left of each heading. That on the right is the one before.
	ahead := [4]image.Point{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}
	isEdge := func(corner image.Point, heading int) bool {
		return isMarked(corner.Add(ahead[heading])) && !isMarked(corner.Add(ahead[(heading+3)%4]))
	}
	isTraced := map[image.Point]bool{} // the edges that head east
	for i := range window.Dx() * window.Dy() {
		first := window.Min.Add(image.Pt(i%window.Dx(), i/window.Dx()))
		if !isEdge(first, 0) || isTraced[first] {
			continue
		}
		ring := []image.Point{first}
		for corner, heading := first, 0; heading != 0 || !isTraced[corner]; {
			if heading == 0 {
				isTraced[corner] = true
			}
			corner = corner.Add(headings[heading])
			next := (heading + 1) % 4 // left if it can, or else straight on, or else right
			for !isEdge(corner, next) {
				next = (next + 3) % 4
			}
			if next != heading {
				ring = append(ring, corner)
			}
			heading = next
		}
		rings = append(rings, ring)
	}
	return rings
}
