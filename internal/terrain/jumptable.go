package terrain

import (
	"image"
	"slices"
)

// A JumpTable holds the outcome of each straight scan of jump point search, as JPS+ does
// (Harabor and Grastien, 2014). Diagonal scans are left to the search, as an edit would
// change them over an area and not just along a few lines.
//
// A cell has a run for each straight direction d, in byte d of its word.
type JumpTable []uint32

// A Run says how a scan from a cell ends: at a jump point, or at the last cell before a wall.
type Run uint8

const (
	// runLength masks the number of steps. If all its bits are set, there are more than
	// longRun, and the run of the cell that many steps on has the rest.
	runLength Run = 1<<6 - 1
	longRun       = int32(runLength) - 1

	// FindsJumpPoint is set if the scan ends at a jump point.
	FindsJumpPoint Run = 1 << 6

	// EndsSweep is set in run d if the sweep that shares its byte ends at this cell.
	EndsSweep Run = 1 << 7
)

func (j JumpTable) clone() JumpTable { return slices.Clone(j) }

// InByte moves a run to the place of a direction in a cell's word.
func (r Run) InByte(d Direction) uint32 { return uint32(r) << (d % 4 * 8) }

// ShortLength returns the number of steps in the run from a cell, or in the first part of a long one.
func (j JumpTable) ShortLength(cell int32, d Direction) int { return int(j.run(cell, d) & runLength) }

func (j JumpTable) run(cell int32, d Direction) Run { return Run(j[cell] >> (d % 4 * 8)) }

// FindingJumpPoints returns the set of directions whose runs from a cell end at jump points.
func (j JumpTable) FindingJumpPoints(cell int32) uint8 {
	flags := j[cell] / uint32(FindsJumpPoint) & 0x01010101
	return uint8(flags * 0x01020408 >> 24) // the product gathers the low bit of each byte
}

// Length returns the number of steps in the run from a cell, or at least enough of them. The offset is that
// of a step.
func (j JumpTable) Length(cell int32, d Direction, offset, enough int32) int32 {
	for steps := int32(0); ; steps += longRun {
		rest := int32(j.run(cell, d) & runLength)
		if rest <= longRun || steps+rest >= enough {
			return steps + rest
		}
		cell += longRun * offset
	}
}

// Skip returns the first count of steps from first to last that leads from a cell to one
// with any of the wanted bits, or else last, and the word of that cell.
func (j JumpTable) Skip(cell, offset, first, last int32, wanted uint32) (word uint32, steps int32) {
	cell += first * offset
	for steps = first; j[cell]&wanted == 0 && steps < last; steps++ {
		cell += offset
	}
	return j[cell], steps
}

// IsJumpPoint reports whether a scan in direction d must stop at a cell: a path may have
// to turn there around a corner, or the cost changes next to it.
func (t *cells) IsJumpPoint(cell int32, d Direction) bool {
	return t.Moves.forced[d%8][t.Masks[cell]]|t.UnlikeAt(cell) != 0
}

// SweepsFindJumpPoints reports whether a sweep can end anywhere but at a wall.
func (t *cells) SweepsFindJumpPoints() bool { return t.rims > 0 || t.Moves.Rule.cutsCorners() }

// jumpChanges are the changes that each half of the runs has yet to follow. A run is worked out from the
// next one in its direction, so it is quickest if that comes first.
type jumpChanges struct{ southEast, northWest changes }

func newJumpChanges(l *layout) jumpChanges {
	return jumpChanges{southEast: newChanges(l, lastToFirst), northWest: newChanges(l, firstToLast)}
}

// updateChunk follows the changes in one chunk for half of the runs, and reports whether that was all.
func (j JumpTable) updateChunk(t *cells, pending *jumpChanges) (done bool) {
	if pending.southEast.isEmpty() {
		j.updateNorthWest(t, pending.northWest.take())
	} else {
		j.updateSouthEast(t, pending.southEast.take())
	}
	return pending.northWest.isEmpty()
}

func (j JumpTable) updateSouthEast(t *cells, area image.Rectangle) {
	j.updateArea(t, area.Max.Sub(image.Pt(1, 1)), area.Size(), East, South)
}

func (j JumpTable) updateNorthWest(t *cells, area image.Rectangle) {
	j.updateArea(t, area.Min, area.Size(), West, North)
}

// updateArea works out the runs in two directions for an area, from the corner toward which
// they lead, and then for the cells behind the area.
func (j JumpTable) updateArea(t *cells, corner, size image.Point, horizontal, vertical Direction) {
	sideways, onward := t.Offsets[horizontal], t.Offsets[vertical]
	first := t.Cell(corner)
	for range size.Y {
		j.updateRow(t, first, size.X, horizontal, vertical)
		j.spread(t, first-int32(size.X)*sideways, horizontal)
		first -= onward
	}
	for x := range int32(size.X) {
		j.spread(t, first-x*sideways, vertical)
	}
}

// updateRow works out the runs in two directions for a cell and those behind it in its row,
// count in all.
func (j JumpTable) updateRow(t *cells, cell int32, count int, horizontal, vertical Direction) {
	const whole = ^Run(0)
	others := ^(whole.InByte(horizontal) | whole.InByte(vertical))
	sideways, onward := t.Offsets[horizontal], t.Offsets[vertical]
	along := j.runInto(t, cell+sideways, horizontal)
	for ; count > 0; count-- {
		word := j[cell] & others
		if t.Masks[cell] != 0 { // or else no run starts at the cell, or enters it
			horizontalRole, verticalRole := t.roleAt(cell, horizontal), t.roleAt(cell, vertical)
			across := j.run(cell+onward, vertical).extended(t.IsJumpPoint(cell+onward, vertical))
			along = horizontalRole.run(along)
			word |= along.InByte(horizontal) | verticalRole.run(across).InByte(vertical)
			along = along.extended(horizontalRole.isJumpPoint)
		}
		j[cell] = word
		cell -= sideways
	}
}

// spread works out the runs in direction d for a cell and those behind it, until one stays
// as it was. That of a wall always does.
func (j JumpTable) spread(t *cells, cell int32, d Direction) {
	offset := t.Offsets[d]
	ahead := j.runInto(t, cell+offset, d)
	for {
		role := t.roleAt(cell, d)
		old, now := j.run(cell, d), role.run(ahead)
		if now == old {
			return
		}
		j[cell] ^= (old ^ now).InByte(d)
		ahead = now.extended(role.isJumpPoint)
		cell -= offset
	}
}

// runInto returns the run whose first step leads into a cell.
func (j JumpTable) runInto(t *cells, cell int32, d Direction) Run {
	return j.run(cell, d).extended(t.IsJumpPoint(cell, d))
}

// extended returns the run that begins a step earlier, given whether this one begins at
// a jump point.
func (r Run) extended(atJumpPoint bool) Run {
	if atJumpPoint {
		return FindsJumpPoint | 1
	}
	return r&FindsJumpPoint | min(r&runLength+1, runLength)
}

// A role is what a cell's mask means for its run in one straight direction.
type role struct {
	continues   Run // all bits if there is a step in that direction, or else none
	endsSweep   Run // that bit, or none
	isJumpPoint bool
}

// run returns the run from a cell, given what it is if the first step is open.
func (r role) run(ifOpen Run) Run { return ifOpen&r.continues | r.endsSweep }

// roleAt returns the role of a cell. Every scan stops next to a cell of another cost.
func (t *cells) roleAt(cell int32, d Direction) role {
	r := t.Moves.roles[d%4][t.Masks[cell]]
	if t.UnlikeAt(cell) != 0 {
		r.isJumpPoint = true
		r.endsSweep = EndsSweep
	}
	return r
}

// roleOf returns the role of a mask. The table of forced moves must be complete for it.
func (t *MoveTables) roleOf(d Direction, mask uint8) role {
	r := role{isJumpPoint: t.forced[d][mask] != 0}
	if mask&(1<<d) != 0 {
		r.continues = ^Run(0)
	}
	sweep := southEast + d
	if t.Rule == Never {
		sweep = d
	}
	if mask != 0 && (mask&(1<<sweep) == 0 || t.forced[sweep][mask] != 0) {
		r.endsSweep = EndsSweep
	}
	return r
}
