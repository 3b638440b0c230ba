package main

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/heuristic"
)

func loadWords(a *app) (*problem[string, int], error) {
	edits := a.opts.puzzle.edits
	g, err := readText(a, a.opts.source, wordladder.Read, &wordladder.Options{Edits: edits, Limits: a.opts.limits})
	if err != nil {
		return nil, err
	}
	p := newNamedProblem(g, g.Nodes(), fmt.Sprintf("A dictionary of %d words", g.Len()))
	p.unweighted = true
	p.engines = engines[string, int]{"auto": ready(g.FindQuery)}
	p.guides["hamming"] = admissibleIf(!edits, heuristic.Hamming[string, int])
	return p, nil
}
