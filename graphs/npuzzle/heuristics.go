package npuzzle

const absent = 0xff

// homes maps each tile to its cell in a goal. Blanks, and tiles that the goal lacks,
// are absent.
type homes [1 << tileBits]uint8

func homesIn(goal *Board) (h homes) {
	for tile := range h {
		h[tile] = absent
	}
	var buffer [maxCells]uint8
	for cell, tile := range goal.unpack(&buffer) {
		h[tile%(1<<tileBits)] = uint8(cell)
	}
	h[0] = absent
	return h
}

func distance(a, b, cols uint8) int {
	rows, across := int(a/cols)-int(b/cols), int(a%cols)-int(b%cols)
	return max(rows, -rows) + max(across, -across)
}

// Misplaced counts the tiles that are not in place. It is admissible with any number
// of blanks, as are all the heuristics here.
func Misplaced(from, goal Board) int {
	var a, b [maxCells]uint8
	goal.unpack(&b)
	count := 0
	for cell, tile := range from.unpack(&a) {
		if tile != 0 && tile != b[cell] {
			count++
		}
	}
	return count
}

// Manhattan sums the rows and columns between each tile and its place.
func Manhattan(from, goal Board) int {
	var buffer [maxCells]uint8
	h := homesIn(&goal)
	return manhattan(from.unpack(&buffer), &h, from.at(colsField))
}

func manhattan(tiles []uint8, h *homes, cols uint8) (sum int) {
	for cell, tile := range tiles {
		if home := h[tile%(1<<tileBits)]; home != absent {
			sum += distance(uint8(cell), home, cols)
		}
	}
	return sum
}

// LinearConflict adds to [Manhattan] two moves for each tile that must leave its own
// row or column to let others pass (Hansson, Mayer and Yung, 1992). It counts the
// fewest tiles that must leave; counting pairs in conflict would overestimate.
func LinearConflict(from, goal Board) int {
	var buffer [maxCells]uint8
	h := homesIn(&goal)
	rows, cols := from.Size()
	tiles := from.unpack(&buffer)
	sum := manhattan(tiles, &h, uint8(cols))
	for line := range rows + cols {
		sum += 2 * mustLeave(tiles, &h, lineOf(line, rows, cols))
	}
	return sum
}

// A line is a row or a column.
type line struct {
	cells       uint64 // a bit each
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

// mustLeave counts the tiles of a line that belong in it, less the most of them that
// are in the right order. It is patience sorting, with the tops of the piles as bits.
func mustLeave(tiles []uint8, h *homes, l line) (count int) {
	var piles uint64
	for k, cell := 0, l.first; k < l.length; k, cell = k+1, cell+l.step {
		home := uint64(1) << h[tiles[cell]%(1<<tileBits)] & l.cells
		if above := piles & -home; above != 0 {
			piles &^= above & -above
			count++
		}
		piles |= home
	}
	return count
}
