package roads

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// An Isochrone is all that can be reached from a position in some time.
type Isochrone struct {
	From      Snap
	Seconds   float64
	Stretches []Stretch // in order of road, and along each

	// Outline holds the stretches, and so does that of any longer time. It is a closed ring,
	// anticlockwise, or one on each side of the date line. It runs along the cells of a grid of
	// about 64 by 64, a cell or two clear of the roads, and has no holes. Within 2° of a pole it
	// may miss a stretch by a metre.
	Outline [][]geo.LatLon
}

// A Stretch is all or part of a road.
type Stretch struct {
	Road     int
	From, To float64      // metres from the start of its shape; From is at most To
	Shape    []geo.LatLon // between those
}

// Isochrone returns all that can be reached from a position within some seconds, under the bans
// and the traffic. A position on a fragment stays there. It is Dijkstra's algorithm, in O(k log k)
// for the k roads reached. A negative or NaN time gives [search.ErrBadCost].
func (n *Network) Isochrone(ctx context.Context, from geo.LatLon, seconds float64) (Isochrone, error) {
	if err := n.check(ctx); err != nil {
		return Isochrone{}, err
	}
	if num.IsBad(seconds) {
		return Isochrone{}, fmt.Errorf("%w: an isochrone of %v seconds", search.ErrBadCost, seconds)
	}
	s, err := n.snap(from)
	if err != nil {
		return Isochrone{}, badEnd(string(start), err)
	}
	f := flood{Network: n, limit: seconds, arrivals: map[int32]float64{}}
	if err := f.run(ctx, s.spot); err != nil {
		return Isochrone{}, err
	}

	iso := Isochrone{From: s.public(), Seconds: seconds}
	flat := flatMap{layout: &n.layout, centre: s.place.Lon}
	flat.addSpan(s.spot, s.spot)
	for i, r := range merge(f.reached) {
		if err := budget.PollAt(ctx, i); err != nil {
			return Isochrone{}, err
		}
		from, to := n.spotAt(r.road, r.from), n.spotAt(r.road, r.to)
		flat.addSpan(from, to)
		iso.Stretches = append(iso.Stretches, Stretch{Road: int(r.road), From: r.from, To: r.to, Shape: n.appendBetween(nil, from, to)})
	}
	if iso.Outline, err = outline(ctx, flat.lines); err != nil {
		return Isochrone{}, err
	}
	return iso, nil
}

// A flood spreads over the turn graph for some time.
type flood struct {
	*Network
	limit    float64
	arrivals map[int32]float64 // by node
	open     pq.Heap[int32]
	reached  []reach
}

// A reach is some metres of a road.
type reach struct {
	road     int32
	from, to float64
}

func (f *flood) run(ctx context.Context, from spot) error {
	g := &f.turns
	if junction := f.junctionAt(from); junction != none {
		f.arrive(g.firstNode[junction], 0)
	} else {
		for _, l := range legsOf(from.road) {
			f.drive(l, from.metres, 0, g.after[l])
		}
	}
	for i := 0; f.open.Len() > 0; i++ {
		if err := budget.PollAt(ctx, i); err != nil {
			return err
		}
		item := f.open.Pop()
		node, time := item.Value, math.Float64frombits(item.Key)
		if time > f.arrivals[node] {
			continue
		}
		for edge := g.First[node]; edge < g.First[node+1]; edge++ {
			l := g.legOf(edge)
			f.drive(l, f.endOf(l.reverse()).metres, time+f.turnSeconds(g.lastLegs[node], l), g.Heads[edge])
		}
	}
	return nil
}

// drive follows a leg toward a node, from some metres along its road and some time.
func (f *flood) drive(l leg, from, time float64, node int32) {
	if !f.isOpen(l) || time > f.limit {
		return
	}
	whole, to := f.metres[l.road()], f.endOf(l).metres
	needed := f.seconds[l]
	if whole > 0 {
		needed *= math.Abs(to-from) / whole
	}
	if time+needed <= f.limit {
		f.arrive(node, time+needed)
	} else {
		share := (f.limit - time) / needed
		if share == 0 {
			return
		}
		to = from + float64(share*(to-from))
	}
	f.reached = append(f.reached, reach{road: l.road(), from: min(from, to), to: max(from, to)})
}

func (f *flood) arrive(node int32, time float64) {
	if known, ok := f.arrivals[node]; !ok || time < known {
		f.arrivals[node] = time
		f.open.Push(pq.Item[int32]{Key: math.Float64bits(time + 0), Value: node}) // adding 0 turns -0 into 0
	}
}

// merge sorts some reaches, and joins those that meet.
func merge(all []reach) []reach {
	slices.SortFunc(all, func(a, b reach) int { return cmp.Or(cmp.Compare(a.road, b.road), cmp.Compare(a.from, b.from)) })
	merged := all[:0]
	for _, r := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].road == r.road && r.from <= merged[last].to+hair {
			merged[last].to = max(merged[last].to, r.to)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}
