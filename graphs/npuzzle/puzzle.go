// Package npuzzle is the sliding-tile puzzle: the 8-puzzle, the 15-puzzle and their
// kin, on any rectangle of up to 36 cells, with any goal and one blank or several.
// Every move costs 1.
//
// A [Puzzle] works with every algorithm of package search, and refuses an unsolvable
// pair at once. For one blank it also has an IDA* of its own, which moves tiles in
// place on all cores, and pattern databases to guide that. [Puzzle.Find] picks the best
// of these. Solving optimally is NP-hard: a 15-puzzle takes milliseconds. A 24-puzzle
// needs large [Patterns], and then takes from seconds to days.
//
// Everything here is safe for concurrent use.
package npuzzle

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// Options say how a Puzzle builds and keeps its pattern databases. A nil *Options is the same
// as the zero Options.
type Options struct {
	// CacheDir is where [Puzzle.Patterns] keeps them between runs. If it is empty,
	// nothing is written.
	CacheDir string
	// Progress is told from time to time how far a build has come.
	Progress func(done, total int64)
	// MaxMemory limits the bytes that a build may take. The default is that of a
	// search.Query.
	MaxMemory int64
}

// A Puzzle is the graph of all boards of one shape. Make one with [New].
type Puzzle struct {
	shape
	opts Options

	patternsLock    chan struct{} // a mutex for which waiting can be cancelled
	patternsByBlank map[int]*Patterns
}

var errNoPuzzle = fmt.Errorf("%w: a puzzle must come from New", search.ErrBadQuery)

func (p *Puzzle) isZero() bool { return p == nil || p.cells == 0 }

// New returns the puzzle of the given shape, which must be at least 2 by 2.
func New(rows, cols int, opts *Options) (*Puzzle, error) {
	if rows < 2 || cols < 2 || rows > maxCells/cols {
		return nil, fmt.Errorf("a board must be at least 2 by 2 with at most %d cells, not %d by %d", maxCells, rows, cols)
	}
	p := &Puzzle{
		shape:           newShape(rows, cols),
		patternsLock:    make(chan struct{}, 1),
		patternsByBlank: map[int]*Patterns{},
	}
	if opts != nil {
		p.opts = *opts
	}
	return p, nil
}

// Goal returns the usual goal: the tiles in ascending order, and one blank last.
func (p *Puzzle) Goal() Board {
	b := p.emptyBoard()
	for cell := range p.cells - 1 {
		b.toggle(cell, uint8(cell+1))
	}
	return b
}

// Shuffle returns a board drawn evenly from those that can reach goal. The seed
// determines which.
func (p *Puzzle) Shuffle(goal Board, seed uint64) Board {
	if !p.fits(&goal) {
		return goal
	}
	rng := rand.NewPCG(seed, 0x9e3779b97f4a7c15)
	tiles := goal.tiles()
	for {
		for i := range tiles { // not rand.Shuffle, which may change between releases
			j := rng.Uint64() % uint64(i+1)
			tiles[i], tiles[j] = tiles[j], tiles[i]
		}
		if b := goal.withTiles(tiles); !p.Separated(b, goal) {
			return b
		}
	}
}

// AppendEdges implements [search.Graph]. Each blank in turn moves up, left, right
// and down.
func (p *Puzzle) AppendEdges(dst []search.Edge[Board, int], from Board) []search.Edge[Board, int] {
	if !p.fits(&from) {
		return dst
	}
	var buffer [maxCells]uint8
	tiles := from.unpack(&buffer)
	for blank, tile := range tiles {
		if tile != 0 {
			continue
		}
		for _, cell := range p.neighbours[blank] {
			if tiles[cell] != 0 {
				dst = append(dst, search.Edge[Board, int]{To: from.slide(int(cell), blank), Cost: 1})
			}
		}
	}
	return dst
}

// Self implements [search.Extended].
func (p *Puzzle) Self() search.Graph[Board, int] { return p }

// Reverse implements [search.Reversible].
func (p *Puzzle) Reverse() search.Graph[Board, int] { return p }

// Estimate implements [search.Estimator] with [Manhattan].
func (p *Puzzle) Estimate(from, goal Board) int { return Manhattan(from, goal) }

// Validate implements [search.Validator].
func (p *Puzzle) Validate(b Board) error {
	if p.isZero() {
		return errNoPuzzle
	}
	if !p.fits(&b) {
		return fmt.Errorf("not a %d by %d board", p.rows, p.cols)
	}
	return nil
}

// Separated implements [search.Separator], and is exact. With one blank, a move swaps
// two cells and takes the blank one step, so the parity of the permutation must match that
// of the blank's distance (Johnson and Story, 1879). With a second blank, parity is no obstacle.
func (p *Puzzle) Separated(from, to Board) bool {
	if !p.fits(&from) || from.Sorted() != to.Sorted() {
		return true
	}
	blank, ok := from.onlyBlank()
	if !ok {
		return false
	}
	tiles, goal := from.tiles(), to.tiles()
	steps := p.distance(blank, slices.Index(goal, 0))
	swaps := 0
	for cell, tile := range goal {
		if other := slices.Index(tiles, tile); other != cell {
			tiles[cell], tiles[other] = tiles[other], tiles[cell]
			swaps++
		}
	}
	return steps%2 != swaps%2
}
