package picture

import (
	"image"
	"math"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
)

// A position is a point on a map, measured in cells.
type position = anyangle.Point

const (
	maxSide   = 2048 // of a panel, in pixels
	wallLevel = -1
)

// A terrain is a map as it is drawn, in tiles. A tile is a cell, unless the map is over
// maxSide cells long: then it is a square of cells, and looks like its top left one.
type terrain struct {
	cellsPerTile int         // along a side
	size         image.Point // in tiles
	levels       []int8      // row by row: how dark a tile is, or wallLevel
}

// newTerrain returns a terrain that is darker where value is higher, with walls where it
// is +Inf. It returns nil for a map of no cells.
func newTerrain(cells image.Point, value func(cell image.Point) float64) *terrain {
	if cells.X < 1 || cells.Y < 1 {
		return nil
	}
	cellsPerTile := divideUp(max(cells.X, cells.Y), maxSide)
	size := image.Pt(divideUp(cells.X, cellsPerTile), divideUp(cells.Y, cellsPerTile))
	values := make([]float64, 0, size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			values = append(values, value(image.Pt(x, y).Mul(cellsPerTile)))
		}
	}
	return &terrain{cellsPerTile: cellsPerTile, size: size, levels: levelsOf(values)}
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// levelsOf spreads values evenly over the levels. Only the least value gets level 0, so
// that any dearer cell shows.
func levelsOf(values []float64) []int8 {
	least, most := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsInf(v, 1) {
			least = min(least, v)
			most = max(most, v)
		}
	}
	result := make([]int8, len(values))
	for i, v := range values {
		if math.IsInf(v, 1) {
			result[i] = wallLevel
		} else if v > least {
			fraction := (v - least) / (most - least)
			level := int8(math.Ceil(fraction * (levels - 1)))
			result[i] = min(max(level, 1), levels-1) // the division may underflow or overflow
		}
	}
	return result
}

// index returns the place in levels of the tile that holds p, if p is on the terrain.
func (t *terrain) index(p position) (i int, ok bool) {
	x := p.X / float64(t.cellsPerTile)
	y := p.Y / float64(t.cellsPerTile)
	if 0 <= x && x < float64(t.size.X) && 0 <= y && y < float64(t.size.Y) {
		return int(y)*t.size.X + int(x), true
	}
	return 0, false
}

// pixel returns where p is drawn, at scale pixels to a tile. A position off the map is
// moved to its edge.
func (t *terrain) pixel(p position, scale int) image.Point {
	along := func(coordinate float64, tiles int) int {
		pixels := coordinate * float64(scale) / float64(t.cellsPerTile)
		return int(min(max(pixels, 0), float64(tiles*scale-1)))
	}
	return image.Pt(along(p.X, t.size.X), along(p.Y, t.size.Y))
}

// draw paints each tile by its level and its shade, within a frame.
func (t *terrain) draw(c canvas, topLeft image.Point, scale int, tileShades []uint8) {
	const minScaleForLines = 16 // between the open tiles
	area := magnify(image.Rectangle{Max: t.size}, scale).Add(topLeft)
	c.fill(area.Inset(-1), grey)
	for i, level := range t.levels {
		tile := image.Pt(i%t.size.X, i/t.size.X)
		r := magnify(unitSquare(tile), scale).Add(topLeft)
		if level == wallLevel {
			c.fill(r, black)
			continue
		}
		if scale >= minScaleForLines {
			r.Max = r.Max.Sub(image.Pt(1, 1))
		}
		c.fill(r, cellInk(int(level), int(tileShades[i])))
	}
}
