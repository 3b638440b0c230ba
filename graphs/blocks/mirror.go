package blocks

import (
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// folded is a packed space in which a state and its mirror image, left to right, are one node: the
// lesser of the two. If the goal is its own image, both are equally far from it, so a search finds
// as few moves among half the states.
type folded[W words] struct {
	space  *packed[W]
	images [][64]W // of shape.code
}

// fold returns nil unless the goal is its own image, and the start too, which ensures the gain.
func fold[W words](s *packed[W], start W) *folded[W] {
	f := &folded[W]{s, make([][64]W, len(s.shapes))}
	for i := range s.shapes {
		sh := &s.shapes[i]
		for rest := sh.inside; rest != 0; rest &= rest - 1 {
			cell := uint(bits.TrailingZeros64(rest))
			f.images[i][cell] = sh.code[cell+s.cols-sh.width-2*(cell%s.cols)]
		}
	}
	if f.image(start) != start || f.image(s.wanted) != s.wanted {
		return nil
	}
	return f
}

func (f *folded[W]) image(state W) (image W) {
	var at [maxSizes + 1]uint64
	f.space.corners(&state, &at)
	for i := range f.images {
		for rest := at[(i+1)%16]; rest != 0; rest &= rest - 1 {
			image = xor(image, f.images[i][bits.TrailingZeros64(rest)%64])
		}
	}
	return image
}

// AppendEdges gets each neighbour's image from that of from, as only one block differs.
func (f *folded[W]) AppendEdges(dst []search.Edge[W, int], from W) []search.Edge[W, int] {
	known, image := len(dst), f.image(from)
	dst = f.space.AppendEdges(dst, from)
	for i := known; i < len(dst); i++ {
		change, cells, number := xor(from, dst[i].To), uint64(0), uint64(0)
		for k, pl := range f.space.planes {
			p := change[pl.word] >> (pl.shift % 64) & f.space.all
			cells, number = cells|p, number|bit(p != 0)<<(k%maxPlanes)
		}
		images := &f.images[number-1]
		change = xor(images[bits.TrailingZeros64(cells)%64], images[bits.TrailingZeros64(cells&(cells-1))%64])
		dst[i].To = lesser(dst[i].To, xor(image, change))
	}
	return dst
}

func lesser[W words](a, b W) W {
	var borrow uint64
	for i := range len(a) {
		_, borrow = bits.Sub64(b[i], a[i], borrow)
	}
	for i := range len(a) {
		a[i] ^= (a[i] ^ b[i]) & -borrow
	}
	return a
}

// unfold turns states of a path into their images, wherever the move to them needs it.
func (f *folded[W]) unfold(path []W) {
	var edges []search.Edge[W, int]
	for i := 1; i < len(path); i++ {
		edges = f.space.AppendEdges(edges[:0], path[i-1])
		if !slices.Contains(edges, search.Edge[W, int]{To: path[i], Cost: 1}) {
			path[i] = f.image(path[i])
		}
	}
}
