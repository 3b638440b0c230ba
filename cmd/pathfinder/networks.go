package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/search"
)

type network = adjacency.Graph[string, float64]

// named returns the problem of a finite graph whose nodes are names.
func named[C search.Cost](a *app, g search.Graph[string, C], nodes iter.Seq[string]) *problem[string, C] {
	p := &problem[string, C]{
		app: a, graph: g,
		parse: each(func(s string) (string, error) { return s, nil }),
		spell: func(s string) string { return s },
		heuristics: map[string]heuristicMaker[string, C]{
			"landmarks": keep[*search.Query[string, C]](func(ctx context.Context) (search.Heuristic[string, C], error) {
				return heuristic.Landmarks(ctx, g, nodes, 0)
			}),
		},
	}
	for n := range nodes {
		if len(p.some) == 5 {
			break
		} else if len(g.AppendEdges(nil, n)) > 0 {
			p.some = append(p.some, n)
		}
	}
	return p
}

func loadAdjacency(a *app) (*problem[string, float64], error) {
	opts := &adjacency.Options{Separator: a.separator, DecimalMark: a.decimal, Header: a.header, Undirected: a.undirected, Limits: a.limits}
	g, err := readFile(a, a.source, func(r io.Reader) (*network, error) { return adjacency.Read[float64](r, opts) })
	if err != nil {
		return nil, err
	}
	guided := g
	if a.coordinates != "" {
		h, err := readFile(a, a.coordinates, func(r io.Reader) (search.Heuristic[string, float64], error) {
			places, err := adjacency.ReadCoordinates(r, &adjacency.Options{Limits: a.limits})
			if err != nil {
				return nil, err
			}
			return heuristic.GreatCircle(g, g.Nodes(), places)
		})
		if err != nil {
			return nil, err
		}
		guided = g.WithHeuristic(h)
	}
	p := named(a, guided, g.Nodes())
	p.about = fmt.Sprintf("A graph of %d nodes and %d edges", g.Len(), g.EdgeCount())
	if a.coordinates != "" {
		p.heuristics["greatcircle"] = fixed(guided.Estimate)
	}
	p.special = map[string]finderMaker[string, float64]{
		"auto": ready(guided.FindQuery),
		"ch": keep[*search.Query[string, float64]](func(ctx context.Context) (finder[string, float64], error) {
			h, err := a.loadHierarchy(ctx, g)
			return h.FindQuery, err
		}),
	}
	if a.hierarchy != "" {
		p.special["auto"] = p.special["ch"]
	}
	return p, nil
}

// loadHierarchy never overwrites a file, as one that it cannot read may be something else.
func (a *app) loadHierarchy(ctx context.Context, g *network) (*ch.Hierarchy[string, float64], error) {
	if a.hierarchy != "" {
		h, err := readFile(a, a.hierarchy, func(r io.Reader) (*ch.Hierarchy[string, float64], error) { return ch.Read(r, g) })
		if !errors.Is(err, fs.ErrNotExist) {
			return h, err
		}
	}
	h, err := ch.Build(ctx, g, &ch.Options{Progress: a.progress.set})
	if err == nil && a.hierarchy != "" {
		err = h.Save(a.hierarchy)
	}
	return h, err
}

func loadWords(a *app) (*problem[string, int], error) {
	g, err := readFile(a, a.source, func(r io.Reader) (*wordladder.Graph, error) {
		return wordladder.Read(r, &wordladder.Options{Edits: a.edits, Limits: a.limits})
	})
	if err != nil {
		return nil, err
	}
	p := named(a, g, g.Nodes())
	p.about, p.unweighted = fmt.Sprintf("A dictionary of %d words", g.Len()), true
	p.heuristics["hamming"] = fixed(heuristic.Hamming[string, int])
	if a.edits {
		p.overestimates = []string{"hamming"}
	}
	p.special = map[string]finderMaker[string, int]{"auto": ready(g.FindQuery)}
	return p, nil
}
