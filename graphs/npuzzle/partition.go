package npuzzle

import "slices"

const (
	// maxDefaultTableBytes keeps the default tables' build to about a second.
	maxDefaultTableBytes = 4 << 20
	// defaultBuildBytes is room enough to build the default tables of any shape.
	defaultBuildBytes = 64 << 20
)

// defaultGroups divides the cells other than the blank into compact groups whose tables
// build in about a second: 6-6-3 for the 15-puzzle.
func (s *shape) defaultGroups(blank int) [][]uint8 {
	if s.rows == 4 && s.cols == 4 {
		return s.fifteenPuzzleGroups(blank)
	}
	size := min(s.cells/2, maxGroup)
	for tableBytes(s.cells, size) > maxDefaultTableBytes {
		size--
	}
	cells := s.snake(blank)
	slices.Reverse(cells) // so that the smallest group is the one beside the blank
	return slices.Collect(slices.Chunk(cells, size))
}

// fifteenPuzzleGroups returns the best of eight partitions tried on Korf's 100 instances.
func (s *shape) fifteenPuzzleGroups(blank int) [][]uint8 {
	groups := [][]uint8{{1, 2, 3, 4, 5, 6}, {8, 9, 10, 12, 13, 14}, {7, 11, 15}} // for a blank at 0
	for _, group := range groups {
		for i, cell := range group {
			group[i] = s.fromCornerNear(blank, int(cell)/s.cols, int(cell)%s.cols)
			if int(group[i]) == blank {
				group[i] = s.fromCornerNear(blank, 0, 0)
			}
		}
	}
	return groups
}

// snake lists the cells other than the blank, winding through bands of two rows from the
// corner nearest it.
func (s *shape) snake(blank int) []uint8 {
	var cells []uint8
	for top := 0; top < s.rows; top += 2 {
		isReturning := top%4 == 2
		for col := range s.cols {
			if isReturning {
				col = s.cols - 1 - col
			}
			for row := top; row < min(top+2, s.rows); row++ {
				cells = append(cells, s.fromCornerNear(blank, row, col))
			}
		}
	}
	return slices.DeleteFunc(cells, func(cell uint8) bool { return int(cell) == blank })
}

// fromCornerNear returns the cell that is so many rows and columns from the corner nearest the blank.
func (s *shape) fromCornerNear(blank, row, col int) uint8 {
	if blank/s.cols >= (s.rows+1)/2 {
		row = s.rows - 1 - row
	}
	if blank%s.cols >= (s.cols+1)/2 {
		col = s.cols - 1 - col
	}
	return uint8(row*s.cols + col)
}
