package ch

import (
	"context"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// Options adjust [Build] and [Prepare]. A nil *Options is the same as the zero Options.
type Options struct {
	// Progress is told from time to time how many nodes have been ranked. It is called on
	// the goroutine that called Build or Prepare.
	Progress func(done, total int64)
}

// reporter returns the function that tells of progress toward ranking so many nodes.
func (o *Options) reporter(total int32) func(done int) {
	return func(done int) {
		if o != nil && o.Progress != nil {
			o.Progress(int64(done), int64(total))
		}
	}
}

// Build makes a hierarchy for the costs that g has (Geisberger, Sanders, Schultes and
// Delling, 2008). On a road network it takes about as long as a few hundred runs of UCS.
// Its work and its shortcuts are each bounded by a constant times the size of g.
//
// An edge that costs +Inf is impassable, and a negative one gives search.ErrBadCost.
func Build[N comparable, C search.Cost](ctx context.Context, g *adjacency.Graph[N, C], opts *Options) (*Hierarchy[N, C], error) {
	src, costs, err := newSource(ctx, g)
	if err != nil {
		return nil, err
	}
	rt, err := build(ctx, src.net, newMetric(num.ArithmeticOf[C](), costs, nil), opts)
	if err != nil {
		return nil, err
	}
	return &Hierarchy[N, C]{source: src, router: rt}, nil
}

func build(ctx context.Context, net *network, m metric, opts *Options) (*router, error) {
	c := newContractor(m.scale, net.nodeCount(), len(net.heads))
	err := net.eachEdge(ctx, func(edge, tail, head int32) {
		c.graph.connect(tail, neighbour{weight: m.weight(edge), node: head, arc: edge, hops: 1})
	})
	if err != nil {
		return nil, err
	}
	p, err := c.run(ctx, opts.reporter(net.nodeCount()))
	if err != nil {
		return nil, err
	}
	return assemble(ctx, net, m, p)
}
