package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

func runBlocks(a *app) status {
	opts := &blocks.Options{Corners: a.corners, Limits: a.limits}
	tray, err := readFile(a, a.source, func(r io.Reader) (blocks.Tray, error) { return blocks.ReadTray(r, opts) })
	if err != nil {
		return a.fail(err)
	}
	goal, err := readFile(a, a.rest[0], func(r io.Reader) ([]blocks.Block, error) { return blocks.ReadGoal(r, opts) })
	if err != nil {
		return a.fail(err)
	}
	prepared := a.timePhase("preparing")
	puzzle, err := blocks.New(tray, goal, a.metric)
	if prepared(); err != nil {
		return a.refuse(err)
	}
	return solving(func(a *app) (*problem[blocks.State, int], error) { return blocksProblem(a, puzzle), nil })(a)
}

func blocksProblem(a *app, puzzle *blocks.Puzzle) *problem[blocks.State, int] {
	type state = blocks.State
	p := &problem[state, int]{
		app: a, graph: puzzle, base: puzzle.Query(), unweighted: true,
		spell:      func(s state) string { return join(puzzle.Tray(s).Blocks, "; ", blocks.Block.String) },
		heuristics: map[string]heuristicMaker[state, int]{"manhattan": nil}, // the puzzle's own
		pictures: map[string]drawer[state, int]{
			".gif": ofPath[state, int](func(w io.Writer, path []state) error { return picture.BlocksGIF(w, puzzle, path) }),
		},
	}
	p.special = map[string]finderMaker[state, int]{"auto": func(ctx context.Context, q *search.Query[state, int]) (finder[state, int], error) {
		// Puzzle.Find takes no other settings than these two limits.
		if q.Observer != nil || q.MaxDepth != nil || q.MaxCost != nil || q.Closest || q.Weight != 0 || a.heuristic == "zero" {
			return p.maker(map[bool]string{false: "astar", true: "greedy"}[a.anySolution])(ctx, q)
		}
		return func(ctx context.Context, q search.Query[state, int]) (search.Result[state, int], error) {
			return puzzle.Find(ctx, &blocks.FindOptions{Any: a.anySolution, MaxExpanded: q.MaxExpanded, MaxMemory: q.MaxMemory})
		}, nil
	}}
	if a.anySolution && len(a.algorithms) == 1 && p.maker(a.algorithms[0]) != nil {
		a.algorithms[0] = "auto"
	}
	p.encode = func(line *jsonLine, path []state) {
		line.Moves = [][4]int{}
		for _, m := range puzzle.Moves(path) {
			line.Moves = append(line.Moves, [4]int{m.Row, m.Col, m.NewRow, m.NewCol})
		}
	}
	p.print = func(o outcome[state, int]) {
		defer a.timePhase("printing")()
		if errors.Is(o.err, search.ErrNoPath) {
			a.logf("No path found from %s\n", escape(fmt.Sprintf("%s to %s", a.source, a.rest[0])))
		}
		for i, m := range puzzle.Moves(o.Path) {
			if a.boards && i == 0 {
				a.printf("%s\n", puzzle.Tray(o.Path[0]).Draw())
			}
			if a.printf("%v\n", m); a.boards {
				a.printf("%s\n", puzzle.Tray(o.Path[i+1]).Draw())
			}
		}
	}
	return p
}
