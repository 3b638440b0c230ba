package grid

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// jumps is the state of jump point search. A cell's word holds, above the stamp, an
// index of points.
type jumps struct {
	points []jumpPoint
	queue  pq.Calendar
	goalAt [4]uint32 // the goal's position in each stopLine
	from   int32     // the point being expanded
}

type jumpPoint struct {
	cost uint64
	spot
	parent  int32
	entered direction
	closed  bool
}

func (s *scratch) jps() error {
	j := &s.jumps
	j.points, j.from = j.points[:0], 0
	j.queue.Reset()
	for d := range j.goalAt {
		j.goalAt[d] = s.stops[d].position(s.goal.x, s.goal.y)
	}
	s.offer(s.start, 0, nowhere)
	s.stats.Generated = 0
	defer s.measureJumps()

	for checkAt := 0; j.queue.Len() > 0; {
		j.from = j.queue.Pop().Value
		p := j.points[j.from]
		if p.closed {
			continue
		}
		if p.spot == s.goal {
			s.retrace(j.from)
			return nil
		}
		if s.stats.Expanded >= checkAt {
			s.measureJumps()
			if err := s.meter.Check(s.stats.Expanded, s.stats.PeakMemory); err != nil {
				return err
			}
			checkAt = s.meter.Next(s.stats.Expanded, 16)
		}
		if s.observer != nil {
			s.observe(p)
		}
		s.stats.Expanded++
		j.points[j.from].closed = true
		for next := s.moves.canonical[p.entered][s.masks[p.y*s.stride+p.x]]; next != 0; next &= next - 1 {
			if d := direction(bits.TrailingZeros8(next)); d >= 4 {
				s.sweep(p.spot, p.cost, d, d%4, (d+1)%4)
			} else if s.palette.rules.Diagonal == Never && d%2 == 1 {
				s.sweep(p.spot, p.cost, d, east, west)
			} else {
				s.jump(p.spot, p.cost, d)
			}
		}
	}
	return search.ErrNoPath
}

func (s *scratch) measureJumps() {
	const pointBytes = 8 + 24 + 20 // its cell's word, itself, and its place in the queue
	s.stats.Stored = len(s.jumps.points)
	s.stats.PeakMemory = pointBytes * int64(s.stats.Stored)
}

// sweep goes step by step in direction d, whose first step is open, and jumps from
// each cell in directions a and b.
func (s *scratch) sweep(at spot, cost uint64, d, a, b direction) {
	d, a, b = d%8, a%4, b%4
	lineA, lineB := &s.stops[a], &s.stops[b]
	atA, atB, goalA, goalB := lineA.position(at.x, at.y), lineB.position(at.x, at.y), s.jumps.goalAt[a], s.jumps.goalAt[b]
	stepA, stepB := lineA.position(at.x+stepX[d], at.y+stepY[d])-atA, lineB.position(at.x+stepX[d], at.y+stepY[d])-atB
	// reached works out a cell and its cost only when they are needed, which is seldom.
	reached := func(steps int32) (spot, uint64) {
		return spot{at.x + steps*stepX[d], at.y + steps*stepY[d]}, cost + uint64(steps)*s.palette.fixed.least[d/4]
	}
	forced := &s.moves.forced[d]
	for i, steps := at.y*s.stride+at.x, int32(1); ; steps++ {
		i, atA, atB = i+s.offsets[d], atA+stepA, atB+stepB
		mask := s.masks[i]
		if atA == goalA || forced[mask] != 0 {
			here, cost := reached(steps)
			s.offer(here, cost, d)
			return
		}
		if mask>>a&1 != 0 {
			if stop, jumpPoint := lineA.scan(atA); jumpPoint || goalA-atA <= stop-atA {
				here, cost := reached(steps)
				s.jump(here, cost, a)
			}
		}
		if mask>>b&1 != 0 {
			if stop, jumpPoint := lineB.scan(atB); jumpPoint || goalB-atB <= stop-atB {
				here, cost := reached(steps)
				s.jump(here, cost, b)
			}
		}
		if mask>>d&1 == 0 {
			return
		}
	}
}

// jump offers the goal or the jump point, if any, that lies straight ahead. The first
// step must be open.
func (s *scratch) jump(at spot, cost uint64, d direction) {
	d %= 4
	from := s.stops[d].position(at.x, at.y)
	stop, jumpPoint := s.stops[d].scan(from)
	if toGoal := s.jumps.goalAt[d] - from; jumpPoint || toGoal <= stop-from {
		steps := int32(min(toGoal, stop-from))
		s.offer(spot{at.x + steps*stepX[d], at.y + steps*stepY[d]}, cost+uint64(steps)*pellStraight, d)
	}
}

// offer queues a point, unless it is known at no greater cost.
func (s *scratch) offer(at spot, cost uint64, entered direction) {
	j, word := &s.jumps, &s.cells[at.y*s.stride+at.x]
	s.stats.Generated++
	index, p := int32(*word>>stampBits), jumpPoint{cost: cost, spot: at, parent: j.from, entered: entered}
	switch {
	case *word&stampMask != s.stamp:
		index = int32(len(j.points))
		*word, j.points = uint64(index)<<stampBits|s.stamp, append(j.points, p)
	case cost < j.points[index].cost:
		j.points[index] = p
	default:
		return
	}
	h := s.palette.fixed.estimate(at.x-s.goal.x, at.y-s.goal.y)
	j.queue.Push(pq.Item[int32]{Key: cost + h, Tie: uint32(h >> 30), Value: index})
}

// legs returns how a jump goes from one point to the next: so many steps of a sweep,
// and then so many straight on.
func (s *scratch) legs(from, to spot) (directions [2]direction, steps [2]int32) {
	dx, dy := to.x-from.x, to.y-from.y
	x, y := int32(cmp.Compare(dx, 0)), int32(cmp.Compare(dy, 0))
	if s.palette.rules.Diagonal == Never {
		x, steps[0] = 0, abs(dy)
	} else {
		steps[0] = min(abs(dx), abs(dy))
	}
	dx, dy = dx-x*steps[0], dy-y*steps[0]
	steps[1] = abs(dx + dy)
	compass := [3][3]direction{{6, north, 7}, {west, 0, east}, {5, south, 4}}
	return [2]direction{compass[y+1][x+1], compass[cmp.Compare(dy, 0)+1][cmp.Compare(dx, 0)+1]}, steps
}

// retrace fills the trail with the moves that lead to a point.
func (s *scratch) retrace(index int32) {
	for points := s.jumps.points; index != 0; index = points[index].parent {
		directions, steps := s.legs(points[points[index].parent].spot, points[index].spot)
		for leg, d := range slices.Backward(directions[:]) {
			for range steps[leg] {
				s.trail = append(s.trail, d)
			}
		}
	}
}

// observe reports the expansion of p, whose depth and true cost are kept only for this.
func (s *scratch) observe(p jumpPoint) {
	v := search.Visit[image.Point, float64]{Node: p.point(), Parent: s.jumps.points[p.parent].point()}
	if p.entered != nowhere {
		before := s.visits[p.parent]
		directions, steps := s.legs(spotOf(v.Parent), p.spot)
		v.Depth = before.Depth + int(steps[0]+steps[1])
		v.Cost = before.Cost + float64(float64(steps[0])*s.palette.least[directions[0]/4]) + float64(float64(steps[1])*s.palette.least[0])
	}
	if missing := len(s.jumps.points) - len(s.visits); missing > 0 {
		s.visits = append(s.visits, make([]search.Visit[image.Point, float64], missing)...)
	}
	s.visits[s.jumps.from] = v
	s.observer(v)
}
