package main

import (
	"encoding/json"
	"errors"

	"github.com/pathfinder/pathfinder/search"
)

// A jsonLine is one algorithm's answer to one query under -json.
type jsonLine struct {
	Algorithm    string      `json:"algorithm,omitzero"` // in a comparison
	Found        bool        `json:"found"`
	Error        string      `json:"error,omitzero"`
	Cost         json.Number `json:"cost,omitzero"`
	LowerBound   json.Number `json:"lowerBound,omitzero"`
	Optimal      *bool       `json:"optimal,omitzero"` // in a comparison
	Path         []string    `json:"path,omitzero"`
	Paths        [][]string  `json:"paths,omitzero"`
	Moves        [][4]int    `json:"moves,omitzero"`
	Count        string      `json:"count,omitzero"` // text, as it may have any number of digits
	Alternatives []jsonRoute `json:"alternatives,omitzero"`
	Seed         *uint64     `json:"seed,omitzero"`
	Expanded     int         `json:"expanded"`
	Generated    int         `json:"generated"`
	Seconds      float64     `json:"seconds"`
}

type jsonRoute struct {
	Cost json.Number `json:"cost"`
	Path []string    `json:"path"`
}

func (r *reporter[N, C]) printJSONLines(f findings[N, C]) {
	var alternatives []jsonRoute
	for _, route := range f.alternatives {
		alternatives = append(alternatives, jsonRoute{Cost: exact(route.Cost), Path: spellAll(route.Path, r.notation.spell)})
	}
	for _, o := range f.outcomes {
		line := r.jsonLine(o)
		line.Count = f.count
		line.Alternatives = alternatives
		if len(f.outcomes) > 1 && o.succeeded() {
			line.Optimal = f.least.isMetBy(o.Cost)
		}
		r.printJSON(line)
	}
}

func (r *reporter[N, C]) jsonLine(o outcome[N, C]) jsonLine {
	line := jsonLine{
		Found:     o.succeeded(),
		Error:     r.failure(o),
		Expanded:  o.Stats.Expanded,
		Generated: o.Stats.Generated,
		Seconds:   o.elapsed.Seconds(),
	}
	if len(r.opts.algorithms) > 1 {
		line.Algorithm = o.algorithm.name
	}
	if o.algorithm.isRandom {
		line.Seed = &o.query.Seed
	}
	if o.LowerBound > 0 {
		line.LowerBound = exact(o.LowerBound)
	}
	if !o.hasPath() {
		return line
	}
	line.Cost = exact(o.Cost)
	if r.view.encode != nil {
		r.view.encode(&line, o.Path)
	} else {
		line.Path = spellAll(o.Path, r.notation.spell)
	}
	return line
}

// failure words an outcome's error, if it has one.
func (r *reporter[N, C]) failure(o outcome[N, C]) string {
	switch {
	case o.succeeded():
		return ""
	case errors.Is(o.err, search.ErrNoPath):
		return "no path" + r.fromTo(o.query)
	}
	return explain(o.err)
}
