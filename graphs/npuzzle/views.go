package npuzzle

import "slices"

// The tables are asked about two views of a board: the board itself, and a reflection.
const views = 2

// A viewedTile says where the tables keep a tile, in one view.
type viewedTile struct {
	table  *table
	weight int   // of its cell in an index of the flatTables
	group  uint8 // the index of table
	label  uint8
}

// setViews fills db.images and db.tiles.
func (db *Patterns) setViews() {
	s := &db.puzzle.shape
	reflect := s.reflectionKeeping(db.blank)
	for cell := range s.cells {
		db.images[cell] = [views]int{cell, reflect(cell)}
		for view, image := range db.images[cell] {
			db.tiles[cell][view] = db.tileWithHome(image)
		}
	}
}

// tileWithHome returns the zero viewedTile for the blank's home.
func (db *Patterns) tileWithHome(home int) viewedTile {
	for group := range db.tables {
		t := &db.tables[group]
		if label := slices.Index(t.homes, uint8(home)); label >= 0 {
			return viewedTile{
				table:  t,
				weight: int(power(db.puzzle.cells, label)),
				group:  uint8(group),
				label:  uint8(label),
			}
		}
	}
	return viewedTile{}
}

// reflectionKeeping returns a reflection of the board that leaves a cell in place, or the
// identity if there is none.
func (s *shape) reflectionKeeping(fixed int) func(cell int) int {
	lastRow, lastCol := s.rows-1, s.cols-1
	var reflections []func(row, col int) (int, int)
	if s.rows == s.cols {
		reflections = append(reflections,
			func(row, col int) (int, int) { return col, row },
			func(row, col int) (int, int) { return lastCol - col, lastRow - row })
	}
	reflections = append(reflections,
		func(row, col int) (int, int) { return row, lastCol - col },
		func(row, col int) (int, int) { return lastRow - row, col })

	for _, reflection := range reflections {
		reflect := func(cell int) int {
			row, col := reflection(cell/s.cols, cell%s.cols)
			return row*s.cols + col
		}
		if reflect(fixed) == fixed {
			return reflect
		}
	}
	return func(cell int) int { return cell }
}
