package heuristic

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

const defaultLandmarks = 24

// These are the bytes that Landmarks counts toward its bound, besides the nodes themselves.
const (
	bytesPerNode     = 96 // in the copies of the graph, and in the searches that place landmarks
	bytesPerEdge     = 40 // in those copies
	bytesPerLandmark = 8  // for each node
)

// Landmarks returns the ALT heuristic (Goldberg and Harrelson, 2005), which bounds
// a cost by the triangle inequality from the costs to and from a few far-flung
// nodes. It needs no coordinates, and is admissible and consistent on any finite
// graph, directed or disconnected, as long as no edge gets cheaper. A negative edge
// gives search.ErrBadCost.
//
// Nodes must list all of g. Each landmark takes three runs of UCS to prepare, 8 bytes
// of memory per node, and O(1) per estimate. A count of 0 means 24 landmarks, or as
// many as fit in memory. If ctx ends, Landmarks returns its error within milliseconds.
//
// It keeps to the default of search.Query.MaxMemory, which admits a road network of
// about 8 million nodes, and otherwise returns search.ErrLimit. See [LandmarksWithin].
func Landmarks[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], count int) (search.Heuristic[N, C], error) {
	return LandmarksWithin(ctx, g, nodes, count, 0)
}

// LandmarksWithin is [Landmarks] with another bound on its bytes of memory; 0 is the default.
// Besides the landmarks, it counts about 150 bytes a node and 40 an edge for preparing them.
func LandmarksWithin[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], count int, maxMemory int64) (search.Heuristic[N, C], error) {
	if count < 0 || maxMemory < 0 {
		return nil, fmt.Errorf("%w: %d landmarks in %d bytes", search.ErrBadQuery, count, maxMemory)
	}
	meter := budget.New(ctx, 0, maxMemory)
	var used int64
	edges, index, err := csr.CollectContext(ctx, g, nodes, func(index *intern.Table[N], edges int) error {
		used = 2*index.Bytes() + int64(index.Len())*bytesPerNode + int64(edges)*bytesPerEdge
		// Stop as soon as the landmarks that are needed cannot fit.
		needed := min(cmp.Or(count, 1), index.Len(), math.MaxInt32/bytesPerLandmark)
		return meter.Check(0, used+int64(needed)*int64(index.Len())*bytesPerLandmark)
	})
	if err != nil {
		return nil, err
	}
	if count == 0 {
		room := (meter.MaxMemory - used) / bytesPerLandmark / int64(max(index.Len(), 1))
		count = int(min(defaultLandmarks, room))
	}

	edges, index, err = localize(ctx, edges, index)
	if err != nil {
		return nil, err
	}
	coarse, unit, err := coarsen(ctx, edges)
	if err != nil {
		return nil, err
	}
	table, err := placeLandmarks(ctx, coarse, min(count, coarse.Len()))
	if err != nil {
		return nil, err
	}
	return func(from, goal N) C {
		i, fromKnown := index.Find(from)
		j, goalKnown := index.Find(goal)
		if !fromKnown || !goalKnown {
			return 0
		}
		return num.FromFloat[C](unit * float64(table.bound(i, j)))
	}, nil
}

// localize renumbers a graph and its index so that neighbours are close in memory.
func localize[N comparable, C search.Cost](ctx context.Context, g *csr.Graph[C], index *intern.Table[N]) (*csr.Graph[C], *intern.Table[N], error) {
	order, err := g.DepthFirstOrder(ctx)
	if err != nil {
		return nil, nil, err
	}
	reindexed := new(intern.Table[N])
	for _, number := range order {
		reindexed.GrowAhead(ctx)
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		n := index.Key(number)
		reindexed.Add(&n)
	}
	local, _, err := g.Reorder(ctx, order)
	return local, reindexed, err
}

// coarsen rounds costs down to whole units, so that sums are exact and a node's row is small.
// The unit is a power of two for which any loop-free path of typical edges fits in an int32.
func coarsen[C search.Cost](ctx context.Context, g *csr.Graph[C]) (coarse *csr.Graph[int32], unit float64, err error) {
	typical, err := typicalExponent(ctx, g.Edges)
	if err != nil {
		return nil, 0, err
	}
	exponent := max(typical+bits.Len(uint(g.Len()))-31, -1000)
	if !num.IsFloat[C]() {
		exponent = min(max(exponent, 0), 63)
	}
	edges := make([]search.Edge[int32, int32], len(g.Edges))
	for i, e := range g.Edges {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		edges[i].To = e.To
		if num.IsFloat[C]() {
			edges[i].Cost = num.FromFloat[int32](math.Ldexp(float64(e.Cost), -exponent))
		} else {
			edges[i].Cost = num.FromUint[int32](uint64(e.Cost) >> exponent)
		}
	}
	return &csr.Graph[int32]{First: g.First, Edges: edges}, math.Ldexp(1, exponent), nil
}

// typicalExponent returns the least x for which over nine tenths of the edges that are
// not free cost less than 2ˣ.
func typicalExponent[C search.Cost](ctx context.Context, edges []search.Edge[int32, C]) (int, error) {
	const least, greatest = -1073, 1024 // that math.Frexp returns
	var histogram [greatest - least + 1]int64
	var total int64
	for _, e := range edges {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if e.Cost > 0 {
			_, exponent := math.Frexp(float64(e.Cost))
			histogram[exponent-least]++
			total++
		}
	}
	var below int64
	for i, count := range histogram {
		below += count
		if below > total*9/10 {
			return least + i, nil
		}
	}
	return 1, nil // every edge is free, so any unit will do
}

// A landmarkTable has a row for each node, with an entry for each landmark.
type landmarkTable struct {
	landmarks int
	entries   []landmarkEntry
}

// A landmarkEntry holds the costs between a node and a landmark, as how far each falls
// short of math.MaxInt32. It is 0 where the cost is greater or there is no path. Capping
// costs in this way keeps every bound true.
type landmarkEntry struct{ fromLandmark, toLandmark int32 }

func (t *landmarkTable) row(node int32) []landmarkEntry {
	return t.entries[int(node)*t.landmarks:][:t.landmarks]
}

// bound returns the best lower bound on a cost that the triangle inequality gives.
func (t *landmarkTable) bound(from, goal int32) int32 {
	here, there := t.row(from), t.row(goal)
	var behind, beyond int32 // by the best landmark behind from, and the best beyond goal
	for k := range here {
		behind = max(behind, here[k].fromLandmark-there[k].fromLandmark)
		beyond = max(beyond, there[k].toLandmark-here[k].toLandmark)
	}
	return max(behind, beyond)
}
