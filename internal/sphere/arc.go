package sphere

import "math"

// An arc here is the shorter part of the great circle through two points. The conversions forbid
// fused multiply-adds, which would differ between platforms.

// A vector is a Point that the compiler keeps in registers, as it does no array.
type vector struct{ x, y, z float64 }

func (p *Point) vector() vector { return vector{p[0], p[1], p[2]} }
func (v vector) point() Point   { return Point{v.x, v.y, v.z} }

func (v vector) plus(w vector) vector  { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) times(k float64) vector {
	return vector{float64(k * v.x), float64(k * v.y), float64(k * v.z)}
}
func (v vector) dot(w vector) float64 { return float64(v.x*w.x) + float64(v.y*w.y) + float64(v.z*w.z) }

// Dot returns the scalar product of two points.
func (p *Point) Dot(q *Point) float64 { return p.vector().dot(q.vector()) }

// Cross returns the vector product of two points, which is a point if they are a quarter turn apart.
func (p *Point) Cross(q *Point) Point {
	term := func(i, j int) float64 { return float64(p[i]*q[j]) - float64(p[j]*q[i]) }
	return Point{term(1, 2), term(2, 0), term(0, 1)}
}

// LatLon returns the latitude and the longitude of a point, in degrees.
func (p *Point) LatLon() (lat, lon float64) {
	const degrees = 180 / math.Pi
	fromAxis := math.Sqrt(float64(p[0]*p[0]) + float64(p[1]*p[1]))
	return degrees * math.Atan2(p[2], fromAxis), degrees * math.Atan2(p[1], p[0])
}

// NearestOn returns the point of the arc from a to b that is nearest to p.
func NearestOn(a, b, p *Point) Point {
	chord := b.vector().minus(a.vector())
	middle := a.vector().plus(chord.times(0.5))
	along := p.vector().minus(middle).dot(chord)
	// The line from the centre to the nearest point of the whole circle cuts the chord at
	// beyond/whole of its length from its middle.
	beyond, whole := along*middle.dot(middle), p.vector().dot(middle)*chord.dot(chord)
	switch {
	case math.Abs(beyond) < whole/2:
		q := middle.plus(chord.times(beyond / whole))
		return q.times(1 / math.Sqrt(q.dot(q))).point()
	case along > 0:
		return *b
	}
	return *a
}

// Toward returns the point that is some radians along the arc from a to b.
func Toward(a, b *Point, radians float64) Point {
	from := a.vector()
	chord := b.vector().minus(from)
	heading := chord.minus(from.times(chord.dot(from)))
	length := math.Sqrt(heading.dot(heading))
	if length == 0 {
		return *a
	}
	sin, cos := math.Sincos(radians)
	return from.times(cos).plus(heading.times(sin / length)).point()
}
