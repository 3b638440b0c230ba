package roads_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/ch"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// checkRoutes compares the routes and the table between some sites with the oracle.
func (w *town) checkRoutes(t *testing.T, n *roads.Network, random *rand.Rand) {
	t.Helper()
	sites := w.sites()
	random.Shuffle(len(sites), func(i, j int) { sites[i], sites[j] = sites[j], sites[i] })
	sites = sites[:min(len(sites), 12)]
	var positions []geo.LatLon
	for _, s := range sites {
		positions = append(positions, w.position(s))
	}
	rows := len(sites) / 2
	table := testkit.Must(n.Table(t.Context(), positions[:rows], positions))(t)
	if len(table) != rows || rows > 0 && len(table[0]) != len(sites) {
		t.Fatalf("%v: the table is %v", w, table)
	}
	for i, from := range sites[:rows] {
		entries := w.entries(from)
		for j, to := range sites {
			want := w.quickest(entries, from, to)
			r, err := n.Route(t.Context(), positions[i], positions[j])
			switch {
			case want < inf:
				if err != nil || !isClose(r.Seconds, want) {
					t.Fatalf("%v: from %v to %v got %+v, %v; want %v", w, from, to, r, err, want)
				}
				w.costs(t, r, from, to)
			case errors.Is(err, search.ErrNoPath):
				r.Trip = roads.Trip{Seconds: inf, Metres: inf}
			case err != nil || r.From.Distance+r.To.Distance == 0:
				t.Fatalf("%v: from %v to %v got %+v, %v; want none", w, from, to, r, err)
			}
			if got := table[i][j]; !isClose(got.Seconds, r.Seconds) || !isClose(got.Metres, r.Metres) {
				t.Fatalf("%v: from %v to %v the table has %v, and the route %v", w, from, to, got, r.Trip)
			}
		}
	}
}

func reread(t testing.TB, n *roads.Network) *roads.Network {
	t.Helper()
	var file bytes.Buffer
	testkit.Must(n.WriteTo(&file))(t)
	return testkit.Must(roads.Read(&file))(t)
}

func TestRoutesAndTables(t *testing.T) {
	eachTown(160, func(w *town, random *rand.Rand) {
		n := w.build(t)
		w.checkRoutes(t, n, random)
		for range 2 {
			before := &town{roads: slices.Clone(w.roads), bans: w.bans, uTurn: w.uTurn}
			traffic := map[roads.Leg]float64{}
			for range random.IntN(len(w.roads) + 1) {
				road, seconds := random.IntN(len(w.roads)), []float64{0, 5, 10, 100, inf}[random.IntN(5)]
				l := roads.Leg{Road: road, Backward: random.IntN(2) == 0}
				traffic[l] = seconds
				*map[bool]*float64{false: &w.roads[road].Forward, true: &w.roads[road].Backward}[l.Backward] = seconds
			}
			next := reread(t, testkit.Must(n.WithTraffic(t.Context(), traffic))(t))
			w.checkRoutes(t, next, random)
			before.checkRoutes(t, n, random)
			n = next
		}
	})
}

// If most roads can reach each other, and so are the main network, every trip has a route.
func TestEveryTripHasARouteByTheMainNetwork(t *testing.T) {
	eachTown(200, func(w *town, random *rand.Rand) {
		ring := []geo.LatLon{{Lat: 50.02, Lon: 8}, {Lat: 50.02, Lon: 8.01}, {Lat: 50.02, Lon: 8}}
		w.roads = append(w.roads, roads.Road{From: -1, To: -1, Shape: ring, Forward: 1, Backward: inf})
		n, sites := w.build(t), w.sites()
		for range 20 {
			from, to := w.position(sites[random.IntN(len(sites))]), w.position(sites[random.IntN(len(sites))])
			r := testkit.Must(n.Route(t.Context(), from, to))(t)
			if !isClose(r.From.Distance, geo.Distance(from, r.Shape[0])) || !isClose(r.To.Distance, geo.Distance(to, r.To.At)) {
				t.Fatalf("%v: from %v to %v got %+v", w, from, to, r)
			}
		}
	})
}

// So many roads between all junctions leave some of them to plain search.
func TestADenseNetwork(t *testing.T) {
	random := workload.Random(1)
	w := randomTown(random, 1500, 9000)
	w.bans = nil
	n, sites := w.build(t), w.sites()
	var positions []geo.LatLon
	for range 12 {
		positions = append(positions, w.position(sites[random.IntN(len(sites))]))
	}
	for i, row := range testkit.Must(n.Table(t.Context(), positions, positions))(t) {
		for j, got := range row {
			if r := testkit.Must(n.Route(t.Context(), positions[i], positions[j]))(t); !isClose(got.Seconds, r.Seconds) || !isClose(got.Metres, r.Metres) {
				t.Fatalf("the table has %v, and the route %v", got, r.Trip)
			}
		}
	}
}

func TestAlternativesKeepTheirPromises(t *testing.T) {
	found := 0
	opts := &ch.AlternativeOptions{MaxRoutes: 4, MaxStretch: 1.6, MaxOverlap: 0.6}
	eachTown(600, func(w *town, random *rand.Rand) {
		n, sites := w.build(t), w.sites()
		for range min(len(sites), 10) {
			from, to := sites[random.IntN(len(sites))], sites[random.IntN(len(sites))]
			want := w.quickest(w.entries(from), from, to)
			if want == inf {
				continue
			}
			routes := testkit.Must(n.Alternatives(t.Context(), w.position(from), w.position(to), opts))(t)
			if !isClose(routes[0].Seconds, want) || len(routes) > opts.MaxRoutes {
				t.Fatalf("%v: from %v to %v got %+v, want %v first", w, from, to, routes, want)
			}
			for i, r := range routes[1:] {
				found++
				shared := 0.0
				for j, cost := range w.costs(t, r, from, to) {
					if slices.ContainsFunc(routes[:i+1], func(earlier roads.Route) bool { return slices.Contains(earlier.Legs, r.Legs[j]) }) {
						shared += cost
					}
				}
				places := map[geo.LatLon]bool{}
				for _, p := range r.Shape {
					places[p] = true
				}
				if len(places) < len(r.Shape) || shared > opts.MaxOverlap*want+1e-5 || r.Seconds > opts.MaxStretch*want+1e-5 || r.Seconds < routes[i].Seconds-1e-5 {
					t.Fatalf("%v: from %v to %v, route %d of %+v breaks a promise", w, from, to, i+1, routes)
				}
			}
		}
	})
	if found < 50 {
		t.Errorf("only %d alternatives were found", found)
	}
}

// holds reports whether a place is within some rings, or on one.
func holds(rings [][]geo.LatLon, p geo.LatLon) bool {
	isOdd := false
	for _, ring := range rings {
		for i, b := range ring[1:] {
			a := ring[i]
			if min(a.Lat, b.Lat) <= p.Lat && p.Lat <= max(a.Lat, b.Lat) && min(a.Lon, b.Lon) <= p.Lon && p.Lon <= max(a.Lon, b.Lon) {
				return true
			}
			if (a.Lat > p.Lat) != (b.Lat > p.Lat) && a.Lon > p.Lon {
				isOdd = !isOdd
			}
		}
	}
	return isOdd
}

func TestIsochrones(t *testing.T) {
	eachTown(150, func(w *town, random *rand.Rand) {
		n, sites := w.build(t), w.sites()
		if sites == nil {
			return
		}
		from := sites[random.IntN(len(sites))]
		entries := w.entries(from)
		var smaller roads.Isochrone
		for seconds := random.Float64() / 10; seconds < 100; seconds *= 1 + 2*random.Float64() {
			iso := testkit.Must(n.Isochrone(t.Context(), w.position(from), seconds))(t)
			w.checkStretches(t, iso, entries)
			inner := slices.Concat(smaller.Outline...)
			for _, s := range iso.Stretches {
				inner = append(inner, s.Shape...)
			}
			for _, p := range append(inner, iso.From.At) {
				if !holds(iso.Outline, p) {
					t.Fatalf("%v: the outline for %v seconds from %v leaves out %v", w, seconds, from, p)
				}
			}
			if ring := iso.Outline[0]; len(iso.Outline) > 1 || ring[0] != ring[len(ring)-1] {
				t.Fatalf("%v: the outline is %v", w, iso.Outline)
			}
			smaller = iso
		}
	})
}

// checkStretches tries points all along each road.
func (w *town) checkStretches(t *testing.T, iso roads.Isochrone, entries []entry) {
	t.Helper()
	for road := range w.roads {
		for share := 0.013; share < 1; share += 0.07 {
			want := slices.ContainsFunc(entries, func(e entry) bool {
				along := map[bool]float64{false: share, true: 1 - share}[e.leg().Backward] - e.share
				return e.leg().Road == road && along >= 0 && e.seconds+along*w.seconds(e.leg()) <= iso.Seconds
			})
			metres := share * metresOf(w.roads[road].Shape)
			got := slices.ContainsFunc(iso.Stretches, func(s roads.Stretch) bool { return s.Road == road && s.From <= metres && metres <= s.To })
			if got != want {
				t.Fatalf("%v: whether %v m of road %d is in %+v is not %v", w, metres, road, iso, want)
			}
		}
	}
	for i, s := range iso.Stretches {
		isApart := i == 0 || iso.Stretches[i-1].Road < s.Road || iso.Stretches[i-1].To < s.From
		if !isApart || math.Abs(metresOf(s.Shape)-(s.To-s.From)) > 1e-5 {
			t.Fatalf("%v: stretch %d of %+v is wrong", w, i, iso.Stretches)
		}
	}
}

// partWay returns a place on the great circle between two.
func partWay(a, b geo.LatLon, share float64) geo.LatLon {
	var x, y, z float64
	for i, p := range []geo.LatLon{a, b} {
		weight, lat, lon := []float64{1 - share, share}[i], p.Lat*math.Pi/180, p.Lon*math.Pi/180
		x += weight * math.Cos(lat) * math.Cos(lon)
		y += weight * math.Cos(lat) * math.Sin(lon)
		z += weight * math.Sin(lat)
	}
	return geo.LatLon{Lat: math.Atan2(z, math.Hypot(x, y)) * 180 / math.Pi, Lon: math.Atan2(y, x) * 180 / math.Pi}
}

// metresFrom returns the distance from a place to a segment, by a ternary search.
func metresFrom(p, a, b geo.LatLon) float64 {
	at := func(share float64) float64 { return geo.Distance(p, partWay(a, b, share)) }
	low, high := 0.0, 1.0
	for range 50 {
		if third := (high - low) / 3; at(low+third) < at(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return min(at(0), at(low), at(1))
}

func TestSnapping(t *testing.T) {
	random := workload.Random(1)
	for _, area := range []struct{ lat, lon, size float64 }{{50, 8, 0.001}, {-10, 179, 2}, {89, 0, 1}, {89, 0, 360}, {-90, -360, 720}} {
		somewhere := func() geo.LatLon {
			return geo.LatLon{Lat: area.lat + min(area.size, 90-area.lat)*random.Float64(), Lon: area.lon + area.size*random.Float64()}
		}
		w := new(town)
		for i := range 25 {
			from := somewhere()
			w.roads = append(w.roads, roads.Road{From: int64(i), To: int64(-1 - i), Shape: []geo.LatLon{from, from, partWay(from, somewhere(), 0.3)}, Forward: inf, Backward: []float64{1, 1, inf}[i%3]})
		}
		n := w.build(t)
		for range 30 {
			p, want := somewhere(), inf
			for _, road := range w.roads {
				if road.Backward < inf {
					want = min(want, metresFrom(p, road.Shape[0], road.Shape[2]))
				}
			}
			got := testkit.Must(n.Snap(p))(t)
			shape := w.roads[got.Road].Shape
			if math.Abs(got.Distance-want) > 1e-3 || math.Abs(geo.Distance(p, got.At)-want) > 1e-3 || metresFrom(got.At, shape[0], shape[2]) > 0.1 {
				t.Fatalf("%v snaps to %+v, want %v m away", p, got, want)
			}
		}
	}
}
