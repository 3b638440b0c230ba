package search

import (
	"errors"

	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// reasons is a set of reasons for not following a route.
type reasons uint8

const (
	tooDeep     reasons = 1 << iota // it has MaxDepth edges already
	tooDear                         // it would cost over MaxCost
	overflowing                     // its cost would not fit in its type
)

// errDepthBinds stops an engine that keeps one route to each node when it comes to MaxDepth.
// Its caller begins again with one that keeps more.
var errDepthBinds = errors.New("MaxDepth has cut a route off")

// cutoffs applies the limits on a route, and remembers where they cut one off. When
// a search runs out of nodes, that tells whether there is no path or a limit hid one.
type cutoffs[N comparable, C Cost] struct {
	task[N, C]
	saturates bool // whether a route that overflows goes on, at the largest cost

	happened reasons               // for any cutoff so far
	hiding   reasons               // for those that are known to hide a node
	bySlot   sparse.Array[reasons] // why routes to a slot, or for tooDeep from it, were cut off
	pending  []int32               // the slots in bySlot that are yet to be examined
	tracked  int                   // slots from here up may be reused, and so cannot be remembered
}

// A reacher knows which slots its search has reached.
type reacher interface {
	reached(slot int32) bool
}

func (c *cutoffs[N, C]) reset(t task[N, C], saturates bool) {
	c.task = t
	c.saturates = saturates
	c.happened = 0
	c.hiding = 0
	c.bySlot.Reset()
	c.pending = c.pending[:0]
	c.tracked = maxSlots
}

func (c *cutoffs[N, C]) bytes() int64 { return c.bySlot.Bytes() + memory.Of(c.pending) }

// follow returns the total cost after an edge from a slot that was reached at base,
// and whether the search may take the edge.
func (c *cutoffs[N, C]) follow(from int32, base C, e Edge[int32, C]) (total C, ok bool, err error) {
	if num.IsBad(e.Cost) {
		return 0, false, c.space.badEdge(from, e)
	}
	if num.IsInf(e.Cost) {
		return 0, false, nil
	}
	total, fits := num.Add(base, e.Cost)
	switch {
	case c.problem.limitsCost() && (!fits || total > c.problem.maxCost):
		c.note(e.To, tooDear)
	case !fits && !c.saturates:
		c.note(e.To, overflowing)
	default:
		return total, true, nil
	}
	return 0, false, nil
}

// admitsStart reports whether a route may begin at a start, given its cost.
func (c *cutoffs[N, C]) admitsStart(start Edge[int32, C]) bool {
	_, ok, _ := c.follow(none, 0, start) // set-up has refused a bad cost
	return ok
}

// atMaxDepth reports whether a route of the given depth must end at slot.
func (c *cutoffs[N, C]) atMaxDepth(slot int32, depth int) bool {
	if depth < c.problem.maxDepth {
		return false
	}
	c.note(slot, tooDeep)
	return true
}

// note records a cutoff.
func (c *cutoffs[N, C]) note(slot int32, why reasons) {
	c.happened |= why
	if int(slot) >= c.tracked {
		c.hiding |= why
		return
	}
	c.bySlot.Reserve(c.space.size())
	if c.bySlot.Items[slot] == 0 {
		c.bySlot.Claim(slot)
		c.pending = append(c.pending, slot)
	}
	c.bySlot.Items[slot] |= why
}

// verdict says why a search has run out of nodes. If every route that was cut off
// led to a node that it reached anyway, there is no path whatever the limits.
func (c *cutoffs[N, C]) verdict(search reacher) error {
	// Stopping at a limit is the point of a sweep; only overflow is news there.
	if c.problem.sweeps {
		if c.hidesByOverflow(search) {
			return ErrOverflow
		}
		return ErrNoPath
	}
	for len(c.pending) > 0 && c.hiding&tooDeep == 0 {
		last := len(c.pending) - 1
		if err := c.examine(c.pending[last], search); err != nil {
			return err
		}
		c.pending = c.pending[:last]
	}
	switch {
	case c.hiding&tooDeep != 0:
		return limitError(LimitDepth, c.problem.maxDepth)
	case c.hiding&tooDear != 0:
		return limitError(LimitCost, c.problem.maxCost)
	case c.hiding&overflowing != 0:
		return ErrOverflow
	}
	return ErrNoPath
}

// isVerdict reports whether an error from an engine is one that verdict gave. An error
// from a graph may match those too, but is always wrapped.
//
//nolint:errorlint
func isVerdict(err error) bool {
	if limit, ok := err.(*LimitError); ok {
		return limit.Limit == LimitDepth || limit.Limit == LimitCost
	}
	return err == ErrNoPath || err == ErrOverflow
}

// examine finds out whether the cutoffs at a slot hide a node.
func (c *cutoffs[N, C]) examine(slot int32, search reacher) error {
	why := c.bySlot.Items[slot]
	if !search.reached(slot) {
		c.hiding |= why
		return nil
	}
	if why&tooDeep == 0 {
		return nil
	}
	if err := c.monitor.poll(); err != nil {
		return err
	}
	edges, err := c.space.edges(slot)
	for _, e := range edges {
		if !num.IsInf(e.Cost) && !search.reached(e.To) {
			c.hiding |= tooDeep
		}
	}
	return err
}

// hidesByOverflow reports whether overflow, whatever the other limits did, kept the
// search from a node.
func (c *cutoffs[N, C]) hidesByOverflow(search reacher) bool {
	for _, slot := range c.pending {
		if c.bySlot.Items[slot]&overflowing != 0 && !search.reached(slot) {
			return true
		}
	}
	return c.hiding&overflowing != 0
}
