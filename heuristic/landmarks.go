package heuristic

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// Landmarks returns the ALT heuristic (Goldberg and Harrelson, 2005), which bounds
// a cost by the triangle inequality from the costs to and from a few far-flung
// nodes. It needs no coordinates, and is admissible and consistent on any finite
// graph, directed or disconnected, as long as no edge gets cheaper.
//
// Nodes must list all of g. A count of 0 means 24 landmarks. Each takes three runs
// of UCS to prepare, 8 bytes of memory per node, and O(1) per estimate.
func Landmarks[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], count int) (search.Heuristic[N, C], error) {
	if count < 0 {
		return nil, fmt.Errorf("%w: %d landmarks", search.ErrBadQuery, count)
	}
	edges, index, err := csr.Collect(g, nodes)
	if err != nil {
		return nil, err
	}
	edges, numbers := edges.Localize()
	index.Renumber(numbers)
	coarse, unit := coarsen(edges)
	t := landmarkTable{width: 2 * min(cmp.Or(count, 24), edges.Len())}
	if err := t.fill(ctx, coarse); err != nil {
		return nil, err
	}
	return func(from, goal N) C {
		i, known := index.Find(from)
		j, alsoKnown := index.Find(goal)
		if !known || !alsoKnown {
			return 0
		}
		return num.FromFloat[C](unit * float64(t.bound(i, j)))
	}, nil
}

// coarsen rounds costs down to whole units, so that sums are exact and a node's row is small. The unit
// is a power of two for which any loop-free path of ordinary edges fits in an int32.
func coarsen[C search.Cost](g *csr.Graph[C]) (coarse *csr.Graph[int32], unit float64) {
	var costs []float64
	for _, e := range g.Edges {
		if e.Cost > 0 {
			costs = append(costs, float64(e.Cost))
		}
	}
	slices.Sort(costs)
	_, exponent := math.Frexp(append(costs, 1)[len(costs)*9/10])
	exponent = max(exponent+bits.Len(uint(g.Len()))-31, -1000)
	if !num.IsFloat[C]() {
		exponent = min(max(exponent, 0), 63)
	}
	coarse = &csr.Graph[int32]{First: g.First, Edges: make([]search.Edge[int32, int32], len(g.Edges))}
	for i, e := range g.Edges {
		var units int32
		if num.IsFloat[C]() {
			units = num.FromFloat[int32](math.Ldexp(float64(e.Cost), -exponent))
		} else {
			units = num.FromUint[int32](uint64(e.Cost) >> exponent)
		}
		coarse.Edges[i] = search.Edge[int32, int32]{To: e.To, Cost: units}
	}
	return coarse, math.Ldexp(1, exponent)
}

// A landmarkTable has a row per node: for each landmark, the cost from it, and the cost to it negated.
// Costs are capped, as they are where there is no path, which keeps every bound true.
type landmarkTable struct {
	width int
	costs []int32
}

func (t *landmarkTable) row(node int32) []int32 { return t.costs[int(node)*t.width:][:t.width] }

func (t *landmarkTable) bound(from, goal int32) int32 {
	here, there := t.row(from), t.row(goal)
	var a, b int32
	for k := 1; k < len(here) && k < len(there); k += 2 {
		a, b = max(a, there[k-1]-here[k-1]), max(b, there[k]-here[k])
	}
	return max(a, b)
}

// fill shares the landmarks among the strongly connected components by size, and puts each where
// the earlier ones serve its component worst.
func (t *landmarkTable) fill(ctx context.Context, g *csr.Graph[int32]) error {
	directions := [2]*csr.Graph[int32]{g, g.Transpose()}
	component, components := g.Components()
	size, served := make([]int, components), make([]int, components)
	for _, c := range component {
		size[c]++
	}
	t.costs = make([]int32, g.Len()*t.width)
	placed := make([]bool, g.Len())
	for k := 0; k < t.width; k += 2 {
		neediest := int32(0)
		for c := range int32(components) {
			if size[c]/(served[c]+1) > size[neediest]/(served[neediest]+1) {
				neediest = c
			}
		}
		// Roots follow the golden ratio through the component's nodes, which spreads them evenly.
		skip, root := int(uint64(uint32(k+1)*0x9e3779b9)*uint64(size[neediest])>>32), int32(0)
		for ; component[root] != neediest || skip > 0; root++ {
			if component[root] == neediest {
				skip--
			}
		}
		landmark, err := t.avoid(ctx, g, root, placed, func(n int32) bool { return component[n] != neediest })
		if err != nil {
			return err
		}
		served[neediest], placed[landmark] = served[neediest]+1, true

		for n := range int32(g.Len()) {
			t.row(n)[k], t.row(n)[k+1] = math.MaxInt32, -math.MaxInt32
		}
		var errs [2]error
		parallel.For(2, func(d int) {
			errs[d] = sweep(ctx, directions[d], landmark, nil, func(v search.Visit[int32, int32]) { t.row(v.Node)[k+d] = v.Cost * int32(1-2*d) })
		})
		if err := cmp.Or(errs[:]...); err != nil {
			return err
		}
	}
	return nil
}

// avoid picks a landmark (Goldberg and Werneck, 2005): in the tree of cheapest paths from root, a leaf
// of the subtree without a landmark whose bounds fall furthest short of its costs.
func (t *landmarkTable) avoid(ctx context.Context, g *csr.Graph[int32], root int32, placed []bool, outside func(int32) bool) (int32, error) {
	var visits []search.Visit[int32, int32]
	if err := sweep(ctx, g, root, outside, func(v search.Visit[int32, int32]) { visits = append(visits, v) }); err != nil {
		return 0, err
	}
	type subtree struct {
		shortfall, heaviest int64 // in all, and in its worst branch
		leaf                int32 // at the end of that branch
		served              bool
	}
	trees, worst := make([]subtree, g.Len()), subtree{leaf: root}
	for _, v := range slices.Backward(visits) {
		here, parent := trees[v.Node], &trees[v.Parent]
		if here.heaviest == 0 {
			here.leaf = v.Node
		}
		if here.served || placed[v.Node] {
			parent.served = true
			continue
		}
		here.shortfall += 1 + int64(v.Cost) - int64(t.bound(root, v.Node))
		if parent.shortfall += here.shortfall; here.shortfall > parent.heaviest {
			parent.heaviest, parent.leaf = here.shortfall, here.leaf
		}
		if here.shortfall > worst.shortfall {
			worst = here
		}
	}
	return worst.leaf, nil
}

// sweep visits the nodes that start reaches, cheapest first.
func sweep(ctx context.Context, g *csr.Graph[int32], start int32, avoid func(int32) bool, visit func(search.Visit[int32, int32])) error {
	q := search.Query[int32, int32]{Starts: []int32{start}, Avoid: avoid, MaxCost: new(int32(math.MaxInt32)), MaxMemory: math.MaxInt64}
	for v, err := range search.New(g).Within(ctx, q) {
		if err != nil {
			return err
		}
		visit(v)
	}
	return nil
}
