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

// isJumpPoint reports whether a scan in direction d must stop at a cell: a path may have
// to turn there around a corner, or the cost changes next to it.
func (t *terrain) isJumpPoint(cell int32, d direction) bool {
	return t.moves.forced[d][t.masks[cell]]|t.unlike[cell] != 0
}

// update follows the changes in some areas, which come in the order of their chunks.
func (j jumpTable) update(t *terrain, areas []image.Rectangle) {
	// A run is worked out from the next one in its direction, so that must come first.
	for _, area := range slices.Backward(areas) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			j.updateLine(t, image.Pt(area.Max.X-1, y), east, area.Dx())
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			j.updateLine(t, image.Pt(x, area.Max.Y-1), south, area.Dy())
		}
	}
	for _, area := range areas {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			j.updateLine(t, image.Pt(area.Min.X, y), west, area.Dx())
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			j.updateLine(t, image.Pt(x, area.Min.Y), north, area.Dy())
		}
	}
}

// updateLine works out the runs in direction d for a point and the cells behind it: count
// cells in all, and then for as long as the runs change. That of a wall does not.
func (j jumpTable) updateLine(t *terrain, from image.Point, d direction, count int) {
	offset := t.offsets[d]
	for cell := t.cell(from); ; cell -= offset {
		old := j.run(cell, d)
		now := j.workOut(t, cell, d)
		if count <= 0 && now == old {
			return
		}
		j[cell] ^= (old ^ now).inByte(d)
		count--
	}
}

// workOut returns the run of a cell in direction d, given that of the next cell.
func (j jumpTable) workOut(t *terrain, cell int32, d direction) run {
	mask := t.masks[cell]
	if mask == 0 {
		return 0 // no scan comes here
	}
	var r run
	sweep := southEast + d
	if t.moves.rule == Never {
		sweep = d
	}
	if mask&(1<<sweep) == 0 || t.isJumpPoint(cell, sweep) {
		r = endsSweep
	}
	next := cell + t.offsets[d]
	switch {
	case mask&(1<<d) == 0:
		return r
	case t.isJumpPoint(next, d):
		return r | findsJumpPoint | 1
	}
	rest := j.run(next, d)
	return r | rest&findsJumpPoint | min(rest&runLength+1, runLength)
}
