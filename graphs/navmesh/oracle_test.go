package navmesh_test

import (
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
)

type (
	point   = navmesh.Point
	polygon = navmesh.Polygon
	line    = [2]point
)

// An oracle is the package's rules written plainly, with no triangles. It is for small worlds, in
// which whatever is very close is meant to touch.
type oracle struct {
	walkable, obstacles []polygon
	lines               []line  // the edges of those
	joints              []point // the ends and crossings of those
}

const (
	touching = 1e-10 // a distance or an angle that stands for 0
	probe    = 1e-7  // how far from a point its surroundings are tried
	turn     = 2 * math.Pi
)

func length(a, b point) float64   { return math.Hypot(b.X-a.X, b.Y-a.Y) }
func heading(a, b point) float64  { return math.Atan2(b.Y-a.Y, b.X-a.X) }
func cross(a, b, c point) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

func toward(p point, angle, reach float64) point {
	return point{X: p.X + reach*math.Cos(angle), Y: p.Y + reach*math.Sin(angle)}
}

func along(l line, fraction float64) point {
	return point{X: l[0].X + fraction*(l[1].X-l[0].X), Y: l[0].Y + fraction*(l[1].Y-l[0].Y)}
}

// fractionOf returns how far along a line its nearest point to p is.
func fractionOf(l line, p point) float64 {
	dx, dy := l[1].X-l[0].X, l[1].Y-l[0].Y
	return min(max(((p.X-l[0].X)*dx+(p.Y-l[0].Y)*dy)/(dx*dx+dy*dy+1e-300), 0), 1)
}

func gapTo(l line, p point) float64 { return length(p, along(l, fractionOf(l, p))) }

// crossing returns how far along l it crosses m, if it does.
func crossing(l, m line) (float64, bool) {
	before, after := cross(m[0], m[1], l[0]), cross(m[0], m[1], l[1])
	return before / (before - after), before*after < 0 && cross(l[0], l[1], m[0])*cross(l[0], l[1], m[1]) < 0
}

func linesOf(p polygon) (lines []line) {
	for _, ring := range p {
		for i, from := range ring {
			if to := ring[(i+1)%len(ring)]; to != from {
				lines = append(lines, line{from, to})
			}
		}
	}
	return lines
}

func newOracle(walkable, obstacles []polygon) *oracle {
	o := &oracle{walkable: walkable, obstacles: obstacles}
	o.lines = linesOf(slices.Concat(slices.Concat(walkable, obstacles)...))
	for _, l := range o.lines {
		for _, fraction := range o.cuts(l) {
			p := along(l, fraction)
			if !slices.ContainsFunc(o.joints, func(q point) bool { return length(p, q) < touching }) {
				o.joints = append(o.joints, p)
			}
		}
	}
	return o
}

// cuts returns how far along a line it meets the polygons' edges, in order, from 0 to 1.
func (o *oracle) cuts(l line) []float64 {
	cuts := []float64{0, 1}
	for _, m := range o.lines {
		if fraction, ok := crossing(l, m); ok {
			cuts = append(cuts, fraction)
		}
		if gapTo(l, m[0]) < touching {
			cuts = append(cuts, fractionOf(l, m[0]))
		}
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return math.Abs(a-b) < touching })
}

// isOpen reports whether a point that is on no edge is walkable.
func (o *oracle) isOpen(p point) bool {
	holds := func(rings polygon) (isOdd bool) {
		for _, ring := range rings {
			for i, a := range ring {
				b := ring[(i+1)%len(ring)]
				if (a.Y > p.Y) != (b.Y > p.Y) && (cross(a, b, p) > 0) == (b.Y > a.Y) {
					isOdd = !isOdd
				}
			}
		}
		return isOdd
	}
	return slices.ContainsFunc(o.walkable, holds) && !slices.ContainsFunc(o.obstacles, holds)
}

// anticlockwise returns the turn from one heading to another.
func anticlockwise(from, to float64) float64 { return math.Mod(to-from+4*turn, turn) }

// wedges cuts a turn round a point at the edges there, and returns the heading of the middle of each part.
func (o *oracle) wedges(p point, from, width float64) (middles []float64) {
	cuts := []float64{0, width}
	for _, l := range o.lines {
		for _, end := range l {
			if gapTo(l, p) < touching && length(p, end) > touching {
				cuts = append(cuts, min(anticlockwise(from, heading(p, end)), width))
			}
		}
	}
	slices.Sort(cuts)
	for i, cut := range cuts[1:] {
		if cut-cuts[i] > probe {
			middles = append(middles, from+(cut+cuts[i])/2)
		}
	}
	return middles
}

// canTurn reports whether all is open round a point between two headings, one way or the other.
func (o *oracle) canTurn(p point, a, b float64) bool {
	isClear := func(from, to float64) bool {
		return !slices.ContainsFunc(o.wedges(p, from, anticlockwise(from, to)), func(middle float64) bool {
			return !o.isOpen(toward(p, middle, probe))
		})
	}
	return isClear(a, b) || isClear(b, a)
}

// A stop is a point, and an open heading that says on which side of any walls there it is.
type stop struct {
	point
	side float64
}

// stops returns a stop for each open wedge round a point. The first is where an end belongs.
func (o *oracle) stops(p point) (stops []stop) {
	for _, middle := range o.wedges(p, math.Pi/4, turn) {
		if o.isOpen(toward(p, middle, probe)) {
			stops = append(stops, stop{p, middle})
		}
	}
	return stops
}

func (o *oracle) sees(a, b stop) bool {
	if length(a.point, b.point) < touching {
		return o.canTurn(a.point, a.side, b.side)
	}
	l, ahead := line{a.point, b.point}, heading(a.point, b.point)
	cuts := o.cuts(l)
	for i, cut := range cuts[1:] {
		if !o.canTurn(along(l, (cut+cuts[i])/2), ahead, ahead+math.Pi) || i > 0 && !o.canTurn(along(l, cuts[i]), ahead, ahead+math.Pi) {
			return false
		}
	}
	return o.canTurn(a.point, a.side, ahead) && o.canTurn(b.point, b.side, ahead+math.Pi)
}

// bends returns a stop for each joint that has walls and more than half a turn of open space.
func (o *oracle) bends() (bends []stop) {
	for _, p := range o.joints {
		stops := o.stops(p)
		if len(stops) == len(o.wedges(p, math.Pi/4, turn)) {
			continue
		}
		for _, s := range stops {
			if !slices.ContainsFunc(bends, func(b stop) bool { return b.point == p && o.sees(b, s) }) {
				bends = append(bends, s)
			}
		}
	}
	return bends
}

// dijkstra returns the length of a shortest path from the first of some points to the second, or +Inf.
func dijkstra(points []point, sees func(i, j int) bool) float64 {
	costs := slices.Repeat([]float64{math.Inf(1)}, len(points))
	costs[0] = 0
	done := make([]bool, len(points))
	for {
		nearest := 1
		for i, cost := range costs {
			if !done[i] && cost < costs[nearest] {
				nearest = i
			}
		}
		if nearest == 1 {
			return costs[1]
		}
		done[nearest] = true
		for i, p := range points {
			if through := costs[nearest] + length(points[nearest], p); through < costs[i] && sees(nearest, i) {
				costs[i] = through
			}
		}
	}
}

// shortest searches the visibility graph of two ends and the bends.
func (o *oracle) shortest(start, goal stop, bends []stop) float64 {
	stops := append([]stop{start, goal}, bends...)
	var points []point
	for _, s := range stops {
		points = append(points, s.point)
	}
	return dijkstra(points, func(i, j int) bool { return o.sees(stops[i], stops[j]) })
}

// walls returns the parts of the edges that are open on just one side.
func (o *oracle) walls() (walls []line) {
	for _, l := range o.lines {
		cuts, left := o.cuts(l), heading(l[0], l[1])+math.Pi/2
		for i, cut := range cuts[1:] {
			if middle := along(l, (cut+cuts[i])/2); o.isOpen(toward(middle, left, probe)) != o.isOpen(toward(middle, left, -probe)) {
				walls = append(walls, line{along(l, cuts[i]), along(l, cut)})
			}
		}
	}
	return walls
}

// area adds up the open trapezia in the upright strips between joints.
func (o *oracle) area() (sum float64) {
	var xs []float64
	for _, p := range o.joints {
		xs = append(xs, p.X)
	}
	slices.Sort(xs)
	for i := 1; i < len(xs); i++ {
		x := (xs[i-1] + xs[i]) / 2
		var ys []float64
		for _, l := range o.lines {
			if (l[0].X < x) != (l[1].X < x) {
				ys = append(ys, along(l, (x-l[0].X)/(l[1].X-l[0].X)).Y)
			}
		}
		slices.Sort(ys)
		for j := 1; j < len(ys); j++ {
			if o.isOpen(point{X: x, Y: (ys[j-1] + ys[j]) / 2}) {
				sum += (xs[i] - xs[i-1]) * (ys[j] - ys[j-1])
			}
		}
	}
	return sum
}
