package ch

import "slices"

const (
	cellsWanted  = 16     // about how many cells share the triangles of a large topology
	minTriangles = 10_000 // for a cell to be worth a goroutine
)

// A schedule divides the triangles of a topology among goroutines, by their middle ranks.
//
// It rests on the elimination tree, in which the parent of a rank is its lowest upper neighbour.
// All of a rank's upper neighbours are its ancestors, so two subtrees share no pair.
type schedule struct {
	cells [][]int32 // each has the middle ranks of some whole subtrees, in order
	top   []int32   // the middle ranks above all cells, and those of the core, in order

	// depths has, for each pair, the depth of its upper rank in the tree. That tells the pairs of
	// one rank apart, with a number small enough to index a short array.
	depths []int32
	height int32 // is above every depth
}

func newSchedule(g *pairGraph, core int32) schedule {
	var s schedule
	s.divide(g, core)
	s.measureDepths(g, core)
	return s
}

// parent returns the parent of a rank in the elimination tree, or none if it has none below the core.
func (g *pairGraph) parent(rank, core int32) int32 {
	pair := g.first[rank]
	if pair == g.first[rank+1] || g.upper[pair] >= core {
		return none
	}
	return g.upper[pair]
}

// divide fills the cells and the top.
func (s *schedule) divide(g *pairGraph, core int32) {
	triangles := make([]int64, core) // by rank, those whose lowest rank is in its subtree
	var total int64
	for rank := range core {
		own := trianglesAbove(int(g.first[rank+1] - g.first[rank]))
		total += own
		triangles[rank] += own
		if parent := g.parent(rank, core); parent != none {
			triangles[parent] += triangles[rank]
		}
	}
	capacity := max(total/cellsWanted, minTriangles)
	cellOf := slices.Repeat([]int32{none}, len(g.first)-1)
	var room int64 // in the last cell
	for rank := core - 1; rank >= 0; rank-- {
		parent := g.parent(rank, core)
		switch {
		case triangles[rank] > capacity: // it belongs to the top
		case parent != none && cellOf[parent] != none:
			cellOf[rank] = cellOf[parent]
		default:
			if room <= 0 {
				s.cells = append(s.cells, nil)
				room = capacity
			}
			cellOf[rank] = int32(len(s.cells) - 1)
			room -= triangles[rank]
		}
	}
	for rank, cell := range cellOf {
		switch {
		case len(g.fansAt(int32(rank))) == 0:
		case cell == none:
			s.top = append(s.top, int32(rank))
		default:
			s.cells[cell] = append(s.cells[cell], int32(rank))
		}
	}
}

// measureDepths fills depths. The core counts as one chain, above all the trees.
func (s *schedule) measureDepths(g *pairGraph, core int32) {
	ranks := int32(len(g.first) - 1)
	depthOf := make([]int32, ranks)
	for rank := ranks - 1; rank >= 0; rank-- {
		if rank >= core {
			depthOf[rank] = rank - core
		} else if parent := g.parent(rank, core); parent != none {
			depthOf[rank] = depthOf[parent] + 1
		} else {
			depthOf[rank] = ranks - core
		}
		s.height = max(s.height, depthOf[rank]+1)
	}
	s.depths = make([]int32, len(g.upper))
	for pair, rank := range g.upper {
		s.depths[pair] = depthOf[rank]
	}
}
