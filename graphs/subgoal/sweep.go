package subgoal

import (
	"image"
	"slices"
)

// A run says how far one can go from a cell in one direction. Its highest bit is set if the
// run ends at a wall, and not at a subgoal. The rest counts the steps before that end.
type run uint16

const (
	subgoalNext run = 0
	wallNext    run = 1 << 15

	// maxSide is the longest side of a map whose runs all fit.
	maxSide = int(wallNext - 1)
)

func (r run) steps() int          { return int(r &^ wallNext) }
func (r run) endsAtSubgoal() bool { return r < wallNext }

// stepsToSubgoal is steps for a run that ends at a subgoal, and otherwise more than maxSide.
func (r run) stepsToSubgoal() int { return int(r) }

// A sweep is the set of paths that first take one step some number of times, and then turn
// to one of two sides and go straight on. These are the legs of a metric. Four diagonal
// sweeps cover the plane around a cell, and with four moves two vertical ones do.
type sweep struct {
	step  image.Point
	sides [2]image.Point

	width, height int
	cells         []sweepCell // see position
}

const maxSweeps = len(diagonals)

// A sweepCell has the runs from one cell.
type sweepCell struct {
	onward run
	sides  [2]run
}

// newSweeps returns the sweeps of a layout, with no cells yet.
func newSweeps(l *layout) []sweep {
	var sweeps []sweep
	add := func(step, side, otherSide image.Point) {
		sweeps = append(sweeps, sweep{step: step, sides: [2]image.Point{side, otherSide}, width: l.width, height: l.height})
	}
	if l.metric.eightMoves {
		for _, d := range diagonals {
			horizontal, vertical := axes(d)
			add(d, horizontal, vertical)
		}
	} else {
		add(image.Pt(0, 1), image.Pt(1, 0), image.Pt(-1, 0))
		add(image.Pt(0, -1), image.Pt(1, 0), image.Pt(-1, 0))
	}
	return sweeps
}

// position returns the index of p in s.cells. The next cell of the sweep has the next index,
// so that a query reads few cache lines. Diagonals wrap around the map to leave no gaps.
func (s *sweep) position(p image.Point) int {
	along := p.Y
	if s.step.Y < 0 {
		along = s.height - 1 - p.Y
	}
	// The product with height keeps the dividend from being negative.
	lane := uint32(p.X-s.step.X*along+s.width*s.height) % uint32(s.width)
	return int(lane)*s.height + along
}

// fill works out the runs from every cell, given the corners at each.
func (s *sweep) fill(l *layout, corners []directions, m *meter) error {
	onward := s.newRunner(l, corners, s.step)
	sides := [2]runner{s.newRunner(l, corners, s.sides[0]), s.newRunner(l, corners, s.sides[1])}
	s.cells = make([]sweepCell, len(l.moves))
	// A run extends that of the next cell, so the rows go against the sweep.
	for row := range s.height {
		if err := m.spend(workPerCell * s.width); err != nil {
			return err
		}
		y := against(s.step.Y, row, s.height)
		onward.advance(y)
		sides[0].advance(y)
		sides[1].advance(y)
		for x := range s.width {
			s.cells[s.position(image.Pt(x, y))] = sweepCell{onward.row[x], [2]run{sides[0].row[x], sides[1].row[x]}}
		}
	}
	return nil
}

// against returns the ith of n coordinates, in the order opposite to a step along their axis.
func against(step, i, n int) int {
	if step > 0 {
		return n - 1 - i
	}
	return i
}

// A runner works out the runs in one direction, a row at a time.
type runner struct {
	layout  *layout
	corners []directions
	step    image.Point
	passed  directions // the corner that does not end a run
	row     []run      // of the latest row
	lastRow []run      // of the row before it
}

// newRunner returns the runner for the sweep's own step or for one of its sides.
//
// A run passes a subgoal whose only corner lies ahead, in the quadrant that the sweep heads
// into: a path that comes this way cannot turn around that corner. This spares a query most
// of the subgoals of a jagged wall.
func (s *sweep) newRunner(l *layout, corners []directions, step image.Point) runner {
	return runner{
		layout:  l,
		corners: corners,
		step:    step,
		passed:  direction(signs(s.step.Add(step))),
		row:     make([]run, l.width),
		lastRow: make([]run, l.width),
	}
}

// advance moves to row y, from the row that a vertical or diagonal step leads to.
func (r *runner) advance(y int) {
	r.row, r.lastRow = r.lastRow, r.row
	next := r.lastRow
	if r.step.Y == 0 {
		next = r.row
	}
	l := r.layout
	for i := range l.width {
		x := against(r.step.X, i, l.width)
		switch cell := y*l.width + x; {
		case !l.moves[cell].has(r.step):
			r.row[x] = wallNext
		case r.corners[cell+l.offset(r.step)]&^r.passed != 0:
			r.row[x] = subgoalNext
		default:
			r.row[x] = next[x+r.step.X] + 1
		}
	}
}

// lane returns the cells along the sweep's own run from p, beginning with p.
func (s *sweep) lane(p image.Point) []sweepCell {
	cells := s.cells[s.position(p):]
	return cells[:cells[0].onward.steps()+1]
}

// appendSubgoals appends the subgoals that the sweep reaches directly from p: those to which
// every cheapest way across an open map is free of walls and of subgoals that end a run.
func (s *sweep) appendSubgoals(dst []image.Point, p image.Point, cells []sweepCell) []image.Point {
	if cells[0].onward.endsAtSubgoal() {
		dst = append(dst, p.Add(s.step.Mul(len(cells))))
	}
	for side, step := range s.sides {
		// What ends one run hides all that lies as far out on the later ones.
		limit := maxSide
		for i := 0; i < len(cells) && limit > 0; i++ {
			r := cells[i].sides[side]
			if r.stepsToSubgoal() < limit {
				found := p.Add(s.step.Mul(i)).Add(step.Mul(r.steps() + 1))
				// The runs from p itself are shared with another sweep.
				if i > 0 || !slices.Contains(dst, found) {
					dst = append(dst, found)
				}
			}
			limit = min(limit, r.steps())
		}
	}
	return dst
}

// isPath reports whether two legs from p belong to this sweep, and meet no wall.
func (s *sweep) isPath(p image.Point, first, second leg) bool {
	side := slices.Index(s.sides[:], second.step)
	if first.count > 0 && first.step != s.step || second.count > 0 && side < 0 {
		return false
	}
	turn := p.Add(first.step.Mul(first.count))
	return s.isOpen(p, first, func(c sweepCell) run { return c.onward }) &&
		s.isOpen(turn, second, func(c sweepCell) run { return c.sides[side] })
}

// isOpen reports whether a leg from p meets no wall, by following its runs from one subgoal to the next.
func (s *sweep) isOpen(p image.Point, l leg, runOf func(sweepCell) run) bool {
	for left := l.count; left > 0; {
		r := runOf(s.cells[s.position(p)])
		if !r.endsAtSubgoal() {
			return left <= r.steps()
		}
		p = p.Add(l.step.Mul(r.steps() + 1))
		left -= r.steps() + 1
	}
	return true
}
