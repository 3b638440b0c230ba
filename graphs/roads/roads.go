// Package roads finds the quickest way to drive from one position to another. [Build] makes a
// [Network] of roads and banned turns, which gives routes, tables, alternatives and isochrones, and
// takes live traffic. Its only ids are the caller's.
//
// # Snapping
//
// A position snaps to the nearest point of the nearest road that is open in some direction, or of the first
// such road if several are as near. A trip may set off, and arrive, in any direction that is open.
// At a junction it may use any of the roads there.
//
// A map has fragments, such as a car park whose way out is missing. If no route joins two positions,
// then a start that cannot reach the main network, or a goal that cannot be reached from it, snaps
// to that instead, if it is within Options.MaxSnap. The main network is the largest set of roads
// that can all reach each other. In a network with no bans, that takes no account of Options.UTurn.
//
// Closures make fragments too. A trip then ends at the nearest road that it can reach, which may be far
// off. A Route says how far, but a table does not, so set MaxSnap.
//
// # Reading the source
//
// layout.go holds the roads and index.go finds the nearest. bans.go and turns.go make a graph whose
// paths are just the legal routes, for a customizable hierarchy of package ch. snap.go and ends.go
// join a position to that graph, and each kind of question has a file.
package roads

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// A Road runs between two junctions. Give one that goes both ways once.
type Road struct {
	From, To int64        // junctions, by any ids
	Shape    []geo.LatLon // from From to To, both included

	// Forward and Backward are the seconds to drive all of it, spread evenly over its length.
	// They are +Inf where that is not allowed, so a one-way road must set one to that.
	Forward, Backward float64
}

// A Leg is a road, driven one way.
type Leg struct {
	Road     int // roads count from 0 in the order given
	Backward bool
}

// Options adjust [Build]. A nil *Options is the defaults.
type Options struct {
	// UTurn is the seconds for turning back into the same road at a junction. +Inf bans that.
	UTurn float64
	// MaxSnap is the most metres that a position may be from its road. 0 is no limit.
	MaxSnap float64
	// Progress is told from time to time how much of the slow part is done, on the caller's goroutine.
	Progress func(done, total int64)
}

// A Network is some roads, their bans and their traffic. It never changes, and any number of
// goroutines may use it.
type Network struct {
	*streets
	seconds   []float64 // by leg
	hierarchy numbered.Hierarchy
	main      func(context.Context) (*mainNetwork, error) // made on first use
}

// The streets of a network are all of it that traffic does not change.
type streets struct {
	layout
	bans           [][]leg
	uTurn, maxSnap float64
	turns          turnGraph
	index          index
}

var errUnmade = fmt.Errorf("%w: the network is nil or zero", search.ErrBadQuery)

func (n *Network) isMade() bool { return n != nil && n.streets != nil }

// check returns why a network cannot answer now, or nil.
func (n *Network) check(ctx context.Context) error {
	if !n.isMade() {
		return errUnmade
	}
	return ctx.Err()
}

// Build makes a network. A ban is two or more legs that may not follow each other, such as the
// two of a banned turn. Build keeps none of the slices. It takes about as long as ch.Prepare, or
// several times that if there are both bans and a UTurn.
//
// Errors name the road or the ban. A negative or NaN time gives [search.ErrBadCost], and a place
// that is not on the globe [search.ErrBadNode]. A shape of under two places, one that ends over
// 10 m from where an earlier road put its junction, or a ban whose legs do not exist or do not
// join, gives [search.ErrBadQuery].
func Build(ctx context.Context, roads []Road, bans [][]Leg, opts *Options) (*Network, error) {
	if opts == nil {
		opts = new(Options)
	}
	s := &streets{uTurn: opts.UTurn, maxSnap: opts.MaxSnap}
	if err := s.setRoads(ctx, roads); err != nil {
		return nil, err
	}
	if err := s.setBans(bans); err != nil {
		return nil, err
	}
	seconds := make([]float64, 0, 2*len(roads))
	for _, road := range roads {
		seconds = append(seconds, road.Forward, road.Backward)
	}
	if err := s.checkNumbers(seconds); err != nil {
		return nil, err
	}
	if err := s.measure(ctx); err != nil {
		return nil, err
	}
	if err := s.checkJoints(roads); err != nil {
		return nil, err
	}
	if err := s.makeTurnGraph(ctx); err != nil {
		return nil, err
	}
	order, err := s.segmentOrder(ctx)
	if err != nil {
		return nil, err
	}
	s.index = newIndex(&s.layout, order)
	costs, err := s.edgeCosts(ctx, seconds)
	if err != nil {
		return nil, err
	}
	h, err := numbered.Prepare(ctx, &s.turns.Graph, costs, opts.Progress)
	if err != nil {
		return nil, err
	}
	return newNetwork(s, seconds, h), nil
}

func newNetwork(s *streets, seconds []float64, h numbered.Hierarchy) *Network {
	n := &Network{streets: s, seconds: seconds, hierarchy: h}
	n.main = parallel.Once(n.findMain)
	return n
}

// checkNumbers returns why the options or some times by leg are wrong, or nil.
func (s *streets) checkNumbers(seconds []float64) error {
	if num.IsBad(s.uTurn) {
		return fmt.Errorf("%w: UTurn is %v", search.ErrBadCost, s.uTurn)
	}
	if num.IsBad(s.maxSnap) {
		return fmt.Errorf("%w: MaxSnap is %v", search.ErrBadQuery, s.maxSnap)
	}
	for l, time := range seconds {
		if num.IsBad(time) {
			return fmt.Errorf("%w: %v takes %v seconds", search.ErrBadCost, leg(l), time)
		}
	}
	return nil
}

// WithTraffic returns a network in which some legs take other times, and the rest keep those of n.
// +Inf closes a leg, and any other time opens it, even the wrong way of a one-way road. Queries
// may go on with n meanwhile. It works on all cores, and takes about as long for one leg as for all.
//
// To lift a closure later, keep the network from Build and apply each full set of traffic to that.
//
// A leg that does not exist gives [search.ErrBadQuery], and a negative or NaN time [search.ErrBadCost].
func (n *Network) WithTraffic(ctx context.Context, seconds map[Leg]float64) (*Network, error) {
	if err := n.check(ctx); err != nil {
		return nil, err
	}
	all := slices.Clone(n.seconds)
	var unknown []int
	for l, time := range seconds {
		if n.hasRoad(l.Road) {
			all[l.number()] = time
		} else {
			unknown = append(unknown, l.Road)
		}
	}
	if unknown != nil {
		return nil, n.noSuchRoad(slices.Min(unknown))
	}
	if err := n.checkNumbers(all); err != nil {
		return nil, err
	}
	costs, err := n.edgeCosts(ctx, all)
	if err != nil {
		return nil, err
	}
	h, err := n.hierarchy.WithCosts(ctx, costs)
	if err != nil {
		return nil, err
	}
	return newNetwork(n.streets, all, h), nil
}

func (n *Network) isOpen(l leg) bool { return !math.IsInf(n.seconds[l], 1) }
