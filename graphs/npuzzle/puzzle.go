// Package npuzzle is the sliding-tile puzzle: the 8-puzzle, the 15-puzzle and their
// kin, on any rectangle of up to 36 cells, with any goal and one blank or several.
// Every move costs 1.
//
// A [Puzzle] works with every algorithm of package search, and refuses an unsolvable
// pair at once. For one blank it also has an IDA* of its own, which moves tiles in
// place, and pattern databases to guide that. [Puzzle.Find] picks the best of these.
// Solving optimally is NP-hard: a 15-puzzle takes milliseconds, and a hard 24-puzzle
// hours or more.
//
// Everything here is safe for concurrent use.
package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// Options say how a Puzzle comes by its pattern databases. A nil *Options is the same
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

// A Puzzle is the graph of all boards of one shape.
type Puzzle struct {
	shape
	empty    Board
	opts     Options
	patterns chan map[int]*Patterns // by the goal's blank; a channel, so that waiting can be cancelled
}

// A shape is the geometry of a board.
type shape struct {
	rows, cols, cells int
	neighbours        [][]uint8 // of each cell: up, left, right, down
	distances         [maxCells][maxCells]uint8
}

// New returns the puzzle of the given shape, which must be at least 2 by 2.
func New(rows, cols int, opts *Options) (*Puzzle, error) {
	if rows < 2 || cols < 2 || rows > maxCells/cols {
		return nil, fmt.Errorf("a board must be at least 2 by 2 with at most %d cells, not %d by %d", maxCells, rows, cols)
	}
	p := &Puzzle{shape: shape{rows: rows, cols: cols, cells: rows * cols}, patterns: make(chan map[int]*Patterns, 1)}
	if opts != nil {
		p.opts = *opts
	}
	p.patterns <- map[int]*Patterns{}
	p.empty.toggle(rowsField, uint8(rows))
	p.empty.toggle(colsField, uint8(cols))
	for cell := range p.cells {
		for to := range p.cells {
			p.distances[cell][to] = uint8(distance(uint8(cell), uint8(to), uint8(cols)))
		}
		var near []uint8
		for _, to := range []int{cell - cols, cell - 1, cell + 1, cell + cols} {
			if to >= 0 && to < p.cells && p.distance(cell, to) == 1 {
				near = append(near, uint8(to))
			}
		}
		p.neighbours = append(p.neighbours, near)
	}
	return p, nil
}

func (s *shape) distance(a, b int) int { return int(s.distances[a][b]) }

// Goal returns the usual goal: the tiles in ascending order, and one blank last.
func (p *Puzzle) Goal() Board {
	b := p.empty
	for cell := range p.cells - 1 {
		b.toggle(cell, uint8(cell+1))
	}
	return b
}

// Shuffle returns a board drawn evenly from those that can reach goal. The seed
// determines which.
func (p *Puzzle) Shuffle(goal Board, seed uint64) Board {
	if p.Validate(goal) != nil {
		return goal
	}
	rng, tiles := rand.NewPCG(seed, 0x9e3779b97f4a7c15), goal.tiles()
	for {
		for i := range tiles { // not rand.Shuffle, which may change between releases
			j := rng.Uint64() % uint64(i+1)
			tiles[i], tiles[j] = tiles[j], tiles[i]
		}
		if b := goal.with(tiles); !p.Separated(b, goal) {
			return b
		}
	}
}

// Find returns a shortest solution by the quickest means. With several blanks that is
// A* with [LinearConflict]. With one it is IDA*: briefly with linear conflict, and if
// that does not suffice, with [Puzzle.Patterns].
func (p *Puzzle) Find(ctx context.Context, start, goal Board) (search.Result[Board, int], error) {
	return p.FindQuery(ctx, plain.Between[Board, int](start, goal))
}

// FindQuery is [Puzzle.Find] for any query. It does without pattern databases if either its
// MaxMemory or that of the Options leaves no room to build them; Stats does not count their memory.
func (p *Puzzle) FindQuery(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	if !p.inPlace(&q) {
		return plain.AStar(ctx, p, guided(q, LinearConflict))
	}
	if q.MaxExpanded > 0 && q.MaxExpanded <= trial || q.MaxMemory > 0 && q.MaxMemory < defaultBuildBytes {
		return p.IDAStarConflict(ctx, q)
	}
	brief := q
	brief.MaxExpanded = trial
	res, err := p.IDAStarConflict(ctx, brief)
	if !errors.Is(err, search.ErrLimit) || res.Stats.Expanded < trial {
		return res, err
	}
	db, err := p.Patterns(ctx, q.Goals[0])
	switch {
	case errors.Is(err, search.ErrLimit):
		return p.solve(ctx, &q, newConflicts, res.Stats)
	case err != nil:
		return res, err
	}
	return p.solve(ctx, &q, db.newRefiner, res.Stats)
}

// trial is how many expansions FindQuery tries without pattern databases. They take
// about a millisecond.
const trial = 20_000

// Prepare loads or builds the pattern databases if [Puzzle.FindQuery] will need them for q,
// so that the search can be timed apart from that. It fails only if ctx ends.
func (p *Puzzle) Prepare(ctx context.Context, q search.Query[Board, int]) error {
	if p.inPlace(&q) && (q.MaxExpanded == 0 || q.MaxExpanded > trial) {
		q.MaxExpanded = trial + 1
		_, _ = p.FindQuery(ctx, q) // the search proper meets any error again
	}
	return ctx.Err()
}

// guided gives q the heuristic h where it would otherwise have the graph's own.
func guided(q search.Query[Board, int], h search.Heuristic[Board, int]) search.Query[Board, int] {
	if q.Heuristic == nil && q.Estimate == nil && q.IsGoal == nil && q.Reprice == nil {
		q.Heuristic = h
	}
	return q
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

func (s *shape) fits(b *Board) bool {
	return int(b.at(rowsField)) == s.rows && int(b.at(colsField)) == s.cols
}

// Self implements [search.Extended].
func (p *Puzzle) Self() search.Graph[Board, int] { return p }

// Reverse implements [search.Reversible].
func (p *Puzzle) Reverse() search.Graph[Board, int] { return p }

// Estimate implements [search.Estimator] with [Manhattan].
func (p *Puzzle) Estimate(from, goal Board) int { return Manhattan(from, goal) }

// Validate implements [search.Validator].
func (p *Puzzle) Validate(b Board) error {
	if !p.fits(&b) {
		return fmt.Errorf("not a %d by %d board", p.rows, p.cols)
	}
	return nil
}

// Separated implements [search.Separator], and is exact. With one blank, a move swaps
// two cells and takes the blank one step, so the parity of the permutation must match
// that of the blank's way (Johnson and Story, 1879). A second blank can mend any parity.
func (p *Puzzle) Separated(from, to Board) bool {
	if !p.fits(&from) || from.Sorted() != to.Sorted() {
		return true
	}
	blank, only := from.blank()
	if !only {
		return false
	}
	tiles, goal := from.tiles(), to.tiles()
	parity := p.distance(blank, slices.Index(goal, 0))
	for cell, tile := range goal {
		if other := slices.Index(tiles, tile); other != cell {
			tiles[cell], tiles[other] = tiles[other], tiles[cell]
			parity++
		}
	}
	return parity%2 == 1
}
