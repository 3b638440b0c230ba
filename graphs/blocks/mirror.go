package blocks

import (
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// A foldedGraph is a packedGraph in which a state and its mirror image, left to right, are
// one node: the lesser of the two. If the goal is its own image, both are equally far from
// it, so a search finds as few moves among half the states.
type foldedGraph[W words] struct {
	whole  *packedGraph[W]
	images [][maxPackedCells]W // by shape and cell, the mirror image of shape.states
}

// fold returns the folded graph of g, and whether to use it. The goal must be its own image for
// the result to be right. The start must be too for folding to gain: only then is a search sure
// to reach the image of each state that it reaches.
func fold[W words](g *packedGraph[W], start W) (f *foldedGraph[W], isSymmetric bool) {
	f = &foldedGraph[W]{whole: g, images: make([][maxPackedCells]W, len(g.shapes))}
	for i := range g.shapes {
		sh := &g.shapes[i]
		for rest := sh.inside; rest != 0; rest &= rest - 1 {
			cell := uint(firstCell(rest))
			col := cell % g.cols
			mirroredCol := g.cols - sh.width - col
			f.images[i][cell] = sh.states[cell-col+mirroredCol]
		}
	}
	return f, f.image(start) == start && f.image(g.goal) == g.goal
}

func (f *foldedGraph[W]) image(state W) W {
	var c corners
	f.whole.findCorners(&state, &c)
	var image W
	for i := range f.images {
		for rest := c.ofShape(i); rest != 0; rest &= rest - 1 {
			image = xor(image, f.images[i][firstCell(rest)])
		}
	}
	return image
}

// AppendEdges derives each neighbour's image from that of from, as only one block differs.
func (f *foldedGraph[W]) AppendEdges(dst []search.Edge[W, int], from W) []search.Edge[W, int] {
	known := len(dst)
	image := f.image(from)
	dst = f.whole.AppendEdges(dst, from)
	for i := known; i < len(dst); i++ {
		change := xor(from, dst[i].To)
		var cells uint64  // the moved block's old and new corner
		var number uint64 // of its size
		for k, pl := range f.whole.planes {
			changed := change[pl.word] >> (pl.shift % maxPackedCells)
			changed &= f.whole.allCells
			cells |= changed
			number |= oneIf(changed != 0) << (k % maxPlanes)
		}
		images := &f.images[number-1]
		first, second := firstCell(cells), firstCell(cells&(cells-1))
		mirroredChange := xor(images[first], images[second])
		dst[i].To = lesser(dst[i].To, xor(image, mirroredChange))
	}
	return dst
}

// lesser compares states as long numbers. It has no branch, which would be unpredictable.
func lesser[W words](a, b W) W {
	var borrow uint64 // 1 if b is less than a
	for i := range len(a) {
		_, borrow = bits.Sub64(b[i], a[i], borrow)
	}
	for i := range len(a) {
		a[i] ^= (a[i] ^ b[i]) & -borrow
	}
	return a
}

// unfold makes a path through f a path through the whole graph, by turning a state into
// its image wherever no move leads to it.
func (f *foldedGraph[W]) unfold(path []W) {
	var edges []search.Edge[W, int]
	for i := 1; i < len(path); i++ {
		edges = f.whole.AppendEdges(edges[:0], path[i-1])
		if !slices.Contains(edges, search.Edge[W, int]{To: path[i], Cost: 1}) {
			path[i] = f.image(path[i])
		}
	}
}
