package ch

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/dissect"
)

// These bound a topology. A full square lattice, which is harder than any road network, needs
// less than half of each. They hold for saved files too, so none may ever be lowered.
const (
	pairsPerNode    = 160     // beyond the pairs that edges join
	trianglesFactor = 50      // times V^1.5
	spareTriangles  = 1 << 21 // so that no small graph needs a core
	maxPairCount    = 1 << 29 // so that slots and arcs have 32-bit numbers

	// coreDegree is the most upper neighbours that a contracted node may have, in a graph that
	// cannot be contracted whole. It is low enough to keep within pairsPerNode.
	coreDegree = 8
)

var errTooDense = fmt.Errorf("%w: contracting the graph joins too many pairs of nodes", graphs.ErrTooLarge)

// pairBudget returns the most pairs that the topology of a graph may have.
func pairBudget(nodes, edges int) int64 {
	return min(pairsPerNode*int64(nodes)+int64(edges), maxPairCount)
}

// An allowance is what is left of the bounds on a topology.
type allowance struct{ pairs, triangles int64 }

func newAllowance(shape *dissect.Graph) allowance {
	nodes := int64(shape.Len())
	return allowance{
		pairs:     pairBudget(int(nodes), shape.EdgeCount()),
		triangles: trianglesFactor*nodes*int64(math.Sqrt(float64(nodes))) + spareTriangles,
	}
}

// spend accounts for a node with so many upper neighbours, and reports whether the bounds hold.
func (a *allowance) spend(neighbours int, contracted bool) bool {
	a.pairs -= int64(neighbours)
	if contracted {
		a.triangles -= trianglesAbove(neighbours)
	}
	return a.pairs >= 0 && a.triangles >= 0
}

// trianglesAbove returns how many triangles a contracted rank forms with so many upper neighbours.
func trianglesAbove(neighbours int) int64 { return int64(neighbours) * int64(neighbours-1) / 2 }

// An elimination contracts nodes in order of rank with no regard to costs, so that all the upper
// neighbours of each become neighbours of one another. It is the symbolic factorization of sparse
// matrices (Rose, Tarjan and Lueker, 1976), and takes time about linear in the pairs that it makes.
type elimination struct {
	shape     *dissect.Graph
	ranking   ranking
	inherited [][][]int32 // by rank, lists of upper neighbours that contractions have given it
	listedBy  []int32     // by rank, the last rank that had it as an upper neighbour
}

func newElimination(shape *dissect.Graph, r ranking) *elimination {
	return &elimination{
		shape:     shape,
		ranking:   r,
		inherited: make([][][]int32, shape.Len()),
		listedBy:  slices.Repeat([]int32{none}, int(shape.Len())),
	}
}

// upperNeighbours returns the higher ranks that a rank is joined to, in order. It must be called
// for each rank in turn.
func (e *elimination) upperNeighbours(rank int32) (upper []int32) {
	list := func(other int32) {
		if other > rank && e.listedBy[other] != rank {
			e.listedBy[other] = rank
			upper = append(upper, other)
		}
	}
	for _, node := range e.shape.Neighbours(e.ranking.order[rank]) {
		list(e.ranking.ranks[node])
	}
	for _, ranks := range e.inherited[rank] {
		for _, other := range ranks {
			list(other)
		}
	}
	e.inherited[rank] = nil
	slices.Sort(upper)
	return upper
}

// contract joins the upper neighbours of a rank to one another.
func (e *elimination) contract(upper []int32) {
	for i, rank := range upper {
		e.inherited[rank] = append(e.inherited[rank], upper[i+1:])
		if rank < e.ranking.core {
			return // contracting this one will join the rest
		}
	}
}

// setCoreAside returns r with a core: the nodes with many upper neighbours, and all that lie above
// them. Moving those to the end gives no other node a new upper neighbour.
func setCoreAside(ctx context.Context, shape *dissect.Graph, r ranking) (ranking, error) {
	e := newElimination(shape, r)
	inCore := make([]bool, shape.Len())
	var contracted, core []int32
	for rank := range shape.Len() {
		if err := ctx.Err(); err != nil {
			return ranking{}, err
		}
		upper := e.upperNeighbours(rank)
		if len(upper) <= coreDegree && !inCore[rank] {
			e.contract(upper)
			contracted = append(contracted, r.order[rank])
			continue
		}
		for _, other := range upper {
			inCore[other] = true
		}
		core = append(core, r.order[rank])
	}
	return newRanking(append(contracted, core...), int32(len(contracted)))
}
