package engine

import (
	"errors"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
)

// This file declares what crosses between package search and the engines.

// Package search publishes and explains these errors.
var (
	ErrNoPath   = errors.New("no path")
	ErrLimit    = errors.New("search stopped at a limit")
	ErrBadCost  = errors.New("bad cost")
	ErrOverflow = errors.New("path cost overflows its type")
	ErrBadQuery = errors.New("bad query")
	ErrChanged  = errors.New("the graph was edited during the search")
)

// A Cost is one of the caller's costs in 64 bits.
type Cost = num.Wide

// An Edge leads to a slot.
type Edge = csr.Edge

// A Direction selects a graph or its reverse.
type Direction uint8

// The goals are the starts of a search that goes Backward.
const (
	Forward Direction = iota
	Backward
)

// A Front is all that knows the caller's nodes and callbacks. A slot is the graph's own number
// for a node if it has those, and otherwise one from a hash table. The ends of a query are its
// starts and then its goals.
type Front interface {
	// Open says how the graph gives its edges in a direction.
	Open(d Direction) (Layout, error)
	// IgnoreNumbers is Open for slots from the hash table. Those given before are void.
	IgnoreNumbers(d Direction) Layout
	// End returns the slot of an end, or why the graph or the query rejects it.
	End(end int) (int32, error)
	// Separated reports whether the graph knows that no path joins two ends.
	Separated(start, goal int) bool

	// Change applies Avoid and Reprice. It writes the edges that are left to kept, and the
	// index in edges of each to origins, and returns how many there are.
	Change(d Direction, from int32, edges, kept []Edge, origins []int32) int
	IsGoal(slot int32) bool
	Observe(Visit)

	// Forget takes back the hashed slots from size up. It gives those in keep new ones, in place.
	Forget(size int, keep []int32)
	// Pin remembers a slot's node as the one at an index of a path, and none beyond that.
	Pin(index int, slot int32)

	// Name and Amount put a node and a cost into words.
	Name(slot int32) string
	Amount(Cost) string
}

// A Layout says how a graph gives its edges.
type Layout struct {
	// Edges lists the edges of a slot, which are valid until the next call. Like Query.Estimate, it is
	// a function because calling a method of a generic type through an interface takes two calls.
	Edges func(from int32) ([]Edge, error)

	IsNumbered bool
	Numbers    int        // a bound above every number
	Rows       *csr.Graph // if not nil, the edges can be read from here
}

// A Query is search.Query with no nodes or callbacks, and what is known of the graph.
type Query struct {
	Starts, Goals int // how many
	StartCosts    []Cost

	HasIsGoal, HasObserver, HasAvoid, HasReprice bool

	// Estimate returns what the heuristic does, unchecked.
	Estimate func(slot int32) Cost
	// IsGuided is whether a search may be ordered by the estimates. If not, they can still
	// rank nodes for Closest.
	IsGuided bool
	// Aims is how many calls of the heuristic one estimate takes.
	Aims int

	Weight                     float64
	FIFO, Closest, RecordEdges bool
	Seed                       uint64
	Width                      int // of a beam

	LimitsDepth, LimitsCost bool
	MaxDepth                int
	MaxCost                 Cost
	MaxExpanded, TableSize  int
	MaxMemory               int64

	// Fault, if it is not empty, is what the front has found wrong with the query.
	Fault string

	// The graph's optional methods. The last two may be nil.
	IsSeparator bool
	Editable    interface{ Revision() uint64 }
	Signed      interface{ CheckNonNegative() error }
}

// A Result is what a search found. Its Path is valid until the Run is used again.
type Result struct {
	Path       []Step
	Stats      Stats
	LowerBound Cost
}

// Edges returns the index of each edge of the path.
func (r *Result) Edges() []int {
	edges := make([]int, len(r.Path)-1)
	for i, step := range r.Path[1:] {
		edges[i] = int(step.Edge)
	}
	return edges
}

// A Step is one node of a path.
type Step struct {
	Slot  int32 // or Pinned
	Edge  int32 // the index of the edge to it, among those of the node before
	Total Cost  // from the start
}

// Pinned stands for the node that [Front.Pin] was given for that index of the path.
const Pinned int32 = -2

// none stands for no slot or route, such as the parent of a start.
const none int32 = -1

// Stats is search.Stats.
type Stats struct {
	Expanded   int
	Generated  int
	Stored     int
	PeakMemory int64
}

// A Visit is a node as a search came to it. A start is its own parent.
type Visit struct {
	Node, Parent int32
	Cost         Cost
	Depth        int
}

// A NodeSet is the table in which an answer that outlives its Run keeps its nodes.
type NodeSet struct {
	Index *intern.Index
	Add   func(slot int32) (number int32)
}
