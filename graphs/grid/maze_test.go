package grid_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func ExampleReadMaze() {
	const file = `
#######
#S..#.#
##.##.#
#....E#
#######`
	maze, _ := grid.ReadMaze(strings.NewReader(file), nil)

	res, _ := maze.Grid.Find(context.Background(), maze.Starts[0], maze.Goals[0])
	fmt.Println(res.Cost)
	fmt.Print(maze.Grid.Draw(res.Path))
	// Output:
	// 6
	// #######
	// #**.#.#
	// ##*##.#
	// #.****#
	// #######
}

// spellMaze spells a maze in one way: # and . for its cells, S and E for its marks, and / between rows.
func spellMaze(m *grid.Maze) string {
	size := m.Grid.Bounds().Size()
	rows := make([][]byte, size.Y)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte{'.'}, size.X)
		for x := range rows[y] {
			if math.IsInf(m.Grid.Cost(image.Pt(x, y)), 1) {
				rows[y][x] = '#'
			}
		}
	}
	for _, p := range m.Starts {
		rows[p.Y][p.X] = 'S'
	}
	for _, p := range m.Goals {
		rows[p.Y][p.X] = 'E'
	}
	return string(bytes.Join(rows, []byte{'/'}))
}

func TestMazeInEveryStyle(t *testing.T) {
	rng := workload.Random(1)
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	for range 2000 {
		width, height := 5+rng.IntN(8), 4+rng.IntN(9)
		rows := make([]string, height)
		for y := range rows {
			for x := range width {
				switch {
				case y == 0 || y == height-1 || x == 0 || x == width-1:
					rows[y] += "#"
				case y == 1 && x <= 3:
					rows[y] += string("S.E"[x-1])
				case y == 2 && x == 1:
					rows[y] += "."
				default:
					rows[y] += pick("#", ".")
				}
			}
		}
		marks, floor, separator := pick("SE", "SG", "AB", "P."), pick(" ", ".", "0"), pick("", " ", ",", "\t", ", ")
		if marks == "P." && floor == "." {
			floor = " "
		}
		if floor == " " {
			separator = pick("", " ")
		}
		style := strings.NewReplacer("#", pick("#", "%", "*", "X", "1", "█"), ".", floor, "S", marks[:1], "E", marks[1:])
		file := pick("", fmt.Sprintln(height, width), fmt.Sprintf("%d,%d\n\n", width, height), fmt.Sprintf("%d\n%d\n", height, width))
		for _, row := range rows {
			file += style.Replace(strings.Join(strings.Split(row, ""), separator)) + "\n"
		}
		m, err := grid.ReadMaze(strings.NewReader(file), nil)
		if err != nil {
			t.Fatalf("%s%v", file, err)
		}
		if got := spellMaze(m); got != strings.Join(rows, "/") {
			t.Fatalf("%swas read as %s", file, got)
		}
	}
}

func TestMazeCloseCalls(t *testing.T) {
	type options = grid.MazeOptions
	for _, c := range []struct {
		file string
		opts options
		want string
	}{
		{"+-+-+\n|S  E\n+-+ +\n", options{}, "#####/#S..E/###.#"},
		{"###\nA\n#B#  \n \n", options{}, "###/S../#E#"},
		{"S# \n   \n #E\n", options{}, "S#./.../.#E"},
		{"%%%%%\n%P..%\n%oG %\n", options{}, "#####/#S..#/#...#"},
		{"### \n#S  \n### \n# E \n    \n", options{}, "###/#S./###/#.E"},
		{"E.S.E\n", options{}, "E.S.E"},
		{"1 1\n0 1\n0 0\n", options{}, "##/.#/.."},
		{"111 1\n1   1\n", options{}, "###.#/#...#"},
		{"2\n01\n00\n", options{}, ".#/.."},
		{"2x3\n010\n000\n", options{}, ".#./..."},
		{"9 9\n01\n", options{Header: graphs.WithHeader}, ".#"},
		{"2 1\n0 3\n", options{Header: graphs.WithoutHeader, Start: '2', Goal: '3'}, "S#/.E"},
		{"0 1\n1 1\n", options{Walls: "0"}, "#./.."},
		{"#*S\n#XE\n", options{Walls: "#X"}, "#.S/##E"},
		{"#O.X\n", options{Start: 'O', Goal: 'X'}, "#S.E"},
		{"#S.X\n", options{Goal: 'X'}, "#S.E"},
		{"SG~E\n", options{Terrain: map[rune]float64{'G': 2, '~': math.Inf(1)}}, "S.#E"},
	} {
		m, err := grid.ReadMaze(strings.NewReader(c.file), &c.opts)
		if err != nil {
			t.Errorf("%q: %v", c.file, err)
		} else if got := spellMaze(m); got != c.want {
			t.Errorf("%q gave %s, want %s", c.file, got, c.want)
		}
	}
	for name, r := range testkit.Encodings("2 3\n#A#\n# B\n") {
		if m, err := grid.ReadMaze(r, nil); err != nil || spellMaze(m) != "#S#/#.E" {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, file := swatches(t)
	if got := spellMaze(testkit.Must(grid.ReadMaze(bytes.NewReader(file), nil))(t)); got != "##..." {
		t.Errorf("an image gave %s", got)
	}
}

func TestMazeMoves(t *testing.T) {
	for want, opts := range map[float64]*grid.MazeOptions{2: nil, math.Sqrt2: {Diagonal: new(grid.Strict)}} {
		m := testkit.Must(grid.ReadMaze(strings.NewReader("S.\n.E\n"), opts))(t)
		if res, err := m.Grid.Find(t.Context(), m.Starts[0], m.Goals[0]); math.Abs(res.Cost-want) > 1e-9 {
			t.Errorf("cost %v, %v; want %v", res.Cost, err, want)
		}
	}
}

func TestMazeRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"":                    "no maze",
		"3 4\n":               "no maze",
		"###\nS*E\n#T@\n":     "line 2, column 2: unknown characters '*', 'T', '@'; give each a cost",
		"SGE\n":               "the marks (Start and Goal)",
		"3 3\n010\n000\n":     "line 1: \"3 3\" looks like the sizes, but the maze below has 2 rows of 3 cells",
		"010\n00\n":           "line 2: this row has 2 cells",
		"#..\n#.\n":           "line 2: this row has 2 cells",
		"0 1 0\n0 0\n":        "line 2: this row has 2 cells",
		"0 1 0\n0 10 0\n":     "line 2, column 3: a cell is one character",
		"###\n\n# #\n":        "line 2: an empty line",
		"P2\n2 1\n255\n0 1\n": "a PGM image",
	} {
		_, err := grid.ReadMaze(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
	for want, opts := range map[string]*grid.MazeOptions{
		"no cell has the mark 'Q'": {Start: 'Q'},
		"both a wall":              {Start: 'S', Walls: "S"},
		"MaxCells":                 {Limits: graphs.Limits{MaxCells: 2}},
		"bad cost":                 {Terrain: map[rune]float64{'.': math.NaN()}},
	} {
		_, err := grid.ReadMaze(strings.NewReader("S.E\n"), opts)
		testkit.WantRefusal(t, "S.E", err, want)
	}
	_, err := grid.ReadMaze(nil, nil)
	testkit.WantRefusal(t, "no reader", err, "nil")
}

func FuzzReadMaze(f *testing.F) {
	f.Add("2 3\n#A#\n# B\n")
	f.Add("0, 1\n0, 0\n")
	f.Add("# # #\n# P .\n")
	f.Fuzz(func(t *testing.T, file string) {
		m, err := grid.ReadMaze(strings.NewReader(file), &grid.MazeOptions{Limits: testkit.Small})
		if testkit.Refused(t, err) {
			return
		}
		for _, p := range append(m.Starts, m.Goals...) {
			if m.Grid.Cost(p) != 1 {
				t.Errorf("the mark at %v is not on an open cell", p)
			}
		}
	})
}

func TestShortRowsCannotAskForAHugeMap(t *testing.T) {
	file := "#" + strings.Repeat(" ", 5000) + "#\n" + strings.Repeat("#\n", 5000)
	_, err := grid.Read(strings.NewReader(file), nil)
	testkit.WantRefusal(t, "a map", err, "fill the rows")
	_, err = grid.ReadMaze(strings.NewReader(file), nil)
	testkit.WantRefusal(t, "a maze", err, "fill the rows")
}

func TestStatedWallsDoNotMakeFloorOfATitleOrOfOtherWalls(t *testing.T) {
	for file, walls := range map[string]string{"My maze\n#S#E#\n#####\n": "#", "SXE\nOXO\nOOO\n": "x"} {
		_, err := grid.ReadMaze(strings.NewReader(file), &grid.MazeOptions{Walls: walls})
		testkit.WantRefusal(t, file, err, "unknown character")
	}
}
