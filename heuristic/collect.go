package heuristic

import (
	"context"
	"fmt"
	"iter"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// A graphCopy is a copy of a graph while it is being made.
type graphCopy struct {
	ctx   context.Context
	admit func(nodes *intern.Index, edges int) error // returns an error if the copy has grown too large
	edges *csr.Graph
}

// check returns why the copy may not grow further, or nil.
func (c *graphCopy) check(nodes *intern.Index) error {
	nodes.GrowAhead(c.ctx)
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if nodes.Len() >= csr.MaxEdges || len(c.edges.Edges) >= csr.MaxEdges {
		return fmt.Errorf("%w: %d nodes or edges", graphs.ErrTooLarge, csr.MaxEdges)
	}
	return c.admit(nodes, len(c.edges.Edges))
}

// collect copies the graph g of the given nodes, less its impassable edges, unless ctx ends
// first. The table numbers the nodes in the order given. As the copy grows it tells admit
// its size, and stops if that returns an error.
func collect[N comparable, C search.Cost](
	ctx context.Context, g search.Graph[N, C], nodes iter.Seq[N], admit func(nodes *intern.Index, edges int) error,
) (*csr.Graph, *intern.Table[N], error) {
	if g == nil || nodes == nil {
		return nil, nil, fmt.Errorf("%w: the graph or its list of nodes is nil", search.ErrBadQuery)
	}
	c := graphCopy{ctx: ctx, admit: admit, edges: csr.WithRoom(0, 0)}
	table := new(intern.Table[N])
	for n := range nodes {
		if err := c.check(&table.Index); err != nil {
			return nil, nil, err
		}
		table.Add(&n)
	}
	c.edges = csr.WithRoom(table.Len(), 0)
	err := c.check(&table.Index)
	list := listerOf(g)
	var edges []search.Edge[N, C]
	for number := int32(0); err == nil && int(number) < table.Len(); number++ {
		from := table.Key(number)
		edges, err = list(edges[:0], from)
		if err != nil {
			return nil, nil, fmt.Errorf("listing the edges of %v: %w", from, err)
		}
		if err := addRow(c.edges, table, from, edges); err != nil {
			return nil, nil, err
		}
		err = c.check(&table.Index)
	}
	return c.edges, table, err
}

// listerOf returns the TryAppendEdges of g if a search would use it, and otherwise its
// AppendEdges in the same form.
func listerOf[N comparable, C search.Cost](g search.Graph[N, C]) func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error) {
	fallible, ok := g.(search.Fallible[N, C])
	if ok && optional.Believed(g, fallible.Self(), optional.TryAppendEdges) {
		return fallible.TryAppendEdges
	}
	return func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error) {
		return g.AppendEdges(dst, from), nil
	}
}

// addRow copies the edges of the next node.
func addRow[N comparable, C search.Cost](rows *csr.Graph, table *intern.Table[N], from N, edges []search.Edge[N, C]) error {
	for _, e := range edges {
		if num.IsBad(e.Cost) {
			return fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, e.To, e.Cost)
		}
		if num.IsInf(e.Cost) {
			continue
		}
		to, listed := table.Find(e.To)
		if !listed {
			return fmt.Errorf("%w: %v, a neighbour of %v, is not among the nodes", search.ErrBadNode, e.To, from)
		}
		rows.AddEdge(to, num.Widen(e.Cost+0)) // adding 0 turns -0 into 0
	}
	rows.EndRow()
	return nil
}
