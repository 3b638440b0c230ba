package grid

import (
	"fmt"
	"image"
	"strconv"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

var (
	errNoGrid        = fmt.Errorf("%w: a Finder or Field must come from a Grid", search.ErrBadQuery)
	errBusy          = fmt.Errorf("%w: called in the middle of another query", search.ErrBadQuery)
	errNotPaused     = fmt.Errorf("%w: no paused search to resume", search.ErrBadQuery)
	errNegativeLimit = fmt.Errorf("%w: a negative limit", search.ErrBadQuery)
)

// A rejection says why no path can start or end at a cell. It is put into words only when
// asked, so that making one takes no memory.
type rejection struct {
	reason reason
	size   image.Point // of the map, if offMap
	char   rune        // of the cell, if blocked
}

type reason uint8

const (
	offMap reason = iota
	blocked
	noRoom
	avoided
)

// rejectionOf returns why p is not open.
func (g *Grid) rejectionOf(p image.Point) rejection {
	switch {
	case !g.contains(p):
		return rejection{reason: offMap, size: g.Bounds().Size()}
	case g.footprint != nil:
		return rejection{reason: noRoom}
	}
	return rejection{reason: blocked, char: g.At(p)}
}

func (r rejection) Error() string {
	switch r.reason {
	case offMap:
		return fmt.Sprintf("off the map, which is %d wide and %d high", r.size.X, r.size.Y)
	case blocked:
		return fmt.Sprintf("blocked by %q", r.char)
	case noRoom:
		return "no room for a unit of this size"
	}
	return "the query avoids it"
}

// A badEnd is the error for a start or goal that is rejected, in the generic engines' words.
type badEnd struct {
	role string // "start" or "goal"
	at   image.Point
	why  rejection
}

func (e *badEnd) Error() string {
	return fmt.Sprintf("%v: %s %v: %v", search.ErrBadNode, e.role, e.at, e.why)
}

func (e *badEnd) Unwrap() error { return search.ErrBadNode }

// rejects reports whether a query with the given Avoid cannot start or end at p, and if
// so makes e say why.
func (e *badEnd) rejects(g *Grid, role string, p image.Point, avoid func(image.Point) bool) bool {
	switch {
	case !g.isOpen(p):
		*e = badEnd{role: role, at: p, why: g.rejectionOf(p)}
	case avoid != nil && avoid(p):
		*e = badEnd{role: role, at: p, why: rejection{reason: avoided}}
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
