package npuzzle_test

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

type (
	query  = search.Query[npuzzle.Board, int]
	result = search.Result[npuzzle.Board, int]
	finder = func(context.Context, query) (result, error)
)

// hardTwelve takes 53 moves on 3 by 4, which is the most.
const hardTwelve = "0 3 2 1 8 7 6 5 4 11 10 9"

var between = plain.Between[npuzzle.Board, int]

func puzzle(tb testing.TB, rows, cols int) *npuzzle.Puzzle {
	return testkit.Must(npuzzle.New(rows, cols, nil))(tb)
}

// anyBoard returns a board with so many blanks, solvable or not.
func anyBoard(t *testing.T, p *npuzzle.Puzzle, blanks int, seed uint64) npuzzle.Board {
	tiles := workload.Random(seed).Perm(len(p.Goal().Tiles()))
	for i := range tiles {
		tiles[i] = max(0, tiles[i]-blanks+1)
	}
	return testkit.Must(p.Board(tiles...))(t)
}

func TestKnownLengths(t *testing.T) {
	for _, c := range []struct {
		size        int
		start, goal string
		want        int
	}{
		{2, "1 _/3 2", "1 2/3 _", 1}, {2, "2 1/3 _", "1 2/3 _", -1}, {2, "/_C/BA/", "/AB/C_/", 6},
		{3, "8 7 _/6 5 4/3 2 1", "/ABC/DEF/GH_/", 26}, {3, "0 5 2 1 3 8 6 7 4", "1 2 3 4 5 6 7 8 0", 22},
		{3, "/fdg/he_/cba/", "1,2,3,4,5,6,7,8,0", 31},
		{3, "1 2 3 4 5 6 0 0 7", "1 2 3 4 5 6 7 0 0", 2}, {3, "1 2 3 4 5 6 0 0 8", "1 2 3 4 5 6 7 0 0", -1},
	} {
		p := puzzle(t, c.size, c.size)
		start, goal := testkit.Must(p.Parse(c.start))(t), testkit.Must(p.Parse(c.goal))(t)
		for i, find := range []finder{p.FindQuery, p.IDAStar, p.IDAStarConflict, search.New(p).AStar, search.New(p).BidirectionalBFS} {
			res, err := find(t.Context(), between(start, goal))
			if c.want < 0 && (!errors.Is(err, search.ErrNoPath) || res.Stats.Expanded > 0) || c.want >= 0 && res.Cost != c.want {
				t.Errorf("%+v, engine %d: %d moves, %v", c, i, res.Cost, err)
			}
		}
		if h := npuzzle.LinearConflict(start, goal); c.want >= 0 && h > c.want {
			t.Errorf("%+v: linear conflict is %d", c, h)
		}
	}
}

func TestParityAndHeuristicsAgreeWithExhaustiveSearch(t *testing.T) {
	for _, c := range [][3]int{{2, 2, 1}, {2, 2, 2}, {2, 2, 3}, {2, 3, 1}, {3, 2, 1}, {2, 3, 2}, {2, 4, 1}, {4, 2, 2}, {3, 3, 4}} {
		p := puzzle(t, c[0], c[1])
		goal := anyBoard(t, p, c[2], 1)
		tree := testkit.Must(search.New(p).Tree(t.Context(), query{Starts: []npuzzle.Board{goal}}))(t)
		for seed := range uint64(300) {
			b := anyBoard(t, p, c[2], seed)
			v, reached := tree.At(b)
			if _, shuffled := tree.At(p.Shuffle(goal, seed)); p.Separated(b, goal) == reached || !shuffled {
				t.Fatalf("%v to %v: reached is %v, and for a shuffle %v", b, goal, reached, shuffled)
			}
			got := [2]int{npuzzle.Misplaced(b, goal), npuzzle.Manhattan(b, goal)}
			want := [2]int{heuristic.MisplacedTiles(b.Tiles(), goal.Tiles()), heuristic.TileManhattan(b.Tiles(), goal.Tiles(), c[1])}
			if got != want || reached && npuzzle.LinearConflict(b, goal) > v.Cost {
				t.Fatalf("%v to %v: estimates %v, want %v; true cost %d", b, goal, got, want, v.Cost)
			}
		}
		for _, h := range []search.Heuristic[npuzzle.Board, int]{nil, npuzzle.Misplaced, npuzzle.LinearConflict} {
			if err := searchtest.Check(p, query{Starts: []npuzzle.Board{goal}, Heuristic: h}, &searchtest.Options{MaxNodes: 300}); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestInPlaceSolversAgreeWithAStar(t *testing.T) {
	shapes := [][2]int{{2, 2}, {3, 3}, {3, 3}, {3, 3}, {2, 4}, {5, 2}, {3, 4}, {4, 4}, {5, 5}, {6, 6}, {2, 18}}
	for seed, shape := range shapes {
		p := puzzle(t, shape[0], shape[1])
		goal := anyBoard(t, p, 1, uint64(seed))
		var groups [][]int // small ones, which build at once
		for tile, size := 1, 1+seed%3; tile < shape[0]*shape[1] && shape[0]*shape[1] > 10; tile++ {
			if (tile-1)%size == 0 {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], tile)
		}
		db := testkit.Must(p.BuildPatterns(t.Context(), goal, groups...))(t)
		opts := &searchtest.Options{MaxNodes: 500, AllowInconsistent: true}
		if err := searchtest.Check(p, query{Starts: []npuzzle.Board{goal}, Goals: []npuzzle.Board{goal}, Heuristic: db.Estimate}, opts); err != nil {
			t.Fatal(err)
		}
		rng := workload.Random(uint64(seed))
		for range 15 {
			start := goal
			for range 60 {
				edges := p.AppendEdges(nil, start)
				start = edges[rng.IntN(len(edges))].To
			}
			if len(goal.Tiles()) <= 9 {
				start = p.Shuffle(goal, rng.Uint64())
			}
			want := testkit.Must(search.AStar(t.Context(), p, start, goal, nil))(t)
			for i, find := range []finder{p.IDAStar, p.IDAStarConflict, db.IDAStar} {
				res := testkit.Must(find(t.Context(), between(start, goal)))(t)
				testkit.CheckPath(t, p, start, goal, res)
				if res.Cost != want.Cost {
					t.Fatalf("%v to %v, engine %d: %d moves, want %d", start, goal, i, res.Cost, want.Cost)
				}
			}
		}
	}
}

func TestKorfNodeCounts(t *testing.T) {
	p, goal, instances := workload.Korf(t)
	for i, c := range instances {
		if c.Nodes < 5_000_000 {
			res := testkit.Must(p.IDAStar(t.Context(), between(c.Start, goal)))(t)
			if int64(res.Stats.Generated) != c.Nodes || res.Cost != c.Length {
				t.Errorf("instance %d: %d moves and %d nodes, want %d and %d", i+1, res.Cost, res.Stats.Generated, c.Length, c.Nodes)
			}
		}
	}
}

func TestKorfHundred(t *testing.T) {
	if testkit.Race || testing.Short() {
		t.Skip("takes too long")
	}
	p, goal, instances := workload.Korf(t)
	moves, nodes := 0, 0
	for i, c := range instances {
		res, err := p.Find(t.Context(), c.Start, goal)
		if err != nil || res.Cost != c.Length {
			t.Fatalf("instance %d: %d moves, %v; want %d", i+1, res.Cost, err, c.Length)
		}
		testkit.CheckPath(t, p, c.Start, goal, res)
		moves += res.Cost
		nodes += res.Stats.Generated
	}
	size := testkit.Must(p.Patterns(t.Context(), goal))(t).Bytes()
	t.Log(nodes/100, "nodes an instance")
	if moves != 5305 || nodes > 100*700_000 || size > 64<<20 {
		t.Errorf("%d moves, %d nodes, tables of %d bytes", moves, nodes, size)
	}
}

func TestLimits(t *testing.T) {
	p := testkit.Must(npuzzle.New(5, 5, &npuzzle.Options{MaxMemory: 1 << 20}))(t)
	q := between(p.Shuffle(p.Goal(), 1), p.Goal())
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for i, find := range []finder{p.FindQuery, p.IDAStar, p.IDAStarConflict} {
		if _, err := find(ended, q); !errors.Is(err, context.Canceled) {
			t.Errorf("engine %d, cancelled: %v", i, err)
		}
		for _, limit := range []query{{MaxExpanded: 5000}, {MaxMemory: 100}, {MaxDepth: new(3)}, {MaxCost: new(30)}} {
			limit.Starts, limit.Goals = q.Starts, q.Goals
			if res, err := find(t.Context(), limit); !errors.Is(err, search.ErrLimit) || limit.MaxExpanded > 0 && res.Stats.Expanded != 5000 {
				t.Errorf("engine %d, %+v: %+v, %v", i, limit, res.Stats, err)
			}
		}
	}
	q.MaxExpanded = 30_000
	_, tables := p.Patterns(t.Context(), p.Goal())
	if res, _ := p.FindQuery(t.Context(), q); !errors.Is(tables, search.ErrLimit) || res.Stats.Expanded != q.MaxExpanded {
		t.Errorf("tables beyond MaxMemory gave %v, and the search ended after %+v", tables, res.Stats)
	}
	if _, err := p.Find(t.Context(), npuzzle.Board{}, puzzle(t, 3, 3).Goal()); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("boards of other shapes: %v", err)
	}
}

func TestPrepareBuildsJustWhatFindQueryNeeds(t *testing.T) {
	for name, c := range map[string]struct {
		start     string
		limits    query
		wantBuild bool
	}{
		"easy":          {start: "1 2 3 4 5 6 7 8 9 10 0 11"},
		"unsolvable":    {start: "2 1 3 4 5 6 7 8 9 10 11 0"},
		"hard":          {start: hardTwelve, wantBuild: true},
		"few nodes":     {start: hardTwelve, limits: query{MaxExpanded: 1000}},
		"little memory": {start: hardTwelve, limits: query{MaxMemory: 1 << 20, MaxExpanded: 50_000}},
		"generic":       {start: hardTwelve, limits: query{MaxDepth: new(3)}},
	} {
		built := false
		p := testkit.Must(npuzzle.New(3, 4, &npuzzle.Options{Progress: func(int64, int64) { built = true }}))(t)
		q := c.limits
		q.Starts = []npuzzle.Board{testkit.Must(p.Parse(c.start))(t)}
		q.Goals = []npuzzle.Board{p.Goal()}
		if err := p.Prepare(t.Context(), q); err != nil || built != c.wantBuild {
			t.Errorf("%s: built is %v, %v", name, built, err)
		}
		built = false
		if _, err := p.FindQuery(t.Context(), q); built {
			t.Errorf("%s: FindQuery built tables, and gave %v", name, err)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, shape := range [][2]int{{2, 3}, {3, 9}, {6, 6}} {
		p := puzzle(t, shape[0], shape[1])
		b := p.Shuffle(p.Goal(), 3)
		for _, s := range []string{b.String(), b.Letters(), b.Draw(), strings.ReplaceAll(b.Draw(), "\n", "\r\n")} {
			if got, err := p.Parse(s); got != b || got.Sorted() != p.Goal() {
				t.Errorf("%q read as %v, %v", s, got, err)
			}
		}
	}
	for s, want := range map[string]string{
		"1 1 2 0": "tile 1 is repeated", "1 2 3": "4 cells, not 3", "1 2 3 4": "tile 4", "/ABC/_/": "each row",
		"1 2 -3 0": "column 5", "1 B 3 0": "'B' is not a tile", "": "not 0", "1 2 99999999999999999999999 0": "not on",
	} {
		_, err := puzzle(t, 2, 2).Parse(s)
		if _, ok := errors.AsType[*graphs.ParseError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", s, err, want)
		}
	}
}

func TestShuffleIsTheSameEverywhere(t *testing.T) {
	p := puzzle(t, 3, 3)
	if diff := cmp.Diff("6 8 7 0 4 2 1 3 5", p.Shuffle(p.Goal(), 1).String()); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("/ABC/DEF/GH_/")
	f.Add("1 2 3\n4 5 6\n7 0 0")
	p := puzzle(f, 3, 3)
	f.Fuzz(func(t *testing.T, s string) {
		b, err := p.Parse(s)
		if testkit.Refused(t, err) {
			return
		}
		if again, err := p.Parse(b.Letters()); again != b || p.Separated(b, b) {
			t.Errorf("%v came back as %v, %v", b, again, err)
		}
	})
}

func errOf[T any](_ T, err error) error { return err }

func TestZeroValuesAreRefused(t *testing.T) {
	ctx := t.Context()
	var none npuzzle.Board
	square := puzzle(t, 2, 2)
	q := between(square.Shuffle(square.Goal(), 1), square.Goal())

	for _, p := range []*npuzzle.Puzzle{nil, {}} {
		for name, err := range map[string]error{
			"Board":           errOf(p.Board()),
			"Parse":           errOf(p.Parse("")),
			"Validate":        p.Validate(none),
			"Find":            errOf(p.Find(ctx, none, none)),
			"FindQuery":       errOf(p.FindQuery(ctx, q)),
			"IDAStar":         errOf(p.IDAStar(ctx, q)),
			"IDAStarConflict": errOf(p.IDAStarConflict(ctx, q)),
			"Patterns":        errOf(p.Patterns(ctx, none)),
			"BuildPatterns":   errOf(p.BuildPatterns(ctx, none)),
			"ReadPatterns":    errOf(p.ReadPatterns(strings.NewReader(""), none)),
		} {
			if err == nil || !strings.Contains(err.Error(), "must come from New") {
				t.Errorf("%s of the puzzle %p: %v", name, p, err)
			}
		}
	}
	for _, db := range []*npuzzle.Patterns{nil, {}} {
		for name, err := range map[string]error{
			"IDAStar": errOf(db.IDAStar(ctx, q)),
			"WriteTo": errOf(db.WriteTo(io.Discard)),
			"Save":    db.Save(filepath.Join(t.TempDir(), "tables")),
		} {
			if !errors.Is(err, search.ErrBadQuery) {
				t.Errorf("%s of the patterns %p: %v", name, db, err)
			}
		}
		if got, want := db.Estimate(q.Starts[0], q.Goals[0]), npuzzle.Manhattan(q.Starts[0], q.Goals[0]); got != want {
			t.Errorf("the patterns %p estimate %d, want %d", db, got, want)
		}
	}
	if _, err := square.Find(ctx, none, square.Goal()); !errors.Is(err, search.ErrBadNode) {
		t.Errorf("from the zero Board: %v", err)
	}
	testkit.WantRefusal(t, "a nil reader of a board", errOf(square.Read(nil)), "nil")
	testkit.WantRefusal(t, "a nil reader of tables", errOf(square.ReadPatterns(nil, square.Goal())), "nil")
}
