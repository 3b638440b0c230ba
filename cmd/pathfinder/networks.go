package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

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
	if a.opts.output.pictureFormat() == ".geojson" && flags.coordinates == "" {
		return nil, errors.New("a picture in GeoJSON needs -coordinates")
	}
	if flags.alternatives > 0 && a.opts.search.depth != nil {
		return nil, errors.New("-alternatives cannot keep to a -depth")
	}
	g, err := readText(a, a.opts.source, adjacency.Read[float64], &adjacency.Options{
		Separator:     a.opts.table.separator,
		DecimalMark:   a.opts.table.decimal,
		Header:        a.opts.table.header,
		Columns:       flags.columns,
		Undirected:    flags.undirected,
		Limits:        a.opts.limits,
		AllowNegative: slices.ContainsFunc(a.opts.algorithms, func(a algorithm) bool { return a.isSigned }),
	})
	if err != nil && flags.columns != [3]string{} {
		err = a.adviseOnEncoding(err)
	}
	if err != nil {
		return nil, err
	}
	p := newNamedProblem(g, g.Nodes(), fmt.Sprintf("A graph of %d nodes and %d edges", g.Len(), g.EdgeCount()))
	p.negative = g.CheckNonNegative()
	p.engines = engines[string, float64]{"auto": ready(g.FindQuery)}
	if flags.coordinates != "" {
		if err := addCoordinates(a, p, g); err != nil {
			return nil, err
		}
	}
	addHierarchy(a, p, g)
	return p, nil
}

// addCoordinates makes the distance over the globe the graph's own heuristic, and offers GeoJSON.
func addCoordinates(a *app, p *problem[string, float64], g *network) error {
	file := a.opts.network.coordinates
	places, err := readText(a, file, adjacency.ReadCoordinates, &adjacency.Options{Limits: a.opts.limits})
	if err != nil {
		return withoutTableFlags(err)
	}
	p.view.drawers = drawers[string, float64]{".geojson": geoJSONDrawer(places)}
	if p.negative != nil {
		return nil // No algorithm that can run has a use for a heuristic.
	}
	h, err := heuristic.GreatCircle(g, g.Nodes(), places)
	if err != nil {
		return a.adviseOnEncoding(fmt.Errorf("%s: %w", file, err))
	}
	guided := g.WithHeuristic(h)
	p.graph = guided
	p.engines["auto"] = ready(guided.FindQuery)
	p.guides["greatcircle"] = admissible(h)
	return nil
}

// addHierarchy offers ch and the alternatives, which share a hierarchy that is made at first need.
func addHierarchy(a *app, p *problem[string, float64], g *network) {
	file := a.opts.network.hierarchy
	prepared := kept(func(ctx context.Context) (*hierarchy, error) {
		return readOrBuild(a, file, g, ch.Read[string, float64], func() (*hierarchy, error) {
			return ch.Build(ctx, g, &ch.Options{Progress: a.progress.set})
		})
	})
	p.engines["ch"] = func(ctx context.Context, _ searchFlags, _ *search.Query[string, float64]) (finder[string, float64], error) {
		h, err := prepared(ctx)
		return h.FindQuery, err
	}
	if file != "" {
		p.engines["auto"] = p.engines["ch"]
	}
	p.routes = func(ctx context.Context, q search.Query[string, float64], most int) ([]search.Result[string, float64], error) {
		h, err := prepared(ctx)
		if err != nil {
			return nil, err
		}
		return h.Alternatives(ctx, q, &ch.AlternativeOptions{MaxRoutes: most})
	}
}
