package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

type (
	board      = npuzzle.Board
	boardQuery = search.Query[board, int]
)

// movesShown is the longest solution whose moves are listed without -full.
const movesShown = 100

// tilesKind reads, solves and shows the boards of a puzzle of sliding tiles.
type tilesKind struct {
	*app
	puzzle    *npuzzle.Puzzle
	inLetters bool // whether the current start was typed so
}

func loadTiles(a *app) (*problem[board, int], error) {
	rows, cols, ok := parseShape(a.opts.source)
	if !ok {
		return nil, fmt.Errorf("%q is not a size; write it as 3 or 3x4", a.opts.source)
	}
	opts := &npuzzle.Options{Progress: a.progress.set, MaxMemory: a.opts.search.maxMemory}
	if dir, err := os.UserCacheDir(); err == nil {
		opts.CacheDir = filepath.Join(dir, "pathfinder")
	}
	puzzle, err := npuzzle.New(rows, cols, opts)
	if err != nil {
		return nil, err
	}
	k := &tilesKind{app: a, puzzle: puzzle}
	return &problem[board, int]{
		graph:      puzzle,
		unweighted: true,
		engines:    engines[board, int]{"auto": k.auto, "idastar": k.idaStar},
		guides: guides[board, int]{
			"manhattan": admissible(npuzzle.Manhattan),
			"misplaced": admissible(npuzzle.Misplaced),
			"conflict":  admissible(npuzzle.LinearConflict),
			"pdb":       {prepare: k.patterns},
		},
		notation: notation[board]{
			parse:    k.parseEnds,
			spell:    k.spell,
			about:    fmt.Sprintf("A puzzle of %d rows and %d columns", rows, cols),
			examples: []board{puzzle.Goal(), puzzle.Shuffle(puzzle.Goal(), a.opts.search.seed)},
		},
		view: view[board, int]{
			after:   k.printMoves,
			drawers: drawers[board, int]{".gif": pathDrawer[board, int](picture.TilesGIF)},
		},
	}, nil
}

var shapePattern = regexp.MustCompile(`^(\d{1,4})(?:[xX×](\d{1,4}))?$`)

// parseShape reads a size such as 3 or 3x4.
func parseShape(s string) (rows, cols int, ok bool) {
	match := shapePattern.FindStringSubmatch(strings.TrimSpace(s))
	if match == nil {
		return 0, 0, false
	}
	// The pattern admits only numbers that fit.
	rows, _ = strconv.Atoi(match[1])
	cols, _ = strconv.Atoi(cmp.Or(match[2], match[1]))
	return rows, cols, true
}

func (k *tilesKind) parseEnds(startText, goalText string) (start, goal board, err error) {
	if strings.EqualFold(strings.TrimSpace(startText), "shuffle") {
		k.inLetters = hasNoDigits(goalText)
		goal, err = k.parseGoal(goalText, k.puzzle.Goal())
		return k.puzzle.Shuffle(goal, k.opts.search.seed), goal, err
	}
	k.inLetters = hasNoDigits(startText)
	if start, err = k.parseBoard("start", startText); err != nil {
		return start, goal, err
	}
	goal, err = k.parseGoal(goalText, start)
	return start, goal, err
}

func hasNoDigits(s string) bool { return !strings.ContainsAny(s, "0123456789") }

// parseGoal reads a board, or a size, which stands for the tiles of start in order.
func (k *tilesKind) parseGoal(s string, start board) (board, error) {
	rows, cols, isShape := parseShape(s)
	if !isShape {
		return k.parseBoard("goal", s)
	}
	if wantRows, wantCols := start.Size(); rows != wantRows || cols != wantCols {
		return board{}, fmt.Errorf("%w: goal %q: the puzzle is %dx%d", search.ErrBadNode, s, wantRows, wantCols)
	}
	return start.Sorted(), nil
}

func (k *tilesKind) parseBoard(role, s string) (board, error) {
	b, err := k.puzzle.Parse(s)
	if err != nil {
		return b, fmt.Errorf("%w: %s %q: %w", search.ErrBadNode, role, s, err)
	}
	return b, nil
}

func (k *tilesKind) spell(b board) string {
	if k.inLetters {
		return b.Letters()
	}
	return b.String()
}

func (k *tilesKind) printMoves(o outcome[board, int]) {
	moves := npuzzle.Moves(o.Path)
	if len(moves) > movesShown && !k.opts.output.full {
		k.printf("Moves: %d, which -full lists\n", len(moves))
	} else {
		k.printf("Moves: %s\n", join(moves, ", ", npuzzle.Move.String))
	}
	if !k.opts.puzzle.boards {
		return
	}
	k.printf("\n%s", o.Path[0].Draw())
	for i, move := range moves {
		k.printf("\n%d: %v\n%s", i+1, move, o.Path[i+1].Draw())
	}
}

func (k *tilesKind) patterns(ctx context.Context, q *boardQuery) (search.Heuristic[board, int], error) {
	db, err := k.puzzle.Patterns(ctx, q.Goals[0])
	return db.Estimate, err
}

// idaStar picks the in-place search that has the chosen heuristic built in, if one has.
func (k *tilesKind) idaStar(ctx context.Context, flags searchFlags, q *boardQuery) (finder[board, int], error) {
	switch flags.heuristic {
	case "manhattan":
		q.Heuristic = nil
	case "conflict":
		q.Heuristic = nil
		return k.puzzle.IDAStarConflict, nil
	case "pdb":
		q.Heuristic = nil
		db, err := k.puzzle.Patterns(ctx, q.Goals[0])
		return db.IDAStar, err
	}
	return k.puzzle.IDAStar, nil
}

// auto has the tables ready before the clock starts, if the search will need them.
func (k *tilesKind) auto(ctx context.Context, flags searchFlags, q *boardQuery) (finder[board, int], error) {
	switch {
	case flags.anySolution:
		return k.findAny, nil
	case flags.heuristic != "":
		return k.idaStar(ctx, flags, q)
	}
	return k.puzzle.FindQuery, k.puzzle.Prepare(ctx, *q)
}

// findAny is weighted A*, which solves a shuffled 35-puzzle in under a second as a rule.
func (k *tilesKind) findAny(ctx context.Context, q boardQuery) (search.Result[board, int], error) {
	const weight = 5
	q.Weight = cmp.Or(q.Weight, weight)
	if q.Heuristic == nil && q.Estimate == nil {
		q.Heuristic = npuzzle.LinearConflict
	}
	return search.New(k.puzzle).AStar(ctx, q)
}
