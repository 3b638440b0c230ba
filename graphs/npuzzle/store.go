package npuzzle

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/sealed"
)

// The payload is described in docs/formats.md.
var patternFormat = sealed.Format{Name: "pattern database", Magic: "PFNDRPDB", Version: 1}

// Save writes db to a file, atomically. The format is versioned and checksummed.
func (db *Patterns) Save(path string) error {
	head := []byte{byte(db.puzzle.rows), byte(db.puzzle.cols), byte(db.blank), byte(len(db.groups))}
	var tables [][]byte
	for _, t := range db.groups {
		head, tables = append(append(head, byte(len(t.homes))), t.homes...), append(tables, t.packed)
	}
	return patternFormat.Save(path, append([][]byte{head}, tables...)...)
}

// ReadPatterns reads what [Patterns.Save] wrote. A file that is damaged, or does not
// serve goal, gives a *graphs.ParseError.
func (p *Puzzle) ReadPatterns(r io.Reader, goal Board) (*Patterns, error) {
	data, err := patternFormat.Read(r, 1<<40)
	if err != nil {
		return nil, err
	}
	short := patternFormat.Damaged("its parts do not add up")
	if len(data) < 4 {
		return nil, short
	}
	rows, cols, blank, groups := int(data[0]), int(data[1]), int(data[2]), make([][]uint8, data[3])
	if at, only := goal.blank(); rows != p.rows || cols != p.cols || !p.fits(&goal) || !only || at != blank {
		return nil, input.Errorf("the pattern database is for %d by %d goals with the blank in cell %d, not for %v", rows, cols, blank, goal)
	}
	data = data[4:]
	for g := range groups {
		if len(data) == 0 || len(data) <= int(data[0]) {
			return nil, short
		}
		groups[g], data = data[1:][:data[0]], data[1:][data[0]:]
	}
	db, err := p.newPatterns(blank, groups)
	if err != nil {
		return nil, patternFormat.Damaged(err.Error())
	}
	for g, group := range groups {
		size := tableBytes(p.cells, len(group))
		if int64(len(data)) < size {
			return nil, short
		}
		db.groups[g].packed, data = data[:size], data[size:]
	}
	if len(data) > 0 {
		return nil, short
	}
	return db, nil
}

// Patterns returns the default pattern databases for a goal with one blank, and keeps them
// for later calls. It reads them from Options.CacheDir if they are there and sound, and
// otherwise builds them and tries to leave them there.
func (p *Puzzle) Patterns(ctx context.Context, goal Board) (*Patterns, error) {
	var known map[int]*Patterns
	select {
	case known = <-p.patterns:
		defer func() { p.patterns <- known }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	blank, _ := goal.blank()
	if db := known[blank]; db != nil && db.serves(goal) {
		return db, nil
	}
	path := filepath.Join(p.opts.CacheDir, fmt.Sprintf("%dx%d-blank%d.pdb", p.rows, p.cols, blank))
	db := p.cached(path, goal)
	if db == nil {
		var err error
		if db, err = p.BuildPatterns(ctx, goal); err != nil {
			return nil, err
		}
		if p.opts.CacheDir != "" && os.MkdirAll(p.opts.CacheDir, 0o777) == nil {
			_ = db.Save(path) // a cache that cannot be written costs only time
		}
	}
	known[blank] = db
	return db, nil
}

// cached returns the databases in the cache, or nil.
func (p *Puzzle) cached(path string, goal Board) *Patterns {
	if p.opts.CacheDir == "" {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close() //nolint:errcheck // only read
	db, _ := p.ReadPatterns(f, goal)
	return db
}
