package main

import (
	"context"
	"fmt"
	"iter"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/search"
)

type (
	network   = adjacency.Graph[string, float64]
	hierarchy = ch.Hierarchy[string, float64]
)

// newNamedProblem returns the problem of a finite graph whose nodes are names.
func newNamedProblem[C search.Cost](g search.Graph[string, C], nodes iter.Seq[string], about string) *problem[string, C] {
	const examplesShown = 5
	var examples []string
	for n := range nodes {
		if len(g.AppendEdges(nil, n)) > 0 {
			examples = append(examples, n)
		}
		if len(examples) == examplesShown {
			break
		}
	}
	landmarks := kept(func(ctx context.Context) (search.Heuristic[string, C], error) {
		return heuristic.Landmarks(ctx, g, nodes, 0)
	})
	prepareLandmarks := func(ctx context.Context, _ *search.Query[string, C]) (search.Heuristic[string, C], error) {
		return landmarks(ctx)
	}
	return &problem[string, C]{
		graph:  g,
		guides: guides[string, C]{"landmarks": {prepare: prepareLandmarks}},
		notation: notation[string]{
			parse:    bothEnds(func(name string) (string, error) { return name, nil }),
			spell:    func(name string) string { return name },
			about:    about,
			examples: examples,
		},
	}
}

func loadNetwork(a *app) (*problem[string, float64], error) {
	flags := a.opts.network
	g, err := readFile(a, a.opts.source, adjacency.Read[float64], &adjacency.Options{
		Separator:   a.opts.table.separator,
		DecimalMark: a.opts.table.decimal,
		Header:      a.opts.table.header,
		Columns:     flags.columns,
		Undirected:  flags.undirected,
		Limits:      a.opts.limits,
	})
	if err != nil {
		return nil, err
	}
	guided := g
	if flags.coordinates != "" {
		places, err := readFile(a, flags.coordinates, adjacency.ReadCoordinates, &adjacency.Options{Limits: a.opts.limits})
		if err != nil {
			return nil, err
		}
		h, err := heuristic.GreatCircle(g, g.Nodes(), places)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flags.coordinates, err)
		}
		guided = g.WithHeuristic(h)
	}

	p := newNamedProblem(guided, g.Nodes(), fmt.Sprintf("A graph of %d nodes and %d edges", g.Len(), g.EdgeCount()))
	if flags.coordinates != "" {
		p.guides["greatcircle"] = admissible(guided.Estimate)
	}
	prepared := kept(func(ctx context.Context) (*hierarchy, error) {
		return readOrBuild(a, flags.hierarchy, g, ch.Read[string, float64], func() (*hierarchy, error) {
			return ch.Build(ctx, g, &ch.Options{Progress: a.progress.set})
		})
	})
	contracted := func(ctx context.Context, _ searchFlags, _ *search.Query[string, float64]) (finder[string, float64], error) {
		h, err := prepared(ctx)
		return h.FindQuery, err
	}
	p.engines = engines[string, float64]{"auto": ready(guided.FindQuery), "ch": contracted}
	if flags.hierarchy != "" {
		p.engines["auto"] = contracted
	}
	return p, nil
}
