package heuristic

import (
	"slices"

	"golang.org/x/exp/constraints"
)

// MisplacedTiles counts the tiles that are not where the goal has them, in O(n).
// Boards are listed row by row with 0 for a blank, and blanks are not counted.
// It is admissible if a move shifts one tile, with any number of blanks.
func MisplacedTiles[T constraints.Integer](tiles, goal []T) int {
	count := 0
	for i, tile := range tiles {
		if tile != 0 && (i >= len(goal) || goal[i] != tile) {
			count++
		}
	}
	return count
}

// TileManhattan sums the rows and columns between each tile and its place in the
// goal, on a board cols wide, in O(n²). Blanks and tiles that the goal lacks are
// not counted. It is admissible if tiles are distinct and a move shifts one by one
// cell, with any number of blanks, and is never below [MisplacedTiles].
func TileManhattan[T constraints.Integer](tiles, goal []T, cols int) int {
	if cols <= 0 {
		return 0
	}
	sum := 0
	for place, tile := range tiles {
		home := slices.Index(goal, tile)
		if tile != 0 && home >= 0 {
			sum += abs(place/cols-home/cols) + abs(place%cols-home%cols)
		}
	}
	return sum
}

func abs(n int) int { return max(n, -n) }
