package replan

import (
	"fmt"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/optional"
	"github.com/pathfinder/pathfinder/search"
)

// A direction selects the edges that leave a node, or those that enter it.
type direction int

const (
	forward direction = iota
	backward
)

// A view holds the methods of a graph that a planner may believe, by the rules given at
// search.Extended. Each of the optional ones may be nil.
type view[N comparable, C search.Cost] struct {
	list      [2]func(dst []search.Edge[N, C], from N) ([]search.Edge[N, C], error) // by direction
	numbered  [2]search.Numbered[N, C]                                              // both or neither
	speller   search.Numbered[N, C]                                                 // for other spellings of a node
	edgesOnly search.Graph[N, C]                                                    // the graph without its optional methods
	validator search.Validator[N, C]
	separator search.Separator[N, C]
	heuristic search.Heuristic[N, C]
}

func newView[N comparable, C search.Cost](g search.Reversible[N, C], h search.Heuristic[N, C]) (view[N, C], error) {
	if _, ok := believed[search.Reversible[N, C], N, C](g, optional.Reverse); !ok {
		return view[N, C]{}, fmt.Errorf("%w: %T must declare its own Self and Reverse", search.ErrBadQuery, g)
	}
	if signed, ok := believed[search.Signed[N, C], N, C](g, optional.CheckNonNegative); ok {
		if err := signed.CheckNonNegative(); err != nil {
			return view[N, C]{}, err
		}
	}
	reverse := g.Reverse()
	if reverse == nil {
		return view[N, C]{}, fmt.Errorf("%w: the reverse of the graph is nil", search.ErrBadQuery)
	}
	v := view[N, C]{heuristic: h, edgesOnly: struct{ search.Graph[N, C] }{g}}
	v.list[forward] = csr.Lister[N, C](g)
	v.list[backward] = csr.Lister(reverse)
	v.speller, _ = g.(search.Numbered[N, C])
	v.validator, _ = g.(search.Validator[N, C])
	v.separator, _ = believed[search.Separator[N, C], N, C](g, optional.Separated)
	if own, ok := believed[search.Estimator[N, C], N, C](g, optional.Estimate); ok && h == nil {
		v.heuristic = own.Estimate
	}
	// A graph that is not edited in place may be built anew, with other numbers.
	if _, isEditable := g.(search.Editable[N, C]); isEditable {
		out, in := numbering[N, C](g), numbering(reverse)
		if out != nil && in != nil {
			v.numbered = [2]search.Numbered[N, C]{forward: out, backward: in}
		}
	}
	return v, nil
}

// believed returns g as the optional interface I, if it has that and the method describes g.
func believed[I search.Extended[N, C], N comparable, C search.Cost](g search.Graph[N, C], method optional.Methods) (I, bool) {
	extended, ok := g.(I)
	if !ok || !optional.Believed(g, extended.Self(), method) {
		var none I
		return none, false
	}
	return extended, true
}

// numbering returns g if its edges can be listed by number, or else nil.
func numbering[N comparable, C search.Cost](g search.Graph[N, C]) search.Numbered[N, C] {
	if _, canFail := believed[search.Fallible[N, C]](g, optional.TryAppendEdges); canFail {
		return nil
	}
	numbered, _ := believed[search.Numbered[N, C]](g, optional.NumberedEdges)
	return numbered
}

func (v *view[N, C]) isNumbered() bool { return v.numbered[forward] != nil }

// spell returns n as the graph's edges name it.
func (v *view[N, C]) spell(n N) N {
	if v.speller != nil {
		if number, ok := v.speller.Number(n); ok {
			return v.speller.Node(number)
		}
	}
	return n
}

// A space turns nodes into slots: the graph's own numbers, or else those of a hash table.
type space[N comparable, C search.Cost] struct {
	view[N, C]
	table  intern.Table[N]
	listed []search.Edge[N, C]
	slots  []search.Edge[int32, C]
}

// size returns a bound above every slot so far.
func (s *space[N, C]) size() int {
	if s.isNumbered() {
		return s.numbered[forward].Len()
	}
	return s.table.Len()
}

func (s *space[N, C]) node(slot int32) N {
	if s.isNumbered() {
		return s.numbered[forward].Node(slot)
	}
	return s.table.Key(slot)
}

// end returns the slot of a start or a goal, which role names.
func (s *space[N, C]) end(role string, n N) (int32, error) {
	if s.validator != nil {
		if err := s.validator.Validate(n); err != nil {
			return none, fmt.Errorf("%w: %s %v: %w", search.ErrBadNode, role, n, err)
		}
	}
	slot, ok := s.slot(n)
	if !ok {
		return none, fmt.Errorf("%w: %s %v: not in the graph", search.ErrBadNode, role, n)
	}
	return slot, nil
}

// slot returns the slot of a node that the caller named, or false if it is not in the graph.
func (s *space[N, C]) slot(n N) (int32, bool) {
	if s.isNumbered() {
		return s.numbered[forward].Number(n)
	}
	n = s.spell(n)
	if slot, seen := s.table.Find(n); seen {
		return slot, true
	}
	if s.validator != nil && s.validator.Validate(n) != nil {
		return none, false
	}
	return s.table.Add(&n), true
}

// edges lists the edges of a slot, and checks that no cost is negative or NaN. They are
// valid until the next call.
func (s *space[N, C]) edges(d direction, slot int32) (edges []search.Edge[int32, C], err error) {
	if numbered := s.numbered[d]; numbered != nil {
		edges = numbered.NumberedEdges(s.slots[:0], slot)
		if len(edges) > cap(s.slots) {
			// The result may be the graph's own storage, so it cannot be the next scratch.
			s.slots = make([]search.Edge[int32, C], 0, 2*len(edges))
		}
	} else if edges, err = s.hashedEdges(d, slot); err != nil {
		return nil, err
	}
	for _, e := range edges {
		if num.IsBad(e.Cost) {
			return nil, s.badEdge(d, slot, e)
		}
	}
	return edges, nil
}

func (s *space[N, C]) hashedEdges(d direction, slot int32) (edges []search.Edge[int32, C], err error) {
	n := s.table.Key(slot)
	s.listed, err = s.list[d](s.listed[:0], n)
	if err != nil {
		return nil, fmt.Errorf("listing the edges of %v: %w", n, err)
	}
	s.slots = s.slots[:0]
	for i := range s.listed {
		e := &s.listed[i]
		s.slots = append(s.slots, search.Edge[int32, C]{To: s.table.Add(&e.To), Cost: e.Cost})
	}
	return s.slots, nil
}

func (s *space[N, C]) badEdge(d direction, slot int32, e search.Edge[int32, C]) error {
	if d == backward {
		return csr.BadCost(s.node(e.To), s.node(slot), e.Cost)
	}
	return csr.BadCost(s.node(slot), s.node(e.To), e.Cost)
}
