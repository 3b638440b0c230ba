package npuzzle

// A shape is the geometry of a board. Cells are numbered row by row from 0.
type shape struct {
	rows, cols, cells int
	neighbours        [][]uint8 // of each cell: up, left, right, down
	distances         [maxCells][maxCells]uint8
	lines             []line     // the rows, and then the columns
	starts            []junction // by cell, for a blank that has not yet moved
}

// A junction is a cell of the blank, with the moves that do not take it straight back.
type junction struct {
	blank uint8
	exits []exit
}

// An exit is a move of the blank to a neighbouring cell, whose tile takes its place.
type exit struct {
	to      *junction
	detours uint64 // a bit for each home that the sliding tile moves away from
	cell    uint8
}

func newShape(rows, cols int) shape {
	s := shape{rows: rows, cols: cols, cells: rows * cols}
	for cell := range s.cells {
		for to := range s.cells {
			s.distances[cell][to] = uint8(cellDistance(uint8(cell), uint8(to), uint8(cols)))
		}
		var neighbours []uint8
		for _, to := range []int{cell - cols, cell - 1, cell + 1, cell + cols} {
			if to >= 0 && to < s.cells && s.distance(cell, to) == 1 {
				neighbours = append(neighbours, uint8(to))
			}
		}
		s.neighbours = append(s.neighbours, neighbours)
	}
	for i := range rows + cols {
		s.lines = append(s.lines, lineOf(i, rows, cols))
	}
	s.linkJunctions()
	return s
}

// linkJunctions makes a junction for each cell, and one for each move into a cell.
func (s *shape) linkJunctions() {
	s.starts = make([]junction, s.cells)
	for blank, neighbours := range s.neighbours {
		start := &s.starts[blank]
		start.blank = uint8(blank)
		for _, cell := range neighbours {
			start.exits = append(start.exits, exit{
				to:      &junction{blank: cell},
				detours: s.detours(int(cell), blank),
				cell:    cell,
			})
		}
	}
	for _, start := range s.starts {
		for _, first := range start.exits {
			for _, second := range s.starts[first.cell].exits {
				if second.cell != start.blank {
					first.to.exits = append(first.to.exits, second)
				}
			}
		}
	}
}

// detours returns a bit for each cell that a step between two others leads away from.
func (s *shape) detours(from, to int) uint64 {
	var homes uint64
	for home := range s.cells {
		homes |= oneIf(s.distance(to, home) > s.distance(from, home)) << home
	}
	return homes
}

// cellDistance counts the rows and columns between two cells.
func cellDistance(a, b, cols uint8) int {
	down := int(a/cols) - int(b/cols)
	across := int(a%cols) - int(b%cols)
	return max(down, -down) + max(across, -across)
}

func (s *shape) distance(a, b int) int { return int(s.distances[a][b]) }

func (s *shape) fits(b *Board) bool {
	return int(b.field(rowsField)) == s.rows && int(b.field(colsField)) == s.cols
}

// emptyBoard returns the board of this shape that is all blanks.
func (s *shape) emptyBoard() Board {
	var b Board
	b.toggle(rowsField, uint8(s.rows))
	b.toggle(colsField, uint8(s.cols))
	return b
}

func oneIf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
