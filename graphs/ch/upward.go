package ch

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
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

// A linkSorter sorts links into their lists by counting: first count each, then allocate, and then
// place each.
type linkSorter struct {
	next  []uint32 // after allocate, next[i+1] is where the next link of list i goes
	links []link
}

func newLinkSorter(ranks int32) *linkSorter {
	return &linkSorter{next: make([]uint32, 2*int(ranks)+2)}
}

func (s *linkSorter) count(list int) { s.next[list+2]++ }

func (s *linkSorter) allocate() {
	var total uint32
	for i, count := range s.next {
		total += count
		s.next[i] = total
	}
	s.links = make([]link, total)
}

func (s *linkSorter) place(list int, l link) {
	s.links[s.next[list+1]] = l
	s.next[list+1]++
}

func (s *linkSorter) graph(core int32) upwardGraph {
	return upwardGraph{first: s.next[:len(s.next)-1], links: s.links, core: core}
}

// newUpwardGraph links the ends of each arc that a search may follow.
func newUpwardGraph(ctx context.Context, ranks, core int32, arcs []arc) (upwardGraph, error) {
	mayFollow := func(from, to int32) bool { return to > from || to >= core && to != from }
	eachLink := func(visit func(list int, l link)) error {
		for i, a := range arcs {
			if err := budget.PollAt(ctx, i); err != nil {
				return err
			}
			if a.weight < infinite && mayFollow(a.tail, a.head) {
				visit(listOf(a.tail, forward), link{weight: a.weight, rank: a.head, arc: int32(i)})
			}
			if a.weight < infinite && mayFollow(a.head, a.tail) {
				visit(listOf(a.head, backward), link{weight: a.weight, rank: a.tail, arc: int32(i)})
			}
		}
		return nil
	}
	lists := newLinkSorter(ranks)
	if err := eachLink(func(list int, _ link) { lists.count(list) }); err != nil {
		return upwardGraph{}, err
	}
	lists.allocate()
	if err := eachLink(lists.place); err != nil {
		return upwardGraph{}, err
	}
	g := lists.graph(core)
	err := g.dropParallelLinks(ctx)
	return g, err
}

// dropParallelLinks keeps the first cheapest of each list's links to the same rank.
func (g *upwardGraph) dropParallelLinks(ctx context.Context) error {
	after := make([]uint32, len(g.first)/2) // by rank, the place after the last link kept to it
	kept := uint32(0)
	for list := range len(g.first) - 1 {
		if err := budget.PollAt(ctx, list); err != nil {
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
