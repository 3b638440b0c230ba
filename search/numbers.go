package search

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/engine"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
)

// WithNumbers makes a graph [Numbered], so that the searches of this package index arrays where they would
// hash nodes. Every node that an edge lists, even an impassable one, needs a number of its own from 0 to
// size-1, and node must be the inverse of number. It pays where the two take a few multiplications.
//
// A search that meets a number out of range fails with [ErrBadNode], and names the node. It does not notice
// if two nodes along the way share a number, and its path may then be false. searchtest.Check finds that.
//
// Numbers may go unused, but the arrays are reserved for them all. If those would not fit in
// [Query.MaxMemory] or its default, at about 15 bytes a number in each direction, the search hashes
// after all. A size that is negative or does not fit in an int32 makes every search fail with
// [ErrBadQuery], as does a nil argument.
//
// Every optional interface of g carries over, so apply this after [WithReverse]. The result then asserts
// to [Reversible]. It is as safe for concurrent use as g and the two functions.
//
// The result is also [Fallible]. A wrapper around it that wants its errors must be so too, as NumberedEdges
// can only leave out an edge whose number is out of range.
func WithNumbers[N comparable, C Cost](g Graph[N, C], size int, number func(N) int, node func(int) N) Numbered[N, C] {
	w := &numbering[N, C]{graph: g, inner: traitsOf(g), size: size, number: number, node: node}
	w.fault = checkNumbering(g != nil && number != nil && node != nil, size)
	if w.fault != nil {
		w.size = 0
	}
	if w.inner.reversible != nil {
		return &twoWayNumbering[N, C]{w}
	}
	return w
}

func checkNumbering(isComplete bool, size int) error {
	switch {
	case !isComplete:
		return fmt.Errorf("%w: WithNumbers needs a graph and two functions", ErrBadQuery)
	case size < 0 || size > math.MaxInt32:
		return fmt.Errorf("%w: WithNumbers takes a size from 0 to %d, not %d", ErrBadQuery, math.MaxInt32, size)
	}
	return nil
}

// arraysFit reports whether a search may index arrays of a size. They must fit in its limit whole, as a
// puzzle's moves scatter over them, and so touch far more pages than their records fill.
func arraysFit(size int, maxMemory int64, d engine.Direction) bool {
	bytes := int64(size) * bytesPerNumber
	if d == engine.Backward { // each direction has its own
		bytes *= 2
	}
	return bytes <= min(cmp.Or(maxMemory, memory.DefaultLimit), memory.DefaultLimit)
}

// A numbering has the methods of every optional interface but Reversible. Where its graph lacks one,
// it gives the safe answer, such as an estimate of 0.
type numbering[N comparable, C Cost] struct {
	graph  Graph[N, C]
	inner  traits[N, C]
	size   int
	number func(N) int
	node   func(int) N
	fault  error // what is wrong with those; then no node is valid
}

func (w *numbering[N, C]) traits() traits[N, C] {
	t := w.inner
	t.numbered = w
	t.speller = w
	t.numberer = w
	t.validator = w
	t.fallible = w
	return t
}

func (w *numbering[N, C]) Self() Graph[N, C]   { return w }
func (w *numbering[N, C]) Len() int            { return w.size }
func (w *numbering[N, C]) Node(number int32) N { return w.node(int(number)) }

func (w *numbering[N, C]) Number(n N) (int32, bool) {
	number, err := w.numberEnd(n)
	return number, err == nil
}

func (w *numbering[N, C]) Validate(n N) error {
	_, err := w.numberEnd(n)
	return err
}

// numberEnd returns the number of a start or goal. Such a node comes from outside, so it may well have
// the number of another: one past the end of a row is the first of the next.
func (w *numbering[N, C]) numberEnd(n N) (int32, error) {
	if w.fault != nil {
		return 0, w.fault
	}
	if w.inner.validator != nil {
		if err := w.inner.validator.Validate(n); err != nil {
			return 0, err
		}
	}
	if speller := w.inner.speller; speller != nil {
		if own, known := speller.Number(n); known {
			n = speller.Node(own)
		}
	}
	number := w.number(n)
	if !isInRange(number, w.size) {
		return 0, outOfRange(number, w.size)
	}
	if other := w.node(number); other != n {
		return 0, fmt.Errorf("its number, %d, is that of %v", number, other)
	}
	return int32(number), nil
}

func isInRange(number, size int) bool { return number >= 0 && number < size }

func outOfRange(number, size int) error {
	return fmt.Errorf("its number, %d, is out of range for a size of %d", number, size)
}

func badNeighbour(name string, number, size int) error {
	return fmt.Errorf("%w: %s: %w", ErrBadNode, name, outOfRange(number, size))
}

func (w *numbering[N, C]) AppendEdges(dst []Edge[N, C], from N) []Edge[N, C] {
	if w.graph == nil {
		return dst
	}
	return w.graph.AppendEdges(dst, from)
}

// tryInner is the TryAppendEdges of the inner graph.
func (w *numbering[N, C]) tryInner(dst []Edge[N, C], from N) ([]Edge[N, C], error) {
	if w.inner.fallible != nil {
		return w.inner.fallible.TryAppendEdges(dst, from)
	}
	return w.graph.AppendEdges(dst, from), nil
}

func (w *numbering[N, C]) TryAppendEdges(dst []Edge[N, C], from N) ([]Edge[N, C], error) {
	if w.fault != nil {
		return dst, w.fault
	}
	edges, err := w.tryInner(dst, from)
	if err != nil {
		return dst, err
	}
	for _, e := range edges[len(dst):] {
		if number := w.number(e.To); !isInRange(number, w.size) {
			return dst, badNeighbour(fmt.Sprint(e.To), number, w.size)
		}
	}
	return edges, nil
}

func (w *numbering[N, C]) NumberedEdges(scratch []Edge[int32, C], from int32) []Edge[int32, C] {
	for _, e := range w.graph.AppendEdges(nil, w.Node(from)) {
		if number := w.number(e.To); isInRange(number, w.size) {
			scratch = append(scratch, Edge[int32, C]{To: int32(number), Cost: e.Cost})
		}
	}
	return scratch
}

func (w *numbering[N, C]) list(s *side[N, C], from int32) ([]engine.Edge, error) {
	listed, err := w.tryInner(s.listed, w.Node(from))
	if err != nil {
		return nil, listingFailed(fmt.Sprint(w.Node(from)), err)
	}
	if len(listed) > len(s.slotted) {
		growBuffers(s, len(listed))
	}
	slotted := s.slotted[:len(listed)]
	for i := range listed {
		e := &listed[i]
		number := w.number(e.To)
		if !isInRange(number, w.size) {
			return nil, listingFailed(fmt.Sprint(w.Node(from)), badNeighbour(fmt.Sprint(e.To), number, w.size))
		}
		slotted[i] = engine.Edge{To: int32(number), Cost: num.Widen(e.Cost)}
	}
	return slotted, nil
}

func (w *numbering[N, C]) Estimate(from, goal N) C {
	if w.inner.estimator == nil {
		return 0
	}
	return w.inner.estimator.Estimate(from, goal)
}

func (w *numbering[N, C]) Separated(from, to N) bool {
	return w.inner.separator != nil && w.inner.separator.Separated(from, to)
}

func (w *numbering[N, C]) CheckNonNegative() error {
	if w.inner.signed == nil {
		return nil
	}
	return w.inner.signed.CheckNonNegative()
}

func (w *numbering[N, C]) Revision() uint64 {
	if w.inner.editable == nil {
		return 0
	}
	return w.inner.editable.Revision()
}

// A twoWayNumbering is the numbering of a Reversible graph.
type twoWayNumbering[N comparable, C Cost] struct{ *numbering[N, C] }

func (w *twoWayNumbering[N, C]) traits() traits[N, C] {
	t := w.numbering.traits()
	t.reversible = w
	return t
}

func (w *twoWayNumbering[N, C]) Self() Graph[N, C] { return w }

func (w *twoWayNumbering[N, C]) Reverse() Graph[N, C] {
	reverse := w.inner.reversible.Reverse()
	if reverse == nil {
		return nil
	}
	return WithNumbers(reverse, w.size, w.number, w.node)
}
