package gridsearch

import (
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// A Front is a world whose cells a public package knows as nodes of type N.
type Front[N comparable] interface {
	View() world.View
	Graph() search.Graph[N, float64]

	CellOf(N) world.Cell
	NodeOf(world.Cell) N
	// FillLine fills dst with the nodes that are one, two and more steps from a cell.
	FillLine(dst []N, from world.Cell, step image.Point)
	// Asking returns a function of cells that calls *avoid, as that is at the time. It spares each cell a call of NodeOf.
	Asking(avoid *func(N) bool) func(world.Cell) bool
}

// A query is the part of a search.Query that the engines read, in cells.
type query struct {
	features plain.Features

	Starts, Goals []world.Cell
	StartCosts    []float64
	settings
}

// settings are the fields of a query that hold no memory for the next one.
type settings struct {
	MaxCost     *float64
	Weight      float64
	MaxExpanded int
	MaxMemory   int64
	Closest     bool
	RecordEdges bool

	Avoid    func(world.Cell) bool
	Reprice  func(from, to world.Cell, cost float64) (float64, bool)
	Observer func(search.Visit[world.Cell, float64])
}

// startCost returns what the query has already paid at its ith start.
func (q *query) startCost(i int) float64 {
	if len(q.StartCosts) == 0 {
		return 0
	}
	return math.Abs(q.StartCosts[i]) // which turns -0 into 0
}

// A translator holds a query both in nodes and in cells. It keeps no slice or number of the caller's, who
// may reuse them while the search is paused.
type translator[N comparable] struct {
	front   Front[N]
	inNodes search.Query[N, float64] // but for its Starts and Goals
	inCells query

	maxCost  float64
	maxDepth int

	// These call the functions of inNodes. They are made once, as that allocates.
	avoid    func(world.Cell) bool
	reprice  func(from, to world.Cell, cost float64) (float64, bool)
	observer func(search.Visit[world.Cell, float64])
}

func (t *translator[N]) init(front Front[N]) {
	t.front = front
	t.avoid = front.Asking(&t.inNodes.Avoid)
	t.reprice = func(from, to world.Cell, cost float64) (float64, bool) {
		return t.inNodes.Reprice(t.front.NodeOf(from), t.front.NodeOf(to), cost)
	}
	t.observer = func(v search.Visit[world.Cell, float64]) {
		node, parent := t.front.NodeOf(v.Node), t.front.NodeOf(v.Parent)
		t.inNodes.Observer(search.Visit[N, float64]{Node: node, Parent: parent, Cost: v.Cost, Depth: v.Depth})
	}
}

// translate returns a query in cells, which is valid until the next call.
func (t *translator[N]) translate(q *search.Query[N, float64]) *query {
	c := &t.inCells
	c.features = plain.FeaturesOf(q)
	c.Starts = t.appendCells(c.Starts[:0], q.Starts)
	c.Goals = t.appendCells(c.Goals[:0], q.Goals)
	c.StartCosts = append(c.StartCosts[:0], q.StartCosts...)
	c.settings = settings{Weight: q.Weight, MaxExpanded: q.MaxExpanded, MaxMemory: q.MaxMemory, Closest: q.Closest, RecordEdges: q.RecordEdges}
	t.inNodes = *q
	t.inNodes.Starts = nil
	t.inNodes.Goals = nil
	t.inNodes.StartCosts = c.StartCosts
	if q.MaxCost != nil {
		t.maxCost = *q.MaxCost
		t.inNodes.MaxCost = &t.maxCost
		c.MaxCost = &t.maxCost
	}
	if q.MaxDepth != nil {
		t.maxDepth = *q.MaxDepth
		t.inNodes.MaxDepth = &t.maxDepth
	}
	if q.Avoid != nil {
		c.Avoid = t.avoid
	}
	if q.Reprice != nil {
		c.Reprice = t.reprice
	}
	if q.Observer != nil {
		c.Observer = t.observer
	}
	return c
}

func (t *translator[N]) appendCells(dst []world.Cell, nodes []N) []world.Cell {
	dst = slices.Grow(dst, len(nodes))
	for _, n := range nodes {
		dst = append(dst, t.front.CellOf(n))
	}
	return dst
}

// forGenericEngine returns the whole query in nodes.
func (t *translator[N]) forGenericEngine() search.Query[N, float64] {
	q := t.inNodes
	for _, c := range t.inCells.Starts {
		q.Starts = append(q.Starts, t.front.NodeOf(c))
	}
	for _, c := range t.inCells.Goals {
		q.Goals = append(q.Goals, t.front.NodeOf(c))
	}
	return q
}

// release drops every reference to the caller's values.
func (t *translator[N]) release() {
	t.front = nil
	t.inNodes = search.Query[N, float64]{}
}
