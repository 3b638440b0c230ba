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
	if opts == nil {
		opts = new(Options)
	}
	s := text.NewScanner(r, opts.Limits)
	size, err := scanInts(s, 2, "rows and columns")
	head := s.Line
	if size == nil {
		return Tray{}, cmp.Or(err, input.Errorf("the file has no tray"))
	}
	if err := input.CheckCells(size[0], size[1], s.Limits.MaxCells); err != nil {
		return Tray{}, head.Fail(err)
	}
	rows, err := readRows(s)
	if err != nil {
		return Tray{}, err
	}
	t := Tray{size[0], size[1], rows.blocks(opts.Corners)}
	_, culprit, err := newLayout(t)
	switch {
	case err == nil:
		return t, nil
	case culprit < 0:
		return Tray{}, head.Fail(err)
	}
	_, _, otherErr := newLayout(Tray{t.Rows, t.Cols, rows.blocks(!opts.Corners)})
	return Tray{}, rows[culprit].fail(err, otherErr == nil, opts)
}

// ReadGoal reads a block a line.
func ReadGoal(r io.Reader, opts *Options) ([]Block, error) {
	if opts == nil {
		opts = new(Options)
	}
	rows, err := readRows(text.NewScanner(r, opts.Limits))
	switch {
	case err != nil:
		return nil, err
	case len(rows) == 0:
		return nil, input.Errorf("the file has no goal")
	}
	goal, other := rows.blocks(opts.Corners), rows.blocks(!opts.Corners)
	for i, b := range goal {
		if !isBlock(b) {
			return nil, rows[i].fail(fmt.Errorf("there can be no block %v", b), isBlock(other[i]), opts)
		}
	}
	return goal, nil
}

func isBlock(b Block) bool { return b.Height > 0 && b.Width > 0 && b.Row >= 0 && b.Col >= 0 }

// scanInts returns the n numbers of the next line that has any, or nil.
func scanInts(s *text.Scanner, n int, what string) ([]int, error) {
	for s.ScanData() {
		switch numbers, err := s.Line.Ints(); {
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

// A row is a line of four numbers.
type row struct {
	line    int
	numbers [4]int
}

type rows []row

func readRows(s *text.Scanner) (all rows, err error) {
	for {
		numbers, err := scanInts(s, 4, "a block")
		switch {
		case numbers == nil:
			return all, err
		case len(all) == s.Limits.MaxBlocks:
			return nil, s.Line.Fail(input.TooLarge("MaxBlocks", s.Limits.MaxBlocks, "blocks"))
		}
		all = append(all, row{s.Line.Number, [4]int(numbers)})
	}
}

func (all rows) blocks(corners bool) (blocks []Block) {
	for _, r := range all {
		n := r.numbers
		if corners {
			n = [4]int{n[2] - n[0] + 1, n[3] - n[1] + 1, n[0], n[1]}
		}
		blocks = append(blocks, Block{n[0], n[1], n[2], n[3]})
	}
	return blocks
}

// fail suggests the other spelling if the file would make sense in it.
func (r row) fail(err error, otherFits bool, opts *Options) error {
	switch {
	case otherFits && opts.Corners:
		err = fmt.Errorf(`%w; the file seems to say "height width row col", so do not read it as corners`, err)
	case otherFits:
		err = fmt.Errorf(`%w; the file seems to say "row1 col1 row2 col2", so ask for the corners spelling`, err)
	}
	return text.Line{Number: r.line}.Fail(err)
}
