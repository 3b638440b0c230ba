package ch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

func init() {
	numbered.Prepare = prepareNumbered
	numbered.Decode = decodeNumbered
}

// A numberedHierarchy is a [numbered.Hierarchy].
type numberedHierarchy struct {
	*numberedTopology
	router     *router
	arcLengths func(context.Context) ([]float64, error) // made for the first table
}

// A numberedTopology is what the hierarchies of one graph share.
type numberedTopology struct {
	net      *network
	lengths  []float64                                // by edge
	skeleton func(context.Context) (*skeleton, error) // made for the first costs that are not from a file
}

var errTooHeavy = fmt.Errorf("%w: the costs add up to too much", search.ErrOverflow)

func newNumberedTopology(g *numbered.Graph) *numberedTopology {
	net := &network{first: g.First, heads: g.Heads, origins: newOrigins(&g.Origins), workspaces: new(sync.Pool)}
	return &numberedTopology{net: net, lengths: g.Lengths}
}

func prepareNumbered(ctx context.Context, g *numbered.Graph, costs []float64, progress func(done, total int64)) (numbered.Hierarchy, error) {
	t := newNumberedTopology(g)
	t.skeleton = parallel.Once(func(ctx context.Context) (*skeleton, error) {
		return dissectNetwork(ctx, t.net, &Options{Progress: progress})
	})
	return t.WithCosts(ctx, costs)
}

func decodeNumbered(data []byte, g *numbered.Graph, costs []float64) (numbered.Hierarchy, error) {
	t := newNumberedTopology(g)
	d := decoder{numbering: numbering{net: t.net}, data: data}
	p := d.lastPlan()
	if err := d.finish(); err != nil {
		return nil, err
	}
	ranking := p.ranking
	t.skeleton = parallel.Once(func(ctx context.Context) (*skeleton, error) {
		shape, err := t.net.undirected(ctx)
		if err != nil {
			return nil, err
		}
		return newSkeleton(ctx, t.net, shape, ranking)
	})
	ctx := context.Background()
	m, _ := floatMetric(ctx, costs) // that context never ends
	rt, err := assembleWithoutRuns(ctx, t.net, m, p)
	if err != nil {
		return nil, err
	}
	return t.hierarchyOf(rt), nil
}

func floatMetric(ctx context.Context, costs []float64) (metric, error) {
	wide, closed := make([]num.Wide, len(costs)), make([]bool, len(costs))
	for edge, cost := range costs {
		if err := budget.PollAt(ctx, edge); err != nil {
			return metric{}, err
		}
		wide[edge] = num.Widen(cost)
		closed[edge] = math.IsInf(cost, 1)
	}
	return newMetric(num.ArithmeticOf[float64](), wide, closed), nil
}

func (t *numberedTopology) WithCosts(ctx context.Context, costs []float64) (numbered.Hierarchy, error) {
	sk, err := t.skeleton(ctx)
	if err != nil {
		return nil, err
	}
	m, err := floatMetric(ctx, costs)
	if err != nil {
		return nil, err
	}
	rt, err := customize(ctx, sk, m)
	if err != nil {
		return nil, err
	}
	return t.hierarchyOf(rt), nil
}

func (t *numberedTopology) hierarchyOf(rt *router) *numberedHierarchy {
	arcLengths := func(ctx context.Context) ([]float64, error) {
		lengths := append(make([]float64, 0, len(t.lengths)+len(rt.plan.shortcuts)), t.lengths...)
		for i, s := range rt.plan.shortcuts {
			if err := budget.PollAt(ctx, i); err != nil {
				return nil, err
			}
			lengths = append(lengths, lengths[s.first]+lengths[s.second])
		}
		return lengths, nil
	}
	return &numberedHierarchy{numberedTopology: t, router: rt, arcLengths: parallel.Once(arcLengths)}
}

func (h *numberedHierarchy) Encode() []byte {
	e := encoder{numbering: numbering{net: h.net}}
	e.putPlan(&h.router.plan)
	return e.data
}

func (h *numberedHierarchy) Cheapest(ctx context.Context, trip numbered.Query, buffer []int32) (numbered.Path, error) {
	s := borrow(h.router, budget.New(ctx, 0, 0))
	defer s.release()
	r, err := s.cheapestFor(trip)
	if err != nil {
		return numbered.Path{}, err
	}
	return pathOf(trip, r, buffer), nil
}

func (h *numberedHierarchy) Alternatives(ctx context.Context, trip numbered.Query, opts *numbered.AlternativeOptions, admit func(numbered.Path) bool) (paths []numbered.Path, err error) {
	options, err := (*AlternativeOptions)(opts).resolve()
	if err != nil || options.MaxRoutes == 1 {
		return nil, err
	}
	s := borrow(h.router, budget.New(ctx, 0, 0))
	defer s.release()
	if _, err := s.cheapestFor(trip); err != nil { // which leaves the route that the others must differ from
		return nil, err
	}
	s.restart()
	s.beginAt(trip.Starts, forward)
	s.beginAt(trip.Goals, backward)

	f := newViaFinder(s, options, math.MaxUint64)
	f.endsOf = func(r *route) []part {
		start, goal := cheapestAt(trip.Starts, r.start), cheapestAt(trip.Goals, r.goal())
		return []part{{road: start.Road, cost: start.Cost}, {road: goal.Road, cost: goal.Cost}}
	}
	f.admit = func(r *route) bool { return admit(pathOf(trip, r, nil)) }
	routes, err := f.run()
	for i := range routes {
		paths = append(paths, pathOf(trip, &routes[i], nil))
	}
	return paths, err
}

// beginAt adds some starts or goals.
func (s *workspace) beginAt(ends []numbered.End, d direction) {
	for _, end := range ends {
		s.begin(s.router.plan.ranks[end.Node], d, s.weightOf(num.Widen(end.Cost)))
	}
}

func (s *workspace) cheapestFor(trip numbered.Query) (*route, error) {
	s.beginAt(trip.Starts, forward)
	s.beginAt(trip.Goals, backward)
	r, err := s.cheapest()
	if errors.Is(err, errUndecided) {
		err = errTooHeavy
	}
	return r, err
}

// pathOf returns a route as a path, whose edges it puts in a buffer.
func pathOf(trip numbered.Query, r *route, buffer []int32) numbered.Path {
	edges := buffer[:0]
	for i := range r.steps {
		edges = append(edges, r.steps[i].edge)
	}
	return numbered.Path{Start: cheapestAt(trip.Starts, r.start), Goal: cheapestAt(trip.Goals, r.goal()), Edges: edges}
}

// cheapestAt returns the cheapest of the ends that are at a node.
func cheapestAt(ends []numbered.End, node int32) numbered.End {
	cheapest := numbered.End{Cost: math.Inf(1)}
	for _, end := range ends {
		if end.Node == node && end.Cost < cheapest.Cost {
			cheapest = end
		}
	}
	return cheapest
}
