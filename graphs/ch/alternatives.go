package ch

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// AlternativeOptions say which routes [Hierarchy.Alternatives] accepts. A field that is 0 takes
// its default, and a nil *AlternativeOptions takes them all.
//
// The detour of a route is the part of it that is not on the cheapest route.
type AlternativeOptions struct {
	// MaxRoutes limits the routes, the cheapest included. The default is 3.
	MaxRoutes int
	// MaxStretch limits the cost of a detour to so many times that of the part of the cheapest
	// route that it replaces. It thus bounds the cost of the whole route too. It is at least 1,
	// and the default is 1.25.
	MaxStretch float64
	// MaxOverlap limits the cost of the edges that a route shares with those before it, as a
	// fraction of the cost of the cheapest route's edges. It is at most 1, and the default is 0.8.
	MaxOverlap float64
	// LocalOptimality rules out pointless detours: any part of a route that costs no more than
	// this fraction of its detour is itself a cheapest path. It is at most 1, and the default
	// is 0.25.
	LocalOptimality float64
}

// resolve returns the options with their defaults filled in.
func (o *AlternativeOptions) resolve() (AlternativeOptions, error) {
	if o == nil {
		o = new(AlternativeOptions)
	}
	resolved := AlternativeOptions{
		MaxRoutes:       cmp.Or(o.MaxRoutes, 3),
		MaxStretch:      cmp.Or(o.MaxStretch, 1.25),
		MaxOverlap:      cmp.Or(o.MaxOverlap, 0.8),
		LocalOptimality: cmp.Or(o.LocalOptimality, 0.25),
	}
	var fault string
	switch {
	case resolved.MaxRoutes < 0:
		fault = "MaxRoutes is negative"
	case resolved.MaxStretch < 1 || num.IsNaN(resolved.MaxStretch) || num.IsInf(resolved.MaxStretch):
		fault = "MaxStretch is below 1 or not finite"
	case resolved.MaxOverlap > 1 || num.IsBad(resolved.MaxOverlap):
		fault = "MaxOverlap is not between 0 and 1"
	case resolved.LocalOptimality > 1 || num.IsBad(resolved.LocalOptimality):
		fault = "LocalOptimality is not between 0 and 1"
	default:
		return resolved, nil
	}
	return resolved, fmt.Errorf("%w: %s", search.ErrBadQuery, fault)
}

// Alternatives returns a cheapest route, and then in order of cost a few others that a driver
// might take: not much dearer, not much like the routes before them, and with no pointless detour
// or loop. Often there is only the first. With floating-point costs the order and the bounds of
// the options hold up to rounding. On the graph of an adjacency.TurnGraph they hold for the real
// roads and junctions.
//
// Each alternative is a cheapest path to some via node, and a cheapest path from there (Abraham,
// Delling, Goldberg and Werneck, 2013). The via nodes tried are those next to the cheapest route,
// and those above them in the hierarchy, so a route may be missed.
//
// The query may use the fields that [Hierarchy.FindQuery] serves with the shortcuts. Any other
// gives search.ErrBadQuery. MaxExpanded and MaxMemory apply to each of the searches made, and the
// first route's Stats are those of the search for it. If a limit or the context stops a later
// search, the routes so far come back with the error.
func (h *Hierarchy[N, C]) Alternatives(ctx context.Context, q search.Query[N, C], opts *AlternativeOptions) ([]search.Result[N, C], error) {
	if !isMade(h) {
		return nil, errUnmade
	}
	options, err := opts.resolve()
	if err != nil {
		return nil, err
	}
	if !plain.FeaturesOf(&q).Only(supported) {
		return nil, refuse(ctx, h, &q)
	}
	f := h.router.newFinder(ctx, q.MaxExpanded, q.MaxMemory)
	defer f.release()
	cheapest, err := find(ctx, h, f, &q)
	cheapest.Stats = f.work()
	if errors.Is(err, errUndecided) {
		// The cheapest route is at the very limit of MaxCost, of its type or of a weight.
		cheapest, err = findPlainly(ctx, h, &q)
		options.MaxRoutes = 1
	}
	if err != nil {
		return nil, err
	}
	routes := []search.Result[N, C]{cheapest}
	if options.MaxRoutes == 1 {
		return routes, nil
	}

	f.restart()
	if err := addEnds(ctx, h.source.graph, f, &q); err != nil {
		return routes, err
	}
	others, err := f.alternatives(options, limitOf(q.MaxCost))
	for i := range others {
		res := resultOf(h.source, &others[i], q.RecordEdges)
		res.Stats = f.work()
		routes = append(routes, res)
	}
	return routes, err
}

// refuse returns the error for a query that the shortcuts cannot serve.
func refuse[N comparable, C search.Cost](ctx context.Context, h *Hierarchy[N, C], q *search.Query[N, C]) error {
	// Plain search says best what is wrong with a malformed query.
	bare := search.Query[N, C]{
		Starts: q.Starts, Goals: q.Goals, StartCosts: q.StartCosts,
		MaxCost: q.MaxCost, MaxExpanded: q.MaxExpanded, MaxMemory: q.MaxMemory,
	}
	if q.IsGoal == nil && !plain.FeaturesOf(&bare).Only(supported) {
		if _, err := findPlainly(ctx, h, &bare); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: Alternatives takes only Starts, Goals, StartCosts, RecordEdges, MaxCost, MaxExpanded and MaxMemory", search.ErrBadQuery)
}
