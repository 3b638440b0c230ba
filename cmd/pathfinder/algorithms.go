package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// An algorithm is what the command knows of one, whatever the types of nodes and costs.
type algorithm struct {
	name     string
	alias    string // another name that is accepted
	about    string
	title    string // in a picture, if not the name
	promise  promise
	needs    string // what it asks of the input, if it does not fit all
	isRandom bool
	isSigned bool                     // whether it takes negative edges
	notice   func(searchFlags) string // what to tell the user before it runs, if anything
}

// A promise says when an algorithm's path is sure to be a cheapest one.
type promise int

const (
	never promise = iota
	ifUnweighted
	ifAdmissible // and the flags do not trade cost for speed
	ifBoundIsMet // by the cost, and the heuristic is admissible
	always
)

// An algorithmRow is an algorithm, and how to run it on any graph.
type algorithmRow[N comparable, C search.Cost] struct {
	algorithm
	// general returns nil if the algorithm does not fit. It is nil itself for one that only
	// some kinds offer, among their own engines.
	general func(*solver[N, C]) finder[N, C]
}

// algorithmTable is the one list of algorithms.
func algorithmTable[N comparable, C search.Cost]() []algorithmRow[N, C] {
	type searcher = search.Searcher[N, C]
	return []algorithmRow[N, C]{
		{
			algorithm{name: "random", about: "a random walk", isRandom: true, notice: seedNotice},
			method((*searcher).RandomWalk),
		}, {
			algorithm{name: "bfs", about: "breadth-first search", promise: ifUnweighted},
			method((*searcher).BFS),
		}, {
			algorithm{name: "dfs", about: "depth-first search"},
			method((*searcher).DFS),
		}, {
			algorithm{name: "dls", about: "depth-first search, as far as -depth", notice: depthNotice},
			method((*searcher).DepthLimited),
		}, {
			algorithm{name: "iddfs", about: "iterative deepening", promise: ifUnweighted},
			method((*searcher).IterativeDeepening),
		}, {
			algorithm{name: "ucs", alias: "dijkstra", about: "uniform-cost search, or Dijkstra's algorithm", promise: always},
			method((*searcher).UCS),
		}, {
			algorithm{name: "greedy", about: "greedy best-first search"},
			method((*searcher).Greedy),
		}, {
			algorithm{name: "astar", alias: "a*", about: "A*", title: "A*", promise: ifAdmissible},
			method((*searcher).AStar),
		}, {
			algorithm{name: "idastar", alias: "ida*", about: "iterative-deepening A*", title: "IDA*", promise: ifAdmissible},
			method((*searcher).IDAStar),
		}, {
			algorithm{name: "anytime", about: "ever cheaper paths, until the cheapest or a limit", promise: ifBoundIsMet},
			anytime[N, C],
		}, {
			algorithm{name: "beam", about: "beam search, which keeps -width nodes at each depth"},
			beam[N, C],
		}, {
			algorithm{
				name: "bellmanford", alias: "bellman-ford", about: "the Bellman-Ford algorithm, which takes negative weights",
				promise: always, needs: "a query without -closest", isSigned: true,
			},
			bellmanFord[N, C],
		}, {
			algorithm{name: "bidi", about: "a search from both ends", promise: always, needs: "a single goal"},
			bidirectional[N, C],
		}, {
			algorithm{name: "jps", about: "jump point search", promise: ifAdmissible, needs: "a grid of uniform cost"},
			nil,
		}, {
			algorithm{name: "ch", about: "a contraction hierarchy", promise: ifAdmissible, needs: "an explicit graph"},
			nil,
		}, {
			algorithm{name: "subgoal", about: "a map prepared with subgoals", promise: ifAdmissible, needs: "a grid"},
			nil,
		}, {
			automatic(),
			nil,
		},
	}
}

// automatic returns the algorithm that every kind offers.
func automatic() algorithm {
	return algorithm{name: "auto", about: "the fastest that is optimal; for Agents, a first plan", promise: ifAdmissible}
}

// algorithms returns the table without its engines, so any types of node and cost will do.
func algorithms() []algorithm {
	var all []algorithm
	for _, row := range algorithmTable[string, float64]() {
		all = append(all, row.algorithm)
	}
	return all
}

// findAlgorithms looks up names with commas between them.
func findAlgorithms(names string) ([]algorithm, error) {
	all := algorithms()
	var chosen []algorithm
	for name := range strings.SplitSeq(strings.ToLower(names), ",") {
		i := slices.IndexFunc(all, func(a algorithm) bool { return a.name == name || a.alias == name && name != "" })
		if i < 0 {
			return nil, fmt.Errorf("unknown algorithm %q; choose from %s", name, join(all, ", ", algorithm.String))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func (a algorithm) String() string { return a.name }

func seedNotice(flags searchFlags) string {
	return fmt.Sprintf("The random walk has seed %d; -seed %[1]d repeats it.", flags.seed)
}

func depthNotice(flags searchFlags) string {
	if flags.depth != nil {
		return ""
	}
	return "Note: without -depth, dls has no limit."
}
