package npuzzle

// A tile's home is its cell in the goal. Blanks, and tiles that the goal lacks, have noHome.
const noHome = fieldValues - 1

// A placement is a board relative to a goal: it has, by cell, the home of the tile there.
// Code and tables that work on placements therefore serve every goal.
type placement [fieldValues]uint8

// noHomes has noHome at every index.
var noHomes = func() (all [fieldValues]uint8) {
	for i := range all {
		all[i] = noHome
	}
	return all
}()

func (p *placement) set(from, goal *Board) {
	var buffer [maxCells]uint8
	homeOfTile := noHomes
	for cell, tile := range goal.unpack(&buffer) {
		homeOfTile[tile%fieldValues] = uint8(cell)
	}
	homeOfTile[0] = noHome
	for cell, tile := range from.unpack(&buffer) {
		p[cell] = homeOfTile[tile%fieldValues]
	}
}

// Misplaced counts the tiles that are not in place. It is admissible with any number
// of blanks, as are all the heuristics here.
func Misplaced(from, goal Board) int {
	var buffer, wanted [maxCells]uint8
	goal.unpack(&wanted)
	count := 0
	for cell, tile := range from.unpack(&buffer) {
		if tile != 0 && tile != wanted[cell] {
			count++
		}
	}
	return count
}

// Manhattan sums the rows and columns between each tile and its place.
func Manhattan(from, goal Board) int {
	var p placement
	p.set(&from, &goal)
	return p.manhattan(from.Size())
}

func (p *placement) manhattan(rows, cols int) int {
	sum := 0
	for cell, home := range p[:rows*cols] {
		if home != noHome {
			sum += cellDistance(uint8(cell), home, uint8(cols))
		}
	}
	return sum
}

// LinearConflict adds to [Manhattan] two moves for each tile that must leave its own
// row or column to let others pass (Hansson, Mayer and Yung, 1992). It counts the
// fewest tiles that must leave; counting pairs in conflict would overestimate.
func LinearConflict(from, goal Board) int {
	var p placement
	p.set(&from, &goal)
	rows, cols := from.Size()
	sum := p.manhattan(rows, cols)
	for i := range rows + cols {
		sum += 2 * p.mustLeave(lineOf(i, rows, cols))
	}
	return sum
}

// A line is a row or a column.
type line struct {
	cells       uint64 // a bit for each
	first, step int
	length      int
}

// lineOf returns the rows, and after them the columns.
func lineOf(i, rows, cols int) line {
	l := line{first: i * cols, step: 1, length: cols}
	if i >= rows {
		l = line{first: i - rows, step: cols, length: rows}
	}
	for k := range l.length {
		l.cells |= 1 << (l.first + k*l.step)
	}
	return l
}

// mustLeave returns the fewest tiles that must leave a line, so that the rest of those whose
// homes are in it are in order. The rest are a longest increasing subsequence, which it finds by
// patience sorting: a tile that covers the top of a pile does not lengthen the subsequence.
func (p *placement) mustLeave(l line) int {
	var tops uint64 // a bit for the home on top of each pile
	var count uint64
	cell := uint(l.first)
	for range l.length {
		home := uint64(1) << (p[cell%fieldValues] % fieldValues)
		home &= l.cells // 0 if the tile belongs elsewhere
		greater := tops & -home
		covered := greater & -greater // the least of them
		tops = tops&^covered | home
		count += oneIf(covered != 0)
		cell += uint(l.step)
	}
	return int(count)
}
