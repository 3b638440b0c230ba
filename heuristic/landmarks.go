package heuristic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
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
// Nodes must list all of g. A count of 0 means 16 landmarks. Each takes two runs
// of UCS to prepare, two costs of memory per node, and O(1) per estimate.
func Landmarks[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], count int) (search.Heuristic[N, C], error) {
	if count < 0 {
		return nil, fmt.Errorf("%w: %d landmarks", search.ErrBadQuery, count)
	}
	edges, index, err := csr.Collect(g, nodes)
	if err != nil {
		return nil, err
	}
	t := landmarkTable[C]{count: min(cmp.Or(count, 16), edges.Len())}
	if err := t.fill(ctx, edges); err != nil {
		return nil, err
	}
	return func(from, goal N) C {
		i, known := index.Find(from)
		j, alsoKnown := index.Find(goal)
		if !known || !alsoKnown {
			return 0
		}
		return t.bound(i, j)
	}, nil
}

// A landmarkTable holds each node's costs from and to each landmark. Where there
// is no path it holds the largest C: capping costs so keeps every bound true.
type landmarkTable[C search.Cost] struct {
	count int
	costs [][2]C // a row per node
	slack C      // the most that rounding can have added to a bound
}

func (t *landmarkTable[C]) row(node int32) [][2]C { return t.costs[int(node)*t.count:][:t.count] }

func (t *landmarkTable[C]) bound(from, goal int32) C {
	here, there := t.row(from), t.row(goal)
	best := t.slack
	for k, h := range here {
		best = greater(best, greater(excess(there[k][0], h[0]), excess(h[1], there[k][1])))
	}
	return best - t.slack
}

// excess is a - b, or at most 0 if that is negative.
func excess[C search.Cost](a, b C) C {
	if C(0)-1 > 0 { // unsigned
		return a - min(a, b)
	}
	return a - b
}

// greater is max without its care for NaN, which is slow.
func greater[C search.Cost](a, b C) C {
	if b > a {
		return b
	}
	return a
}

// fill shares the landmarks among the strongly connected components by size, and
// puts each as far as can be from the earlier ones in its component.
func (t *landmarkTable[C]) fill(ctx context.Context, g *csr.Graph[C]) error {
	directions := [2]*csr.Graph[C]{g, g.Transpose()}
	component, components := g.Components()
	size, served := make([]int, components), make([]int, components)
	for _, c := range component {
		size[c]++
	}
	t.costs = make([][2]C, g.Len()*t.count)
	remoteness := slices.Repeat([]float64{math.Inf(1)}, g.Len())
	largest := num.Max[C]()
	for k := range t.count {
		neediest := int32(0)
		for c := range int32(components) {
			if size[c]/(served[c]+1) > size[neediest]/(served[neediest]+1) {
				neediest = c
			}
		}
		served[neediest]++
		landmark := int32(slices.Index(component, neediest))
		for n, c := range component {
			if c == neediest && remoteness[n] > remoteness[landmark] {
				landmark = int32(n)
			}
		}

		var costs [2][]C
		var errs [2]error
		parallel.For(2, func(d int) { costs[d], errs[d] = costsFrom(ctx, directions[d], landmark) })
		if err := cmp.Or(errs[:]...); err != nil {
			return err
		}
		for n := range int32(g.Len()) {
			pair := [2]C{costs[0][n], costs[1][n]}
			t.row(n)[k] = pair
			remoteness[n] = min(remoteness[n], float64(pair[0])+float64(pair[1]))
			for _, cost := range pair {
				if cost < largest { // each edge of a path can add half a unit in the last place
					t.slack = max(t.slack, num.FromFloat[C](float64(cost)*num.Epsilon[C]()*float64(g.Len())/2))
				}
			}
		}
	}
	return nil
}

func costsFrom[C search.Cost](ctx context.Context, g *csr.Graph[C], start int32) ([]C, error) {
	costs := slices.Repeat([]C{num.Max[C]()}, g.Len())
	for v, err := range search.New(g).Within(ctx, search.Query[int32, C]{Starts: []int32{start}, MaxMemory: math.MaxInt64}) {
		if err == nil {
			costs[v.Node] = v.Cost
		} else if !errors.Is(err, search.ErrOverflow) {
			return nil, err
		}
	}
	return costs, nil
}
