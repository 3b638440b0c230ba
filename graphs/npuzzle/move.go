package npuzzle

import (
	"fmt"
	"slices"
)

// A Move slides a tile into a blank.
type Move struct {
	Tile       int
	DRow, DCol int // how far the tile goes: one is 1 or -1, and the other 0
}

// directionNames is keyed by DRow and DCol.
var directionNames = map[[2]int]string{{-1, 0}: "up", {1, 0}: "down", {0, -1}: "left", {0, 1}: "right"}

// String returns a text such as "5 up".
func (m Move) String() string {
	return fmt.Sprintf("%d %s", m.Tile, directionNames[[2]int{m.DRow, m.DCol}])
}

// Moves returns the moves that lead along a path.
func Moves(path []Board) []Move {
	var moves []Move
	for i := 1; i < len(path); i++ {
		_, cols := path[i].Size()
		before, after := path[i-1].tiles(), path[i].tiles()
		for to, tile := range after {
			from := slices.Index(before, tile)
			if tile != 0 && from != to {
				moves = append(moves, Move{Tile: int(tile), DRow: to/cols - from/cols, DCol: to%cols - from%cols})
			}
		}
	}
	return moves
}
