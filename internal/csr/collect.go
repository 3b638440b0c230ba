package csr

import (
	"context"
	"fmt"
	"iter"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// Collect copies the graph g of the given nodes, less its impassable edges. The table
// numbers the nodes in the order given.
func Collect[N comparable, C search.Cost](g search.Graph[N, C], nodes iter.Seq[N]) (*Graph[C], *intern.Table[N], error) {
	return CollectContext(context.Background(), g, nodes, func(*intern.Table[N], int) error { return nil })
}

// CollectContext is [Collect], unless ctx ends first. As the copy grows it tells admit
// the nodes and the count of edges so far, and stops if that returns an error.
func CollectContext[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], admit func(nodes *intern.Table[N], edges int) error) (*Graph[C], *intern.Table[N], error) {
	if g == nil || nodes == nil {
		return nil, nil, fmt.Errorf("%w: the graph or its list of nodes is nil", search.ErrBadQuery)
	}
	c := collector[N, C]{ctx: ctx, admit: admit, list: Lister(g), index: new(intern.Table[N])}
	if err := c.addNodes(nodes); err != nil {
		return nil, nil, err
	}
	c.graph.First = make([]int32, 1, c.index.Len()+1)
	for from := range c.index.All() {
		if err := c.addEdges(from); err != nil {
			return nil, nil, err
		}
	}
	return &Graph[C]{First: c.graph.First, Edges: c.graph.Edges}, c.index, nil
}

// Lister returns the TryAppendEdges of g if a search would use it, and otherwise its
// AppendEdges in the same form.
func Lister[N comparable, C search.Cost](g search.Graph[N, C]) func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error) {
	fallible, ok := g.(search.Fallible[N, C])
	if ok && optional.Believed(g, fallible.Self(), optional.TryAppendEdges) {
		return fallible.TryAppendEdges
	}
	return func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error) {
		return g.AppendEdges(dst, from), nil
	}
}

// A collector holds a copy of a graph while it is being made.
type collector[N comparable, C search.Cost] struct {
	ctx   context.Context
	admit func(nodes *intern.Table[N], edges int) error
	list  func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error)

	index   *intern.Table[N]
	graph   Graph[C]
	scratch []search.Edge[N, C]
}

// check returns why the copy may not grow further, or nil.
func (c *collector[N, C]) check() error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if c.index.Len() >= MaxEdges || len(c.graph.Edges) >= MaxEdges {
		return fmt.Errorf("%w: %d nodes or edges", graphs.ErrTooLarge, MaxEdges)
	}
	return c.admit(c.index, len(c.graph.Edges))
}

func (c *collector[N, C]) addNodes(nodes iter.Seq[N]) error {
	for n := range nodes {
		c.index.GrowAhead(c.ctx)
		if err := c.check(); err != nil {
			return err
		}
		c.index.Add(&n)
	}
	return c.check()
}

// addEdges copies the edges of the next node.
func (c *collector[N, C]) addEdges(from N) (err error) {
	c.scratch, err = c.list(c.scratch[:0], from)
	if err != nil {
		return fmt.Errorf("listing the edges of %v: %w", from, err)
	}
	for _, e := range c.scratch {
		if num.IsBad(e.Cost) {
			return BadCost(from, e.To, e.Cost)
		}
		if num.IsInf(e.Cost) {
			continue
		}
		to, listed := c.index.Find(e.To)
		if !listed {
			return fmt.Errorf("%w: %v, a neighbour of %v, is not among the nodes", search.ErrBadNode, e.To, from)
		}
		c.graph.Edges = append(c.graph.Edges, search.Edge[int32, C]{To: to, Cost: e.Cost})
	}
	c.graph.First = append(c.graph.First, int32(len(c.graph.Edges)))
	return c.check()
}
