package workload

import (
	"image"

	"github.com/pathfinder/pathfinder/search"
)

// Tiles is the 8-puzzle as a user would write it.
type Tiles struct{}

// The start is 31 moves from the goal, the most there can be.
var (
	TilesStart = [9]byte{8, 6, 7, 2, 5, 4, 3, 0, 1}
	TilesGoal  = [9]byte{1, 2, 3, 4, 5, 6, 7, 8, 0}
)

var tileMoves = [9][]int{{1, 3}, {0, 2, 4}, {1, 5}, {0, 4, 6}, {1, 3, 5, 7}, {2, 4, 8}, {3, 7}, {4, 6, 8}, {5, 7}}

// AppendEdges implements search.Graph.
func (Tiles) AppendEdges(dst []search.Edge[[9]byte, int], from [9]byte) []search.Edge[[9]byte, int] {
	blank := 0
	for from[blank] != 0 {
		blank++
	}
	for _, cell := range tileMoves[blank] {
		to := from
		to[blank], to[cell] = to[cell], 0
		dst = append(dst, search.Edge[[9]byte, int]{To: to, Cost: 1})
	}
	return dst
}

var tileDistance = func() (d [9][9]int) {
	for cell := range 9 {
		for home := range 8 {
			d[cell][home+1] = max(cell/3-home/3, home/3-cell/3) + max(cell%3-home%3, home%3-cell%3)
		}
	}
	return d
}()

// TilesManhattan is the Manhattan distance to TilesGoal.
func TilesManhattan(from, _ [9]byte) (sum int) {
	for cell, tile := range from {
		sum += tileDistance[cell][tile]
	}
	return sum
}

// Plane is an endless grid of four moves, on which entering a cell costs 1 to 4.
type Plane struct{}

// PlaneGoal is far enough from the origin for A* to expand some 60,000 cells.
var PlaneGoal = image.Pt(200, 150)

// PlaneCost is the cost of entering p.
func PlaneCost(p image.Point) int {
	h := uint32(p.X)*0x9e3779b1 ^ uint32(p.Y)*0x85ebca6b
	return int((h^h>>15)*0x2c1b3c6d>>30) + 1
}

// AppendEdges implements search.Graph.
func (Plane) AppendEdges(dst []search.Edge[image.Point, int], from image.Point) []search.Edge[image.Point, int] {
	for _, step := range [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		to := from.Add(step)
		dst = append(dst, search.Edge[image.Point, int]{To: to, Cost: PlaneCost(to)})
	}
	return dst
}
