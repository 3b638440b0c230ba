package grid

import (
	"image"
	"math/bits"
)

// RebuildComponents works out anew which cells are connected, in linear time.
// Searches are right without it. But once [Grid.Set] has cut a region in two, they
// find that out only by searching, until this is called.
func (g *Grid) RebuildComponents() {
	g.regions, g.joined = make([]int32, len(g.masks)), nil
	g.joined.Add()             // region 0 is that of a cell with no moves
	const earlier = 0b11001100 // the directions of the cells with lower numbers
	for i, mask := range g.masks {
		g.connect(int32(i), mask&earlier)
		if mask != 0 && g.regions[i] == 0 {
			g.regions[i] = g.joined.Add()
		}
	}
}

// connect puts cell i and its neighbours in the given directions in one region.
func (g *Grid) connect(i int32, directions uint8) {
	region := int32(0)
	for moves := g.moves.onward[nowhere][directions]; moves != 0; moves &= moves - 1 {
		neighbour := &g.regions[i+g.offsets[bits.TrailingZeros8(moves)]]
		if *neighbour == 0 {
			*neighbour = g.joined.Add()
		}
		if region == 0 {
			region = *neighbour
		} else if region != *neighbour {
			g.joined.Union(region, *neighbour)
		}
	}
	if region != 0 {
		g.regions[i] = region
	}
}

// Separated implements [search.Separator], in O(log n).
func (g *Grid) Separated(from, to image.Point) bool {
	if !g.isOpen(from) || !g.isOpen(to) {
		return true
	}
	a, b := g.regions[g.cell(from)], g.regions[g.cell(to)]
	return from != to && (a == 0 || g.joined.Find(a) != g.joined.Find(b))
}
