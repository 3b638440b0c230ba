package main

import (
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

var shapePattern = regexp.MustCompile(`^(\d{1,4})(?:[xX×](\d{1,4}))?$`)

func parseShape(s string) (rows, cols int, ok bool) {
	m := shapePattern.FindStringSubmatch(strings.TrimSpace(s))
	if m == nil {
		return 0, 0, false
	}
	rows, _ = strconv.Atoi(m[1])
	if cols, _ = strconv.Atoi(m[2]); m[2] == "" {
		cols = rows
	}
	return rows, cols, true
}

// tiles is the state of the NPuzzle kind.
type tiles struct {
	*app
	*npuzzle.Puzzle
	inLetters bool // whether the current start was typed so
}

func loadNPuzzle(a *app) (*problem[board, int], error) {
	rows, cols, ok := parseShape(a.source)
	if !ok {
		return nil, fmt.Errorf("%q is not a size; write it as 3 or 3x4", a.source)
	}
	opts := &npuzzle.Options{Progress: a.progress.set, MaxMemory: a.maxMemory}
	if dir, err := os.UserCacheDir(); err == nil {
		opts.CacheDir = filepath.Join(dir, "pathfinder")
	}
	puzzle, err := npuzzle.New(rows, cols, opts)
	if err != nil {
		return nil, err
	}
	t := &tiles{app: a, Puzzle: puzzle}
	p := &problem[board, int]{
		app: a, graph: puzzle, about: fmt.Sprintf("A puzzle of %d rows and %d columns", rows, cols), unweighted: true,
		some: []board{puzzle.Goal(), puzzle.Shuffle(puzzle.Goal(), a.seed)}, parse: t.parseEnds, spell: t.spell, more: t.printMoves,
		heuristics: map[string]heuristicMaker[board, int]{
			"manhattan": fixed(npuzzle.Manhattan), "misplaced": fixed(npuzzle.Misplaced), "conflict": fixed(npuzzle.LinearConflict),
			"pdb": func(ctx context.Context, q *boardQuery) (search.Heuristic[board, int], error) {
				db, err := puzzle.Patterns(ctx, q.Goals[0])
				return db.Estimate, err
			},
		},
		special:  map[string]finderMaker[board, int]{"auto": t.auto, "idastar": t.idaStar},
		pictures: map[string]drawer[board, int]{".gif": ofPath[board, int](picture.TilesGIF)},
	}
	return p, nil
}

func (t *tiles) parseEnds(startText, goalText string) (start, goal board, err error) {
	read := func(role, s string) (board, error) {
		b, err := t.Parse(s)
		if err != nil {
			err = fmt.Errorf("%w: %s %q: %w", search.ErrBadNode, role, s, err)
		}
		return b, err
	}
	shuffled := strings.EqualFold(strings.TrimSpace(startText), "shuffle")
	if start = t.Goal(); shuffled {
		startText = goalText
	} else if start, err = read("start", startText); err != nil {
		return start, goal, err
	}
	t.inLetters = !strings.ContainsAny(startText, "0123456789")

	rows, cols := start.Size()
	if r, c, isShape := parseShape(goalText); isShape && r == rows && c == cols {
		goal = start.Sorted()
	} else if isShape {
		err = fmt.Errorf("%w: goal %q: the puzzle is %dx%d", search.ErrBadNode, goalText, rows, cols)
	} else {
		goal, err = read("goal", goalText)
	}
	if shuffled {
		start = t.Shuffle(goal, t.seed)
	}
	return start, goal, err
}

func (t *tiles) spell(b board) string {
	if t.inLetters {
		return b.Letters()
	}
	return b.String()
}

func (t *tiles) printMoves(path []board) {
	moves := npuzzle.Moves(path)
	if len(moves) > 100 && !t.full {
		t.printf("Moves: %d, which -full lists\n", len(moves))
	} else {
		t.printf("Moves: %s\n", join(moves, ", ", npuzzle.Move.String))
	}
	for i := 0; t.boards && i < len(path); i++ {
		if t.printf("\n"); i > 0 {
			t.printf("%d: %v\n", i, moves[i-1])
		}
		t.printf("%s", path[i].Draw())
	}
}

// idaStar picks the in-place search that has the chosen heuristic built in.
func (t *tiles) idaStar(ctx context.Context, q *boardQuery) (finder[board, int], error) {
	switch t.heuristic {
	case "manhattan":
		q.Heuristic = nil
	case "conflict":
		q.Heuristic = nil
		return t.IDAStarConflict, nil
	case "pdb":
		q.Heuristic = nil
		db, err := t.Patterns(ctx, q.Goals[0])
		return db.IDAStar, err
	}
	return t.IDAStar, nil
}

// auto has the tables ready before the clock starts, if the search will need them.
func (t *tiles) auto(ctx context.Context, q *boardQuery) (finder[board, int], error) {
	if t.heuristic != "" {
		return t.idaStar(ctx, q)
	}
	// FindQuery asks for them only past its brief first try, so a budget just past that tells.
	probe := *q
	if probe.MaxExpanded = 25_000; q.Observer == nil && (q.MaxExpanded == 0 || q.MaxExpanded > probe.MaxExpanded) {
		_, _ = t.FindQuery(ctx, probe) // the search proper meets any error again
	}
	return t.FindQuery, ctx.Err()
}
