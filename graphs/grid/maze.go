package grid

import (
	"cmp"
	"image"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
)

// A Maze is a grid and the cells that its file marks.
type Maze struct {
	Grid *Grid
	// Starts and Goals are in reading order. Either is empty if no cell has its mark.
	Starts, Goals []image.Point
}

// MazeOptions state what [ReadMaze] would otherwise work out. A nil *MazeOptions is the
// same as the zero MazeOptions.
type MazeOptions struct {
	// Walls holds the characters that block. If it is set, the usual ones that it leaves out
	// are open, and so is any other if the rows are all as long.
	Walls       string
	Start, Goal rune             // the marks
	Terrain     map[rune]float64 // prices other characters, as in [Rules]
	Diagonal    *Diagonal        // nil is Never
	Header      graphs.Header    // whether a line of sizes comes first
	Limits      graphs.Limits
}

// ReadMaze reads a maze as courses and puzzles give them. It has four moves, of cost 1.
//
// The walls are one of #, %, *, X, 1 and █, or are drawn with +, - and |. Spaces, dots
// and zeros are open. The start and goal may be marked S and E, S and G, A and B, or P and
// the only dot. Cells stand side by side or between separators, perhaps below a line of
// sizes. The grid keeps the file's characters. A PNG image is a maze without marks.
func ReadMaze(r io.Reader, opts *MazeOptions) (*Maze, error) {
	opts = cmp.Or(opts, new(MazeOptions))
	rules := Rules{Diagonal: Never}
	if opts.Diagonal != nil {
		rules.Diagonal = *opts.Diagonal
	}
	g, lines, err := readIfPNG(r, &Options{Rules: rules, Limits: opts.Limits})
	switch {
	case err != nil:
		return nil, err
	case g != nil:
		return &Maze{Grid: g}, nil
	}
	rows, err := readMazeRows(lines, opts)
	if err != nil {
		return nil, err
	}
	legend, err := newMazeLegend(rows, opts)
	if err != nil {
		return nil, err
	}
	rules.Terrain = legend.terrain
	g, err = rows.grid(rules, lines.Limits.MaxCells)
	if err != nil {
		return nil, err
	}
	return &Maze{Grid: g, Starts: rows.find(legend.start), Goals: rows.find(legend.goal)}, nil
}

// find returns the cells that hold mark.
func (rows mazeRows) find(mark rune) []image.Point {
	var marked []image.Point
	for y, row := range rows {
		if !strings.ContainsRune(row.cells, mark) {
			continue
		}
		for x, char := range []rune(row.cells) {
			if char == mark {
				marked = append(marked, image.Pt(x, y))
			}
		}
	}
	return marked
}

// grid builds the grid. Rows may be short only in a maze drawn with spaces, whose
// trailing ones an editor may have removed.
func (rows mazeRows) grid(rules Rules, maxCells int) (*Grid, error) {
	width := rows.width()
	drawn := 0
	for _, row := range rows {
		drawn += row.width()
	}
	if err := checkPadded(len(rows), width, drawn, maxCells); err != nil {
		return nil, err
	}
	if err := rows.checkEven(); err != nil && (rows.contain("0") || !rows.contain(" ") && rows.contain(".")) {
		return nil, err
	}

	p, err := newPalette(rules)
	if err != nil {
		return nil, input.Fail(err)
	}
	space, _ := p.kind(' ')
	// The legend has priced every character of the maze.
	for _, char := range slices.Sorted(maps.Keys(rules.Terrain)) {
		p.kind(char)
	}
	return build(width, len(rows), p, func(y int, kinds []kind) {
		x := 0
		for _, char := range rows[y].cells {
			kinds[x], _ = p.kind(char)
			x++
		}
		for ; x < width; x++ {
			kinds[x] = space
		}
	}), nil
}
