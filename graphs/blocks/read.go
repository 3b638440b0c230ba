package blocks

import (
	"cmp"
	"fmt"
	"io"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Options say how to read a tray or a goal. A nil *Options is the same as the zero Options.
type Options struct {
	// Corners says that a block is spelled "row1 col1 row2 col2", its top left and bottom
	// right cells, rather than "height width row col".
	Corners bool
	Limits  graphs.Limits
}

// ReadTray reads a line "rows cols", and then a block a line. It refuses blocks that overlap or
// stick out.
func ReadTray(r io.Reader, opts *Options) (Tray, error) {
	opts = cmp.Or(opts, new(Options))
	s := text.NewScanner(r, opts.Limits)
	size, err := scanInts(s, 2, "rows and columns")
	if size == nil {
		return Tray{}, cmp.Or(err, input.Errorf("the file has no tray"))
	}
	sizeLine := s.Line
	t := Tray{Rows: size[0], Cols: size[1]}
	if err := input.CheckCells(t.Rows, t.Cols, s.Limits.MaxCells); err != nil {
		return Tray{}, sizeLine.Fail(err)
	}
	lines, err := readBlockLines(s)
	if err != nil {
		return Tray{}, err
	}
	t.Blocks = blocksOf(lines, opts.Corners)
	_, culprit, err := newLayout(t)
	switch {
	case err == nil:
		return t, nil
	case culprit == noBlock:
		return Tray{}, sizeLine.Fail(err)
	}
	t.Blocks = blocksOf(lines, !opts.Corners)
	if _, _, otherErr := newLayout(t); otherErr == nil {
		err = suggestOtherSpelling(err, opts)
	}
	return Tray{}, lines[culprit].fail(err)
}

// ReadGoal reads a block a line.
func ReadGoal(r io.Reader, opts *Options) ([]Block, error) {
	opts = cmp.Or(opts, new(Options))
	lines, err := readBlockLines(text.NewScanner(r, opts.Limits))
	if err != nil || len(lines) == 0 {
		return nil, cmp.Or(err, input.Errorf("the file has no goal"))
	}
	goal := blocksOf(lines, opts.Corners)
	for i, b := range goal {
		if isPossible(b) {
			continue
		}
		err := fmt.Errorf("there can be no block %v", b)
		if isPossible(lines[i].block(!opts.Corners)) {
			err = suggestOtherSpelling(err, opts)
		}
		return nil, lines[i].fail(err)
	}
	return goal, nil
}

// isPossible reports whether some tray could hold b.
func isPossible(b Block) bool { return b.hasArea() && b.Row >= 0 && b.Col >= 0 }

// suggestOtherSpelling adds to the error for a file that makes sense in the other spelling.
func suggestOtherSpelling(err error, opts *Options) error {
	if opts.Corners {
		return fmt.Errorf(`%w; the file seems to say "height width row col", so do not read it as corners`, err)
	}
	return fmt.Errorf(`%w; the file seems to say "row1 col1 row2 col2", so ask for the corners spelling`, err)
}

// scanInts returns the n numbers of the next line that has any, or nil at the end of the file.
func scanInts(s *text.Scanner, n int, what string) ([]int, error) {
	for s.ScanData() {
		numbers, err := s.Line.Ints()
		switch {
		case err != nil:
			return nil, err
		case len(numbers) == n:
			return numbers, nil
		case len(numbers) > 0:
			return nil, s.Line.Errorf("want %d numbers, %s, but found %d", n, what, len(numbers))
		}
	}
	return nil, s.Err()
}

// A blockLine is a line of a file that gives a block, in either spelling.
type blockLine struct {
	number int // of the line
	values [4]int
}

func readBlockLines(s *text.Scanner) ([]blockLine, error) {
	var lines []blockLine
	for {
		values, err := scanInts(s, 4, "a block")
		if values == nil {
			return lines, err
		}
		if len(lines) == s.Limits.MaxBlocks {
			return nil, s.Line.Fail(input.TooLarge("MaxBlocks", s.Limits.MaxBlocks, "blocks"))
		}
		lines = append(lines, blockLine{number: s.Line.Number, values: [4]int(values)})
	}
}

func (l blockLine) block(asCorners bool) Block {
	v := l.values
	if asCorners {
		return Block{Height: v[2] - v[0] + 1, Width: v[3] - v[1] + 1, Row: v[0], Col: v[1]}
	}
	return Block{Height: v[0], Width: v[1], Row: v[2], Col: v[3]}
}

func (l blockLine) fail(err error) error { return text.Line{Number: l.number}.Fail(err) }

func blocksOf(lines []blockLine, asCorners bool) []Block {
	var blocks []Block
	for _, l := range lines {
		blocks = append(blocks, l.block(asCorners))
	}
	return blocks
}
