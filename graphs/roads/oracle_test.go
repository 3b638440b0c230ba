package roads_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

var inf = math.Inf(1)

// A town is the rules of the package written plainly, for a few roads.
type town struct {
	roads []roads.Road
	bans  [][]roads.Leg
	uTurn float64
}

// A site is one of the places of a road's shape.
type site struct{ road, place int }

func (w *town) build(t testing.TB) *roads.Network {
	t.Helper()
	return testkit.Must(roads.Build(t.Context(), w.roads, w.bans, &roads.Options{UTurn: w.uTurn}))(t)
}

// randomTown returns one whose roads have shapes of their own, and times that often tie.
func randomTown(random *rand.Rand, junctions, count int) *town {
	pick := func(choices ...float64) float64 { return choices[random.IntN(len(choices))] }
	somewhere := func() geo.LatLon { return geo.LatLon{Lat: 50 + random.Float64()/100, Lon: 8 + random.Float64()/100} }
	places := make([]geo.LatLon, junctions)
	for i := range places {
		places[i] = somewhere()
	}
	w := &town{uTurn: pick(0, 0, 3, inf)}
	for range count {
		from, to := random.IntN(junctions), random.IntN(junctions)
		w.roads = append(w.roads, roads.Road{
			From: int64(from) << 40, To: int64(to) << 40, Shape: []geo.LatLon{places[from], somewhere(), somewhere(), places[to]},
			Forward: pick(0, 8, 9, 10, 10, 10, 12, 60, inf), Backward: pick(8, 10, 10, 10, 11, inf, inf),
		})
	}
	for range random.IntN(3) * random.IntN(count) {
		ban := []roads.Leg{{Road: random.IntN(count), Backward: random.IntN(2) == 0}}
		for range int(pick(1, 1, 2, 3)) {
			next := w.legsFrom(w.head(ban[len(ban)-1]))
			ban = append(ban, next[random.IntN(len(next))])
		}
		w.bans = append(w.bans, ban)
	}
	return w
}

// eachTown calls a test for some seeded towns, or a quarter of them in a short test.
func eachTown(n int, test func(w *town, random *rand.Rand)) {
	if testing.Short() {
		n /= 4
	}
	for seed := range uint64(n) {
		random := workload.Random(seed)
		junctions := 1 + random.IntN(9)
		test(randomTown(random, junctions, 1+random.IntN(2*junctions)), random)
	}
}

func reverse(l roads.Leg) roads.Leg { return roads.Leg{Road: l.Road, Backward: !l.Backward} }

func (w *town) tail(l roads.Leg) int64 { return w.head(reverse(l)) }

func (w *town) head(l roads.Leg) int64 {
	if l.Backward {
		return w.roads[l.Road].From
	}
	return w.roads[l.Road].To
}

func (w *town) seconds(l roads.Leg) float64 {
	if l.Backward {
		return w.roads[l.Road].Backward
	}
	return w.roads[l.Road].Forward
}

func (w *town) legsFrom(junction int64) (legs []roads.Leg) {
	for i := range 2 * len(w.roads) {
		if l := (roads.Leg{Road: i / 2, Backward: i%2 == 1}); w.tail(l) == junction {
			legs = append(legs, l)
		}
	}
	return legs
}

func metresOf(shape []geo.LatLon) (sum float64) {
	for i := 1; i < len(shape); i++ {
		sum += geo.Distance(shape[i-1], shape[i])
	}
	return sum
}

// sites returns all those of the roads that are open.
func (w *town) sites() (sites []site) {
	for i, road := range w.roads {
		for j := range road.Shape {
			if min(road.Forward, road.Backward) < inf {
				sites = append(sites, site{i, j})
			}
		}
	}
	return sites
}

func (w *town) position(s site) geo.LatLon { return w.roads[s.road].Shape[s.place] }

// shareOf returns how far along a leg a site is, from 0 to 1, if it is on that.
func (w *town) shareOf(l roads.Leg, s site, r role) (share float64, isOn bool) {
	road := w.roads[s.road]
	if s.place == 0 || s.place == len(road.Shape)-1 {
		junction := w.tail(roads.Leg{Road: s.road, Backward: s.place > 0})
		if r == leaving {
			return 0, w.tail(l) == junction
		}
		return 1, w.head(l) == junction
	}
	if l.Road != s.road {
		return 0, false
	}
	share = metresOf(road.Shape[:s.place+1]) / metresOf(road.Shape)
	if l.Backward {
		share = 1 - share
	}
	return share, true
}

type role bool

const leaving, arriving role = false, true

// turn returns the time for turning into a leg after some others, which is +Inf if that is banned.
func (w *town) turn(before []roads.Leg, l roads.Leg) float64 {
	legs := append(slices.Clone(before), l)
	for _, ban := range w.bans {
		if slices.Equal(ban, legs[max(len(legs)-len(ban), 0):]) {
			return inf
		}
	}
	if len(before) > 0 && before[len(before)-1] == reverse(l) {
		return w.uTurn
	}
	return 0
}

// An entry is a way on to a leg: at some share of it, with the time so far and the last few legs.
type entry struct {
	legs           []roads.Leg
	share, seconds float64
}

func (e entry) leg() roads.Leg { return e.legs[len(e.legs)-1] }

// entries returns the ways on to each leg from a site, by correcting labels until none changes.
func (w *town) entries(from site) (all []entry) {
	for i := range 2 * len(w.roads) {
		l := roads.Leg{Road: i / 2, Backward: i%2 == 1}
		if share, isOn := w.shareOf(l, from, leaving); isOn && w.seconds(l) < inf {
			all = append(all, entry{legs: []roads.Leg{l}, share: share})
		}
	}
	best := map[[3]roads.Leg]float64{}
	for i := 0; i < len(all); i++ {
		e := all[i]
		for _, l := range w.legsFrom(w.head(e.leg())) {
			next := entry{legs: append(slices.Clone(e.legs[max(len(e.legs)-2, 0):]), l)}
			next.seconds = e.seconds + (1-e.share)*w.seconds(e.leg()) + w.turn(e.legs, l)
			key := [3]roads.Leg{2: {Road: -1}}
			copy(key[:], next.legs)
			if known, ok := best[key]; next.seconds+w.seconds(l) < inf && (!ok || next.seconds < known) {
				best[key] = next.seconds
				all = append(all, next)
			}
		}
	}
	return all
}

// quickest returns the seconds from one site to another, given the entries from the first.
func (w *town) quickest(entries []entry, from, to site) float64 {
	if w.position(from) == w.position(to) {
		return 0
	}
	least := inf
	for _, e := range entries {
		if share, isOn := w.shareOf(e.leg(), to, arriving); isOn && share >= e.share {
			least = min(least, e.seconds+(share-e.share)*w.seconds(e.leg()))
		}
	}
	return least
}

func isClose(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-6 }

// costs returns the seconds of each leg of a route between two sites, with the turn into it. It
// fails the test unless the route is allowed, and has the time, the length and the shape of its legs.
func (w *town) costs(t *testing.T, r roads.Route, from, to site) (costs []float64) {
	t.Helper()
	var sum roads.Trip
	for i, l := range r.Legs {
		first, last, isOn := 0.0, 1.0, true
		if i == 0 {
			first, isOn = w.shareOf(l, from, leaving)
		} else if w.tail(l) != w.head(r.Legs[i-1]) {
			isOn = false
		}
		if i == len(r.Legs)-1 && isOn {
			last, isOn = w.shareOf(l, to, arriving)
		}
		if !isOn || first > last {
			t.Fatalf("%v: leg %d of %+v does not join on", w, i, r)
		}
		costs = append(costs, w.turn(r.Legs[:i], l)+(last-first)*w.seconds(l))
		sum.Seconds += costs[i]
		sum.Metres += (last - first) * metresOf(w.roads[l.Road].Shape)
	}
	joinsEnds := r.Shape[0] == w.position(from) && r.Shape[len(r.Shape)-1] == w.position(to)
	if !joinsEnds || !isClose(sum.Seconds, r.Seconds) || !isClose(sum.Metres, r.Metres) || !isClose(metresOf(r.Shape), r.Metres) {
		t.Fatalf("%v: from %v to %v, %+v adds up to %+v", w, from, to, r, sum)
	}
	return costs
}
