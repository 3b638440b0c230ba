package npuzzle

import (
	"context"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/search"
)

// IDAStar returns a shortest solution by IDA* with Manhattan distance (Korf, 1985), in
// memory linear in its length. It moves tiles in place and updates the estimate in
// O(1). Stats.Generated counts nodes as Korf did.
//
// Boards with several blanks, and queries with more than a start, a goal, MaxExpanded
// and MaxMemory, go to the generic IDA*.
func (p *Puzzle) IDAStar(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	return p.idaStar(ctx, q, Manhattan, nil)
}

// IDAStarConflict is [Puzzle.IDAStar] with [LinearConflict].
func (p *Puzzle) IDAStarConflict(ctx context.Context, q search.Query[Board, int]) (search.Result[Board, int], error) {
	return p.idaStar(ctx, q, LinearConflict, newConflicts)
}

func (p *Puzzle) idaStar(ctx context.Context, q search.Query[Board, int], h search.Heuristic[Board, int], refine func(*solver) refiner) (search.Result[Board, int], error) {
	if p.inPlace(&q) {
		return p.solve(ctx, &q, refine, search.Stats{})
	}
	s := search.New(p)
	defer s.Release()
	return s.IDAStar(ctx, guided(q, h))
}

// inPlace reports whether a solver can answer q.
func (p *Puzzle) inPlace(q *search.Query[Board, int]) bool {
	if !plain.Is(p, q, plain.Basic) {
		return false
	}
	_, only := q.Starts[0].blank()
	return only
}

// A refiner keeps track of the detours that a better heuristic than Manhattan distance
// can prove. A detour is a move of a tile away from its place; each adds two moves to a
// solution.
type refiner interface {
	// detours returns their number for the solver's tiles as they are.
	detours() int
	// try is told that a tile has moved. If there are now at most limit detours it
	// keeps that and returns true; otherwise it stays as it was.
	try(tile, from, to uint8, limit int) bool
	// undo takes back the last move that try kept.
	undo(tile, from, to uint8)
}

// cellRoom makes an index of a cell or tile provably in range.
const cellRoom = 1 << tileBits

// A solver is one run of the in-place IDA*.
type solver struct {
	*shape
	tiles   [cellRoom]uint8
	homes   homes
	exits   [cellRoom][4]exit // by the blank's cell
	refiner refiner           // nil for Manhattan distance alone

	meter   budget.Meter
	stats   search.Stats
	checkAt int
	err     error
	route   []uint8 // of the blank, last cell first
}

// An exit is a cell that the blank can go to. A list of them ends at an empty one.
type exit struct {
	detour uint64 // a bit for each tile for which this move is a detour
	cell   uint8
	exists bool
}

func (p *Puzzle) solve(ctx context.Context, q *search.Query[Board, int], refine func(*solver) refiner, spent search.Stats) (search.Result[Board, int], error) {
	start := q.Starts[0]
	s := &solver{shape: &p.shape, homes: homesIn(&q.Goals[0]), meter: budget.New(ctx, q.MaxExpanded, q.MaxMemory), stats: spent}
	s.stats.PeakMemory = int64(reflect.TypeFor[solver]().Size())
	s.stats.Generated++ // the start
	copy(s.tiles[:], start.tiles())
	s.findExits()
	spare := 0
	if refine != nil {
		s.refiner = refine(s)
		spare = s.refiner.detours()
	}
	// A solution is the Manhattan distance plus two moves a detour, so each round
	// allows one more.
	blank, _ := start.blank()
	for distance := manhattan(s.tiles[:p.cells], &s.homes, uint8(p.cols)); !s.dive(uint8(blank), absent, distance, spare); {
		spare++
	}
	res := search.Result[Board, int]{Stats: s.stats}
	if s.err != nil {
		return res, s.err
	}
	res.Path, res.Costs, res.Cost = make([]Board, 1, len(s.route)+1), make([]int, len(s.route)+1), len(s.route)
	res.Path[0] = start
	for _, cell := range slices.Backward(s.route) {
		res.Costs[len(res.Path)] = len(res.Path)
		res.Path, blank = append(res.Path, res.Path[len(res.Path)-1].slide(int(cell), blank)), int(cell)
	}
	return res, nil
}

func (s *solver) findExits() {
	for blank, near := range s.neighbours {
		for i, cell := range near {
			e := exit{cell: cell, exists: true}
			for tile, home := range s.homes[:s.cells] {
				if home != absent && s.distance(blank, int(home)) > s.distance(int(cell), int(home)) {
					e.detour |= 1 << tile
				}
			}
			s.exits[blank][i] = e
		}
	}
}

// dive searches on from tiles that are a Manhattan distance from the goal, making at most
// spare more detours. It reports whether the search is over, by success or by s.err.
func (s *solver) dive(blank, previous uint8, distance, spare int) bool {
	if distance == 0 {
		return true
	}
	if s.stats.Expanded >= s.checkAt {
		if s.err = s.meter.Check(s.stats.Expanded, s.stats.PeakMemory); s.err != nil {
			return true
		}
		s.checkAt = s.meter.Next(s.stats.Expanded, 4096)
	}
	s.stats.Expanded++
	exits := &s.exits[blank%cellRoom]
	for i := 0; i < len(exits) && exits[i].exists; i++ {
		cell := exits[i].cell
		if cell == previous {
			continue
		}
		s.stats.Generated++
		tile := s.tiles[cell%cellRoom]
		detour := int(exits[i].detour >> (tile % cellRoom) & 1)
		if detour > spare {
			continue
		}
		s.tiles[blank%cellRoom], s.tiles[cell%cellRoom] = tile, 0
		if s.refiner == nil || s.refiner.try(tile, cell, blank, spare-detour) {
			if s.dive(cell, blank, distance+2*detour-1, spare-detour) {
				s.route = append(s.route, cell)
				return true
			}
			if s.refiner != nil {
				s.refiner.undo(tile, cell, blank)
			}
		}
		s.tiles[blank%cellRoom], s.tiles[cell%cellRoom] = 0, tile
	}
	return false
}
