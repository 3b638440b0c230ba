package agents_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/agents"
)

// This file holds plain searches and a checker, which share no code with the package.

// stepFault returns what is wrong with one step of some agents, or "".
func stepFault[N comparable, C search.Cost](g search.Graph[N, C], from, to []N) string {
	before, after := map[N]int{}, map[N]int{}
	for i, node := range from {
		before[node] = i
	}
	for i, node := range to {
		if j, taken := after[node]; taken {
			return fmt.Sprintf("agents %d and %d meet at %v", j, i, node)
		}
		after[node] = i
		if j, taken := before[node]; taken && j != i && to[j] == from[i] {
			return fmt.Sprintf("agents %d and %d change places", i, j)
		}
		if !slices.Contains(movesFrom(g, from[i]), node) {
			return fmt.Sprintf("agent %d jumps from %v to %v", i, from[i], node)
		}
	}
	return ""
}

// movesFrom returns the nodes at which an agent can be one step later.
func movesFrom[N comparable, C search.Cost](g search.Graph[N, C], from N) []N {
	moves := []N{from}
	for _, e := range g.AppendEdges(nil, from) {
		if !math.IsInf(float64(e.Cost), 1) {
			moves = append(moves, e.To)
		}
	}
	return moves
}

// column returns where each agent is at a time.
func column[N any](paths [][]N, time int) (nodes []N) {
	for _, p := range paths {
		nodes = append(nodes, p[min(time, len(p)-1)])
	}
	return nodes
}

// firstFault returns the time of the first fault in some paths and what it is, or "".
func firstFault[N comparable, C search.Cost](g search.Graph[N, C], paths [][]N) (time int, fault string) {
	longest := 0
	for _, p := range paths {
		longest = max(longest, len(p))
	}
	for time := range longest {
		if fault := stepFault(g, column(paths, max(time-1, 0)), column(paths, time)); fault != "" {
			return time, fault
		}
	}
	return 0, ""
}

// wantLegal fails the test unless a plan keeps the rules and states its cost.
func wantLegal[N comparable, C search.Cost](t *testing.T, g search.Graph[N, C], all []agents.Agent[N], plan *agents.Plan[N]) {
	t.Helper()
	if len(plan.Paths) != len(all) {
		t.Fatalf("%d paths for %d agents", len(plan.Paths), len(all))
	}
	cost := 0
	for i, p := range plan.Paths {
		arrival := len(p) - 1
		if p[0] != all[i].Start || p[arrival] != all[i].Goal || arrival > 0 && p[arrival-1] == p[arrival] {
			t.Fatalf("%v has the path %v", all[i], p)
		}
		cost += arrival
	}
	if cost != plan.Cost || cost < plan.LowerBound {
		t.Fatalf("the paths cost %d, but the plan says %d and at least %d", cost, plan.Cost, plan.LowerBound)
	}
	if time, fault := firstFault(g, plan.Paths); fault != "" {
		t.Fatalf("at time %d, %s", time, fault)
	}
}

// A joint holds the nodes of a few agents in a small graph.
type joint [5]int

// successors returns every joint position that n agents can be in one step later.
func successors(g search.Graph[int, int], from joint, n int) []joint {
	all := []joint{from}
	for agent := range n {
		var longer []joint
		for _, to := range all {
			for _, to[agent] = range movesFrom(g, from[agent]) {
				clash := false
				for other := range agent {
					clash = clash || to[other] == to[agent] || to[other] == from[agent] && to[agent] == from[other]
				}
				if !clash {
					longer = append(longer, to)
				}
			}
		}
		all = longer
	}
	return all
}

// canReach reports whether n agents can get from one joint position to any that is wanted.
func canReach(g search.Graph[int, int], start joint, n int, wanted func(joint) bool) bool {
	seen := map[joint]bool{start: true}
	for queue := []joint{start}; len(queue) > 0; queue = queue[1:] {
		if wanted(queue[0]) {
			return true
		}
		for _, next := range successors(g, queue[0], n) {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

func isSolvable(g search.Graph[int, int], all []agents.Agent[int]) bool {
	var start, goal joint
	for i, a := range all {
		start[i], goal[i] = a.Start, a.Goal
	}
	return canReach(g, start, len(all), func(j joint) bool { return j == goal })
}

// earliestArrival returns when an agent can be at its goal for good among others, or -1. It
// follows the set of nodes that the agent can be at.
func earliestArrival(g search.Graph[int, int], nodes int, a agents.Agent[int], others [][]int) int {
	end := 0
	for _, p := range others {
		end = max(end, len(p))
	}
	isFreeFrom := func(time int) bool {
		for ; time <= end; time++ {
			if slices.Contains(column(others, time), a.Goal) {
				return false
			}
		}
		return true
	}
	at := []int{a.Start}
	for time := 0; time <= end+nodes; time++ {
		if slices.Contains(at, a.Goal) && isFreeFrom(time) {
			return time
		}
		var next []int
		for _, from := range at {
			for _, to := range movesFrom(g, from) {
				if !slices.Contains(next, to) && !meetsAny(others, from, to, time) {
					next = append(next, to)
				}
			}
		}
		at = next
	}
	return -1
}

// meetsAny reports whether a move that begins at a time collides with any of some paths.
func meetsAny(others [][]int, from, to, time int) bool {
	before, after := column(others, time), column(others, time+1)
	for i := range others {
		if after[i] == to || before[i] == to && after[i] == from {
			return true
		}
	}
	return false
}

// A tiny graph lists the neighbours of the nodes from 0 up.
type tiny [][]int

func (g tiny) AppendEdges(dst []search.Edge[int, int], from int) []search.Edge[int, int] {
	for _, to := range g[from] {
		dst = append(dst, search.Edge[int, int]{To: to, Cost: to})
	}
	return dst
}

// randomTiny returns a tree with a few more edges. With oneWay, some of its edges go one way, and
// there are loops and parallel edges.
func randomTiny(rng *rand.Rand, nodes int, oneWay bool) tiny {
	g := make(tiny, nodes)
	join := func(a, b int) {
		g[a] = append(g[a], b)
		if !oneWay || rng.IntN(4) > 0 {
			g[b] = append(g[b], a)
		}
	}
	for node := 1; node < nodes; node++ {
		join(node, max(node-1-rng.IntN(3), 0))
	}
	for range rng.IntN(4) {
		join(rng.IntN(nodes), rng.IntN(nodes))
	}
	return g
}

func randomAgents(rng *rand.Rand, nodes, n int) (all []agents.Agent[int]) {
	starts, goals := rng.Perm(nodes), rng.Perm(nodes)
	for i := range n {
		all = append(all, agents.Agent[int]{Start: starts[i], Goal: goals[i]})
	}
	return all
}

// trials returns how many seeds to try, which is fewer in a short run.
func trials(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}

type walker = agents.Agent[image.Point]

// drawn returns the grid of four moves that has some rows, with slashes between them.
func drawn(t *testing.T, rows string) *grid.Grid {
	return workload.FourMoves(t, strings.NewReader(strings.ReplaceAll(rows, "/", "\n")))
}

// walkers takes the x and y of a start and then of a goal, for each agent.
func walkers(ends ...int) (all []walker) {
	for e := range slices.Chunk(ends, 4) {
		all = append(all, walker{Start: image.Pt(e[0], e[1]), Goal: image.Pt(e[2], e[3])})
	}
	return all
}

// cluttered returns a map of 32 by 32 cells of which a quarter are blocked, with dead ends.
func cluttered(t *testing.T) *grid.Grid {
	return workload.FourMoves(t, strings.NewReader(workload.Map(32, 1)))
}

// wantError fails the test unless an error is of a kind, and has some words in it.
func wantError(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %v with %q", err, kind, words)
	}
}
