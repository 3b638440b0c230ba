package replan

import (
	"context"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// A front is the space of one engine. It turns nodes into slots and costs into Wides, and back.
//
// Go compiles generic code again in each package that uses it, so a front does only what takes
// the types of nodes and costs.
type front[N comparable, C search.Cost] struct {
	view[N, C]
	engine solver
	table  intern.Table[N]

	start, goal N
	changed     []N // reported by the caller, and not yet taken by the engine
	path        []N // the nodes of the engine's last new path

	origin     int32 // the slot that the last estimate was from, as the next mostly is
	originNode N

	// Buffers for the edges of one node.
	listed   []search.Edge[N, C]
	numbered []search.Edge[int32, C]
	widened  []edge
}

// A view holds the methods of a graph that a planner may believe, by the rules given at
// search.Extended. Each of the optional ones may be nil.
type view[N comparable, C search.Cost] struct {
	sides     [2]side[N, C]         // by direction
	hashed    bool                  // whether slots come from the table, and are not the graph's numbers
	numbers   search.Numbered[N, C] // if hashed, only for other spellings of a node
	validator search.Validator[N, C]
	separator search.Separator[N, C]
	heuristic search.Heuristic[N, C]
}

// A side holds the ways to list the edges of a graph, or those of its reverse.
type side[N comparable, C search.Cost] struct {
	graph    search.Graph[N, C]
	fallible search.Fallible[N, C]
	numbered search.Numbered[N, C] // nil if it is fallible
}

func newView[N comparable, C search.Cost](g search.Reversible[N, C], h search.Heuristic[N, C]) (v view[N, C], err error) {
	if !optional.Believed[any](g, g.Self(), optional.Reverse) {
		return v, fmt.Errorf("%w: %T must declare its own Self and Reverse", search.ErrBadQuery, g)
	}
	foreign := optional.Foreign(reflect.TypeOf(g))
	if s, ok := g.(search.Signed[N, C]); ok && foreign&optional.CheckNonNegative == 0 {
		if err := s.CheckNonNegative(); err != nil {
			return v, err
		}
	}
	reverse := g.Reverse()
	if reverse == nil {
		return v, fmt.Errorf("%w: the reverse of the graph is nil", search.ErrBadQuery)
	}
	v.sides[forward] = newSide[N, C](g)
	v.sides[backward] = newSide(reverse)
	// A graph that is not edited in place may be built anew, with other numbers.
	_, isEditable := g.(search.Editable[N, C])
	v.hashed = !isEditable || v.sides[forward].numbered == nil || v.sides[backward].numbered == nil
	v.numbers, _ = g.(search.Numbered[N, C])
	v.validator, _ = g.(search.Validator[N, C])
	if foreign&optional.Separated == 0 {
		v.separator, _ = g.(search.Separator[N, C])
	}
	v.heuristic = h
	if own, ok := g.(search.Estimator[N, C]); ok && h == nil && foreign&optional.Estimate == 0 {
		v.heuristic = own.Estimate
	}
	return v, nil
}

func newSide[N comparable, C search.Cost](g search.Graph[N, C]) side[N, C] {
	s := side[N, C]{graph: g}
	if f, ok := g.(search.Fallible[N, C]); ok && optional.Believed[any](g, f.Self(), optional.TryAppendEdges) {
		s.fallible = f
	} else if n, ok := g.(search.Numbered[N, C]); ok && optional.Believed[any](g, n.Self(), optional.NumberedEdges) {
		s.numbered = n
	}
	return s
}

func (f *front[N, C]) node(slot int32) N {
	if f.hashed {
		return f.table.Key(slot)
	}
	return f.numbers.Node(slot)
}

func (f *front[N, C]) name(slot int32) any     { return f.node(slot) }
func (f *front[N, C]) price(cost num.Wide) any { return num.Narrow[C](cost) }

// slot returns the slot of a node that the caller named, or none if it is not in the graph.
func (f *front[N, C]) slot(n N) int32 {
	if f.numbers != nil {
		number, ok := f.numbers.Number(n)
		switch {
		case ok && f.hashed:
			n = f.numbers.Node(number) // as the graph's edges spell it
		case ok:
			return number
		case !f.hashed:
			return none
		}
	}
	if slot, seen := f.table.Find(n); seen {
		return slot
	}
	if f.validator != nil && f.validator.Validate(n) != nil {
		return none
	}
	return f.table.Add(new(n))
}

func (f *front[N, C]) ends() (slots [2]int32, err error) {
	roles := [2]string{"start", "goal"}
	for i, n := range [2]N{f.start, f.goal} {
		if f.validator != nil {
			if err := f.validator.Validate(n); err != nil {
				return slots, fmt.Errorf("%w: %s %v: %w", search.ErrBadNode, roles[i], n, err)
			}
		}
		slots[i] = f.slot(n)
		if slots[i] == none {
			return slots, fmt.Errorf("%w: %s %v: not in the graph", search.ErrBadNode, roles[i], n)
		}
	}
	return slots, nil
}

func (f *front[N, C]) nextChanged() (slot int32, ok bool) {
	if len(f.changed) == 0 {
		return none, false
	}
	slot = f.slot(f.changed[0])
	f.changed = f.changed[1:]
	return slot, true
}

func (f *front[N, C]) grow(ctx context.Context) (slots int, bytes int64) {
	if !f.hashed {
		return f.numbers.Len(), 0
	}
	f.table.Index.GrowAhead(ctx)
	return f.table.Len(), f.table.Index.Bytes()
}

func (f *front[N, C]) edges(d direction, slot int32) ([]edge, error) {
	if f.hashed {
		return f.hashedEdges(&f.sides[d], f.table.Key(slot))
	}
	edges := f.sides[d].numbered.NumberedEdges(f.numbered, slot)
	if len(edges) > cap(f.numbered) {
		// The result may be the graph's own storage, so it cannot be the next buffer.
		f.numbered = make([]search.Edge[int32, C], 0, 2*len(edges))
	}
	if unsafe.Sizeof(C(0)) == unsafe.Sizeof(num.Wide(0)) {
		// Sound because such a cost has the bits of its Wide, so both kinds of edge have one
		// layout, and the engine only reads them. docs/performance.md gives the gain.
		return unsafe.Slice((*edge)(unsafe.Pointer(unsafe.SliceData(edges))), len(edges)), nil
	}
	f.widened = f.widened[:0]
	for _, e := range edges {
		f.widened = append(f.widened, edge{to: e.To, cost: num.Widen(e.Cost)})
	}
	return f.widened, nil
}

func (f *front[N, C]) hashedEdges(s *side[N, C], n N) (edges []edge, err error) {
	if s.fallible == nil {
		f.listed = s.graph.AppendEdges(f.listed[:0], n)
	} else if f.listed, err = s.fallible.TryAppendEdges(f.listed[:0], n); err != nil {
		return nil, fmt.Errorf("listing the edges of %v: %w", n, err)
	}
	edges = f.widened[:0]
	for i := range f.listed {
		e := &f.listed[i]
		edges = append(edges, edge{to: f.table.Add(&e.To), cost: num.Widen(e.Cost)})
	}
	f.widened = edges
	return edges, nil
}

func (f *front[N, C]) estimate(from, to int32) num.Wide {
	if from != f.origin {
		f.origin = from
		f.originNode = f.node(from)
	}
	return num.Widen(f.heuristic(f.originNode, f.node(to)) + 0) // adding 0 turns -0 into 0
}

func (f *front[N, C]) separated(from, to int32) bool {
	return f.separator != nil && f.separator.Separated(f.node(from), f.node(to))
}

// result names the nodes of a path, and sums its costs from the start, as a forward search would.
func (f *front[N, C]) result(path []step, isNew bool) (search.Result[N, C], error) {
	if isNew {
		f.path = f.path[:0]
		for _, s := range path {
			f.path = append(f.path, f.node(s.slot))
		}
	}
	nodes := make([]N, len(path))
	copy(nodes, f.path[len(f.path)-len(path):])
	costs := make([]C, len(path))
	var total C
	for i := 1; i < len(path); i++ {
		total += num.Narrow[C](path[i].cost)
		if total < costs[i-1] || num.IsInf(total) {
			return search.Result[N, C]{}, fmt.Errorf("%w: at %v", search.ErrOverflow, nodes[i])
		}
		costs[i] = total
	}
	return search.Result[N, C]{Path: nodes, Costs: costs, Cost: total}, nil
}
