package npuzzle

import (
	"errors"
	"fmt"
	"slices"
)

// defaultBuildBytes is room enough to build the default tables of any shape.
const defaultBuildBytes = 64 << 20

// defaultGroups divides the cells other than the blank into compact groups whose tables
// build in about a second: 6-6-3 for the 15-puzzle.
func (s *shape) defaultGroups(blank int) [][]uint8 {
	// Cells are counted from the corner nearest the blank.
	cell := func(r, c int) uint8 {
		if blank/s.cols >= (s.rows+1)/2 {
			r = s.rows - 1 - r
		}
		if blank%s.cols >= (s.cols+1)/2 {
			c = s.cols - 1 - c
		}
		return uint8(r*s.cols + c)
	}
	if s.rows == 4 && s.cols == 4 {
		groups := [][]uint8{{1, 2, 3, 4, 5, 6}, {8, 9, 10, 12, 13, 14}, {7, 11, 15}} // the best of eight tried on Korf's 100
		for _, group := range groups {
			for i, c := range group {
				if group[i] = cell(int(c/4), int(c%4)); int(group[i]) == blank {
					group[i] = cell(0, 0)
				}
			}
		}
		return groups
	}

	var snake []uint8 // through bands of two rows
	for band := 0; band < s.rows; band += 2 {
		for c := range s.cols {
			if band%4 == 2 {
				c = s.cols - 1 - c
			}
			for r := band; r < min(band+2, s.rows); r++ {
				snake = append(snake, cell(r, c))
			}
		}
	}
	snake = slices.DeleteFunc(snake, func(c uint8) bool { return int(c) == blank })
	size := min(s.cells/2, maxGroup)
	for tableBytes(s.cells, size) > 4<<20 {
		size--
	}
	slices.Reverse(snake) // so that the smallest group is the one beside the blank
	return slices.Collect(slices.Chunk(snake, size))
}

// newPatterns returns databases with no tables yet, for groups of cells.
func (p *Puzzle) newPatterns(blank int, groups [][]uint8) (*Patterns, error) {
	all := append(slices.Concat(groups...), uint8(blank))
	slices.Sort(all)
	if len(all) != p.cells || len(slices.Compact(all)) != p.cells || int(all[p.cells-1]) >= p.cells {
		return nil, errors.New("the groups must hold each tile once")
	}
	db := &Patterns{puzzle: p, blank: blank, views: p.views(blank)}
	for _, group := range groups {
		if len(group) < 1 || len(group) > maxGroup {
			return nil, fmt.Errorf("a group must have 1 to %d tiles, not %d", maxGroup, len(group))
		}
		db.groups = append(db.groups, pattern{homes: slices.Sorted(slices.Values(group)), block: blockSize(len(group))})
	}
	return db, nil
}
