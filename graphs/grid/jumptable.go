package grid

import (
	"image"
	"slices"
)

// A jumpTable holds the outcome of each straight scan of jump point search, as JPS+ does
// (Harabor and Grastien, 2014). Diagonal scans are left to the search, as an edit would
// change them over an area and not just along a few lines.
//
// A cell has a run for each straight direction d, in byte d of its word.
type jumpTable []uint32

// A run says how a scan from a cell ends: at a jump point, or at the last cell before a wall.
type run uint8

const (
	// runLength masks the number of steps. If all its bits are set, there are more than
	// longRun, and the run of the cell that many steps on has the rest.
	runLength run = 1<<6 - 1
	longRun       = int32(runLength) - 1

	// findsJumpPoint is set if the scan ends at a jump point.
	findsJumpPoint run = 1 << 6

	// endsSweep is set in run d if the sweep that shares its byte ends at this cell.
	endsSweep run = 1 << 7
)

func (j jumpTable) clone() jumpTable { return slices.Clone(j) }

// inByte moves a run to the place of a direction in a cell's word.
func (r run) inByte(d direction) uint32 { return uint32(r) << (d % 4 * 8) }

func (j jumpTable) run(cell int32, d direction) run { return run(j[cell] >> (d % 4 * 8)) }

// findingJumpPoints returns the set of directions whose runs from a cell end at jump points.
func (j jumpTable) findingJumpPoints(cell int32) uint8 {
	flags := j[cell] / uint32(findsJumpPoint) & 0x01010101
	return uint8(flags * 0x01020408 >> 24) // the product gathers the low bit of each byte
}

// length returns the number of steps in the run from a cell, or at least enough of them.
func (j jumpTable) length(l *layout, cell int32, d direction, enough int32) int32 {
	for steps := int32(0); ; steps += longRun {
		rest := int32(j.run(cell, d) & runLength)
		if rest <= longRun || steps+rest >= enough {
			return steps + rest
		}
		cell += longRun * l.offsets[d%4]
	}
}

// skip returns the first count of steps from first to last that leads from a cell to one
// with any of the wanted bits, or else last, and the word of that cell.
func (j jumpTable) skip(cell, offset, first, last int32, wanted uint32) (word uint32, steps int32) {
	cell += first * offset
	for steps = first; j[cell]&wanted == 0 && steps < last; steps++ {
		cell += offset
	}
	return j[cell], steps
}

// isJumpPoint reports whether a scan in direction d must stop at a cell: a path may have
// to turn there around a corner, or the cost changes next to it.
func (t *terrain) isJumpPoint(cell int32, d direction) bool {
	return t.moves.forced[d%8][t.masks[cell]]|t.unlikeAt(cell) != 0
}

// sweepsFindJumpPoints reports whether a sweep can end anywhere but at a wall.
func (t *terrain) sweepsFindJumpPoints() bool { return t.rims > 0 || t.moves.rule.cutsCorners() }

// update follows the changes in some areas, which come in the order of their chunks.
func (j jumpTable) update(t *terrain, areas []image.Rectangle) {
	// A change spreads backward along its lines, unless their turn will come anyway.
	changed := 0
	for _, area := range areas {
		changed += area.Dx() * area.Dy()
	}
	spreads := changed < t.width*t.height

	// A run is worked out from the next one in its direction, so that must come first.
	for _, area := range slices.Backward(areas) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			j.updateLine(t, image.Pt(area.Max.X-1, y), east, area.Dx(), spreads)
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			j.updateLine(t, image.Pt(x, area.Max.Y-1), south, area.Dy(), spreads)
		}
	}
	for _, area := range areas {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			j.updateLine(t, image.Pt(area.Min.X, y), west, area.Dx(), spreads)
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			j.updateLine(t, image.Pt(x, area.Min.Y), north, area.Dy(), spreads)
		}
	}
}

// updateLine works out the runs in direction d for a point and the cells behind it, count
// in all. If the change spreads, it goes on for as long as the runs change, which that of
// a wall does not.
func (j jumpTable) updateLine(t *terrain, from image.Point, d direction, count int, spreads bool) {
	offset := t.offsets[d]
	roles := &t.moves.roles[d]
	cell := t.cell(from)
	ahead := j.run(cell+offset, d).extended(t.isJumpPoint(cell+offset, d))
	for ; count > 0 || spreads; count-- {
		role := roles[t.masks[cell]]
		if t.unlikeAt(cell) != 0 {
			role.isJumpPoint = true
			role.endsSweep = endsSweep
		}
		old := j.run(cell, d)
		now := ahead&role.continues | role.endsSweep
		if count <= 0 && now == old {
			return
		}
		j[cell] ^= (old ^ now).inByte(d)
		ahead = now.extended(role.isJumpPoint)
		cell -= offset
	}
}

// extended returns the run that begins a step earlier, given whether this one begins at
// a jump point.
func (r run) extended(atJumpPoint bool) run {
	if atJumpPoint {
		return findsJumpPoint | 1
	}
	return r&findsJumpPoint | min(r&runLength+1, runLength)
}

// A role is what a cell's mask means for its run in one straight direction.
type role struct {
	continues   run // all bits if there is a step in that direction, or else none
	endsSweep   run // that bit, or none
	isJumpPoint bool
}

// roleOf returns the role of a mask. The table of forced moves must be complete for it.
func (t *moveTables) roleOf(d direction, mask uint8) role {
	r := role{isJumpPoint: t.forced[d][mask] != 0}
	if mask&(1<<d) != 0 {
		r.continues = ^run(0)
	}
	sweep := southEast + d
	if t.rule == Never {
		sweep = d
	}
	if mask != 0 && (mask&(1<<sweep) == 0 || t.forced[sweep][mask] != 0) {
		r.endsSweep = endsSweep
	}
	return r
}
