package engine

import (
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// reasons is a set of reasons for not following a route.
type reasons uint8

const (
	tooDeep     reasons = 1 << iota // it has MaxDepth edges already
	tooDear                         // it would cost over MaxCost
	overflowing                     // its cost would not fit in its type
)

// cutoffs applies the limits on a route, and remembers where they cut one off. When
// a search runs out of nodes, that tells whether there is no path or a limit hid one.
type cutoffs struct {
	task
	saturates bool // whether a route that overflows goes on, at the largest cost

	happened reasons               // for any cutoff so far
	hiding   reasons               // for those that are known to hide a node
	bySlot   sparse.Array[reasons] // why routes to a slot, or for tooDeep from it, were cut off
	pending  []int32               // the slots in bySlot that are yet to be examined
	tracked  int                   // slots from here up may be reused, and so cannot be remembered
	isFinal  bool                  // whether verdict has given one
}

// A reacher knows which slots its search has reached.
type reacher interface {
	reached(slot int32) bool
}

func (c *cutoffs) reset(t task, saturates bool) {
	c.task = t
	c.saturates = saturates
	c.happened = 0
	c.hiding = 0
	c.bySlot.Reset()
	c.pending = c.pending[:0]
	c.tracked = maxSlots
	c.isFinal = false
}

func (c *cutoffs) bytes() int64 { return c.bySlot.Bytes() + memory.Of(c.pending) }

// follow returns the total cost after an edge from a slot that was reached at base,
// and whether the search may take the edge.
func (c *cutoffs) follow(from int32, base Cost, e Edge) (total Cost, ok bool, err error) {
	if c.IsBad(e.Cost) {
		return 0, false, c.space.badEdge(from, e)
	}
	total, fits := c.Add(base, e.Cost)
	switch {
	case fits && total <= c.problem.MaxCost:
		return total, true, nil
	case c.IsInf(e.Cost):
	case c.problem.LimitsCost:
		c.note(e.To, tooDear)
	case c.saturates:
		return total, true, nil
	default:
		c.note(e.To, overflowing)
	}
	return 0, false, nil
}

// allows reports whether every edge up to the given cost, from a slot reached at base, gives a total
// below MaxCost. Such edges need not pass through follow.
func (c *cutoffs) allows(base, dearest Cost) bool {
	total := c.Plus(base, dearest)
	return max(total, dearest) < c.problem.MaxCost && total >= base
}

// admitsStart reports whether a route may begin at a start, given its cost.
func (c *cutoffs) admitsStart(start Edge) bool {
	_, ok, _ := c.follow(none, 0, start) // set-up has refused a bad cost
	return ok
}

// takeStarts removes the starts from a list one by one, and hands open each that is admitted. If the
// context interrupts it, it can go on from there.
func (c *cutoffs) takeStarts(starts *[]Edge, open func(start Edge) error) (err error) {
	for ; len(*starts) > 0 && err == nil; *starts = (*starts)[1:] {
		if start := (*starts)[0]; c.admitsStart(start) {
			err = open(start)
		}
		if err == nil {
			err = c.monitor.Poll()
		}
	}
	return err
}

// atMaxDepth reports whether a route of the given depth must end at slot.
func (c *cutoffs) atMaxDepth(slot int32, depth int) bool {
	if depth < c.problem.MaxDepth {
		return false
	}
	c.note(slot, tooDeep)
	return true
}

// note records a cutoff.
func (c *cutoffs) note(slot int32, why reasons) {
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
func (c *cutoffs) verdict(search reacher) error {
	for !c.problem.sweeps && len(c.pending) > 0 && c.hiding&tooDeep == 0 {
		last := len(c.pending) - 1
		if err := c.examine(c.pending[last], search); err != nil {
			return err
		}
		c.pending = c.pending[:last]
	}
	c.isFinal = true
	// Stopping at a limit is the point of a sweep; only overflow is news there.
	switch {
	case c.hiding&tooDeep != 0 && !c.problem.sweeps:
		return budget.Exceeded(budget.Depth, strconv.Itoa(c.problem.MaxDepth))
	case c.hiding&tooDear != 0 && !c.problem.sweeps:
		return budget.Exceeded(budget.Cost, c.problem.front.Amount(c.problem.MaxCost))
	case c.hidesByOverflow(search):
		return ErrOverflow
	}
	return ErrNoPath
}

// examine finds out whether the cutoffs at a slot hide a node.
func (c *cutoffs) examine(slot int32, search reacher) error {
	why := c.bySlot.Items[slot]
	if !search.reached(slot) {
		c.hiding |= why
		return nil
	}
	if why&tooDeep == 0 {
		return nil
	}
	if err := c.monitor.Poll(); err != nil {
		return err
	}
	edges, err := c.space.edges(slot)
	for _, e := range edges {
		if !c.IsInf(e.Cost) && !search.reached(e.To) {
			c.hiding |= tooDeep
		}
	}
	return err
}

// hidesByOverflow reports whether overflow, whatever the other limits did, kept the
// search from a node.
func (c *cutoffs) hidesByOverflow(search reacher) bool {
	for _, slot := range c.pending {
		if c.bySlot.Items[slot]&overflowing != 0 && !search.reached(slot) {
			return true
		}
	}
	return c.hiding&overflowing != 0
}
