// Package grid is a rectangle of cells with four or eight moves and any terrain
// costs: a maze, a game map, an image. Its nodes are image.Points, with (0,0) at
// the top left.
//
// A [Grid] works with every algorithm of package search, and has two quicker ones
// of its own, [Grid.AStar] and [Grid.JPS]. [Grid.Find] picks the better for the
// map. All return a cheapest path, and answer at once for a goal that is cut off.
//
// A Grid takes about 7 bytes a cell, and is built in linear time. Any number of
// goroutines may search it, as long as none edits it meanwhile.
package grid

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// A Grid is a map and its [Rules].
type Grid struct {
	width, height int
	palette       palette
	moves         *moveTables
	revision      uint64 // counts the edits

	// Cells are numbered row by row, with a border of wall around the map so that
	// no move needs a test of bounds.
	stride  int32
	offsets [8]int32 // from a cell to its neighbours
	kinds   []kind
	masks   []uint8 // the moves from each cell

	stops   [4]stopLine // for JPS, by direction
	corners int         // the sum of moveTables.corners
	nooks   int         // and of moveTables.nooks

	regions []int32 // a number in joined for each open cell
	joined  unionfind.Sets
}

// New returns a grid of open cells, all '.', to be filled in with [Grid.Set].
func New(width, height int, rules Rules) (*Grid, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("a grid cannot be %d by %d", width, height)
	}
	if err := input.CheckCells(height, width, input.MaxCount); err != nil {
		return nil, err
	}
	p, err := newPalette(rules)
	if err != nil {
		return nil, err
	}
	open, _ := p.kind('.')
	return build(width, height, p, func(_ int, row []kind) {
		for x := range row {
			row[x] = open
		}
	}), nil
}

// build returns the grid whose rows fill writes.
func build(width, height int, p *palette, fill func(y int, row []kind)) *Grid {
	g := &Grid{width: width, height: height, palette: *p, moves: &tables()[p.rules.Diagonal], stride: int32(width + 2)}
	for d := range g.offsets {
		g.offsets[d] = stepY[d]*g.stride + stepX[d]
	}
	g.kinds = make([]kind, (width+2)*(height+2))
	g.masks = make([]uint8, len(g.kinds))
	for y := range height {
		row := g.kinds[g.cell(image.Pt(0, y)):][:width]
		fill(y, row)
		for _, k := range row {
			g.palette.counts[k]++
		}
	}
	g.palette.reprice()
	g.stops = newStopLines(width+2, height+2)
	for y := range int32(height) {
		for x := range int32(width) {
			g.refresh(x+1, y+1)
		}
	}
	g.RebuildComponents()
	return g
}

// refresh works out the moves and stops of the cell at x and y, which count the border.
func (g *Grid) refresh(x, y int32) {
	i := y*g.stride + x
	m, open := g.palette.media[g.kinds[i]], uint8(0)
	if m == wall && g.masks[i] == 0 {
		return // no scan looks at the stops of a wall
	}
	for d, offset := range &g.offsets {
		if m != wall && g.palette.media[g.kinds[i+offset]] == m {
			open |= 1 << d
		}
	}
	mask := g.palette.rules.Diagonal.mask(open)
	g.corners += int(g.moves.corners[mask]) - int(g.moves.corners[g.masks[i]])
	g.nooks += int(g.moves.nooks[mask]) - int(g.moves.nooks[g.masks[i]])
	g.masks[i] = mask
	for d := range g.stops {
		g.stops[d].set(x, y, mask&(1<<d) == 0, g.moves.forced[d][mask] != 0)
	}
}

func (g *Grid) cell(p image.Point) int32 { return int32(p.Y+1)*g.stride + int32(p.X+1) }

func (g *Grid) contains(p image.Point) bool {
	return uint(p.X) < uint(g.width) && uint(p.Y) < uint(g.height)
}

// Bounds returns the rectangle of the map, whose Min is (0,0).
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

// At returns the character at p, or 0 off the map.
func (g *Grid) At(p image.Point) rune {
	if !g.contains(p) {
		return 0
	}
	return g.palette.chars[g.kinds[g.cell(p)]]
}

// Cost returns the cost of a straight step into p, which is +Inf if p is blocked or
// off the map.
func (g *Grid) Cost(p image.Point) float64 {
	if !g.isOpen(p) {
		return math.Inf(1)
	}
	return g.palette.steps[g.kinds[g.cell(p)]][0]
}

func (g *Grid) isOpen(p image.Point) bool {
	return g.contains(p) && g.palette.media[g.kinds[g.cell(p)]] != wall
}

// Set changes the character at p: '@' blocks a cell and '.' opens it. Its cost does
// not grow with the map, and every search stays right afterwards.
func (g *Grid) Set(p image.Point, char rune) error {
	if !g.contains(p) {
		return fmt.Errorf("%v is %w", p, g.offMap())
	}
	k, err := g.palette.kind(char)
	if err != nil {
		return err
	}
	i := g.cell(p)
	old := g.kinds[i]
	if old == k {
		return nil
	}
	g.revision++
	g.kinds[i] = k
	g.palette.recount(old, k)
	if g.palette.media[old] == g.palette.media[k] {
		return nil
	}
	x, y := int32(p.X+1), int32(p.Y+1)
	g.refresh(x, y)
	for d := range stepX {
		g.refresh(x+stepX[d], y+stepY[d])
	}
	g.connect(i, g.masks[i])
	return nil
}

func (g *Grid) offMap() error {
	return fmt.Errorf("off the map, which is %d wide and %d high", g.width, g.height)
}

// Draw returns the map as text, with * on the path.
func (g *Grid) Draw(path []image.Point) string {
	onPath := make(map[image.Point]bool, len(path))
	for _, p := range path {
		onPath[p] = true
	}
	var out strings.Builder
	for y := range g.height {
		for x := range g.width {
			if p := image.Pt(x, y); onPath[p] {
				out.WriteByte('*')
			} else {
				out.WriteRune(g.At(p))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// Key numbers the cells as mountain worlds do: from 0 at the bottom left, row by row
// upward.
func (g *Grid) Key(p image.Point) int { return (g.height-1-p.Y)*g.width + p.X }

// Waypoints returns the ends of a path and the cells at which it turns.
func Waypoints(path []image.Point) []image.Point {
	var turns []image.Point
	for i, p := range path {
		if i == 0 || i == len(path)-1 || p.Sub(path[i-1]) != path[i+1].Sub(p) {
			turns = append(turns, p)
		}
	}
	return turns
}
