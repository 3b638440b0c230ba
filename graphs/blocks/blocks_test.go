package blocks_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

func block(height, width, row, col int) blocks.Block {
	return blocks.Block{Height: height, Width: width, Row: row, Col: col}
}

// corridor is "ABB./....", and its goal has A at the top right.
var (
	corridor     = blocks.Tray{Rows: 2, Cols: 4, Blocks: []blocks.Block{block(1, 1, 0, 0), block(1, 2, 0, 1)}}
	corridorGoal = []blocks.Block{block(1, 1, 0, 3)}
)

func TestMetrics(t *testing.T) {
	for metric, want := range map[blocks.Metric]int{blocks.Steps: 4, blocks.Slides: 2, blocks.Pieces: 1} {
		if got := solve(t, corridor, corridorGoal, metric, nil); got != want {
			t.Errorf("metric %d: %d moves, want %d", metric, got, want)
		}
	}
}

// canAdd reports whether a tray has room for b, which is not above it or to its left.
func canAdd(tray blocks.Tray, b blocks.Block) bool {
	area := func(b blocks.Block) image.Rectangle { return image.Rect(b.Col, b.Row, b.Col+b.Width, b.Row+b.Height) }
	return area(b).In(image.Rect(0, 0, tray.Cols, tray.Rows)) &&
		!slices.ContainsFunc(tray.Blocks, func(other blocks.Block) bool { return area(other).Overlaps(area(b)) })
}

func randomTray(rng *rand.Rand, rows, cols, tries int) blocks.Tray {
	tray := blocks.Tray{Rows: rows, Cols: cols}
	for range tries {
		height := 1 + rng.IntN(3)*rng.IntN(2)
		width := 1 + rng.IntN(4)*rng.IntN(2)
		if b := block(height, width, rng.IntN(rows), rng.IntN(cols)); canAdd(tray, b) {
			tray.Blocks = append(tray.Blocks, b)
		}
	}
	return tray
}

func TestNewRefusesBlocksThatDoNotFit(t *testing.T) {
	rng := workload.Random(5)
	for range 2000 {
		tray := randomTray(rng, 1+rng.IntN(9), 1+rng.IntN(9), rng.IntN(12))
		b := block(1+rng.IntN(3), 1+rng.IntN(3), rng.IntN(tray.Rows), rng.IntN(tray.Cols))
		want := canAdd(tray, b)
		tray.Blocks = append(tray.Blocks, b)
		if _, err := blocks.New(tray, nil, blocks.Steps); (err == nil) != want {
			t.Fatalf("%v gave %v", tray, err)
		}
	}
}

const wallHeight = 70

// walled returns the tray with a block below it that cannot move while the tray's last row is in
// use, and makes it too large to pack.
func walled(tray blocks.Tray) blocks.Tray {
	tray.Blocks = append(slices.Clip(tray.Blocks), block(wallHeight, tray.Cols, tray.Rows, 0))
	tray.Rows += wallHeight
	return tray
}

// neighbours spells the trays one move away, with the wall left out. It passes over
// the moves of the wall itself.
func neighbours(p *blocks.Puzzle, s blocks.State, rows int) []string {
	var trays []string
	for _, e := range p.AppendEdges(nil, s) {
		all := p.Tray(e.To).Blocks
		if last := all[len(all)-1]; last.Height == wallHeight {
			if last.Row != rows {
				continue
			}
			all = all[:len(all)-1]
		}
		var text []byte
		for _, b := range all {
			text = append(text, byte(b.Height), byte(b.Width), byte(b.Row), byte(b.Col))
		}
		trays = append(trays, string(text))
	}
	slices.Sort(trays)
	return trays
}

func TestPackedAndSparseAgree(t *testing.T) {
	rng := workload.Random(1)
	for round := range 400 {
		rows, cols := 1+rng.IntN(8), 1+rng.IntN(8)
		if round%40 == 0 {
			rows, cols = 1+63*(round/40%2), 64-63*(round/40%2)
		}
		tray := randomTray(rng, rows, cols, 1+rng.IntN(3*rows*cols))
		metric := blocks.Metric(round % 3)
		small := testkit.Must(blocks.New(tray, nil, metric))(t)
		large := testkit.Must(blocks.New(walled(tray), nil, metric))(t)
		a, b := small.Query().Starts[0], large.Query().Starts[0]
		for range 10 {
			if packed, sparse := neighbours(small, a, rows), neighbours(large, b, rows); !slices.Equal(packed, sparse) {
				t.Fatalf("metric %d:\n%s%s", metric, small.Tray(a).Draw(), cmp.Diff(packed, sparse))
			}
			edges := small.AppendEdges(nil, a)
			if len(edges) == 0 {
				break
			}
			next := edges[rng.IntN(len(edges))].To
			move := small.Moves([]blocks.State{a, next})[0]
			edges = large.AppendEdges(nil, b)
			i := slices.IndexFunc(edges, func(e search.Edge[blocks.State, int]) bool { return large.Moves([]blocks.State{b, e.To})[0] == move })
			a, b = next, edges[i].To
		}
	}
}

// checkFind holds Find, with and without Any, to the fewest moves, which are -1 if there is no solution.
func checkFind(t *testing.T, tray blocks.Tray, goal []blocks.Block, metric blocks.Metric, want int) {
	t.Helper()
	fewest, some := solve(t, tray, goal, metric, nil), solve(t, tray, goal, metric, &blocks.FindOptions{Any: true})
	if fewest != want || some < want || (some < 0) != (want < 0) {
		t.Fatalf("%d and %d moves, want %d, to %v in\n%s", fewest, some, want, goal, tray.Draw())
	}
}

func TestFindIsOptimalInBothSpaces(t *testing.T) {
	rng := workload.Random(2)
	for round := range 120 {
		tray := randomTray(rng, 2+rng.IntN(2), 2+rng.IntN(3), 2+rng.IntN(8))
		metric := blocks.Metric(round % 3)
		var goal []blocks.Block
		for _, b := range tray.Blocks[:rng.IntN(len(tray.Blocks)+1)] {
			goal = append(goal, block(b.Height, b.Width, rng.IntN(tray.Rows-b.Height+1), rng.IntN(tray.Cols-b.Width+1)))
		}
		for _, tray := range []blocks.Tray{tray, walled(tray)} {
			p, err := blocks.New(tray, goal, metric)
			if errors.Is(err, search.ErrNoPath) {
				continue
			}
			want := -1
			if res, err := search.New(p).BFS(t.Context(), p.Query()); err == nil {
				want = res.Cost
			}
			checkFind(t, tray, goal, metric, want)
			if err := searchtest.Check(p, p.Query(), &searchtest.Options{MaxNodes: 60, AllowInconsistent: true}); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// withImages returns the blocks that fit in the tray together with their mirror images, and those images.
func withImages(rows, cols int, all []blocks.Block) blocks.Tray {
	tray := blocks.Tray{Rows: rows, Cols: cols}
	for _, b := range all {
		if !canAdd(tray, b) {
			continue
		}
		more := tray
		more.Blocks = append(slices.Clip(tray.Blocks), b)
		mirrored := block(b.Height, b.Width, b.Row, cols-b.Width-b.Col)
		if mirrored == b {
			tray = more
		} else if canAdd(more, mirrored) {
			tray.Blocks = append(tray.Blocks, b, mirrored)
		}
	}
	return tray
}

func upsideDown(rows int, all []blocks.Block) []blocks.Block {
	var turned []blocks.Block
	for _, b := range all {
		turned = append(turned, block(b.Height, b.Width, rows-b.Height-b.Row, b.Col))
	}
	return turned
}

func TestFindOnSymmetricTrays(t *testing.T) {
	rng := workload.Random(3)
	searched := 0
	for round := range 900 {
		rows, cols := 2+rng.IntN(3), 2+rng.IntN(3)
		metric := blocks.Metric(round % 3)
		if round%5 == 0 { // states of several words
			rows, cols = 5+rng.IntN(4), 5+rng.IntN(4)
		}
		var pool []blocks.Block
		for range 4 {
			pool = append(pool, randomTray(rng, rows, cols, rows*cols).Blocks...)
		}
		tray := withImages(rows, cols, pool)
		named := min(len(tray.Blocks), 1+rng.IntN(2*len(tray.Blocks)+1))
		goal := withImages(rows, cols, upsideDown(rows, tray.Blocks[:named])).Blocks
		p := testkit.Must(blocks.New(tray, goal, metric))(t)
		q := p.Query()
		q.MaxExpanded = 3000
		res, err := search.New(p).BFS(t.Context(), q)
		if errors.Is(err, search.ErrLimit) {
			continue
		}
		want := -1
		if err == nil {
			want = res.Cost
		}
		if want > 0 {
			searched++
		}
		checkFind(t, tray, goal, metric, want)
	}
	if searched < 100 {
		t.Errorf("only %d trays needed a move", searched)
	}
}

func TestStateSizeIsIndependentOfBlocks(t *testing.T) {
	for _, side := range []int{10, 256} {
		tray := blocks.Tray{Rows: side, Cols: side}
		for cell := 1; cell < side*side; cell++ {
			tray.Blocks = append(tray.Blocks, block(1, 1, cell/side, cell%side))
		}
		goal := slices.Clone(tray.Blocks)
		goal[len(goal)-1] = block(1, 1, 0, 0)
		p := testkit.Must(blocks.New(tray, goal, blocks.Steps))(t)
		res := testkit.Must(p.Find(t.Context(), nil))(t)
		if last := res.Path[res.Cost]; res.Cost != 2*side-2 || len(last) != 8 || p.Check(p.Moves(res.Path)) != nil {
			t.Errorf("side %d: %d moves, and a state of %d bytes", side, res.Cost, len(last))
		}
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	p := testkit.Must(blocks.New(corridor, corridorGoal, blocks.Steps))(t)
	for want, moves := range map[string][]blocks.Move{
		"move 1 (0 0 0 1): the block 1x1 at 0,0 cannot": {{0, 0, 0, 1}},
		"move 2 (1 0 1 2)":             {{0, 0, 1, 0}, {1, 0, 1, 2}},
		"move 1 (0 2 1 2): no block":   {{0, 2, 1, 2}},
		"move 1 (-5 0 0 0): no block":  {{-5, 0, 0, 0}},
		"there is no block 1x1 at 0,3": {{0, 1, 0, 2}},
	} {
		if err := p.Check(moves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", moves, err, want)
		}
	}
	for _, goal := range [][]blocks.Block{{block(2, 2, 0, 0)}, {block(1, 1, 0, 0), block(1, 1, 1, 0)}, {block(1, 2, 0, 3)}} {
		if _, err := blocks.New(corridor, goal, blocks.Steps); !errors.Is(err, search.ErrNoPath) {
			t.Errorf("the goal %v gave %v", goal, err)
		}
	}
	if _, err := search.BFS(t.Context(), p, "nonsense", ""); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("a foreign state gave %v", err)
	}
}

func TestRead(t *testing.T) {
	const clean = "2 4\n1 1 0 0\n1 2 0 1\n"
	files := testkit.Encodings(clean)
	files["spreadsheet"] = strings.NewReader("# a tray\n2;4;;\n\n\"1\";1;0;0\n;;;\n1,2, 0\t1\n")
	for name, r := range files {
		if got, err := blocks.ReadTray(r, nil); !cmp.Equal(got, corridor) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
	for input, want := range map[string]string{
		"":                       "no tray",
		"2 4 1\n":                "line 1: want 2 numbers",
		"0 4\n":                  "line 1: a tray must have",
		"99999 99999\n":          "MaxCells",
		"2 4\n1 1 0\n":           "line 2: want 4 numbers",
		"2 4\n1 1 x 0\n":         "line 2, column 5",
		"2 4\n1 2 0 3\n":         "line 2: the block 1x2 at 0,3 sticks out",
		clean + "2 1 0 2\n":      "line 4: the blocks 1x2 at 0,1 and 2x1 at 0,2 overlap",
		"2 4\n0 0 0 0\n0 1 0 2 ": "corners spelling",
	} {
		_, err := blocks.ReadTray(strings.NewReader(input), nil)
		testkit.WantRefusal(t, input, err, want)
	}
	opts := new(blocks.Options)
	opts.Limits.MaxBlocks = 1
	_, err := blocks.ReadGoal(strings.NewReader(clean[4:]), opts)
	testkit.WantRefusal(t, "two blocks", err, "MaxBlocks")
}

func FuzzRead(f *testing.F) {
	f.Add("2 4\n1 1 0 0\n1 2 0 1\n", "1 1 0 3\n", false)
	f.Add("9 9\n0 0 1 1\n", "3 3 4 4\n", true)
	f.Fuzz(func(t *testing.T, trayFile, goalFile string, corners bool) {
		opts := &blocks.Options{Corners: corners, Limits: testkit.Small}
		tray, err := blocks.ReadTray(strings.NewReader(trayFile), opts)
		goal, goalErr := blocks.ReadGoal(strings.NewReader(goalFile), opts)
		if testkit.Refused(t, err) || testkit.Refused(t, goalErr) {
			return
		}
		p, err := blocks.New(tray, goal, blocks.Steps)
		if errors.Is(err, search.ErrNoPath) {
			return
		}
		if res, err := p.Find(t.Context(), &blocks.FindOptions{MaxExpanded: 50}); err == nil {
			if err := p.Check(p.Moves(res.Path)); err != nil {
				t.Error(err)
			}
		}
	})
}
