package pathfinder_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// smallKorf returns Korf's instances 2, 6, 12, 42, 55 and 79, or shuffles of a smaller puzzle.
func smallKorf(b *testing.B) (p *npuzzle.Puzzle, pairs [][2]npuzzle.Board) {
	if !testkit.HaveData() {
		p = testkit.Must(npuzzle.New(3, 4, nil))(b)
		for seed := range uint64(6) {
			pairs = append(pairs, [2]npuzzle.Board{p.Shuffle(p.Goal(), seed), p.Goal()})
		}
		return p, pairs
	}
	p, goal, instances := workload.Korf(b)
	for _, id := range []int{2, 6, 12, 42, 55, 79} {
		pairs = append(pairs, [2]npuzzle.Board{instances[id-1].Start, goal})
	}
	return p, pairs
}

func BenchmarkIDAStar(b *testing.B) {
	p, pairs := smallKorf(b)
	workload.Compare(b, len(pairs), workload.Ours(b, "in-place", pairs, workload.Asking(p.IDAStar)),
		workload.Ours(b, "conflict", pairs, workload.Asking(p.IDAStarConflict)),
		workload.Ours(b, "generic", pairs, workload.Asking(search.New(p).IDAStar)))
}

// BenchmarkKorf100 builds the tables and solves all 100 in turn. Set GOMAXPROCS=1 to see what
// the other cores add. The time for Manhattan distance is extrapolated from its speed on the
// small instances.
func BenchmarkKorf100(b *testing.B) {
	var manhattan, build, solve time.Duration
	nodes := 0
	for b.Loop() {
		p, goal, instances := workload.Korf(b)
		build += timed(func() { testkit.Must(p.Patterns(b.Context(), goal))(b) })
		var all, sampled int64
		for _, c := range instances {
			solve += timed(func() { nodes += testkit.Must(p.Find(b.Context(), c.Start, goal))(b).Stats.Generated })
			all += c.Nodes
		}
		_, pairs := smallKorf(b)
		sample := timed(func() {
			for _, pair := range pairs {
				sampled += int64(testkit.Must(workload.Asking(p.IDAStar)(b.Context(), pair[0], pair[1]))(b).Stats.Generated)
			}
		})
		manhattan += time.Duration(float64(sample) * float64(all) / float64(sampled))
	}
	b.ReportMetric(float64(build+solve)/float64(b.N), "ns/op")
	b.ReportMetric(build.Seconds()/float64(b.N), "build-s")
	b.ReportMetric(float64(nodes)/float64(100*b.N), "nodes/instance")
	b.ReportMetric(float64(manhattan)/float64(build+solve), "x-Manhattan")
}

// tablesVariable names the folder in which BenchmarkTwentyFourPuzzle keeps its tables.
const tablesVariable = "PATHFINDER_TABLES"

// BenchmarkTwentyFourPuzzle solves three of Korf and Felner's instances. It runs only if it is
// given a folder, since its tables take 243 MiB, and it needs a minute of CPU time.
func BenchmarkTwentyFourPuzzle(b *testing.B) {
	dir := os.Getenv(tablesVariable)
	if dir == "" {
		b.Skip("set", tablesVariable, "to a folder for the tables")
	}
	instances := testkit.Table(b, "npuzzle/korf-felner50.tsv")
	p := testkit.Must(npuzzle.New(5, 5, nil))(b)
	goal := testkit.Must(p.Parse("/_ABCD/EFGHI/JKLMN/OPQRS/TUVWX/"))(b)
	db := sixTilePatterns(b, p, goal, filepath.Join(dir, "5x5-6666.pdb"))
	for _, id := range []int{25, 38, 40} {
		row := instances[id-1]
		b.Run(row[0], func(b *testing.B) {
			start := testkit.Must(p.Parse(row[1]))(b)
			var res search.Result[npuzzle.Board, int]
			for b.Loop() {
				res = testkit.Must(workload.Asking(db.IDAStar)(b.Context(), start, goal))(b)
			}
			testkit.CheckPath(b, p, start, goal, res)
			if strconv.Itoa(res.Cost) != row[3] {
				b.Fatalf("%d moves, want %s", res.Cost, row[3])
			}
			b.ReportMetric(float64(res.Stats.Generated), "nodes")
			b.ReportMetric(float64(db.Bytes())/(1<<20), "tables-MiB")
			b.ReportMetric(float64(res.Stats.PeakMemory)/(1<<20), "search-MiB")
		})
	}
}

// sixTilePatterns reads the 6-6-6-6 tables from a file, or builds them and saves them there.
func sixTilePatterns(b *testing.B, p *npuzzle.Puzzle, goal npuzzle.Board, path string) *npuzzle.Patterns {
	if f, err := os.Open(path); err == nil {
		defer f.Close() //nolint:errcheck // only read
		return testkit.Must(p.ReadPatterns(f, goal))(b)
	}
	groups := [][]int{{1, 2, 5, 6, 7, 12}, {3, 4, 8, 9, 13, 14}, {10, 11, 15, 16, 20, 21}, {17, 18, 19, 22, 23, 24}}
	db := testkit.Must(p.BuildPatterns(b.Context(), goal, groups...))(b)
	if err := db.Save(path); err != nil {
		b.Fatal(err)
	}
	return db
}

func klotski() string {
	return "5 4\n2 1 0 0\n2 2 0 1\n2 1 0 3\n2 1 2 0\n1 2 2 1\n2 1 2 3\n1 1 3 1\n1 1 3 2\n1 1 4 0\n1 1 4 3\n"
}

func BenchmarkBlocks(b *testing.B) {
	for _, files := range [][2]string{{"medium/c27d", "medium/15.23-27.30.41.goal"}, {"hard/c46", "hard/46.goal"}} {
		b.Run(files[0], func(b *testing.B) {
			tray := testkit.Must(blocks.ReadTray(workload.Open(b, "blocks/"+files[0], klotski), nil))(b)
			goal := testkit.Must(blocks.ReadGoal(workload.Open(b, "blocks/"+files[1], func() string { return "2 2 3 1" }), nil))(b)
			workload.Compare(b, 1, workload.Contender{Name: "Find", Solve: func(int) float64 {
				p := testkit.Must(blocks.New(tray, goal, blocks.Steps))(b)
				return float64(len(p.Moves(testkit.Must(p.Find(b.Context(), nil))(b).Path)))
			}}, workload.Contender{Name: "plain-BFS", Solve: func(int) float64 { return float64(plainBFS(tray, goal)) }})
		})
	}
}

// BenchmarkBlocksMemoryLimit times the refusal of a state that has 2.6 million moves.
func BenchmarkBlocksMemoryLimit(b *testing.B) {
	tray := blocks.Tray{Rows: 256, Cols: 256}
	for i := range 40 {
		tray.Blocks = append(tray.Blocks, blocks.Block{Height: 1, Width: 1, Row: i, Col: i})
	}
	goal := []blocks.Block{{Height: 1, Width: 1, Row: 255, Col: 255}}
	p := testkit.Must(blocks.New(tray, goal, blocks.Pieces))(b)
	q := p.Query()
	q.MaxMemory = 10 << 20
	for b.Loop() {
		if _, err := p.FindQuery(b.Context(), q); !errors.Is(err, search.ErrLimit) {
			b.Fatal(err)
		}
	}
}

func BenchmarkBlocksSuite(b *testing.B) {
	cases := testkit.Table(b, "blocks/cases.tsv")
	var peak int64
	for b.Loop() {
		for _, c := range cases {
			tray := testkit.Must(blocks.ReadTray(testkit.Open(b, "blocks/"+c[1]), nil))(b)
			var res search.Result[blocks.State, int]
			p, err := blocks.New(tray, testkit.Must(blocks.ReadGoal(testkit.Open(b, "blocks/"+c[2]), nil))(b), blocks.Steps)
			if err == nil {
				res, err = p.Find(b.Context(), &blocks.FindOptions{Any: c[4] == "?"})
			}
			peak = max(peak, res.Stats.PeakMemory)
			if (err == nil) != (c[3] == "yes") {
				b.Fatal(c, err)
			}
		}
	}
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
}

// plainBFS is the solver that one would write first: a board is a string with a letter for the size
// of the block on each cell, in capitals at its top left. It returns the fewest steps.
func plainBFS(tray blocks.Tray, goal []blocks.Block) int {
	letter := func(b blocks.Block) byte { return byte('a' + 5*(b.Height-1) + b.Width - 1) }
	empty := bytes.Repeat([]byte{'.'}, tray.Rows*tray.Cols)
	draw := func(all []blocks.Block) []byte {
		board := bytes.Clone(empty)
		for _, b := range all {
			for i := range b.Height * b.Width {
				board[(b.Row+i/b.Width)*tray.Cols+b.Col+i%b.Width] = letter(b)
			}
			board[b.Row*tray.Cols+b.Col] -= 'a' - 'A'
		}
		return board
	}
	fits := func(board []byte, old, b blocks.Block) bool {
		for r := b.Row; r < b.Row+b.Height; r++ {
			for c := b.Col; c < b.Col+b.Width; c++ {
				own := r >= old.Row && r < old.Row+old.Height && c >= old.Col && c < old.Col+old.Width
				if r < 0 || r >= tray.Rows || c < 0 || c >= tray.Cols || !own && board[r*tray.Cols+c] != '.' {
					return false
				}
			}
		}
		return true
	}
	steps := map[string]int{string(draw(tray.Blocks)): 1} // counting from 1, so that 0 is unseen
	for queue := [][]blocks.Block{tray.Blocks}; len(queue) > 0; queue = queue[1:] {
		all := queue[0]
		board := draw(all)
		depth := steps[string(board)]
		if !slices.ContainsFunc(goal, func(b blocks.Block) bool { return !slices.Contains(all, b) }) {
			return depth - 1
		}
		for i, b := range all {
			for _, d := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				moved := b
				moved.Row += d[0]
				moved.Col += d[1]
				if !fits(board, b, moved) {
					continue
				}
				next := slices.Clone(all)
				next[i] = moved
				if key := string(draw(next)); steps[key] == 0 {
					steps[key] = depth + 1
					queue = append(queue, next)
				}
			}
		}
	}
	return -1
}
