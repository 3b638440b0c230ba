package roads_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/sphere"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// at returns the place that is some metres east and north of latitude and longitude 0.
func at(east, north float64) geo.LatLon {
	const degrees = 180 / math.Pi / sphere.EarthRadius
	return geo.LatLon{Lat: north * degrees, Lon: east * degrees}
}

var junctions = map[byte]geo.LatLon{
	'A': at(0, 0), 'B': at(100, 0), 'C': at(200, 10), 'D': at(110, 90), 'G': at(300, -50),
	'S': at(-100, -40), 'T': at(-90, 70), 'X': at(100, -200), 'Y': at(220, -300),
}

// road returns a straight one, such as "A-B", or "A>B" for one way.
func road(ends string, seconds float64) roads.Road {
	r := roads.Road{From: int64(ends[0]), To: int64(ends[2]), Shape: []geo.LatLon{junctions[ends[0]], junctions[ends[2]]}, Forward: seconds, Backward: seconds}
	if ends[1] == '>' {
		r.Backward = inf
	}
	return r
}

func ban(numbers ...int) [][]roads.Leg {
	var legs []roads.Leg
	for _, number := range numbers {
		legs = append(legs, roads.Leg{Road: number})
	}
	return [][]roads.Leg{legs}
}

func TestKnownFaults(t *testing.T) {
	wayBack := roads.Road{From: 'B', To: 'A', Shape: []geo.LatLon{at(100, 0), at(50, 80), at(0, 0)}, Forward: 300, Backward: inf}
	loop := town{roads: []roads.Road{road("A>B", 100), wayBack}}
	fork := town{roads: []roads.Road{road("S>A", 1), road("T>A", 1), road("A>B", 1), road("B>G", 1)}, bans: ban(0, 2, 3)}
	turn := town{roads: []roads.Road{road("A>X", 10), road("X>G", 10), road("X>Y", 10), road("Y>G", 10)}, bans: ban(0, 1)}
	for name, c := range map[string]struct {
		town     town
		from, to geo.LatLon
		want     float64
	}{
		"along one road":         {loop, at(20, 0), at(70, 0), 50},
		"back along it":          {loop, at(70, 0), at(20, 0), 350},
		"from a junction":        {town{roads: []roads.Road{road("A>B", 10), road("B>C", 10), road("B-D", 10)}}, junctions['B'], junctions['D'], 10},
		"a ban from mid-road":    {turn, at(50, -100), junctions['G'], 25},
		"a ban to mid-road":      {turn, at(50, -100), at(200, -125), inf},
		"a ban over three roads": {fork, junctions['S'], junctions['G'], inf},
		"part of that ban":       {fork, junctions['T'], junctions['G'], 3},
	} {
		r, err := c.town.build(t).Route(t.Context(), c.from, c.to)
		if errors.Is(err, search.ErrNoPath) {
			r.Seconds = inf
		}
		if !isClose(r.Seconds, c.want) {
			t.Errorf("%s: got %+v, %v; want %v", name, r, err, c.want)
		}
	}
}

func TestTheNearestRoadIsNotThatOfTheNearestJunction(t *testing.T) {
	stub := roads.Road{From: 1, To: 2, Shape: []geo.LatLon{at(50, 60), at(50, 10)}}
	n := (&town{roads: []roads.Road{stub, road("A-B", 10), road("A-B", 5)}}).build(t)
	if s, err := n.Snap(at(50, 2)); err != nil || s.Road != 1 || !isClose(s.Distance, 2) || geo.Distance(s.At, at(50, 0)) > 1e-6 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAlternativesThatAreNone(t *testing.T) {
	for name, w := range map[string]town{
		"out and back":    {roads: []roads.Road{road("S-G", 100), road("S-D", 10), road("C>Y", 1), road("Y>C", 1)}, bans: ban(2, 3), uTurn: 5},
		"nearly the same": {roads: []roads.Road{road("S-A", 10), road("A-X", 10), road("S-B", 11), road("B-X", 11), road("X-G", 1000)}, uTurn: inf},
	} {
		for _, bans := range [][][]roads.Leg{w.bans, {{{Road: 0}, {Road: 0, Backward: true}}}} {
			w.bans = bans
			if routes, err := w.build(t).Alternatives(t.Context(), junctions['S'], junctions['G'], nil); len(routes) != 1 || err != nil {
				t.Errorf("%s: got %+v, %v", name, routes, err)
			}
		}
	}
}

func TestABypassWithNoJunctionIsAnAlternative(t *testing.T) {
	bypass := road("S-G", 105)
	bypass.Shape = slices.Insert(bypass.Shape, 1, at(0, 500))
	n := (&town{roads: []roads.Road{road("S-A", 50), road("A-G", 50), bypass}}).build(t)
	routes, err := n.Alternatives(t.Context(), junctions['S'], junctions['G'], nil)
	if len(routes) != 2 || routes[1].Seconds != 105 {
		t.Errorf("got %+v, %v", routes, err)
	}
}

func TestOutlinesFollowGreatCircles(t *testing.T) {
	for _, shape := range [][]geo.LatLon{
		{{Lat: 60, Lon: 10}, {Lat: 60, Lon: 11}}, {{Lat: 45, Lon: 10}, {Lat: 45.2, Lon: 10.3}},
		{{Lat: 89.99}, {Lat: 89.99, Lon: 170}}, {{Lat: -70, Lon: 100}, {Lat: 20, Lon: -120}},
	} {
		n := (&town{roads: []roads.Road{{To: 1, Shape: shape, Forward: 1000, Backward: 1000}}}).build(t)
		for _, seconds := range []float64{0.1, 5, 1e4} {
			iso := testkit.Must(n.Isochrone(t.Context(), partWay(shape[0], shape[1], 0.45), seconds))(t)
			for _, p := range append(iso.Stretches[0].Shape, iso.From.At) {
				if !holds(iso.Outline, p) {
					t.Errorf("on %v, the outline for %v seconds leaves out %v", shape, seconds, p)
				}
			}
		}
	}
}

func TestADeadEndIsPartOfTheMainNetwork(t *testing.T) {
	fragment := roads.Road{From: 1, To: 2, Shape: []geo.LatLon{at(110, -200), at(120, -200)}}
	w := town{roads: []roads.Road{road("A-B", 10), road("B-D", 10), road("D-A", 10), road("B-X", 10), fragment}, bans: ban(0, 1), uTurn: inf}
	if r, err := w.build(t).Route(t.Context(), at(115, -200), junctions['A']); err != nil || r.From.Road != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestTheMainNetworkIsTheLargest(t *testing.T) {
	n := (&town{roads: []roads.Road{road("X-Y", 1), road("A-B", 1), road("B-C", 1), road("S-T", 1)}}).build(t)
	if r, err := n.Route(t.Context(), junctions['X'], junctions['S']); err != nil || r.From.At != junctions['B'] || r.To.At != junctions['A'] {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestSnappingToTheBulgeOfAnArc(t *testing.T) {
	w := new(town)
	for i := range int64(16) {
		shape := []geo.LatLon{{Lat: 60, Lon: -40}, {Lat: 60, Lon: 40}}
		if i < 8 {
			shape = []geo.LatLon{{Lat: 0}, {Lat: 0.1}}
		} else if i < 12 {
			shape = []geo.LatLon{{Lat: 68}, {Lat: 68.1}}
		}
		w.roads = append(w.roads, roads.Road{From: i, To: -1 - i, Shape: shape})
	}
	if s, err := w.build(t).Snap(geo.LatLon{Lat: 66.5}); err != nil || s.Road != 12 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAnIsochronePaysForAUTurn(t *testing.T) {
	w := town{roads: []roads.Road{road("S>A", 10), road("A>B", 100), road("A-T", 5)}, bans: ban(0, 1), uTurn: 30}
	iso := testkit.Must(w.build(t).Isochrone(t.Context(), junctions['S'], 75))(t)
	if s := iso.Stretches[1]; s.Road != 1 || !isClose(s.To, 25) {
		t.Errorf("got %+v", s)
	}
}

func TestAnIsochroneOnOneLongRoad(t *testing.T) {
	n := (&town{roads: []roads.Road{road("A-B", 1000)}}).build(t)
	iso := testkit.Must(n.Isochrone(t.Context(), at(40, 0), 100))(t)
	if s := iso.Stretches; len(s) != 1 || !isClose(s[0].From, 30) || !isClose(s[0].To, 50) || holds(iso.Outline, at(100, 0)) {
		t.Errorf("got %+v", iso)
	}
	if iso := testkit.Must(n.Isochrone(t.Context(), at(40, 0), 0))(t); iso.Stretches != nil || !holds(iso.Outline, at(40, 0)) {
		t.Errorf("in no time, got %+v", iso)
	}
}

func TestOutlinesAtTheEdgesOfTheMap(t *testing.T) {
	for want, shape := range map[string][]geo.LatLon{
		"MultiPolygon": {{Lat: -16, Lon: 179.9}, {Lat: -16.1, Lon: -179.9}},
		"Polygon":      {{Lat: 89.9, Lon: 10}, {Lat: 90, Lon: 10}},
	} {
		n := (&town{roads: []roads.Road{{To: 1, Shape: shape}}}).build(t)
		iso := testkit.Must(n.Isochrone(t.Context(), shape[0], inf))(t)
		for _, p := range slices.Concat(iso.Outline...) {
			if math.Abs(p.Lat) > 90 || math.Abs(p.Lon) > 180 || geo.Distance(p, shape[0]) > 30e3 {
				t.Errorf("%v is in the outline", p)
			}
		}
		encoded := testkit.Must(json.Marshal(iso))(t)
		if !holds(iso.Outline, shape[0]) || !holds(iso.Outline, shape[1]) || !strings.Contains(string(encoded), `"`+want+`"`) {
			t.Errorf("got %s", encoded)
		}
	}
}

func TestFragments(t *testing.T) {
	// The main network is A-B-C. T only leads into it, D only out of it, and X-Y is an island.
	all := []roads.Road{road("A-B", 10), road("B-C", 10), road("T>A", 10), road("B>D", 10), road("X-Y", 10)}
	n := (&town{roads: all}).build(t)
	for trip, want := range map[string]string{"XY": "XY", "TD": "TD", "TX": "TB", "XD": "BD", "AT": "AA", "XT": "BA"} {
		r, err := n.Route(t.Context(), junctions[trip[0]], junctions[trip[1]])
		if err != nil || geo.Distance(r.From.At, junctions[want[0]])+geo.Distance(r.To.At, junctions[want[1]]) > 1e-3 {
			t.Errorf("%s gives %+v, %v; want %s", trip, r, err, want)
		}
	}

	near := testkit.Must(roads.Build(t.Context(), all, nil, &roads.Options{MaxSnap: 150}))(t)
	for _, n := range []*roads.Network{near, reread(t, near)} {
		if _, err := n.Route(t.Context(), junctions['A'], junctions['X']); !errors.Is(err, search.ErrNoPath) {
			t.Errorf("with the main network out of reach, got %v", err)
		}
		_, err := n.Table(t.Context(), nil, []geo.LatLon{at(0, 0), at(400, 10)})
		if !errors.Is(err, search.ErrBadNode) || !strings.Contains(err.Error(), "goal 1") || !strings.Contains(err.Error(), "200.0 m") {
			t.Errorf("with every road out of reach, got %v", err)
		}
	}

	closed := testkit.Must(n.WithTraffic(t.Context(), map[roads.Leg]float64{{Road: 0}: inf, {Road: 0, Backward: true}: inf}))(t)
	if r, err := closed.Route(t.Context(), at(80, 0), junctions['C']); err != nil || r.From.At != junctions['B'] {
		t.Errorf("from a closed road, got %+v, %v", r, err)
	}
}

func TestBadNetworks(t *testing.T) {
	with := func(change func(*roads.Road)) []roads.Road {
		all := []roads.Road{road("A-B", 1), road("B-C", 1)}
		change(&all[1])
		return all
	}
	good := with(func(*roads.Road) {})
	for _, c := range []struct {
		roads []roads.Road
		bans  [][]roads.Leg
		opts  roads.Options
		kind  error
		want  string
	}{
		{roads: with(func(r *roads.Road) { r.Backward = -1 }), kind: search.ErrBadCost, want: "road 1, backward, takes -1"},
		{roads: with(func(r *roads.Road) { r.Forward = math.NaN() }), kind: search.ErrBadCost, want: "road 1, forward,"},
		{roads: with(func(r *roads.Road) { r.Shape = r.Shape[:1] }), kind: search.ErrBadQuery, want: "shape of road 1"},
		{roads: with(func(r *roads.Road) { r.Shape[1].Lat = 91 }), kind: search.ErrBadNode, want: "road 1, latitude 91"},
		{roads: with(func(r *roads.Road) { r.Shape[0].Lon = math.NaN() }), kind: search.ErrBadNode, want: "road 1"},
		{roads: with(func(r *roads.Road) { slices.Reverse(r.Shape) }), kind: search.ErrBadQuery, want: "junction 66 is at"},
		{roads: good, bans: ban(0), kind: search.ErrBadQuery, want: "ban 0 has 1 legs"},
		{roads: good, bans: ban(0, 2), kind: search.ErrBadQuery, want: "no road 2"},
		{roads: good, bans: ban(-1, 0), kind: search.ErrBadQuery, want: "no road -1"},
		{roads: good, bans: ban(1, 0), kind: search.ErrBadQuery, want: "road 0, forward, does not begin"},
		{roads: good, opts: roads.Options{UTurn: -1}, kind: search.ErrBadCost, want: "UTurn"},
		{roads: good, opts: roads.Options{MaxSnap: math.NaN()}, kind: search.ErrBadQuery, want: "MaxSnap"},
	} {
		if n, err := roads.Build(t.Context(), c.roads, c.bans, &c.opts); n != nil || !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// questions returns each call that takes a context, for two positions.
func questions(n *roads.Network, from, to geo.LatLon) map[string]func(context.Context) error {
	second := func(_ any, err error) error { return err }
	return map[string]func(context.Context) error{
		"Route":        func(ctx context.Context) error { return second(n.Route(ctx, from, to)) },
		"Alternatives": func(ctx context.Context) error { return second(n.Alternatives(ctx, from, to, nil)) },
		"Table":        func(ctx context.Context) error { return second(n.Table(ctx, []geo.LatLon{from, to}, []geo.LatLon{to})) },
		"Isochrone":    func(ctx context.Context) error { return second(n.Isochrone(ctx, from, inf)) },
	}
}

func TestBadQuestions(t *testing.T) {
	n := (&town{roads: []roads.Road{road("A-B", 1)}}).build(t)
	for _, c := range []struct {
		network *roads.Network
		from    geo.LatLon
		want    error
	}{
		{n, geo.LatLon{Lat: math.NaN()}, search.ErrBadNode},
		{n, geo.LatLon{Lon: 361}, search.ErrBadNode},
		{reread(t, new(town).build(t)), at(0, 0), search.ErrBadNode},
		{nil, at(0, 0), search.ErrBadQuery},
		{new(roads.Network), at(0, 0), search.ErrBadQuery},
	} {
		for name, ask := range questions(c.network, c.from, at(0, 0)) {
			if err := ask(t.Context()); !errors.Is(err, c.want) {
				t.Errorf("%s from %v gives %v, want %v", name, c.from, err, c.want)
			}
		}
		if _, err := c.network.Snap(c.from); !errors.Is(err, c.want) {
			t.Errorf("Snap of %v gives %v, want %v", c.from, err, c.want)
		}
	}
	_, noRoad := n.WithTraffic(t.Context(), map[roads.Leg]float64{{Road: 1}: 1})
	_, badTime := n.WithTraffic(t.Context(), map[roads.Leg]float64{{Road: 0}: -1})
	_, badLimit := n.Isochrone(t.Context(), at(0, 0), math.NaN())
	_, badOptions := n.Alternatives(t.Context(), at(10, 0), at(20, 0), &ch.AlternativeOptions{MaxRoutes: -1})
	if !errors.Is(noRoad, search.ErrBadQuery) || !errors.Is(badTime, search.ErrBadCost) || !errors.Is(badLimit, search.ErrBadCost) || !errors.Is(badOptions, search.ErrBadQuery) {
		t.Errorf("got %v; %v; %v; %v", noRoad, badTime, badLimit, badOptions)
	}
}

func TestTimesThatOverflow(t *testing.T) {
	n := (&town{roads: []roads.Road{road("A-B", math.MaxFloat64), road("B-C", math.MaxFloat64)}}).build(t)
	for _, name := range []string{"Route", "Table"} {
		if err := questions(n, junctions['A'], junctions['C'])[name](t.Context()); !errors.Is(err, search.ErrOverflow) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	w := randomTown(workload.Random(3), 40, 90)
	calls := questions(w.build(t), w.roads[0].Shape[1], w.roads[50].Shape[1])
	calls["Build"] = func(ctx context.Context) error {
		_, err := roads.Build(ctx, w.roads[:20], nil, nil)
		return err
	}
	saved := reread(t, w.build(t))
	calls["WithTraffic"] = func(ctx context.Context) error {
		_, err := saved.WithTraffic(ctx, nil)
		return err
	}
	for name, call := range calls {
		for polls := 0; ; polls++ {
			ctx := testkit.NewCountdown(t, polls)
			err := call(ctx)
			if ctx.Refusals() == 0 && err == nil && polls > 1 {
				break
			}
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("%s gives %v after %d polls", name, err, polls)
			}
		}
	}
}

func TestTrafficWhileQueriesGoOn(t *testing.T) {
	w := randomTown(workload.Random(5), 8, 16)
	n := reread(t, w.build(t))
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			w.checkRoutes(t, n, workload.Random(seed))
			w.checkRoutes(t, testkit.Must(n.WithTraffic(t.Context(), nil))(t), workload.Random(seed))
		})
	}
	group.Wait()
}

func TestBuildKeepsNoSliceAndTellsOfProgress(t *testing.T) {
	all, bans := []roads.Road{road("A>B", 1), road("B>C", 1)}, ban(0, 1)
	var done, total int64
	n := testkit.Must(roads.Build(t.Context(), all, bans, &roads.Options{Progress: func(d, t int64) { done, total = d, t }}))(t)
	all[0].Shape[0], bans[0][1].Road = at(5, 5), 0
	if r, err := reread(t, n).Route(t.Context(), junctions['A'], junctions['B']); err != nil || r.Shape[0] != junctions['A'] || done == 0 || done != total {
		t.Errorf("got %+v, %v, after %d of %d", r, err, done, total)
	}
}
