package adjacency

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/edgelist"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/search"
)

// A collector turns the text of an edge list into nodes and costs. It implements edgelist.Graph.
type collector[C search.Cost] struct {
	builder Builder[string, C]
}

func (c *collector[C]) AddNode(name string) { c.number(name) }

func (c *collector[C]) AddEdge(e edgelist.Edge, numbers *table.Numbers) error {
	cost := C(1)
	if e.Weight != "" {
		var err error
		cost, err = parseWeight[C](numbers, e.Line, e.Weight, c.builder.AllowNegative)
		if err != nil {
			return err
		}
	}
	c.builder.arcs = appendArcs(c.builder.arcs, c.number(e.From), c.number(e.To), num.Widen(cost), e.BothWays)
	return nil
}

func (c *collector[C]) Has(name string) bool {
	_, ok := c.builder.table().Find(names.Compose(name))
	return ok
}

func (c *collector[C]) Len() int { return c.builder.table().Len() }

// number returns the number of a node, which it adds if it is new. A new name is copied,
// so that it does not keep its whole line in memory.
func (c *collector[C]) number(name string) int32 {
	name = names.Compose(name)
	if number, known := c.builder.table().Find(name); known {
		return number
	}
	return c.builder.number(strings.Clone(name))
}

// wholeFloat matches a whole number as pandas or R may write it.
var wholeFloat = regexp.MustCompile(`^-?\d+(\.0+|(\.\d+)?[eE]\+\d+)$`)

// checkSpellings refuses two nodes that are one number, such as 2 and 2.0.
func (c *collector[C]) checkSpellings() error {
	for name := range intern.All(c.builder.table()) {
		if !strings.ContainsAny(name, ".+") || !wholeFloat.MatchString(name) {
			continue
		}
		number, _ := strconv.ParseFloat(name, 64)
		if twin := strconv.FormatFloat(number, 'f', 0, 64); c.Has(twin) {
			return input.Errorf("%q and %q could be one node; spell them alike, or if they are two, choose the columns (Columns)", twin, name)
		}
	}
	return nil
}

// appendArcs appends an arc, and if asked the one back, unless it is a self-loop.
func appendArcs(arcs []csr.Arc, from, to int32, cost num.Wide, bothWays bool) []csr.Arc {
	arcs = append(arcs, csr.Arc{From: from, To: to, Cost: cost})
	if bothWays && from != to {
		arcs = append(arcs, csr.Arc{From: to, To: from, Cost: cost})
	}
	return arcs
}
