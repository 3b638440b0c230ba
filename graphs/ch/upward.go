package ch

import (
	"context"
	"slices"
)

// A direction is that of a search: with the edges from the starts, or against them from
// the goals.
type direction uint8

const (
	forward direction = iota
	backward
)

func (d direction) opposite() direction { return d ^ 1 }

// An upwardGraph lists, for each rank and direction, the arcs that a search may follow:
// those that lead to a higher rank, or stay within the core.
type upwardGraph struct {
	first []uint32 // list i is links[first[i]:first[i+1]]
	links []link
	core  int32 // the first rank of the core
}

// A link is an arc as one of its ends sees it.
type link struct {
	weight weight
	rank   int32 // of the other end
	arc    int32
}

// listOf numbers the lists so that the two of a rank are side by side in memory.
func listOf(rank int32, d direction) int { return 2*int(rank) + int(d) }

func (g *upwardGraph) at(rank int32, d direction) []link {
	list := listOf(rank, d)
	return g.links[g.first[list]:g.first[list+1]]
}

// arcBetween returns the arc that takes a search in the given direction from one rank to
// another, whether up or down. There must be one.
func (g *upwardGraph) arcBetween(from, to int32, d direction) int32 {
	if from > to {
		return g.arcBetween(to, from, d.opposite())
	}
	links := g.at(from, d)
	return links[slices.IndexFunc(links, func(l link) bool { return l.rank == to })].arc
}

// newUpwardGraph sorts arcs into lists by counting.
func newUpwardGraph(ctx context.Context, ranks, core int32, arcs []arc) (upwardGraph, error) {
	g := upwardGraph{core: core}
	// While the lists are filled, next[i+1] is where the next link of list i goes.
	next := make([]uint32, 2*int(ranks)+2)
	for i, a := range arcs {
		if err := poll(ctx, i); err != nil {
			return g, err
		}
		if g.admits(a.tail, a.head, a.weight) {
			next[listOf(a.tail, forward)+2]++
		}
		if g.admits(a.head, a.tail, a.weight) {
			next[listOf(a.head, backward)+2]++
		}
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	g.links = make([]link, next[len(next)-1])
	place := func(list int, l link) {
		g.links[next[list+1]] = l
		next[list+1]++
	}
	for i, a := range arcs {
		if err := poll(ctx, i); err != nil {
			return g, err
		}
		if g.admits(a.tail, a.head, a.weight) {
			place(listOf(a.tail, forward), link{weight: a.weight, rank: a.head, arc: int32(i)})
		}
		if g.admits(a.head, a.tail, a.weight) {
			place(listOf(a.head, backward), link{weight: a.weight, rank: a.tail, arc: int32(i)})
		}
	}
	g.first = next[:len(next)-1]
	err := g.dropParallelLinks(ctx)
	return g, err
}

// admits reports whether a search may go from one end of an arc to the other.
func (g *upwardGraph) admits(from, to int32, w weight) bool {
	return (to > from || to >= g.core && to != from) && w < infinite
}

// dropParallelLinks keeps the first cheapest of each list's links to the same rank.
func (g *upwardGraph) dropParallelLinks(ctx context.Context) error {
	after := make([]uint32, len(g.first)/2) // by rank, the place after the last link kept to it
	kept := uint32(0)
	for list := range len(g.first) - 1 {
		if err := poll(ctx, list); err != nil {
			return err
		}
		links := g.links[g.first[list]:g.first[list+1]]
		g.first[list] = kept
		for _, l := range links {
			if after[l.rank] <= g.first[list] {
				g.links[kept] = l
				kept++
				after[l.rank] = kept
			} else if rival := &g.links[after[l.rank]-1]; l.weight < rival.weight {
				*rival = l
			}
		}
	}
	g.first[len(g.first)-1] = kept
	g.links = g.links[:kept]
	return nil
}
