package gridfile

import (
	"image"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/terrain"
)

// A Maze is a plan and the cells that its file marks.
type Maze struct {
	Plan          *terrain.Plan
	Starts, Goals []image.Point
}

// MazeOptions are grid.MazeOptions.
type MazeOptions struct {
	Walls       string
	Start, Goal rune
	Terrain     map[rune]float64
	Diagonal    terrain.Diagonal
	Header      graphs.Header
	Limits      graphs.Limits
}

// ReadMaze reads a maze as courses and puzzles give them.
func ReadMaze(r io.Reader, opts *MazeOptions) (*Maze, error) {
	rules := terrain.Rules{Diagonal: opts.Diagonal}
	plan, lines, err := readIfPNG(r, &Options{Rules: rules, Limits: opts.Limits})
	switch {
	case err != nil:
		return nil, err
	case plan != nil:
		return &Maze{Plan: plan}, nil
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
	plan, err = rows.plan(rules, lines.Limits.MaxCells)
	if err != nil {
		return nil, err
	}
	return &Maze{Plan: plan, Starts: rows.find(legend.start), Goals: rows.find(legend.goal)}, nil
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

// plan lays the rows out. Rows may be short only in a maze drawn with spaces, whose
// trailing ones an editor may have removed.
func (rows mazeRows) plan(rules terrain.Rules, maxCells int) (*terrain.Plan, error) {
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

	p, err := terrain.NewPalette(rules)
	if err != nil {
		return nil, input.Fail(err)
	}
	space, _ := p.Kind(' ')
	// The legend has priced every character of the maze.
	for _, char := range slices.Sorted(maps.Keys(rules.Terrain)) {
		p.Kind(char)
	}
	return &terrain.Plan{Width: width, Height: len(rows), Palette: p, FillRow: func(y int, kinds []terrain.Kind) {
		x := 0
		for _, char := range rows[y].cells {
			kinds[x], _ = p.Kind(char)
			x++
		}
		for ; x < width; x++ {
			kinds[x] = space
		}
	}}, nil
}
