package main

import (
	"container/heap"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/search"
)

// dataFile returns the path of an extract under PATHFINDER_DATA, and skips the test if that is not set.
func dataFile(tb testing.TB, name string) string {
	tb.Helper()
	folder := os.Getenv("PATHFINDER_DATA")
	if folder == "" {
		tb.Skip("PATHFINDER_DATA is not set")
	}
	return filepath.Join(folder, "osm", name)
}

// loadData returns the roads and the bans of an extract, such as "monaco.osm.pbf".
func loadData(tb testing.TB, name string) ([]roads.Road, [][]roads.Leg) {
	tb.Helper()
	m := mustLoad(tb, dataFile(tb, name))
	return m.roads, m.bans
}

// Of those skipped in Moscow, 26 name a way outside the extract, and 4 go against a one-way road.
func TestRealRestrictions(t *testing.T) {
	for name, want := range map[string][2]int{"monaco.osm.pbf": {27, 0}, "moscow.osm.gz": {76, 30}} {
		m := mustLoad(t, dataFile(t, name))
		if got := [2]int{m.used, m.skipped}; got != want {
			t.Errorf("%s has %v restrictions used and skipped, want %v", name, got, want)
		}
	}
}

func TestAgainstPlainSearch(t *testing.T) {
	for _, name := range []string{"monaco.osm.pbf", "moscow.osm.gz"} {
		t.Run(name, func(t *testing.T) {
			all, bans := loadData(t, name)
			network := mustBuild(t, all, bans)
			o := newOracle(all, bans)
			rng := rand.New(rand.NewPCG(1, 2))

			// Some trips begin just before a ban, and some end just after one.
			var from, to []geo.LatLon
			for range 30 {
				ban := bans[rng.IntN(len(bans))]
				from = append(from, somewhereOn(all[ban[0].Road], rng), somewhereOn(all[rng.IntN(len(all))], rng))
				to = append(to, somewhereOn(all[ban[len(ban)-1].Road], rng), somewhereOn(all[rng.IntN(len(all))], rng))
			}
			table, err := network.Table(t.Context(), from, to)
			if err != nil {
				t.Fatal(err)
			}
			for i := range from {
				for j := range to {
					if err := o.check(t, network, from[i], to[j], table[i][j]); err != nil {
						t.Fatalf("from %v to %v: %v", from[i], to[j], err)
					}
				}
			}
		})
	}
}

// somewhereOn returns a junction of a road one time in three, and otherwise a place along it.
func somewhereOn(road roads.Road, rng *rand.Rand) geo.LatLon {
	if rng.IntN(3) == 0 {
		return road.Shape[rng.IntN(2)*(len(road.Shape)-1)]
	}
	i, part := rng.IntN(len(road.Shape)-1), 0.1+0.8*rng.Float64()
	a, b := road.Shape[i], road.Shape[i+1]
	return geo.LatLon{Lat: a.Lat + part*(b.Lat-a.Lat), Lon: a.Lon + part*(b.Lon-a.Lon)}
}

// An oracle is Dijkstra's algorithm, with no code of the library or of the program.
type oracle struct {
	roads    []roads.Road
	exits    map[int64][]roads.Leg
	bansFrom map[roads.Leg][][]roads.Leg // by first leg
	searches map[spot]map[int64][]drive
}

// A spot is a fraction of the way along a road. At a junction that is exactly 0 or 1.
type spot struct {
	road int
	part float64
}

// A drive ends at a junction. It keeps its last leg, and any before it that may yet become a ban.
type drive struct {
	junction int64
	recent   []roads.Leg
	seconds  float64
}

func newOracle(all []roads.Road, bans [][]roads.Leg) *oracle {
	o := &oracle{all, map[int64][]roads.Leg{}, map[roads.Leg][][]roads.Leg{}, map[spot]map[int64][]drive{}}
	for i, road := range all {
		o.exits[road.From] = append(o.exits[road.From], roads.Leg{Road: i})
		o.exits[road.To] = append(o.exits[road.To], roads.Leg{Road: i, Backward: true})
	}
	for _, ban := range bans {
		o.bansFrom[ban[0]] = append(o.bansFrom[ban[0]], ban)
	}
	return o
}

// check compares a route, and a cell of a table, with the plain search.
func (o *oracle) check(t *testing.T, network *roads.Network, from, to geo.LatLon, cell roads.Trip) error {
	var ends [2]spot
	for i, position := range []geo.LatLon{from, to} {
		snap, err := network.Snap(position)
		if err != nil || snap.Distance > 0.01 {
			return fmt.Errorf("%v snaps to %+v, %w", position, snap, err)
		}
		ends[i] = o.spotOf(snap)
	}
	want := o.seconds(ends[0], ends[1])
	route, err := network.Route(t.Context(), from, to)
	if errors.Is(err, search.ErrNoPath) && math.IsInf(want, 1) && math.IsInf(cell.Seconds, 1) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w, but the table has %v and the plain search %v", err, cell, want)
	}
	if math.IsInf(want, 1) { // an end was moved off a fragment
		want = o.seconds(o.spotOf(route.From), o.spotOf(route.To))
	}
	metres := 0.0
	for i := 1; i < len(route.Shape); i++ {
		metres += haversine(route.Shape[i-1], route.Shape[i])
	}
	if !isNear(route.Seconds, want) || !isNear(cell.Seconds, want) || !isNear(route.Metres, metres) || !isNear(cell.Metres, metres) {
		return fmt.Errorf("the route is %v and the cell %v, want {%v %v}", route.Trip, cell, want, metres)
	}
	if o.hasBan(route.Legs) {
		return fmt.Errorf("%v drives a ban", route.Legs)
	}
	return nil
}

func isNear(a, b float64) bool { return math.Abs(a-b) <= 0.001+1e-5*a && !math.IsInf(a, 0) }

func haversine(a, b geo.LatLon) float64 {
	const radians, radius = math.Pi / 180, 6371008.8
	north, east := math.Sin((b.Lat-a.Lat)*radians/2), math.Sin((b.Lon-a.Lon)*radians/2)
	return 2 * radius * math.Asin(math.Sqrt(north*north+math.Cos(a.Lat*radians)*math.Cos(b.Lat*radians)*east*east))
}

// spotOf measures how far along its road a snap is.
func (o *oracle) spotOf(snap roads.Snap) spot {
	shape := o.roads[snap.Road].Shape
	var along, length float64
	least := math.Inf(1)
	for i := 1; i < len(shape); i++ {
		step, before := haversine(shape[i-1], shape[i]), haversine(shape[i-1], snap.At)
		if detour := before + haversine(snap.At, shape[i]) - step; detour < least {
			least, along = detour, length+before
		}
		length += step
	}
	if along < 1e-6 || length-along < 1e-6 {
		return spot{snap.Road, math.Round(along / length)}
	}
	return spot{snap.Road, along / length}
}

func (o *oracle) hasBan(legs []roads.Leg) bool {
	for i, leg := range legs {
		if slices.ContainsFunc(o.bansFrom[leg], func(ban []roads.Leg) bool { return hasPrefix(legs[i:], ban) }) {
			return true
		}
	}
	return false
}

func hasPrefix(legs, prefix []roads.Leg) bool {
	return len(prefix) <= len(legs) && slices.Equal(legs[:len(prefix)], prefix)
}

// extend adds a part of a leg to a drive, which takes +Inf if that is closed or banned.
func (o *oracle) extend(d drive, leg roads.Leg, part float64) drive {
	road := o.roads[leg.Road]
	next := drive{road.To, append(slices.Clone(d.recent), leg), d.seconds + part*road.Forward}
	if leg.Backward {
		next.junction, next.seconds = road.From, d.seconds+part*road.Backward
	}
	if n := len(d.recent); n > 0 && d.recent[n-1] == (roads.Leg{Road: leg.Road, Backward: !leg.Backward}) {
		next.seconds += uTurnSeconds
	}
	if o.hasBan(next.recent) {
		next.seconds = math.Inf(1)
	}
	beginsAs := func(ban []roads.Leg) bool { return hasPrefix(ban, next.recent) }
	for len(next.recent) > 1 && !slices.ContainsFunc(o.bansFrom[next.recent[0]], beginsAs) {
		next.recent = next.recent[1:]
	}
	return next
}

func (o *oracle) junctionAt(s spot) (id int64, ok bool) {
	if s.part == 0 {
		return o.roads[s.road].From, true
	}
	return o.roads[s.road].To, s.part == 1
}

// search returns the quickest drives from a spot to each junction, one for each way to arrive.
func (o *oracle) search(from spot) map[int64][]drive {
	if known, ok := o.searches[from]; ok {
		return known
	}
	open := new(queue)
	if junction, ok := o.junctionAt(from); ok {
		heap.Push(open, drive{junction: junction})
	} else {
		heap.Push(open, o.extend(drive{}, roads.Leg{Road: from.road}, 1-from.part))
		heap.Push(open, o.extend(drive{}, roads.Leg{Road: from.road, Backward: true}, from.part))
	}
	arrivals := map[int64][]drive{}
	for open.Len() > 0 {
		d := heap.Pop(open).(drive)
		isSame := func(other drive) bool { return slices.Equal(other.recent, d.recent) }
		if math.IsInf(d.seconds, 1) || slices.ContainsFunc(arrivals[d.junction], isSame) {
			continue
		}
		arrivals[d.junction] = append(arrivals[d.junction], d)
		for _, leg := range o.exits[d.junction] {
			heap.Push(open, o.extend(d, leg, 1))
		}
	}
	o.searches[from] = arrivals
	return arrivals
}

// seconds returns the time of the quickest route, or +Inf.
func (o *oracle) seconds(from, to spot) float64 {
	arrivals, road, best := o.search(from), o.roads[to.road], math.Inf(1)
	if junction, ok := o.junctionAt(to); ok {
		for _, d := range arrivals[junction] {
			best = min(best, d.seconds)
		}
		return best
	}
	if from == to {
		return 0
	}
	if from.road == to.road {
		best = o.extend(drive{}, roads.Leg{Road: to.road, Backward: to.part < from.part}, math.Abs(to.part-from.part)).seconds
	}
	for _, d := range arrivals[road.From] {
		best = min(best, o.extend(d, roads.Leg{Road: to.road}, to.part).seconds)
	}
	for _, d := range arrivals[road.To] {
		best = min(best, o.extend(d, roads.Leg{Road: to.road, Backward: true}, 1-to.part).seconds)
	}
	return best
}

type queue []drive

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].seconds < (*q)[j].seconds }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(d any)         { *q = append(*q, d.(drive)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
