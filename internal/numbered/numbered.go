// Package numbered is how package roads uses the hierarchies of package ch: by the numbers of
// nodes and edges, from and to positions between nodes, and with a length beside each cost.
package numbered

import (
	"context"

	"github.com/pathfinder/pathfinder/internal/csr"
)

// A Graph is a turn graph, without its costs.
type Graph struct {
	First   []int32   // the edges of node i are First[i] to First[i+1]-1
	Heads   []int32   // by edge
	Lengths []float64 // by edge: its metres, which play no part in a search
	csr.Origins
}

// An End is one way between a position and a node.
type End struct {
	Node         int32
	Road         int32 // of which it takes a part, one way, as in Origins; or -1
	Cost, Length float64
}

// A Query has the ways to set off and to arrive.
type Query struct{ Starts, Goals []End }

// A Path answers a query.
type Path struct {
	Start, Goal End
	Edges       []int32
}

// AlternativeOptions are those of package ch.
type AlternativeOptions struct {
	MaxRoutes                               int
	MaxStretch, MaxOverlap, LocalOptimality float64
}

// A Hierarchy is a customized one, which any number of goroutines may use.
type Hierarchy interface {
	// WithCosts customizes it anew, with costs by edge.
	WithCosts(ctx context.Context, costs []float64) (Hierarchy, error)
	// Cheapest returns a cheapest path, whose edges it puts in a buffer.
	Cheapest(ctx context.Context, trip Query, buffer []int32) (Path, error)
	// Alternatives returns the paths after the cheapest, of those that admit accepts.
	Alternatives(ctx context.Context, trip Query, opts *AlternativeOptions, admit func(Path) bool) ([]Path, error)
	// Table calls put once for each start, from many goroutines, with the cost and the length of a
	// cheapest path to each goal. A cost of +Inf is no path. The slices are valid only during the call.
	Table(ctx context.Context, starts, goals [][]End, put func(row int, costs, lengths []float64)) error
	// Encode returns its ranks and shortcuts.
	Encode() []byte
}

// Package ch sets these, so that it need not export them.
var (
	// Prepare ranks the nodes of a graph, and customizes it with costs by edge.
	Prepare func(ctx context.Context, g *Graph, costs []float64, progress func(done, total int64)) (Hierarchy, error)
	// Decode returns a hierarchy, given what it encoded and what it was made from.
	Decode func(data []byte, g *Graph, costs []float64) (Hierarchy, error)
)
