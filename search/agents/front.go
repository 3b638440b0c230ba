package agents

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// A front numbers a caller's nodes from 0, in order of first sight, and lists their edges in
// those numbers. The engines know nothing else, and so are compiled once.
type front[N comparable, C search.Cost] struct {
	graph search.Graph[N, C]

	// Each of these is nil unless the graph is such, by the rules given at search.Extended.
	validator search.Validator[N, C]
	fallible  search.Fallible[N, C]
	speller   search.Numbered[N, C] // only for other spellings of a node
	numbered  search.Numbered[N, C]

	nodes     []N             // by our number
	hashed    intern.Table[N] // gives our numbers, unless the graph is numbered
	renumbers renumbering     // gives them if it is

	// Buffers for the edges of one node.
	edges         []search.Edge[N, C]
	numberedEdges []search.Edge[int32, C]
}

func newFront[N comparable, C search.Cost](ctx context.Context, g search.Graph[N, C], opts *Options) (*front[N, C], *meter, error) {
	if g == nil {
		return nil, nil, fmt.Errorf("%w: the graph is nil", search.ErrBadQuery)
	}
	m, err := opts.meter(ctx)
	if err != nil {
		return nil, nil, err
	}
	f := &front[N, C]{graph: g}
	extended, ok := g.(search.Extended[N, C])
	if !ok || !optional.IsSelf(g, extended.Self()) {
		return f, m, nil
	}
	f.validator, _ = g.(search.Validator[N, C])
	f.speller, _ = g.(search.Numbered[N, C])
	foreign := optional.Foreign(reflect.TypeOf(g))
	if foreign&optional.TryAppendEdges == 0 {
		f.fallible, _ = g.(search.Fallible[N, C])
	}
	// A graph with very many numbers may have few that agents can reach.
	if f.speller != nil && f.fallible == nil && foreign&optional.NumberedEdges == 0 && int64(f.speller.Len()) <= m.MaxMemory/32 {
		f.numbered = f.speller
	}
	return f, m, nil
}

// add returns the number of a node that the caller has named, unless the graph refuses it.
func (f *front[N, C]) add(n N) (int32, error) {
	if f.validator != nil {
		if err := f.validator.Validate(n); err != nil {
			return none, fmt.Errorf("%w: %v: %w", search.ErrBadNode, n, err)
		}
	}
	if f.speller == nil {
		return f.addHashed(&n), nil
	}
	own, ok := f.speller.Number(n)
	if !ok {
		return none, fmt.Errorf("%w: %v is not in the graph", search.ErrBadNode, n)
	}
	if f.numbered != nil {
		return f.addNumbered(own), nil
	}
	n = f.speller.Node(own)
	return f.addHashed(&n), nil
}

func (f *front[N, C]) addHashed(n *N) int32 {
	node := f.hashed.Add(n)
	if int(node) == len(f.nodes) {
		f.nodes = append(f.nodes, *n)
	}
	return node
}

func (f *front[N, C]) addNumbered(own int32) int32 {
	node := f.renumbers.find(own)
	if node == none {
		node = f.renumbers.add(own)
		f.nodes = append(f.nodes, f.numbered.Node(own))
	}
	return node
}

// find returns the number of a node, or none if it has not been seen.
func (f *front[N, C]) find(n N) int32 {
	if f.speller != nil {
		own, ok := f.speller.Number(n)
		if !ok {
			return none
		}
		if f.numbered != nil {
			return f.renumbers.find(own)
		}
		n = f.speller.Node(own)
	}
	if node, ok := f.hashed.Find(n); ok {
		return node
	}
	return none
}

func (f *front[N, C]) appendNeighbours(dst []int32, node int32) ([]int32, error) {
	if f.numbered != nil {
		f.numberedEdges = slices.Grow(f.numberedEdges, 8)
		for _, e := range f.numbered.NumberedEdges(f.numberedEdges, f.renumbers.owns[node]) {
			if num.IsBad(e.Cost) {
				return nil, f.badCost(node, f.numbered.Node(e.To), e.Cost)
			}
			if !num.IsInf(e.Cost) {
				dst = append(dst, f.addNumbered(e.To))
			}
		}
		return dst, nil
	}
	var err error
	if f.fallible != nil {
		f.edges, err = f.fallible.TryAppendEdges(f.edges[:0], f.nodes[node])
	} else {
		f.edges = f.graph.AppendEdges(f.edges[:0], f.nodes[node])
	}
	if err != nil {
		return nil, fmt.Errorf("listing the edges of %v: %w", f.nodes[node], err)
	}
	for i, e := range f.edges {
		if num.IsBad(e.Cost) {
			return nil, f.badCost(node, e.To, e.Cost)
		}
		if !num.IsInf(e.Cost) {
			dst = append(dst, f.addHashed(&f.edges[i].To))
		}
	}
	return dst, nil
}

func (f *front[N, C]) badCost(from int32, to N, cost C) error {
	return fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, f.nodes[from], to, cost)
}

func (f *front[N, C]) all() []N               { return f.nodes }
func (f *front[N, C]) len() int               { return len(f.nodes) }
func (f *front[N, C]) name(node int32) string { return fmt.Sprint(f.nodes[node]) }

func (f *front[N, C]) grow(ctx context.Context) { f.hashed.Index.GrowAhead(ctx) }

func (f *front[N, C]) bytes() int64 {
	return memory.Of(f.nodes) + f.hashed.Index.Bytes() + f.renumbers.bytes()
}

// A renumbering maps a graph's own numbers, which may have gaps, to ours and back.
type renumbering struct {
	ours []int32 // by the graph's number: ours plus 1, or 0
	owns []int32 // by our number
}

func (r *renumbering) find(own int32) int32 {
	if int(own) >= len(r.ours) {
		return none
	}
	return r.ours[own] - 1
}

func (r *renumbering) add(own int32) int32 {
	r.ours = lengthen(r.ours, int(own)+1)
	r.owns = append(r.owns, own)
	r.ours[own] = int32(len(r.owns))
	return r.find(own)
}

func (r *renumbering) bytes() int64 { return 4 * int64(len(r.ours)+len(r.owns)) }
