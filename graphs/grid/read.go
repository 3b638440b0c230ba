package grid

import (
	"cmp"
	"image"
	"io"
	"reflect"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/gridfile"
	"github.com/pathfinder/pathfinder/internal/terrain"
)

// Options say how to read a map. A nil *Options is the same as the zero Options.
type Options struct {
	Rules Rules
	// Threshold is the brightness, from 0 to 1, below which a pixel of an image is
	// blocked. The default is 0.5.
	Threshold float64
	Limits    graphs.Limits
}

func (opts *Options) internal() *gridfile.Options {
	opts = cmp.Or(opts, new(Options))
	return &gridfile.Options{Rules: opts.Rules.internal(), Threshold: opts.Threshold, Limits: opts.Limits}
}

// Read reads a map drawn in characters, a Moving AI map with its header, or a PNG
// image as [FromImage] takes it. For a maze with a marked start and goal, see [ReadMaze].
//
// A space is an open cell. In a map drawn with spaces, a short row is taken to have
// lost its trailing ones, and so an empty line within the map is a row.
//
// Spaces at the end of a row are cells, up to a header's width. In a map drawn with dots, a short row or
// an empty line is an error, unless a header's height shows the line to be no row; and spaces that only make its
// rows uneven are dropped. One error lists all the characters that have no price. It refuses a map whose
// short rows would need more than 4 million spaces added, plus 64 for each cell drawn.
func Read(r io.Reader, opts *Options) (*Grid, error) {
	return build(gridfile.Read(r, opts.internal()))
}

// ReadWorld reads a map whose cells may stand between spaces, tabs, commas or
// semicolons, and in which blank lines mean nothing. Unless opts has other rules, it
// reads a mountain world, under [MountainRules].
func ReadWorld(r io.Reader, opts *Options) (*Grid, error) {
	internal := opts.internal()
	if reflect.ValueOf(internal.Rules).IsZero() {
		internal.Rules = new(MountainRules()).internal()
	}
	return build(gridfile.ReadWorld(r, internal))
}

// FromImage returns a grid with a cell per pixel: '@' where the pixel is darker than
// opts.Threshold, and otherwise '.'. Transparency counts as white. The image's top
// left pixel is (0,0), whatever its bounds.
func FromImage(img image.Image, opts *Options) (*Grid, error) {
	return build(gridfile.FromImage(img, opts.internal()))
}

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
// The walls are one of #, %, *, X, x, 1 and █, or are drawn with +, - and |. Spaces, dots
// and zeros are open. The start and goal may be marked S and E, S and G, A and B, or P and
// the only dot. Cells stand side by side or between separators, perhaps below a line of
// sizes. The grid keeps the file's characters. A PNG image is a maze without marks.
//
// Of those characters the commonest is the wall, and another beside it is an unknown character, as
// it may be a goal or a trail. With P, Pac-Man's o and G are open. A mark may be in lower case or missing, or stand in several
// cells. The sizes may come in either order, on one line or two, and one number serves for a square. In a maze
// drawn with spaces, short rows are filled with them, but an empty line is an error.
func ReadMaze(r io.Reader, opts *MazeOptions) (*Maze, error) {
	opts = cmp.Or(opts, new(MazeOptions))
	maze, err := gridfile.ReadMaze(r, &gridfile.MazeOptions{
		Walls: opts.Walls, Start: opts.Start, Goal: opts.Goal, Terrain: opts.Terrain,
		Diagonal: terrain.Diagonal(*cmp.Or(opts.Diagonal, new(Never))), Header: opts.Header, Limits: opts.Limits,
	})
	if err != nil {
		return nil, err
	}
	g, err := build(maze.Plan, nil)
	return &Maze{Grid: g, Starts: maze.Starts, Goals: maze.Goals}, err
}
