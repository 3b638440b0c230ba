package main

import (
	"context"
	"io"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/picture"
	"github.com/pathfinder/pathfinder/search"
)

func runBlocks(a *app) status {
	opts := &blocks.Options{Corners: a.opts.puzzle.corners, Limits: a.opts.limits}
	tray, err := readText(a, a.opts.source, blocks.ReadTray, opts)
	if err != nil {
		return a.fail(err)
	}
	goal, err := readText(a, a.opts.rest[0], blocks.ReadGoal, opts)
	if err != nil {
		return a.fail(err)
	}
	end := a.begin("preparing")
	puzzle, err := blocks.New(tray, goal, a.opts.puzzle.metric)
	end()
	if err != nil {
		return a.refuse(err) // a goal that cannot be met is an answer too
	}
	return runSession(a, (&blocksKind{app: a, puzzle: puzzle}).problem())
}

// blocksKind solves and shows a puzzle of sliding blocks.
type blocksKind struct {
	*app
	puzzle *blocks.Puzzle
}

func (k *blocksKind) problem() *problem[blocks.State, int] {
	return &problem[blocks.State, int]{
		graph:      k.puzzle,
		unweighted: true,
		query:      k.puzzle.Query(),
		engines:    engines[blocks.State, int]{"auto": k.auto},
		guides:     guides[blocks.State, int]{"manhattan": {}},
		notation:   notation[blocks.State]{spell: k.spell},
		view: view[blocks.State, int]{
			instead: k.printMoves,
			encode:  k.encodeMoves,
			drawers: drawers[blocks.State, int]{".gif": pathDrawer[blocks.State, int](k.play)},
		},
	}
}

func (k *blocksKind) auto(_ context.Context, flags searchFlags, _ *search.Query[blocks.State, int]) (finder[blocks.State, int], error) {
	if flags.anySolution {
		return k.puzzle.Greedy, nil
	}
	return k.puzzle.FindQuery, nil
}

func (k *blocksKind) spell(s blocks.State) string {
	return join(k.puzzle.Tray(s).Blocks, "; ", blocks.Block.String)
}

func (k *blocksKind) printMoves(o outcome[blocks.State, int]) {
	defer k.phases.time("printing")()
	if statusOf(o.err) == noPath {
		k.logf("No path found from %s to %s\n", escape(k.opts.source), escape(k.opts.rest[0]))
	}
	for i, move := range k.puzzle.Moves(o.Path) {
		if i == 0 {
			k.printBoard(o.Path[0])
		}
		k.printf("%v\n", move)
		k.printBoard(o.Path[i+1])
	}
}

func (k *blocksKind) printBoard(s blocks.State) {
	if k.opts.puzzle.boards {
		k.printf("%s\n", k.puzzle.Tray(s).Draw())
	}
}

func (k *blocksKind) encodeMoves(line *jsonLine, path []blocks.State) {
	line.Moves = [][4]int{} // not nil, so that a solution of no moves is shown
	for _, m := range k.puzzle.Moves(path) {
		line.Moves = append(line.Moves, [4]int{m.Row, m.Col, m.NewRow, m.NewCol})
	}
}

func (k *blocksKind) play(w io.Writer, path []blocks.State) error {
	return picture.BlocksGIF(w, k.puzzle, path)
}
