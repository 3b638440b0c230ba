package sphere

import "math"

// An arc here is the shorter part of the great circle through two points. The conversions forbid
// fused multiply-adds, which would differ between platforms.

func (p *Point) dot(q *Point) float64 {
	return float64(p[0]*q[0]) + float64(p[1]*q[1]) + float64(p[2]*q[2])
}

// plus returns p and a multiple of q.
func (p *Point) plus(times float64, q *Point) Point {
	return Point{p[0] + float64(times*q[0]), p[1] + float64(times*q[1]), p[2] + float64(times*q[2])}
}

// LatLon returns the latitude and the longitude of a point, in degrees.
func (p *Point) LatLon() (lat, lon float64) {
	const degrees = 180 / math.Pi
	fromAxis := math.Sqrt(float64(p[0]*p[0]) + float64(p[1]*p[1]))
	return degrees * math.Atan2(p[2], fromAxis), degrees * math.Atan2(p[1], p[0])
}

// NearestOn returns the point of the arc from a to b that is nearest to p.
func NearestOn(a, b, p *Point) Point {
	chord := b.plus(-1, a)
	middle := a.plus(0.5, &chord)
	offset := p.plus(-1, &middle)
	along, facing := offset.dot(&chord), p.dot(&middle)
	// The line from the centre to the nearest point of the whole circle cuts the chord at this share.
	share := 0.5 + along*middle.dot(&middle)/(facing*chord.dot(&chord))
	if isWithin := facing > 0 && share > 0 && share < 1; isWithin {
		q := a.plus(share, &chord)
		return new(Point).plus(1/math.Sqrt(q.dot(&q)), &q)
	}
	if along > 0 {
		return *b
	}
	return *a
}

// Toward returns the point that is some radians along the arc from a to b.
func Toward(a, b *Point, radians float64) Point {
	chord := b.plus(-1, a)
	heading := chord.plus(-chord.dot(a), a)
	length := math.Sqrt(heading.dot(&heading))
	if length == 0 {
		return *a
	}
	sin, cos := math.Sincos(radians)
	p := new(Point).plus(cos, a)
	return p.plus(sin/length, &heading)
}
