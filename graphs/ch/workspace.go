package ch

import (
	"context"
	"errors"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// errUndecided says that only plain search can give a query its answer, or its exact error.
var errUndecided = errors.New("the hierarchy cannot decide")

// A finder answers one query. It is a *workspace, behind an interface so that importers do not
// compile its generic heaps.
type finder interface {
	addStart(node int32, paid num.Wide)
	addGoal(node int32)
	// cheapest returns a cheapest route, which is valid until the next call.
	cheapest() (*route, error)
	// restart forgets the starts and goals, and all that was reached from them.
	restart()
	// alternatives returns other routes. It must follow cheapest, restart, and the same ends again.
	alternatives(options AlternativeOptions, limit num.Wide) ([]route, error)
	work() search.Stats
	release()
}

// newFinder returns a finder with the limits of a query. It must be released. It is not inlined,
// to keep the workspace's type from importers.
//
//go:noinline
func (rt *router) newFinder(ctx context.Context, maxExpanded int, maxMemory int64) finder {
	return borrow(rt, budget.New(ctx, maxExpanded, maxMemory))
}

// A workspace is the memory of one query. It is as large as the network, and so is pooled.
type workspace struct {
	upwardSearch
	router  *router
	route   route
	lengths []float64 // by rank, for a table that gives them

	dearestStart weight // the most that is already paid at a start
	lightest     weight // of the route that cheapest found
}

// borrow returns a workspace whose search has reached nothing. It must be released. As a method
// of the router, it would lead importers to the workspace.
func borrow(rt *router, meter budget.Meter) *workspace {
	s, pooled := rt.net.workspaces.Get().(*workspace)
	if !pooled {
		s = &workspace{upwardSearch: newUpwardSearch(rt.metric.scale, rt.net.nodeCount())}
	}
	s.router = rt
	s.dearestStart = 0
	s.attach(&rt.upward, meter)
	return s
}

func (s *workspace) release() {
	net := s.router.net
	s.router = nil
	s.detach()
	net.workspaces.Put(s)
}

func (s *workspace) addStart(node int32, paid num.Wide) {
	if s.router.metric.arithmetic.IsInf(paid) {
		return
	}
	w := s.weightOf(paid)
	s.dearestStart = max(s.dearestStart, w)
	s.begin(s.router.plan.ranks[node], forward, w)
}

func (s *workspace) addGoal(node int32) { s.begin(s.router.plan.ranks[node], backward, 0) }

func (s *workspace) cheapest() (*route, error) {
	rt := s.router
	if err := s.findBest(); err != nil {
		return nil, err
	}
	if s.meeting == none {
		if rt.mayLoseRoutes(s.dearestStart) {
			return nil, errUndecided
		}
		return nil, search.ErrNoPath
	}
	if s.best > rt.metric.heaviest() || !s.trace(s.meeting, none, s.meeting) {
		return nil, errUndecided
	}
	// Two shortcuts can make a loop between them if it is free, or if rounding hides its cost.
	if s.route.mayLoop(rt.rounding(s.best)) {
		s.route.cutLoops(rt.net.nodeCount())
	}
	s.lightest = s.best
	return &s.route, nil
}

// trace puts into s.route the path up to one rank, along an edge, and on from another. For a path
// through one rank the edge is none. It reports whether the path could be unpacked.
func (s *workspace) trace(upTo, edge, onFrom int32) bool {
	r := &s.route
	arcs, _ := s.appendArcs(r.arcs[:0], onFrom, backward)
	slices.Reverse(arcs)
	if edge != none {
		arcs = append(arcs, edge)
	}
	arcs, start := s.appendArcs(arcs, upTo, forward)
	r.start = s.router.plan.order[start]
	r.paid = s.labels[start][forward].weight
	r.arcs = arcs
	return s.router.unpack(r)
}
