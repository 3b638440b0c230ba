package searchtest

import (
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// own returns g if its Self says that its optional methods are its own, and otherwise nil.
func own[N comparable, C search.Cost](g search.Graph[N, C]) search.Graph[N, C] {
	if e, ok := g.(search.Extended[N, C]); ok && reflect.TypeOf(e.Self()) == reflect.TypeOf(g) {
		return g
	}
	return nil
}

// believed returns g as the optional interface I, if the engines would use that method of it.
// They pass over one that g inherits from a graph whose edges it has replaced.
func believed[I any, N comparable, C search.Cost](g search.Graph[N, C], method optional.Methods) (as I, ok bool) {
	if own(g) == nil || optional.Foreign(reflect.TypeOf(g))&method != 0 {
		return as, false
	}
	as, ok = g.(I)
	return as, ok
}

// respell returns nodes as a Numbered graph spells them, as the engines do with starts and goals.
func respell[N comparable, C search.Cost](g search.Graph[N, C], nodes []N) []N {
	nodes = slices.Clone(nodes)
	if numbered, ok := own(g).(search.Numbered[N, C]); ok {
		for i, n := range nodes {
			if number, ok := numbered.Number(n); ok && number >= 0 && int(number) < numbered.Len() {
				nodes[i] = numbered.Node(number)
			}
		}
	}
	return nodes
}

// checkOptional compares each optional interface with the plain edges.
func (c *checker[N, C]) checkOptional() {
	g := c.graph
	if own(g) != nil && !optional.IsSelf(g, g.(search.Extended[N, C]).Self()) {
		c.faultf("Self", "it returns another graph than its receiver, so the optional methods go unused")
	}
	if numbered, ok := believed[search.Numbered[N, C]](g, optional.NumberedEdges); ok {
		c.checkNumbered("Numbered", numbered)
	}
	if reversible, ok := believed[search.Reversible[N, C]](g, optional.Reverse); ok {
		c.checkReverse(reversible.Reverse())
	}
	if separator, ok := believed[search.Separator[N, C]](g, optional.Separated); ok {
		c.checkSeparator(separator)
	}
	if validator, ok := own(g).(search.Validator[N, C]); ok {
		c.checkValidator(validator)
	}
	if fallible, ok := believed[search.Fallible[N, C]](g, optional.TryAppendEdges); ok {
		c.checkFallible(fallible)
	}
}

func (c *checker[N, C]) checkSeparator(g search.Separator[N, C]) {
	for _, goal := range c.targets() {
		for v := range c.treeTo(goal).All() {
			if g.Separated(v.Node, goal) {
				c.faultf("Separator", "%v and %v are said to be separated, but a path of cost %v joins them", v.Node, goal, v.Cost)
			}
		}
	}
}

func (c *checker[N, C]) checkValidator(g search.Validator[N, C]) {
	for _, n := range c.nodes {
		if err := g.Validate(n); err != nil {
			c.faultf("Validator", "%v is in reach, but is refused: %w", n, err)
		}
	}
}

func (c *checker[N, C]) checkFallible(g search.Fallible[N, C]) {
	for _, n := range c.nodes {
		edges, err := g.TryAppendEdges(nil, n)
		if err != nil {
			c.faultf("Fallible", "the edges of %v: %w", n, err)
		} else if !slices.Equal(edges, c.edges[n]) {
			c.faultf("Fallible", "%v has the edges %v, but TryAppendEdges gives %v", n, c.edges[n], edges)
		}
	}
}

func (c *checker[N, C]) checkNumbered(kind string, g search.Numbered[N, C]) {
	inRange := func(number int32) bool { return number >= 0 && int(number) < g.Len() }
	for _, n := range c.nodes {
		number, ok := g.Number(n)
		if !ok {
			c.faultf(kind, "%v is in reach, but Number refuses it", n)
			return
		}
		if !inRange(number) || g.Node(number) != n {
			c.faultf(kind, "Number(%v) is %d, which Len and Node do not bear out", n, number)
			return
		}
	}
	for _, n := range c.nodes {
		number, _ := g.Number(n)
		plain, numbered := g.AppendEdges(nil, n), g.NumberedEdges(nil, number)
		if !slices.EqualFunc(plain, numbered, func(a search.Edge[N, C], b search.Edge[int32, C]) bool {
			to, _ := g.Number(a.To)
			return inRange(b.To) && to == b.To && a.Cost == b.Cost
		}) {
			c.faultf(kind, "%v has the edges %v, but NumberedEdges(%d) gives %v", n, plain, number, numbered)
		}
	}
}

func (c *checker[N, C]) checkReverse(reverse search.Graph[N, C]) {
	if reverse == nil {
		c.faultf("Reversible", "Reverse returns nil")
		return
	}
	mirrored := func(g, other search.Graph[N, C], where string) {
		listed := map[N][]search.Edge[N, C]{}
		for _, n := range c.nodes {
			for _, e := range g.AppendEdges(nil, n) {
				if _, known := listed[e.To]; !known {
					listed[e.To] = other.AppendEdges(nil, e.To)
				}
				if !num.IsInf(e.Cost) && !slices.Contains(listed[e.To], search.Edge[N, C]{To: n, Cost: e.Cost}) {
					c.faultf("Reversible", "the edge from %v to %v of cost %v in %s has no counterpart", n, e.To, e.Cost, where)
				}
			}
		}
	}
	mirrored(c.graph, reverse, "the graph")
	mirrored(reverse, c.graph, "its reverse")

	back, ok := believed[search.Numbered[N, C]](reverse, optional.NumberedEdges)
	if !ok {
		return
	}
	c.checkNumbered("Numbered reverse", back)
	if front, ok := c.graph.(search.Numbered[N, C]); ok {
		for _, n := range c.nodes {
			i, _ := front.Number(n)
			if j, _ := back.Number(n); i != j {
				c.faultf("Reversible", "%v has the number %d, but %d in the reverse", n, i, j)
			}
		}
	}
}
