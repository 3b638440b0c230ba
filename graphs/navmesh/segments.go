package navmesh

import (
	"cmp"
	"slices"
)

// drawSegments makes each pending segment a chain of fixed edges.
//
// Those that cross others wait until the rest are drawn, and then go in the order of their ends.
// So segments that coincide are drawn together, and rounding cannot part them.
func (d *drawing) drawSegments() error {
	var crossing []segment
	if err := d.drawPending(func(s segment) { crossing = append(crossing, s) }); err != nil {
		return err
	}
	slices.SortFunc(crossing, func(a, b segment) int {
		return cmp.Or(cmp.Compare(a.ends(), b.ends()), cmp.Compare(a.from, b.from), cmp.Compare(a.polygon, b.polygon))
	})
	d.pending = crossing
	return d.drawPending(d.resolveCrossing)
}

// ends returns a key that is the same for segments that coincide.
func (s segment) ends() int64 { return int64(min(s.from, s.to))<<32 | int64(max(s.from, s.to)) }

// drawPending draws the pending segments, and calls onCrossing for a part that crosses a fixed edge.
func (d *drawing) drawPending(onCrossing func(segment)) error {
	for len(d.pending) > 0 {
		s := d.pending[len(d.pending)-1]
		d.pending = d.pending[:len(d.pending)-1]
		if s.from == s.to {
			continue
		}
		along, end := d.trace(s)
		if end != s.to {
			d.pending = append(d.pending, segment{from: end, to: s.to, polygon: s.polygon})
			s.to = end
		}
		var err error
		if slices.ContainsFunc(d.crossed, d.isFixed) {
			onCrossing(s)
		} else {
			err = d.fix(s, along)
		}
		if err := cmp.Or(err, d.step(), d.restoreDelaunay()); err != nil {
			return err
		}
	}
	return nil
}

// trace follows a segment to the first vertex that is on it. It returns the edge that leads there,
// if there is one. Otherwise it lists those that it crosses, each from the segment's right to its left.
func (d *drawing) trace(s segment) (along edge, end vertex) {
	a, b := d.points[s.from], d.points[s.to]
	d.crossed = d.crossed[:0]
	e := d.leaving[s.from]
	for ; ; e = d.around(e) {
		side := orientation(a, b, d.head(e))
		if side == 0 && isAhead(a, b, d.head(e)) {
			return e, d.to(e)
		}
		if side < 0 && orientation(a, b, d.apex(e)) > 0 {
			break
		}
	}
	for e = d.next(e); ; {
		d.crossed = append(d.crossed, e)
		e = e.twin()
		switch orientation(a, b, d.apex(e)) {
		case 1:
			e = d.next(e)
		case -1:
			e = d.previous(e)
		default:
			return none, d.to(d.next(e))
		}
	}
}

// fix draws a segment that has just been traced, and crosses no fixed edge.
func (d *drawing) fix(s segment, along edge) error {
	if along == none {
		if err := d.flipCrossed(d.points[s.from], d.points[s.to]); err != nil {
			return err
		}
		along, _ = d.trace(s)
	}
	d.strokes = append(d.strokes, stroke{polygon: s.polygon, earlier: d.lastStroke[along]})
	d.lastStroke[along] = int32(len(d.strokes) - 1)
	return nil
}

// flipCrossed flips the crossed edges until none crosses the line from a to b. There is always one that can be.
func (d *drawing) flipCrossed(a, b Point) error {
	for len(d.crossed) > 0 {
		remaining := d.crossed[:0]
		for _, e := range d.crossed {
			if err := d.step(); err != nil {
				return err
			}
			near, far := d.apex(e), d.apex(e.twin())
			isConvex := orientation(near, far, d.tail(e))*orientation(near, far, d.head(e)) < 0
			if isConvex {
				d.flip(e)
			}
			if !isConvex || orientation(a, b, near)*orientation(a, b, far) < 0 {
				remaining = append(remaining, e)
			} else {
				d.suspect = append(d.suspect, e)
			}
		}
		d.crossed = remaining
	}
	return nil
}

// bend has a segment drawn by way of a vertex.
func (d *drawing) bend(s segment, via vertex) {
	if orientation(d.points[s.from], d.points[via], d.points[s.to]) != 0 {
		d.isRounded = true
	}
	d.pending = append(d.pending, segment{from: s.from, to: via, polygon: s.polygon}, segment{from: via, to: s.to, polygon: s.polygon})
}

// erase frees an edge, and has the segments that ran along it drawn again by way of a vertex.
func (d *drawing) erase(e edge, via vertex) {
	for _, e := range [2]edge{e, e.twin()} {
		for i := d.lastStroke[e]; i != 0; i = d.strokes[i].earlier {
			d.bend(segment{from: d.from(e), to: d.to(e), polygon: d.strokes[i].polygon}, via)
		}
		d.lastStroke[e] = 0
	}
	d.suspect = append(d.suspect, e)
}
