package pathfinder_test

import (
	"image"
	"math/bits"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// BenchmarkWithNumbers sets three puzzles with numbers beside the same ones hashed.
func BenchmarkWithNumbers(b *testing.B) {
	b.Run("UCS/cart", func(b *testing.B) {
		ends := [2]cart{{}, {at: image.Pt(yard-1, yard-1), run: 1}}
		compareNumbered(b, search.WithNumbers(carts{}, yard*yard*4*(maxRun+1), numberCart, cartOf), carts{}, ends, search.UCS)
	})
	b.Run("BFS/hanoi", func(b *testing.B) {
		size := 1 << (2 * len(pegs{}))
		compareNumbered(b, search.WithNumbers(hanoi{}, size, numberPegs, pegsOf), hanoi{}, [2]pegs{{}, pegsOf(size - 1)}, search.BFS)
	})
	b.Run("BFS/8-puzzle", func(b *testing.B) {
		ends := [2][9]byte{workload.TilesStart, workload.TilesGoal}
		compareNumbered(b, search.WithNumbers(workload.Tiles{}, 362_880, rankTiles, tilesOf), workload.Tiles{}, ends, search.BFS)
	})
}

func compareNumbered[N comparable](b *testing.B, numbered, hashed search.Graph[N, int], ends [2]N, find workload.Algorithm[N, int]) {
	pairs := [][2]N{ends}
	workload.Compare(b, 1, workload.Ours(b, "numbered", pairs, workload.On(numbered, find)), workload.Ours(b, "hashed", pairs, workload.On(hashed, find)))
}

// A cart crosses a square yard. It cannot turn back, nor go straight on for more than maxRun cells.
type cart struct {
	at           image.Point
	heading, run int
}

const yard, maxRun = 141, 3

type carts struct{}

var headings = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (carts) AppendEdges(dst []search.Edge[cart, int], from cart) []search.Edge[cart, int] {
	for _, turn := range [3]int{0, 1, 3} {
		heading := (from.heading + turn) % 4
		at := from.at.Add(headings[heading])
		run := 1
		if turn == 0 {
			run += from.run
		}
		if run <= maxRun && at.In(image.Rect(0, 0, yard, yard)) {
			dst = append(dst, search.Edge[cart, int]{To: cart{at, heading, run}, Cost: workload.PlaneCost(at)})
		}
	}
	return dst
}

func numberCart(c cart) int { return ((c.at.Y*yard+c.at.X)*4+c.heading)*(maxRun+1) + c.run }

func cartOf(number int) cart {
	pose := number / (maxRun + 1)
	cell := pose / 4
	return cart{at: image.Pt(cell%yard, cell/yard), heading: pose % 4, run: number % (maxRun + 1)}
}

// pegs gives the peg of each disc in the Towers of Hanoi with four pegs, the smallest disc first.
type pegs [10]uint8

type hanoi struct{}

func (hanoi) AppendEdges(dst []search.Edge[pegs, int], from pegs) []search.Edge[pegs, int] {
	var hasSmaller [4]bool
	for disc, peg := range from {
		if hasSmaller[peg] {
			continue
		}
		hasSmaller[peg] = true
		for target := range uint8(4) {
			if !hasSmaller[target] {
				to := from
				to[disc] = target
				dst = append(dst, search.Edge[pegs, int]{To: to, Cost: 1})
			}
		}
	}
	return dst
}

func numberPegs(p pegs) (number int) {
	for disc, peg := range p {
		number |= int(peg) << (2 * disc)
	}
	return number
}

func pegsOf(number int) (p pegs) {
	for disc := range p {
		p[disc] = uint8(number >> (2 * disc) % 4)
	}
	return p
}

// rankTiles returns the place of a board among all in order: its Lehmer code.
func rankTiles(board [9]byte) (rank int) {
	var seen uint16
	for cell, tile := range board {
		smallerSeen := bits.OnesCount16(seen & (1<<tile - 1))
		rank = rank*(9-cell) + int(tile) - smallerSeen
		seen |= 1 << tile
	}
	return rank
}

func tilesOf(rank int) (board [9]byte) {
	for cell := 8; cell >= 0; cell-- {
		board[cell] = byte(rank % (9 - cell))
		rank /= 9 - cell
	}
	unused := uint64(0x876543210) // a tile in each four bits
	for cell, place := range board {
		shift := 4 * place
		board[cell] = byte(unused >> shift % 16)
		unused = unused&(1<<shift-1) | unused>>(shift+4)<<shift
	}
	return board
}
