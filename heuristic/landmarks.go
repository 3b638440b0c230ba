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
	plan := landmarkPlan{meter: budget.New(ctx, 0, maxMemory), count: count}
	edges, index, err := collect(ctx, g, nodes, plan.admit)
	if err != nil {
		return nil, err
	}
	table, numbers, err := plan.build(edges, num.ArithmeticOf[C]())
	if err != nil {
		return nil, err
	}
	// The table's rows are in an order that keeps neighbours close in memory.
	if err := intern.Renumber(ctx, index, numbers); err != nil {
		return nil, err
	}
	return func(from, goal N) C {
		i, fromKnown := index.Find(from)
		j, goalKnown := index.Find(goal)
		if !fromKnown || !goalKnown {
			return 0
		}
		return num.FromFloat[C](table.unit * float64(table.bound(i, j)))
	}, nil
}

// A landmarkPlan keeps the making of landmarks to its memory.
type landmarkPlan struct {
	meter budget.Meter
	count int   // of landmarks; 0 is the default
	used  int64 // bytes, besides those of the landmarks
}

// admit returns an error as soon as the landmarks that are needed cannot fit beside a graph of this size.
func (p *landmarkPlan) admit(nodes *intern.Index, edges int) error {
	p.used = 2*nodes.Bytes() + int64(nodes.Len())*bytesPerNode + int64(edges)*bytesPerEdge
	needed := min(cmp.Or(p.count, 1), nodes.Len(), math.MaxInt32/bytesPerLandmark)
	return p.meter.CheckMemory(p.used + int64(needed)*int64(nodes.Len())*bytesPerLandmark)
}

// build returns the table for a graph, and the row of each node.
func (p *landmarkPlan) build(g *csr.Graph, costs num.Arithmetic) (table landmarkTable, rows []int32, err error) {
	count := p.count
	if count == 0 {
		room := (p.meter.MaxMemory - p.used) / bytesPerLandmark / int64(max(g.Len(), 1))
		count = int(min(defaultLandmarks, room))
	}
	g, rows, err = g.Localize(p.meter.Ctx)
	if err != nil {
		return table, nil, err
	}
	unit, err := coarsen(p.meter.Ctx, g, costs)
	if err != nil {
		return table, nil, err
	}
	table, err = placeLandmarks(p.meter.Ctx, g, min(count, g.Len()))
	table.unit = unit
	return table, rows, err
}

// coarsen rounds the costs of g down to whole units, so that sums are exact and a node's row is small.
// The unit is a power of two for which any loop-free path of typical edges fits in an int32.
func coarsen(ctx context.Context, g *csr.Graph, costs num.Arithmetic) (unit float64, err error) {
	typical, err := typicalExponent(ctx, g, costs)
	if err != nil {
		return 0, err
	}
	exponent := max(typical+bits.Len(uint(g.Len()))-31, -1000)
	if !costs.IsFloat() {
		exponent = min(max(exponent, 0), 63)
	}
	inUnits := func(cost num.Wide) num.Wide {
		if costs.IsFloat() {
			return num.Widen(num.FromFloat[int32](math.Ldexp(costs.Float(cost), -exponent)))
		}
		return min(cost>>exponent, math.MaxInt32)
	}
	for i, e := range g.Edges {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		g.Edges[i].Cost = inUnits(e.Cost)
	}
	g.Dearest = inUnits(g.Dearest)
	return math.Ldexp(1, exponent), nil
}

// typicalExponent returns the least x for which over nine tenths of the edges that are
// not free cost less than 2ˣ.
func typicalExponent(ctx context.Context, g *csr.Graph, costs num.Arithmetic) (int, error) {
	const least, greatest = -1073, 1024 // that math.Frexp returns
	var histogram [greatest - least + 1]int64
	var total int64
	for _, e := range g.Edges {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if e.Cost > 0 {
			_, exponent := math.Frexp(costs.Float(e.Cost))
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
	unit      float64 // of the costs in entries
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
