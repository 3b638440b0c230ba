package adjacency

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/sparse"
	"github.com/pathfinder/pathfinder/search"
)

// roadFeatures are the features of a query that a roadSearch supports.
const roadFeatures = plain.Basic | plain.RecordEdges

// maxRun bounds how many nodes are passed in a row, as the road may lead the wrong way.
const maxRun = 16

// A roadSearch is A* that passes straight through the nodes at which there is only one way on,
// with neither an estimate nor a turn in the queue. Most nodes of a road network are such, and
// an estimate costs more than a step. That amounts to estimating them at 0, which is admissible,
// so the path is a cheapest one.
type roadSearch struct {
	roadQuery
	labels sparse.Array[label]
	open   pq.Calendar
	steps  []roadStep // a buffer for the path
}

// A roadQuery is the part of a roadSearch that belongs to one query.
type roadQuery struct {
	num.Arithmetic
	edges       *csr.Graph
	start, goal int32
	estimate    func(node int32) num.Wide
	meter       budget.Meter

	stats      search.Stats
	overflowed bool // whether a route was dropped as too dear for its type
}

// A label is the best route so far to a node.
type label struct {
	cost, estimate           num.Wide
	parent                   int32
	reached, estimated, open bool
}

// A roadStep is one node of a path.
type roadStep struct {
	node  int32
	edge  int32 // the index of the edge to it
	total num.Wide
}

// errUndecided says that only plain A* can tell whether overflow has hidden a path.
var errUndecided = errors.New("the road search cannot decide")

// A nanEstimate is the error for a node whose estimate is NaN.
type nanEstimate int32

func (nanEstimate) Error() string { return "an estimate is NaN" }

// findOnRoads answers a query of roadFeatures by the graph's own heuristic.
func findOnRoads[N comparable, C search.Cost](ctx context.Context, g *Graph[N, C], q *search.Query[N, C]) (search.Result[N, C], error) {
	road := roadQuery{Arithmetic: num.ArithmeticOf[C](), edges: &g.net.edges, meter: budget.New(ctx, q.MaxExpanded, q.MaxMemory)}
	road.start, _ = g.Number(q.Starts[0])
	road.goal, _ = g.Number(q.Goals[0])
	goal := g.Node(road.goal)
	road.estimate = func(node int32) num.Wide { return num.Widen(max(0, g.heuristic(g.Node(node), goal))) }

	var res search.Result[N, C]
	stats, err := searchRoads(road, func(path []roadStep) {
		res.Path = make([]N, len(path))
		res.Costs = make([]C, len(path))
		for i, step := range path {
			res.Path[i] = g.Node(step.node)
			res.Costs[i] = num.Narrow[C](step.total)
			if q.RecordEdges && i > 0 {
				res.Edges = append(res.Edges, int(step.edge))
			}
		}
		res.Cost = res.Costs[len(path)-1]
	})
	res.Stats = stats
	if errors.Is(err, errUndecided) {
		return plain.AStar(ctx, g, *q)
	}
	if node, isNaN := err.(nanEstimate); isNaN { //nolint:errorlint // it is never wrapped
		err = fmt.Errorf("%w: the estimate for %v is NaN", search.ErrBadCost, g.Node(int32(node)))
	}
	return res, err
}

var roadSearches = sync.Pool{New: func() any { return new(roadSearch) }}

// searchRoads answers a query in pooled memory, and shows found the path if there is one.
func searchRoads(q roadQuery, found func(path []roadStep)) (search.Stats, error) {
	s := roadSearches.Get().(*roadSearch)
	s.roadQuery = q
	s.labels.Reset()
	s.labels.Reserve(q.edges.Len())
	s.open.Reset()
	err := s.run()
	if err == nil {
		found(s.path())
	} else if s.overflowed && errors.Is(err, search.ErrNoPath) {
		err = errUndecided
	}
	stats := s.stats
	s.roadQuery = roadQuery{}
	roadSearches.Put(s)
	return stats, err
}

// run expands nodes until the goal is the best of those that are open.
func (s *roadSearch) run() error {
	s.relax(s.start, csr.Edge{To: s.start})
	if err := s.enqueue(s.start); err != nil {
		return err
	}
	for s.open.Len() > 0 {
		node := s.open.Pop().Value
		if node == s.goal {
			return nil
		}
		l := &s.labels.Items[node]
		if !l.open {
			continue
		}
		l.open = false
		s.stats.PeakMemory = max(s.stats.PeakMemory, s.labels.Bytes()+s.open.Bytes())
		if err := s.meter.Check(s.stats.Expanded, s.stats.PeakMemory); err != nil {
			return err
		}
		edges := s.edges.Out(node)
		s.stats.Expanded++
		s.stats.Generated += len(edges)
		for _, e := range edges {
			// Most edges improve nothing, and this test spares them the call.
			if to := &s.labels.Items[e.To]; to.reached && s.Plus(l.cost, e.Cost) >= to.cost {
				continue
			}
			if err := s.follow(node, e); err != nil {
				return err
			}
		}
	}
	return search.ErrNoPath
}

// follow goes along an edge and the road beyond it for as long as that improves routes, and
// opens the node at which there is a choice.
func (s *roadSearch) follow(from int32, e csr.Edge) error {
	for run := 0; s.relax(from, e); run++ {
		edges := s.edges.Out(e.To)
		next, isOnlyWay := wayOn(edges, from)
		if !isOnlyWay || e.To == s.goal || run == maxRun || s.stats.Expanded >= s.meter.MaxExpanded {
			return s.enqueue(e.To)
		}
		s.stats.Expanded++
		s.stats.Generated += len(edges)
		from = e.To
		e = next
	}
	return nil
}

// wayOn returns the one edge of a node that matters to a route that came from another, if
// there is only one. Going straight back never improves a route.
func wayOn(edges []csr.Edge, from int32) (csr.Edge, bool) {
	switch {
	case len(edges) == 1, len(edges) == 2 && edges[1].To == from:
		return edges[0], true
	case len(edges) == 2 && edges[0].To == from:
		return edges[1], true
	}
	return csr.Edge{}, false
}

// relax takes the route that ends with an edge, and reports true, if that is the best so far.
func (s *roadSearch) relax(from int32, e csr.Edge) bool {
	cost, fits := s.Add(s.labels.Items[from].cost, e.Cost)
	l := &s.labels.Items[e.To]
	switch {
	case !fits:
		s.overflowed = s.overflowed || !s.IsInf(e.Cost)
		return false
	case !l.reached:
		s.labels.Claim(e.To)
		s.stats.Stored++
		l.reached = true
	case cost >= l.cost:
		return false
	}
	l.cost = cost
	l.parent = from
	return true
}

// enqueue opens a node, unless its estimate says that no path leads on from it.
func (s *roadSearch) enqueue(node int32) error {
	l := &s.labels.Items[node]
	if !l.estimated {
		l.estimate = s.estimate(node)
		l.estimated = true
	}
	if s.IsNaN(l.estimate) {
		return nanEstimate(node)
	}
	if !s.IsInf(l.estimate) {
		total, _ := s.Add(l.cost, l.estimate)
		s.open.Push(pq.Item[int32]{Key: uint64(total), Tie: s.ShortKey(l.estimate), Value: node})
		l.open = true
	}
	return nil
}

// path returns the route to the goal, by the first cheapest of any parallel edges.
func (s *roadSearch) path() []roadStep {
	path := s.steps[:0]
	path = append(path, roadStep{node: s.goal})
	for node := s.goal; node != s.start; {
		node = s.labels.Items[node].parent
		path = append(path, roadStep{node: node})
	}
	slices.Reverse(path)
	s.steps = path
	for i := 1; i < len(path); i++ {
		edges := s.edges.Out(path[i-1].node)
		cheapest := -1
		for index, e := range edges {
			if e.To == path[i].node && (cheapest < 0 || s.Less(e.Cost, edges[cheapest].Cost)) {
				cheapest = index
			}
		}
		path[i].edge = int32(cheapest)
		path[i].total = s.Plus(path[i-1].total, edges[cheapest].Cost)
	}
	return path
}
