package gridsearch

import (
	"fmt"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

var (
	errBusy          = fmt.Errorf("%w: called in the middle of another query", search.ErrBadQuery)
	errNotPaused     = fmt.Errorf("%w: no paused search to resume", search.ErrBadQuery)
	errNegativeLimit = fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
)

// A badEnd is the error for a start or goal that is rejected, in the generic engines' words. It is put into
// words only when asked, so that making one takes no memory.
type badEnd struct {
	role      string // "start" or "goal"
	at        world.Cell
	isFlat    bool // whether the world is
	isAvoided bool
	why       world.Rejection // otherwise
}

func (e *badEnd) Error() string {
	why := e.why.Error()
	if e.isAvoided {
		why = "the query avoids it"
	}
	return fmt.Sprintf("%v: %s %s: %s", search.ErrBadNode, e.role, nameOf(e.at, e.isFlat), why)
}

func nameOf(c world.Cell, isFlat bool) string {
	if isFlat {
		return c.At.String()
	}
	return world.Name(c.Floor, c.At)
}

func (e *badEnd) Unwrap() error { return search.ErrBadNode }

// rejects reports whether a query with the given Avoid cannot start or end at a cell, and if
// so makes e say why.
func (e *badEnd) rejects(v world.View, role string, c world.Cell, avoid func(world.Cell) bool) bool {
	switch {
	case !v.IsOpen(c):
		*e = badEnd{role: role, at: c, isFlat: v.IsFlat(), why: v.RejectionOf(c)}
	case avoid != nil && avoid(c):
		*e = badEnd{role: role, at: c, isFlat: v.IsFlat(), isAvoided: true}
	default:
		return false
	}
	return true
}

// limitErrors keeps the errors for the limits met so far, so that stopping at one again
// takes no memory.
type limitErrors map[limitValue]error

type limitValue struct {
	limit string
	value float64
}

func (known *limitErrors) get(limit string, value float64) error {
	const most = 4096
	key := limitValue{limit, value}
	if err, ok := (*known)[key]; ok {
		return err
	}
	if *known == nil || len(*known) == most {
		*known = limitErrors{}
	}
	amount := fmt.Sprint(value)
	if limit == budget.Expanded {
		amount = strconv.FormatFloat(value, 'f', 0, 64)
	}
	err := budget.Exceeded(limit, amount)
	(*known)[key] = err
	return err
}
