package navmesh

import "math"

// A view is a rectangle round an end of a path, which the path cannot leave without being long.
type view struct {
	axis                 Point // of length 1
	behind, ahead, aside float64
}

var everywhere = view{behind: math.Inf(1), ahead: math.Inf(1), aside: math.Inf(1)}

// viewOf returns one that holds every path of up to some length from a point to any of some ends.
// For one end, those fill an ellipse.
func viewOf(from Point, to []end, length float64) view {
	apart := distance(from, to[0].Point)
	if len(to) > 1 || apart < smallest {
		return view{axis: Point{X: 1}, behind: length, ahead: length, aside: length}
	}
	return view{
		axis:   direction(from, to[0].Point),
		behind: (length - apart) / 2,
		ahead:  (length + apart) / 2,
		aside:  math.Sqrt((length-apart)*(length+apart)) / 2,
	}
}

// An outcode has a bit for each side of a view that a point is beyond. If two share a bit, the
// line between them is out of view.
type outcode uint8

// outcode returns that of a point, given from the view's origin.
func (v *view) outcode(p Point) (code outcode) {
	along, across := v.axis.dot(p), v.axis.cross(p)
	if along < -v.behind {
		code |= 1
	}
	if along > v.ahead {
		code |= 2
	}
	if across < -v.aside {
		code |= 4
	}
	if across > v.aside {
		code |= 8
	}
	return code
}
