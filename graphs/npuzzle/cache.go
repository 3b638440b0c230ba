package npuzzle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// Patterns returns the default pattern databases for a goal with one blank, and keeps them
// for later calls. It reads them from Options.CacheDir if they are there and sound, and
// otherwise builds them and tries to leave them there.
func (p *Puzzle) Patterns(ctx context.Context, goal Board) (*Patterns, error) {
	blank, err := p.blankOfGoal(goal)
	if err != nil {
		return nil, err
	}
	select {
	case p.patternsLock <- struct{}{}:
		defer func() { <-p.patternsLock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if db := p.patternsByBlank[blank]; db != nil {
		return db, nil
	}
	db, err := p.loadOrBuild(ctx, goal, blank)
	if err != nil {
		return nil, err
	}
	p.patternsByBlank[blank] = db
	return db, nil
}

func (p *Puzzle) loadOrBuild(ctx context.Context, goal Board, blank int) (*Patterns, error) {
	if p.opts.CacheDir == "" {
		return p.BuildPatterns(ctx, goal)
	}
	path := filepath.Join(p.opts.CacheDir, fmt.Sprintf("%dx%d-blank%d.pdb", p.rows, p.cols, blank))
	if db, err := p.load(path, goal); err == nil {
		return db, nil
	}
	db, err := p.BuildPatterns(ctx, goal)
	if err == nil && os.MkdirAll(p.opts.CacheDir, 0o777) == nil {
		_ = db.Save(path) // a cache that cannot be written costs only time
	}
	return db, err
}

func (p *Puzzle) load(path string, goal Board) (*Patterns, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	return p.ReadPatterns(f, goal)
}
