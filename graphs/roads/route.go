package roads

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/numbered"
	"github.com/pathfinder/pathfinder/search"
)

// A Trip is the time and the length of a route. In a table both are +Inf where there is none.
type Trip struct{ Seconds, Metres float64 }

var noTrip = Trip{Seconds: math.Inf(1), Metres: math.Inf(1)}

func (t *Trip) add(other Trip) {
	t.Seconds += other.Seconds
	t.Metres += other.Metres
}

// A Route is a way to drive between two positions.
type Route struct {
	Trip
	Legs     []Leg        // the first and the last may be driven in part
	Shape    []geo.LatLon // from From.At to To.At
	From, To Snap
}

// MarshalJSON writes a GeoJSON feature, whose properties are seconds, metres, roads, backward
// for each of those, and the distances from_distance and to_distance.
func (r Route) MarshalJSON() ([]byte, error) {
	roads := make([]int, len(r.Legs))
	backward := make([]bool, len(r.Legs))
	for i, l := range r.Legs {
		roads[i] = l.Road
		backward[i] = l.Backward
	}
	return json.Marshal(geo.Feature{Places: r.Shape, Properties: map[string]any{
		"seconds": r.Seconds, "metres": r.Metres, "roads": roads, "backward": backward,
		"from_distance": r.From.Distance, "to_distance": r.To.Distance,
	}})
}

// Route returns the quickest route between two positions, or [search.ErrNoPath]. Of routes that
// are as quick, to within a microsecond for each kilometre saved, it returns the shortest.
func (n *Network) Route(ctx context.Context, from, to geo.LatLon) (Route, error) {
	q := n.newQuery()
	defer q.release()
	return q.route(ctx, from, to)
}

// Alternatives returns the route of [Network.Route], and then a few others that a driver might
// take, as ch.Hierarchy.Alternatives does. No alternative passes a junction twice, and a route that
// passes no junction at all has none. If the context stops it, the routes so far come back
// with the error.
func (n *Network) Alternatives(ctx context.Context, from, to geo.LatLon, opts *ch.AlternativeOptions) ([]Route, error) {
	q := n.newQuery()
	defer q.release()
	quickest, err := q.route(ctx, from, to)
	if err != nil {
		return nil, err
	}
	paths, err := n.hierarchy.Alternatives(ctx, q.trip, (*numbered.AlternativeOptions)(opts), q.keepsOffItsEnds)
	if errors.Is(err, search.ErrBadQuery) {
		return nil, err
	}
	routes := []Route{quickest}
	if q.isDirect { // The hierarchy does not know that route, so the call above only checked the options.
		paths = nil
		if errors.Is(err, search.ErrNoPath) {
			err = nil
		}
	}
	for _, path := range paths {
		routes = append(routes, q.routeAlong(path))
	}
	return routes, err
}

// A query is the state of one trip. It keeps its memory for the next.
type query struct {
	*Network
	from, to stop
	trip     numbered.Query
	edges    []int32
	isDirect bool // whether the quickest route passes no junction
}

var queries = sync.Pool{New: func() any { return new(query) }}

func (n *Network) newQuery() *query {
	q := queries.Get().(*query)
	q.Network = n
	return q
}

func (q *query) release() {
	q.Network = nil
	queries.Put(q)
}

// route snaps the ends, and finds the quickest route.
func (q *query) route(ctx context.Context, from, to geo.LatLon) (r Route, err error) {
	if err := q.check(ctx); err != nil {
		return r, err
	}
	if q.from, err = q.snap(from); err != nil {
		return r, badEnd(string(start), err)
	}
	if q.to, err = q.snap(to); err != nil {
		return r, badEnd(string(goal), err)
	}
	if r, err = q.quickest(ctx); !errors.Is(err, search.ErrNoPath) {
		return r, err
	}
	main, err := q.main(ctx)
	if err != nil {
		return r, err
	}
	q.from = q.offFragment(main, q.from, start)
	q.to = q.offFragment(main, q.to, goal)
	return q.quickest(ctx)
}

func (q *query) quickest(ctx context.Context) (Route, error) {
	q.trip.Starts = q.appendStarts(q.trip.Starts[:0], q.from.spot)
	q.trip.Goals = q.appendGoals(q.trip.Goals[:0], q.to.spot)
	path, err := q.hierarchy.Cheapest(ctx, q.trip, q.edges)
	r := Route{Trip: noTrip}
	if err == nil {
		q.edges = path.Edges
		r = q.routeAlong(path)
	} else if !errors.Is(err, search.ErrNoPath) {
		return Route{}, err
	}

	l, direct := q.direct(q.from.spot, q.to.spot)
	q.isDirect = direct != noTrip && costOf(direct) <= costOf(r.Trip)
	if q.isDirect {
		return q.routeWithin(l, direct), nil
	}
	if err != nil {
		return Route{}, err
	}
	return r, nil
}

// routeWithin returns the route that stays on one leg, or for none does not move.
func (q *query) routeWithin(l leg, t Trip) Route {
	r := Route{Trip: t, Shape: q.appendBetween(nil, q.from.spot, q.to.spot), From: q.from.public(), To: q.to.public()}
	if l != none {
		r.Legs = []Leg{l.public()}
	}
	return r
}

// routeAlong returns the route of a path of the turn graph.
func (q *query) routeAlong(path numbered.Path) Route {
	first, last := leg(path.Start.Road), leg(path.Goal.Road)
	r := Route{From: q.from.public(), To: q.to.public()}
	r.Legs = make([]Leg, 0, len(path.Edges)+2)
	r.Shape = append(make([]geo.LatLon, 0, q.placesAlong(path)), q.from.place)
	if first != none {
		q.addPart(&r, first, q.from.spot, q.endOf(first))
	}
	previous := first
	for _, edge := range path.Edges {
		l := q.turns.legOf(edge)
		r.add(Trip{Seconds: q.turnSeconds(previous, l) + q.seconds[l], Metres: q.turns.Lengths[edge]})
		r.Legs = append(r.Legs, l.public())
		r.Shape = q.appendLeg(r.Shape, l)
		previous = l
	}
	if last != none {
		q.addPart(&r, last, q.endOf(last.reverse()), q.to.spot)
	}
	r.Shape = appendPlace(r.Shape, q.to.place)
	return r
}

// addPart adds the drive along part of a leg to a route.
func (n *Network) addPart(r *Route, l leg, from, to spot) {
	r.add(n.drive(l, from, to))
	r.Legs = append(r.Legs, l.public())
	r.Shape = n.appendBetween(r.Shape, from, to)
}

// placesAlong returns about how many places the shape of a path has.
func (q *query) placesAlong(path numbered.Path) (places int32) {
	segmentsOf := func(road int32) int32 { return q.lastPlace(road) - q.firstPlace[road] }
	for _, edge := range path.Edges {
		places += segmentsOf(q.turns.legOf(edge).road())
	}
	return places + segmentsOf(q.from.road) + segmentsOf(q.to.road) + 1
}

// keepsOffItsEnds reports whether a path never drives through its own start or goal.
func (q *query) keepsOffItsEnds(path numbered.Path) bool {
	first, last := leg(path.Start.Road), leg(path.Goal.Road)
	if first != none && last == first.reverse() {
		return false
	}
	return !slices.ContainsFunc(path.Edges, func(edge int32) bool {
		road := q.turns.legOf(edge).road()
		return road == first.road() || road == last.road()
	})
}
