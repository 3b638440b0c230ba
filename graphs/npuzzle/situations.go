package npuzzle

import (
	"context"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A situation is a set of cells that a group's tiles occupy, with a region of the other
// cells for the blank to be in. The blank crosses its region for free, as only moves of the
// group's own tiles count. Which of those are possible does not depend on the tiles' order.
type situation struct {
	region uint64
	links  []link
}

// A link is a move that leads to a situation. The tile that moves is the ith of its group
// in the order of the cells before the move, and the jth after it.
type link struct {
	from int32 // the index of a situation
	i, j uint8
}

// A situationGraph has all the situations of a group of some size.
type situationGraph struct {
	shape      *shape
	ranker     *ranker
	sets       []uint64 // of cells, by rank
	situations []situation
	first      []int32 // the situations of set i are situations[first[i]:first[i+1]]
}

// findSituations lists the situations of k tiles, without their links, until the context ends.
func findSituations(ctx context.Context, s *shape, r *ranker, k int) (*situationGraph, error) {
	g := &situationGraph{shape: s, ranker: r, first: []int32{0}}
	allCells := uint64(1)<<s.cells - 1
	for _, set := range allSets(s.cells, k) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for free := allCells &^ set; free != 0; {
			region := s.firstRegion(free)
			g.situations = append(g.situations, situation{region: region})
			free &^= region
		}
		g.sets = append(g.sets, set)
		g.first = append(g.first, int32(len(g.situations)))
	}
	return g, nil
}

// firstRegion returns the free cells that are connected to the lowest one.
func (s *shape) firstRegion(free uint64) uint64 {
	var region uint64
	for open := free & -free; open != 0; open &^= region {
		cell := bits.TrailingZeros64(open)
		region |= 1 << cell
		for _, neighbour := range s.neighbours[cell] {
			open |= (1 << neighbour) & free
		}
	}
	return region
}

// indexOf returns the situation with tiles on some cells and the blank on another.
func (g *situationGraph) indexOf(cells uint64, blank int) int32 {
	i := g.first[g.ranker.rankSet(cells)]
	for g.situations[i].region>>blank&1 == 0 {
		i++
	}
	return i
}

// link finds the moves that lead to the situations of a set. As moves are reversible,
// those are the ones that lead away, turned round.
func (g *situationGraph) link(set int) {
	cells := g.sets[set]
	for i := g.first[set]; i < g.first[set+1]; i++ {
		here := &g.situations[i]
		for rest := cells; rest != 0; rest &= rest - 1 {
			cell := bits.TrailingZeros64(rest)
			for _, blank := range g.shape.neighbours[cell] {
				if here.region>>blank&1 == 0 {
					continue
				}
				moved := cells ^ (1<<cell | 1<<blank)
				here.links = append(here.links, link{
					from: g.indexOf(moved, cell),
					i:    uint8(countBelow(moved, 1<<blank)),
					j:    uint8(countBelow(cells, 1<<cell)),
				})
			}
		}
	}
}

// forEachSet calls do for the rank of every set, on all cores, until the context ends.
func (g *situationGraph) forEachSet(ctx context.Context, do func(set int)) error {
	const chunk = 32
	parallel.For((len(g.sets)+chunk-1)/chunk, func(i int) {
		end := min((i+1)*chunk, len(g.sets))
		for set := i * chunk; set < end && ctx.Err() == nil; set++ {
			do(set)
		}
	})
	return ctx.Err()
}
