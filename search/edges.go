package search

import (
	"fmt"
	"unsafe"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/intern"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// A side lists the edges of a graph, or of its reverse, for the engines.
type side[N comparable, C Cost] struct {
	sideGraph[N, C]

	// One of these is the Edges of its engine.Layout.
	listHashed, listNumbered func(from int32) ([]engine.Edge, error)

	// Buffers for the edges of one node. A graph may return storage of its own, so none of them
	// is ever replaced by what a graph has returned.
	listed           []Edge[N, C]
	scratch          []Edge[int32, C]
	slotted, widened []engine.Edge
}

// A sideGraph is the part of a side that belongs to one query.
type sideGraph[N comparable, C Cost] struct {
	graph    Graph[N, C]
	fallible edgeTrier[N, C]
	numbered Numbered[N, C] // nil if the table gives out the slots
	numberer numberer[N, C] // if not nil, it lists the edges in place of numbered
}

// maxNumbers is the most numbers that the engines keep flat arrays for. A graph
// with more is hashed, as its arrays might not fit in the address space.
const maxNumbers = int(memory.DefaultLimit / bytesPerNumber)

// bytesPerNumber is about what those arrays take.
const bytesPerNumber = 15

var (
	errOneWay     = fmt.Errorf("%w: a bidirectional search needs a Reversible graph", ErrBadQuery)
	errNoFarEnd   = fmt.Errorf("%w: a bidirectional search needs Goals, not IsGoal", ErrBadQuery)
	errNilReverse = fmt.Errorf("%w: the graph's reverse is nil", ErrBadQuery)
)

func (f *front[N, C]) Open(d engine.Direction) (engine.Layout, error) {
	s, t := &f.sides[d], &f.traits
	if d == engine.Backward {
		switch {
		case t.reversible == nil:
			return engine.Layout{}, errOneWay
		case f.query.IsGoal != nil:
			return engine.Layout{}, errNoFarEnd
		}
		s.graph = t.reversible.Reverse()
		if s.graph == nil {
			return engine.Layout{}, errNilReverse
		}
		t = new(traitsOf(s.graph))
	}
	s.fallible = t.fallible
	s.numberer = t.numberer
	var isHashed bool
	switch {
	case t.numbered == nil:
		isHashed = true
	case t.numberer != nil:
		isHashed = !arraysFit(t.numbered.Len(), f.query.MaxMemory, d)
	default: // NumberedEdges could not return the errors of a Fallible graph
		isHashed = t.fallible != nil || t.numbered.Len() > maxNumbers
	}
	if isHashed {
		return f.IgnoreNumbers(d), nil
	}
	s.numbered = t.numbered
	return engine.Layout{Edges: s.listNumbered, IsNumbered: true, Numbers: s.numbered.Len(), Rows: csr.HeldBy(s.numbered)}, nil
}

func (f *front[N, C]) IgnoreNumbers(d engine.Direction) engine.Layout {
	f.sides[d].numbered = nil
	return engine.Layout{Edges: f.sides[d].listHashed}
}

// numberedLister returns the function that lists the edges of a side that is Numbered.
//
//go:noinline
func numberedLister[N comparable, C Cost](s *side[N, C]) func(from int32) ([]engine.Edge, error) {
	return func(from int32) ([]engine.Edge, error) {
		if s.numberer != nil {
			return s.numberer.list(s, from)
		}
		edges := s.numbered.NumberedEdges(s.scratch, from)
		if len(edges) > cap(s.scratch) {
			s.scratch = make([]Edge[int32, C], 0, 2*len(edges))
		}
		if unsafe.Sizeof(C(0)) == unsafe.Sizeof(engine.Cost(0)) {
			// Sound because both kinds of edge are then an int32 and the same 64 bits, with no
			// pointers. docs/performance.md gives the gain over copying them.
			return *(*[]engine.Edge)(unsafe.Pointer(&edges)), nil
		}
		widened := s.widened[:0]
		for _, e := range edges {
			widened = append(widened, engine.Edge{To: e.To, Cost: num.Widen(e.Cost)})
		}
		if len(widened) > cap(s.widened) {
			s.widened = widened
		}
		return widened, nil
	}
}

// hashedLister returns the function that lists the edges of any other side, and finds a slot for each end.
//
//go:noinline
func hashedLister[N comparable, C Cost](f *front[N, C], s *side[N, C]) func(from int32) ([]engine.Edge, error) {
	return func(from int32) (_ []engine.Edge, err error) {
		table := &f.table
		var listed []Edge[N, C]
		if s.fallible == nil {
			listed = s.graph.AppendEdges(s.listed, table.Key(from))
		} else if listed, err = s.fallible.TryAppendEdges(s.listed, table.Key(from)); err != nil {
			return nil, listingFailed(f.Name(from), err)
		}
		if len(listed) > len(s.slotted) || len(listed) > engine.HugeExpansion {
			return hashManyEdges(f, s, listed)
		}
		slotted := s.slotted[:len(listed)]
		hashEdges(table, slotted, listed)
		return slotted, nil
	}
}

func listingFailed(name string, why error) error {
	return fmt.Errorf("listing the edges of %s: %w", name, why)
}

// growBuffers makes ample room in a side for so many edges.
func growBuffers[N comparable, C Cost](s *side[N, C], edges int) {
	s.slotted = make([]engine.Edge, 2*edges)
	s.listed = make([]Edge[N, C], 0, min(2*edges, engine.HugeExpansion))
}

// hashManyEdges is hashEdges for more edges than the buffers hold, or so many that the limits must be
// checked meanwhile.
func hashManyEdges[N comparable, C Cost](f *front[N, C], s *side[N, C], listed []Edge[N, C]) ([]engine.Edge, error) {
	const batch = 1 << 10
	for first := 0; first < len(listed); first += batch {
		if err := f.run.AdmitEdges(len(listed)); err != nil {
			return nil, err
		}
		if len(listed) > len(s.slotted) {
			growBuffers(s, len(listed))
		}
		hashEdges(&f.table, s.slotted[first:], listed[first:min(first+batch, len(listed))])
	}
	return s.slotted[:len(listed)], nil
}

// hashEdges writes the listed edges to dst, with slots for their ends. Hashing every end before adding
// any lets their cache misses overlap. Meanwhile dst holds the hashes.
func hashEdges[N comparable, C Cost](table *intern.Table[N], dst []engine.Edge, listed []Edge[N, C]) {
	table.Reserve(len(listed))
	dst = dst[:len(listed)]
	for i := range listed {
		hash := intern.Hash(&table.Index, &listed[i].To)
		table.Index.Prefetch(hash)
		dst[i] = engine.Edge{To: int32(hash), Cost: num.Widen(listed[i].Cost)}
	}
	for i := range listed {
		dst[i].To = table.AddHashed(&listed[i].To, uint32(dst[i].To))
	}
}

func (f *front[N, C]) Change(d engine.Direction, from int32, edges, kept []engine.Edge, origins []int32) int {
	avoid, reprice, numbered := f.query.Avoid, f.query.Reprice, f.sides[engine.Forward].numbered
	here := f.node(from)
	count := 0
	for i, e := range edges {
		var there N // f.node is written out, to save a call for each edge
		if numbered != nil {
			there = numbered.Node(e.To)
		} else {
			there = f.table.Key(e.To)
		}
		if avoid != nil && avoid(there) {
			continue
		}
		if reprice != nil {
			tail, head := here, there
			if d == engine.Backward {
				tail, head = there, here
			}
			cost, passable := reprice(tail, head, num.Narrow[C](e.Cost))
			if !passable {
				continue
			}
			e.Cost = num.Widen(cost)
		}
		kept[count] = e
		origins[count] = int32(i)
		count++
	}
	return count
}
