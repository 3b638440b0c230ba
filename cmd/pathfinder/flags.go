package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// options is the command line.
type options struct {
	algorithms []string
	kind       kind
	source     string
	rest       []string // the arguments after source

	json, stats, trace, full, closest bool
	picture, heuristic                string
	depth                             *int
	maxCost                           *float64
	weight                            float64
	seed                              uint64
	timeout                           time.Duration
	maxExpanded                       int
	maxMemory                         int64
	limits                            graphs.Limits

	// These suit only some kinds.
	diagonal                                                   *grid.Diagonal
	terrain                                                    map[rune]float64
	threshold                                                  float64
	separator, decimal                                         rune
	header                                                     graphs.Header
	coordinates, hierarchy                                     string
	metric                                                     blocks.Metric
	undirected, edits, anySolution, corners, boards, waypoints bool
}

// flagNames turns the library's names for settings into the command's.
var flagNames = strings.NewReplacer(
	"(MaxExpanded)", "(-max-expanded)", "(MaxMemory)", "(-max-memory)", "(MaxDepth)", "(-depth)", "(MaxCost)", "(-max-cost)",
	"(MaxBytes)", "(-limit bytes=N)", "(MaxLine)", "(-limit line=N)", "(MaxCells)", "(-limit cells=N)",
	"(MaxNodes)", "(-limit nodes=N)", "(MaxPixels)", "(-limit pixels=N)", "(MaxBlocks)", "(-limit blocks=N)",
	"the corners spelling", "the corners spelling (-corners)", "the decimal mark", "the decimal mark (-decimal)",
	"there is a header", "there is a header (-header)", "there is no header", "there is no header (-header no)",
)

func (o *options) flags() *flag.FlagSet {
	f := flag.NewFlagSet("pathfinder", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.BoolVar(&o.json, "json", false, "print a line of JSON per query")
	f.BoolVar(&o.stats, "stats", false, "report nodes, peak memory and time by phase")
	f.BoolVar(&o.trace, "trace", false, "log each expansion")
	f.BoolVar(&o.full, "full", false, "print every step of a long path")
	f.BoolVar(&o.closest, "closest", false, "on failure, show the way to the nearest node reached")
	f.StringVar(&o.picture, "picture", "", "draw the search in `FILE`: .png, .gif or .dot")
	f.Func("heuristic", "guide the search by `NAME`; a wrong one lists the right ones", func(s string) error {
		o.heuristic = strings.ToLower(s)
		return nil
	})
	f.Func("depth", "allow paths of at most `N` edges", func(s string) error {
		n, err := strconv.Atoi(s)
		if o.depth = &n; n < 0 {
			o.depth = nil
		}
		return wanted(err == nil, "a whole number")
	})
	f.Func("max-cost", "allow paths that cost at most `C`", func(s string) error {
		o.maxCost = new(0.0)
		return parseAmount(s, o.maxCost)
	})
	f.Func("weight", "multiply the estimates of astar and idastar by `W`", func(s string) error {
		return wanted(parseAmount(s, &o.weight) == nil && o.weight > 0, "a positive number")
	})
	f.Uint64Var(&o.seed, "seed", 0, "seed the random walk and a shuffled board with `N`")
	f.DurationVar(&o.timeout, "timeout", 0, "stop a search after this `time`, such as 5s")
	f.IntVar(&o.maxExpanded, "max-expanded", 0, "stop a search after `N` expansions")
	f.Func("max-memory", "stop a search at this `size`, such as 200MiB (default 2GiB)", func(s string) error { return parseSize(s, &o.maxMemory) })
	f.Func("limit", "set a limit on input as `NAME=N`: bytes, line, cells, nodes, pixels or blocks", o.parseLimit)

	f.Func("diagonal", "grids: the diagonal `rule`: never, strict, loose or always", func(s string) error {
		o.diagonal = new(grid.Diagonal)
		return choose(o.diagonal, map[string]grid.Diagonal{"never": grid.Never, "strict": grid.Strict, "loose": grid.Loose, "always": grid.Always})(s)
	})
	f.Func("terrain", "grids: multiply the cost of a character as `C=N`; may be repeated", o.parseTerrain)
	f.Func("threshold", "grids: block the pixels darker than `T`, from 0 to 1 (default 0.5)", func(s string) error {
		return wanted(parseAmount(s, &o.threshold) == nil && o.threshold > 0 && o.threshold <= 1, "a number above 0 and at most 1")
	})
	f.BoolVar(&o.waypoints, "waypoints", false, "grids: also list the cells at which the path turns")
	f.Func("separator", "edge lists: the `character` between cells, or tab, comma, semicolon or space", choose(&o.separator, map[string]rune{
		"tab": '\t', "\t": '\t', `\t`: '\t', "comma": ',', ",": ',', "semicolon": ';', ";": ';', "space": ' ', " ": ' ', "|": '|', ":": ':',
	}))
	f.Func("decimal", "edge lists and height maps: the decimal `mark`: point or comma", choose(&o.decimal, map[string]rune{"point": '.', ".": '.', "comma": ',', ",": ','}))
	f.Func("header", "edge lists and height maps: whether there is a header: `yes|no`", choose(&o.header, map[string]graphs.Header{
		"yes": graphs.WithHeader, "no": graphs.WithoutHeader,
	}))
	f.BoolVar(&o.undirected, "undirected", false, "edge lists: each edge goes both ways")
	f.StringVar(&o.coordinates, "coordinates", "", "edge lists: guide the search by the latitudes and longitudes in `FILE`")
	f.StringVar(&o.hierarchy, "hierarchy", "", "edge lists: load the hierarchy for ch from `FILE`, or save it there if there is none")
	f.BoolVar(&o.edits, "edits", false, "WordLadder: a step may also insert or delete a letter")
	f.BoolVar(&o.boards, "boards", false, "NPuzzle and Blocks: draw the solution step by step")
	f.BoolVar(&o.anySolution, "any", false, "Blocks: find some solution quickly, not the shortest, in place of the one ALGORITHM")
	f.BoolVar(&o.corners, "corners", false, "Blocks: the files spell a block as row1 col1 row2 col2")
	f.Func("metric", "Blocks: what a `move` is: steps, slides or pieces", choose(&o.metric, map[string]blocks.Metric{
		"steps": blocks.Steps, "slides": blocks.Slides, "pieces": blocks.Pieces,
	}))
	return f
}

// parse reads the command line, on which flags may stand anywhere.
func (o *options) parse(args []string) error {
	f := o.flags()
	flags, words := separate(f, args)
	if err := f.Parse(flags); err != nil {
		return err
	}
	switch ext := strings.ToLower(filepath.Ext(o.picture)); {
	case len(words) < 3:
		return errors.New("want an algorithm, a kind and a source")
	case o.timeout < 0 || o.maxExpanded < 0:
		return errors.New("-timeout and -max-expanded cannot be negative")
	case o.picture != "" && ext != ".png" && ext != ".gif" && ext != ".dot":
		return errors.New("-picture wants a file name that ends in .png, .gif or .dot")
	}
	o.algorithms, o.source, o.rest = strings.Split(strings.ToLower(words[0]), ","), words[2], words[3:]
	for _, name := range o.algorithms {
		if !slices.Contains(algorithmNames, name) {
			return fmt.Errorf("unknown algorithm %q; choose from %s", name, strings.Join(algorithmNames, ", "))
		}
	}
	var err error
	if o.kind, err = findKind(words[1]); err != nil {
		return err
	}
	if !slices.Contains(o.kind.arguments, len(o.rest)) {
		return fmt.Errorf("wrong number of arguments for %s; an example is: %s", o.kind.name, o.kind.example)
	}
	f.Visit(func(set *flag.Flag) {
		special := slices.ContainsFunc(kinds(), func(k kind) bool { return slices.Contains(k.flags, set.Name) })
		if special && !slices.Contains(o.kind.flags, set.Name) {
			err = fmt.Errorf("-%s does not apply to %s", set.Name, o.kind.name)
		}
	})
	return err
}

// separate divides the arguments into the flags with their values, and the rest.
func separate(f *flag.FlagSet, args []string) (flags, words []string) {
	for i := 0; i < len(args); i++ {
		name, value, valued := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		first, _ := utf8.DecodeRuneInString(name)
		switch name = strings.ToLower(name); {
		case args[i] == "--":
			return flags, append(words, args[i+1:]...)
		case !strings.HasPrefix(args[i], "-") || !unicode.IsLetter(first): // such as -1:5
			words = append(words, args[i])
		case valued:
			flags = append(flags, "-"+name+"="+value)
		case takesValue(f.Lookup(name)) && i+1 < len(args):
			flags = append(flags, "-"+name, args[i+1])
			i++
		default:
			flags = append(flags, "-"+name)
		}
	}
	return flags, words
}

func takesValue(f *flag.Flag) bool {
	if f == nil {
		return false
	}
	_, isBool := f.Value.(interface{ IsBoolFlag() bool })
	return !isBool
}

func wanted(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("want " + what)
}

func choose[T any](target *T, choices map[string]T) func(string) error {
	return func(s string) error {
		v, ok := choices[strings.ToLower(s)]
		*target = v
		return wanted(ok, fmt.Sprintf("one of %q", slices.Sorted(maps.Keys(choices))))
	}
}

func parseAmount(s string, target *float64) (err error) {
	*target, err = strconv.ParseFloat(s, 64)
	return wanted(err == nil && *target >= 0 && !math.IsInf(*target, 0), "a number that is not negative")
}

func parseSize(s string, target *int64) error {
	digits := strings.TrimRightFunc(s, unicode.IsLetter)
	unit := map[string]float64{
		"": 1, "b": 1, "k": 1 << 10, "kib": 1 << 10, "kb": 1e3, "m": 1 << 20, "mib": 1 << 20, "mb": 1e6,
		"g": 1 << 30, "gib": 1 << 30, "gb": 1e9, "t": 1 << 40, "tib": 1 << 40, "tb": 1e12,
	}[strings.ToLower(s[len(digits):])]
	var n float64
	err := parseAmount(strings.TrimSpace(digits), &n)
	*target = int64(min(n*unit, 1<<62))
	return wanted(err == nil && unit > 0 && (*target > 0 || n == 0), "a size such as 200MiB")
}

func (o *options) parseLimit(s string) error {
	name, value, _ := strings.Cut(strings.ToLower(s), "=")
	l := &o.limits
	if name == "bytes" {
		return parseSize(value, &l.MaxBytes)
	}
	var target *int
	var n int64
	err := choose(&target, map[string]*int{
		"bytes": nil, "line": &l.MaxLine, "cells": &l.MaxCells, "nodes": &l.MaxNodes, "pixels": &l.MaxPixels, "blocks": &l.MaxBlocks,
	})(name)
	if err == nil {
		err = parseSize(value, &n)
		*target = int(min(n, math.MaxInt32))
	}
	return err
}

func (o *options) parseTerrain(s string) error {
	char, size := utf8.DecodeRuneInString(s)
	value, ok := strings.CutPrefix(s[size:], "=")
	cost, err := strconv.ParseFloat(value, 64)
	if o.terrain == nil {
		o.terrain = map[rune]float64{}
	}
	o.terrain[char] = cost
	return wanted(ok && err == nil && cost >= 0, "a character and a cost, such as S=3 or W=inf")
}
