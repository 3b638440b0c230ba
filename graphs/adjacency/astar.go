package adjacency

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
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
type roadSearch[N comparable, C search.Cost] struct {
	graph  *Graph[N, C]
	labels sparse.Array[label[C]]
	open   pq.Calendar

	meter      budget.Meter
	stats      search.Stats
	goal       int32
	overflowed bool // whether a route was dropped as too dear for C
}

// A label is the best route so far to a node.
type label[C search.Cost] struct {
	cost, estimate           C
	parent                   int32
	reached, estimated, open bool
}

// aStar answers a query of roadFeatures by the graph's own heuristic.
func (g *Graph[N, C]) aStar(ctx context.Context, q *search.Query[N, C]) (search.Result[N, C], error) {
	start, _ := g.Number(q.Starts[0])
	goal, _ := g.Number(q.Goals[0])
	s := g.searches.Get().(*roadSearch[N, C])
	defer g.searches.Put(s)
	s.labels.Reset()
	s.labels.Reserve(g.Len())
	s.open.Reset()
	*s = roadSearch[N, C]{graph: g, labels: s.labels, open: s.open, goal: goal, meter: budget.New(ctx, q.MaxExpanded, q.MaxMemory)}

	var res search.Result[N, C]
	err := s.run(start)
	if err == nil {
		res = s.path(start, q.RecordEdges)
	}
	res.Stats = s.stats
	if s.overflowed && errors.Is(err, search.ErrNoPath) {
		return plain.AStar(ctx, g, *q) // which tells whether the overflow hid anything
	}
	return res, err
}

// run expands nodes until the goal is the best of those that are open.
func (s *roadSearch[N, C]) run(start int32) error {
	s.relax(start, search.Edge[int32, C]{To: start})
	if err := s.enqueue(start); err != nil {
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
		edges := s.graph.edges.Out(node)
		s.stats.Expanded++
		s.stats.Generated += len(edges)
		for _, e := range edges {
			// Most edges improve nothing, and this test spares them the call.
			if to := &s.labels.Items[e.To]; to.reached && l.cost+e.Cost >= to.cost {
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
func (s *roadSearch[N, C]) follow(from int32, e search.Edge[int32, C]) error {
	for run := 0; s.relax(from, e); run++ {
		edges := s.graph.edges.Out(e.To)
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
func wayOn[C search.Cost](edges []search.Edge[int32, C], from int32) (search.Edge[int32, C], bool) {
	switch {
	case len(edges) == 1, len(edges) == 2 && edges[1].To == from:
		return edges[0], true
	case len(edges) == 2 && edges[0].To == from:
		return edges[1], true
	}
	return search.Edge[int32, C]{}, false
}

// relax takes the route that ends with an edge, and reports true, if that is the best so far.
func (s *roadSearch[N, C]) relax(from int32, e search.Edge[int32, C]) bool {
	cost, fits := num.Add(s.labels.Items[from].cost, e.Cost)
	l := &s.labels.Items[e.To]
	switch {
	case !fits:
		s.overflowed = s.overflowed || !num.IsInf(e.Cost)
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
func (s *roadSearch[N, C]) enqueue(node int32) error {
	l := &s.labels.Items[node]
	if !l.estimated {
		l.estimate = max(0, s.graph.heuristic(s.graph.Node(node), s.graph.Node(s.goal)))
		l.estimated = true
	}
	if num.IsNaN(l.estimate) {
		return fmt.Errorf("%w: the estimate for %v is NaN", search.ErrBadCost, s.graph.Node(node))
	}
	if !num.IsInf(l.estimate) {
		total, _ := num.Add(l.cost, l.estimate)
		s.open.Push(pq.Item[int32]{Key: num.Key(total), Tie: num.ShortKey(l.estimate), Value: node})
		l.open = true
	}
	return nil
}

// path returns the route to the goal, by the first cheapest of any parallel edges.
func (s *roadSearch[N, C]) path(start int32, recordEdges bool) search.Result[N, C] {
	nodes := []int32{s.goal}
	for node := s.goal; node != start; {
		node = s.labels.Items[node].parent
		nodes = append(nodes, node)
	}
	slices.Reverse(nodes)

	res := search.Result[N, C]{Path: make([]N, len(nodes)), Costs: make([]C, len(nodes))}
	res.Path[0] = s.graph.Node(start)
	for i := 1; i < len(nodes); i++ {
		edges := s.graph.edges.Out(nodes[i-1])
		cheapest := -1
		for index, e := range edges {
			if e.To == nodes[i] && (cheapest < 0 || e.Cost < edges[cheapest].Cost) {
				cheapest = index
			}
		}
		res.Cost += edges[cheapest].Cost
		res.Costs[i] = res.Cost
		res.Path[i] = s.graph.Node(nodes[i])
		if recordEdges {
			res.Edges = append(res.Edges, cheapest)
		}
	}
	return res
}
