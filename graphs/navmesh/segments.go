package navmesh

import (
	"cmp"
	"slices"
)

// insertSegments makes each pending segment a chain of constrained edges.
//
// Those that cross others wait until the rest are inserted, and then go in the order of their ends.
// So segments that coincide are inserted together, and rounding cannot part them.
func (t *triangulator) insertSegments() error {
	var crossing []segment
	if err := t.insertPending(func(s segment) { crossing = append(crossing, s) }); err != nil {
		return err
	}
	slices.SortFunc(crossing, func(a, b segment) int {
		return cmp.Or(cmp.Compare(a.key(), b.key()), cmp.Compare(a.from, b.from), cmp.Compare(a.polygon, b.polygon))
	})
	t.pending = crossing
	return t.insertPending(t.resolveCrossing)
}

// key returns a number that is the same for segments that coincide.
func (s segment) key() int64 { return int64(min(s.from, s.to))<<32 | int64(max(s.from, s.to)) }

// insertPending inserts the pending segments, and calls onCrossing for a part that crosses a constrained edge.
func (t *triangulator) insertPending(onCrossing func(segment)) error {
	for len(t.pending) > 0 {
		s := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		if s.from == s.to {
			continue
		}
		along, end := t.trace(s)
		if end != s.to {
			t.pending = append(t.pending, segment{from: end, to: s.to, polygon: s.polygon})
			s.to = end
		}
		var err error
		if slices.ContainsFunc(t.crossed, t.isConstrained) {
			onCrossing(s)
		} else {
			err = t.constrain(s, along)
		}
		if err := cmp.Or(err, t.step(), t.restoreDelaunay()); err != nil {
			return err
		}
	}
	return nil
}

// trace follows a segment to the first vertex that is on it. It returns the edge that leads there,
// if there is one. Otherwise it lists those that it crosses, each from the segment's right to its left.
func (t *triangulator) trace(s segment) (along edge, end vertex) {
	a, b := t.points[s.from], t.points[s.to]
	t.crossed = t.crossed[:0]
	e := t.leaving[s.from]
	for ; ; e = t.around(e) {
		side := orientation(a, b, t.head(e))
		if side == 0 && isAhead(a, b, t.head(e)) {
			return e, t.to(e)
		}
		if side < 0 && orientation(a, b, t.apex(e)) > 0 {
			break
		}
	}
	for e = t.next(e); ; {
		t.crossed = append(t.crossed, e)
		e = e.twin()
		switch orientation(a, b, t.apex(e)) {
		case 1:
			e = t.next(e)
		case -1:
			e = t.previous(e)
		default:
			return none, t.to(t.next(e))
		}
	}
}

// constrain inserts a segment that has just been traced, and crosses no constrained edge.
func (t *triangulator) constrain(s segment, along edge) error {
	if along == none {
		if err := t.flipCrossed(t.points[s.from], t.points[s.to]); err != nil {
			return err
		}
		along, _ = t.trace(s)
	}
	t.constraints = append(t.constraints, constraint{polygon: s.polygon, earlier: t.lastConstraint[along]})
	t.lastConstraint[along] = int32(len(t.constraints) - 1)
	return nil
}

// flipCrossed flips the crossed edges until none crosses the line from a to b. There is always one that can be.
func (t *triangulator) flipCrossed(a, b Point) error {
	for len(t.crossed) > 0 {
		remaining := t.crossed[:0]
		for _, e := range t.crossed {
			if err := t.step(); err != nil {
				return err
			}
			near, far := t.apex(e), t.apex(e.twin())
			isConvex := orientation(near, far, t.tail(e))*orientation(near, far, t.head(e)) < 0
			if isConvex {
				t.flip(e)
			}
			if !isConvex || orientation(a, b, near)*orientation(a, b, far) < 0 {
				remaining = append(remaining, e)
			} else {
				t.suspect = append(t.suspect, e)
			}
		}
		t.crossed = remaining
	}
	return nil
}

// bend has a segment inserted by way of a vertex.
func (t *triangulator) bend(s segment, via vertex) {
	t.pending = append(t.pending, segment{from: s.from, to: via, polygon: s.polygon}, segment{from: via, to: s.to, polygon: s.polygon})
}

// release frees an edge, and has the segments that ran along it inserted again by way of a vertex.
func (t *triangulator) release(e edge, via vertex) {
	for _, e := range [2]edge{e, e.twin()} {
		for i := t.lastConstraint[e]; i != 0; i = t.constraints[i].earlier {
			t.bend(segment{from: t.from(e), to: t.to(e), polygon: t.constraints[i].polygon}, via)
		}
		t.lastConstraint[e] = 0
	}
	t.suspect = append(t.suspect, e)
}
