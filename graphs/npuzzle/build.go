package npuzzle

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

// BuildPatterns builds pattern databases for a goal with one blank, on all cores. Groups
// divide its tiles, at most 8 to a group; with none it uses a partition that builds in
// under a second for 4 by 4, and a few seconds at most.
//
// A group of k tiles on n cells has n!/(n-k)! entries of four bits, and takes time linear
// in that. On 4 by 4, 6-6-3 is 5.5 MiB and 7-8 is 275 MiB; on 5 by 5, 6-6-6-6 is 243 MiB.
// Building needs up to about three times the largest table besides, and returns
// search.ErrLimit rather than pass Options.MaxMemory.
func (p *Puzzle) BuildPatterns(ctx context.Context, goal Board, groups ...[]int) (*Patterns, error) {
	blank, err := p.blankOfGoal(goal)
	if err != nil {
		return nil, err
	}
	homes := homesOf(groups, goal)
	if len(groups) == 0 {
		homes = p.defaultGroups(blank)
	}
	db, err := p.newPatterns(blank, homes)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", search.ErrBadQuery, err)
	}
	b := build{db: db, meter: p.buildMeter(ctx), progress: p.opts.Progress}
	if err := b.run(); err != nil {
		return nil, err
	}
	return db, nil
}

func (p *Puzzle) buildMeter(ctx context.Context) budget.Meter {
	return budget.New(ctx, 0, p.opts.MaxMemory)
}

// blankOfGoal returns the cell of the blank, or why no pattern databases can serve the goal.
func (p *Puzzle) blankOfGoal(goal Board) (int, error) {
	if p.isZero() {
		return 0, errNoPuzzle
	}
	blank, ok := goal.onlyBlank()
	if !ok || !p.fits(&goal) {
		return 0, fmt.Errorf("%w: pattern databases need a %d by %d goal with one blank", search.ErrBadQuery, p.rows, p.cols)
	}
	return blank, nil
}

// homesOf turns groups of tiles into groups of their cells in goal. A tile that goal
// lacks gets a cell that is off the board.
func homesOf(groups [][]int, goal Board) [][]uint8 {
	tiles := goal.Tiles()
	homes := make([][]uint8, len(groups))
	for g, group := range groups {
		for _, tile := range group {
			homes[g] = append(homes[g], uint8(slices.Index(tiles, tile)))
		}
	}
	return homes
}

// A build fills the tables of some pattern databases, one after another.
type build struct {
	db         *Patterns
	meter      budget.Meter
	progress   func(done, total int64)
	tableBytes int64        // the total of all the tables
	filled     atomic.Int64 // how many entries have been filled
}

func (b *build) run() error {
	cells := b.db.puzzle.cells
	for _, t := range b.db.tables {
		b.tableBytes += tableBytes(cells, len(t.homes))
	}
	for _, t := range b.db.tables {
		sets := int(choose[cells][len(t.homes)]) // each has at least one situation
		if err := b.checkRoom(len(t.homes), sets); err != nil {
			return err
		}
	}
	b.db.addRankers()
	for i := range b.db.tables {
		if err := b.fill(&b.db.tables[i]); err != nil {
			return err
		}
	}
	b.report(b.entries())
	return nil
}

// checkRoom returns an error if the context has ended, or if a search of that many
// situations of k tiles would pass MaxMemory.
func (b *build) checkRoom(k, situations int) error {
	const situationBytes = 150 // with its links
	const bitSets = 2          // a tableSearch keeps seen and frontier
	bytesEach := int64(situationBytes + bitSets*8*wordsFor(factorial(k)))
	return b.meter.Check(0, b.tableBytes+int64(situations)*bytesEach)
}

// entries returns the number of entries in all the tables, which hold two in a byte.
func (b *build) entries() int64 { return 2 * b.tableBytes }

// report passes the number of entries filled to Options.Progress.
func (b *build) report(done int64) {
	if b.progress != nil {
		b.progress(done, b.entries())
	}
}

func (b *build) fill(t *table) error {
	ctx := b.meter.Ctx
	k := len(t.homes)
	g, err := findSituations(ctx, &b.db.puzzle.shape, &t.ranker, k)
	if err != nil {
		return err
	}
	if err := b.checkRoom(k, len(g.situations)); err != nil {
		return err
	}
	if err := g.forEachSet(ctx, g.link); err != nil {
		return err
	}
	t.entries = make([]byte, tableBytes(g.shape.cells, k))
	s := newTableSearch(g, t, b.db.blank)
	for s.nextDepth() {
		err := g.forEachSet(ctx, func(set int) {
			if filled := s.advance(set); filled > 0 {
				b.filled.Add(int64(filled))
			}
		})
		if err != nil {
			return err
		}
		b.report(b.filled.Load())
	}
	return ctx.Err()
}
