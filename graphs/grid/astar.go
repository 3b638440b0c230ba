package grid

import (
	"errors"
	"math/bits"

	"github.com/pathfinder/pathfinder/search"
)

// In A*, a cell's word holds, from the top: its cost, whether it is closed, the
// direction in which it was entered, and the stamp.
//
// The cost wraps around at 44 bits. That is enough because it is only compared with
// the cost of another route to the same cell, which is within a few steps of it.
const (
	closedBit = 1 << (stampBits + 4)
	costShift = stampBits + 5
	costMask  = 1<<64 - 1<<costShift
)

// errThrashing means that costs too close for the buckets to tell apart are making
// the search expand cells over and over.
var errThrashing = errors.New("thrashing")

// aStar takes the cells of a bucket in no order of cost. So it expands a cell again
// if a cheaper route turns up, and finishes the goal's bucket before it stops.
func (s *scratch) aStar() error {
	f := &s.palette.fixed
	s.ring.reset(f.ringSize)
	s.cells[s.start.y*s.stride+s.start.x] = uint64(nowhere)<<stampBits | s.stamp
	s.stats.Stored = 1
	bucket := uint(f.estimate(s.start.x-s.goal.x, s.start.y-s.goal.y)>>f.bucketBits) & uint(f.ringSize-1)
	s.ring.push(bucket, s.start)
	defer func() { s.stats.PeakMemory = s.aStarBytes() }()

	goal := s.goal.y*s.stride + s.goal.x
	for checkAt := 0; ; {
		if s.drain(bucket, checkAt) {
			if s.stats.Expanded > 2*s.stats.Stored+1000 {
				return errThrashing
			}
			if err := s.meter.Check(s.stats.Expanded, s.aStarBytes()); err != nil {
				return err
			}
			checkAt = s.meter.Next(s.stats.Expanded, 256)
			continue
		}
		if s.arrived {
			break
		}
		var more bool
		if bucket, more = s.ring.after(bucket); !more {
			return search.ErrNoPath
		}
	}
	for i := goal; ; {
		d := direction(s.cells[i] >> stampBits & 15)
		if d == nowhere {
			return nil
		}
		s.trail, i = append(s.trail, d), i-s.offsets[d]
	}
}

// aStarBytes counts a word and a place in the queue for each cell reached.
func (s *scratch) aStarBytes() int64 { return 16 * int64(s.stats.Stored) }

// drain expands cells until a bucket is empty, or else until checkAt expansions
// have been made, which it reports.
func (s *scratch) drain(bucket uint, checkAt int) (due bool) {
	f, moves := &s.palette.fixed, &s.moves.onward
	if s.palette.canonical {
		moves = &s.moves.canonical
	}
	cells, queue := s.cells, &s.ring.buckets[bucket]
	for len(*queue) > 0 {
		at := (*queue)[len(*queue)-1]
		i := at.y*s.stride + at.x
		word := cells[i]
		if word&closedBit != 0 || (s.arrived || at == s.goal) && !s.mayImprove(at, word) {
			*queue = (*queue)[:len(*queue)-1]
			continue
		}
		if s.stats.Expanded >= checkAt {
			return true
		}
		*queue, cells[i] = (*queue)[:len(*queue)-1], word|closedBit
		s.stats.Expanded++

		for next := moves[word>>stampBits&15][s.masks[i]]; next != 0; next &= next - 1 {
			d := uint(bits.TrailingZeros8(next)) % 8
			j := i + s.offsets[d]
			cost := word&costMask + f.steps[s.kinds[j]][d/4]<<costShift
			s.stats.Generated++
			if old := cells[j]; old&stampMask != s.stamp {
				s.stats.Stored++
			} else if int64(cost-old&costMask) >= 0 {
				continue
			}
			cells[j] = cost | uint64(d)<<stampBits | s.stamp
			to := spot{at.x + stepX[d], at.y + stepY[d]}
			total := cost>>costShift + f.estimate(to.x-s.goal.x, to.y-s.goal.y)
			s.ring.push(uint(total>>(f.bucketBits&63))&uint(f.ringSize-1), to)
		}
	}
	return false
}

// mayImprove notes that the goal has left the queue, and from then on reports
// whether a cell could still lead to it more cheaply.
func (s *scratch) mayImprove(at spot, word uint64) bool {
	s.arrived = true
	best := s.cells[s.goal.y*s.stride+s.goal.x] & costMask
	total := word&costMask + s.palette.fixed.estimate(at.x-s.goal.x, at.y-s.goal.y)<<costShift
	return int64(total-best) < 0
}
